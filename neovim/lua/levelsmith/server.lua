local M = {}

-- The version of the private requests.
M.PROTOCOL = 3
-- How many milliseconds a command waits for the server.
M.patience = 10000

function M.config()
  return vim.lsp.config.levelsmith
end

function M.is_installed()
  local cmd = M.config().cmd
  return type(cmd) == "function" or vim.fn.executable(cmd[1]) == 1
end

local function start(buffer)
  if M.is_installed() then
    -- The server looks in the root for the formats that a buffer with no name may have.
    local config = vim.tbl_extend("keep", M.config(), { root_dir = vim.fn.getcwd() })
    vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
  end
end

function M.attach(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) and require("levelsmith.filetypes").may_be_level(buffer) then
    start(buffer)
  end
end

--- Attaches any buffer, and waits for a server that is still starting.
---@return vim.lsp.Client?
function M.wait_for(buffer)
  start(buffer)
  vim.wait(M.is_installed() and M.patience or 0, function()
    return M.client(buffer) ~= nil
  end)
  return M.client(buffer)
end

---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "levelsmith", bufnr = buffer })[1]
end

--- Returns why a buffer has no server.
function M.absence()
  if M.is_installed() then
    return "this buffer is not a level that Levelsmith knows; :LevelsmithFormat gives it a format"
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
