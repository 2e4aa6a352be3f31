-- The pause menu, and the screens at the end. self.title is set in the scene.
local Menu = {}

local LANGUAGES, NAMES = { "en", "vi" }, { "English", "Tiếng Việt" }

function Menu:on_update(dt)
  if self.title == "cellar.paused" and njin.action_pressed("pause") then
    self:pause(not self.is_open)
  end
end

function Menu:pause(is_open)
  self.is_open = is_open
  njin.set_time_scale(is_open and 0 or 1)
end

function Menu:on_ui()
  if not self.is_open then return end
  njin.ui_begin({ title = njin.tr(self.title), width = 520 })
  if self.title ~= "cellar.paused" then
    if njin.ui_button(njin.tr("cellar.again") .. "##again") then njin.scene_fade("cellar") end
  elseif njin.ui_button(njin.tr("cellar.resume") .. "##resume") or njin.ui_back() then
    self:pause(false)
  end
  local changed, index = njin.ui_choice("Language", language or 1, NAMES)
  if changed then
    language = index
    game.set_language(LANGUAGES[index])
  end
  njin.ui_end()
end

return Menu
