-- Breakpoints, stepping and evaluation, with the parts of `debug` that scripts do not get.
local helpers, debug, condition_at, pause = ...

local G, load, pcall, tostring, setmetatable = _G, load, pcall, tostring, setmetatable
local getinfo, getlocal, setlocal, getupvalue, setupvalue = debug.getinfo, debug.getlocal, debug.setlocal, debug.getupvalue, debug.setupvalue
local running, status, sub = coroutine.running, coroutine.status, string.sub

local MOST_FRAMES = 64

-- How many functions are on the stack below the one that calls this.
local function height()
  local low, high = 1, 2
  while getinfo(high, "l") do low, high = high, high * 2 end
  while high - low > 1 do
    local middle = (low + high) // 2
    if getinfo(middle, "l") then low = middle else high = middle end
  end
  return low - 2
end

-- A frame is known by its floor, counted from the bottom of the stack, which holds whatever is called on top of it.
local function variables_of(floor)
  local level, names, values, places = height() - floor + 1, {}, {}, {}
  local function add(name, value, place)
    if name == "_ENV" or sub(name, 1, 1) == "(" then return end
    if not places[name] then names[#names + 1] = name end
    values[name], places[name] = value, place
  end
  local body = getinfo(level, "f").func
  for index = 1, 255 do
    local name, value = getupvalue(body, index)
    if name then add(name, value, -index) end
  end
  for index = 1, 255 do
    local name, value = getlocal(level, index)
    if name then add(name, value, index) end
  end
  return names, values, places, body
end
helpers.variables_of = variables_of

local function scope_of(floor)
  local _, values, places, body = variables_of(floor)
  return setmetatable({}, {
    __index = function(_, name)
      if places[name] then return values[name] end
      return G[name]
    end,
    __newindex = function(_, name, value)
      local place = places[name]
      if not place then G[name] = value return end
      values[name] = value
      if place < 0 then setupvalue(body, -place, value) else setlocal(height() - floor + 1, place, value) end
    end,
  })
end

-- Runs an expression or a statement in a frame or, with none, beside this `self`. Gives what pcall gives.
function helpers.evaluate(code, floor, self)
  local scope = floor and scope_of(floor) or setmetatable({ self = self, host = helpers.host }, { __index = G, __newindex = G })
  local chunk, problem = load("return " .. code, "=console", "t", scope)
  if not chunk then chunk, problem = load(code, "=console", "t", scope) end
  if not chunk then return false, problem end
  return pcall(chunk)
end

local step, step_floor, step_thread

local function is_step_done(floor)
  if step == "into" then return true end
  if not step then return false end
  if running() ~= step_thread then return status(step_thread) ~= "normal" end
  return floor < step_floor or step == "over" and floor == step_floor
end

function helpers.cancel_step() step = nil end

-- Called from Lua's hook, so the function at level 2 is about to run this line.
function helpers.on_line(line)
  local source, floor = getinfo(2, "S").source, height() - 1
  if sub(source, 1, 1) ~= "@" then return end
  local problem
  if not is_step_done(floor) then
    local condition = condition_at(sub(source, 2), line)
    if not condition then return end
    if condition ~= "" then
      local went_well, result = helpers.evaluate(condition, floor)
      if went_well and not result then return end
      problem = not went_well and tostring(result) or nil
    end
  end
  local frames = {}
  for level = 2, MOST_FRAMES do
    local info = getinfo(level, "Sln")
    if not info then break end
    if sub(info.source, 1, 1) == "@" then
      local name = info.namewhat ~= "hook" and info.name or nil
      frames[#frames + 1] = { floor = floor + 2 - level, name = name, path = sub(info.source, 2), line = info.currentline }
    end
  end
  step, step_floor, step_thread = pause(frames, problem), floor, running()
end
