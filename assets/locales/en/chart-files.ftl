format-rpe = RPE chart
format-pez = Chart package
format-phigros = Official Phigros chart
format-pec = PEC chart
format-song = Song

## Commands

chart-new-from-song = New Chart from Song…
chart-pick-song = Choose Song…
chart-pick-background = Choose Background…
chart-pick-texture = Choose Line Texture…
chart-pick-hit-sound = Choose Hit Sound…
chart-export-pez = Export Package (.pez)…
chart-export-rpe = Export RPE JSON…
chart-export-official = Export Official Format…
chart-step-use-file = Use { $name }

## Songs, pictures and packages

chart-asset-missing = “{ $name }” is missing. Put it beside the chart, or choose another file.
chart-asset-outside = “{ $name }” leads outside the chart's folder, so it is not read. Put the file beside the chart.
chart-asset-unsaved = Save the chart in the folder that holds “{ $name }” to use that file.
chart-adopt-unsaved = Save the chart first, so that the file has a folder to go in. File > New Chart from Song makes a package that holds its own files.
chart-in-entry = In { $name } of the package: { $cause }
chart-package-empty = The package holds no chart.
chart-package-damaged = The package is damaged: { $cause }.
chart-package-too-large = The package unpacks to more than the limit of 2 GB, or 1 GB for one file.
chart-entry-overlong = it unpacks to more than its stated size
chart-entry-escapes = The package's entry “{ $name }” leads outside its folder. Trowel ignores it; unpacking it could overwrite other files.
chart-entry-escapes-fix = Remove the Entry
chart-no-background = The package has no background picture, and Phira starts no chart without one. Choose one from the Chart menu; otherwise an export adds a black one.
chart-extra-bpm-stale = extra.json has a BPM list of its own that differs from the chart's, so its effects are out of time.
chart-eased-speed-flag = Phira plays eased speed as linear unless info.yml says otherwise.
chart-eased-speed-flag-fix = Set the Flag

## Importing

chart-pec-short = This command needs more numbers.
chart-pec-number = “{ $word }” is not a number that PEC can hold.
chart-pec-command = “{ $command }” is not a PEC command.
chart-pec-no-note = “{ $command }” must follow a note.
chart-pec-line = There is no line { $line }: lines are whole numbers from 0, below the limit of { $limit }.
chart-official-version = This official chart has formatVersion { $version }. Trowel reads 1 and 3.
chart-official-bpm = This line's BPM is { $bpm }; it must be above 0.
chart-official-type = There is no note type { $kind }.
chart-import-loss = Not imported: { $loss }

## What a conversion loses

chart-loss-package = the package's other files: { $names }
chart-loss-hold-lengths = the drawn length of { $count ->
        [one] 1 hold whose speed is not its line's
       *[other] { $count } holds whose speed is not their line's
    }
chart-loss-fakes = { $count ->
        [one] 1 fake note
       *[other] { $count } fake notes
    }
