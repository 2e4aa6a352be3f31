## What a script is told

edit-bad-argument = bad argument #{ $number } to '{ $method }': { $cause }
edit-unknown-field = there is no `{ $name }` that can be set
edit-needs-colon = write { $name }(...) with a colon
edit-wrong-kind = Scripts cannot edit this kind of file: { $kind }.
edit-other-kind = { $name } edits a { $wanted }, and this is a { $found }.
edit-would-not-open = The result could not be opened again, so nothing was changed. { $cause }
edit-needs-output = This file ({ $kind }) is converted on opening, so name another with -o.
edit-process-failed = The script's process ended without an answer: { $cause }.
edit-table-too-large = a table holds itself, is nested too deeply, or has more than 20 million values
edit-not-finite = a number is infinite or not a number
edit-not-utf8 = a string is not UTF-8
edit-not-data = a document cannot hold a { $kind }
edit-list-has-gaps = a list has a gap, or named keys as well; remove items with table.remove
edit-not-a-table = expected a table with named keys
edit-not-a-beat = { $value } is not a time: write 3.25, "3:1/4" or { "{" }3, 1, 4{ "}" }
edit-not-a-note-type = a note's type is 1, 2, 3 or 4
edit-hold-ends-early = a hold needs an endTime that is not before its startTime
edit-too-many-events = that would make more than a million events
edit-too-many-layers = a line may have at most { $limit } layers
edit-cell-outside = cell ({ $x }, { $y }) is outside 0 to { $limit }; level:resize makes room at the left or the top
edit-bad-size = the map would be { $width } by { $height }, and a side must be from 1 to { $limit }
edit-bad-orientation = expected "flip_x", "flip_y", "clockwise" or "anticlockwise"
edit-bad-action = an action has an unknown type, or lacks a key that its type needs
edit-no-field = a move needs `fx` and `fy`, the cell of a floating field
edit-no-element = node { $name } has no element { $number }
edit-no-entity = no entity is named { $name }

## The console

format-edit-script = Edit script
panel-automate = Automate
show-automate = Edit with Lua
automate-code = Lua that edits the document
automate-run = Run Edit Script
automate-cancel = Stop Edit Script
automate-keep = Open as a Script File
automate-examples = Examples
automate-scripts = Edit script
automate-advice = Lua here edits the document in front as `{ $global }`, in one undo step. Run it with { $shortcut }.
automate-running = Running { $name }…
automate-step = Run { $name }
automate-console = console
automate-done = Done. Undo takes it back.
automate-unchanged = Done. Nothing has changed.
automate-cancelled = Stopped. Nothing has changed.
automate-overtaken = The document changed while the script ran, so its result was dropped. Run it again.
automate-empty = Open a dialogue, a level, a chart, a scene or a script to edit it with Lua.
automate-file-preview = An edit script runs only when you ask. Save it in the project or the open folder, bring the document forward, and pick the script in the command palette.
automate-file-inspector = The first line says what it edits: chart, level, dialogue, scene or script. The second is its name in the palette.
