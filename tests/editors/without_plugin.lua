local steps = require("steps")

vim.cmd.edit("keep.blockcode")
local source = vim.api.nvim_get_current_buf()
vim.lsp.start({ name = "levelsmith", cmd = steps.server })

vim.api.nvim_buf_set_lines(source, 5, 6, false, { "Fill 1 Rok EndOfLine" })
steps.until_("the mistake is marked", function()
  return vim.deep_equal(steps.codes(source), { "unknown-block" })
end)
local mark = vim.diagnostic.get(source)[1]
assert(mark.lnum == 5 and mark.col == 7 and mark.end_col == 10, vim.inspect(mark))

vim.api.nvim_buf_set_lines(source, 5, 6, false, { "Fill 1 Ice EndOfLine" })
steps.until_("the mark is gone", function()
  return #steps.codes(source) == 0
end)

steps.run_action("Run generator")
steps.until_("the unsaved map is in a window", function()
  return steps.text_of("%.preview$"):find("~ +ice") ~= nil
end)
assert(steps.text_of("%.preview$"):find("score 3"))
assert(vim.api.nvim_get_current_buf() == source, "the source lost the focus")

vim.api.nvim_buf_set_lines(source, 5, 6, false, { "Fill 1 Void EndOfLine" })
steps.run_action("Run generator")
steps.until_("a second run shows the new map", function()
  return steps.text_of("%.preview$"):find("void") ~= nil
end)
