## Views

chart-show-notes = Show Notes
chart-show-curves = Show Curves
chart-show-both = Show Notes and Curves
chart-view-notes = Notes
chart-view-curves = Curves
chart-view-both = Both
chart-note-field = Note field
chart-note-ruler = Beats of the note field
chart-note-lanes = Lane count
chart-note-lanes-help = The number of lanes that notes snap to. With 0 they go anywhere. Drag or type.
chart-no-notes = Point here and press Q for a tap, W for a drag, E for a flick or R for a hold. Or pick a tool above and click.
chart-hold-hint = Press R or click where the hold ends. Escape keeps it as it is.
chart-overview = Overview

## Notes

chart-notes-menu = Notes
chart-place-tap = Place Tap
chart-place-drag = Place Drag
chart-place-flick = Place Flick
chart-place-hold = Place Hold
chart-select-tool = Select Tool
chart-tap-tool = Tap Tool
chart-drag-tool = Drag Tool
chart-flick-tool = Flick Tool
chart-hold-tool = Hold Tool
chart-fill = Fill Between Two Notes…
chart-previous-note = Select Previous Note
chart-next-note = Select Next Note
chart-other-lines = Show Notes of Other Lines
chart-tap-in = Tap Notes In
chart-tap-in-hint = Tap along. A to L place taps from left to right, or holds if held. The row above places drags, the row below flicks. Space stops.
chart-step-tap-in = Tap notes in
chart-note-on-line = On line { $line }. Click to go there.
chart-step-add-note = Add note
chart-step-drag-notes = Drag notes
chart-step-fill = Fill with notes

## The note inspector

chart-page-note = Note
chart-no-note = Click a note to edit it, or drag a box around several.
chart-note-heading = { $count } { $count ->
        [one] note
       *[other] notes
    }
chart-note-kind = Kind
chart-note-tap = Tap
chart-note-drag = Drag
chart-note-flick = Flick
chart-note-hold = Hold
chart-note-unknown = Unknown ({ $number })
chart-note-beat = Hit beat
chart-note-first-beat = First beat
chart-note-length = Beats held
chart-bad-length = “{ $text }” is not a length. Write a number of beats above 0, like 2, 0.5 or 1/3.
chart-note-x = Position
chart-note-side = Side
chart-note-front = Front
chart-note-back = Back
chart-note-fake = Fake
chart-note-speed = Speed factor
chart-note-size = Width factor
chart-note-y-offset = Y offset
chart-note-alpha = Opacity
chart-note-visible = Visible for (s)
chart-note-judge-area = Touch width
chart-note-tint = Tint
chart-note-effect-tint = Effect tint
chart-note-sound = Hit sound
chart-fill-heading = Fill with { $count } { $count ->
        [one] note
       *[other] notes
    }
chart-fill-too-many = More than { $most } notes; lower the density
chart-fill-accept = Fill
chart-fill-density = Notes per beat

## The selection

chart-selection-menu = Selection
chart-select-all = Select All on Line
chart-select-none = Select None
chart-paste-mirrored = Paste Mirrored
chart-duplicate = Duplicate
chart-mirror = Mirror
chart-flip-side = Flip Side
chart-stretch = Stretch in Time…
chart-move-to-line = Move to Another Line…
chart-nudge-later = Nudge Later
chart-nudge-earlier = Nudge Earlier
chart-nudge-left = Nudge Left
chart-nudge-right = Nudge Right
chart-before-start = That would move the selection before beat 0.
chart-selection-overlaps = Nothing was changed: { $property } events would overlap at beat { $beat }. Make room, or use another layer.
chart-nothing-to-paste = The clipboard holds no notes, events or lines.
chart-step-paste = Paste
chart-step-stretch = Stretch in time
chart-step-move-to-line = Move to line { $line }

## Questions

chart-ask-stretch = Stretch in time
chart-ask-stretch-help = Factor, such as 2, 0.5 or 2/3
chart-bad-factor = Write a number above 0 and up to 1000.
chart-ask-line = Move to another line
chart-ask-line-help = Line number or name
chart-ask-bookmark = Bookmark
chart-ask-bookmark-help = Bookmark name
chart-ask-group = Group of lines
chart-ask-group-help = Group name
chart-ask-accept = OK

## Lines

chart-copy-line = Copy Line
chart-duplicate-line = Duplicate Line
chart-find-line = Find Line
chart-hide-line = Hide Line
chart-solo-line = Solo Line
chart-show-all-lines = Show All Lines
chart-add-group = Add Group…
chart-rename-group = Rename Group…
chart-delete-group = Delete Group
chart-hide-group = Hide Group
chart-solo-group = Solo Group
chart-move-to-group = Move to Group
chart-group-name = Group { $number }
chart-line-filter = Filter lines
chart-no-line-matches = No line has that name or number.
chart-own-father = A line cannot hang on one of its own children.
chart-step-groups = Change groups

## Bookmarks

chart-bookmark = Add or Rename Bookmark…
chart-delete-bookmark = Delete Bookmark
chart-previous-bookmark = Previous Bookmark
chart-next-bookmark = Next Bookmark
chart-bookmark-name = Bookmark { $number }
chart-step-bookmarks = Change bookmarks
