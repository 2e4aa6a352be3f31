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
script-keys-captured = Keys go to the game. Esc returns to the code.
script-console-empty = What the script writes with print or njin.log appears here.
script-inspector-empty = While the script runs, the fields of its self table appear here.
script-inspector-self = self
script-inspector-transform = Transform of entity { $entity }
script-inspector-more = and more
script-inspector-root = Modules load from
script-inspector-no-root = Nowhere yet. Save the script to use require.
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
script-not-built = njin.{ $name } is a real njin function, but Trowel cannot run its group ({ $group }) yet
script-not-a-class = The script must return a table. End it with a line such as `return M`.
script-class-hint = the class, with on_update and the other callbacks
script-time-limit = stopped: it ran for more than the limit of { $seconds } s
script-stuck = stopped: it ran for more than the limit of { $seconds } s and could not be interrupted, so the stage was ended. Look for a pattern that backtracks or a loop in __gc
script-memory-limit = not enough memory: the limit is { $megabytes } MB
script-entity-limit = there are too many entities: njin has room for 1048575
script-draw-limit = too much was drawn: the limit is { $limit } shapes and letters a frame
script-draw-outside = njin.{ $name } shows nothing here: draw in on_render or on_ui
script-log-flood = { $count } more lines in this frame were dropped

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

script-run-wrong-kind = Only a Lua script can be run, and the kind of this file is: { $kind }.
script-run-not-loaded = The script did not load, and nothing was written. The log says why.
script-run-stopped = The script ran out of time in frame { $frame }, and nothing was written.
script-run-raised = The script raised an error. The log says where.
script-run-output-taken = { $file } is already the script or another output. Give each output a file of its own.
offscreen-failed = The picture could not be drawn: { $cause }.
offscreen-bad-size = each side must be from 1 to { $limit } pixels
