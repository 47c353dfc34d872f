-- The generated level is shown in a split, and follows the edits of its source.
local canvas = require("levelsmith.canvas")
local server = require("levelsmith.server")

local M = {}

local KEYS, SEED_KEYS = "<CR> source  q close", "n/p seed  r roll  u fails  "
local LAST_SEED = 999999999

---@class levelsmith.Preview
---@field source integer
---@field buffer integer
---@field seed? integer
---@field has_dice? boolean
---@field level? string
---@field columns integer The picture is drawn for a window of this width.
---@field is_placed boolean The window has been sized for its first picture, and is the user's to size from then on.
---@field close_up? integer This buffer holds the close-up while there is one.
---@field latest table<string, integer> The number of the newest request of each kind.

---@type levelsmith.Preview?
local current

local function is_live(preview)
  return preview == current and vim.api.nvim_buf_is_valid(preview.buffer) and vim.api.nvim_buf_is_loaded(preview.source)
end

-- Only the answer to the newest request of its kind is used.
local function ask(preview, method, params, use)
  local client = is_live(preview) and server.client(preview.source)
  if not client then
    return
  end
  local number = (preview.latest[method] or 0) + 1
  preview.latest[method] = number
  local about = { uri = vim.uri_from_bufnr(preview.source), seed = preview.seed, level = preview.level, columns = preview.columns }
  client:request("levelsmith/" .. method, vim.tbl_extend("force", about, params), function(failure, result)
    if is_live(preview) and preview.latest[method] == number then
      if failure then
        canvas.say(preview.buffer, failure.message, "ErrorMsg")
      else
        use(result, client)
      end
    end
  end, preview.source)
end

local function follow_cursor(preview)
  local window, client = vim.fn.bufwinid(preview.source), server.client(preview.source)
  if window ~= -1 and client then
    local position = vim.lsp.util.make_position_params(window, client.offset_encoding).position
    ask(preview, "atCursor", { position = position }, function(result)
      local lines = type(result.closeUp) == "table" and result.closeUp or {}
      preview.close_up = canvas.draw_close_up(preview.close_up, lines, preview.buffer)
    end)
  end
end

local function refresh(preview)
  ask(preview, "scene", {}, function(result)
    if result.error then
      canvas.say(preview.buffer, result.error, "ErrorMsg")
    else
      preview.seed, preview.has_dice = result.seed, result.hasDice
      canvas.say(preview.buffer, (result.hasDice and SEED_KEYS or "") .. KEYS, "Comment")
      canvas.draw(preview.buffer, result.picture)
      if not preview.is_placed then
        preview.is_placed = true
        canvas.make_room(preview.buffer)
        preview.columns = canvas.width(preview.buffer)
        return refresh(preview)
      end
    end
    follow_cursor(preview)
  end)
end

local function go_to_seed(seed)
  current.seed = seed and math.min(math.max(seed, 0), LAST_SEED)
  refresh(current)
end

local function jump_to_source()
  local preview = current
  local point = { vim.fn.virtcol(".") - 1, vim.fn.line(".") - 1 }
  ask(preview, "sourceAt", { point = point }, function(location, client)
    if not location then
      return canvas.say(preview.buffer, "No text made this spot", "Comment")
    end
    local window = vim.fn.bufwinid(preview.source)
    if window == -1 then
      window = vim.api.nvim_open_win(preview.source, false, { split = "left" })
    end
    vim.api.nvim_set_current_win(window)
    vim.lsp.util.show_document(location, client.offset_encoding, { focus = true })
  end)
end

local function map_keys(buffer)
  local function map(key, desc, action)
    vim.keymap.set("n", key, action, { buffer = buffer, nowait = true, desc = desc })
  end
  local function map_with_dice(key, desc, action)
    map(key, desc, function()
      if current.has_dice ~= false then
        action()
      end
    end)
  end
  map_with_dice("n", "Next seed", function()
    go_to_seed((current.seed or -1) + vim.v.count1)
  end)
  map_with_dice("p", "Previous seed", function()
    go_to_seed((current.seed or 0) - vim.v.count1)
  end)
  map_with_dice("r", "Roll a new seed", function()
    go_to_seed(nil)
  end)
  map_with_dice("u", "Next unplayable seed", function()
    ask(current, "nextUnplayable", { seed = math.min((current.seed or -1) + 1, LAST_SEED) }, go_to_seed)
  end)
  map("<CR>", "Jump to the text that made this tile", jump_to_source)
  map("q", "Close the preview", "<Cmd>bwipeout<CR>")
end

local function debounced(action)
  local calls = 0
  return function()
    calls = calls + 1
    local mine = calls
    vim.defer_fn(function()
      if mine == calls then
        action()
      end
    end, 40)
  end
end

local function watch(preview)
  local edited = debounced(function()
    refresh(preview)
  end)
  local function on_change()
    edited()
    return preview ~= current
  end
  vim.api.nvim_buf_attach(preview.source, false, { on_lines = on_change, on_reload = on_change })
  local group = vim.api.nvim_create_augroup("levelsmith.preview", {})
  vim.api.nvim_create_autocmd("WinResized", {
    group = group,
    callback = function()
      local columns = preview.is_placed and is_live(preview) and canvas.width(preview.buffer)
      if columns and columns ~= preview.columns then
        preview.columns = columns
        edited()
      end
    end,
  })
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = preview.buffer,
    callback = vim.schedule_wrap(function()
      canvas.close(preview.close_up)
    end),
  })
  vim.api.nvim_create_autocmd({ "CursorMoved", "CursorMovedI" }, {
    group = group,
    buffer = preview.source,
    callback = debounced(function()
      follow_cursor(preview)
    end),
  })
end

local function open(source, seed, level)
  local buffer = canvas.open(current and current.buffer)
  if not (current and current.source == source and current.buffer == buffer) then
    canvas.close(current and current.close_up)
    current = { source = source, buffer = buffer, columns = canvas.room_beside_source(), is_placed = false, latest = {} }
    canvas.draw(buffer, {})
    map_keys(buffer)
    watch(current)
  end
  current.level = level
  go_to_seed(seed or current.seed)
end

--- :LevelsmithPreview [seed]
function M.command(argument)
  local source = vim.api.nvim_get_current_buf()
  if current and (source == current.buffer or source == current.close_up) then
    source = current.source
  end
  if not argument:match("^%d*$") or #argument > 9 then
    return vim.notify("Levelsmith: a seed is a whole number from 0 to 999999999", vim.log.levels.ERROR)
  end
  if require("levelsmith.filetypes").may_be_level(source) then
    server.wait_for(source)
  end
  if not server.client(source) then
    return vim.notify("Levelsmith: " .. server.absence(), vim.log.levels.ERROR)
  end
  open(source, tonumber(argument))
end

--- The server has run the generator, for a code action or a lens.
function M.show(params)
  local is_this_buffer = params.uri == vim.uri_from_bufnr(0)
  open(is_this_buffer and vim.api.nvim_get_current_buf() or vim.uri_to_bufnr(params.uri), params.seed, params.level)
end

--- Another file, or the configuration, has changed what a level is.
function M.changed(uri)
  if current and is_live(current) and uri == vim.uri_from_bufnr(current.source) then
    refresh(current)
  end
end

return M
