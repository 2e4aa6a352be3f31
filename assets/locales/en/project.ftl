## The project file

format-project = Trowel project
project-no-version = A project file needs `"{ $key }": 1`.
project-bad-value = `{ $path }` cannot be read: { $cause }.
project-bad-chart-format = Charts cannot be exported as “{ $name }”. The choices are pez, rpe and phigros.
project-path-outside = { $path } is outside the project's folder.
project-missing-file = { $path } is missing.
project-missing-translation = { $path } is missing, and the project lists its language.
project-too-many-files = The folder has more than the limit of { $limit } files, so some are left out. Exclude folders in the project's settings or in a .gitignore.
project-only-imported = Trowel does not write this format. Open the file and save it as a chart first.

## Commands

menu-project = Project
project-new = New Project…
project-open = Open Project…
project-close = Close Project or Folder
project-settings = Project Settings
project-start = Open Start Scene
quick-open = Go to File…
project-search = Search in Project
project-problems = Check Project
project-export = Export Project
project-export-to = Export Project To…
project-stop-export = Stop Exporting
files-new-file = New File Here…
files-new-folder = New Folder…
files-rename = Rename or Move File…
files-trash = Move File to Trash…

## New and recent projects

project-default-name = My Game
template-hint = What should the project begin with?
template-empty = Nothing, or the files already in the folder
template-game = A small game: level, dialogue, music and scripts
template-lua-game = A plain Lua game that spawns enemies, shots and coins
template-dialogue = A dialogue in two languages
template-levels = A set of smilie# levels
template-charts = A chart with its song
template-folder-taken = The folder { $folder } is not empty. Choose another name.
recent-projects = Recent projects
quick-open-hint = Type part of a file's name or path

## Settings

project-game = Game
project-game-advice = Paths are relative to the project's folder. Scripts' own paths begin at the asset root.
project-start-scene = Start scene
project-pick-scene = Choose a Scene…
project-asset-root = Asset root
project-content = Content
project-content-advice = Languages are the names of dialogue folders, such as en, de, zh-Hans. Excluded paths are not searched, checked or exported. Separate either with commas.
project-locales = Languages
project-source-locale = Source language
project-exclude = Excluded
project-export-title = Export
project-export-advice = Dialogue is compiled, charts are packed and levels are checked and copied.
project-export-folder = Folder
project-export-charts = Charts as
project-export-others = Copy other files
project-rules = Playtest rules
project-rules-advice = For every level that has not been given rules of its own.
project-preview = Open the start scene to see the game.
project-inspector = Settings take effect when you save. Your tabs and layout are kept elsewhere, so this file suits version control.

## Search, problems and export

panel-search = Search
panel-project-problems = Project problems
project-none = Open a project or a folder first.
project-reading = { $count ->
    [0] Reading the project…
   *[other] Reading the project: { $count } to go
}
project-no-problems = { $count ->
    [one] No problems in 1 file.
   *[other] No problems in { $count } files.
}
search-find = Find in project
search-replacement = Replace with
search-case = Match case
search-word = Whole word
search-pattern = Regular expression
search-replace = Replace All…
search-count = { $count ->
    [one] 1 match
   *[other] { $count } matches
}
search-first = The first { $count } matches
search-advice = Finds words in dialogue, scripts, level messages and chart names, unsaved tabs included.
search-chart-line = line { $index }
project-exported = { $count ->
    [one] Exported 1 file to { $folder }
   *[other] Exported { $count } files to { $folder }
}
project-export-over-sources = { $folder } holds files of the project. Export to an empty folder, or to one outside it.
project-export-clash = This and { $other } would be exported under one name.
project-export-removed = Removed, as it is no longer exported.
project-no-start-scene = This project has no start scene. Choose one in Project > Project Settings, or as start_scene in its file.
project-export-no-game = The scripts, scenes and their files are left out, as the project has no start scene. Choose one in Project > Project Settings.
project-export-kept = It is no longer exported, but was changed after the last export, so it stays.
project-export-not-removed = It is no longer exported, but could not be removed: { $cause }.
project-export-no-record = The list of exported files could not be written, so the next export cannot remove stale ones: { $cause }.
project-export-left-out = It names { $path }, which is hidden or excluded, and so is not exported.
project-export-unsaved = Nothing was exported, because this tab could not be saved.

## Files

files-new-file-title = New file
files-new-folder-title = New folder
files-rename-title = Rename or move { $name }
files-path = Path
files-name-advice = Relative to { $folder }. Folders on the way are made.
files-create = Create
files-rename-button = Rename
files-bad-name = A name cannot be empty, end with a dot, be one that Windows keeps for itself (such as con or nul), or hold any of < > : " | ? *
files-name-taken = Something of that name is there already.
files-language-refused = The language { $locale } could not follow. { $cause }
files-languages-followed = Renamed in the other languages too: { $languages }
files-into-itself = A folder cannot be moved into itself.
files-out-of-reach = It names { $name }, which it will no longer be able to reach.
files-rename-unlisted = Nothing can be renamed, as references to it might be missed. { $cause }
files-not-rewritable = The name in it cannot be changed, as the file is damaged or in an encoding that Trowel cannot write.
files-trash-title = Move { $name } to the trash?
files-trash-advice = You can bring it back from the system's trash. What refers to it will show under Project problems.
files-trash-button = Move to Trash
review-looking = Looking through the project…
review-move-title = Rename { $from } to { $to }
review-moves-title = Rename { $count } files
review-replace-title = { $count ->
    [0] Nothing would change
    [one] Replace in 1 file?
   *[other] Replace in { $count } files?
}
review-advice = In an open tab this is one undo step. Other files keep their present content under File > Earlier Versions.
review-more-remarks = And { $count } more.
review-now = now
review-after = afterwards
review-replace = Replace
review-move = { $count ->
    [one] Rename and Update 1 File
   *[other] Rename and Update { $count } Files
}
review-move-only = Rename Only
review-overtaken = A tab changed or was being saved meanwhile, so nothing was done. Try again.
review-step-move = Follow a renamed file
review-step-replace = Replace in project

## Pictures and sounds

media-fit = Fit the Picture (F)
media-pixels = { $width } × { $height } pixels
media-picture = Picture
media-play = Play (Space)
media-pause = Pause (Space)
media-seconds = { $position } of { $length } s, { $rate } Hz
media-waveform = Waveform
media-new-chart = New Chart from This Song

## The trowel module

bridge-wrong-kind = { $path } is another kind of file: { $kind }
bridge-no-function = The dialogue calls { $name }, which is not among the `functions` given to trowel.dialogue.
bridge-no-tilemap = that entity has no tilemap
bridge-no-line = the chart has no such line { $name }
bridge-bad-layer = a layer is "map" or "decoration"
bridge-completion = Trowel only, not njin
panel-game = In game
project-showcase = Open the Showcase
showcase-title = See them work together
showcase-summary = A small game whose yard, dialogue and dancing slimes come from the other three editors. Edit any of them while it runs.
definition-hint = Several files define it
