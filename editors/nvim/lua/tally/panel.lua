-- The scratch window that shows the result of a command. There is at most one, and the cursor stays in the code.
local M = {}

local current

---@param title string
---@param filetype string
function M.open(title, filetype)
  if current and vim.api.nvim_buf_is_valid(current) then
    vim.api.nvim_buf_delete(current, { force = true })
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  current = buffer
  vim.api.nvim_buf_set_name(buffer, 'tally://' .. title)
  local window = vim.api.nvim_open_win(buffer, false, { split = 'below', height = 1, style = 'minimal' })
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].filetype = filetype
  vim.wo[window][0].conceallevel = 2
  vim.wo[window][0].linebreak = true
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the window' })

  local panel = {}

  function panel.show(text)
    if not vim.api.nvim_win_is_valid(window) or not vim.api.nvim_buf_is_valid(buffer) then
      return
    end
    local lines = vim.split(text, '\n', { trimempty = true })
    vim.bo[buffer].modifiable = true
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
    vim.bo[buffer].modifiable = false
    require('tally.fences').colour(buffer)
    local height = vim.api.nvim_win_text_height(window, {}).all
    vim.api.nvim_win_set_height(window, math.min(height, math.floor(vim.o.lines / 2)))
  end

  function panel.on_close(callback)
    vim.api.nvim_create_autocmd('BufWipeout', { buffer = buffer, callback = callback })
  end

  panel.show('Working… Close this window to stop.')
  return panel
end

return M
