-- edits: level
-- Maze
-- Fills the selection, or else the whole map, with a maze. The player starts at one corner, and the goal is the cell
-- that is furthest to walk to.
local FLOOR, GOAL = 1, 10

local area = selection.area or { x1 = 0, y1 = 0, x2 = level.width - 1, y2 = level.height - 1 }
assert(area.x2 - area.x1 >= 2 and area.y2 - area.y1 >= 2, "a maze needs at least 3 by 3 cells")
level:clear(area.x1, area.y1, area.x2, area.y2)

local trail, furthest = { { x = area.x1, y = area.y1 } }, { depth = 0 }
level:set(area.x1, area.y1, FLOOR)
while #trail > 0 do
  local here, open = trail[#trail], {}
  for _, step in ipairs { { 2, 0 }, { -2, 0 }, { 0, 2 }, { 0, -2 } } do
    local x, y = here.x + step[1], here.y + step[2]
    if x >= area.x1 and x <= area.x2 and y >= area.y1 and y <= area.y2 and level:get(x, y) == 0 then
      open[#open + 1] = { x = x, y = y }
    end
  end
  if #trail > furthest.depth then furthest = { x = here.x, y = here.y, depth = #trail } end
  if #open == 0 then
    trail[#trail] = nil
  else
    local next = open[math.random(#open)]
    level:line(here.x, here.y, next.x, next.y, FLOOR)
    trail[#trail + 1] = next
  end
end

level:set(furthest.x, furthest.y, GOAL)
table.insert(level.players, { x = area.x1, y = area.y1, inventory = "" })
print(("The goal is %d steps away"):format(2 * (furthest.depth - 1)))
