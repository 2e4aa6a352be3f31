-- Edit this while it runs: the new code takes over at once,
-- and `self` keeps its values.
local M = {}

local SPEED = 400

function M:on_start()
  self.save_id = "player"
end

function M:on_update(dt)
  local move = vec2(njin.axis("move_x"), njin.axis("move_y"))
  local step = move:normalized() * SPEED * dt
  njin.set_position(self.entity, njin.position(self.entity) + step)
end

function M:on_render()
  njin.draw_circle(njin.position(self.entity), 40, 0.25, 0.5, 0.95)
end

return M
