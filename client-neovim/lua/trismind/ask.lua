-- In a task: an argument of `:Trismind`, checked if it was given and asked for if not.
local kinds = require('trismind.kinds')
local paths = require('trismind.paths')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')

local M = {}

---@param choices string[]
---@param word? string
---@param prompt string
---@return string
function M.one_of(choices, word, prompt)
  if word and not vim.list_contains(choices, word) then
    task.stop(t('unknown_word', { word = word, choices = table.concat(choices, ', ') }))
  end
  return word or task.select(prompt, choices)
end

---@param client vim.lsp.Client
---@param kind string
---@param word? string
---@return string
function M.id(client, kind, word)
  if word then
    return word
  end
  local ids = kinds.ids_of(server.query(client, 'trismind.list', { kind = kind }), kind)
  if #ids == 0 then
    task.stop(t('none_of_kind', { kind = kinds.label(kind) }), vim.log.levels.INFO)
  end
  return task.select(t('ask_resource', { kind = kinds.label(kind) }), ids)
end

--- The Ability and the Node that the current file belongs to, and whether it is one of the system prompt.
---@param client vim.lsp.Client
---@return { ability?: string, node?: string, is_system: boolean }
function M.here(client)
  local file = paths.rest(client.root_dir, paths.of_buffer(0) or '') or ''
  local ability, node = file:match('^/abilities/([^/]+)/'), file:match('^/abilities/[^/]+/nodes/([^/]+)/')
  return { ability = ability, node = node and ability .. '/' .. node, is_system = vim.startswith(file, '/prompts/') }
end

--- The server reads a path from the root, and Neovim from the current directory.
---@param words string[]
---@return string[]
function M.targets(words)
  return vim.tbl_map(function(word)
    local path = word == '%' and vim.api.nvim_buf_get_name(0) or word
    return vim.uv.fs_stat(path) and vim.fn.fnamemodify(path, ':p') or word
  end, words)
end

return M
