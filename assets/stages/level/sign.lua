-- Shows its object's property `text` while the player stands at it.
-- As in the engine's dialogs, a text that begins with @ is a key of the language files.
local Touch = require("touch")

local Sign = { text = "" }

function Sign:on_ui()
  if self.text ~= "" and Touch.has_player(self) then
    njin.ui_begin({ id = "sign", anchor = { 0.5, 0.15 }, navigable = false })
    njin.ui_label(self.text:sub(1, 1) == "@" and njin.tr(self.text:sub(2)) or self.text)
    njin.ui_end()
  end
end

return Sign
