-- Neovim 0.11 or later: copy this file to ~/.config/nvim/lsp/, and call vim.lsp.enable('fencelint').
return {
  cmd = { 'fencelint', 'lsp' },
  filetypes = { 'java' },
  root_markers = { '.git', 'fencelint.conf' },
}
