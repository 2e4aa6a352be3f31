-- Sends the player back to the last checkpoint.
local Touch = require("touch")

local Hazard = {}

function Hazard:on_update()
  if Touch.has_player(self) then hurt_player() end
end

-- A hazard that is drawn as a rectangle in the level has no sprite.
function Hazard:on_render()
  if self.level_object and self.level_object.size.x > 0 then
    local corner, size = Touch.area_of(self)
    njin.draw_rect(corner.x, corner.y, size.x, size.y, 0.9, 0.25, 0.15, 0.6)
  end
end

return Hazard
