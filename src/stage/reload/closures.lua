-- Gives the functions that a game holds, wherever it holds them, the code that their file has now.
local helpers, debug = ...

local next, type, rawequal, rawset, match = next, type, rawequal, rawset, string.match
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local upvalueid, upvaluejoin, set_metatable = debug.upvalueid, debug.upvaluejoin, debug.setmetatable
local objects, Heap, thread_bodies = helpers.objects, helpers.Heap, helpers.thread_bodies
local code_of, private_upvalues, is_owned, pinned = objects.code_of, objects.private_upvalues, objects.is_owned, objects.pinned

-- Of one run. For the objects past it, a rehearsal stands in.
local MOST_REMEMBERED_FIELDS = 100000

local closures = {}
helpers.closures = closures

-- The global that a key of a file's `roots` stands for, if any.
function closures.global_named(key) return match(key, "^_G%.(.*)") end

-- A variable of a file is kept as a function that returns it.
function closures.new_variable(value)
  return function() return value end
end

-- Finds the variables of a file in the functions that share them. One that none shares has kept its first value.
function closures.find_variables(file, heap)
  file.variables = {}
  for name, value in next, file.roots do
    if not closures.global_named(name) then file.variables[name] = closures.new_variable(value) end
  end
  for closure, code in next, heap.closures[file] or {} do
    for index, name in next, code.shared do
      file.variables[name] = file.variables[name] or closures.new_variable()
      upvaluejoin(file.variables[name], 1, closure, index)
    end
  end
end

-- Notes what a run has made as the base of the next merge.
function closures.remember(file, values)
  local waiting, room = {}, MOST_REMEMBERED_FIELDS
  local function visit(value)
    if not is_owned[value] and objects.kind_of(value) then is_owned[value], waiting[#waiting + 1] = true, value end
  end
  for _, value in next, values do visit(value) end
  local taken = 0
  while taken < #waiting and room > 0 do
    taken = taken + 1
    local object = waiting[taken]
    if type(object) == "function" then pinned[object] = code_of(object) end
    file.base[object] = objects.fields_of(object)
    for key, value in next, file.base[object] do
      room = room - 1
      visit(key)
      visit(value)
    end
  end
end

-- For the upvalues of the run's functions that are new versions of the game's, the game's own, by their ids.
local function paired_upvalues(paired)
  local upvalues = {}
  for made, live in next, paired do
    if type(made) == "function" then
      local live_indices = private_upvalues(live)
      for name, index in next, private_upvalues(made) do
        if live_indices[name] then upvalues[upvalueid(made, index)] = { live, live_indices[name] } end
      end
    end
  end
  return upvalues
end

-- Makes whatever the run has made, and the game is to keep, refer to the game's objects and variables in place of the
-- run's. Returns those things.
function closures.connect(run, heap, paired, values)
  local upvalues, is_visited, kept, waiting = paired_upvalues(paired), {}, {}, {}
  local function visit(value)
    local kind = type(value)
    local is_object = kind == "table" or kind == "function" or kind == "thread" or kind == "userdata"
    if is_object and not paired[value] and not heap.has[value] and not is_visited[value] then
      is_visited[value], kept[#kept + 1], waiting[#waiting + 1] = true, value, value
    end
    return paired[value] or value
  end
  local function connect_function(closure)
    local code = code_of(closure)
    for index = 1, getinfo(closure, "u").nups do
      local _, value = getupvalue(closure, index)
      local variable = code and code.version == run.version and run.file.variables[code.shared[index]]
      local live = upvalues[upvalueid(closure, index)]
      if variable then
        upvaluejoin(closure, index, variable, 1)
      elseif live then
        upvaluejoin(closure, index, live[1], live[2])
      elseif code or type(value) == "thread" then
        setupvalue(closure, index, visit(value))
      end
    end
  end
  for _, value in next, values do visit(value) end
  for _, value in next, Heap.held_by_stage() do visit(value) end
  for made in next, paired do
    if type(made) == "function" then connect_function(made) end
  end
  while #waiting > 0 do
    local object = waiting[#waiting]
    waiting[#waiting] = nil
    if type(object) == "function" then
      connect_function(object)
    elseif type(object) == "thread" then
      visit(thread_bodies[object])
      Heap.each_in_thread(object, visit)
    elseif type(object) == "table" then
      for key, value in next, objects.fields_of(object) do
        if rawequal(key, objects.METATABLE) then
          set_metatable(object, visit(value))
        else
          if paired[key] then rawset(object, key, nil) end
          rawset(object, visit(key), visit(value))
        end
      end
    end
  end
  Heap.replace_held_by_stage(paired)
  return kept
end

-- Nil if the new code needs a variable of the function around it, which has long returned.
local function with_new_code(closure, code, twin)
  local file, indices = code.version.file, private_upvalues(closure)
  local successor = code.version.outline:load(code.number)
  for index = 1, getinfo(successor, "u").nups do
    local name = getupvalue(successor, index)
    if code.shared[index] then
      upvaluejoin(successor, index, file.variables[code.shared[index]], 1)
    elseif indices[name] then
      upvaluejoin(successor, index, closure, indices[name])
    elseif twin then
      upvaluejoin(successor, index, twin, index)
    else
      return nil
    end
  end
  return successor
end

-- Returns the new function for each old one of the file, if there are any, and whether old code may be left.
function closures.renew(file, heap, paired)
  local twins, successors, is_any_left = {}, {}, #heap.threads > 0
  for made, live in next, paired do twins[live] = made end
  for closure, code in next, heap.closures[file] or {} do
    local new_code = file.version.functions[code.lineage]
    if new_code ~= code then
      pinned[closure] = code
      successors[closure] = new_code and with_new_code(closure, new_code, twins[closure])
      is_any_left = is_any_left or not successors[closure]
    end
  end
  for closure, successor in next, successors do
    pinned[successor], is_owned[successor] = code_of(successor), is_owned[closure]
    heap.closures[file][closure] = nil
  end
  return next(successors) and successors, is_any_left
end

-- The functions that the game can still run in a form that their file no longer has, as `{ path, line, is_waiting }`.
-- One that is gone from its file has no line.
function helpers.outdated_functions()
  local heap, is_waiting, found = Heap.new(), {}, {}
  for _, thread in next, heap.threads do
    is_waiting[thread_bodies[thread] or thread] = true
    Heap.each_in_thread(thread, function(value, _, index)
      if index == 0 then is_waiting[value] = true end
    end)
  end
  for file, of_file in next, heap.closures do
    for closure, code in next, of_file do
      local new_code = file.version.functions[code.lineage]
      if not new_code or new_code.fingerprint ~= code.fingerprint then
        found[#found + 1] = { path = file.path, line = new_code and new_code.line, is_waiting = is_waiting[closure] }
      end
    end
  end
  return found
end
