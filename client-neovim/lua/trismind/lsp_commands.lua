-- What runs when the user picks a code action or a code lens. Modules load only then.
local M = {}

local function create(client, _, arguments)
  local wanted = arguments[1]
  local root = require('trismind.paths').of_uri(wanted.root)
  require('trismind.commands.resources').create(client, root, wanted.kind, wanted.id)
end

--- Commands that exist only in the client.
local own = {
  ['trismind.showReferences'] = function(client, _, arguments)
    require('trismind.quickfix').references(arguments[3], client.offset_encoding)
  end,
  ['trismind.createWithSource'] = create,
  ['trismind.adoptWithQuestions'] = function(client, _, arguments)
    require('trismind.commands.project').adopt_at(client, arguments[1].root)
  end,
  -- After a key whose value is one of a list.
  ['editor.action.triggerSuggest'] = function()
    if vim.fn.mode() == 'i' then
      vim.lsp.completion.get()
    end
  end,
}

local function write(client, command, arguments)
  require('trismind.write').now(client, command, arguments[1])
end

local function as_handler(body)
  return function(command, context)
    local client = assert(vim.lsp.get_client_by_id(context.client_id))
    require('trismind.task').run(body, client, command.command, command.arguments)
  end
end

M.own_names = vim.tbl_keys(own)
M.handlers = vim.tbl_map(as_handler, own)
-- Neovim would send the server's writes itself, and leave the buffers stale.
for _, name in ipairs(require('trismind.engine').writes) do
  M.handlers['trismind.' .. name] = as_handler(write)
end
M.handlers['trismind.create'] = as_handler(create)

return M
