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
