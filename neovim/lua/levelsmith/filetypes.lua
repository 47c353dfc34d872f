local M = {}

-- The endings that have a file type. A sheet stays csv or tsv, so that other plugins still help with it.
local ENDINGS = {
  [".blockcode"] = "blockcode",
  [".pathery"] = "pathery",
  [".path.txt"] = "levelsmith-path",
  [".pacman"] = "pacman",
  [".rooms"] = "rooms",
  [".lvl"] = "spelunky2",
  [".puzzlescript"] = "puzzlescript",
  [".pzs"] = "puzzlescript",
  [".xsb"] = "sokoban",
  [".sok"] = "sokoban",
  [".sokoban"] = "sokoban",
  [".slc"] = "sokoban",
}
local COMMENTS = {
  blockcode = "// %s",
  ["levelsmith-path"] = "// %s",
  puzzlescript = "( %s )",
  rooms = "/* %s */",
  sokoban = "; %s",
  spelunky2 = "// %s",
}
-- The files that may be levels by their content.
local PLAIN = { [""] = true, txt = true, map = true, csv = true, tsv = true }

local function any_case(ending)
  return (vim.pesc(ending):gsub("%l", function(letter)
    return "[" .. letter .. letter:upper() .. "]"
  end))
end

function M.register(group)
  local patterns = {}
  for ending, filetype in pairs(ENDINGS) do
    patterns[".*" .. any_case(ending)] = { filetype, { priority = 10 } }
    patterns[".*" .. any_case(ending .. ".txt")] = { filetype, { priority = 10 } }
  end
  vim.filetype.add({ pattern = patterns })
  vim.api.nvim_create_autocmd("FileType", {
    group = group,
    pattern = vim.tbl_keys(COMMENTS),
    callback = function(event)
      vim.bo[event.buf].commentstring = COMMENTS[event.match]
    end,
  })
end

--- Says whether the server should see a buffer. It stays silent about those that turn out to be no level.
function M.may_be_level(buffer)
  if vim.bo[buffer].buftype ~= "" then
    return false
  end
  local name, filetype = vim.api.nvim_buf_get_name(buffer), vim.bo[buffer].filetype
  if vim.b[buffer].levelsmith_format or vim.list_contains(vim.tbl_values(ENDINGS), filetype) then
    return true
  end
  if name == "" or name:match("^%a[%w+.-]+://") then
    return false
  end
  local extension = vim.fn.fnamemodify(name, ":e"):lower()
  local is_plain = PLAIN[extension] and (extension ~= "" or filetype == "" or filetype == "text")
  return is_plain or vim.fs.root(name, "levelsmith.toml") ~= nil
end

return M
