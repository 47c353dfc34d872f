if vim.fn.has("nvim-0.11") == 0 then
  vim.notify_once("Levelsmith needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

require("levelsmith").setup()
