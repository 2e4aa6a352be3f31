format-lua = njin Lua script
script-kind = Script
script-summary = Write njin Lua beside the running game, which changes as you type.

## Commands

script-menu = Script
script-new = New Script
script-play = Play
script-pause = Pause
script-step = Step One Frame
script-restart = Restart
script-capture = Send Keys to the Game
script-save-state = Save Game State
script-load-state = Load Game State
script-copy-state = Copy Saved State as JSON
script-clear-console = Clear Console
script-game-menu = Game
script-step-back = Step Back One Frame
script-replay = Replay the Input from the Start
script-large = Play in the Tab
script-colliders = Show Colliders
script-camera = Show Camera Zone and Bounds
script-breakpoint = Toggle Breakpoint
script-step-over = Step Over
script-step-into = Step Into
script-step-out = Step Out
script-open-scene = Edit the Scene
script-save-stage = Save Stage as Scene…
script-choose-root = Choose Asset Root…
script-allow-io = Allow File Access in Asset Root
script-export-definitions = Export LuaLS Definitions…
script-copy-line = Copy Line
script-copy-log = Copy All

## Panels

script-code = Lua code
script-code-live = Live: the game runs this code
script-code-pending = Reloading
script-viewport = Game
script-status-starting = Starting
script-status-playing = Frame { $frame }
script-status-paused = Paused at frame { $frame }
script-status-stopped = Stopped
script-starting-advice = The game is starting.
script-stopped-advice = The game was stopped, and Problems says why. Mend the script and it carries on.
script-keys-free = Click the game or press F6 to play it
script-keys-captured = Keys go to the game. Esc leaves it.
script-console-empty = What the script writes with print or njin.log appears here.
script-inspector-self = self
script-inspector-transform = Transform
script-inspector-more = and more
script-code-waits = At a breakpoint: edits wait until the game goes on
script-bare-advice = Nothing is drawn yet. Draw in on_render, or choose a stage in the inspector.
script-stand-in-added = { $name } now stands in on the starter stage. Scene > Save Stage as Scene keeps it, and lets you edit it.
script-code-unused = The game has not loaded this file
script-status-replaying = Replay: { $frame } of { $count }
script-status-breakpoint = At a breakpoint
script-speed = Speed of the game
script-tape = Recorded input
script-tape-hint = Drag back to play the same input again with the code as it is now. A key takes over from there.
script-large-advice = The game is in the tab. F4 brings it back.
script-prompt = Lua prompt
script-prompt-hint = Lua to run in the game, such as self.speed = 200
script-entity = Entity
script-section-stack = Stack
script-section-variables = Variables
script-section-breakpoints = Breakpoints
script-section-stage = Stage
script-section-time = Time in a frame
script-milliseconds = { $count } ms
script-breakpoint-if = Line { $line }, if
script-breakpoint-hint = A Lua expression, such as self.hp < 1. With none, it always stops.
script-breakpoint-remove = Remove breakpoint
script-runs-in = Runs in
script-starter-fitting = { $name }, as suits the code
script-starter-platformer = Platformer starter
script-starter-topdown = Top-down starter
script-starter-spatial = 3D starter
script-starter-empty = Empty starter
script-root = Asset root
script-no-root = None until the script is saved
script-io = Allow io there
script-root-elsewhere = The asset root must be a folder that holds the script.
script-save-first = Save the script first, so that the scene can name it.
script-scene-elsewhere = The scene must be a new file in { $folder } or in its scenes folder.
script-choice-not-kept = That choice could not be stored: { $cause }.
script-state-saved = Game state saved.
script-nothing-loaded = Nothing was loaded: no running entity has a save_id that is in the saved state.
script-stage-not-started = The process that runs scripts could not be started: { $cause }.
script-stage-ended = The process that runs scripts ended unexpectedly ({ $cause }). Restart the game to go on.

## What the stage tells a script

