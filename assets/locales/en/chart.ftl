
## Problems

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

## The editor

chart-kind = Chart
chart-summary = Animate the lines of a Re:PhiEdit chart in step with its song.
chart-lines = Lines
chart-layer = Layer
chart-extended = Extended
chart-grid = Grid
chart-grid-help = The part of a beat that times snap to. Drag or type.
chart-grid-presets = Grid presets
chart-grid-finer = Finer Grid
chart-grid-coarser = Coarser Grid
chart-grid-1 = Snap to Whole Beats
chart-grid-2 = Snap to 1/2 Beat
chart-grid-3 = Snap to 1/3 Beat
chart-grid-4 = Snap to 1/4 Beat
chart-grid-6 = Snap to 1/6 Beat
chart-grid-8 = Snap to 1/8 Beat
chart-grid-12 = Snap to 1/12 Beat
chart-grid-16 = Snap to 1/16 Beat
chart-more-lanes = More Note Lanes
chart-fewer-lanes = Fewer Note Lanes
chart-tempo-mark = { $bpm } BPM
chart-beat = Beat
chart-song = Song
chart-ruler = Ruler
chart-lanes = Event lanes
chart-screen = Game screen
chart-song-loading = Loading the song…
chart-song-absent = No song. Choose one under “Song and BPM” in the inspector.
chart-no-lines = This chart has no lines. Add one from the Lines menu.
chart-no-event = Click an event to edit it, or point at a lane and press R twice to add one.
chart-empty-lane = Press R where an event starts, and again where it ends.
chart-no-room = The { $property } lane already has an event at beat { $beat }.
chart-event-count = { $count } { $count ->
        [one] event
       *[other] events
    }
chart-status-time = { $time } · beat { $beat }
chart-status-selected = { $count } selected
chart-status-silent = Silent

## Commands

chart-new = New Chart
chart-play = Play or Pause
chart-to-start = Go to Start
chart-step-back = Step Back
chart-step-on = Step Forward
chart-frame = Frame Selection or Chart
chart-add-event = Add Event at Playhead
chart-delete = Delete Selection
chart-previous-event = Select Previous Event
chart-next-event = Select Next Event
chart-previous-lane = Previous Lane
chart-next-lane = Next Lane
chart-next-layer = Next Layer
chart-add-line = Add Line
chart-delete-line = Delete Line
chart-raise-line = Move Line Up the List
chart-lower-line = Move Line Down the List
chart-previous-line = Previous Line
chart-next-line = Next Line
chart-settings = Song, Offset and BPM

## History

chart-step-add-event = Add event
chart-step-drag-event = Drag event
chart-step-delete = Delete { $count ->
        [one] the selected object
       *[other] { $count } objects
    }
chart-step-add-line = Add { $count ->
        [one] line
       *[other] { $count } lines
    }
chart-step-delete-line = Delete { $count ->
        [one] line
       *[other] { $count } lines
    }
chart-step-move-line = Move line
chart-step-tempos = Change BPM list
chart-step-change = Change “{ $field }”

## Inspector

chart-page-event = Event
chart-page-line = Line
chart-page-chart = Song and BPM
chart-none = None
chart-event-heading = { $count ->
        [one] { $property } event
       *[other] { $count } events
    }
chart-start-beat = Start beat
chart-end-beat = End beat
chart-start-value = Start value
chart-end-value = End value
chart-beat-help = Such as 12, 12.25 or 12:1/3
chart-bad-beat = “{ $text }” is not a beat. Write it like 12, 12.25 or 12:1/3.
chart-ends-before-start = An event cannot end before it starts.
chart-easing = Easing
chart-bezier = Bezier
chart-cut = Part used
chart-first-handle = First handle
chart-second-handle = Second handle
chart-font = Font
chart-link-group = Link group
chart-line-heading = Line { $line } · { $events } { $events ->
        [one] event
       *[other] events
    } · { $notes } { $notes ->
        [one] note
       *[other] notes
    }
chart-name = Name
chart-group = Group
chart-father = Father
chart-turns-with-father = Turns with father
chart-cover = Covers notes
chart-z-order = Z order
chart-texture = Texture
chart-is-gif = Texture is a GIF
chart-anchor-x = Anchor X
chart-anchor-y = Anchor Y
chart-attached-ui = Attached UI
chart-bpm-factor = BPM factor
chart-offset = Offset (ms)
chart-level = Level
chart-composer = Composer
chart-charter = Charter
chart-illustrator = Illustrator
chart-background = Background
chart-version = RPE version
chart-credits = Details
chart-tempos = BPM list
chart-bpm = BPM
chart-add-tempo = Add BPM at Playhead
chart-tempo-taken = There is already a BPM at the playhead.
chart-delete-tempo = Delete BPM

## Easings

chart-easing-linear = { $number } · Linear
chart-easing-in = { $number } · { $family } in
chart-easing-out = { $number } · { $family } out
chart-easing-in-out = { $number } · { $family } in and out
chart-easing-sine = Sine
chart-easing-quad = Quad
chart-easing-cubic = Cubic
chart-easing-quart = Quart
chart-easing-quint = Quint
chart-easing-expo = Expo
chart-easing-circ = Circ
chart-easing-back = Back
chart-easing-elastic = Elastic
chart-easing-bounce = Bounce
