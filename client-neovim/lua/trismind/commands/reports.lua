local ask = require('trismind.ask')
local kinds = require('trismind.kinds')
local quickfix = require('trismind.quickfix')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')

local M = {}

function M.list(client, words)
  local kind = ask.one_of(kinds.all, words[1], t('ask_kind'))
  quickfix.resources(client.root_dir, kind, server.query(client, 'trismind.list', { kind = kind, ability = words[2] }))
end

function M.validate(client, words)
  quickfix.report(client.root_dir, server.query(client, 'trismind.validate', { targets = ask.targets(words) }))
end

function M.changes(client, words)
  local diff = server.query(client, 'trismind.diff', { from = words[1] })
  local rows = {}
  for _, file in ipairs(diff.unread) do
    table.insert(rows, { file = file.file, line = file.line, text = file.message, type = 'E' })
  end
  for _, change in ipairs(diff.changes) do
    local affects = #change.affects > 0 and ' ' .. t('affects', { ids = table.concat(change.affects, ', ') }) or ''
    local text = ('[%s] %s%s'):format(change.level, change.message, affects)
    local label = kinds.label(change.kind) .. ' ' .. change.id
    table.insert(rows, { file = change.file, line = change.line, label = label, text = text })
  end
  quickfix.rows(client.root_dir, 'changes', rows, t('no_changes', { revision = words[1] or 'HEAD' }))
end

function M.audit(client)
  local audit = server.query(client, 'trismind.audit', {})
  local rows = {}
  for _, found in ipairs(audit.diagnostics) do
    local text, type = ('%s [%s]'):format(found.message, found.code), found.severity:sub(1, 1):upper()
    table.insert(rows, { file = found.file, line = found.line, text = text, type = type })
  end
  for _, grant in ipairs(audit.access) do
    local permissions = #grant.permissions > 0 and ' (' .. table.concat(grant.permissions, ', ') .. ')' or ''
    local control = type(grant.control) == 'string' and grant.control or '?'
    local text = vim.trim(('%s: %s%s %s'):format(grant.tool, control, permissions, grant.caveat or ''))
    table.insert(rows, { file = grant.file, line = grant.line, label = grant.node, text = text })
  end
  for _, variable in ipairs(audit.environment) do
    for _, file in ipairs(variable.files) do
      table.insert(rows, { file = file, text = t('reads_variable', { name = variable.name }) })
    end
  end
  if #rows > 0 then
    table.insert(rows, { text = audit.note })
  end
  quickfix.rows(client.root_dir, 'audit', rows, t('no_access'))
end

function M.context(client, words)
  local here = ask.here(client)
  local id = ask.id(client, 'node', words[1] or here.node or here.ability)
  local context = server.query(client, 'trismind.context', { id = id })
  local rows = vim.tbl_map(function(needed)
    return { file = needed.file, text = needed.reason }
  end, context.files)
  for _, gone in ipairs(context.missing) do
    local text = t('missing', { kind = kinds.label(gone.kind), id = gone.id })
    table.insert(rows, { file = gone.file, line = gone.line, text = text, type = 'E' })
  end
  quickfix.rows(client.root_dir, 'context', rows)
end

local function example_text(heading, example)
  local parts = { '## ' .. heading, example.description }
  for path, text in vim.spairs(example.files or {}) do
    table.insert(parts, ('`%s`\n\n````%s\n%s````'):format(path, vim.filetype.match({ filename = path }) or '', text))
  end
  return table.concat(parts, '\n\n')
end

function M.explain(client, words)
  local at_cursor = vim.iter(vim.diagnostic.get(0, { lnum = vim.fn.line('.') - 1 })):find(function(found)
    return found.source == 'trismind'
  end)
  local code = words[1] or at_cursor and at_cursor.code or task.select(t('ask_rule'), require('trismind.engine').rules)
  local rule = server.query(client, 'trismind.explain', { code = code })
  local failing, fixed = example_text(t('failing'), rule.failing), example_text(t('fixed'), rule.fixed)
  window.scratch('rule', 'markdown', table.concat({ '# ' .. rule.code, rule.summary, rule.why, failing, fixed }, '\n\n'))
end

function M.control(client, words)
  local tool = words[1] or task.input({ prompt = t('ask_tool') })
  local answer = server.query(client, 'trismind.policy.explain', { tool = tool })
  local key = type(answer.key) == 'string' and ' (' .. answer.key .. ')' or ''
  local rows = { { file = answer.file, line = answer.line, label = tool, text = answer.control .. key } }
  for _, field in ipairs({ 'caveat', 'note' }) do
    rows[#rows + 1] = type(answer[field]) == 'string' and { text = answer[field] } or nil
  end
  quickfix.rows(client.root_dir, 'control', rows)
end

--- A project's graph always has the same file, so that the browser's reload shows the latest.
function M.graph(client, words)
  local page = server.query(client, 'trismind.graph', { ability = words[1], format = 'html' })
  local folder = vim.fs.joinpath(vim.fn.stdpath('cache'), 'trismind')
  local path = vim.fs.joinpath(folder, 'graph-' .. vim.fn.sha256(client.root_dir):sub(1, 8) .. '.html')
  vim.fn.mkdir(folder, 'p', '0700')
  vim.fn.writefile(vim.split(page, '\n'), path, 'b')
  local _, problem = vim.ui.open(path)
  task.notify(t('graph_file', { file = path }) .. (problem and '\n' .. problem or ''))
end

return M
