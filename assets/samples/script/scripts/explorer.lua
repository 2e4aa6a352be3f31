-- The player of cellar.scene. Arrows walk, Shift dashes, P pauses.
-- Every coin opens the door.
local sounds = require("sounds")

local Explorer = {}

local DOOR, FLOOR = 11, 9
local KNOCK_SPEED = 260

function Explorer:on_start()
  self.save_id = "explorer"
  self.hearts, self.safe_for = 3, 0
  game.reset_score()
end

function Explorer:on_update(dt)
  local move = vec2(njin.axis("move_x"), njin.axis("move_y"))
  njin.topdown_input(self.entity, move, njin.action_pressed("dash"))

  local body, here = njin.topdown(self.entity), njin.position(self.entity)
  if move.x ~= 0 then njin.sprite_flip(self.entity, move.x < 0) end
  njin.anim_set(self.entity, "speed", body.velocity:length())
  if body.dashing then njin.particles_spawn(sparkle, here, 1) end

  local column, row = njin.tile_cell(map, here + body.facing * 12)
  if njin.tile_get(map, column, row) == DOOR and game.score() >= self.coins then
    njin.tile_set(map, column, row, FLOOR)
    njin.scene_fade("won")
  end

  self.safe_for = math.max(0, self.safe_for - dt)
  njin.sprite_visible(self.entity, self.safe_for % 0.2 < 0.1)
  if self.safe_for == 0 and not body.dashing then self:meet_slimes(here) end
end

function Explorer:meet_slimes(here)
  for _, other in ipairs(njin.overlap_rect(here.x - 4, here.y - 2, 8, 8)) do
    if game.is_enemy(other) then
      local away = (here - njin.position(other)):normalized()
      njin.topdown_set_velocity(self.entity, away * KNOCK_SPEED)
      njin.sound_play(sounds.hurt)
      self.hearts, self.safe_for = self.hearts - 1, 1
      if self.hearts == 0 then njin.scene_fade("lost") end
      return
    end
  end
end

function Explorer:on_ui()
  njin.ui_begin({ anchor = { 0, 0 }, pivot = { 0, 0 }, offset = { 20, 20 }, width = 260, navigable = false })
  njin.ui_label(njin.trf("coins", game.score(), self.coins))
  njin.ui_progress(self.hearts / 3)
  njin.ui_end()
end

return Explorer
