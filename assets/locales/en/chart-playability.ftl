## Notes that are hard or unfair to play.

chart-note-inside-hold = This note needs a new touch under the finger that holds another ({ $other }). Lifting that finger misses the hold.
chart-note-inside-hold-name = Notes inside a hold
chart-note-inside-hold-fix = End the Hold Here
chart-notes-stacked-across-lines = On the screen this note lies on one of another line ({ $other }). The player sees one and must hit two.
chart-notes-stacked-across-lines-name = Notes stacked across lines
chart-notes-stacked-across-lines-fix = Make It Fake
chart-near-duplicate = This note is at almost the same time and place as another ({ $other }). The player sees one and must hit two.
chart-near-duplicate-name = Near duplicates
chart-near-duplicate-fix = Make It Fake
chart-near-double = This note comes { $ms } ms after another ({ $other }). They are played together, but not highlighted as a double.
chart-near-double-name = Near doubles
chart-near-double-fix = Align It
chart-note-unseen = This note cannot be seen before its hit, and no other note shows when to play it.
chart-note-unseen-name = Notes that cannot be seen
chart-note-unseen-fix = Show It
chart-tap-behind-drag-or-flick = This note is { $ms } ms behind a drag or flick ({ $other }). A finger that comes down for that one hits this one early, which can cost its Perfect.
chart-tap-behind-drag-or-flick-name = Taps close behind a drag or flick
chart-tap-behind-drag-or-flick-fix = Make It a Drag
chart-playability-more = { $message } (And { $count } more after it.)
chart-playability-fix-all = { $fix } (and the Rest)
chart-playability-totals = Playability in all. { $totals }
chart-playability-total = { $kind }: { $count }.

## Totals in the inspector

chart-show-totals = Show Totals and Playability
chart-totals = Totals
chart-totals-notes = Notes to hit: { $count }
    Tap { $taps }, Drag { $drags }, Hold { $holds }, Flick { $flicks }
    Fake notes: { $fakes }
chart-playability-heading = Playability
chart-playability-none = The playability checks find nothing.
chart-playability-next = Goes to the next one.
