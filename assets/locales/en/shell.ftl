## Menus and commands

menu-file = File
menu-edit = Edit
menu-view = View
menu-help = Help
new = New…
open = Open…
open-folder = Open Folder…
open-by-path = Open by Path…
open-recent = Open Recent
open-sample = Open Sample: { $kind }
save = Save
save-as = Save As…
save-all = Save All
close-tab = Close Tab
close-other-tabs = Close Other Tabs
reopen-tab = Reopen Closed Tab
quit = Quit
undo = Undo
redo = Redo
cut = Cut
copy = Copy
paste = Paste
palette = Command Palette…
show-files = File Tree
show-side = Preview and Inspector
show-bottom = Bottom Panel
show-problems = Show Problems
earlier-versions = Earlier Versions…
show-history = Show History
next-tab = Next Tab
previous-tab = Previous Tab
split-right = Split Right
split-down = Split Down
show-console = Show Console
enlarge-preview = Enlarge Preview
preview-window = Preview in Its Own Window
preview-window-title = Preview - Trowel
show-hints = Show Hints Again
hide-hint = Hide This Hint
reset-layout = Reset Layout
theme-dark = Dark Theme
theme-light = Light Theme
theme-system = System Theme
scale-up = Larger Interface
scale-down = Smaller Interface
scale-reset = Normal Interface Size
manual = Manual
manual-title = Trowel Manual
manual-back = Back
manual-search = Search the manual
manual-nothing-found = No page has all of these words.
welcome = Welcome
about = About Trowel

## Large operations

operation-working = Working…
operation-progress = Progress
operation-cancelled = Cancelled. Nothing was changed.
operation-overtaken = The document changed while the command was running, so it was not carried out.
operation-failed = The command failed, and nothing was changed. { $cause }
level-selecting = Selecting cells
level-painting = Painting cells
chart-moving-passage = Moving the passage

## Common words

cancel = Cancel
close = Close
dismiss = Dismiss
try-again = Try Again
copy-message = Copy Message
percent = { $percent }%
quoted = “{ $text }”

## Welcome page

welcome-tagline = Dialogue, levels, charts and scripts, live in one window.
welcome-hint = Or drop files on this window. { $shortcut } finds any command.
welcome-new = New
welcome-sample = Sample
recent-files = Recent files
recent-files-none = The files that you open will be listed here.
sample-failed = The sample could not be copied to { $folder }: { $cause }.
about-licences = Trowel is free software under the MIT or Apache-2.0 licence. It includes the fonts Inter and JetBrains Mono (SIL Open Font License 1.1), and Droid Sans Fallback and Material Symbols (Apache-2.0).

## Tabs

untitled = Untitled { $number }
tab-group = Tab group
tab-saved = { $name } tab
tab-unsaved = { $name } tab, unsaved
close-named = Close { $name }
opening = Opening { $name }…
saving = Saving { $name }…
cannot-open = { $name } could not be opened
cannot-open-advice = Nothing was written. This tab tries again whenever the file changes.
drop-to-open = Drop to open

## Saving and outside changes

not-saved = { $file } was not saved. { $cause }
save-copied = Copied along: { $names }.
save-left-behind = Saved, but these files that it names are not found from its new folder: { $names }.
save-and-more = { $names } and { $count } more
save-as-open-elsewhere = Not saved: { $file } is open in another tab. Close that tab first, or choose another name.
save-as-misnamed = Not saved: { $file } would open as another kind of file. Give it the extension .{ $extension }.
save-as-over-source = Not saved: { $file } is the file that this document was imported from. Choose another name.
imported-title = { $name } (imported)
exported = Exported { $file }.
exported-with-losses = Exported { $file }, without:
export-failed = { $file } was not exported
export-over-open = Not exported: { $file } is open in Trowel. Choose another name.
exporting = Exporting { $name }…
file-now-other-kind = It now holds another kind of content ({ $kind }). Close this tab and open it again.
notice-conflict = Another program has changed this file, and this tab has unsaved changes. A reload can be undone.
notice-deleted = This file has been deleted or moved. The tab still holds its content.
notice-unreadable = Another program has changed this file, and the new version cannot be opened, so the tab shows the old one. { $cause }
notice-save-failed = Not saved. { $cause }
notice-renamed = This file has been renamed to { $name }.
notice-follow = Use the New Name
notice-open-new = Open the New Version
notice-this-tab = this tab
notice-on-disk = on disk
merged = Another program's changes to { $name } were merged with yours. Undo takes them back.
notice-reload = Reload from Disk
notice-overwrite = Overwrite File
watching-failed = Changes that other programs make to open files will be noticed only on saving: { $cause }.
session-unreadable = The last layout was not restored from { $file }. { $cause }
session-not-saved = The layout cannot be kept in { $file }: { $cause }.
window-failed = Trowel could not open its window: { $cause }

