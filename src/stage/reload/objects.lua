-- Tables, vectors and functions, seen alike as things with fields, and ways to compare them.
local helpers, debug = ...

local next, type, rawequal, setmetatable, math_type = next, type, rawequal, setmetatable, math.type
local getinfo, getupvalue, metatable_of = debug.getinfo, debug.getupvalue, debug.getmetatable

local VECTORS = { [metatable_of(vec2())] = "vec2", [metatable_of(vec3())] = "vec3" }

local function weak_keys() return setmetatable({}, { __mode = "k" }) end

local objects = {
  weak_keys = weak_keys,
  -- The key that stands for a table's metatable.
  METATABLE = {},
  -- The code of each function of a loaded file, by its number: `{ number, lineage, line, fingerprint, shared, version }`.
  -- `shared` names the variable of the file that each upvalue is, if it is one.
  codes = setmetatable({}, { __mode = "v" }),
  -- Keeps the code of a function known after its file has moved on.
  pinned = weak_keys(),
  -- Tables that stand for something outside Lua, and so are never merged.
  is_whole = weak_keys(),
  -- The objects that belong to a library, or to a file that has loaded.
  is_owned = weak_keys(),
}
helpers.objects = objects
local METATABLE, codes, is_whole = objects.METATABLE, objects.codes, objects.is_whole

local function code_of(closure) return codes[getinfo(closure, "S").lastlinedefined] end
objects.code_of = code_of

-- Two objects can be versions of one another only if they are of one kind. Other values have none.
local function kind_of(value)
  local kind = type(value)
  if kind == "table" then return not is_whole[value] and kind or nil end
  if kind == "userdata" then return VECTORS[metatable_of(value)] end
  local code = kind == "function" and code_of(value)
  return code and code.lineage or nil
end
objects.kind_of = kind_of

local function is_one_kind(a, b)
  local kind = kind_of(a)
  return kind ~= nil and kind == kind_of(b)
end
objects.is_one_kind = is_one_kind

-- The index of each upvalue that is no variable of the function's file, by its name.
local function private_upvalues(closure)
  local indices, shared = {}, code_of(closure).shared
  for index = 1, getinfo(closure, "u").nups do
    if not shared[index] then indices[getupvalue(closure, index)] = index end
  end
  return indices
end
objects.private_upvalues = private_upvalues

local function fields_of(object)
  local fields = {}
  if type(object) == "table" then
    for key, value in next, object do fields[key] = value end
    fields[METATABLE] = metatable_of(object)
  elseif type(object) == "function" then
    for name, index in next, private_upvalues(object) do
      local _, value = getupvalue(object, index)
      fields[name] = value
    end
  else
    fields.x, fields.y, fields.z = object.x, object.y, object.z
  end
  return fields
end
objects.fields_of = fields_of

local function is_same(a, b)
  if type(a) ~= "number" then return rawequal(a, b) end
  return type(b) == "number" and math_type(a) == math_type(b) and (a == b or a ~= a and b ~= b)
end
objects.is_same = is_same

-- Coroutines and open files cannot be looked into, so two that stand in one place count as the same.
local function is_opaque(value)
  if type(value) == "function" then
    local _, first = getupvalue(value, 1)
    return type(first) == "thread" and getinfo(value, "S").what == "C"
  end
  return type(value) == "thread" or type(value) == "userdata" and not kind_of(value)
end

function objects.are_opaque(a, b)
  return type(a) == type(b) and is_opaque(a) and is_opaque(b)
end

-- Whether two values say the same, however deep. `read` gives the fields of the first one's objects, and `is_known`
-- says of two objects that they need no comparing.
function objects.is_alike(first, second, read, is_known)
  local compared = {}
  local function compare(a, b)
    if is_same(a, b) or objects.are_opaque(a, b) then return true end
    if not is_one_kind(a, b) then return false end
    if rawequal(compared[a], b) or is_known(a, b) then return true end
    compared[a] = b
    local fields_a, fields_b = read(a), fields_of(b)
    for key, value in next, fields_a do
      if not compare(value, fields_b[key]) then return false end
    end
    for key in next, fields_b do
      if fields_a[key] == nil then return false end
    end
    return true
  end
  return compare(first, second)
end

-- Whether a new value says what the old one said when its file made it. `base` has the fields of that time.
function objects.is_unedited(old, new, base)
  return objects.is_alike(old, new, function(object) return base[object] or fields_of(object) end, rawequal)
end

local function only_name_missing(fields, from)
  local found
  for key in next, fields do
    if type(key) == "string" and from[key] == nil then
      if found then return nil end
      found = key
    end
  end
  return found
end

-- The name that the new fields have lost and the one that they have gained, if there is exactly one of each.
function objects.replaced_name(old, new)
  local from, to = only_name_missing(old, new), only_name_missing(new, old)
  if from and to then return from, to end
end

function objects.move_field(fields, from, to)
  fields[to], fields[from] = fields[from], nil
end

-- Up to the first gap.
function objects.length_of(fields)
  local length = 0
  while fields[length + 1] ~= nil do length = length + 1 end
  return length
end

-- For each item of the new list, the index of the item of the old one that it was. One that was added has none.
function objects.align(old, new, is_alike)
  local origins, first, old_last, new_last = {}, 1, objects.length_of(old), objects.length_of(new)
  while first <= old_last and first <= new_last and is_alike(old[first], new[first]) do
    origins[first], first = first, first + 1
  end
  while first <= old_last and first <= new_last and is_alike(old[old_last], new[new_last]) do
    origins[new_last], old_last, new_last = old_last, old_last - 1, new_last - 1
  end
  for index = first, old_last < new_last and old_last or new_last do origins[index] = index end
  return origins
end
