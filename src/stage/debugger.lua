-- Breakpoints, stepping and evaluation, with the parts of `debug` that scripts do not get.
local helpers, debug, condition_at, pause = ...

local G, load, pcall, xpcall, next, tostring, setmetatable = _G, load, pcall, xpcall, next, tostring, setmetatable
local getinfo, getlocal, setlocal, getupvalue, setupvalue = debug.getinfo, debug.getlocal, debug.setlocal, debug.getupvalue, debug.setupvalue
local running, status, sub, traceback = coroutine.running, coroutine.status, string.sub, debug.traceback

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
    if name == "_ENV" or name == "_trowel" or sub(name, 1, 1) == "(" then return end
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

-- An environment that has the variables of these files, and then the globals. `lookup` and `assign` come first, and
-- say whether the name is theirs.
local function scope_with(files, lookup, assign)
  local function variable(name)
    for _, file in next, files do
      local found = helpers.variable_of(file, name)
      if found then return found end
    end
  end
  return setmetatable({}, {
    __index = function(_, name)
      local is_found, value = lookup(name)
      if is_found then return value end
      local found = variable(name)
      if found then return found() end
      return G[name]
    end,
    __newindex = function(_, name, value)
      if assign and assign(name, value) then return end
      local found = variable(name)
      if found then setupvalue(found, 1, value) else G[name] = value end
    end,
  })
end

local function scope_of_frame(floor)
  local _, values, places, body = variables_of(floor)
  local code = helpers.objects.code_of(body)
  local function assign(name, value)
    local place = places[name]
    if not place then return false end
    values[name] = value
    if place < 0 then setupvalue(body, -place, value) else setlocal(height() - floor + 1, place, value) end
    return true
  end
  local file = code and code.version.file
  return scope_with({ file and file.roots and file }, function(name) return places[name], values[name] end, assign)
end

-- `where` has the `floor` of a frame; or else any of a `self`, its `class` file and another `file`.
local function scope_of(where)
  if where.floor then return scope_of_frame(where.floor) end
  local given = { self = where.self, host = helpers.host, _module = where.file and helpers.result_of(where.file) }
  return scope_with({ where.file or where.class, where.class }, function(name) return given[name] ~= nil, given[name] end)
end

-- Runs an expression or a statement. Gives what pcall gives.
function helpers.evaluate(code, where, is_expression_only)
  local scope = scope_of(where)
  local chunk, problem = load("return " .. code, "=console", "t", scope)
  if not chunk and not is_expression_only then chunk, problem = load(code, "=console", "t", scope) end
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

-- Holds the game at the innermost line of a script, until the user lets it go on.
local function stop(failed_condition, raised)
  local frames, top = {}, height()
  for level = 2, MOST_FRAMES do
    local info = getinfo(level, "Sln")
    if not info then break end
    if sub(info.source, 1, 1) == "@" then
      frames[#frames + 1] = {
        floor = top + 1 - level,
        name = info.namewhat ~= "hook" and info.name ~= "?" and info.name or nil,
        path = sub(info.source, 2),
        line = info.currentline,
        first_line = info.linedefined,
      }
    end
  end
  if frames[1] then step, step_floor, step_thread = pause(frames, failed_condition, raised), frames[1].floor, running() end
end

-- Called from Lua's hook, so the function at level 2 is about to run this line.
function helpers.on_line(line)
  local source, floor = getinfo(2, "S").source, height() - 1
  if sub(source, 1, 1) ~= "@" then return end
  local problem
  if not is_step_done(floor) then
    local condition = condition_at(sub(source, 2), line)
    if not condition then return end
    if condition ~= "" then
      local went_well, result = helpers.evaluate(condition, { floor = floor })
      if went_well and not result then return end
      problem = not went_well and tostring(result) or nil
    end
  end
  stop(problem)
end

local function stop_at_error(problem)
  local message = tostring(problem)
  -- After a stack overflow there may be no room to stop in.
  pcall(stop, nil, message)
  return traceback(message, 2)
end

-- Gives what pcall gives, with a traceback in the error.
function helpers.call_stopping(body, ...)
  return xpcall(body, stop_at_error, ...)
end
