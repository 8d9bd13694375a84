-- The rendered prompt beside its file, above a buffer of YAML that holds the values of its inputs.
local ask = require('trismind.ask')
local paths = require('trismind.paths')
local server = require('trismind.server')
local t = require('trismind.language').t
local task = require('trismind.task')
local window = require('trismind.window')

local api = vim.api
local M = {}

local MOST_INPUT_LINES = 8
local namespace = api.nvim_create_namespace('trismind.prompt')

local function choose(client)
  local chosen = task.select(t('ask_prompt'), server.query(client, 'trismind.render', {}).nodes, function(node)
    return node.id .. (node.tokens and '  ' .. t('tokens', { tokens = node.tokens }) or '')
  end)
  window.open(paths.absolute(client.root_dir, chosen.file))
  return chosen.id
end

--- A field that is left empty gives no value, so that its default or its placeholder shows.
local function filled_in(buf)
  local lines = api.nvim_buf_is_loaded(buf) and api.nvim_buf_get_lines(buf, 0, -1, true) or {}
  local kept = {}
  for at, line in ipairs(lines) do
    local is_empty = line:match('^[^%s:-][^:]*:%s*$') and not (lines[at + 1] or ''):match('^[%s-]')
    table.insert(kept, is_empty and '' or line)
  end
  local text = table.concat(kept, '\n')
  return text:match('%S') and text or nil
end

--- Gives each input a line, and says after it what it takes.
local function show_fields(buf, inputs)
  api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, input in ipairs(inputs) do
    local lines = api.nvim_buf_get_lines(buf, 0, -1, true)
    local row = vim.iter(ipairs(lines)):find(function(_, line)
      return vim.startswith(line, input.name .. ':')
    end)
    -- Never under the user's hands.
    if not row and api.nvim_get_current_buf() ~= buf then
      row = lines[#lines] == '' and #lines or #lines + 1
      api.nvim_buf_set_lines(buf, row - 1, row, false, { input.name:gsub('%c', ' ') .. ': ' })
    end
    if row then
      local hint = (input.type or '') .. (input.default ~= nil and ' = ' .. vim.json.encode(input.default) or '')
      api.nvim_buf_set_extmark(buf, namespace, row - 1, 0, { virt_text = { { hint, 'Comment' } } })
    end
  end
end

function M.preview(client, words)
  local here = ask.here(client)
  local id = words[1] or here.node or here.is_system and 'system' or choose(client)
  local source = api.nvim_get_current_win()
  local buf, win = window.scratch('prompt', 'markdown', '', { split = 'right' })
  local fields, last_text = -1, ''
  api.nvim_set_current_win(source)

  local function open_fields(count)
    local current, fields_win = api.nvim_get_current_win(), nil
    local place = { split = 'below', win = win, height = math.min(count + 2, MOST_INPUT_LINES) }
    fields, fields_win = window.scratch('inputs', 'yaml', '', place)
    vim.bo[fields].modifiable = true
    window.caption(fields_win, t('inputs_caption'))
    api.nvim_set_current_win(current)
  end
  local function refresh(is_current)
    local params = server.params(client, 'trismind.render', { id = id, inputsText = filled_in(fields) })
    local err, prompt = server.request(client, 'workspace/executeCommand', params)
    if not is_current() or not api.nvim_win_is_valid(win) then
      return
    elseif err then
      -- Half-typed text is often wrong, so the last good rendering stays, under the reason.
      window.caption(win, t('prompt_stale'), 'DiagnosticError')
      return window.fill(buf, err.message .. '\n\n' .. last_text)
    end
    last_text = prompt.text
    window.fill(buf, prompt.text)
    window.caption(win, t('prompt_caption', { id = prompt.id, own = prompt.promptTokens, all = prompt.tokens }))
    if fields == -1 and #prompt.inputs > 0 then
      open_fields(#prompt.inputs)
    end
    if api.nvim_buf_is_loaded(fields) then
      show_fields(fields, prompt.inputs)
    end
  end
  api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = vim.schedule_wrap(function()
      pcall(api.nvim_buf_delete, fields, { force = true })
    end),
  })
  window.follow_typing(buf, refresh)
  refresh(function()
    return api.nvim_buf_is_loaded(buf)
  end)
end

return M
