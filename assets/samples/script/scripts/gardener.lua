-- A robot makes its round of the flower beds while the day goes by. The arrows turn the camera.
-- Try Game > Show Navmesh and Show Paths, or drag a hedge in garden.scene: he finds a new way.
local M = { hours_a_second = 0.2, camera_distance = 11 }

local WEATHERS = { "clear", "overcast", "rain", "snow", "fog" }
local WATERING_SECONDS = 2.4

local function approach(value, goal, rate, dt)
  return value + (goal - value) * (1 - math.exp(-rate * dt))
end

function M:on_start()
  self.hour, self.weather, self.effects, self.angle = 9, 1, false, 0.4
  self.stride, self.walking, self.heading, self.waited = 0, 0, 0, 0
  self.beds, self.bed = { self.bed1, self.bed2, self.bed3, self.bed4 }, 1
  -- The component shows him in the editor. Here he is drawn by hand, to blend two clips.
  self.model = njin.model3d(self.entity).model
  njin.model3d_set(self.entity, { visible = false })
  njin.light3d_set { shadows = true, shadow_range = 24, fog_density = 0.009 }
  njin.nav3d_add_obstacle(self.navmesh, { position = njin.position3d(self.pond), radius = 1.9 })
  self:set_out()
end

function M:set_out()
  njin.nav3d_set_target(self.agent, njin.position3d(self.beds[self.bed]) + vec3(0, 0, 1.3))
end

function M:on_update(dt)
  self.hour = (self.hour + dt * self.hours_a_second) % 24
  self.angle = self.angle + njin.axis("turn") * dt * 1.5

  local velocity = njin.nav3d_velocity(self.agent)
  local speed = velocity:length()
  self.stride = self.stride + speed * dt / 1.8
  self.walking = approach(self.walking, math.min(speed, 1), 10, dt)
  if speed > 0.2 then
    local turn = (math.deg(math.atan(velocity.x, velocity.z)) - self.heading + 180) % 360 - 180
    self.heading = approach(self.heading, self.heading + turn, 9, dt)
  end

  if njin.nav3d_arrived(self.agent) then self.waited = self.waited + dt end
  if self.waited > WATERING_SECONDS then
    local bed = njin.position3d(self.beds[self.bed])
    njin.decal3d_add { position = bed, size = { 2.6, 1, 2 }, color = { 0.5, 0.55, 0.7 }, lifetime = 14, fade = 8 }
    self.bed, self.waited = self.bed % #self.beds + 1, 0
    self:set_out()
  end
end

function M:on_render()
  local feet = njin.character_position(self.entity)
  local focus = feet * 0.85 + vec3(0, 1.8, 0)
  local eye = focus + vec3(math.sin(self.angle), 0.3, math.cos(self.angle)) * self.camera_distance
  local sky = { hour = self.hour, season = 0.6, weather = WEATHERS[self.weather] }

  njin.begin_3d { position = eye, target = focus, fovy = 50 }
  njin.draw_sky3d(sky)
  njin.material3d_set { specular = 0, cast_shadows = false }
  njin.draw_plane3d({ 0, -0.25, 0 }, { 600, 600 }, { 0.45, 0.58, 0.33 })
  local dusk = math.min(1, 0.6 - 5 * njin.sky3d_sun_direction(sky).y)
  if dusk > 0 then
    for _, lantern in ipairs { self.lantern1, self.lantern2 } do
      njin.light3d_add { position = njin.position3d(lantern), color = { 1, 0.75, 0.4 }, intensity = 2 * dusk }
    end
  end
  njin.draw_model(self.model, { position = feet, rotation = { 0, self.heading, 0 } }, {
    anim = self.waited > 0 and "wave" or "idle",
    time = njin.elapsed(),
    blend_anim = "walk",
    blend_time = self.stride,
    blend = self.walking,
    morphs = { smile = 1 - self.walking, blink = njin.elapsed() % 3 < 0.12 and 1 or 0 },
  })
  njin.end_3d()
end

function M:on_ui()
  local changed
  njin.ui_begin { anchor = { 0, 0 }, pivot = { 0, 0 }, offset = { 16, 16 }, width = 340, navigable = false }
  changed, self.hour = njin.ui_slider("Hour", self.hour, 0, 24)
  changed, self.weather = njin.ui_choice("Sky", self.weather, WEATHERS)
  changed, self.effects = njin.ui_toggle("Effects", self.effects)
  njin.ui_end()
  if changed and self.effects then
    njin.post3d_set { ssao = 0.8, ssr = 1, shafts = 0.8, flare = 0.8, taa = true }
  elseif changed then
    njin.post3d_off()
  end
end

return M
