--[[ Takes the edits of a file into the running game. Each field has up to four values:
  base: what the file gave it when it last ran
  live: what the game has there now
  rehearsed: what the old code gives it when it runs now
  new: what the new code gives it
It is edited if the new value is neither the base nor the rehearsed one. Only then does the live value give way. ]]
local helpers = ...

local next, type, rawequal, sort = next, type, rawequal, table.sort
local objects, Pairing, NIL = helpers.objects, helpers.Pairing, helpers.Heap.NIL
local is_same, is_one_kind, fields_of, length_of = objects.is_same, objects.is_one_kind, objects.fields_of, objects.length_of

local NOTHING = {}

local function write(merge, object, key, value)
  if type(object) ~= "function" then return merge.heap:set(object, key, value) end
  local index = objects.private_upvalues(object)[key]
  if index then merge.heap:set(merge.heap:cell(object, index), 3, value) end
end

-- `rehearsed` holds the fields that the old code gave the object, if it made that.
local function is_edited(merge, base, new, rehearsed, key)
  if is_same(base, new) then return false end
  if merge.new:is_fresh(new) and type(new) == "function" and is_one_kind(base, new) then return false end
  if objects.are_opaque(base, new) and not merge.heap.has[new] then return false end
  return not (rehearsed and is_same(merge.old.live[rehearsed[key]] or rehearsed[key], new))
end

-- Remembers the name until its value is back at what the game began with.
local function note_edit(merge, name, base, new)
  if not name or type(new) == "function" or type(base) == "function" then return end
  local edits = merge.file.edits
  local edit = edits[name] or { first = base }
  edit.at = merge.now
  edits[name] = not is_same(edit.first, new) and edit or nil
end

local function refuse(merge, name)
  merge.file.refused[name or ""] = true
end

local function merge_field(merge, object, key, sides)
  local base, live, new = sides.base[key], sides.live[key], sides.new[key]
  if not is_edited(merge, base, new, sides.rehearsed, key) then return end
  -- A field that is added or removed stays as the game has set it.
  if new == nil and not is_same(live, base) or base == nil and live ~= nil and type(new) ~= "function" then return end
  if new == nil and type(base) == "table" then
    -- It may only have been cut, to be pasted a moment later.
    local retired = merge.file.retired
    retired[object] = retired[object] or {}
    retired[object][key] = base
  end
  if is_same(live, new) then return end
  write(merge, object, key, new)
  note_edit(merge, type(key) == "string" and key or sides.name, base, new)
end

-- In a list that the game has made longer or shorter, an item may no longer be where it was.
local function merge_items(merge, list, sides)
  local has_shifted = length_of(sides.live) ~= length_of(sides.base)
  for index = 1, length_of(sides.new) do
    local base = sides.base[index]
    if not has_shifted or is_same(sides.live[index], base) then
      merge_field(merge, list, index, sides)
    elseif is_edited(merge, base, sides.new[index], sides.rehearsed, index) then
      refuse(merge, sides.name)
    end
  end
end

