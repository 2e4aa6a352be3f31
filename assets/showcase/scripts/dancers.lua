-- Each slime follows the line of its name in music/dance.json. Open that and bend a curve.
local trowel = require("trowel") ---@diagnostic disable-line: trowel-module
local yard = require("yard")

local Dancers = {}

-- The chart's screen, 1350 units wide, is about as wide as the yard.
local PIXELS_PER_UNIT, REACH = 0.25, 10

function Dancers:on_start()
  self.slimes = { Pip = pip, Mab = mab, Tod = tod }
  self.bounce = 0
  self.music = trowel.chart("music/dance.json")
  self.music.on_beat = function() self.bounce = 1 end
  self.music:play()

  function yard.touches_dancer(point)
    for _, slime in pairs(self.slimes) do
      if (njin.position(slime) - point):length() < REACH then return true end
    end
  end
end

function Dancers:on_update(dt)
  self.music:update(dt)
  if self.music.seconds >= self.music:length() then self.music:play() end
  self.bounce = math.max(0, self.bounce - dt * 4)

  for name, slime in pairs(self.slimes) do
    local line = self.music:line(name)
    njin.set_position(slime, yard.middle() + vec2(line.x, -line.y) * PIXELS_PER_UNIT)
    njin.set_rotation(slime, line.rotation)
    njin.set_scale(slime, 1 + 0.35 * self.bounce)
  end
end

return Dancers
