-- The yard is levels/yard.json. Open it and paint: the game changes as you do.
-- Trowel's own module, which njin does not have.
local trowel = require("trowel") ---@diagnostic disable-line: trowel-module

local yard = { level = trowel.level("levels/yard.json"), taken = {} }

-- The level's ids, and the tiles of art/tiles.png that show them.
yard.NOTHING, yard.COIN, yard.SPIKES, yard.GOAL, yard.GATE = 0, 2, 3, 10, 21
local GROUND = { [yard.NOTHING] = 8, default = 10 }
local THINGS = { [yard.COIN] = 16, [yard.SPIKES] = 12, [yard.GOAL] = 13, [yard.GATE] = 11 }
local TILE = 16

function yard.build()
  yard.taken = {}
  yard.level:tilemap(ground, GROUND)
  yard.level:tilemap(things, THINGS)
end

function yard.centre_of(cell)
  return vec2(cell.x + 0.5, cell.y + 0.5) * TILE
end

function yard.middle()
  return vec2(yard.level:size()) * TILE / 2
end

function yard.take(cell)
  yard.taken[cell.x .. "," .. cell.y] = true
  njin.tile_set(things, cell.x, cell.y, -1)
end

function yard.is_taken(cell)
  return yard.taken[cell.x .. "," .. cell.y]
end

function yard.coins_left()
  local count = 0
  for _, cell in ipairs(yard.level:find(yard.COIN)) do
    if not yard.is_taken(cell) then count = count + 1 end
  end
  return count
end

return yard
