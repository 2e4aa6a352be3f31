-- Describes the `host` table to the code editor. It is never run.
local host = {}

--- Whatever the host remembers.
host.state = {}

--- The entity of that name in the scene.
---@param name string
---@return Entity?
function host.find(name) end

--- A new copy of the entity of that name, with its children.
---@param name string
---@param position? vec2|vec3
---@return Entity
function host.spawn(name, position) end

--- The handle of the entity's navmesh.
---@param entity Entity
---@return integer?
function host.navmesh(entity) end

--- The handle of the entity's agent.
---@param entity Entity
---@return integer?
function host.agent(entity) end

--- Gives the entity a script, as njin's script_attach does.
---@param entity Entity
---@param path string
function host.attach(entity, path) end

--- Takes the entity's script away.
---@param entity Entity
function host.detach(entity) end

--- Whether the entity has a script.
---@param entity Entity
---@return boolean
function host.attached(entity) end

--- How many entities have a script.
---@return integer
function host.count() end

--- A field of the entity's own self, without class defaults.
---@param entity Entity
---@param key string
function host.field(entity, key) end

--- Sets a field of the entity's self.
---@param entity Entity
---@param key string
function host.set_field(entity, key, value) end

--- A global of the scripts. Its name may have dots.
---@param name string
function host.get_global(name) end

--- Sets a global of the scripts. Its name may have dots.
---@param name string
function host.set_global(name, value) end

--- Gives the scripts a function of this name, which may have dots.
---@param name string
---@param body function
function host.register(name, body) end

--- Calls a global function. Gives whether that went well, and its result.
---@param name string
function host.call(name, ...) end

--- Runs a file in the scripts' globals.
---@param path string
function host.run_file(path) end

--- Runs code in the scripts' globals.
---@param code string
function host.run_string(code) end

--- The id under which the entity's state is saved.
---@param entity Entity
function host.save_id(entity) end

--- Sets the id under which the entity's state is saved.
---@param entity Entity
---@param id string
function host.set_save_id(entity, id) end

--- The saved state, in njin's JSON.
---@return string
function host.save_state() end

--- Takes up state that host.save_state gave.
---@param json string
function host.load_state(json) end

--- Chooses a language by the name of its file, such as "vi".
---@param name string
function host.set_language(name) end

--- Replaces the level on the next frame, and gives whether it loads.
---@param path string
---@param name? string Which level of an LDtk project.
---@return boolean
function host.load_level(path, name) end

--- The path of the present level.
---@return string
function host.level_path() end

--- The size of the present level, in pixels.
---@return vec2
function host.level_size() end

--- A property of the present level's map.
---@param name string
function host.level_property(name) end
