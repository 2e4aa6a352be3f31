-- Trims a full Lua state to what scripts may use. Runs once, before any of them.
local find_module, error_text, is_out_of_time, seed = ...

local type = type

-- In place, because package.loaded holds the same tables.
local function keep_only(library, names)
  local kept = {}
  for name in names:gmatch("%S+") do kept[name] = true end
  for name in pairs(library) do
    if not kept[name] then library[name] = nil end
  end
end

keep_only(os, "clock time date difftime")
keep_only(debug, "traceback")
keep_only(package, "config loaded preload searchers")
package.path, package.cpath = "", ""
package.searchers = { package.searchers[1], find_module }
dofile, loadfile = nil, nil
math.randomseed(seed)

local raw_load = load
function load(chunk, name, _, ...)
  return raw_load(chunk, name, "t", ...)
end

-- An error from a Rust function is userdata, where the engine's would be a string.
local function as_text(problem)
  if type(problem) == "userdata" then return error_text(problem) end
  return problem
end

local function with_text_error(ok, ...)
  if ok then return ok, ... end
  return ok, as_text((...))
end

local raw_pcall, raw_xpcall, raw_resume = pcall, xpcall, coroutine.resume

function pcall(...)
  return with_text_error(raw_pcall(...))
end

function coroutine.resume(...)
  return with_text_error(raw_resume(...))
end

function xpcall(body, handler, ...)
  if type(handler) ~= "function" then return raw_xpcall(body, handler) end
  return raw_xpcall(body, function(problem)
    -- The time limit raises from a hook, and nothing could interrupt a handler that ran inside it.
    if is_out_of_time() then return problem end
    return handler(as_text(problem))
  end, ...)
end
