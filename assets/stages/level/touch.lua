-- What the scripts of a level's objects share.
local Touch = {}

-- The top left and the size of an object: its own area, or a small box that stands on its point.
function Touch.area_of(script)
  local here = njin.position(script.entity)
  local size = script.level_object and script.level_object.size or vec2()
  if size.x > 0 then return here - size / 2, size end
  size = vec2(10, 10) * njin.scale(script.entity)
  return here - vec2(size.x / 2, size.y), size
end

function Touch.has_player(script)
  local corner, size = Touch.area_of(script)
  for _, other in ipairs(njin.overlap_rect(corner.x, corner.y, size.x, size.y)) do
    if other == player then return true end
  end
  return false
end

return Touch
