chart-large-preview = Large Preview
chart-next-aspect = Next Aspect Ratio
chart-motion-path = Show Motion Path
chart-line-numbers = Number the Lines
chart-outline-line = Outline an Invisible Current Line
chart-reload-pictures = Reload Pictures
chart-push-line-left = Push Line Left
chart-push-line-right = Push Line Right
chart-push-line-up = Push Line Up
chart-push-line-down = Push Line Down
chart-turn-line-left = Turn Line Anticlockwise
chart-turn-line-right = Turn Line Clockwise
chart-step-drag-line = Move line on the screen
chart-step-turn-line = Turn line
chart-drag-ramps = The line gets here gradually, from beat { $from } to beat { $to }. With Ctrl, a line at rest jumps.
chart-drag-point = Moving the point of the path at beat { $beat }.
chart-aspect = Aspect ratio
chart-seek = Position in the song
chart-hud-combo = COMBO

chart-pictures-missing = { $count } { $count ->
        [one] picture is
       *[other] pictures are
    } not shown. Click to try again.
    { $causes }
chart-picture-unreadable = The picture { $name } cannot be read as PNG, JPEG, GIF, WebP or BMP: { $cause }
chart-picture-too-large = The picture { $name } is too large. The limits are { $side } pixels a side, { $frames } frames, and { $megabytes } MB for all of a chart's pictures.

render-bad-output = { $file } cannot take the picture. Give a name that ends in .png, or in .mp4 for a chart's video, and is not that of the file being drawn.
render-wrong-kind = Only dialogues, levels and charts can be drawn, and { $file } is of another kind: { $kind }.

## Where Phira differs from the preview

chart-speed-misplayed = { $count ->
        [one] A speed event has
       *[other] { $count } speed events have
    } a curve that Phira plays wrongly or crashes on. Export Package bakes such curves.
chart-speed-misplayed-fix = Bake Now
chart-texture-unscaled = This texture lacks X or Y scale events, so Phira draws it 675 times too large. Export Package adds them.
chart-texture-unscaled-fix = Add Scale Events
chart-gif-still = This GIF has no gif events, so Phira shows only its first frame.
chart-gif-still-fix = Make It Loop
chart-text-misplayed = { $count ->
        [one] A text event makes
       *[other] { $count } text events make
    } Phira crash, by typing past the end of the text, or leave %P% showing. Export Package mends that.
chart-text-misplayed-fix = Mend Now
chart-controls-misplayed = Phira ignores one of this line's controls, or plays it wrongly outside its keys. Export Package mends that.
chart-controls-misplayed-fix = Mend Now
chart-notes-culled = Phira leaves out { $count ->
        [one] a note
       *[other] { $count } notes
    } that would be on the screen. It misjudges notes with a negative speed, with both a speed and a y offset, or under a distance control.
chart-loss-culled = the whole approach of { $count ->
        [one] 1 note, which Phira draws
       *[other] { $count } notes, which Phira draws
    } late or not at all
chart-incline-frozen = Phira does not animate incline: it keeps the angle that this line has at beat 0.
chart-loss-incline = the changes of incline on { $count ->
        [one] 1 line
       *[other] { $count } lines
    }, which Phira does not play
chart-loss-anchor = the anchor of { $count ->
        [one] 1 line
       *[other] { $count } lines
    }, which Phira ignores
chart-loss-skew = the skew control of { $count ->
        [one] 1 line
       *[other] { $count } lines
    }, which Phira ignores
chart-loss-pec-easing = the easing of { $count ->
        [one] 1 move, which is not one from 1 to 29 and plays
       *[other] { $count } moves, which are not ones from 1 to 29 and play
    } as linear