script-wants-number = this must be a number
script-wants-integer = this must be an integer, which even 3.0 is not
script-wants-entity = this must be an entity, which is an integer
script-wants-string = this must be a string
script-wants-vec2 = this must be a vec2
script-wants-vec3 = this must be a vec3
script-wants-boolean = this must be true or false
script-wants-table = this must be a table
script-wants-function = this must be a function
script-wants-colour = this must be a table such as {"{"}1, 0, 0{"}"}
script-wants-point = this must be a vector or a table of numbers
script-wants-part = a vector has only x, y and, in 3D, z
script-argument = argument { $position }
script-ignored = njin ignores { $what }: { $wanted }
script-no-component = this does nothing, as the entity has no { $component }
script-dash-off = the body's dash_speed is 0, so it never dashes
script-bounds-unnamed = bounds needs the named keys x, y, w and h
script-unknown-key = njin has no key named "{ $name }", so this is never true
script-unknown-mousebutton = njin takes "{ $name }" for the left button
script-unknown-ease = njin has no ease named "{ $name }", and takes out_quad
script-unknown-action = the stage binds no action named "{ $name }"
script-unknown-axis = the stage binds no axis named "{ $name }"
script-unknown-clip = there is no clip or state named "{ $name }"
script-unknown-scene = the stage has no scene named "{ $name }"
script-unknown-parameter = no transition of the animator reads "{ $name }"
script-cannot-move = collision_move: entity { $entity } needs a transform and a box or circle collider
script-sound-not-loaded = sound_load: cannot load { $path }
script-widget-outside = ui: a widget or ui_end without ui_begin
script-panel-nested = ui: ui_begin inside a panel, which is closed now
script-no-translation = tr: no text for "{ $key }"
script-no-template = the scene has no entity named "{ $name }"
script-limit = { $what }: past Trowel's limit of { $limit }
script-missing-file = { $path } is not in the asset root
script-outside-root = { $path } lies outside the asset root
script-unusable-file = { $path } cannot be used: { $cause }
script-not-a-sheet = it is not a sprite sheet as Aseprite exports it
script-not-a-font = it is not a TrueType or OpenType font
script-condition-failed = the breakpoint's condition failed: { $cause }
script-not-a-class = The script must return a table. End it with a line such as `return M`.
script-class-hint = the class, with on_update and the other callbacks
script-time-limit = stopped: it ran for more than the limit of { $seconds } s
script-stuck = stopped: it ran for more than the limit of { $seconds } s and could not be interrupted, so the stage was ended. Look for a pattern that backtracks or a loop in __gc
script-memory-limit = not enough memory: the limit is { $megabytes } MB
script-entity-limit = there are too many entities: njin has room for 1048575
script-draw-limit = too much was drawn: the limit is { $limit } shapes and letters a frame
script-draw-outside = this shows nothing here; draw in on_render or on_ui
script-log-flood = { $count } more lines in this frame were dropped

## What the 3D stage tells a script

script-wants-name-or-index = this must be a name, or an integer from 0
script-not-finite = a number is not finite, or is past { $limit }, and is not used
script-transform-unusable = The 3D transform of entity { $entity } has a number that is not finite or is past a million, so it is left out.
script-transform-unnamed = a transform needs a vec3, or the named keys position, rotation and scale
script-draw3d-outside = this does nothing here; call it between begin_3d and end_3d
script-pass-out-of-phase = begin_3d: only on_render can open a pass, so this is ignored
script-pass-nested = begin_3d: a pass is open already, so this is ignored
script-pass-left-open = begin_3d without end_3d: the pass is closed at the end of on_render
script-no-strength = the fourth number of emission and rim is their strength, and is 0 if left out
script-too-many-lights = a pass has at most { $limit } lights, so this one is left out
script-unknown-morph = the model has no morph named "{ $name }"
script-model-not-loaded = model_load: cannot load { $path }
script-not-a-model = a model must be a glb, gltf or obj file
script-model-damaged = it is cut short, or its parts do not fit together
script-model-no-faces = it has no faces
script-model-not-finite = it holds numbers that are huge or not finite
script-model-too-large = it unpacks to more than the limit of { $megabytes } MB
script-model-too-many-meshes = it has more than the limit of { $limit } meshes
script-model-image = image { $number }
script-no-dynamic-body = this does nothing, as the entity has no dynamic body3d
script-body-shapeless = The body of entity { $entity } has no shape: a mesh needs a model that can be loaded, and a dynamic one must not be flat.
script-physics-failed = The 3D physics has failed, and stands still until the game is restarted: { $cause }
script-no-navmesh = there is no navmesh with this handle
script-no-agent = there is no agent with this handle
script-area-range = areas and filters are numbered from 0 to 15
script-too-many-agents = A navmesh has at most { $limit } agents. The rest stand still.
script-navmesh-too-large = The navmesh is too large to bake: at this cell_size the limit is about { $metres } m square, and { $triangles } triangles.
script-navmesh-failed = A part of the navmesh could not be baked: { $cause }

