local t = require('trismind.language').t
local task = require('trismind.task')

local api = vim.api
local M = {}

local MOST_COLUMNS = 110
local namespace = api.nvim_create_namespace('trismind.preview')

---@alias trismind.Line { label: string, text: string, highlight?: string }

---@param notice trismind.Notice
---@return string
function M.notice_text(notice)
  local place = notice.file and notice.file .. (notice.line and ':' .. notice.line or '') .. ': '
  return (place or '') .. notice.message
end

--- What goes and what changes meaning come first, so that they show without scrolling.
---@param plan trismind.Plan
---@param remarks string[]
---@return trismind.Line[]
local function summary_of(plan, remarks)
  local rows = {}
  local function add(key, highlight, items, text_of)
    for _, item in ipairs(items) do
      local text = (text_of or tostring)(item):gsub('%c', ' ')
      table.insert(rows, { label = t(key), text = text, highlight = highlight })
    end
  end
  add('notice', 'DiagnosticInfo', remarks)
  add('deleted', 'DiagnosticError', plan.deleted)
  add('moved', 'DiagnosticInfo', plan.moved, function(move)
    return move.from .. ' → ' .. move.to
  end)
  add('notice', 'DiagnosticWarn', plan.notices, M.notice_text)
  add('created', 'DiagnosticOk', plan.created)
  add('updated', 'DiagnosticInfo', plan.updated)
  return rows
end

---@param rows trismind.Line[]
---@param diff? string
---@return integer buf
local function buffer_of(rows, diff)
  local lines = vim.tbl_map(function(row)
    return row.label .. (' '):rep(8 - vim.fn.strdisplaywidth(row.label)) .. vim.fn.strtrans(row.text)
  end, rows)
  if diff then
    table.insert(lines, '')
    vim.list_extend(lines, vim.split(diff, '\r?\n', { trimempty = true }))
  end

  local buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  for index, row in ipairs(rows) do
    api.nvim_buf_set_extmark(buf, namespace, index - 1, 0, { end_col = #row.label, hl_group = row.highlight or 'Title' })
  end
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].modifiable = false
  vim.bo[buf].filetype = 'diff'
  return buf
end

local function open_window(buf, title)
  local width = math.max(1, math.min(MOST_COLUMNS, vim.o.columns - 4))
  local function placed(height)
    return {
      relative = 'editor',
      width = width,
      height = height,
      row = math.max(0, math.floor((vim.o.lines - height) / 2) - 2),
      col = math.max(0, math.floor((vim.o.columns - width) / 2) - 1),
    }
  end
  local look = {
    style = 'minimal',
    border = 'rounded',
    title = ' ' .. title .. ' ',
    footer = ' ' .. t('preview_keys') .. ' ',
    footer_pos = 'right',
  }
  local win = api.nvim_open_win(buf, true, vim.tbl_extend('error', placed(1), look))
  for option, value in pairs({ wrap = true, linebreak = true, foldenable = false }) do
    vim.wo[win][0][option] = value
  end
  api.nvim_win_set_config(win, placed(math.max(1, math.min(api.nvim_win_text_height(win, {}).all, vim.o.lines - 6))))
  return win
end

--- In a task. Only `y` accepts: Enter, and any way of leaving the window, cancel.
---@param title string
---@param rows trismind.Line[]
---@param diff? string
---@return boolean
function M.ask(title, rows, diff)
  local buf = buffer_of(rows, diff)
  vim.cmd.stopinsert()
  local win = open_window(buf, title)
  local accepted = false
  local function close()
    if api.nvim_win_is_valid(win) then
      api.nvim_win_close(win, true)
    end
  end
  vim.keymap.set('n', 'y', function()
    accepted = true
    close()
  end, { buffer = buf, nowait = true })
  for _, key in ipairs({ '<CR>', '<Esc>', '<C-c>', 'q' }) do
    vim.keymap.set('n', key, close, { buffer = buf, nowait = true })
  end
  task.await(function(done)
    api.nvim_create_autocmd({ 'BufLeave', 'BufWipeout' }, {
      group = api.nvim_create_augroup('trismind.preview.' .. buf, {}),
      buffer = buf,
      callback = function(event)
        api.nvim_del_augroup_by_id(event.group)
        done()
      end,
    })
  end)
  close()
  return accepted
end

---@param plan trismind.Plan
---@param title string
---@param remarks? string[]
---@return boolean
function M.confirm(plan, title, remarks)
  return M.ask(title, summary_of(plan, remarks or {}), plan.diff)
end

return M
