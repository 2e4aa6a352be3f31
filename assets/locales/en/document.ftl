## Places and severities

place-text = line { $line }, column { $column }
place-cell = cell ({ $x }, { $y })
severity-error = error
severity-warning = warning
severity-note = note

## Reading and writing files

file-is-folder = This is a folder, not a file.
file-not-regular = This is a device or a pipe, not a file.
file-not-found = There is no such file.
file-unreadable = The file could not be read: { $cause }.
file-too-large = The file is larger than the limit of 1 GB.
file-empty = The file is empty.
file-not-utf8 = The file is not UTF-8 text: the byte 0x{ $byte } cannot stand here. If it is text, save it as UTF-8.
unknown-kind = This is not a Mortar dialogue, a smilie# level, an RPE chart or a Lua script.
unknown-json-kind = This JSON has no `judgeLineList` (RPE chart), no `map` (smilie# level) and no `nodes` (compiled Mortar).
save-changed-on-disk = Another program has changed the file.
save-read-only = The file is read-only.
save-folder-gone = The folder { $folder } does not exist.
save-folder-read-only = The folder { $folder } may not be written to.
file-leads-outside = This is a link that leads out of its folder, so Trowel does not follow it unasked.
save-failed = The file could not be written: { $cause }. What was on disk is untouched.
save-unrelated = A different file of this name is already there.
save-name-twice = Two of the files that are written together would have this name.
save-companion-outside = { $name } would land outside the folder that the document is written to.
save-half-done = The write failed half way, and these files could not be put back: { $files }.
state-folder-unknown = no home folder is known; set TROWEL_HOME
versions-output-not-noted = The file was written, but writing it again may need --force, as Trowel could not note where it came from: { $cause }.
versions-entry-damaged = A part of it is missing from the state folder, or damaged.
side-file-unreadable = The .trowel-data file beside this one was not used. { $cause } If Trowel has to replace it, the old one is kept as .trowel-data.unreadable.
no-route = { $from } cannot be converted to { $to }.
job-crashed = Trowel hit an internal error: { $cause }.
history-reload = Reload from disk
history-import = Import { $name }
history-restore = Restore an earlier version
history-merge = Merge changes from disk
stored-newer = It was written by a newer Trowel (format version { $version }).
stored-unreleased = no release of Trowel wrote format version { $version }
stored-damaged = It is damaged: { $cause }.
recovery-write-failed = Unsaved work cannot be kept for crash recovery: { $cause }. Trowel keeps trying.

## JSON

json-truncated = The file ends early: expected { $expected }.
json-unexpected = Expected { $expected }, found `{ $found }`.
json-an-object = an object
json-an-array = an array
json-a-string = a string
json-a-number = a number
json-a-whole-number = a whole number
json-a-boolean = true or false
json-a-value = a value
json-a-key = a key in double quotes
json-a-closing-quote = a closing quote
json-a-colon = `:`
json-comma-or = `,` or `{ $close }`
json-the-end = the end of the file
json-bad-string = This string is not valid JSON: it holds a bad escape, a tab or a line break.
json-out-of-range = The number { $number } is out of range here.
json-too-deep = The file is nested deeper than the limit of { $limit } levels.
json-missing-key = This object has no `{ $key }`.
json-wrong-length = Expected { $expected } items, found { $found }.
json-in-key = In `{ $key }`: { $cause }

## Differences

difference-line = Line { $line }
difference-whole = The whole file
difference-side = Trowel's own data
difference-more = More differences follow.
difference-unseen = The content is the same. The two differ only in layout, or in the other files of the package.
save-in-use = Another program has the file open, or Windows protects it. Close it there and save again. What was on disk is untouched.
