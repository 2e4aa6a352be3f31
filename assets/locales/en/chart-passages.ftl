## Passages, the arrangement and patterns.

chart-show-arrangement = Show Arrangement
chart-arrangement = Arrangement
chart-arrangement-advice = Drag across the rows to select a passage.
chart-arrangement-notes = Notes
chart-arrangement-moves = Moves
chart-arrangement-visible = Visible

## The passage

chart-passage-menu = Passage
chart-passage-from = Start Passage at Playhead
chart-passage-to = End Passage at Playhead
chart-passage-of-loop = Select the Loop as a Passage
chart-passage-loop = Loop the Passage
chart-passage-contents = Select Its Notes and Events
chart-passage-start = From
chart-passage-end = To
chart-passage-empty = A passage must end after it starts.
chart-one-beat = 1 beat
chart-some-beats = { $beats } beats
chart-passage-size = { $length } · { $lines ->
    [one] 1 line
   *[other] { $lines } lines
}
chart-passage-status = Passage { $span } · { $size }
chart-passage-replaced = { $count ->
    [one] That replaced 1 note or event. Undo brings it back.
   *[other] That replaced { $count } notes and events. Undo brings them back.
}
chart-passage-out-of-range = Nothing was changed: the beats must have a length, and end by beat { $limit }.
chart-passage-too-few-lines = Nothing was changed: the chart has too few lines for the passage to start there.
chart-passage-too-many = Nothing was changed: that would make more than { $limit } notes and events.
chart-repeat = Repeat…
chart-reverse = Reverse in Time
chart-ask-repeat = Repeat
chart-ask-repeat-help = Number of copies to add
chart-bad-repeats = Type a whole number from 1 to { $limit }.
chart-step-repeat = Repeat
chart-step-delete-passage = Delete passage
chart-step-mirror-passage = Mirror passage
chart-step-flip-passage = Flip the notes of a passage
chart-step-reverse-passage = Reverse passage
chart-step-stretch-passage = Stretch passage
chart-step-repeat-passage = Repeat passage
chart-step-copy-passage = Copy passage
chart-step-move-passage = Move passage

## Inserting and removing beats

chart-insert-beats = Insert Beats…
chart-remove-beats = Remove Beats…
chart-ask-insert-beats = Insert beats in the whole chart
chart-ask-insert-beats-help = Number of beats
chart-ask-remove-beats = Remove beats from the whole chart
chart-ask-remove-beats-help = Number of beats
chart-ask-beats-start = From beat
chart-bad-beats = Type a number of beats above 0, and a beat from 0 on, such as 16 or 3:1/2.
chart-insert-beats-outcome = Beats { $span } become empty, and all that follows comes later. The song stays as it is.
chart-remove-beats-outcome = Beats { $span } go with all that starts in them, and all that follows comes earlier. The song stays as it is.
chart-step-insert-beats = Insert beats { $span }
chart-step-remove-beats = Remove beats { $span }

## Pasting

chart-paste-in-place = Paste in Place
chart-paste-to-replace = Paste to Replace
chart-paste-overlaps = { $property } events would overlap at beat { $beat }.
chart-paste-covers = { $count ->
    [one] These lines already have 1 note or event in beats { $span }.
   *[other] These lines already have { $count } notes and events in beats { $span }.
}
chart-ask-replace = Replace what is there?
chart-ask-replace-help = The notes and events that the paste lands on are taken out. Events at its edges are cut.
chart-ask-replace-accept = Replace

## Patterns

chart-save-pattern = Save as Pattern…
chart-patterns = Patterns…
chart-ask-pattern = Pattern
chart-ask-pattern-help = Pattern name
chart-ask-patterns = Insert a pattern at the playhead
chart-ask-patterns-help = Find a pattern
chart-pattern-name = Pattern { $number }
chart-pattern-insert = Insert
chart-pattern-rename = Rename “{ $name }”
chart-pattern-delete = Delete “{ $name }”
chart-pattern-delete-question = Delete “{ $name }”?
chart-pattern-delete-help = It will be gone for every chart, and Undo cannot bring it back.
chart-pattern-delete-accept = Delete Pattern
chart-pattern-saved = “{ $name }” is saved. Insert it in any chart from Passage, Patterns.
chart-pattern-size = { $size } · { $notes ->
    [one] 1 note
   *[other] { $notes } notes
} · { $events ->
    [one] 1 event
   *[other] { $events } events
}
chart-pattern-name-taken = There is already a pattern named “{ $name }”.
chart-pattern-damaged = The pattern “{ $name }” cannot be read as notes and events.
chart-no-patterns = There are no patterns yet. Select notes, events or a passage, and choose Save as Pattern.
chart-no-pattern-matches = No pattern has that name.
chart-patterns-full = Nothing was saved: all patterns together may take { $megabytes } MB. Select less, or delete a pattern.
chart-patterns-unreadable = The patterns in { $path } cannot be read, and are left as they are: { $cause }
chart-patterns-unwritable = The patterns could not be written to { $path }: { $cause }

## Edit scripts

chart-bad-script-beats = `{ $method }` takes a beat from 0 on and a number of beats that is not negative, which end by beat 1,000,000
