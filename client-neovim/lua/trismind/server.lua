local paths = require('trismind.paths')
local t = require('trismind.language').t

local M = {}

local START_TIMEOUT_MS = 30000

local ON_WINDOWS = vim.fn.has('win32') == 1

--- Windows, and a relative entry of PATH anywhere, would also look in the current folder, which may be a project.
local function on_path(file)
  for folder in (vim.env.PATH or ''):gsub('"', ''):gmatch(ON_WINDOWS and '[^;]+' or '[^:]+') do
    local path = vim.fs.joinpath(folder, file)
    if vim.fn.isabsolutepath(folder) == 1 and vim.fn.executable(path) == 1 then
      return path
    end
  end
end

--- The server that came with this plugin has its version, so it is preferred to the one on PATH.
---@return string[]
function M.command()
  local this_file = debug.getinfo(1, 'S').source:sub(2)
  local package_folder = vim.fn.fnamemodify(vim.uv.fs_realpath(this_file) or this_file, ':p:h:h:h:h')
  local beside = vim.fs.joinpath(package_folder, 'dist', 'trismind-lsp.js')
  local node = vim.uv.fs_stat(beside) and on_path(ON_WINDOWS and 'node.exe' or 'node')
  if node then
    return { node, beside, '--stdio' }
  elseif ON_WINDOWS then
    return { on_path('trismind-lsp.cmd') or vim.fn.expand('$APPDATA/npm/trismind-lsp.cmd'), '--stdio' }
  end
  return { on_path('trismind-lsp') or 'trismind-lsp', '--stdio' }
end

--- The client for the current project, which is started if none of its files is open.
---@param folder? string Where to start one if there is no project.
---@return vim.lsp.Client? client
---@return string? problem
function M.current(folder)
  local root = paths.current_root() or folder and paths.normalize(folder)
  if not root then
    return nil, t('no_project')
  end
  local config = vim.tbl_extend('force', vim.deepcopy(vim.lsp.config.trismind), { root_dir = root })
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return nil, t('no_server', { command = config.cmd[1] })
  end
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    vim.wait(START_TIMEOUT_MS, function()
      return client.initialized or client.rpc.is_closing()
    end, 10)
  end
  if client and client.initialized then
    return client
  end
  return nil, t('server_silent')
end

--- In a task. Naming no buffer makes Neovim first send the pending edits of all of them.
---@param client vim.lsp.Client
---@return lsp.ResponseError? err
---@return any result
---@return lsp.HandlerContext context
function M.request(client, method, params)
  return require('trismind.task').await(function(done)
    if not client:request(method, params, done) then
      done({ message = t('server_silent') })
    end
  end)
end

--- The parameters of `workspace/executeCommand`. A client may also serve projects nested in its own.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@return lsp.ExecuteCommandParams
function M.params(client, command, argument)
  local rooted = vim.tbl_extend('keep', argument, { root = vim.uri_from_fname(client.root_dir) })
  return { command = command, arguments = { rooted } }
end

--- In a task, which a refusal ends.
---@param client vim.lsp.Client
---@param command string
---@param argument table
function M.query(client, command, argument)
  local err, result = M.request(client, 'workspace/executeCommand', M.params(client, command, argument))
  return err and require('trismind.task').stop(err.message) or result
end

--- For completion and the health check, which cannot wait for a callback. Gives nothing on failure.
---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param timeout_ms integer
function M.query_now(client, command, argument, timeout_ms)
  local response = client:request_sync('workspace/executeCommand', M.params(client, command, argument), timeout_ms)
  return response and not response.err and response.result or nil
end

return M
