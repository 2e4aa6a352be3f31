-- edits: chart
-- Line path from equations
-- Moves the current line along these equations from the playhead on, in a free layer. `t` runs from 0 to 1.
local BEATS, STEPS_PER_BEAT, TOLERANCE = 8, 16, 0.5
local PATH = {
  moveXEvents = function(t) return 300 * math.sin(2 * math.pi * t) end,
  moveYEvents = function(t) return 120 * math.sin(4 * math.pi * t) end,
  rotateEvents = function(t) return -12 * math.sin(2 * math.pi * t) end,
}

local line = selection.line or chart.lines[1]
local first, count = math.ceil(selection.beat), BEATS * STEPS_PER_BEAT
local function rounded(number) return math.floor(number * 100 + 0.5) / 100 end

-- The first of RPE's four layers in which the line neither moves nor turns.
local function free_layer()
  for number = 1, 4 do
    line.eventLayers[number] = line.eventLayers[number] or {}
    local layer, is_free = line.eventLayers[number], true
    for key in pairs(PATH) do is_free = is_free and #(layer[key] or {}) == 0 end
    if is_free then return layer, number end
  end
  error("The line moves or turns in all four layers. Clear one of them first.")
end

local layer, number = free_layer()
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
print(("Layer %d follows the path from beat %d"):format(number, first))
