-- A chart as plain tables with RPE's own keys. A line's lists are fetched when first asked for, and all that was
-- fetched is handed back at the end. `_from` says which object of the chart a table began as.
local host = ...

local function beats_of(time)
  if type(time) ~= "table" then return tonumber(time) or host.ask("beats", time) end
  return time[1] + (time[3] == 0 and 0 or time[2] / time[3])
end
beats = beats_of

local Beat = { __tostring = function(own) return own[2] == 0 and tostring(own[1]) or ("%d:%d/%d"):format(table.unpack(own)) end }
for event, operator in pairs { add = "+", sub = "-", mul = "*", div = "/", mod = "%", eq = "==", lt = "<", le = "<=" } do
  Beat["__" .. event] = load("local beats = ... return function(a, b) return beats(a) " .. operator .. " beats(b) end")(beats_of)
end

local strict = {}
for _, owner in ipairs { "chart", "META", "tempo", "bookmark", "line", "layer", "extended", "note", "event", "control" } do
  strict[owner] = host.strict(owner)
end

local function adopt(items, owner)
  for _, item in ipairs(items) do
    for _, key in ipairs { "startTime", "endTime" } do
      if item[key] then setmetatable(item[key], Beat) end
    end
    setmetatable(item, strict[owner])
  end
  return items
end

local function adopt_layer(layer, owner)
  for key, events in pairs(layer) do setmetatable(adopt(events, "event"), { key = key }) end
  return setmetatable(layer, strict[owner])
end

-- The beats inserted and removed so far, which a list that is fetched later has yet to undergo.
local shifts = {}

-- In place, because the script may hold on to a list or to one of its items.
local function shift_list(shift, key, items, owner)
  local result = {}
  for index, entry in ipairs(host.ask("shifted", shift, key, items)) do
    result[index] = entry.was and items[entry.was] or {}
    for name, value in pairs(entry.fields) do rawset(result[index], name, value) end
  end
  table.move(adopt(result, owner), 1, math.max(#result, #items), 1, items)
end

local function shift_lists(shift, key, lists)
  if key == "notes" then return shift_list(shift, key, lists, "note") end
  for _, layer in ipairs(key == "eventLayers" and lists or key == "extended" and { lists } or {}) do
    for name, events in pairs(layer) do
      if #events > 0 then shift_list(shift, name, events, "event") end
    end
  end
end

function strict.line.__index(line, key)
  local lists = type(key) == "string" and host.ask("lists", rawget(line, "_from"), key)
  if not lists then return nil end
  if key == "eventLayers" then
    for _, layer in ipairs(lists) do adopt_layer(layer, "layer") end
  elseif key == "extended" then
    adopt_layer(lists, "extended")
  else
    adopt(lists, key == "notes" and "note" or "control")
  end
  for _, shift in ipairs(shifts) do shift_lists(shift, key, lists) end
  rawset(line, key, lists)
  return lists
end

local document, methods = host.ask("fields"), {}
local originals = table.move(adopt(document.lines, "line"), 1, #document.lines, 0, {})
adopt(document.BPMList, "tempo")
adopt(document.bookmarks, "bookmark")
setmetatable(document.META, strict.META)

function methods.add_line(fields)
  local line = setmetatable(host.ask("new_line"), strict.line)
  if #shifts > 0 then
    -- Beats that were inserted or removed before the line was made do not move its events.
    local earlier = shifts
    shifts = {}
    local _ = line.eventLayers
    shifts = earlier
  end
  for key, value in pairs(fields or {}) do line[key] = value end
  table.insert(document.lines, line)
  return line
end

function methods.seconds(time) return host.ask("seconds", document.BPMList, time) end
function methods.beat(seconds) return host.ask("beat", document.BPMList, seconds) end
function ease(easing, progress) return host.ask("ease", easing, progress) end

for _, name in ipairs { "split", "bake", "simplify", "merge", "stick" } do
  methods[name] = function(events, amount, from, to)
    local own = getmetatable(events)
    local result = adopt(host.ask(name, events, amount, from, to, own and own.key, document.BPMList), "event")
    table.move(result, 1, math.max(#result, #events), 1, events)
  end
end

for _, name in ipairs { "insert_beats", "remove_beats" } do
  methods[name] = function(at, count)
    local shift = { beats = host.ask(name, at, count), tempos = copy(document.BPMList) }
    if not shift.beats then return end
    -- A table that the script has put in two places must move only once in each.
    local seen = {}
    local function separate(holder, key)
      local value = rawget(holder, key)
      if type(value) ~= "table" then return end
      if seen[value] then return rawset(holder, key, copy(value)) end
      seen[value] = true
      if rawget(value, "startTime") then return end
      for inner in next, value do
        if inner ~= "father" then separate(value, inner) end
      end
    end
    separate(document, "lines")
    for _, line in ipairs(document.lines) do
      for _, key in ipairs { "notes", "eventLayers", "extended" } do
        if rawget(line, key) then shift_lists(shift, key, line[key]) end
      end
    end
    shift_list(shift, "bookmarks", document.bookmarks, "bookmark")
    shift_list(shift, "BPMList", document.BPMList, "tempo")
    shifts[#shifts + 1] = shift
  end
end

function strict.chart.__index(_, key)
  if key == "judgeLineList" then return document.lines end
  return methods[key] and function(self, ...)
    if self ~= document then host.fail(host.message("edit-needs-colon", "chart:" .. key)) end
    return methods[key](...)
  end
end
chart = setmetatable(document, strict.chart)

local chosen = host.selection or {}
selection = { notes = {}, events = {}, line = document.lines[chosen.line], seconds = chosen.seconds or 0 }
selection.beat = chart:beat(selection.seconds)
for index, at in ipairs(chosen.notes or {}) do
  selection.notes[index] = document.lines[at.line].notes[at.index]
end
for index, at in ipairs(chosen.events or {}) do
  local line = document.lines[at.line]
  selection.events[index] = (at.layer and line.eventLayers[at.layer] or line.extended)[at.key][at.index]
end

return function()
  local index_of = {}
  for index, line in ipairs(document.lines) do index_of[line] = index - 1 end
  for _, line in ipairs(document.lines) do
    -- Other lines' links stay with the original, even if its copy comes first.
    local original = originals[rawget(line, "_from") or -1]
    if original ~= line and index_of[original] then rawset(line, "_is_copy", true) end
    local father = rawget(line, "father")
    if type(father) == "table" then line.father = { index_of[father] or -1 } end
  end
  host.change("fields", document, shifts)
end