-- For a list to which the edit has added items, or from which it has taken some.
local function merge_resized(merge, list, sides, origins)
  local base, live, new = sides.base, sides.live, sides.new
  local base_length, live_length, new_length = length_of(base), length_of(live), length_of(new)
  if sides.rehearsed and length_of(sides.rehearsed) == new_length then return end
  local items, is_in_place, is_appended = {}, live_length >= base_length, new_length > base_length
  for index = 1, base_length do
    is_in_place = is_in_place and (live_length == base_length or is_same(live[index], base[index]))
    is_appended = is_appended and origins[index] == index and not is_edited(merge, base[index], new[index], sides.rehearsed, index)
  end
  if is_in_place then
    for index = 1, new_length do
      local origin = origins[index]
      items[index] = new[index]
      if origin and not is_edited(merge, base[origin], new[index], sides.rehearsed, origin) then items[index] = live[origin] end
    end
    for index = base_length + 1, live_length do items[#items + 1] = live[index] end
  elseif is_appended then
    for index = 1, live_length do items[index] = live[index] end
    for index = base_length + 1, new_length do items[#items + 1] = new[index] end
  else
    return refuse(merge, sides.name)
  end
  for index = 1, #items > live_length and #items or live_length do write(merge, list, index, items[index]) end
  note_edit(merge, sides.name, base_length, new_length)
end

local function follow_rename(merge, object, from, to)
  write(merge, object, to, merge.heap:get(object, from))
  write(merge, object, from, nil)
  objects.move_field(merge.file.base[object], from, to)
  objects.move_field(merge.old.fields[object] or {}, from, to)
end

local function merge_object(merge, object, made)
  local rename = merge.new.renames[object]
  if rename then follow_rename(merge, object, rename.from, rename.to) end
  local paired, new = merge.new.live, {}
  for key, value in next, made do
    new[paired[key] or key] = paired[value] or value
    merge.made[#merge.made + 1] = key
    merge.made[#merge.made + 1] = value
  end
  local base = merge.file.base[object]
  local sides = { base = base, live = fields_of(object), rehearsed = merge.old.fields[object], new = new, name = merge.new.names[object] }
  local origins, base_length, new_length = merge.new.origins[object], length_of(base), length_of(new)
  if origins then merge_resized(merge, object, sides, origins) else merge_items(merge, object, sides) end
  local function is_item(key, length) return type(key) == "number" and key % 1 == 0 and key >= 1 and key <= length end
  for key in next, new do
    if not is_item(key, new_length) then merge_field(merge, object, key, sides) end
  end
  for key in next, base do
    if new[key] == nil and not is_item(key, base_length) then merge_field(merge, object, key, sides) end
  end
  merge.file.base[object] = new
end

-- What follows is for the writes of top-level code to things that were there before it ran, such as another module.

local function is_alike_in_both_runs(merge, rehearsed, new)
  local function is_known(a, b) return merge.old.live[a] and rawequal(merge.old.live[a], merge.new.live[b]) end
  return objects.is_alike(rehearsed, new, fields_of, is_known)
end

local function take_appended(writes, length)
  local items = {}
  while writes[length + #items + 1] ~= nil and not rawequal(writes[length + #items + 1], NIL) do
    local index = length + #items + 1
    items[#items + 1], writes[index] = writes[index], nil
  end
  return items
end

-- A file that adds to a list, as in subscribing to an event, has done so before. Makes its writes apply to the items
-- that it added then, and returns the indices of those that it no longer adds.
local function aim_appended(merge, list, old_writes, new_writes)
  local length = length_of(merge.heap.copies[list])
  if old_writes[length + 1] == nil then return NOTHING end
  local old_items, new_items = take_appended(old_writes, length), take_appended(new_writes, length)
  local function find(item)
    local function is_known(a, b) return rawequal(merge.old.live[b], a) end
    for index = 1, length do
      if old_writes[index] == nil and objects.is_alike(merge.heap:get(list, index), item, fields_of, is_known) then
        old_writes[index] = item
        return index
      end
    end
    refuse(merge)
  end
  local origins = objects.align(old_items, new_items, function(a, b) return is_alike_in_both_runs(merge, a, b) end)
  local is_kept, last, gone = {}, length, {}
  for place = 1, #new_items do
    local origin, item = origins[place], new_items[place]
    if not origin then
      last = last + 1
      new_writes[last] = item
    else
      is_kept[origin] = true
      local index = not is_alike_in_both_runs(merge, old_items[origin], item) and find(old_items[origin])
      if index then new_writes[index] = item end
    end
  end
  for origin = 1, #old_items do
    if not is_kept[origin] then gone[#gone + 1] = find(old_items[origin]) end
  end
  return gone
end

local function remove_items(heap, list, indices)
  sort(indices)
  for place = #indices, 1, -1 do
    for index = indices[place], length_of(heap.copies[list]) do heap:set(list, index, heap:get(list, index + 1)) end
  end
end

local function merge_write(merge, object, key, rehearsed, made)
  local live, new = merge.heap:get(object, key), merge.new.live[made] or made
  if rehearsed ~= nil and (is_same(live, new) or is_alike_in_both_runs(merge, rehearsed, made)) then return end
  local name = type(key) == "string" and key or nil
  -- Its place was counted out, so the one that it has in the game is another.
  if rehearsed ~= nil and live == nil and merge.new:is_fresh(new) then return refuse(merge, name) end
  if rawequal(new, NIL) then new = nil end
  merge.made[#merge.made + 1] = new
  merge.heap:set(object, merge.new.live[key] or key, new)
  note_edit(merge, name, rehearsed, new)
end

local function pair_writes(pairing, writes, other_writes)
  for object, written in next, writes do
    for key, made in next, written do
      if not rawequal(made, NIL) and (other_writes[object] or NOTHING)[key] ~= nil then
        pairing:offer(pairing.heap:get(object, key), made, type(key) == "string" and key or nil)
      end
    end
  end
  pairing:finish()
end

local function pair_roots(run, heap, rehearsed)
  local pairing = Pairing.new(run, heap, rehearsed)
  if run.roots then pairing:offer(run.file.roots, run.roots) end
  pairing:finish()
  return pairing
end

-- Returns the game's object for each that the run has made a new version of, and the run's values that the game or the
-- base may now hold. `now` dates the edits. If the file has missed the change of a module, its rehearsal has seen that
-- change too, and so cannot say what is edited.
function helpers.merge(heap, rehearsal, run, now, has_missed_a_change)
  local merge = { heap = heap, file = run.file, now = now, made = {} }
  merge.old = pair_roots(rehearsal, heap)
  merge.new = pair_roots(run, heap, merge.old.fields)
  local old_writes, new_writes, removals = rehearsal.writes, run.writes, {}
  for object, written in next, old_writes do
    new_writes[object] = new_writes[object] or {}
    if heap.copies[object] then removals[object] = aim_appended(merge, object, written, new_writes[object]) end
  end
  pair_writes(merge.old, old_writes, new_writes)
  pair_writes(merge.new, new_writes, old_writes)
  if has_missed_a_change then merge.old.fields = {} end

  for object, made in next, merge.new.fields do merge_object(merge, object, made) end
  for object, written in next, new_writes do
    local rehearsed = old_writes[object] or NOTHING
    for key, made in next, written do
      -- A key that each run makes anew, as in a set of listeners, is in the table already if the old code put it there.
      local is_repeated = merge.new:is_fresh(key) and next(rehearsed) ~= nil and not merge.new.live[key]
      if not is_repeated then merge_write(merge, object, key, rehearsed[key], made) end
    end
    for key, value in next, rehearsed do
      local is_dropped = written[key] == nil and type(key) == "string" and type(value) == "function"
      if is_dropped and merge.old:is_fresh(value) and is_one_kind(value, heap:get(object, key)) then heap:set(object, key, nil) end
    end
    remove_items(heap, object, removals[object] or NOTHING)
  end
  return merge.new.live, merge.made
end
