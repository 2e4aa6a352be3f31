cli-output-failed = The results could not be written: { $cause }.
cli-check-summary = { $files } { $files ->
        [one] file
       *[other] files
    } checked: { $errors } { $errors ->
        [one] error
       *[other] errors
    }, { $warnings } { $warnings ->
        [one] warning
       *[other] warnings
    }.
cli-check-unreadable = { $summary } { $count } could not be read.
cli-unknown-format = the formats are { $known }
cli-format-unclear = The name { $file } does not say which format to write. Give it with --to.
cli-would-replace-source = { $file } is the file being converted. Choose another name for the result.
cli-lost = lost: { $loss }
cli-needs-force = { $file } exists, and the result loses what is listed above. To replace it all the same, add --force.
cli-unrelated = { $file } exists, and is not an unedited result of the same input. To replace it all the same, add --force.
cli-output-in-use = { $file } is one of the files that the input uses. To replace it all the same, add --force.
cli-copied = copied along: { $name }
cli-left-behind = not found from the new folder: { $name }
play-wrong-kind = Only a dialogue can be played. This is: { $kind }.
play-option-closed = Option { $number }, "{ $text }", is closed.
play-ended = The dialogue has ended, so option { $number } of --choose is left over.
play-no-such-option = There is no option { $number }: this choice has 1 to { $count }.
tempo-summary = { $bpm } BPM, offset { $offset } ms
tempo-section = From beat { $beat }, at { $seconds } s: { $bpm } BPM
tempo-doubtful = Doubtful. { $reason }
tempo-runner-up = Or: { $summary }
tempo-none = No steady beat was found in { $file }.
solve-wrong-kind = Only a level can be solved, and { $file } is of another kind: { $kind }.
solve-move = Player { $player }: { $direction ->
        [Up] up
        [Right] right
        [Down] down
       *[Left] left
    }
solve-pick = , to ({ $x }, { $y })

help-trowel = An editor for Mortar dialogue, smilie# levels, Re:PhiEdit charts and njin Lua scripts.
help-check-json = Print the problems as JSON
help-convert-to = The format to write; by default the one that OUTPUT's extension names
help-force = Replace whatever is in the way, keeping it as an earlier version
help-edit-lua = The Lua to run
help-edit-script = A file of Lua to run
help-edit-output = Where to write the result; by default over FILE
help-export-project = A project file, or a folder
help-export-output = The folder to build into; by default the one in the project's settings
help-trowel-paths = Files or a folder to open in the window
help-trowel-new-window = Open them in a window of their own, even if Trowel is running
help-check = List the problems in files, or in all those of a project or a folder
help-convert = Load a file and save it, in the same format or another
help-play = Print what the player of a dialogue would read
help-solve = Search for a shortest solution of a level, or of each level in a folder
help-render = Draw a dialogue's graph, a level or a chart's preview as a PNG picture, or a chart as an MP4 video
help-sample = Print the state of a chart's lines at given times, as JSON
help-run = Run a script for a number of frames
help-edit = Edit a document with Lua
help-export = Build a project's dialogue, charts and levels into a folder
help-play-start = The node to start at; by default Start, or else the first
help-play-choose = The option to take at each choice in turn, counted from 1
help-render-output = The picture or the video to write
help-render-at = The time to draw a chart at, in chart seconds
help-run-script = A Lua script, a scene, or a project with a start scene
help-run-frames = How many frames of 1/60 s to run
help-run-save-state = Write the saved state after the last frame, in njin's JSON
help-run-screenshot = Write a picture of the last frame
help-run-root = Load files from this folder, which must hold the script
help-run-start-in = Begin in this one of the game's scenes, in place of the first
help-run-allow-io = Let scripts read and write files inside the asset root
help-sample-at = Times in chart seconds, before the offset is applied
help-tempo = Find a song's BPM and the offset that a chart of it needs
help-tempo-song = An MP3, Ogg Vorbis, WAV, FLAC or AAC file
help-tempo-json = Print the result as JSON
help-solve-json = Print the result as JSON
help-solve-memory = How much memory the search may take before it gives up
