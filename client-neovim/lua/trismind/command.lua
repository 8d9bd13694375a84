-- `:Trismind`. An argument that is left out is asked for.
local ask = require('trismind.ask')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')

local M = {}

--- The module in `commands/` that runs each, and its arguments. Completion reads them too.
M.subcommands = {
  { 'new', 'resources', 'KIND ID' },
  { 'delete', 'resources', 'KIND ID' },
  { 'rename', 'resources', 'KIND ID NEW' },
  { 'copy', 'resources', 'KIND ID NEW' },
  { 'move', 'resources', 'ABILITY NODE...' },
  { 'undo', 'project', '' },
  { 'history', 'project', 'ACTION' },
  { 'init', 'project', 'START' },
  { 'adopt', 'project', '' },
  { 'fix', 'project', 'TARGET...' },
  { 'sync', 'project', 'PLATFORM...' },
  { 'list', 'reports', 'KIND ABILITY' },
  { 'validate', 'reports', 'TARGET...' },
  { 'changes', 'reports', 'REVISION' },
  { 'audit', 'reports', '' },
  { 'context', 'reports', 'NODE' },
  { 'explain', 'reports', 'CODE' },
  { 'control', 'reports', 'TOOL' },
  { 'graph', 'reports', 'ABILITY' },
  { 'search', 'search', 'TEXT...' },
  { 'knowledge', 'search', 'KNOWLEDGE TEXT...' },
  { 'preview', 'prompt', 'NODE' },
  { 'mcp', 'mcp', 'ACTION MCP TOOL...' },
}

M.names = vim.tbl_map(function(row)
  return row[1]
end, M.subcommands)

---@param name string
---@return table? module
---@return string[] arguments
function M.find(name)
  local row = M.subcommands[vim.fn.index(M.names, name) + 1]
  return row and require('trismind.commands.' .. row[2]), vim.split(row and row[3] or '', ' ', { trimempty = true })
end

--- In a task.
---@param words string[]
---@param force boolean
function M.run(words, force)
  local name = ask.one_of(M.names, words[1], t('ask_action'))
  local module, arguments = M.find(name)
  local usage = vim.trim(name .. ' ' .. table.concat(arguments, ' '))
  if #words - 1 > #arguments and not vim.endswith(usage, '...') then
    task.stop(t('usage', { usage = usage }))
  end
  local client, problem = server.current(name == 'init' and vim.fn.getcwd() or nil)
  module[name](client or task.stop(problem), vim.list_slice(words, 2), force)
end

return M
