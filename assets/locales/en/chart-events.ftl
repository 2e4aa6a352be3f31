chart-events-menu = Events

## Commands

chart-type-end = Type End Value
chart-link-path = Link X and Y as a Path
chart-upright-lanes = Upright Lanes
chart-notes-or-both = Show or Hide the Lanes
chart-to-selection-start = Go to Start of Selection
chart-to-selection-end = Go to End of Selection
chart-play-from-start = Play from the Start
chart-stop-and-go-back = Stop and Go Back
chart-stop-here = Stop Here
chart-full-speed = Full Speed
chart-three-quarter-speed = Three-Quarter Speed
chart-half-speed = Half Speed
chart-select-lane = Select Whole Lane
chart-split-events = Split at Playhead
chart-merge-events = Merge Events
chart-stick-events = Stick to Previous
chart-bake-events = Bake to Segments…
chart-simplify-events = Simplify…
chart-clone-events = Clone to Lines…
chart-next-easing = Next Easing
chart-previous-easing = Previous Easing
chart-clear-layer = Clear Layer
chart-remove-layer = Remove Layer
chart-step-split-events = Split events
chart-step-merge-events = Merge events
chart-step-stick-events = Stick to previous
chart-step-clear-layer = Clear layer
chart-step-remove-layer = Remove layer
chart-split-nothing = No selected event, and none in the current lane, runs across beat { $beat }.
chart-merge-nothing = Select two or more events that follow one another in a lane.
chart-stick-nothing = No selected event jumps away from the one before it.
chart-too-many-events = That would make more than a million events. Nothing was changed.

## Lanes

chart-bezier-mark = B
chart-placing-readout = Beat { $start } to { $end }. R or a click ends it.
chart-entry-end = { $property } to
chart-entry-easing = Easing no.
chart-entry-bad-easing = Give the number of an easing, from 1 to { $last }.
chart-entry-bad-count = Give { $count } numbers, with spaces between them.
chart-entry-nothing = No event of the { $property } lane is selected.
chart-step-type-event = Change end value or easing

## Dialogs

chart-bake-title = Bake to segments
chart-bake-help = Each selected event becomes a run of straight ones whose ends lie on its curve.
chart-bake-steps = Steps per beat
chart-bake-bad-steps = Give a whole number from 1 to 1024.
chart-bake-go = Bake
chart-bake-nothing = Only events with a length, and with numbers or colours, can be baked.
chart-simplify-title = Simplify events
chart-simplify-help = Runs of selected events become fewer, eased where that fits. The curve moves by no more than the tolerance, in each lane's own unit.
chart-simplify-tolerance = Tolerance
chart-simplify-bad-tolerance = Give a number that is 0 or more.
chart-simplify-go = Simplify
chart-simplify-nothing = No events can be joined within that tolerance.
chart-clone-title = Clone events to lines
chart-clone-help = Each line gets a copy of the selected events, one step further than the line before. The copies replace what they land on.
chart-clone-lines = To lines
chart-clone-time-step = Time step (beats)
chart-clone-value-step = { $property } step
chart-clone-bad-lines = List lines from 0 to { $last }, written like 1 3 5:9.
chart-clone-bad-step = The time step is 0 or more, like 0.5 or 1/4. Each other step is a number.
chart-clone-go = Clone
chart-clone-nothing = Select the events to clone first.
chart-cloned = Cloned to { $count } { $count ->
        [one] line.
       *[other] lines.
    }

## The version

chart-raise-title = Raise the RPE version to { $version }?
chart-raise-why = This chart is marked as version { $version }, which does not play this change as you mean it.
chart-raise-feature = • { $feature }: from version { $version }
chart-raise-speeds = { $count ->
        [one] One other eased speed event is
       *[other] { $count } other eased speed events are
    } rewritten as straight ones, to go on playing as before.
chart-raise-cost = Older editors and players may not show the chart correctly afterwards.
chart-raise-yes = Raise Version
chart-feature-bezier = Bezier easings
chart-feature-anchor = Line anchors
chart-feature-hitsound = A note's own hit sound
chart-feature-gif = GIF textures and events
chart-feature-font = Fonts for text
chart-feature-linebreak = Line breaks in text
chart-feature-turnswithfather = Turning with the father
chart-feature-easedspeed = Speed that follows its easing
chart-feature-judgearea = A note's judge area
chart-feature-tint = Tinted notes and hit effects

## Inspector

chart-path-start = Start X, Y
chart-path-end = End X, Y
chart-would-overlap = That would overlap the event from beat { $start } to { $end }.
chart-link-group-help = Its values and easing follow the rest of this group.
chart-controls = Note controls, by distance from the line
chart-control-pos = Position control
chart-control-size = Size control
chart-control-skew = Skew control
chart-control-y = Distance control
chart-control-alpha = Alpha control
chart-control-used = { $name } · in use
chart-control-distance = Distance
chart-control-value = Value
chart-control-easing = Easing to here
chart-control-add = Add Key
chart-control-remove = Remove Key
chart-more-tools = More Tools
