local paths = require('trismind.paths')

local api = vim.api
local M = {}

local TYPING_PAUSE_MS = 120

--- Never in place of a list, a file tree or text that cannot be hidden.
---@param path string
function M.open(path)
  if vim.bo.buftype ~= '' then
    vim.cmd.wincmd('p')
  end
  local can_replace = vim.bo.buftype == '' and not vim.wo.winfixbuf and (vim.o.hidden or not vim.bo.modified)
  vim.cmd((can_replace and 'edit ' or 'split ') .. vim.fn.fnameescape(paths.shown(path)))
end

---@param buf integer
---@param text string
function M.fill(buf, text)
  vim.bo[buf].modifiable = true
  api.nvim_buf_set_lines(buf, 0, -1, true, vim.split(text:gsub('\r?\n$', ''), '\r?\n'))
  vim.bo[buf].modifiable = false
end

--- Shows a read-only buffer with no file in a new window, in place of the last one of this name. `q` closes it.
---@param name string
---@param filetype string
---@param text string
---@param place? vim.api.keyset.win_config
---@return integer buf
---@return integer win
function M.scratch(name, filetype, text, place)
  name = 'trismind://' .. name
  if vim.fn.bufexists(name) == 1 then
    api.nvim_buf_delete(vim.fn.bufadd(name), { force = true })
  end
  local buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buf, name)
  vim.bo[buf].bufhidden, vim.bo[buf].modeline = 'wipe', false
  M.fill(buf, text)
  local win = api.nvim_open_win(buf, true, place or { split = 'below', win = -1 })
  vim.bo[buf].filetype = filetype
  vim.wo[win][0].wrap, vim.wo[win][0].linebreak = true, true
  vim.keymap.set('n', 'q', '<Cmd>bwipeout<CR>', { buffer = buf, nowait = true })
  return buf, win
end

--- A line above a window. In it, "%" would start an expression.
---@param win integer
---@param text string
---@param highlight? string
function M.caption(win, text, highlight)
  vim.wo[win][0].winbar = '%#' .. (highlight or 'WinBar') .. '#' .. text:gsub('%c', ' '):gsub('%%', '%%%%') .. '%<'
end

--- Runs the task `refresh` at each pause in typing, for as long as `buf` lives. An answer that is late is not shown.
---@param buf integer
---@param refresh fun(is_current: fun(): boolean)
function M.follow_typing(buf, refresh)
  local turn = 0
  api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI', 'TextChangedP', 'BufWritePost' }, {
    callback = function()
      turn = turn + 1
      local own = turn
      local function is_current()
        return own == turn and api.nvim_buf_is_loaded(buf)
      end
      vim.defer_fn(function()
        if is_current() then
          require('trismind.task').run(refresh, is_current)
        end
      end, TYPING_PAUSE_MS)
      return not api.nvim_buf_is_loaded(buf)
    end,
  })
end

return M
