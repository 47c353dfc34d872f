-- What the Neovim tests share.
local M = {}

M.server = vim.json.decode(vim.env.LEVELSMITH_COMMAND)
M.patience = vim.env.LEVELSMITH_PATIENCE * 1000

function M.until_(what, condition)
  assert(vim.wait(M.patience, condition, 10), "timed out waiting until " .. what)
end

function M.codes(buffer)
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(buffer))
end

--- The text of the newest window whose buffer's name matches, and that window.
function M.text_of(pattern)
  local windows = vim.api.nvim_list_wins()
  table.sort(windows, function(a, b)
    return a > b
  end)
  for _, window in ipairs(windows) do
    local buffer = vim.api.nvim_win_get_buf(window)
    if vim.api.nvim_buf_get_name(buffer):match(pattern) then
      return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n"), window
    end
  end
  return ""
end

function M.run_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
end

function M.load_plugin()
  vim.opt.runtimepath:append(vim.env.LEVELSMITH_PLUGIN)
  require("levelsmith").setup({ cmd = M.server })
  -- The plugin gives up on a slow server sooner than a test on a busy machine may.
  require("levelsmith.server").patience = M.patience
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "x", false)
end

return M
