-- Once touched, this is where the player starts again.
local Touch = require("touch")

local Checkpoint = {}

function Checkpoint:on_update()
  if Touch.has_player(self) then set_checkpoint(njin.position(self.entity)) end
end

return Checkpoint
