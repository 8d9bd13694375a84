-- The server commits each write. This side saves first, shows the plan, and lets the buffers catch up.
local buffers = require('trismind.buffers')
local paths = require('trismind.paths')
local preview = require('trismind.preview')
local save = require('trismind.save')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')

local M = {}

---@class trismind.Notice
---@field message string
---@field file? string
---@field line? integer

---@class trismind.Plan
---@field created string[]
---@field updated string[]
---@field deleted string[]
---@field moved { from: string, to: string }[]
---@field diff string
---@field planId string
---@field undoId? string
---@field notices trismind.Notice[]

---@param client vim.lsp.Client
---@param argument table
---@return string
function M.root_of(client, argument)
  return argument.root and paths.of_uri(argument.root) or client.root_dir
end

---@return trismind.Plan
local function send(client, command, argument)
  local params = server.params(client, command, argument)
  local err, result = server.request(client, 'workspace/executeCommand', params)
  if save.settle(client, err) then
    err, result = server.request(client, 'workspace/executeCommand', params)
  end
  if err then
    task.stop(err.message)
  end
  return result
end

--- In one message, since a second would hide the first.
local function tell(notices, outcome)
  local lines = vim.list_extend(vim.tbl_map(preview.notice_text, notices), { outcome })
  task.notify(table.concat(lines, '\n'), #notices > 0 and vim.log.levels.WARN or nil)
end

---@return trismind.Plan
local function commit(client, command, argument)
  local result = send(client, command, argument)
  buffers.catch_up(M.root_of(client, argument), result)
  local counts = {}
  for _, key in ipairs({ 'created', 'updated', 'moved', 'deleted' }) do
    counts[key] = #result[key]
  end
  -- A preview has shown the notices already.
  tell(argument.expectPlan and {} or result.notices, t('written', counts) .. (result.undoId and t('undo_hint') or ''))
  return result
end

--- In a task: a dry run.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@return trismind.Plan
function M.plan(client, command, argument)
  return send(client, command, vim.tbl_extend('force', argument, { dryRun = true }))
end

--- In a task: commits at once.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@return trismind.Plan
function M.now(client, command, argument)
  return commit(client, command, argument)
end

--- In a task: shows the plan, and commits that very plan or nothing.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param title string|fun(plan: trismind.Plan): string, string[]? With remarks to show above the plan.
---@return trismind.Plan
function M.after_preview(client, command, argument, title)
  local plan = M.plan(client, command, argument)
  -- The server knows of unsaved text only in the file types that it is attached to.
  local touched = vim.list_extend(vim.list_slice(plan.deleted), plan.updated)
  for _, move in ipairs(plan.moved) do
    table.insert(touched, move.from)
  end
  local function absolute(path)
    return paths.absolute(M.root_of(client, argument), path)
  end
  if save.offer(vim.tbl_map(absolute, touched)) then
    plan = M.plan(client, command, argument)
  end
  if #touched + #plan.created == 0 then
    tell(plan.notices, t('nothing_to_change'))
    task.stop()
  end
  local remarks
  if type(title) == 'function' then
    title, remarks = title(plan)
  end
  if not preview.confirm(plan, title, remarks) then
    task.stop(t('cancelled'), vim.log.levels.INFO)
  end
  return commit(client, command, vim.tbl_extend('force', argument, { confirmed = true, expectPlan = plan.planId }))
end

return M
