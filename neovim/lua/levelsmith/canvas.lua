-- The window that the preview is drawn in.
local colors = require("levelsmith.colors")

local M = {}

local NAME = "levelsmith://preview"
local namespace = vim.api.nvim_create_namespace("levelsmith.preview")

--- Opens the split if it is not open, and leaves the cursor where it was.
---@return integer buffer
function M.open(buffer)
  if not (buffer and vim.api.nvim_buf_is_valid(buffer)) then
    buffer = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(buffer, NAME)
    vim.bo[buffer].bufhidden = "wipe"
    vim.bo[buffer].filetype = "levelsmith-preview"
  end
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = "right", style = "minimal" })
    vim.wo[window][0].wrap = false
  end
  return buffer
end

local function present(value)
  return value ~= vim.NIL and value or nil
end

--- Each line is a list of runs: text, colour, background, bold.
function M.draw(buffer, lines)
  local texts = vim.tbl_map(function(line)
    return table.concat(vim.tbl_map(function(run)
      return run[1]
    end, line))
  end, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, texts)
  vim.bo[buffer].modifiable = false
  for row, line in ipairs(lines) do
    local column = 0
    for _, run in ipairs(line) do
      local group = colors.group(present(run[2]), present(run[3]), present(run[4]))
      if group then
        vim.api.nvim_buf_set_extmark(buffer, namespace, row - 1, column, { end_col = column + #run[1], hl_group = group })
      end
      column = column + #run[1]
    end
  end
end

--- The bar is not part of the buffer, so a message there does not move the picture.
function M.say(buffer, text, group)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.wo[window][0].winbar = ("%%#%s#%s%%<"):format(group, text:gsub("%%", "%%%%"))
  end
end

return M
