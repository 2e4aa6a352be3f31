### Reloading and debugging a game.

## Commands

script-restart-to-frame = Restart and Replay to This Frame
script-restart-to-frame-hint = Starts again with the code as it is now, and hurries through your input up to here.
script-start-in-scene = Start in the Current Scene
script-stop-on-errors = Stop on Errors
script-remove-breakpoints = Remove All Breakpoints
script-add-watch = Add Watch
script-edit-watch = Edit Watch
script-remove-watch = Remove Watch
script-copy-value = Copy Value

## Panels

script-section-watches = Watches
script-section-defaults = Class defaults
script-section-globals = Globals
script-section-files = Modules and scripts
script-watch = Expression to watch
script-watch-hint = A Lua expression, such as self.hp or #enemies.
script-breakpoint-elsewhere-if = { $place }, if
script-breakpoint-show = Show the line
script-starts-in = Starts in
script-status-error = At an error
script-code-at-error = At an error: { $cause }
script-code-needs-restart = Live, but an edit needs a restart
script-run-no-such-scene = { $count ->
        [0] The game has no scenes, so it cannot begin in "{ $name }".
       *[other] The game has no scene named "{ $name }". It has: { $known }.
    }

## Why a restart is needed

restart-more = { $count } more
restart-dismiss = Play on as it is
restart-has-run = `{ $name }` ran before you changed it, so what it set up is as it was.
restart-value-was-read = `{ $name }` was read when the game started, before you changed it.
restart-list-changed = The game has changed the list `{ $name }` of { $path } too, so your edit of it could not be taken.
restart-registered = What { $path } handed to other code when it loaded could not be brought up to date.
restart-function-removed = The game still holds a function that { $path } no longer has.
restart-coroutine = A coroutine is waiting inside the old code of the function at { $place }.
restart-function-outdated = The function at { $place } now needs a variable that the game's copy of it does not have.
restart-file-supplied = { $path } is there now, but was missing when the game asked for it.
restart-file-was-read = The game read { $path } before it changed.
restart-unrepeatable = { $path } fails when it runs a second time, so it cannot be reloaded.
