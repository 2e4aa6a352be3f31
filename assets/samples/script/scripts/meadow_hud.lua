-- The score, and the flag that ends the run.
local Flag = {}

function Flag:on_update(dt)
  if self.is_reached then return end
  self.seconds = (self.seconds or 0) + dt
  local here = njin.position(self.entity)
  for _, other in ipairs(njin.overlap_rect(here.x - 8, here.y - 24, 16, 32)) do
    if other == player then
      self.is_reached = true
      njin.particles_spawn(sparkle, here, 80)
      njin.ui_toast(njin.trf("meadow.done", math.floor(self.seconds)), 5)
    end
  end
end

function Flag:on_ui()
  local text = njin.trf("coins", game.score(), self.coins)
  njin.draw_text(text, vec2(28, 20), 44, 0.15, 0.17, 0.27)
end

return Flag
