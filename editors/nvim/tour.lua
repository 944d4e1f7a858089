-- The configuration that the tour is opened with, in place of the user's own.
vim.opt.runtimepath:prepend(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)))
vim.o.number = true
vim.o.signcolumn = 'yes'
vim.o.completeopt = 'menuone,noselect,popup'
vim.o.pumheight = 12
vim.o.winborder = 'rounded'
vim.o.statusline = ' %t %m%=K hover   ^W d error   gra fix   :next file   :help tally '
vim.cmd.colorscheme('habamax')
local links = { NormalFloat = 'Normal', FloatBorder = 'Normal', ['@variable'] = 'Normal', ['@markup.raw'] = 'Special' }
vim.api.nvim_set_hl(0, 'DiagnosticError', { fg = '#ff8787', ctermfg = 210 })
for group, link in pairs(links) do
  vim.api.nvim_set_hl(0, group, { link = link })
end
vim.api.nvim_set_hl(0, 'LspInlayHint', { fg = '#9e9e9e', bg = '#303030', ctermfg = 247, ctermbg = 236 })
vim.diagnostic.config({ update_in_insert = true })

-- The repository around the tour holds hundreds of programs that are wrong on purpose.
vim.lsp.config('tally', {
  root_dir = vim.fn.getcwd(),
  on_attach = function(client, buffer)
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
  end,
})
