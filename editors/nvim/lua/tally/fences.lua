-- Colours the Tally in hovers. Neovim colours a fenced block only if it has a tree-sitter parser for the language,
-- and otherwise shows it as faintly as a comment.
local M = {}

---@param buffer integer a scratch buffer of Markdown
function M.colour(buffer)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 or not vim.list_contains(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '```tally') then
    return
  end
  vim.api.nvim_win_call(window, function()
    vim.b.current_syntax = nil
    vim.cmd([[syntax include @tally syntax/tally.vim]])
    vim.cmd([[syntax region tallyFence matchgroup=Delimiter start=/^```tally$/ end=/^```$/ keepend contains=@tally]])
    vim.opt_local.winhighlight:append('@markup.raw.block.markdown:tallyFence')
  end)
end

return M
