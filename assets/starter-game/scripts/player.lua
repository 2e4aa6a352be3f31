-- The arrows walk, and Space throws a stone. Click the game first, so that it gets the keys.
-- Edit any script while the game runs: the new code takes over at once.
local round = require("round")
local sounds = require("sounds")

local Player = {}

local SAFE_SECONDS = 1.5

function Player:on_start()
  self.safe_for = 0
  round.begin()
end

function Player:on_update(dt)
  local here = njin.position(self.entity)
  local move = vec2(njin.axis("move_x"), njin.axis("move_y"))
  njin.topdown_input(self.entity, move)
  njin.anim_play(self.entity, move:length() > 0 and "run" or "idle")
  if move.x ~= 0 then njin.sprite_flip(self.entity, move.x < 0) end

  if njin.action_pressed("throw") then
    game.spawn("stone", here)
    njin.sound_play(sounds.throw)
  end

  self.safe_for = math.max(0, self.safe_for - dt)
  njin.sprite_visible(self.entity, self.safe_for % 0.2 < 0.1)
  if self.safe_for == 0 and round.slime_near(here, 10) then self:get_hurt() end
end

function Player:get_hurt()
  njin.sound_play(sounds.hurt)
  self.safe_for = SAFE_SECONDS
  round.lives = round.lives - 1
  if round.lives == 0 then njin.scene_fade("over") end
end

function Player:on_ui()
  local text = string.format("Coins %d    Lives %d", round.score, round.lives)
  njin.draw_rect(0, 0, 500, 56, 0.1, 0.1, 0.2, 0.85)
  njin.draw_text(text, vec2(24, 8), 40, 1, 1, 1)
end

return Player
