-- The `host` table of a scene's host functions: njin's C++ script API, with the same rules for values.
local host, helpers = ...

local G, type, select, load, rawget, rawset = _G, type, select, load, rawget, rawset
local gmatch, tointeger, abs, unpack = string.gmatch, math.tointeger, math.abs, table.unpack
local self_of, protect = host.self_of, host.protect
host.self_of, host.protect = nil, nil

-- Tables and functions do not cross between the host and scripts, and whole numbers arrive as integers.
local function cross(value)
  local kind = type(value)
  if kind == "number" then return abs(value) < 9e15 and tointeger(value) or value end
  if kind == "table" or kind == "function" or kind == "thread" then return nil end
  return value
end

local function cross_all(...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do values[index] = cross(values[index]) end
  return unpack(values, 1, count)
end

local function get_global(name)
  local value = G
  for step in gmatch(name, "[^.]+") do
    if type(value) ~= "table" then return nil end
    value = value[step]
  end
  return value
end

function helpers.set_global(name, value)
  local owner, last = G, nil
  for step in gmatch(name, "[^.]+") do
    if last then
      if type(owner[last]) ~= "table" then owner[last] = {} end
      owner = owner[last]
    end
    last = step
  end
  if last then owner[last] = value end
end

function host.register(name, body)
  helpers.set_global(name, function(...) return cross((body(cross_all(...)))) end)
end

local environment = setmetatable({ host = host }, { __index = G, __newindex = G })

-- Returns what is wrong with the code, if anything.
function helpers.define(name, path, code)
  local chunk, problem = load("return " .. code, "@" .. path, "t", environment)
  if not chunk then return problem end
  local body = chunk()
  if type(body) ~= "function" then return path .. ":1: this must be a function, such as function() end" end
  host.register(name, body)
end

function host.get_global(name) return cross(get_global(name)) end
function host.set_global(name, value) helpers.set_global(name, cross(value)) end
function host.attached(entity) return self_of(entity) ~= nil end
function host.field(entity, key) return cross(rawget(self_of(entity) or {}, key)) end
function host.set_field(entity, key, value) rawset(self_of(entity) or {}, key, cross(value)) end
function host.save_id(entity) return host.field(entity, "save_id") or "" end
function host.set_save_id(entity, id) host.set_field(entity, "save_id", id ~= "" and id or nil) end

function host.call(name, ...)
  local went_well, result = protect(name, get_global(name), cross_all(...))
  return went_well, cross(result)
end

function host.run_string(code, name)
  name = name or "string"
  local chunk, problem = load(code, "=" .. name, "t", _G)
  return (protect(name, chunk or function() error(problem, 0) end))
end

-- For whatever host functions want to remember, such as a score.
host.state = {}
helpers.host = host
