-- Change any of this with vim.lsp.config("levelsmith", { ... }).
return {
  cmd = { "levelsmith", "server" },
  init_options = { drawsPreview = true },
  get_language_id = function(buffer, filetype)
    local chosen = vim.b[buffer].levelsmith_format
    return chosen and "levelsmith:" .. chosen or filetype
  end,
  -- The server finds each file's own levelsmith.toml, so one serves every folder.
  reuse_client = function(client)
    return client.name == "levelsmith" and not client:is_stopped()
  end,
  handlers = {
    ["levelsmith/showPreview"] = function(_, params)
      require("levelsmith.preview").show(params)
    end,
    ["levelsmith/didChange"] = function(_, params)
      require("levelsmith.preview").changed(params.uri)
    end,
  },
  on_init = function(client)
    require("levelsmith.server").check_version(client)
  end,
}
