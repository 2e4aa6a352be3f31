## Edits of many notes, events and lines at once.

chart-lines-heading = { $count } lines · { $events } { $events ->
        [one] event
       *[other] events
    } · { $notes } { $notes ->
        [one] note
       *[other] notes
    }
chart-event-time = Time
chart-cut-from = Easing used from
chart-cut-to = Easing used to

## Batch edits

chart-batch-edit = Batch Edit…
chart-batch-title = Batch edit
chart-batch-apply = Apply
chart-batch-play = Play or pause (Space)
chart-batch-subject = Edit
chart-batch-notes = { $count } { $count ->
        [one] note
       *[other] notes
    }
chart-batch-events = { $count } { $count ->
        [one] event
       *[other] events
    }
chart-batch-lines = { $count } { $count ->
        [one] line
       *[other] lines
    }
chart-batch-field = Field
chart-batch-both-values = Both values
chart-batch-method = How
chart-batch-set = Set
chart-batch-add = Add
chart-batch-multiply = Multiply
chart-batch-ramp = Ramp
chart-batch-cycle = Cycle
chart-batch-scatter = Scatter
chart-batch-value = Value
chart-batch-amount = Amount
chart-batch-factor = Factor
chart-batch-values = List of values
chart-batch-nth-value = Value { $number }
chart-batch-more = One More
chart-batch-fewer = One Fewer
chart-batch-from = From
chart-batch-to = To
chart-batch-spread = Spread
chart-batch-by-time = By time
chart-batch-in-order = In order
chart-batch-seed = Seed
chart-batch-roll = Roll Again
chart-batch-result = Old value
chart-batch-replaces = Replace it
chart-batch-is-added = Add to it
chart-batch-when = When
chart-batch-always = Whole chart
chart-batch-from-playhead = From playhead
chart-batch-shown = The chart shows the result. Enter keeps it, and Escape drops it.
chart-batch-not-shown = These are too many to preview. Apply makes the change.
chart-batch-no-change = This changes nothing yet.
chart-batch-blank = Type a value in each field.
chart-batch-no-length = That would leave a hold with no length.
chart-batch-clash = { $property } events would overlap, or end before they start, at beat { $beat }.
chart-step-batch = Batch edit of “{ $field }”

## Selecting by what things are

chart-select-by = Select By…
chart-select-title = Select by
chart-select-accept = Select
chart-select-subject = Find
chart-select-notes = Notes
chart-select-events = Events
chart-select-lines = Lines
chart-select-among = Look in
chart-select-in-selection = The selection
chart-select-in-line = The line
chart-select-in-chart = The chart
chart-select-any = Any
chart-select-played = Fake or real
chart-select-real = Real
chart-select-lanes = Lanes
chart-select-lanes-hint = Any, or such as 1 3 5:7
chart-select-every = One in every
chart-select-first = Starting with
chart-select-bad-count = Count with whole numbers from 1.
chart-select-bad-lanes = Lanes run from 1 at the left to { $last }. Write them like 1 3 5:7.
chart-select-nothing = Nothing fits.

## Several lines

chart-add-lines = Add Several Lines…
chart-ask-line-count = Add lines
chart-ask-line-count-help = How many
chart-bad-line-count = Write a whole number from 1 to { $most }.
chart-edit-one-line = Edit Only the Current Line
chart-together = Editing { $count } lines together · showing line { $line }
chart-together-matched = { $together } · matches on { $matched }
chart-together-help = What you do to an event is also done to the event that starts on the same beat of each other selected line. Notes belong to the current line alone.
chart-lines-deleted = Deleted { $count ->
        [one] line { $line }
       *[other] { $count } lines
    } with { $notes } { $notes ->
        [one] note
       *[other] notes
    } and { $events } { $events ->
        [one] event
       *[other] events
    }.
chart-children-kept = { $deleted } { $count ->
        [one] A child line keeps its place: it now has that motion in its own events.
       *[other] { $count } child lines keep their places: they now have that motion in their own events.
    }
chart-too-much-to-keep = Nothing was deleted: keeping the child lines in place would take more than { $most } events. Give them another father first.
