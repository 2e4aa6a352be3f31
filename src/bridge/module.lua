-- `require("trowel")`. Everything that calls a script's own functions is here rather than in Rust, so that errors,
-- breakpoints and the time limit work in them as anywhere else.
local host = ...
local njin, ipairs, pairs, type, error, setmetatable, unpack = njin, ipairs, pairs, type, error, setmetatable, table.unpack
local ceil, min, getmetatable = math.ceil, math.min, getmetatable

local MOST_BEATS_AT_ONCE = 64

-- The Rust side of each object, kept where scripts cannot reach it.
local handles = setmetatable({}, { __mode = "k" })

-- The path that each was opened by.
local paths = setmetatable({}, { __mode = "k" })

local function wrap(handle, class, path, fields)
  handles[fields], paths[fields] = handle, path
  return setmetatable(fields, class)
end

-- Never called in tail position, or the error would miss the script's line.
local function checked(value, refusal)
  if refusal then error(refusal, 3) end
  return value
end

local Talk = {}
Talk.__index = Talk

local function perform(self, call)
  local callee = self.functions[call[1]]
  if callee then return callee(unpack(call, 2)) end
  host.warn(call[1])
end

local function settle(self)
  for call in handles[self].question, handles[self] do handles[self]:answer((perform(self, call))) end
end

local function advance(self, seconds)
  settle(self)
  local was_typing = handles[self]:is_typing()
  local calls = handles[self]:advance(seconds)
  for _, call in ipairs(calls) do perform(self, call) end
  if #calls > 0 or was_typing and not handles[self]:is_typing() then handles[self]:ask_ahead_again() end
  settle(self)
end

function Talk:update(dt) advance(self, dt or 0) end
function Talk:get(name) return handles[self]:get(name) end

function Talk:page()
  settle(self)
  return handles[self]:page()
end

function Talk:next()
  settle(self)
  local was_typing = handles[self]:is_typing()
  advance(self, nil)
  if was_typing then return end
  handles[self]:ask_ahead_again()
  settle(self)
  checked(nil, handles[self]:turn())
end

function Talk:choose(number)
  advance(self, nil)
  return handles[self]:choose(number)
end

local Level = {}
Level.__index = Level

for _, name in ipairs { "version", "size", "players", "messages" } do
  Level[name] = function(self) return handles[self][name](handles[self]) end
end
function Level:get(x, y, layer) return (checked(handles[self]:get(x, y, layer))) end
function Level:find(id, layer) return (checked(handles[self]:find(id, layer))) end

function Level:tilemap(entity, tiles, layer)
  local by_id = {}
  for id, tile in pairs(tiles) do
    if id ~= "default" then by_id[id] = tile end
  end
  checked(handles[self]:tilemap(entity, by_id, tiles.default, layer))
end

local Chart = {}
Chart.__index = Chart

for _, name in ipairs { "version", "length", "names" } do
  Chart[name] = function(self) return handles[self][name](handles[self]) end
end
function Chart:beat(seconds) return handles[self]:beat_at(seconds or self.seconds) end
function Chart:line(which, seconds) return (checked(handles[self]:line(which, seconds or self.seconds))) end
function Chart:notes(from, to) return handles[self]:notes(from, to) end

function Chart:stop()
  if self.sound then njin.sound_stop(self.sound) end
end

function Chart:play()
  local path, offset = handles[self]:song()
  self:stop()
  if path and path ~= self.song_path then self.sound, self.song_path = njin.sound_load(path), path end
  if self.sound then
    njin.sound_play(self.sound)
    host.lead_song(self.sound, 0)
  end
  -- The chart counts the silence at the start of an MP3, which njin's sounds leave out.
  self.song_silence = self.sound and host.encoder_silence(self.song_path) or 0
  self.seconds = self.song_silence - offset
end

function Chart:update(dt)
  local from, to = self.seconds, self.seconds + dt
  self.seconds = to
  if self.sound then
    local _, offset = handles[self]:song()
    host.lead_song(self.sound, to + offset - (self.song_silence or 0), dt)
  end
  if self.on_beat then
    local first = ceil(handles[self]:beat_at(from))
    for beat = first, min(ceil(handles[self]:beat_at(to)) - 1, first + MOST_BEATS_AT_ONCE) do self.on_beat(beat) end
  end
  if self.on_note then
    for _, note in ipairs(handles[self]:notes(from, to)) do self.on_note(note) end
  end
end

local trowel = {}

function trowel.dialogue(path, options)
  options = options or {}
  local self = wrap(checked(host.dialogue(path)), Talk, path, { functions = options.functions or {} })
  checked(handles[self]:begin(options.start, options.variables or {}))
  return self
end

function trowel.level(path)
  return wrap(checked(host.level(path)), Level, path, {})
end

function trowel.chart(path)
  return wrap(checked(host.chart(path)), Chart, path, { path = path, seconds = 0 })
end

local classes = { dialogue = Talk, level = Level, chart = Chart }
local open = { dialogue = trowel.dialogue, level = trowel.level, chart = trowel.chart }
-- Functions are never saved, and a song's fields hold only in the run that has loaded it.
local unsaved = { dialogue = { functions = true }, level = {}, chart = { sound = true, song_path = true, song_silence = true } }

local function describe(object)
  for kind, class in pairs(classes) do
    if handles[object] and getmetatable(object) == class then return host.describe(kind, paths[object], handles[object]) end
  end
end

-- The object that is being replaced goes on if it is of the same file, so that it keeps its functions and its song.
local function revive(description, fields, old)
  local kind, path = host.origin_in(description)
  if not open[kind] then return fields end
  local object = paths[old] == path and getmetatable(old) == classes[kind] and old or open[kind](path)
  for name, value in pairs(fields) do
    if not unsaved[kind][name] then object[name] = value end
  end
  host.resume(handles[object], description)
  return object
end
host.save_objects_with(describe, revive)

-- A file that runs again keeps its talk at its page, and its chart and song at their time.
Chart.play = host.once("play", Chart.play, {})
for _, name in ipairs { "dialogue", "level", "chart" } do trowel[name] = host.once(name, trowel[name], {}) end

package.preload.trowel = function() return trowel end