## Lints and help

lua-unknown-function = { $name } is not a function of njin.
lua-absent = njin's scripts have no { $name }.
lua-needs-io = { $name } is there only if the host allows io. Game > Allow File Access in Asset Root does that here.
lua-unknown-global = { $name } is not defined by this script, the others of its game, or the stage.
lua-unknown-host-function = { $name } is not defined here. If the game's C++ registers it, the stage needs a stand-in.
lua-unknown-callback = njin never calls { $name }. It has no callbacks for collisions, input or messages.
lua-copy-written = njin.{ $name } gives a copy, so this changes nothing.
lua-always-true = on_wall is -1, 0 or 1, and in Lua 0 is true as well. Compare it with 0.
lua-short-hop = { $name } is false in the frame of the press, so the jump is cut short at once.
lua-missing-argument = njin.{ $function } also needs { $name }.
lua-wrong-argument = njin.{ $function } raises an error here: { $name } must be of type { $wanted }, not { $found }.
lua-ignored-argument = njin.{ $function } silently ignores this: { $name } must be of type { $wanted }, not { $found }.
lua-ignored-key = njin.{ $function } silently ignores this. It reads the keys { $keys }.
lua-fix-spell = Change to { $text }
lua-fix-press = Count the press too
lua-fix-stand-in = Add a stand-in for { $name }
lua-kind-callback = callback
lua-kind-host = from the stage
lua-help-on_start = Runs once, before the entity's first update. A reload does not run it again.
lua-help-on_fixed_update = Runs with each fixed step, from 0 to 8 times a frame, after the bodies have moved. Takes the step's seconds.
lua-help-on_update = Runs once a frame, after timers and tweens. Takes the frame's scaled seconds.
lua-help-on_render = Draws in the world, through the camera and over the sprites.
lua-help-on_ui = Draws on the screen, and runs the ui functions.
lua-help-on_destroy = Runs when the entity is destroyed or loses this script.
lua-help-on_reload = Runs after new code of this script has loaded.
lua-help-on_load = Runs after saved state has been written into self.

## Saved state

script-save-duplicate = is the save_id of an earlier entity
script-save-not-finite = is not finite
script-save-not-text = is not UTF-8 text
script-save-cycle = refers back to a table that holds it
script-save-too-deep = is nested too deeply
script-save-function = is a function
script-save-coroutine = is a coroutine
script-save-userdata = is userdata
script-save-bad-key = has a key that is neither text nor an integer
script-save-too-large = The state is too large to save: the limit is { $megabytes } MB of memory.
script-load-other-script = { $id } was saved by { $saved } and is now run by { $now }
script-nothing-saved = The state is empty: njin saves only entities whose script sets self.save_id.

## trowel run

script-run-wrong-kind = Only a Lua script or a scene can be run, and the kind of this file is: { $kind }.
script-run-not-loaded = The script did not load, and nothing was written. The log says why.
script-run-stopped = The script ran out of time in frame { $frame }, and nothing was written.
script-run-raised = The script raised an error. The log says where.
script-run-output-taken = { $file } is already the script or another output. Give each output a file of its own.
offscreen-failed = The picture could not be drawn: { $cause }.
offscreen-device-lost = the graphics device was lost
offscreen-bad-size = each side must be from 1 to { $limit } pixels
