-- Completion for the arguments of `:Trismind`.
local command = require('trismind.command')
local engine = require('trismind.engine')
local kinds = require('trismind.kinds')
local server = require('trismind.server')

local M = {}

local TIMEOUT_MS = 3000

local function query(name, argument)
  local client = server.current()
  return client and server.query_now(client, name, argument, TIMEOUT_MS) or {}
end

local function ids(kind, prefix, suffix)
  local items = vim.list_contains(kinds.managed, kind) and query('trismind.list', { kind = kind }) or {}
  return vim.tbl_map(function(id)
    return (prefix or '') .. id .. (suffix or '')
  end, kinds.ids_of(items, kind))
end

--- What can stand for an argument of a subcommand's usage. `words` are those before it.
local function values(argument, name, words, lead)
  if argument == 'KIND' then
    return name == 'list' and kinds.all or name == 'copy' and kinds.copied or kinds.managed
  elseif argument == 'ID' then
    return name ~= 'new' and ids(words[1]) or words[1] == 'node' and ids('ability', '', '/') or {}
  elseif argument == 'TARGET' then
    local kind = lead:match('^(%l+)%.')
    return kind and ids(kind, kind .. '.') or kinds.all
  elseif argument == 'ACTION' or argument == 'START' then
    return command.find(name).choices[name]
  elseif name == 'mcp' and words[1] == 'import' then
    return #words == 1 and vim.fn.getcompletion(lead, 'file') or {}
  elseif argument == 'TOOL' and name == 'mcp' then
    return vim.tbl_map(function(tool)
      return tool.name
    end, query('trismind.mcp.tools', { id = words[2] }).tools or {})
  elseif argument == 'PLATFORM' then
    return vim.list_extend({ 'hooks' }, engine.platforms)
  elseif argument == 'CODE' then
    return engine.rules
  end
  return (name ~= 'list' or words[1] == 'node') and ids(argument:lower()) or {}
end

local function choices(lead, name, ...)
  if not name then
    return command.names
  end
  local words, arguments = { ... }, select(2, command.find(name))
  local argument = arguments[#words + 1] or (arguments[#arguments] or ''):match('.*%.%.%.')
  return argument and values(argument:match('%u+'), name, words, lead) or {}
end

---@param lead string The word being typed.
---@param line string The command line up to the cursor.
---@return string[]
function M.candidates(lead, line)
  -- The command's name may be cut short, and may follow modifiers such as `:silent`.
  local finished = line:sub(1, #line - #lead):match('T%a*!?%s(.*)') or ''
  local words = vim.split(finished, '%s+', { trimempty = true })
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead)
  end, choices(lead, unpack(words)))
end

return M
