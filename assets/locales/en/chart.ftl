format-rpe = RPE chart
format-pec = PEC chart

## Problems

chart-is-pec = This is a PEC chart, the older text format. Trowel opens only RPE charts.
chart-is-official = This is a chart in the official Phigros format. Trowel opens only RPE charts.
chart-no-bpm = The BPM list is empty, so beats have no times. Add a BPM.
chart-bad-bpm = The BPM is { $bpm }; it must be above 0. The preview passes over this entry.
chart-bad-bpm-factor = The BPM factor is { $factor }; it must be above 0. The preview uses 1.
chart-zero-denominator = A beat has a denominator of 0, which Phira cannot play. The preview uses its whole part.
chart-bad-father = The father is line { $father }, which does not exist. Choose another or none.
chart-bad-group = The group is number { $group }, which does not exist.
chart-father-cycle = The father is line { $father }, which leads back to this line. Choose another or none.
chart-place-line = line { $line }
chart-place-tempo = BPM at beat { $beat }
chart-place-event = line { $line }, { $property } event at beat { $beat }
chart-place-note = line { $line }, note at beat { $beat }
chart-sample-bad-time = expected a number of seconds
chart-sample-not-a-chart = { $file } is not a chart; its format is { $kind }.

## Properties

chart-property-moveXEvents = X
chart-property-moveYEvents = Y
chart-property-rotateEvents = Rotation
chart-property-alphaEvents = Alpha
chart-property-speedEvents = Speed
chart-property-scaleXEvents = Scale X
chart-property-scaleYEvents = Scale Y
chart-property-colorEvents = Colour
chart-property-textEvents = Text
chart-property-inclineEvents = Incline
chart-property-paintEvents = Paint
chart-property-gifEvents = GIF
