-- What every edit script has. Returns the function that shows the results of an expression.
local host = ...
dofile, loadfile = nil, nil

local raw_load = load
function load(chunk, name, _, ...)
  return raw_load(chunk, name, "t", ...)
end

function host.fail(message)
  error(host.place() .. message, 0)
end

for _, name in ipairs { "ask", "change" } do
  local raw = host[name]
  host[name] = function(...)
    local answer, refusal = raw(...)
    if refusal then host.fail(refusal) end
    return answer
  end
end

-- A metatable that refuses a mistyped key at the line that sets it.
function host.strict(owner)
  local known = {}
  for _, name in ipairs(host.members(owner)) do known[name] = true end
  return {
    __newindex = function(self, key, value)
      if not known[key] then host.fail(host.message("edit-unknown-field", owner .. "." .. tostring(key))) end
      rawset(self, key, value)
    end,
  }
end

function copy(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for key, field in next, value do result[key] = key == "father" and field or copy(field) end
  return setmetatable(result, getmetatable(value))
end

local MOST_SHOWN = 40

local function spell(value, depth)
  local own = getmetatable(value)
  if type(value) == "string" and depth > 0 then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) ~= "table" or own and own.__tostring then return tostring(value) end
  if depth > 2 then return "{...}" end
  local parts, keys = {}, {}
  for index = 1, math.min(rawlen(value), MOST_SHOWN) do parts[index] = spell(rawget(value, index), depth + 1) end
  for key, field in next, value do
    if type(key) == "string" and key ~= "_from" and type(field) ~= "function" then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for _, key in ipairs(keys) do parts[#parts + 1] = key .. " = " .. spell(rawget(value, key), depth + 1) end
  if rawlen(value) > MOST_SHOWN then parts[#parts + 1] = "..." end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function show(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = spell(words[index], 0) end
  host.print(table.concat(words, "\t"))
end
print = show

return function(...)
  if ... ~= nil then show(...) end
end
