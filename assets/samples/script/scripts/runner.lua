-- The player of meadow.scene. Click the game to play it:
-- arrows run, Space jumps, Down drops through planks.
-- Edit as it runs, or Ctrl+drag a number.
-- To tune the jump, open meadow.scene and select the player.
local sounds = require("sounds")

local Runner = {}

local SPIKES = 12
local KNOCK_SPEED = 220

function Runner:on_start()
  self.home = njin.position(self.entity)
end

function Runner:on_update(dt)
  local jump = njin.action_pressed("jump")
  -- njin counts a key as held only from the next frame on.
  local held = jump or njin.action_held("jump")
  local drop = njin.action_pressed("drop") and self.on_plank
  njin.platformer_input(self.entity, njin.axis("move"), jump, held, drop)

  local body = njin.platformer(self.entity)
  njin.sprite_flip(self.entity, body.facing < 0)
  njin.anim_play(self.entity, self:clip_for(body))
end

function Runner:on_fixed_update(dt)
  local body, here = njin.platformer(self.entity), njin.position(self.entity)
  if body.jumped then njin.sound_play(sounds.jump) end
  if body.landed then njin.particles_spawn(dust, here + vec2(0, 7), 6) end

  self.on_plank = njin.tile_get(map, njin.tile_cell(map, here + vec2(0, 9))) == 4
  if njin.tile_get(map, njin.tile_cell(map, here)) == SPIKES or here.y > 300 then
    self:respawn()
  end
end

function Runner:clip_for(body)
  if not body.grounded then
    return body.velocity.y < 0 and "jump" or "fall"
  end
  return math.abs(body.velocity.x) > 5 and "run" or "idle"
end

function Runner:respawn()
  njin.sound_play(sounds.hurt)
  njin.set_position(self.entity, self.home)
  njin.platformer_set_velocity(self.entity, vec2(0, -KNOCK_SPEED))
  njin.sprite_tint(self.entity, 1, 0.4, 0.4)
  njin.after(0.4, function() njin.sprite_tint(self.entity, 1, 1, 1) end)
end

return Runner
