## The editor

format-mortar = Mortar source
format-mortared = Compiled Mortar
dialogue-name = Dialogue
dialogue-summary = Write and play branching Mortar dialogue.
dialogue-menu = Dialogue

## Commands and undo steps

dialogue-new = New Dialogue
dialogue-add-node = Add Node
dialogue-add-text = Add Text
dialogue-add-option = Add Option
dialogue-add-nested = Add Nested Option
dialogue-edit = Edit Text or Name
dialogue-delete = Delete
dialogue-disconnect = Disconnect
dialogue-move-up = Move Up
dialogue-move-down = Move Down
dialogue-select-previous = Select Previous Row
dialogue-select-next = Select Next Row
dialogue-frame = Frame All
dialogue-frame-selection = Zoom to Node
dialogue-arrange = Arrange Nodes
dialogue-show-graph = Show Graph
dialogue-show-source = Show Source
dialogue-show-definitions = Show Definitions
dialogue-play-from = Play from Node
dialogue-continue = Continue
dialogue-step-back = Step Back
dialogue-restart = Restart
dialogue-step-rename = Rename Node
dialogue-step-connect = Connect
dialogue-step-text = Edit Text

## Graph and inspector

dialogue-graph = Dialogue graph
dialogue-source = Mortar source
dialogue-row-end = End
dialogue-row-empty = (empty)
dialogue-new-option = New option
dialogue-no-nodes = No nodes yet. Double-click here, or press N, to add one.
dialogue-no-definitions = This file has no constants, variables or functions.
dialogue-arranging = Arranging the nodes…
dialogue-card-field = Text on the card
dialogue-inspector-hint = Select a node to edit it here, or pick one:
dialogue-inspector-empty = Add a node to write dialogue in this file.
dialogue-field-name = Name
dialogue-field-next = Then
dialogue-field-text = Text
dialogue-field-option = Option
dialogue-field-target = Leads to
dialogue-field-condition = Shown when
dialogue-field-interpolated = Placeholders
dialogue-field-cue = Cue at { $index }
dialogue-field-named-cue = Cue
dialogue-heading-content = Content
dialogue-target-end = End the dialogue
dialogue-target-break = Go on after the choice
dialogue-edit-in-source = Conditions, assignments and runs are edited in the source.
dialogue-kind-constant = Constant
dialogue-kind-variable = Variable
dialogue-kind-branch = Branch
dialogue-kind-enum = Enum
dialogue-kind-function = Function
dialogue-kind-event = Event
dialogue-kind-timeline = Timeline
dialogue-status-nodes = { $count } { $count ->
        [one] node
       *[other] nodes
    }
dialogue-status-zoom = { $percent }%

## Preview

dialogue-nothing-to-play = This file has no nodes to play.
dialogue-play-place = In { $name }
dialogue-play-finished = The end.
dialogue-play-loop = Endless loop: { $name } is reached again with nothing changed and no choice on the way.
dialogue-play-unmet = Needs { $condition }
dialogue-play-ran = runs { $name }
dialogue-play-state = Variables, and answers that the game would give
dialogue-play-no-state = Nothing so far depends on a variable.

## Refusals and problems

dialogue-name-taken = There is already a node named { $name }.
dialogue-name-reserved = `{ $name }` is a reserved word in Mortar.
dialogue-name-invalid = A name may hold only the letters A to Z, digits and `_`, and cannot start with a digit.
dialogue-change-refused = That change cannot be made here. If the node has a syntax error, mend it first.
dialogue-place-node = node { $name }
dialogue-missing-node = There is no node named { $name }.
dialogue-duplicate-node = An earlier node is also named { $name }, so this one is never reached.
dialogue-unknown-item = Items of type `{ $kind }` are not known. This one is kept, but not played.
dialogue-too-old = This file was compiled by a Mortar older than 0.4: its nodes have `texts` in place of `content`. Compile its source again.
dialogue-too-deep = The script is nested deeper than the limit of { $limit } levels.
dialogue-condition-too-long = This condition has more than the limit of { $limit } operators.
dialogue-unclosed-string = This string has no closing quote. The missing quote may belong to an earlier one.
dialogue-bad-character = The character { $character } can stand only in a string or a comment.
dialogue-compiler-crash = The Mortar compiler cannot read this string. It fails on a comma inside a quoted argument, and on lines indented with different kinds of space.
