-- Walks to and fro. It hurts the player, unless the player lands on it.
-- Give an object the property `speed`, in pixels a second, to set its pace.
local Touch = require("touch")

local Walker = { direction = -1 }

local BOUNCE_SPEED = 240

function Walker:on_update(dt)
  local corner, size = Touch.area_of(self)
  local middle = corner + size / 2
  local ahead = middle + vec2(self.direction * (size.x / 2 + 3), 0)
  local body = njin.platformer(self.entity)
  local is_at_edge = body and body.grounded and not njin.raycast2d(ahead, ahead + vec2(0, size.y), self.entity)
  if is_at_edge or njin.raycast2d(middle, ahead, self.entity) then self.direction = -self.direction end
  if self.speed then
    njin.collision_move(self.entity, vec2(self.direction * self.speed * dt, 0))
  elseif body then
    njin.platformer_input(self.entity, self.direction)
  else
    njin.topdown_input(self.entity, vec2(self.direction, 0))
  end

  if not Touch.has_player(self) then return end
  local hero = njin.platformer(player)
  if hero and hero.velocity.y > 0 then
    njin.platformer_set_velocity(player, vec2(hero.velocity.x, -BOUNCE_SPEED))
    njin.entity_destroy(self.entity)
  else
    hurt_player()
  end
end

return Walker
