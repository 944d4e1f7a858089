---@type vim.lsp.Config
return {
  cmd = { 'tally', 'lsp' },
  filetypes = { 'tally' },
  root_markers = { '.git' },
  -- A file outside any repository, such as one of the library, joins a running server and so sees its program.
  reuse_client = function(client, config)
    return client.name == config.name
      and not client:is_stopped()
      and (config.root_dir == nil or config.root_dir == client.root_dir)
  end,
  -- The plugin shows what the server's commands return, so the server need not.
  init_options = { showsResults = true },
  commands = {
    ['tally.run'] = function(command, context)
      require('tally').execute(context.bufnr, command.command, command.arguments[1])
    end,
  },
}
