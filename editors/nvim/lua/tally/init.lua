-- The commands of the plugin, and what it turns on in a Tally buffer.
local M = {}

local function warn(message)
  vim.notify(message, vim.log.levels.WARN)
end

local function client_of(buffer)
  local client = vim.lsp.get_clients({ name = 'tally', bufnr = buffer })[1]
  if not client then
    warn('No Tally server is attached to this buffer. See :checkhealth tally')
  end
  return client
end

--- Returns the program that serves Tally, or nil if the user has configured a function instead.
---@return string?
function M.server_program()
  local cmd = vim.lsp.config.tally.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- Returns advice if the server cannot be found.
---@return string?
function M.missing_server()
  local program = M.server_program()
  if program and vim.fn.executable(program) == 0 then
    return ('Cannot find `%s`. Run `go install ./cmd/tally` in a checkout, or see :help tally-server'):format(program)
  end
end

--- Turns on what Neovim leaves off: the colour of constants, inlay hints, code lenses and the text of diagnostics.
function M.attach(client, buffer)
  for _, constant in ipairs({ 'variable', 'typeParameter' }) do
    vim.api.nvim_set_hl(0, ('@lsp.typemod.%s.readonly.tally'):format(constant), { link = 'Constant', default = true })
  end
  if vim.g.tally_inlay_hints ~= false then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  if vim.g.tally_code_lens ~= false and vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  local shown = vim.diagnostic.config()
  if vim.g.tally_inline_diagnostics ~= false and not (shown.virtual_text or shown.virtual_lines) then
    local function headline(diagnostic)
      return diagnostic.message:match('[^\n]*')
    end
    vim.diagnostic.config(
      { virtual_text = { format = headline }, severity_sort = true },
      vim.lsp.diagnostic.get_namespace(client.id)
    )
  end
end

--- Runs one of the server's commands and shows the text that it returns. Closing the window cancels it.
function M.execute(buffer, command, argument)
  local client = client_of(buffer)
  if not client then
    return
  end
  local panel = require('tally.panel').open(command:match('%w+$'), command == 'tally.explain' and 'markdown' or '')
  local params = { command = command, arguments = { argument } }
  local _, id = client:request('workspace/executeCommand', params, function(err, text)
    -- Explanations call their examples Rust, which more tools can colour.
    panel.show(err and err.message or (text or ''):gsub('```rust\n', '```tally\n'))
  end, buffer)
  panel.on_close(function()
    if client.requests[id] then
      client:cancel_request(id)
    end
  end)
end

local function execute_at_cursor(command)
  local buffer = vim.api.nvim_get_current_buf()
  local client = client_of(buffer)
  if client then
    M.execute(buffer, command, vim.lsp.util.make_position_params(0, client.offset_encoding))
  end
end

function M.tree()
  execute_at_cursor('tally.tree')
end

function M.assumptions()
  execute_at_cursor('tally.assumptions')
end

function M.run()
  execute_at_cursor('tally.run')
end

--- Returns the code of the diagnostic on the cursor's line that starts nearest to the cursor.
local function code_at_cursor()
  local line, column = unpack(vim.api.nvim_win_get_cursor(0))
  local found = vim.diagnostic.get(0, { lnum = line - 1 })
  table.sort(found, function(a, b)
    return math.abs(a.col - column) < math.abs(b.col - column)
  end)
  return found[1] and found[1].code
end

---@param code string? a diagnostic code; by default the one under the cursor
function M.explain(code)
  code = code or code_at_cursor()
  if not code then
    return warn('There is no diagnostic on this line. Name a code, as in :TallyExplain const-cycle')
  end
  M.execute(vim.api.nvim_get_current_buf(), 'tally.explain', code)
end

function M.format()
  local client = client_of(0)
  if client then
    vim.lsp.buf.format({ id = client.id, timeout_ms = 30000 })
  end
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'tally' })) do
    client:stop(true)
  end
  vim.wait(1000, function()
    return #vim.lsp.get_clients({ name = 'tally' }) == 0
  end)
  vim.cmd.doautoall('nvim.lsp.enable FileType')
end

function M.log()
  vim.cmd.tabedit(vim.fn.fnameescape(vim.lsp.log.get_filename()))
end

return M
