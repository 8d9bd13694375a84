local ask = require('trismind.ask')
local paths = require('trismind.paths')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')
local write = require('trismind.write')

local M = {}

M.choices = { init = { 'empty', 'example' }, history = { 'list', 'skip', 'clear', 'on', 'off' } }

function M.init(client, words)
  local start = ask.one_of(M.choices.init, words[1], t('ask_start'))
  local folder = task.input({ prompt = t('ask_folder'), default = vim.fn.getcwd(), completion = 'dir' })
  local root = paths.normalize(vim.fn.fnamemodify(folder, ':p'))
  write.now(client, 'trismind.init', { root = vim.uri_from_fname(root), example = start == 'example' })
  window.open(paths.absolute(root, 'trismind/config.yaml'))
end

local function remarks_on(plan)
  local remarks = { t('adopt_faults', { before = plan.faults.before.errors, after = plan.faults.after.errors }) }
  for _, found in ipairs(plan.conclusions) do
    table.insert(remarks, ('%s %s: %s (%s)'):format(found.kind, found.ours, found.theirs, found.evidence))
  end
  return t('adopt_title'), remarks
end

---@param client vim.lsp.Client
---@param root? string A URI.
function M.adopt_at(client, root)
  local answers = vim.empty_dict()
  for _, asked in ipairs(write.plan(client, 'trismind.adopt', { root = root }).questions) do
    local example = type(asked.example) == 'table' and (' (%s:%d)'):format(asked.example.file, asked.example.line)
    answers[asked.id] = task.select(asked.question .. (example or ''), asked.choices, function(choice)
      return choice.label
    end).value
  end
  write.after_preview(client, 'trismind.adopt', { root = root, answers = answers }, remarks_on)
end

function M.adopt(client)
  M.adopt_at(client)
end

function M.fix(client, words)
  write.after_preview(client, 'trismind.fixAll', { targets = ask.targets(words) }, t('fix_title'))
end

function M.sync(client, words)
  local platforms = vim.tbl_filter(function(word)
    return word ~= 'hooks'
  end, words)
  local argument = { platforms = #platforms > 0 and platforms or nil, hooks = #platforms < #words or nil }
  write.after_preview(client, 'trismind.sync', argument, t('sync_title'))
end

function M.undo(client)
  write.after_preview(client, 'trismind.undo', {}, function(plan)
    return t('undo_title', { title = plan.undone.title })
  end)
end

local function list_history(client)
  local lines = vim.tbl_map(function(entry)
    return entry.time .. '  ' .. entry.title
  end, server.query(client, 'trismind.history.list', {}))
  if #lines == 0 then
    return task.notify(t('no_history'))
  end
  window.scratch('history', '', table.concat(lines, '\n'))
end

function M.history(client, words)
  local action = ask.one_of(M.choices.history, words[1] or 'list', '')
  if action == 'list' then
    return list_history(client)
  end
  local warning = ({ skip = t('ask_skip'), clear = t('ask_clear'), off = t('ask_history_off') })[action]
  if warning and task.select(warning, { t('cancel'), t('go_ahead') }) == t('cancel') then
    task.stop(t('cancelled'), vim.log.levels.INFO)
  elseif action == 'on' or action == 'off' then
    local is_on = server.query(client, 'trismind.history.turn', { on = action == 'on' }).on
    return task.notify(is_on and t('history_on') or t('history_off'))
  end
  local what = action == 'skip' and 'last' or 'project'
  task.notify(t('forgotten', { count = server.query(client, 'trismind.history.forget', { what = what }).forgotten }))
end

return M
