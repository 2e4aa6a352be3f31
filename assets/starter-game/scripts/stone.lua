-- Flies the way that the player was facing, and turns a slime into a coin.
local round = require("round")

local Stone = {}

local FLIGHT_SECONDS = 0.7

function Stone:on_start()
  self.velocity = njin.topdown(player).facing * self.speed
  self.flown = 0
end

function Stone:on_update(dt)
  local here = njin.position(self.entity) + self.velocity * dt
  njin.set_position(self.entity, here)
  self.flown = self.flown + dt

  local slime = round.slime_near(here, 10)
  if slime then
    game.spawn("coin", njin.position(slime))
    njin.particles_spawn(sparkle, here, 16)
    njin.entity_destroy(slime)
  end
  if slime or self.flown > FLIGHT_SECONDS then njin.entity_destroy(self.entity) end
end

return Stone
