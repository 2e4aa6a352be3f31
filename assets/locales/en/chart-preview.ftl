chart-large-preview = Large Preview
chart-next-aspect = Next Aspect Ratio
chart-motion-path = Show Motion Path
chart-reload-pictures = Reload Pictures
chart-push-line-left = Push Line Left
chart-push-line-right = Push Line Right
chart-push-line-up = Push Line Up
chart-push-line-down = Push Line Down
chart-turn-line-left = Turn Line Anticlockwise
chart-turn-line-right = Turn Line Clockwise
chart-step-drag-line = Move line on the screen
chart-step-turn-line = Turn line
chart-drag-ramps = The line gets here gradually, from beat { $from } to beat { $to }. To start later, add an event first.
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

render-bad-output = { $file } cannot take the picture. Give a name that ends in .png and is not that of the file being drawn.
render-wrong-kind = Only dialogues, levels and charts can be drawn, and { $file } is of another kind: { $kind }.
