--[[ Runs files, and runs them again. A file that runs in two ways, as a class and as a module say, counts as two. It has:
  version: its code. That holds `outline`, `top_level`, `functions` by lineage, and the names of `variables` and `globals`
  roots: its variables, the globals that it assigns and what it returned, in one table
  variables: the game's own variables, each as a function that returns it. They are sought when first needed
  base: for each object that it made, the fields that it gave it
  retired: for each object, the tables that edits have taken out of it
  calls: what `once.lua` remembers
  edits, refused: the names whose values have been edited, and those whose edits could not be taken
`helpers.run` is the run whose top-level code is under way, if any. ]]
local helpers, debug = ...

local next, type, rawget, rawset, setmetatable, match = next, type, rawget, rawset, setmetatable, string.match
local getinfo, getlocal = debug.getinfo, debug.getlocal
local G, loaded = _G, package.loaded
local objects, closures, Heap = helpers.objects, helpers.closures, helpers.Heap
local global_named = closures.global_named

-- Keys of `roots`. That of a global begins with this prefix.
local RESULT, ENVIRONMENT, GLOBAL = "(result)", "(environment)", "_G."

-- By key, and in `list` as they were loaded.
local files, list = {}, {}
helpers.files = list

for _, library in next, loaded do objects.is_owned[library] = true end
for _, library in next, { objects.METATABLE, loaded, njin, vec2, vec3, helpers.host, debug.getmetatable("") } do objects.is_owned[library] = true end

local function version_of(outline, file)
  local version = outline:describe()
  version.outline, version.file = outline, file
  for _, code in next, version.functions do code.version, objects.codes[code.number] = version, code end
  return version
end

local function new_run(file, version)
  return { file = file, version = version, calls = {}, earlier_calls = file.calls, nested = {} }
end

local function on_close(action) return setmetatable({}, { __close = action }) end

-- Runs the top-level code. If all goes well, the run has its `roots`.
local function execute(run, ...)
  local version, roots, outer = run.version, { [ENVIRONMENT] = G }, helpers.run
  local _ <close> = on_close(function() helpers.run = outer end)
  helpers.run = run
  local function read_variables()
    local caller = getinfo(2, "f")
    if not caller or caller.func ~= version.top_level then return end
    for index, variable in next, version.variables do
      local name, value = getlocal(2, index + 1)
      if name == match(variable, "[^#]+") then roots[variable] = value end
    end
  end
  -- The first thing that the code does is to call this.
  rawset(G, "_trowel", version.has_prologue and function()
    rawset(G, "_trowel", nil)
    return on_close(read_variables)
  end or nil)
  local result = version.top_level(...)
  for _, name in next, version.globals do roots[GLOBAL .. name] = rawget(G, name) end
  roots[RESULT], run.roots = result, roots
  return result
end

local function register(key, file)
  local number = files[key] and files[key].number or #list + 1
  files[key], list[number], file.number = file, file, number
end

