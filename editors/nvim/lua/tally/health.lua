local M = {}

local function check_server()
  local tally = require('tally')
  local missing, program = tally.missing_server(), tally.server_program()
  if missing then
    return vim.health.error(missing)
  elseif not program then
    return vim.health.info('The server is started by a function of your configuration')
  end
  local result = vim.system({ program, 'version' }, { text = true }):wait(5000)
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('`%s version` failed: %s'):format(program, vim.trim(result.stderr)))
  end
end

function M.check()
  vim.health.start('Tally')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_server()
  local clients = vim.lsp.get_clients({ name = 'tally' })
  for _, client in ipairs(clients) do
    vim.health.ok('Serving ' .. (client.root_dir or 'single files'))
  end
  if #clients == 0 then
    vim.health.info('No server is running. One starts when you open a .tally file')
  end
end

return M
