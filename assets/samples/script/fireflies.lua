-- Fireflies: click the game, then gather them with the arrow keys.
-- Change a number or a colour below while it runs.
-- The new code takes over at once, and your score and place stay.
local M = {}

local SPEED = 420
local DASH = 900
local REACH = 46
local SWARM = 14
local LANTERN = { 1.0, 0.72, 0.32 }
local FIREFLY = { 0.72, 1.0, 0.45 }
local SKY_TOP = { 0.04, 0.05, 0.16 }
local SKY_LOW = { 0.42, 0.22, 0.42 }

local WIDTH, HEIGHT = 1280, 720

local function mix(a, b, t)
  return a + (b - a) * t
end

local function glow(at, radius, colour, strength)
  local r, g, b = table.unpack(colour)
  for ring = 6, 1, -1 do
    local halo = radius * (1 + ring * ring / 12)
    njin.draw_circle(at, halo, r, g, b, 0.06 * strength)
  end
  njin.draw_circle(at, radius, r, g, b, strength)
end

local function new_firefly()
  return {
    at = vec2(njin.random_range(80, WIDTH - 80), njin.random_range(140, 600)),
    phase = njin.random_range(0, 100),
    age = 0,
  }
end

function M:on_start()
  self.save_id = "lantern"
  self.score = 0
  self.time = 0
  self.velocity = vec2()
  self.fireflies = {}
  self.ripples = {}
end

function M:on_fixed_update(dt)
  local wish = vec2(njin.axis("move_x"), njin.axis("move_y")):normalized()
  self.velocity = mix(self.velocity, wish * SPEED, 5 * dt)
  local at = njin.position(self.entity) + self.velocity * dt
  at.x = math.max(30, math.min(WIDTH - 30, at.x))
  at.y = math.max(30, math.min(HEIGHT - 30, at.y))
  njin.set_position(self.entity, at)
end

function M:on_update(dt)
  self.time = self.time + dt
  if njin.action_pressed("jump") then
    self.velocity = self.velocity:normalized() * (SPEED + DASH)
  end

  local lantern = njin.position(self.entity)
  for i = 1, SWARM do
    local fly = self.fireflies[i] or new_firefly()
    local t = self.time + fly.phase
    fly.age = fly.age + dt
    fly.at = fly.at + vec2(math.sin(t * 0.9), math.cos(t * 1.3)) * 50 * dt
    if fly.age > 1 and (fly.at - lantern):length() < REACH then
      self.score = self.score + 1
      table.insert(self.ripples, { at = fly.at, born = self.time })
      if self.score % 10 == 0 then njin.log("gathered", self.score) end
      fly = new_firefly()
    end
    self.fireflies[i] = fly
  end
  self.fireflies[SWARM + 1] = nil

  if self.ripples[1] and self.time - self.ripples[1].born > 0.5 then
    table.remove(self.ripples, 1)
  end
end

local function draw_sky(time)
  for y = 0, HEIGHT, 12 do
    local t = (y / HEIGHT) ^ 1.6
    local function part(i) return mix(SKY_TOP[i], SKY_LOW[i], t) end
    njin.draw_rect(0, y, WIDTH, 12, part(1), part(2), part(3))
  end
  for i = 1, 70 do
    local at = vec2(i * i * 97 % WIDTH, i * i * i * 31 % 431)
    njin.draw_circle(at, 1.5 + i % 2, 1, 1, 1, 0.4 + 0.3 * math.sin(time + i))
  end
  glow(vec2(1050, 150), 44, { 0.88, 0.9, 1 }, 1)
end

local function draw_hills()
  njin.draw_circle(vec2(220, 1240), 740, 0.17, 0.12, 0.29)
  njin.draw_circle(vec2(1020, 1440), 910, 0.13, 0.1, 0.25)
  njin.draw_circle(vec2(560, 2440), 1800, 0.06, 0.06, 0.15)
end

local function draw_grass(time)
  for x = 0, WIDTH, 11 do
    local tip = vec2(x + 10 * math.sin(time + x / 90), HEIGHT - 24 - x * x % 47)
    njin.draw_line(vec2(x, HEIGHT), tip, 4, 0.02, 0.03, 0.08)
  end
end

function M:on_render()
  draw_sky(self.time)
  draw_hills()
  for _, fly in ipairs(self.fireflies) do
    local flicker = 0.75 + 0.25 * math.sin(self.time * 5 + fly.phase)
    glow(fly.at, 7, FIREFLY, flicker * math.min(1, fly.age * 2))
  end
  for _, ripple in ipairs(self.ripples) do
    local t = (self.time - ripple.born) / 0.5
    njin.draw_circle(ripple.at, 10 + 80 * t, 1, 1, 0.8, 0.5 * (1 - t))
  end
  local at = njin.position(self.entity)
  glow(at, 22 + math.min(self.score, 40) / 4, LANTERN, 1)
  njin.draw_circle(at, 13, 1, 0.97, 0.85)
  draw_grass(self.time)
end

function M:on_ui()
  njin.draw_text("Fireflies " .. self.score, vec2(40, 28), 56, 1, 0.95, 0.85)
  if self.score == 0 then
    njin.draw_text("Arrows move, Space dashes", vec2(42, 88), 36, 1, 1, 1, 0.7)
  end
end

return M