-- `how` has the file's `key` and `path`, and `module` or `is_class` if it is one.
function helpers.run_first(how, outline, ...)
  local file = {
    key = how.key, path = how.path, module = how.module, is_class = how.is_class,
    base = objects.weak_keys(), retired = objects.weak_keys(), calls = {}, edits = {}, refused = {},
  }
  file.version = version_of(outline, file)
  local run, outer = new_run(file, file.version), helpers.run
  local _ <close> = on_close(function() if not file.roots then helpers.drop_calls(run.calls) end end)
  local result = execute(run, ...)
  if file.is_class and type(result) ~= "table" then return result end
  helpers.keep_calls(run)
  file.roots, file.calls = run.roots, run.calls
  closures.remember(file, { file.roots })
  if outer then
    for _, nested in next, run.nested do outer.nested[#outer.nested + 1] = nested end
    outer.nested[#outer.nested + 1] = file
  end
  register(file.key, file)
  return result
end

-- Nil for a file that has to be loaded afresh.
function helpers.version_of(key)
  local file = files[key]
  return file and (not file.module or loaded[file.module] ~= nil) and file.version or nil
end

-- Does for a module that the stage has run what `require` would.
function helpers.set_module(name, result)
  if result ~= nil then loaded[name] = result elseif loaded[name] == nil then loaded[name] = true end
end

local function heap_with_variables()
  local heap, values = Heap.new(), {}
  for _, file in next, list do
    if not file.variables then closures.find_variables(file, heap) end
    for _, variable in next, file.variables do values[#values + 1] = heap:cell(variable, 1)[3] end
  end
  heap:add(values)
  return heap
end

-- The variable of this name that the file's top-level code declares, as a function that returns it.
function helpers.variable_of(file, name)
  for _, declared in next, file.version.variables do
    if declared == name then
      if not file.variables then heap_with_variables() end
      file.variables[name] = file.variables[name] or closures.new_variable()
      return file.variables[name]
    end
  end
end

function helpers.result_of(file) return file.roots[RESULT] end

function helpers.file_at(path)
  for number = 1, #list do
    if list[number].path == path then return list[number] end
  end
end

-- The stage takes the steps below in order for each file of a reload, and they share one heap.
local heap, rehearsal, run

function helpers.prepare(key, outline)
  local file = files[key]
  heap = heap or heap_with_variables()
  rehearsal, run = new_run(file, file.version), new_run(file, outline and version_of(outline, file) or file.version)
  rehearsal.is_rehearsal = true
  -- The old code must find the modules that it requires as they were.
  heap:rewind()
end

local function execute_again(which)
  local file = which.file
  if file.module then return execute(which, file.module, file.path) end
  return execute(which)
end

function helpers.rehearse() execute_again(rehearsal) end
function helpers.run_again() return execute_again(run) end

-- Takes back all that a run has done.
local function drop(which)
  helpers.run = nil
  which.writes = heap:take_back()
  helpers.drop_calls(which.calls)
  for _, file in next, which.nested do
    if file.module then helpers.drop_calls(file.calls, true) end
  end
end

function helpers.end_rehearsal()
  drop(rehearsal)
  heap:wind_forward()
end

function helpers.abandon() drop(run) end

-- Fills `roots` with the values that the game has now, and lines the run's up with them.
local function read_roots(file)
  local is_declared = { [RESULT] = true }
  for _, name in next, run.version.variables do is_declared[name] = true end
  for _, version in next, { file.version, run.version } do
    for _, name in next, version.globals do file.roots[GLOBAL .. name] = rawget(G, name) end
  end
  for name, variable in next, file.variables do
    file.roots[name] = variable()
  end
  -- A variable that is gone keeps its value, in case it comes back. So does a global, unless it is a function.
  for name, value in next, file.base[file.roots] do
    local is_kept = not is_declared[name] and not (global_named(name) and type(value) == "function")
    if is_kept and run.roots[name] == nil then run.roots[name] = value end
  end
  for _, which in next, { rehearsal, run } do
    for _, name in next, which.version.globals do (which.writes[G] or {})[name] = nil end
  end
end

local function declared_in(version)
  local names = {}
  for _, name in next, version.variables do names[name] = true end
  for _, name in next, version.globals do names[GLOBAL .. name] = true end
  return names
end

local function rename_root(file, from, to)
  -- Another file that assigns this global has renamed it already.
  if global_named(to) and file.roots[to] ~= nil then return end
  file.roots[to], run.roots[from] = file.roots[from], nil
  -- A variable stays for a coroutine that still waits in the old code.
  if global_named(from) then file.roots[from] = nil end
  objects.move_field(file.base[file.roots], from, to)
  objects.move_field(rehearsal.roots or {}, from, to)
end

-- A variable or a global keeps its value when it is renamed, and when it turns from the one into the other.
local function follow_renames(file)
  local old, new = declared_in(file.version), declared_in(run.version)
  for name in next, old do
    local other = global_named(name) or GLOBAL .. name
    if not new[name] and new[other] and not old[other] then
      rename_root(file, name, other)
      old[name], new[other] = nil, nil
    end
  end
  local from, to = objects.replaced_name(old, new)
  local is_one_sort = from and not global_named(from) == not global_named(to)
  if is_one_sort and objects.is_unedited(file.base[file.roots][from], run.roots[to], file.base) then rename_root(file, from, to) end
end

local function write_roots(file, before)
  local function write(name)
    local value, global = file.roots[name], global_named(name)
    if objects.is_same(value, before[name]) then return end
    if global then return heap:set(G, global, value) end
    if name == RESULT and file.module then heap:set(loaded, file.module, value == nil or value) end
    file.variables[name] = file.variables[name] or closures.new_variable()
    heap:set(heap:cell(file.variables[name], 1), 3, value)
  end
  for _, name in next, run.version.variables do file.variables[name] = file.variables[name] or closures.new_variable() end
  for name in next, file.roots do write(name) end
  for name in next, before do
    if file.roots[name] == nil then write(name) end
  end
end

local function replace(successors)
  heap:add(successors)
  heap:replace_everywhere(successors)
  for _, file in next, list do
    heap:replace_in(file.roots, successors)
    heap:replace_in(file.base, successors)
    for _, fields in next, file.base do heap:replace_in(fields, successors) end
  end
end

-- Returns what the file now counts as having returned, and whether the game may be left with old code.
function helpers.take_edits(now, has_missed_a_change)
  local file = run.file
  run.writes = heap:take_back()
  read_roots(file)
  local before = objects.fields_of(file.roots)
  follow_renames(file)
  local paired, made = helpers.merge(heap, rehearsal, run, now, has_missed_a_change)
  write_roots(file, before)
  local kept = closures.connect(run, heap, paired, made)
  closures.remember(file, kept)
  heap:add(kept)
  helpers.keep_calls(run)
  file.version, file.calls = run.version, run.calls
  for _, nested in next, run.nested do
    closures.find_variables(nested, heap)
    for _, variable in next, nested.variables do heap:add { heap:cell(variable, 1)[3] } end
  end
  local successors, is_any_left = closures.renew(file, heap, paired)
  if successors then replace(successors) end
  return file.roots[RESULT], is_any_left
end

function helpers.end_reload() heap, rehearsal, run = nil, nil, nil end
