local M = {}

-- The version of the private requests that this plugin speaks.
M.PROTOCOL = 1

function M.config()
  return vim.lsp.config.levelsmith
end

function M.is_installed()
  local cmd = M.config().cmd
  return type(cmd) == "function" or vim.fn.executable(cmd[1]) == 1
end

function M.attach(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or not require("levelsmith.filetypes").may_be_level(buffer) then
    return
  end
  if M.is_installed() then
    vim.lsp.start(M.config(), { bufnr = buffer, reuse_client = M.config().reuse_client })
  end
end

---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "levelsmith", bufnr = buffer })[1]
end

--- Why a buffer has no server.
function M.absence()
  if M.is_installed() then
    return "this buffer is not a level that Levelsmith knows"
  end
  return ("%s is not installed, or not on PATH; see :checkhealth levelsmith"):format(M.config().cmd[1])
end

function M.check_version(client)
  client:request("levelsmith/version", vim.empty_dict(), function(_, result)
    if not result or result.protocol ~= M.PROTOCOL then
      vim.notify("Levelsmith: the plugin and the server are of different releases; update both", vim.log.levels.WARN)
    end
  end)
end

return M
