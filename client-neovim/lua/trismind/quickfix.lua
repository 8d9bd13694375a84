local kinds = require('trismind.kinds')
local paths = require('trismind.paths')
local t = require('trismind.language').t
local task = require('trismind.task')

local M = {}

--- Running a command again replaces its own list, and leaves the user's other lists alone.
local function set(title, items)
  local is_again = vim.fn.getqflist({ title = true }).title == title
  vim.fn.setqflist({}, is_again and 'r' or ' ', { title = title, items = items })
end

local function show(title, items)
  set(title, items)
  vim.cmd(#items > 0 and 'botright copen' or 'cclose')
end

---@class trismind.Row
---@field text string
---@field file? string
---@field line? integer
---@field label? string Shown in place of the file.
---@field type? string

---@param root string
---@param name string The subcommand.
---@param rows trismind.Row[]
function M.set(root, name, rows)
  local function item_of(row)
    local filename = type(row.file) == 'string' and paths.absolute(root, row.file) or nil
    local line = filename and (type(row.line) == 'number' and row.line or 1)
    return { filename = filename, lnum = line, module = row.label, text = row.text:gsub('%s+', ' '), type = row.type }
  end
  set('Trismind ' .. name, vim.tbl_map(item_of, rows))
end

---@param root string
---@param name string
---@param rows trismind.Row[]
---@param if_none? string
function M.rows(root, name, rows, if_none)
  M.set(root, name, rows)
  vim.cmd(#rows > 0 and 'botright copen' or 'cclose')
  if #rows == 0 and if_none then
    task.notify(if_none)
  end
end

---@param locations lsp.Location[]
---@param encoding string
function M.references(locations, encoding)
  if #locations == 0 then
    return task.notify(t('no_references'))
  end
  show(t('references'), vim.lsp.util.locations_to_items(locations, encoding))
end

---@param root string
---@param report table The JSON of `validate`.
function M.report(root, report)
  local locations = vim.tbl_map(function(found)
    return {
      uri = vim.uri_from_fname(paths.absolute(root, found.file)),
      range = {
        start = { line = found.line - 1, character = found.column - 1 },
        ['end'] = { line = found.endLine - 1, character = found.endColumn - 1 },
      },
      found = found,
    }
  end, report.diagnostics)
  -- This turns UTF-16 columns into bytes, and hands each location back as `user_data`.
  local items = vim.lsp.util.locations_to_items(locations, 'utf-16')
  for _, item in ipairs(items) do
    local found = item.user_data.found
    item.text = ('%s [%s]'):format(found.message, found.code)
    item.type = found.severity == 'error' and 'E' or 'W'
    item.user_data = nil
  end
  show('Trismind validate', items)
  task.notify(t('validated', report.summary), report.summary.errors > 0 and vim.log.levels.WARN or nil)
end

local function description_of(item)
  if item.key then
    return type(item.value) == 'string' and item.value or vim.json.encode(item.value == nil and vim.NIL or item.value)
  end
  for _, field in ipairs({ 'description', 'name', 'endpoint', 'purpose' }) do
    if type(item[field]) == 'string' and item[field] ~= '' then
      return item[field]
    end
  end
  return #(item.used_by or {}) > 0 and t('used_by', { users = table.concat(item.used_by, ', ') }) or item.path
end

---@param root string
---@param kind string
---@param items table[] The JSON of `list`.
function M.resources(root, kind, items)
  if #items == 0 then
    return task.notify(t('none_of_kind', { kind = kinds.label(kind) }))
  end
  local function entry_of(item)
    local filename = paths.absolute(root, kinds.main_file(item))
    return { filename = filename, module = item.id or item.key, text = description_of(item), valid = true }
  end
  show('Trismind list ' .. kind, vim.tbl_map(entry_of, items))
end

return M
