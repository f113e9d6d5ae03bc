-- Drives the language server from Neovim's own client: open, see the warning, apply the fix, see it go.
-- From the repository's root:  nvim --clean --headless -l editors/neovim/test.lua

local RULE = 'FailedCasWithoutAcquire'
local TIMEOUT_MS = 120000

-- With CRLF and a character outside the BMP, so that a wrong offset would garble the fix.
local function write_sample()
  local text = vim.fn.readfile('examples/bugs/Evacuator.java')
  for i, line in ipairs(text) do
    text[i] = line:gsub('return winner', '/* 😀 */ %0') .. '\r'
  end
  local file = vim.fn.tempname() .. '/a é/Evacuator.java'
  vim.fn.mkdir(vim.fs.dirname(file), 'p')
  vim.fn.writefile(text, file)
  return file
end

local function find(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(each) return each.code == code end)
end

local function await(what, condition)
  if not vim.wait(TIMEOUT_MS, condition) then
    error(('expected %s, but the buffer shows %s'):format(what, vim.inspect(vim.diagnostic.get(0))))
  end
  io.write('ok: ', what, '\n')
end

local function buffer_text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

local function apply(diagnostic, filter)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({ filter = filter, apply = true })
end

vim.env.PATH = vim.fn.getcwd() .. ':' .. vim.env.PATH
vim.lsp.config('fencelint', dofile('editors/neovim/fencelint.lua'))
vim.lsp.enable('fencelint')
vim.o.swapfile = false
vim.cmd.edit(vim.fn.fnameescape(write_sample()))

await('the warning', function() return find(RULE) ~= nil end)
local warning = find(RULE)
local marked = vim.api.nvim_buf_get_text(0, warning.lnum, warning.col, warning.end_lnum, warning.end_col, {})
assert(marked[1] == 'winner.payload', 'the warning marks ' .. marked[1])

apply(warning, function(action) return action.isPreferred end)
await('the fix to remove it', function()
  return find(RULE) == nil and find('DoubleRelaxedLoad') ~= nil and find('NotAnalysed') == nil
end)
assert(buffer_text():find('[aA]cquireFence') or buffer_text():find('compareAndExchange%('), buffer_text())
assert(not buffer_text():find('\r'), 'the fix left a carriage return inside a line')

apply(find('DoubleRelaxedLoad'), function(action) return action.title:find('^Suppress .* resolve') end)
await('the suppression to leave a clean file', function() return #vim.diagnostic.get(0) == 0 end)
assert(buffer_text():find('  @SuppressWarnings("DoubleRelaxedLoad")\n  Cell resolve', 1, true), buffer_text())

vim.api.nvim_buf_set_lines(0, -2, -2, true, { '  void half() { FORWARDEE.' })
await('half-typed text to show as not analysed', function() return find('NotAnalysed') ~= nil end)
