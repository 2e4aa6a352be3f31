-- A flickering light.
local Torch = {}

function Torch:on_update(dt)
  njin.light2d_set(self.entity, {
    color = { 1, 0.75, 0.45 },
    intensity = njin.random_range(3.6, 4.0),
    radius = 130,
  })
end

return Torch
