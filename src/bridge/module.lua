-- `require("trowel")`. Everything that calls a script's own functions is here rather than in Rust, so that errors,
-- breakpoints and the time limit work in them as anywhere else.
local host = ...
local njin, ipairs, pairs, type, error, setmetatable, unpack = njin, ipairs, pairs, type, error, setmetatable, table.unpack
local ceil, min = math.ceil, math.min

local MOST_BEATS_AT_ONCE = 64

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
  for call in self.raw.question, self.raw do self.raw:answer((perform(self, call))) end
end

local function advance(self, seconds)
  settle(self)
  local was_typing = self.raw:is_typing()
  local calls = self.raw:advance(seconds)
  for _, call in ipairs(calls) do perform(self, call) end
  if #calls > 0 or was_typing and not self.raw:is_typing() then self.raw:ask_ahead_again() end
  settle(self)
end

function Talk:update(dt) advance(self, dt or 0) end
function Talk:get(name) return self.raw:get(name) end

function Talk:page()
  settle(self)
  return self.raw:page()
end

function Talk:next()
  settle(self)
  local was_typing = self.raw:is_typing()
  advance(self, nil)
  if was_typing then return end
  self.raw:ask_ahead_again()
  settle(self)
  checked(nil, self.raw:turn())
end

function Talk:choose(number)
  advance(self, nil)
  return self.raw:choose(number)
end

local Level = {}
Level.__index = Level

for _, name in ipairs { "version", "size", "players", "messages" } do
  Level[name] = function(self) return self.raw[name](self.raw) end
end
function Level:get(x, y, layer) return (checked(self.raw:get(x, y, layer))) end
function Level:find(id, layer) return (checked(self.raw:find(id, layer))) end

function Level:tilemap(entity, tiles, layer)
  local by_id = {}
  for id, tile in pairs(tiles) do
    if id ~= "default" then by_id[id] = tile end
  end
  checked(self.raw:tilemap(entity, by_id, tiles.default, layer))
end

local Chart = {}
Chart.__index = Chart

for _, name in ipairs { "version", "length", "names" } do
  Chart[name] = function(self) return self.raw[name](self.raw) end
end
function Chart:beat(seconds) return self.raw:beat_at(seconds or self.seconds) end
function Chart:line(which, seconds) return (checked(self.raw:line(which, seconds or self.seconds))) end
function Chart:notes(from, to) return self.raw:notes(from, to) end

function Chart:stop()
  if self.sound then njin.sound_stop(self.sound) end
end

function Chart:play()
  local song, offset = self.raw:song()
  local path = self.path:gsub("[^/\\]*$", "") .. song
  self:stop()
  if song ~= "" and path ~= self.song_path then self.sound, self.song_path = njin.sound_load(path), path end
  if self.sound then njin.sound_play(self.sound) end
  self.seconds = -offset
end

function Chart:update(dt)
  local from, to = self.seconds, self.seconds + dt
  self.seconds = to
  if self.on_beat then
    local first = ceil(self.raw:beat_at(from))
    for beat = first, min(ceil(self.raw:beat_at(to)) - 1, first + MOST_BEATS_AT_ONCE) do self.on_beat(beat) end
  end
  if self.on_note then
    for _, note in ipairs(self.raw:notes(from, to)) do self.on_note(note) end
  end
end

local trowel = {}

function trowel.dialogue(path, options)
  options = options or {}
  local self = setmetatable({ raw = checked(host.dialogue(path)), functions = options.functions or {} }, Talk)
  checked(self.raw:begin(options.start, options.variables or {}))
  return self
end

function trowel.level(path)
  return setmetatable({ raw = checked(host.level(path)) }, Level)
end

function trowel.chart(path)
  return setmetatable({ raw = checked(host.chart(path)), path = path, seconds = 0 }, Chart)
end

package.preload.trowel = function() return trowel end
