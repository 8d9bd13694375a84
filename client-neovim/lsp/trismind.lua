local lsp_commands = require('trismind.lsp_commands')

---@type vim.lsp.Config
return {
  cmd = require('trismind.server').command(),
  -- npm's shim starts `node` through cmd.exe, which would try the current folder first.
  cmd_env = { NoDefaultCurrentDirectoryInExePath = '1' },
  filetypes = { 'yaml', 'markdown', 'python', 'sh', 'bash', 'javascript', 'jsonl' },
  -- Without a root `on_dir` is never called, so other files are left alone.
  root_dir = function(buf, on_dir)
    local root = require('trismind.paths').root_of_buffer(buf)
    if root then
      on_dir(root)
    end
  end,
  init_options = { editor = 'neovim', reloadsFiles = true, clientCommands = lsp_commands.own_names },
  before_init = function(params)
    params.locale = require('trismind.language').locale()
  end,
  commands = lsp_commands.handlers,
  handlers = {
    ['textDocument/rename'] = function(err, edit, context)
      require('trismind.task').run(require('trismind.rename').apply, err, edit, context)
    end,
  },
}
