-- `io` and its relatives for a project whose user has allowed them, confined to the asset root.
local place_inside, full_os = ...

local full, remove, rename, load, print, assert = io, full_os.remove, full_os.rename, load, print, assert
local open, lines, concat = full.open, full.lines, table.concat

local function confined(action)
  return function(path, ...)
    local place, refusal = place_inside(path)
    if not place then return nil, refusal end
    return action(place, ...)
  end
end

-- The standard streams are the stage's line to the window, so scripts get neither them nor `popen`.
io = { open = confined(open), type = full.type }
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
  return lines(assert(place_inside(path)), ...)
end

function loadfile(path, _, ...)
  local file <close>, problem = io.open(path)
  if not file then return nil, problem end
  return load((file:read("a"):gsub("^\239\187\191", "")), "@" .. path, "t", ...)
end

function dofile(path) return assert(loadfile(path))() end

os.remove = confined(remove)
os.rename = confined(function(from, to) return confined(function(place) return rename(from, place) end)(to) end)

local temporaries = 0
function os.tmpname()
  temporaries = temporaries + 1
  return ("lua-%d-%d.tmp"):format(os.time(), temporaries)
end
