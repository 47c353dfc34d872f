local steps = require("steps")
local function shows(pattern)
  return function()
    return steps.text_of("^levelsmith://"):find(pattern) ~= nil
  end
end

steps.load_plugin()
vim.cmd.edit("keep.blockcode")
local source = vim.api.nvim_get_current_buf()
assert(vim.bo.filetype == "blockcode" and vim.bo.commentstring == "// %s")

vim.cmd("LevelsmithPreview 7")
steps.until_("the preview opens", shows("Keep · seed 7"))
local _, window = steps.text_of("^levelsmith://")
local preview = vim.api.nvim_win_get_buf(window)
assert(#vim.api.nvim_buf_get_extmarks(preview, -1, 0, -1, {}) > 10, "the preview has no colours")

vim.api.nvim_buf_set_lines(source, 5, 6, false, { "", "ReplacePoint 1 Rock2 EndOfLine" })
steps.until_("the preview follows the edit, with the same seed", shows("seed 7.*▓▓▓"))

vim.api.nvim_buf_set_lines(source, 5, 6, false, { "Fill 1 Rok EndOfLine" })
steps.until_("the bar names the mistake", function()
  return vim.wo[window].winbar:find("Line 6: .*Rok") ~= nil
end)
assert(shows("▓▓▓")(), "the last good picture is gone")
vim.api.nvim_buf_set_lines(source, 5, 6, false, { "" })

local commands = vim.api.nvim_buf_get_lines(source, 5, -1, false)
local function offers_seeds()
  return vim.wo[window].winbar:find("n/p seed") ~= nil
end
vim.api.nvim_buf_set_lines(source, 5, -1, false, {})
steps.until_("a level without dice offers no seeds", function()
  return vim.wo[window].winbar:find("q close") ~= nil and not offers_seeds() and not shows("seed")()
end)
vim.api.nvim_buf_set_lines(source, 5, -1, false, commands)
steps.until_("the seeds come back with the dice", offers_seeds)

vim.api.nvim_set_current_win(window)
steps.press("n")
steps.until_("the next seed shows", shows("seed 8"))

steps.press("gg")
assert(vim.fn.search("▓") > 0)
steps.press("<CR>")
steps.until_("the cursor is in the source", function()
  return vim.api.nvim_get_current_buf() == source
end)
assert(vim.fn.line(".") == 7 and vim.fn.expand("<cword>") == "Rock2", vim.inspect(vim.fn.getpos(".")))

vim.api.nvim_win_close(window, true)
steps.run_action("Run generator")
steps.until_("the code action opens the preview", shows("Keep · seed"))
assert(steps.text_of("%.preview$") == "", "the server drew a picture of its own as well")

vim.cmd("checkhealth levelsmith")
steps.until_("the health check passes", function()
  return steps.text_of("^health://"):find("OK The server [%d.]+ is running") ~= nil
end)
