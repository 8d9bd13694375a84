-- A task is a coroutine, so that a series of questions and requests reads from top to bottom.
local M = {}

---@param message string
---@param level? integer
function M.notify(message, level)
  vim.notify(message, level or vim.log.levels.INFO, { title = 'TrisMind' })
end

---@param body function
function M.run(body, ...)
  local thread = coroutine.create(body)
  local function step(...)
    local ok, value = coroutine.resume(thread, ...)
    if ok and coroutine.status(thread) == 'suspended' then
      value(vim.schedule_wrap(step))
    elseif not ok and type(value) ~= 'table' then
      M.notify(debug.traceback(thread, value), vim.log.levels.ERROR)
    elseif not ok and value.message then
      M.notify(value.message, value.level)
    end
  end
  step(...)
end

--- Calls `start` with a callback, and returns what that callback is given.
---@param start fun(done: function)
function M.await(start)
  return coroutine.yield(start)
end

--- Ends the task, with a message if there is one. It is an error unless `level` says otherwise.
---@param message? string
---@param level? integer
function M.stop(message, level)
  error({ message = message, level = level or vim.log.levels.ERROR })
end

--- Ends the task if the user picks nothing.
---@param prompt string
---@param choices any[]
---@param label? fun(choice: any): string
function M.select(prompt, choices, label)
  local choice = M.await(function(done)
    vim.ui.select(choices, { prompt = prompt, format_item = label }, done)
  end)
  return choice or M.stop()
end

--- Ends the task if the user types nothing.
---@param options { prompt: string, default?: string, completion?: string }
---@return string
function M.input(options)
  local answer = vim.trim(M.await(function(done)
    vim.ui.input(options, done)
  end) or '')
  return answer ~= '' and answer or M.stop()
end

return M
