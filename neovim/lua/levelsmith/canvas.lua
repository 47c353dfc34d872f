-- The preview is drawn in one window, and the close-up in a second one below it.
local colors = require("levelsmith.colors")

local M = {}

local NARROWEST_SOURCE = 30
local FEWEST_ROWS_TO_SPLIT = 6
local namespace = vim.api.nvim_create_namespace("levelsmith.preview")

local function show(buffer, name, placement)
  if not (buffer and vim.api.nvim_buf_is_valid(buffer)) then
    buffer = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(buffer, name)
    vim.bo[buffer].bufhidden = "wipe"
    vim.bo[buffer].filetype = "levelsmith-preview"
  end
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, vim.tbl_extend("force", placement, { style = "minimal" }))
    vim.wo[window][0].wrap = false
  end
  return buffer
end

--- Opens the split if it is not open, and leaves the cursor where it was.
---@return integer buffer
function M.open(buffer)
  return show(buffer, "levelsmith://preview", { split = "right" })
end

---@return integer? columns
function M.width(buffer)
  local window = vim.fn.win_findbuf(buffer)[1]
  return window and vim.api.nvim_win_get_width(window)
end

--- Returns the most columns that the preview may take from the source beside it.
function M.room_beside_source()
  return vim.o.columns - math.max(NARROWEST_SOURCE, math.floor(vim.o.columns / 3)) - 1
end

--- Widens the window for what is drawn in it. If that would crowd out the source, it goes below instead.
function M.make_room(buffer)
  local window, needed = vim.fn.win_findbuf(buffer)[1], 0
  -- The first line is the title, whose end matters less than the source does.
  for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 1, -1, false)) do
    needed = math.max(needed, vim.fn.strdisplaywidth(line))
  end
  if needed > M.room_beside_source() then
    vim.api.nvim_win_set_config(window, { split = "below", win = -1 })
  elseif needed > vim.api.nvim_win_get_width(window) then
    vim.api.nvim_win_set_width(window, needed)
  end
end

local function present(value)
  return value ~= vim.NIL and value or nil
end

--- Each line is a list of runs: text, color, background, bold.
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

--- Draws a close-up in its own window, since it would be off screen under a tall level. No lines close it.
---@return integer? buffer
function M.draw_close_up(buffer, lines, preview)
  local above = vim.fn.bufwinid(preview)
  if #lines == 0 or above == -1 or vim.api.nvim_win_get_height(above) < FEWEST_ROWS_TO_SPLIT and not buffer then
    return M.close(buffer)
  end
  buffer = show(buffer, "levelsmith://close-up", { split = "below", win = above })
  M.draw(buffer, lines)
  local window = vim.fn.bufwinid(buffer)
  local both = vim.api.nvim_win_get_height(above) + vim.api.nvim_win_get_height(window)
  vim.wo[window][0].winbar = ""
  vim.api.nvim_win_set_height(window, math.min(#lines, math.floor(both * 2 / 3)))
  return buffer
end

function M.close(buffer)
  if buffer and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
end

--- The bar is not part of the buffer, so a message there does not move the picture.
function M.say(buffer, text, group)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.wo[window][0].winbar = ("%%#%s#%s%%<"):format(group, text:gsub("%%", "%%%%"))
  end
end

return M
