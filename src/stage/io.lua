-- `io` and its relatives for a project whose user has allowed them, confined to the asset root.
local helpers, stage, full_os = ...

local full, remove, rename, load, print, assert = io, full_os.remove, full_os.rename, load, print, assert
local open, tmpfile, concat, place_inside = full.open, full.tmpfile, table.concat, stage.place_inside
local type, unpack, pack = type, table.unpack, table.pack

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

local function confined(action)
  return function(path, ...)
    local place, refusal = place_inside(path)
    if not place then return nil, refusal end
    return action(place, ...)
  end
end

local read = helpers.once("read", stage.read, { is_stale = function() return true end })

-- A file is read as its tab has it, saved or not, and the stage follows its changes from then on.
local function open_followed(path, mode)
  local place, refusal = place_inside(path)
  if not place then return nil, refusal end
  if mode ~= nil and mode ~= "r" and mode ~= "rb" then
    if helpers.run and helpers.run.is_rehearsal then return tmpfile() end
    stage.note_written(path)
    return open(place, mode)
  end
  local content = read(path)
  local file = content and tmpfile()
  if not file then return open(place, mode) end
  if IS_WINDOWS and mode ~= "rb" then content = content:gsub("\r\n", "\n") end
  file:write(content)
  file:seek("set")
  return file
end

-- The standard streams are the stage's line to the window, so scripts get neither them nor `popen`.
io = { open = open_followed, type = full.type }
package.loaded.io = io
local input, output

local function chosen(file, mode)
  return type(file) == "string" and assert(io.open(file, mode)) or file
end

function io.input(file) input = chosen(file, "r") or input return input end
function io.output(file) output = chosen(file, "w") or output return output end
function io.read(...) return input and input:read(...) end
function io.flush() return output and output:flush() end
function io.close(file) return (file or output):close() end

function io.write(...)
  if output then return output:write(...) end
  return print((concat({ ... }):gsub("\n$", "")))
end

function io.lines(path, ...)
  if path == nil then return input:lines(...) end
  local file = assert(open_followed(path))
  local next_line = file:lines(...)
  return function()
    local line = pack(next_line())
    if line[1] == nil then file:close() end
    return unpack(line, 1, line.n)
  end, nil, nil, file
end

function loadfile(path, _, ...)
  local file <close>, problem = io.open(path)
  if not file then return nil, problem end
  local environment = _G
  if select("#", ...) > 0 then environment = ... end
  return load((file:read("a"):gsub("^\239\187\191", "")), "@" .. path, "t", environment)
end

function dofile(path) return assert(loadfile(path))() end

local function changing(action)
  local act = confined(action)
  return function(path, ...)
    if helpers.run and helpers.run.is_rehearsal then return true end
    stage.note_written(path)
    return act(path, ...)
  end
end

os.remove = changing(remove)
os.rename = changing(function(from, to) return changing(function(place) return rename(from, place) end)(to) end)

local temporaries = 0
function os.tmpname()
  temporaries = temporaries + 1
  return ("lua-%d-%d.tmp"):format(os.time(), temporaries)
end
