local M = {}

--- Runs by itself when the plugin loads. Call it only to pass options.
---@param options? { cmd?: string[] }
function M.setup(options)
  if options and options.cmd then
    vim.lsp.config("levelsmith", { cmd = options.cmd })
  end
  local group = vim.api.nvim_create_augroup("levelsmith", {})
  require("levelsmith.filetypes").register(group)
  require("levelsmith.colors").register(group)

  -- vim.lsp.enable would miss the many levels that have no file type.
  vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile", "BufFilePost", "FileType" }, {
    group = group,
    callback = function(event)
      require("levelsmith.server").attach(event.buf)
    end,
  })
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    require("levelsmith.server").attach(buffer)
  end

  vim.api.nvim_create_user_command("LevelsmithPreview", function(command)
    require("levelsmith.preview").command(command.args)
  end, { nargs = "?", desc = "Show the generated level beside its source" })
  vim.api.nvim_create_user_command("LevelsmithFormat", function(command)
    require("levelsmith.format").command(command.args)
  end, { nargs = "?", desc = "Say which level format this buffer has" })
end

return M
