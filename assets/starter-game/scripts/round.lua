-- What the scripts share. Every require of this file gives the same table.
local round = {
  score = 0,
  lives = 0,
  -- The living slimes: the keys are their entities.
  slimes = {},
}

local LIVES = 3

function round.begin()
  round.score = 0
  round.lives = LIVES
end

-- A slime within `reach` pixels of `position`, or nil.
function round.slime_near(position, reach)
  for slime in pairs(round.slimes) do
    if (njin.position(slime) - position):length() < reach then return slime end
  end
  return nil
end

return round
