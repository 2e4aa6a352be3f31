-- edits: chart
-- Note spiral
-- Two strands of drags wind round each other on the current line, from the playhead on.
local BEATS, NOTES_PER_BEAT, TURNS, RADIUS = 4, 8, 2, 400

local line = selection.line or chart.lines[1]
local first, count = math.ceil(selection.beat), BEATS * NOTES_PER_BEAT

for step = 0, count do
  local share = step / count
  for strand = 0, 1 do
    local angle = (share * TURNS + strand / 2) * 2 * math.pi
    table.insert(line.notes, {
      type = 4,
      startTime = first + step / NOTES_PER_BEAT,
      positionX = math.floor(math.cos(angle) * RADIUS * (1 - 0.75 * share) + 0.5),
      -- A note that is nearer looks larger.
      size = math.floor((1 + 0.25 * math.sin(angle)) * 100 + 0.5) / 100,
    })
  end
end
print(("%d notes from beat %d"):format(2 * (count + 1), first))
