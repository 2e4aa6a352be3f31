-- Lies there until the player picks it up.
local round = require("round")
local sounds = require("sounds")

local Coin = {}

function Coin:on_update()
  if (njin.position(player) - njin.position(self.entity)):length() < 12 then
    round.score = round.score + 1
    njin.sound_play(sounds.coin)
    njin.entity_destroy(self.entity)
  end
end

return Coin
