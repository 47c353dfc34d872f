local steps = require("steps")

steps.load_plugin()
vim.api.nvim_buf_set_lines(0, 0, -1, false, { "##", "#x" })
vim.cmd("LevelsmithFormat keep")
steps.until_("the buffer with no name is checked", function()
  return vim.deep_equal(steps.codes(0), { "unknown-tile" })
end)

vim.cmd.split("levelsmith.toml")
assert(vim.fn.search("kind") > 0)
local client = require("levelsmith.server").client(0)
local hover = client:request_sync("textDocument/hover", vim.lsp.util.make_position_params(0, "utf-8"), 30000, 0)
assert(hover.result.contents.value:find("formats.keep.kind"))
