chart-large-preview = Large preview
chart-next-aspect = Next aspect ratio
chart-motion-path = Show motion path
chart-reload-pictures = Reload pictures
chart-push-line-left = Push line left
chart-push-line-right = Push line right
chart-push-line-up = Push line up
chart-push-line-down = Push line down
chart-turn-line-left = Turn line anticlockwise
chart-turn-line-right = Turn line clockwise
chart-step-drag-line = Move line on the screen
chart-step-turn-line = Turn line
chart-aspect = Aspect ratio
chart-seek = Position in the song
chart-hud-combo = COMBO

chart-pictures-missing = { $count } { $count ->
        [one] picture is
       *[other] pictures are
    } not shown. Click to try again.
    { $causes }
chart-picture-unreadable = The picture { $name } cannot be read as PNG, JPEG, GIF or WebP: { $cause }
chart-picture-too-large = The picture { $name } is too large. The limits are { $side } pixels a side, { $frames } frames, and { $megabytes } MB for all of a chart's pictures.

render-bad-output = { $file } cannot take the picture. Give a name that ends in .png and is not that of the file being drawn.
render-wrong-kind = Only dialogues, levels and charts can be drawn, and { $file } is of another kind: { $kind }.
