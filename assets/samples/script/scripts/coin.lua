-- Bobs until the player touches it. add_score stands in for the game's C++.
local sounds = require("sounds")

local Coin = {}

local BOB_PIXELS = 1.5

function Coin:on_start()
  self.home = njin.position(self.entity)
end

function Coin:on_update(dt)
  local bob = math.sin(njin.elapsed() * 3 + self.home.x) * BOB_PIXELS
  njin.set_position(self.entity, self.home + vec2(0, bob))

  if (njin.position(player) - self.home):length() < 12 then
    add_score(1)
    njin.sound_play_at(sounds.coin, self.home)
    njin.particles_spawn(sparkle, self.home, 12)
    njin.entity_destroy(self.entity)
  end
end

return Coin
