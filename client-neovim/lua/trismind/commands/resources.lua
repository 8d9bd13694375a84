local ask = require('trismind.ask')
local kinds = require('trismind.kinds')
local paths = require('trismind.paths')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')
local write = require('trismind.write')

local M = {}

local function existing(client, words, choices)
  local kind = ask.one_of(choices, words[1], t('ask_kind'))
  return kind, ask.id(client, kind, words[2])
end

local function new_id(kind, id, word)
  return word
    or task.input({ prompt = t('ask_new_id', { kind = kinds.label(kind), id = id }), default = id:match('[^/]*$') })
end

--- Creates a resource and opens it. A code action comes here too.
---@param client vim.lsp.Client
---@param root string
---@param kind string
---@param id string
function M.create(client, root, kind, id)
  local created = write.now(client, 'trismind.create', require('trismind.source').create_argument(root, kind, id))
  window.open(paths.absolute(root, kinds.main_file(created)))
  if kind == 'mcp' then
    require('trismind.commands.mcp').offer_discovery(client, { created.id }, root)
  end
end

function M.new(client, words)
  local kind = ask.one_of(kinds.managed, words[1], t('ask_kind'))
  local prompts = { node = t('ask_node_id'), skill = t('ask_skill_id') }
  local id = words[2] or task.input({ prompt = prompts[kind] or t('ask_id', { kind = kinds.label(kind) }) })
  M.create(client, client.root_dir, kind, id)
end

function M.delete(client, words, force)
  local kind, id = existing(client, words, kinds.managed)
  local title = t('delete_title', { kind = kinds.label(kind), id = id })
  write.after_preview(client, 'trismind.delete', { kind = kind, id = id, force = force }, title)
end

function M.rename(client, words, force)
  local kind, id = existing(client, words, kinds.managed)
  local name = new_id(kind, id, words[3])
  local title = t('rename_title', { kind = kinds.label(kind), id = id, new = name })
  write.after_preview(client, 'trismind.rename', { kind = kind, id = id, newId = name, force = force }, title)
end

function M.copy(client, words)
  local kind, id = existing(client, words, kinds.copied)
  local copied = write.now(client, 'trismind.copy', { kind = kind, id = id, newId = new_id(kind, id, words[3]) })
  window.open(paths.absolute(client.root_dir, kinds.main_file({ kind = kind, path = copied.path })))
end

function M.move(client, words, force)
  local ids = #words > 1 and vim.list_slice(words, 2) or { ask.id(client, 'node', ask.here(client).node) }
  local to = ask.id(client, 'ability', words[1])
  local title = t('move_title', { ids = table.concat(ids, ', '), to = to })
  write.after_preview(client, 'trismind.move', { ids = ids, to = to, force = force }, title)
end

return M
