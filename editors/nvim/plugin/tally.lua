if vim.g.loaded_tally then
  return
end
vim.g.loaded_tally = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('The Tally plugin needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

vim.lsp.enable('tally')

local group = vim.api.nvim_create_augroup('tally', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'tally',
  callback = function()
    local missing = require('tally').missing_server()
    if missing then
      vim.notify_once(missing, vim.log.levels.WARN)
    end
  end,
})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'markdown',
  callback = function(event)
    if vim.bo[event.buf].buftype == 'nofile' then
      vim.schedule(function()
        require('tally.fences').colour(event.buf)
      end)
    end
  end,
})
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'tally' then
      require('tally').attach(client, event.buf)
    end
  end,
})

local commands = {
  TallyTree = { 'tree', 'Show the tree of the constant under the cursor' },
  TallyAssumptions = { 'assumptions', 'Show the assumptions in force at the cursor' },
  TallyExplain = { 'explain', 'Explain a code, or the diagnostic under the cursor', nargs = '?' },
  TallyRun = { 'run', 'Run main' },
  TallyFormat = { 'format', 'Format the buffer' },
  TallyRestart = { 'restart', 'Restart the language server' },
  TallyLog = { 'log', 'Open the log of the language server' },
}
for name, command in pairs(commands) do
  vim.api.nvim_create_user_command(name, function(call)
    require('tally')[command[1]](call.fargs[1])
  end, { desc = command[2], nargs = command.nargs })
end
