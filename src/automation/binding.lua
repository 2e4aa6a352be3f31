-- The global for a level, a dialogue, a scene or a script. Returns the function that hands in its fields.
local host, global = ...

local chosen = host.selection or {}
local spans = chosen.spans or {}
chosen.spans, chosen.nodes = nil, chosen.nodes or global == "dialogue" and {} or nil
-- A large selection of cells takes room only if the script asks for it.
selection = setmetatable(chosen, {
  __index = function(_, key)
    if key ~= "cells" then return nil end
    local cells = {}
    for _, span in ipairs(spans) do
      for x = span[2], span[3] - 1 do cells[#cells + 1] = { x = x, y = span[1] } end
    end
    chosen.cells = cells
    return cells
  end,
})

local document = host.ask("fields")
local strict = global ~= "scene" and host.strict(global) or {}

local function commit()
  host.change("fields", document)
end

-- In place, because the script may hold on to a list or to one of its items.
local function refresh(old, new)
  for key in next, old do
    if new[key] == nil then old[key] = nil end
  end
  for key, value in next, new do
    if type(value) == "table" and type(old[key]) == "table" then refresh(old[key], value) else rawset(old, key, value) end
  end
end

local methods = {}
for name, effect in pairs(host.ask("methods")) do
  methods[name] = function(self, ...)
    if self ~= document then host.fail(host.message("edit-needs-colon", global .. ":" .. name)) end
    if effect ~= "moves" then return host[effect](name, ...) end
    commit()
    local answer = host.change(name, ...)
    refresh(document, host.ask("fields"))
    return answer
  end
end

function strict.__index(_, key)
  return methods[key] or global == "level" and (key == "width" or key == "height") and host.ask(key) or nil
end
_G[global] = setmetatable(document, strict)
return commit
