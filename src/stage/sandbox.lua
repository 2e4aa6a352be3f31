-- Trims a full Lua state to what scripts may use. Runs once, before any of them.
local helpers, stage, seed = ...

local type, pairs, setmetatable, getupvalue = type, pairs, setmetatable, debug.getupvalue
local error_text, is_out_of_time = stage.error_text, stage.is_out_of_time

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
dofile, loadfile = nil, nil
math.randomseed(seed)
helpers.random = math.random

-- In the engine, a chunk that is loaded without an environment has no globals. Here it has, with a warning.
local globals = _G
local warned_globals = setmetatable({}, {
  __index = function(_, name) stage.advise_of_load() return globals[name] end,
  __newindex = function(_, name, value) stage.advise_of_load() globals[name] = value end,
})

local raw_load, select = load, select
function load(chunk, name, _, ...)
  if select("#", ...) == 0 then return raw_load(chunk, name, "t", warned_globals) end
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

-- The stage is told which file is loading and what that requires, so that it knows what to run again on a change.
local function find_module(name)
  local path, how, outline = stage.find_module(name)
  if not how then return path end
  return function(...)
    local went_well = false
    stage.begin_loading(path)
    local _ <close> = setmetatable({}, { __close = function() stage.end_loading(went_well) end })
    local module = helpers.run_first(how, outline, ...)
    went_well = true
    return module
  end, path
end
package.searchers = { package.searchers[1], find_module }

local raw_require = require
function require(name)
  stage.note_required(name)
  return raw_require(name)
end

-- Each thread has a hook of its own: a coroutine needs one for the time limit even if its maker has none, and a new
-- breakpoint must reach them all. Each is listed with its function.
local threads = setmetatable({ [coroutine.running()] = true }, { __mode = "k" })
helpers.thread_bodies = threads
local raw_create, raw_wrap = coroutine.create, coroutine.wrap

function coroutine.create(body)
  local thread = raw_create(body)
  threads[thread] = body
  stage.refresh_hook(thread)
  return thread
end

function coroutine.wrap(body)
  local resume = raw_wrap(body)
  local _, thread = getupvalue(resume, 1)
  threads[thread] = body
  stage.refresh_hook(thread)
  return resume
end

function helpers.refresh_hooks()
  for thread in pairs(threads) do stage.refresh_hook(thread) end
end
