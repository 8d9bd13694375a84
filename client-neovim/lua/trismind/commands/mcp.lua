local ask = require('trismind.ask')
local paths = require('trismind.paths')
local preview = require('trismind.preview')
local save = require('trismind.save')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')
local write = require('trismind.write')

local M = {}

M.choices = { mcp = { 'tools', 'discover', 'connect', 'enable', 'disable', 'schema', 'import' } }

--- Each takes the client, the server as `{ id, root }`, and the names of tools.
local actions = {}

local function start_of(overview)
  local is_remote = overview.type == 'remote'
  local rows = { { label = is_remote and t('address') or t('command'), text = overview.endpoint } }
  if type(overview.cwd) == 'string' then
    table.insert(rows, { label = t('folder'), text = overview.cwd })
  end
  if #overview.env > 0 then
    table.insert(rows, { label = t('variables'), text = table.concat(overview.env, ', ') })
  end
  table.insert(rows, { label = t('file'), text = overview.file })
  return is_remote and t('contact_title', overview) or t('start_title', overview), rows
end

--- Shows what would run or be contacted, and ends the task unless the user agrees. What then runs is what was shown.
local function require_consent(client, target)
  local agreed
  while true do
    local overview = server.query(client, 'trismind.mcp.tools', target)
    local title, rows = start_of(overview)
    local was_unsaved = save.offer({ paths.absolute(write.root_of(client, target), overview.file) })
    if not was_unsaved and vim.deep_equal(rows, agreed) then
      return task.notify(t('waiting', overview))
    elseif not was_unsaved then
      agreed = preview.ask(title, rows) and rows or task.stop(t('cancelled'), vim.log.levels.INFO)
    end
  end
end

local function choose_tool(client, target, prompt)
  local tools = server.query(client, 'trismind.mcp.tools', target).tools
  if #tools == 0 then
    task.stop(t('no_tools', target), vim.log.levels.INFO)
  end
  return task.select(prompt, tools, function(tool)
    local permissions = #tool.permissions > 0 and ' (' .. table.concat(tool.permissions, ', ') .. ')' or ''
    local mark = tool.enabled and '[x]' or '[ ]'
    local description = vim.fn.strcharpart(type(tool.description) == 'string' and tool.description or '', 0, 80)
    local control = type(tool.control) == 'string' and tool.control or '?'
    return (('%s %s: %s%s  %s'):format(mark, tool.name, control, permissions, description):gsub('%c', ' '))
  end)
end

local function switch(client, target, tools, is_on)
  tools = #tools > 0 and tools or { choose_tool(client, target, t('ask_mcp_tool')).name }
  local command = is_on and 'trismind.mcp.enable' or 'trismind.mcp.disable'
  write.now(client, command, vim.tbl_extend('error', target, { tools = tools }))
end

function actions.tools(client, target)
  while true do
    local tool = choose_tool(client, target, t('ask_switch', target))
    switch(client, target, { tool.name }, not tool.enabled)
  end
end

function actions.enable(client, target, tools)
  switch(client, target, tools, true)
end

function actions.disable(client, target, tools)
  switch(client, target, tools, false)
end

function actions.discover(client, target)
  require_consent(client, target)
  write.now(client, 'trismind.mcp.discover', target)
  actions.tools(client, target)
end

function actions.connect(client, target)
  require_consent(client, target)
  server.query(client, 'trismind.mcp.connect', target)
  task.notify(t('connected', target))
end

function actions.schema(client, target, tools)
  local tool = tools[1] or choose_tool(client, target, t('ask_mcp_tool')).name
  local schema = server.query(client, 'trismind.mcp.schema', vim.tbl_extend('error', target, { tool = tool }))
  window.scratch('schema', 'json', require('trismind.json').pretty(schema))
end

---@param client vim.lsp.Client
---@param ids string[]
---@param root string
function M.offer_discovery(client, ids, root)
  for _, id in ipairs(ids) do
    if task.select(t('ask_discover', { id = id }), { t('discover_now'), t('later') }) == t('discover_now') then
      actions.discover(client, { id = id, root = vim.uri_from_fname(root) })
    end
  end
end

local function import(client, words)
  local file = #words > 0 and table.concat(words, ' ') or task.input({ prompt = t('ask_import'), completion = 'file' })
  local argument = { path = vim.fn.fnamemodify(file, ':p') }
  local result = write.after_preview(client, 'trismind.mcp.import', argument, t('import_title', { file = file }))
  local ids = {}
  for _, path in ipairs(result.created) do
    ids[#ids + 1] = path:match('^tools/mcp/([^/]+)/config%.yaml$')
  end
  M.offer_discovery(client, ids, client.root_dir)
end

function M.mcp(client, words)
  local action = ask.one_of(M.choices.mcp, words[1], t('ask_action'))
  if action == 'import' then
    return import(client, vim.list_slice(words, 2))
  end
  actions[action](client, { id = ask.id(client, 'mcp', words[2]) }, vim.list_slice(words, 3))
end

return M
