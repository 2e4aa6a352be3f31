-- Leads to the level that the map's property `next` names.
local Touch = require("touch")

local Exit = {}

function Exit:on_update()
  if not self.is_reached and Touch.has_player(self) then
    self.is_reached = true
    if not level.load_next() then njin.ui_toast("The end. Score: " .. score, 5) end
  end
end

return Exit
