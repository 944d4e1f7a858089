-- A person's session in real Neovim. editors/nvim/nvim_test.go runs it in an empty folder, with `tally` on PATH.
local function await(what, condition)
  assert(vim.wait(20000, condition, 5), 'never saw ' .. what)
  print('ok: ' .. what .. '\n')
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function holds(text, part)
  return text:find(part, 1, true) ~= nil
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, 'no ' .. text)
end

local function keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), 'tx', false)
end

local function diagnostic(part)
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return holds(found.message, part)
  end)
end

local function await_result(command, part)
  vim.cmd(command)
  await(':' .. command, function()
    return holds(text_of(vim.fn.bufnr('tally://result')), part)
  end)
end

vim.fn.writefile({
  'const WIDTH: usize = 64;',
  '/* é😀 */ const AREA: usize = WIDTH * WIDTH;',
  'fn shorter<const N: usize>() -> [u8; N - 1] {',
  '    [0; N - 1]',
  '}',
  'fn main() {',
  '    println!("area {}", AREA);',
  '}',
}, 'main.tally')
vim.cmd.edit('main.tally')
local buffer = vim.api.nvim_get_current_buf()
local function server()
  return vim.lsp.get_clients({ name = 'tally', bufnr = buffer })[1]
end
await('the server', server)
assert(vim.fn.synIDattr(vim.fn.synID(3, 1, 1), 'name') == 'rustKeyword', 'no highlighting')

go_to('AREA')
keys('K')
await('a value on hover', function()
  local window = vim.b[buffer].lsp_floating_preview
  return window and holds(text_of(vim.api.nvim_win_get_buf(window)), '4096')
end)
await('colours in the hover', function()
  return vim.api.nvim_win_call(vim.b[buffer].lsp_floating_preview, function()
    return vim.fn.synIDattr(vim.fn.synID(2, 1, 1), 'name') == 'rustStorage'
  end)
end)
vim.api.nvim_win_close(vim.b[buffer].lsp_floating_preview, true)

await('an inlay hint', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = buffer })):any(function(hint)
    return holds(hint.inlay_hint.label, '4096')
  end)
end)

go_to('64')
keys('cwAREA<Esc>')
await('a cycle and its path', function()
  return diagnostic('WIDTH -> AREA -> WIDTH')
end)
await('both members marked inline', function()
  local marked = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    marked[mark[2]] = marked[mark[2]] or holds(vim.inspect(mark[4].virt_text), 'AREA')
  end
  return marked[0] and marked[1]
end)
await_result('TallyExplain', 'const-cycle')
keys('u')
await('the cycle go when undone', function()
  return #vim.diagnostic.get(buffer) == 0
end)

go_to('- 1] {')
await_result('TallyTree', 'Binop')
go_to('[0;')
await_result('TallyAssumptions', 'N >= 1')
await_result('TallyRun', 'area 4096')

vim.api.nvim_buf_set_lines(buffer, -1, -1, false, { 'const TYPO: usize = WIDHT;' })
await('a misspelt name', function()
  return diagnostic('WIDHT')
end)
go_to('WIDHT')
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return holds(action.title, 'WIDTH')
  end,
})
await('a quick fix applied', function()
  return holds(text_of(buffer), 'const TYPO: usize = WIDTH;')
end)

vim.api.nvim_buf_set_lines(buffer, -1, -1, false, { 'const LAST: usize = ARE;' })
go_to('ARE;')
keys('f;')
local params = vim.lsp.util.make_position_params(0, server().offset_encoding)
local completions = server():request_sync('textDocument/completion', params, 20000, buffer).result.items
assert(completions[1].label == 'AREA', 'the first completion is ' .. completions[1].label)

local before = server().id
vim.cmd('TallyRestart')
await('a new server', function()
  return server() and server().id ~= before and diagnostic('ARE')
end)

vim.cmd.help('tally-commands')
vim.cmd.checkhealth('tally')
await('a clean bill of health', function()
  return holds(text_of(0), 'Serving') and not holds(text_of(0), 'ERROR')
end)
