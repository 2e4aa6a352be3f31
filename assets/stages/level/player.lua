-- The player. Click the game to play: arrows move, Space jumps, Down and Space drop through a plank.
-- The scene steers its body. To tune that, select the player's template there.
local Player = {}

function Player:on_start()
  self.home = njin.position(self.entity)
  local size = level.size()
  njin.camera_follow(camera, self.entity, { bounds = { x = 0, y = 0, w = size.x, h = size.y } })
end

function Player:on_update()
  local body = njin.platformer(self.entity) or njin.topdown(self.entity)
  if body.velocity.x ~= 0 then njin.sprite_flip(self.entity, body.velocity.x < 0) end
  if body.grounded == false then
    njin.anim_play(self.entity, body.velocity.y < 0 and "jump" or "fall")
  else
    njin.anim_play(self.entity, body.velocity:length() > 5 and "run" or "idle")
  end

  if self.is_hurt or njin.position(self.entity).y > level.size().y + 64 then
    self.is_hurt = false
    njin.set_position(self.entity, self.home)
  end
end

function Player:on_ui()
  njin.draw_text(tostring(score), vec2(28, 20), 44, 0.15, 0.17, 0.27)
end

return Player
