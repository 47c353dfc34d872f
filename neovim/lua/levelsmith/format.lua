-- The command that gives a buffer a format, whatever its name and content say.
local server = require("levelsmith.server")

local M = {}

-- Only the opening of a buffer tells the server its language, so the buffer is opened afresh.
local function choose(buffer, client, name)
  vim.b[buffer].levelsmith_format = name
  vim.lsp.buf_detach_client(buffer, client.id)
  if vim.api.nvim_buf_get_name(buffer) == "" then
    -- Neovim finds the buffer that diagnostics belong to by its name.
    vim.api.nvim_buf_set_name(buffer, "untitled://" .. buffer)
  end
  vim.lsp.buf_attach_client(buffer, client.id)
end

--- `:LevelsmithFormat [name]`. Without a name it asks.
function M.command(wanted)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.wait_for(buffer)
  if not client then
    return vim.notify("Levelsmith: " .. server.absence(), vim.log.levels.ERROR)
  end
  local params = { uri = vim.uri_from_bufnr(buffer) }
  local response = client:request_sync("levelsmith/formats", params, server.patience, buffer)
  local names = vim.tbl_map(function(format)
    return format.name
  end, response and response.result or {})
  if wanted == "" then
    vim.ui.select(names, { prompt = "Which format is this level in?" }, function(name)
      if name then
        choose(buffer, client, name)
      end
    end)
  elseif vim.list_contains(vim.tbl_map(string.lower, names), wanted:lower()) then
    choose(buffer, client, wanted)
  else
    local message = "Levelsmith: no format is named %s; the formats are %s"
    vim.notify(message:format(wanted, table.concat(names, ", ")), vim.log.levels.ERROR)
  end
end

return M
