local steps = require("steps")

local function fits(pattern, text)
  return function()
    local shown, window = steps.text_of(pattern)
    local widest = 0
    for _, line in ipairs(vim.list_slice(vim.split(shown, "\n"), 2)) do
      widest = math.max(widest, vim.fn.strdisplaywidth(line))
    end
    return shown:find(text) and widest <= vim.api.nvim_win_get_width(window)
  end
end

vim.o.columns, vim.o.lines = 80, 24
steps.load_plugin()
vim.cmd.edit("tomb.rooms")
local source = vim.api.nvim_get_current_win()
assert(vim.fn.search("^1111111111") > 0)
vim.cmd("LevelsmithPreview 1")
steps.until_("the whole width of the level shows", fits("://preview", "seed 1.*┘.*exit"))
assert(vim.api.nvim_win_get_width(source) >= 30)

steps.until_("the close-up shows", fits("://close%-up", "Random 1.*┘"))
local close_up, window = steps.text_of("://close%-up")
local frame = close_up:match(".*┘")
assert(#vim.split(frame, "\n") <= vim.api.nvim_win_get_height(window), "the close-up is cut")

local _, preview = steps.text_of("://preview")
vim.api.nvim_set_current_win(preview)
assert(vim.fn.search("\\^") > 0)
steps.press("<CR>")
steps.until_("a narrow cell leads to its text", function()
  return vim.api.nvim_get_current_win() == source
end)
local spikes = vim.api.nvim_get_current_line():sub(vim.fn.col("."), vim.fn.col("."))
assert(spikes == "^", spikes)

vim.api.nvim_win_close(preview, true)
steps.until_("the close-up goes with the preview", function()
  return #vim.api.nvim_list_wins() == 1
end)

vim.cmd.edit("courtyard.path.txt")
vim.cmd("LevelsmithPreview")
steps.until_("a path is sketched to fit", fits("://preview", "┘"))

vim.cmd("only | edit wide.blockcode | LevelsmithPreview")
steps.until_("a level that is too wide to stand beside its source goes below it", function()
  return fits("://preview", "┘")() and vim.api.nvim_win_get_width(0) == 80
end)
