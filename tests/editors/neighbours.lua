local steps = require("steps")

steps.load_plugin()
vim.cmd.edit("lvl01.weaver.csv")
local level = vim.api.nvim_get_current_buf()
vim.cmd.split("npcs.weaver.csv")

steps.press("3Gdd")
steps.until_("the level has lost a character", function()
  return vim.deep_equal(steps.codes(level), { "unknown-npc" })
end)
local mark = vim.diagnostic.get(level)[1]
assert(vim.api.nvim_buf_get_text(level, mark.lnum, mark.col, mark.end_lnum, mark.end_col, {})[1] == "npc03")
assert(vim.bo.modified, "the characters were saved")

vim.cmd("bdelete!")
steps.until_("the file on disk counts again", function()
  return #steps.codes(level) == 0
end)
