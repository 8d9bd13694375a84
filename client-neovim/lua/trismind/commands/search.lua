local ask = require('trismind.ask')
local kinds = require('trismind.kinds')
local quickfix = require('trismind.quickfix')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')

local M = {}

--- With no words, a line to type in opens, and the quickfix list follows it.
---@param find fun(text: string): trismind.Row[]
local function search(client, name, words, find)
  if #words > 0 then
    return quickfix.rows(client.root_dir, name, find(table.concat(words, ' ')), t('no_matches'))
  end
  quickfix.set(client.root_dir, name, {})
  vim.cmd('botright copen')
  local buf, win = window.scratch('search', '', '', { split = 'above', height = 2 })
  window.caption(win, t('search_keys'))
  vim.bo[buf].modifiable = true
  local function refresh(is_current)
    local text = vim.trim(table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), ' '))
    local rows = text == '' and {} or find(text)
    if is_current() then
      quickfix.set(client.root_dir, name, rows)
    end
  end
  local function finish()
    refresh(function()
      return true
    end)
    pcall(vim.api.nvim_buf_delete, buf, {})
    vim.cmd('botright copen')
  end
  window.follow_typing(buf, refresh)
  vim.keymap.set({ 'n', 'i' }, '<CR>', function()
    vim.cmd.stopinsert()
    task.run(finish)
  end, { buffer = buf })
  vim.cmd.startinsert()
end

function M.search(client, words)
  search(client, 'search', words, function(text)
    return vim.tbl_map(function(hit)
      local description = type(hit.description) == 'string' and hit.description or ''
      return { file = hit.file, line = hit.line, label = kinds.label(hit.kind) .. ' ' .. hit.id, text = description }
    end, server.query(client, 'trismind.search', { text = text }))
  end)
end

function M.knowledge(client, words)
  local id = ask.id(client, 'knowledge', words[1])
  search(client, 'knowledge', vim.list_slice(words, 2), function(text)
    return vim.tbl_map(function(passage)
      return { file = passage.file, line = passage.startLine, text = passage.text }
    end, server.query(client, 'trismind.knowledge.preview', { id = id, query = text }))
  end)
end

return M
