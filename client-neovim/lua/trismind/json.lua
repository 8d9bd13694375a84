local M = {}

--- `vim.json.encode` cannot indent before Neovim 0.12.
---@param value any
---@param margin? string
---@return string
function M.pretty(value, margin)
  if type(value) ~= 'table' or next(value) == nil then
    return vim.json.encode(value)
  end
  margin = margin or ''
  local is_list, lines = vim.islist(value), {}
  for key, item in vim.spairs(value) do
    table.insert(lines, margin .. '  ' .. (is_list and '' or vim.json.encode(key) .. ': ') .. M.pretty(item, margin .. '  '))
  end
  return (is_list and '[\n%s\n%s]' or '{\n%s\n%s}'):format(table.concat(lines, ',\n'), margin)
end

return M
