-- Arrows walk. Gather the coins, talk to the keeper with Space, and reach the flag.
local yard = require("yard")

local Hero = {}

local coin, hurt = njin.sound_load("sounds/coin.wav"), njin.sound_load("sounds/hurt.wav")

function Hero:on_start()
  self.save_id, self.has_won = "hero", false
  yard.build()
  self:go_home()
end

function Hero:go_home()
  njin.set_position(self.entity, yard.centre_of(yard.level:players()[1] or { x = 1, y = 1 }))
end

function Hero:on_update(dt)
  njin.set_position(camera, yard.middle())
  local move = yard.page and vec2() or vec2(njin.axis("move_x"), njin.axis("move_y"))
  njin.topdown_input(self.entity, move)
  njin.anim_play(self.entity, move:length() > 0 and "run" or "idle")
  if move.x ~= 0 then njin.sprite_flip(self.entity, move.x < 0) end

  local here, cell = njin.position(self.entity), {}
  cell.x, cell.y = njin.tile_cell(ground, here + vec2(0, 3))
  local id = yard.level:get(cell.x, cell.y)
  if id == yard.COIN and not yard.is_taken(cell) then
    yard.take(cell)
    njin.sound_play(coin)
    njin.particles_spawn(sparkle, here, 14)
  elseif id == yard.GOAL and not self.has_won then
    self.has_won = true
    njin.particles_spawn(sparkle, here, 120)
    njin.ui_toast("You are through. Now make the yard your own.", 6)
  elseif id == yard.SPIKES or yard.touches_dancer and yard.touches_dancer(here) then
    njin.sound_play(hurt)
    self:go_home()
  end
  self.coins_left = yard.coins_left()
end

function Hero:on_ui()
  njin.draw_rect(8, 8, 330, 52, 0.06, 0.07, 0.12, 0.85)
  njin.draw_text("Coins left: " .. (self.coins_left or 0), vec2(24, 16), 36, 1, 0.9, 0.5)
end

return Hero
