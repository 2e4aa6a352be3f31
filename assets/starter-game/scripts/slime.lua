-- Creeps towards the player. The scene's template gives it `speed`.
local round = require("round")

local Slime = {}

function Slime:on_start()
  round.slimes[self.entity] = true
end

function Slime:on_update(dt)
  local here = njin.position(self.entity)
  local towards = (njin.position(player) - here):normalized()
  njin.set_position(self.entity, here + towards * self.speed * dt)
end

function Slime:on_destroy()
  round.slimes[self.entity] = nil
end

return Slime
