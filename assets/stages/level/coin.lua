-- Give an object the property `value` to make it worth more.
local Touch = require("touch")

local Coin = { value = 1 }

function Coin:on_update()
  if Touch.has_player(self) then
    add_score(self.value)
    njin.entity_destroy(self.entity)
  end
end

return Coin
