-- Glides along a loop around the place where it starts.
local Slime = {}

function Slime:on_start()
  local home, reach = njin.position(self.entity), self.reach
  local corners = { home - reach, home + reach * vec2(1, -1), home + reach, home + reach * vec2(-1, 1) }
  self.path = njin.spline_create(corners, { closed = true, owner = self.entity })
  self.follower = { speed = 36, ["end"] = "loop" }
end

function Slime:on_update(dt)
  njin.set_position(self.entity, njin.spline_follow(self.path, self.follower, dt))
end

return Slime
