local server = require("levelsmith.server")

local M = {}

function M.check()
  vim.health.start("Levelsmith")
  if not server.is_installed() then
    return vim.health.error(("`%s` is not on PATH"):format(server.config().cmd[1]), {
      "Install Levelsmith as its README says",
      'Or say where it is: require("levelsmith").setup({ cmd = { "/path/to/levelsmith", "server" } })',
    })
  end
  vim.health.ok("The server is installed")
  local client = server.client()
  if not client then
    return vim.health.info("It is not running: it starts when you open a level")
  end
  local response = client:request_sync("levelsmith/version", vim.empty_dict(), server.patience)
  local answer = response and response.result
  if not answer then
    vim.health.error("The server does not answer", "See " .. vim.lsp.log.get_filename())
  elseif answer.protocol ~= server.PROTOCOL then
    vim.health.error(("The server (%s) is of another release than the plugin"):format(answer.version), "Update both")
  else
    vim.health.ok(("The server %s is running"):format(answer.version))
  end
end

return M
