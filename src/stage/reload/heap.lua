-- A copy of all that scripts can reach. With it, what a file did when it ran can be found out and taken back.
local helpers, debug = ...

-- Scripts' values are compared with `rawequal`, as `==` would run their `__eq`.
local next, type, rawequal, rawget, rawset, setmetatable = next, type, rawequal, rawget, rawset, setmetatable
local getinfo, getlocal, setlocal, getregistry = debug.getinfo, debug.getlocal, debug.setlocal, debug.getregistry
local getupvalue, setupvalue, upvalueid = debug.getupvalue, debug.setupvalue, debug.upvalueid
local metatable_of, set_metatable, running, status = debug.getmetatable, debug.setmetatable, coroutine.running, coroutine.status
local G, loaded, thread_bodies = _G, package.loaded, helpers.thread_bodies
local METATABLE, codes = helpers.objects.METATABLE, helpers.objects.codes

local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }
-- Deeper calls of a coroutine are not looked into.
local MOST_LEVELS = 200

-- Stands for nil in a set of writes.
local NIL = {}

local Heap = { NIL = NIL }
Heap.__index = Heap
helpers.Heap = Heap

-- Calls `visit(value, level, index)` for the function (index 0) and the locals of each call of a waiting coroutine.
local function each_in_thread(thread, visit)
  if thread == running() or status(thread) == "dead" then return end
  for level = 0, MOST_LEVELS do
    local call = getinfo(thread, level, "f")
    if not call then return end
    visit(call.func, level, 0)
    for index = 1, 255 do
      local name, value = getlocal(thread, level, index)
      if not name then break end
      visit(value, level, index)
    end
  end
end
Heap.each_in_thread = each_in_thread

-- The stage keeps each `self`, callback and timer under a number in the registry.
function Heap.held_by_stage()
  local held = {}
  for key, value in next, getregistry() do
    if type(key) == "number" and (type(value) == "table" or type(value) == "function") then held[key] = value end
  end
  return held
end

function Heap.new()
  local heap = setmetatable({
    -- True for each object. For a table that has been copied, it is the table's number.
    has = {},
    copies = {},
    -- These are by number. To go through them in that order is also to go through memory in order, which is much faster.
    tables = {},
    numbered_copies = {},
    sizes = {},
    metatables = {},
    -- The tables that may have a function as a key or a value.
    holds_code = {},
    -- An upvalue, which several functions may share, is `{ owner, index, value }`. These are by its id.
    cells = {},
    is_cell = {},
    -- The functions of each loaded file.
    closures = {},
    threads = {},
    -- Every change made through `set`, as `{ object, key, old value, new value }`.
    journal = {},
  }, Heap)
  heap:add { G, loaded, metatable_of(""), helpers.host }
  heap:add(Heap.held_by_stage())
  return heap
end

