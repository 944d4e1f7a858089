---@type vim.lsp.Config
return {
  cmd = { 'tally', 'lsp' },
  filetypes = { 'tally' },
  root_markers = { '.git' },
  -- The plugin shows what the server's commands return, so the server need not.
  init_options = { showsResults = true },
  commands = {
    ['tally.run'] = function(command, context)
      require('tally').execute(context.bufnr, command.command, command.arguments[1])
    end,
  },
}
