-- Makes a copy of a template now and then. The scene gives it `template` and `seconds`.
local Spawner = {}

function Spawner:on_start()
  self.waited = 0
end

function Spawner:on_update(dt)
  self.waited = self.waited + dt
  if self.waited >= self.seconds then
    self.waited = 0
    -- game.spawn is a host function, at the end of the list in main.scene.
    game.spawn(self.template, njin.position(self.entity))
  end
end

return Spawner
