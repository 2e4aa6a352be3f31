-- edits: chart
-- Line path from equations
-- Moves the current line along these equations from the playhead on, in a new layer. `t` runs from 0 to 1.
local BEATS, STEPS_PER_BEAT, TOLERANCE = 8, 16, 0.5
local PATH = {
  moveXEvents = function(t) return 300 * math.sin(2 * math.pi * t) end,
  moveYEvents = function(t) return 120 * math.sin(4 * math.pi * t) end,
  rotateEvents = function(t) return -12 * math.sin(2 * math.pi * t) end,
}

local line = selection.line or chart.lines[1]
local first, count = math.ceil(selection.beat), BEATS * STEPS_PER_BEAT
local function rounded(number) return math.floor(number * 100 + 0.5) / 100 end

local layer = {}
for key, equation in pairs(PATH) do
  local events = {}
  for step = 1, count do
    events[step] = {
      startTime = first + (step - 1) / STEPS_PER_BEAT,
      endTime = first + step / STEPS_PER_BEAT,
      start = rounded(equation((step - 1) / count)),
      ["end"] = rounded(equation(step / count)),
    }
  end
  chart:simplify(events, TOLERANCE)
  layer[key] = events
end
table.insert(line.eventLayers, layer)
print(("Layer %d follows the path from beat %d"):format(#line.eventLayers, first))
