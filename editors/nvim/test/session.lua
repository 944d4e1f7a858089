-- A person's session in real Neovim. editors/nvim/nvim_test.go runs it in an empty folder, with `tally` on PATH.
local patience = 120000 -- Milliseconds. Only a failure takes this long.

local function await(what, condition)
  assert(vim.wait(patience, condition, 5), 'never saw ' .. what)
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

local function await_result(title, part)
  await(part .. ' in the window ' .. title, function()
    local result = vim.fn.bufnr('tally://' .. title)
    return result ~= -1 and holds(text_of(result), part)
  end)
end

vim.fn.mkdir('.git')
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
vim.cmd.TallyExplain()
await_result('explain', 'const-cycle')
keys('u')
await('the cycle go when undone', function()
  return #vim.diagnostic.get(buffer) == 0
end)

go_to('- 1] {')
vim.cmd.TallyTree()
await_result('tree', 'Binop')
go_to('[0;')
vim.cmd.TallyAssumptions()
await_result('assumptions', 'N >= 1')
if vim.fn.has('nvim-0.12') == 1 then
  await('a code lens', function()
    return #vim.lsp.codelens.get({ bufnr = buffer }) == 1
  end)
  go_to('main')
  keys('grx')
  await_result('run', 'area 4096')
end
go_to('area')
keys('cwsize<Esc>')
vim.cmd.TallyRun()
await_result('run', 'size 4096')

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

-- The menu opens while Neovim waits for more keys, so an autocommand types the rest.
vim.o.completeopt = 'menuone,noinsert'
vim.api.nvim_create_autocmd('CompleteChanged', {
  once = true,
  callback = function()
    vim.api.nvim_input('<C-y>;<Esc>')
  end,
})
local give_up = vim.defer_fn(function()
  vim.api.nvim_input('<Esc>')
end, patience)
vim.api.nvim_feedkeys(vim.keycode('Goconst LAST: usize = ARE<C-x><C-o>'), 'tx!', false)
give_up:close()
await('a completion accepted', function()
  return holds(text_of(buffer), 'const LAST: usize = AREA;')
end)

keys('Gotrait Long<const N: usize><CR>where<CR>const { N > 8 },<CR>{<CR>const BITS: u32 = 2u32.pow(2);<CR>}<Esc>')
local indented = '\nwhere\n    const { N > 8 },\n{\n    const BITS: u32 = 2u32.pow(2);\n}'
assert(holds(text_of(buffer), indented), 'badly indented:\n' .. text_of(buffer))

vim.api.nvim_buf_set_lines(buffer, -1, -1, false, { 'const  BROKEN:u8=MISSING;' })
vim.cmd.TallyFormat()
assert(holds(text_of(buffer), 'const BROKEN: u8 = MISSING;'), 'not formatted')

local before = server().id
vim.cmd('TallyRestart')
await('a new server', function()
  return server() and server().id ~= before and server().initialized and diagnostic('MISSING')
end)

go_to('pow')
vim.lsp.buf.definition()
await('the library, served by the same server', function()
  local clients = vim.lsp.get_clients({ bufnr = 0 })
  return holds(vim.api.nvim_get_current_line(), 'fn pow') and clients[1] == server()
end)

vim.cmd.help('tally-commands')
vim.cmd.checkhealth('tally')
await('a clean bill of health', function()
  return holds(text_of(0), 'Serving') and not holds(text_of(0), 'ERROR')
end)