chart-loss-size = the size of { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
chart-loss-alpha = the alpha or tint of { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
chart-loss-y-offset = the yOffset of { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
chart-loss-visible-time = the visibleTime of { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
chart-loss-hit-sound = the hit sound of { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
chart-loss-hold-speed = the falling speed of { $count ->
        [one] 1 hold
       *[other] { $count } holds
    }
chart-loss-decorations = the text, texture or HUD element of { $count ->
        [one] 1 line, which becomes
       *[other] { $count } lines, which become
    } invisible
chart-loss-effects = the scale, colour and other extended events of { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
chart-loss-controls = the controls of { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
chart-loss-negative-alpha = the negative alpha that hides the notes of { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
chart-loss-cover = the notes showing from behind { $count ->
        [one] 1 uncovered line
       *[other] { $count } uncovered lines
    }
chart-loss-meta = the name, the credits and the names of the song and background

## Checks

chart-place-line = line { $line }
chart-place-tempo = BPM at beat { $beat }
chart-place-event = line { $line }, { $property } event at beat { $beat }
chart-place-note = line { $line }, note at beat { $beat }
chart-on-many-lines = { $message } (On { $lines } lines; this is the first.)
chart-no-bpm = The BPM list is empty, so beats have no times.
chart-no-bpm-fix = Add a BPM
chart-bad-bpm = The BPM is { $bpm }; it must be above 0. The preview passes over this entry.
chart-bad-bpm-fix = Remove It
chart-bpm-zero-denominator = This beat has a denominator of 0, which Phira cannot play.
chart-bpm-zero-denominator-fix = Use the Whole Beat
chart-bpm-unsorted = The BPM list is out of order, and no player sorts it.
chart-bpm-unsorted-fix = Sort It
chart-bad-bpm-factor = The BPM factor must be above 0. The preview uses 1.
chart-bad-bpm-factor-fix = Set It to 1
chart-bad-father = The father is a line that does not exist.
chart-bad-father-fix = Remove the Father
chart-father-cycle = The line's fathers lead back to itself.
chart-father-cycle-fix = Remove the Father
chart-bad-group = The line is in a group that does not exist.
chart-bad-group-fix = Use the First Group
chart-zero-denominator = { $count ->
        [one] A beat has
       *[other] { $count } events or notes have a beat with
    } a denominator of 0, which Phira cannot play.
chart-zero-denominator-fix = Use Whole Beats
chart-events-unsorted = { $count ->
        [one] An event is
       *[other] { $count } events are
    } out of order, which Phira plays wrongly.
chart-events-unsorted-fix = Sort the Events
chart-events-overlap = { $count ->
        [one] An event starts
       *[other] { $count } events start
    } before the previous one ends. Phira plays the earlier to its end, and other players do not.
chart-events-overlap-fix = Trim the Later
chart-event-reversed = { $count ->
        [one] An event ends before it starts
       *[other] { $count } events end before they start
    }.
chart-event-reversed-fix = Make It a Jump
chart-note-unknown-type = { $count ->
        [one] A note has
       *[other] { $count } notes have
    } a type other than 1 to 4, which Phira refuses.
chart-note-unknown-type-fix = Make Taps
chart-hold-without-length = { $count ->
        [one] A hold has
       *[other] { $count } holds have
    } no length.
chart-hold-without-length-fix = Make Taps
chart-notes-stacked = { $count ->
        [one] A note is hidden under another just like it
       *[other] { $count } notes are hidden under others just like them
    }.
chart-notes-stacked-fix = Delete the Doubles
chart-note-off-screen = { $count ->
        [one] A note is off the screen when it is hit
       *[other] { $count } notes are off the screen when they are hit
    }.
chart-starts-late = { $count ->
        [one] A list starts
       *[other] { $count } lists start
    } after beat 0, and until then Phira does not hold the first value. Export Package mends that.
chart-starts-late-fix = Hold from Beat 0
chart-easing-disputed = { $count ->
        [one] An event uses
       *[other] { $count } events use
    } In Out Back or In Out Elastic, which other players draw otherwise than Phira. Baking makes them agree.
chart-bezier-flag = { $count ->
        [one] An event has
       *[other] { $count } events have
    } a bezier flag other than 0 or 1, which only Phira takes as on.
chart-bezier-flag-fix = Set It to 1
chart-speed-easing-zero = { $count ->
        [one] A speed event has
       *[other] { $count } speed events have
    } easing 0, which Phira may play as constant.
chart-speed-easing-zero-fix = Make Linear
chart-bpm-factor-ignored = Phira ignores the BPM factor, so there this line is out of time. Export Package mends that.
chart-bpm-factor-ignored-fix = Move to the Chart's Beats
chart-cover-negative-speed = { $count ->
        [one] A note with a negative speed is
       *[other] { $count } notes with a negative speed are
    } hidden by cover in Phira, and shown in PhiZone.
chart-controls-disputed = Phira and PhiZone apply this line's controls differently.
chart-incline-disputed = Phira and PhiZone tilt notes differently under incline.
chart-anchor-ignored = Phira ignores the anchor, so there this picture or text is centred on its line.
chart-phira-no-meta = The chart has no META object, so Phira cannot load it.
chart-phira-preamble = The file starts with a BOM or a space, so Phira cannot load it.
chart-phira-fraction = { $count ->
        [one] A whole number is
       *[other] { $count } whole numbers are
    } written like 1.0, so Phira cannot load the chart.
chart-phira-negative-beat = { $count ->
        [one] A beat has
       *[other] { $count } beats have
    } a negative fraction, so Phira cannot load the chart.
chart-phira-missing-key = { $count ->
        [one] A line or note lacks
       *[other] { $count } lines or notes lack
    } a key that Phira needs.
chart-phira-empty-list = { $count ->
        [one] An event list is
       *[other] { $count } event lists are
    } empty, which can crash Phira.
chart-phira-repeated-key = { $count ->
        [one] A key stands
       *[other] { $count } keys stand
    } twice in one object, which Phira can refuse the chart over.
chart-phira-fix = Spell for Phira
