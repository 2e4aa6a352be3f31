-- The only entity of the scene "over".
local round = require("round")

local GameOver = {}

function GameOver:on_ui()
  njin.ui_begin({ title = "Game over" })
  njin.ui_label(string.format("Coins: %d", round.score))
  if njin.ui_button("Play again") then njin.scene_fade("play") end
  njin.ui_end()
end

return GameOver
