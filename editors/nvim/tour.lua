-- The configuration that the tour is opened with, in place of the user's own.
vim.opt.runtimepath:prepend(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)))
vim.o.number = true
vim.o.signcolumn = 'yes'
vim.o.completeopt = 'menuone,noselect,popup'
vim.o.winborder = 'rounded'
vim.o.statusline = ' %t %m%=K hover   ^W d error   gra fix   :next file   :help tally '
vim.diagnostic.config({ update_in_insert = true })

-- The repository around the tour holds hundreds of programs that are wrong on purpose.
vim.lsp.config('tally', {
  root_dir = vim.fn.getcwd(),
  on_attach = function(client, buffer)
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
  end,
})
