-- Finds, for each object that a run of a file has made, the one of the game that it is a new version of.
local helpers = ...

local next, type, rawequal, setmetatable = next, type, rawequal, setmetatable
local objects = helpers.objects
local kind_of, is_one_kind, fields_of, is_same = objects.kind_of, objects.is_one_kind, objects.fields_of, objects.is_same
local length_of, is_owned = objects.length_of, objects.is_owned

local Pairing = {}
Pairing.__index = Pairing
helpers.Pairing = Pairing

-- `rehearsed` is the `fields` of the rehearsal's pairing.
function Pairing.new(run, heap, rehearsed)
  return setmetatable({
    run = run,
    heap = heap,
    rehearsed = rehearsed or {},
    base = run.file.base,
    -- The game's object for each of the run's.
    live = {},
    -- The rest is by the game's object: the fields that the run gave it, what the code calls it, and for a list whose
    -- length has changed, where its items come from.
    fields = {},
    names = {},
    origins = {},
    -- For a table in which the edit has renamed a field, `{ from, to }`.
    renames = {},
    offers = {},
  }, Pairing)
end

function Pairing:is_fresh(value)
  return kind_of(value) and not self.heap.has[value] and not is_owned[value]
end

function Pairing:offer(live, made, name)
  -- A function that the game has dropped has nothing worth keeping.
  if not self:is_fresh(made) or not is_one_kind(live, made) or type(live) == "function" and not self.heap.has[live] then return end
  self.offers[#self.offers + 1] = { live = live, made = made, name = name }
end

-- For an object that was not seen when the file loaded, the rehearsal shows what it was like then.
local function base_from_rehearsal(self, live, made)
  local fields, now = fields_of(made), fields_of(live)
  for key, value in next, fields do
    if self:is_fresh(value) then fields[key] = self.live[value] or is_one_kind(now[key], value) and now[key] or value end
  end
  return fields
end

local function looks_unedited(old, new)
  for key, value in next, new do
    if not is_same(old[key], value) and not is_one_kind(old[key], value) then return false end
  end
  for key in next, old do
    if new[key] == nil then return false end
  end
  return true
end

-- A field counts as renamed if another with the same first value has taken its place.
local function rename_in(self, live, old, now, new)
  if self.run.is_rehearsal or type(live) ~= "table" or rawequal(live, self.run.file.roots) then return nil end
  local from, to = objects.replaced_name(old, new)
  -- A key that the old code no longer gives either was worked out from the game, and not written.
  local is_written = from and (self.rehearsed[live] or old)[from] ~= nil
  if is_written and now[to] == nil and objects.is_unedited(old[from], new[to], self.base) then return { from = from, to = to } end
end

local function accept(self, offer, new)
  local live, base = offer.live, self.base
  local old, now, retired = base[live], fields_of(live), self.run.file.retired[live] or {}
  self.live[offer.made], self.fields[live], self.names[live] = live, new, offer.name
  local length = length_of(new)
  if length ~= length_of(old) then
    local function read(object) return base[object] or fields_of(object) end
    local function is_known(a, b) return rawequal(self.live[b], a) end
    self.origins[live] = objects.align(old, new, function(a, b) return objects.is_alike(a, b, read, is_known) end)
  end
  local origins, rename = self.origins[live], rename_in(self, live, old, now, new)
  self.renames[live] = rename
  for key, made in next, new do
    local old_key = rename and rawequal(key, rename.to) and rename.from or self.live[key] or key
    if origins and type(key) == "number" and key >= 1 and key <= length then old_key = origins[key] end
    if old_key ~= nil and self:is_fresh(made) then
      local before, present = old[old_key], now[old_key]
      -- The game has dropped the object and put one of its own there, as a function that resets it would. Edits go to that.
      if base[before] and not self.heap.has[before] and is_one_kind(before, present) and not base[present] and not is_owned[present] then
        base[present], old[old_key], before = base[before], present, present
      end
      if before == nil then before = retired[old_key] end
      -- What the old code took from elsewhere is not the file's to change.
      local is_borrowed = self.rehearsed[live] and rawequal(self.rehearsed[live][old_key], before)
      if not is_borrowed then self:offer(before, made, type(key) == "string" and key or offer.name) end
    end
  end
end

-- Pairs what was offered, and all below it. Objects that look unedited go first, so that `current = levels[2]` in the
-- place of `current = levels[1]` is not taken for an edit of the first level.
function Pairing:finish()
  local doubtful, taken, doubtful_taken = {}, 0, 0
  while true do
    local offer, is_last_chance = self.offers[taken + 1], false
    if offer then
      taken = taken + 1
    else
      doubtful_taken = doubtful_taken + 1
      offer, is_last_chance = doubtful[doubtful_taken], true
    end
    if not offer then break end
    local live, made = offer.live, offer.made
    if not self.live[made] and not self.fields[live] then
      if not self.base[live] and self.run.is_rehearsal then self.base[live] = base_from_rehearsal(self, live, made) end
      local old, new = self.base[live], fields_of(made)
      if old and (is_last_chance or looks_unedited(old, new)) then
        accept(self, offer, new)
      elseif old then
        doubtful[#doubtful + 1] = offer
      end
    end
  end
  self.offers = {}
end
