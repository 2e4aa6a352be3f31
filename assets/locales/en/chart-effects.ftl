## Effects, shaders and videos.

chart-extra-bad-value = a value is a number, a pair of numbers, or a colour of four.
chart-extra-mixed-values = this value is not of the kind that the variable has.
chart-extra-bad-scale = the scale is cropCenter, inside or fit.
chart-extra-bpm-stale-fix = Give it the chart's BPM
chart-extra-changed-outside = Another program has changed { $name }, which has unsaved edits here. Saving replaces that program's version.
chart-extra-changed-outside-fix = Take the other version
chart-step-reload-file = Reload { $name }