## Panels

panel-files = Files
panel-preview = Preview
panel-inspector = Inspector
panel-problems = { $count ->
        [0] Problems
       *[other] Problems ({ $count })
    }
panel-console = Console
panel-history = History
hide-panel = Hide Panel
preview-empty = Open a document to see it live.
inspector-empty = Open a document, then select something in it.
bottom-empty = Open a document to see its problems and history.
folder-empty = Nothing to show in this folder. Open another with the button above.
folder-none = Open a folder with the button above to browse its files.
problems-none = No problems found.
problem-counts = { $errors } { $errors ->
        [one] error
       *[other] errors
    }, { $warnings } { $warnings ->
        [one] warning
       *[other] warnings
    }
history-start = As opened
history-now = now
history-undone = undone

## Dialogs

palette-hint = Type the name of a command or a recent file
palette-new-hint = Choose a kind of document
palette-no-match = Nothing matches. Try fewer letters.
unsaved-title = { $count ->
        [one] Save your changes?
       *[other] Save the changes to { $count } documents?
    }
unsaved-advice = Changes that are not saved will be lost.
unsaved-save = { $count ->
        [one] Save
       *[other] Save All
    }
unsaved-discard = Don't Save
recovery-title = Recover unsaved work?
recovery-advice = Trowel did not close properly. This work opens as unsaved tabs; your files stay as they are until you save.
recovery-never-saved = Never saved
recovery-recover = Recover
recovery-later = Ask Next Time
recovery-discard = Discard
recovery-partial = Only part of the work on { $name } could be recovered. { $cause }
recovery-failed = The work in { $folder } could not be recovered, and has been left there. { $cause }
picker-open = Open a file
picker-open-folder = Open a folder
picker-save = Save as
picker-export = Export as { $format }
picker-new-project = Name the new project
picker-export-project = Export the project to a folder
picker-open-verb = Open
picker-save-verb = Save
picker-export-verb = Export
picker-replace-verb = Replace
picker-path = Path
picker-advice = Type or paste a path, or pick from the list.
picker-waiting = Choose in the system's file dialog.
picker-type-instead = Type a Path Instead
picker-new-folder = That folder does not exist. Confirm again to make it.
picker-no-folder = That folder does not exist.
picker-no-file = There is no file named { $name } there.
picker-exists = { $name } already exists. Replace it?
picker-supported = Supported files
picker-all = All files

## Earlier versions

versions-title = Earlier versions of { $name }
versions-advice = Restoring one can be undone, and changes the file only when you save.
versions-none = There are none yet. Trowel keeps one each time that it writes over this file.
versions-current = saved
versions-that = that version
versions-same = This version is what the tab shows.
versions-opens = This version opens as: { $kind }.
versions-unusable = This version cannot be restored into the tab, but you can save a copy of it. { $cause }
versions-restore = Restore
versions-copy = Save a Copy
versions-copied = Saved as { $file }, beside the file.
versions-no-document = It is not a document that Trowel edits.
versions-not-kept = The file was saved, but no copy could be kept under Earlier Versions: { $cause }.

## A file that does not parse

format-unparsed = Text
plain-text = Text of the file
unparsed-fault = This file opens as text until it is mended. { $cause }
unparsed-checking = This file opens as text until it is mended.
unparsed-go-to = Go to Error
unparsed-done = Mended. Save, and it opens in its own editor.
unparsed-save = Save and Open
unparsed-preview = The preview comes once the file is mended.
unparsed-inspector = File > Earlier Versions brings back a version that you saved with Trowel.

## An editor that has panicked

stopped-title = This editor has stopped
stopped-advice = Your work and the other tabs are safe. If it stops again, undo the last step before you restart it.
stopped-report = A report is in { $folder }. Nothing has been sent anywhere.
stopped-restart = Restart Editor

field-mixed = Mixed
field-not-a-number = “{ $text }” is not a number. Type one, or arithmetic on numbers such as 675/2.
field-not-finite = “{ $text }” divides by zero or is too large.

## The system

window-crashed = it stopped unexpectedly. Unsaved work will be offered at the next start.
graphics-none-works = no graphics adapter works here, not even one in software.
graphics-trying-next = Trowel could not draw with { $adapter }, and is trying the next adapter.
graphics-lost = The graphics device was lost, so the window was opened again. Your unsaved work is back in its tabs.
shutdown-unsaved-work = Some of your work is not saved.
