-- What the keeper says is dialogue/keeper.mortar. He stands on the level's first message.
local trowel = require("trowel") ---@diagnostic disable-line: trowel-module
local yard = require("yard")

local Keeper = {}

local REACH = 26
local bell = njin.sound_load("sounds/coin.wav")

-- What the dialogue's own functions do.
local functions = { coins_left = yard.coins_left }

function functions.has_every_coin()
  return yard.coins_left() == 0
end

function functions.chime()
  njin.sound_play(bell)
end

function functions.open_gate()
  for _, cell in ipairs(yard.level:find(yard.GATE)) do
    yard.take(cell)
    njin.particles_spawn(sparkle, yard.centre_of(cell), 40)
  end
end

function Keeper:on_start()
  self.talks = 0
  function functions.has_met() return self.talks > 1 end
end

function Keeper:on_update(dt)
  self.sign = yard.level:messages()[1] or { x = 2, y = 1, text = "" }
  njin.set_position(self.entity, yard.centre_of(self.sign))
  self.is_near = (njin.position(hero) - njin.position(self.entity)):length() < REACH

  if self.talk then
    self.talk:update(dt)
    if njin.action_pressed("talk") then self.talk:next() end
    self.page = self.talk:page()
    if not self.page then self.talk = nil end
  elseif self.is_near and njin.action_pressed("talk") then
    self.talks = self.talks + 1
    self.talk = trowel.dialogue("dialogue/keeper.mortar", { functions = functions })
  end
  yard.page = self.page
end

function Keeper:on_ui()
  if not (self.page or self.is_near) then return end
  local options = self.page and self.page.options or {}
  njin.ui_begin({ anchor = { 0.5, 1 }, pivot = { 0.5, 1 }, offset = { 0, -20 }, width = 1000, navigable = #options > 0 })
  njin.ui_label(self.page and self.page.shown or self.sign.text)
  for number, option in ipairs(options) do
    if njin.ui_button(option.text, option.enabled) then self.talk:choose(number) end
  end
  njin.ui_end()
end

return Keeper
