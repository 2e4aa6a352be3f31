local M = { speed = 1e2, tint = { 1, 0.5, 0 } } --[==[ Größe 好😱 ]==]
local maths = require("math")

function M:on_update(dt)
  local at <const> = njin.position(self.entity)
  print(at, maths.pi, [[a
b]])
  for step = 1, 0x3 do
    if njin.key_held("left") then goto next end
    njin.draw_text('Vi\u{1ec7}t\n' .. [[x]], njin.vec2(at.x, step), 8, { 1, 0, 0, 1 })
    ::next::
  end
end

return M
