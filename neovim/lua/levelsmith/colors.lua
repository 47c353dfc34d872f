local M = {}

-- Each kind of tile takes one of the color scheme's own groups.
local TILES = {
  open = "NonText",
  solid = "Type",
  platform = "DiagnosticHint",
  ladder = "Function",
  hazard = "DiagnosticError",
  start = "DiagnosticOk",
  exit = "Title",
  item = "DiagnosticWarn",
  selector = "DiagnosticInfo",
}
local NAMED = { yellow = "WarningMsg", bright_black = "NonText" }

local groups = {}

local function link_tiles()
  groups = {}
  for kind, group in pairs(TILES) do
    vim.api.nvim_set_hl(0, "@lsp.mod." .. kind, { link = group, default = true })
  end
end

function M.register(group)
  link_tiles()
  vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = link_tiles })
end

-- Returns the nearest color of the 6x6x6 cube, for a terminal without true color.
local function in_256(color)
  if not color then
    return nil
  end
  local index = 0
  for at = 2, 6, 2 do
    local value = tonumber(color:sub(at, at + 1), 16)
    index = index * 6 + (value < 48 and 0 or math.max(1, math.floor((value - 35) / 40)))
  end
  return 16 + index
end

--- Returns the highlight group for a run of the picture.
---@return string?
function M.group(color, background, bold)
  if color and color:sub(1, 1) ~= "#" then
    return NAMED[color]
  end
  if not (color or background or bold) then
    return nil
  end
  local name = ("Levelsmith_%s_%s_%s"):format(color or "", background or "", bold and "b" or ""):gsub("#", "")
  if not groups[name] then
    groups[name] = true
    local style = { fg = color, bg = background, bold = bold, ctermfg = in_256(color), ctermbg = in_256(background) }
    vim.api.nvim_set_hl(0, name, style)
  end
  return name
end

return M
