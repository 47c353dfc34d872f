local steps = require("steps")

vim.cmd.runtime("plugin/levelsmith.lua") -- A script is run without the plugins that a normal start loads.
vim.cmd.edit("keep.blockcode")
steps.until_("the mistake is marked", function()
  return vim.list_contains(steps.codes(0), "unknown-block")
end)