-- Copies the values of `roots`, and whatever they lead to, unless that is done already.
function Heap:add(roots)
  local has, holds_code, waiting, count = self.has, self.holds_code, {}, 0
  local tables, number = self.tables, #self.tables
  local function visit(value)
    if not has[value] and IS_OBJECT[type(value)] then
      has[value], count = true, count + 1
      waiting[count] = value
    end
  end
  for _, root in next, roots do visit(root) end
  while count > 0 do
    local object = waiting[count]
    local kind = type(object)
    count = count - 1
    if kind == "table" then
      local copy, size, metatable = {}, 0, metatable_of(object)
      for key, value in next, object do
        copy[key], size = value, size + 1
        local key_kind, value_kind = type(key), type(value)
        if IS_OBJECT[key_kind] then visit(key) end
        if IS_OBJECT[value_kind] then visit(value) end
        if key_kind == "function" or value_kind == "function" then holds_code[object] = true end
      end
      number = number + 1
      has[object], tables[number], self.copies[object] = number, object, copy
      self.numbered_copies[number], self.sizes[number], self.metatables[number] = copy, size, metatable
      if metatable then visit(metatable) end
    elseif kind == "function" then
      self:add_function(object, visit)
    elseif kind == "thread" then
      self.threads[#self.threads + 1] = object
      if status(object) == "suspended" then visit(thread_bodies[object]) end
      each_in_thread(object, visit)
    end
  end
end

function Heap:add_function(closure, visit)
  local about = getinfo(closure, "Su")
  if about.what == "C" then
    -- `coroutine.wrap` keeps its coroutine there.
    local _, first = getupvalue(closure, 1)
    if type(first) == "thread" then visit(first) end
    return
  end
  -- The stage's own Lua has no source, and its variables are no part of the game.
  if about.source == "=?" then return end
  local code = codes[about.lastlinedefined]
  if code then
    local file = code.version.file
    self.closures[file] = self.closures[file] or {}
    self.closures[file][closure] = code
  end
  for index = 1, about.nups do visit(self:cell(closure, index)[3]) end
end

-- The cell of an upvalue, which is copied now if it has not been. Its value is under the key 3.
function Heap:cell(closure, index)
  local id = upvalueid(closure, index)
  if not self.cells[id] then
    local _, value = getupvalue(closure, index)
    local cell = { closure, index, value }
    self.cells[id], self.is_cell[cell] = cell, true
  end
  return self.cells[id]
end

-- Reads a table or a cell as the heap has it.
function Heap:get(object, key)
  if rawequal(key, METATABLE) then return self.metatables[self.has[object]] end
  return (self.copies[object] or object)[key]
end

local function write(self, object, key, value)
  local copy, number = self.copies[object], self.has[object]
  if self.is_cell[object] then
    setupvalue(object[1], object[2], value)
    object[3] = value
  elseif type(object) == "userdata" then
    object[key] = value
  elseif rawequal(key, METATABLE) then
    set_metatable(object, value)
    if copy then self.metatables[number] = value end
  else
    rawset(object, key, value)
    if copy then
      self.sizes[number] = self.sizes[number] + (copy[key] == nil and 1 or 0) - (value == nil and 1 or 0)
      copy[key], self.holds_code[object] = value, true
    end
  end
end

-- Changes a table, a vector or a cell, and its copy with it.
function Heap:set(object, key, value)
  if self.has[object] or self.is_cell[object] then
    self.journal[#self.journal + 1] = { object, key, self:get(object, key), value }
  end
  write(self, object, key, value)
end

-- Makes the game what it was before any `set`.
function Heap:rewind()
  for index = #self.journal, 1, -1 do
    local change = self.journal[index]
    write(self, change[1], change[2], change[3])
  end
end

function Heap:wind_forward()
  for index = 1, #self.journal do
    local change = self.journal[index]
    write(self, change[1], change[2], change[4])
  end
end

-- Undoes whatever scripts have changed since the copy was made. Returns that, as `writes[object][key] = value`.
function Heap:take_back()
  local writes, tables, copies, sizes, metatables = {}, self.tables, self.numbered_copies, self.sizes, self.metatables
  local function note(object, key, value)
    writes[object] = writes[object] or {}
    writes[object][key] = value == nil and NIL or value
  end
  for number = 1, #tables do
    local object, copy, kept = tables[number], copies[number], 0
    for key, value in next, object do
      local was = copy[key]
      if was ~= nil then kept = kept + 1 end
      -- Not a number is unequal to itself.
      if not rawequal(was, value) and (was == was or value == value) then note(object, key, value) end
    end
    if kept < sizes[number] then
      for key in next, copy do
        if rawget(object, key) == nil then note(object, key, nil) end
      end
    end
    local metatable, was = metatable_of(object), metatables[number]
    if (metatable or was) and not rawequal(metatable, was) then note(object, METATABLE, metatable) end
  end
  for _, cell in next, self.cells do
    local _, value = getupvalue(cell[1], cell[2])
    if not rawequal(cell[3], value) and (cell[3] == cell[3] or value == value) then note(cell, 3, value) end
  end
  for object, written in next, writes do
    for key in next, written do write(self, object, key, self:get(object, key)) end
  end
  return writes
end

-- Puts `successors[value]` in the place of each value of a table, through `set`.
function Heap:replace_in(object, successors)
  local changes
  for key, value in next, object do
    if successors[value] or successors[key] then
      changes = changes or {}
      changes[key] = value
    end
  end
  if not changes then return end
  for key, value in next, changes do
    if successors[key] then self:set(object, key, nil) end
    self:set(object, successors[key] or key, successors[value] or value)
  end
end

-- In the stage's timers and callbacks.
function Heap.replace_held_by_stage(successors)
  for key, value in next, Heap.held_by_stage() do getregistry()[key] = successors[value] or value end
end

-- `successors` has functions in place of functions.
function Heap:replace_everywhere(successors)
  for object in next, self.holds_code do self:replace_in(object, successors) end
  for _, cell in next, self.cells do
    if successors[cell[3]] then self:set(cell, 3, successors[cell[3]]) end
  end
  for _, thread in next, self.threads do
    each_in_thread(thread, function(value, level, index)
      if index > 0 and successors[value] then setlocal(thread, level, index, successors[value]) end
    end)
  end
  self.replace_held_by_stage(successors)
end
