local engine = require('trismind.engine')

local M = {}

--- The kinds that can be created, renamed and deleted.
M.managed = engine.folder_kinds
M.copied = engine.scaffolded_kinds
M.all = engine.kinds

--- The same in every language.
---@param kind string
---@return string
function M.label(kind)
  return engine.labels[kind] or kind
end

--- The file to open for an item of `trismind.list`, or for what `trismind.create` made.
---@param item { kind?: string, path?: string, source?: string }
---@return string
function M.main_file(item)
  if item.kind == 'knowledge' then
    return 'knowledge/retrieval.yaml'
  end
  local name = engine.main_files[item.kind]
  return name and item.path .. '/' .. name or item.path or item.source
end

--- The list of Tools also holds the MCP servers.
---@param items table[]
---@param kind string
---@return string[]
function M.ids_of(items, kind)
  local ids = {}
  for _, item in ipairs(items) do
    if item.kind == kind then
      table.insert(ids, item.id)
    end
  end
  return ids
end

return M
