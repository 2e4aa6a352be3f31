## The editor

format-mortar = Mortar source
format-mortared = Compiled Mortar
dialogue-name = Dialogue
dialogue-summary = Write and play branching Mortar dialogue.
dialogue-menu = Dialogue
dialogue-graph-menu = Graph
dialogue-play-menu = Play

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
dialogue-add-line = Add Line
dialogue-add-condition = Add Condition
dialogue-unwrap = Remove Condition, Keep Contents
dialogue-add-assignment = Set a Variable
dialogue-add-run = Run an Event
dialogue-add-cue = Add Cue
dialogue-add-branch = Add Branch to Node
dialogue-connect = Connect To…
dialogue-follow = Follow, or Add the Next Node
dialogue-go-back = Go to the Node Before
dialogue-select-all = Select All Nodes
dialogue-duplicate = Duplicate
dialogue-group = Group Nodes
dialogue-add-note = Add Note
dialogue-align-left = Align Left
dialogue-align-top = Align Tops
dialogue-align-bottom = Align Bottoms
dialogue-spread-across = Space Evenly Across
dialogue-spread-down = Space Evenly Down
dialogue-search = Search
dialogue-find-uses = Find Uses
dialogue-save-playthrough = Save This Playthrough
dialogue-step-edit = Edit
dialogue-step-move = Move
dialogue-step-colour = Set Colour
dialogue-step-rename = Rename
dialogue-step-connect = Connect
dialogue-step-text = Edit Text

## Graph and inspector

dialogue-graph = Dialogue graph
dialogue-source = Mortar source
dialogue-row-end = End
dialogue-row-empty = (empty)
dialogue-new-option = New option
dialogue-no-nodes = No nodes yet. Double-click here, or press N, to add one.
dialogue-arranging = Arranging the nodes…
dialogue-card-field = Text on the card
dialogue-inspector-hint = Select a node to edit it here, or pick one:
dialogue-inspector-empty = Add a node to write dialogue in this file.
dialogue-field-name = Name
dialogue-field-next = Then
dialogue-field-text = Text
dialogue-field-option = Option
dialogue-field-target = Leads to
dialogue-field-condition = Open when
dialogue-field-interpolated = Placeholders
dialogue-field-align = Align
dialogue-field-colour = Colour
dialogue-field-group = Group
dialogue-field-note = Note
dialogue-colour-none = No colour
dialogue-colour-red = Red
dialogue-colour-orange = Orange
dialogue-colour-yellow = Yellow
dialogue-colour-green = Green
dialogue-colour-teal = Teal
dialogue-colour-blue = Blue
dialogue-colour-pink = Pink
dialogue-minimap = Minimap
dialogue-nothing-to-paste = Select a node or a row to paste rows or words into.
dialogue-status-selected = { $count } nodes selected
dialogue-seconds = { $seconds } s
dialogue-heading-condition = Condition
dialogue-heading-cues = Cues
dialogue-heading-content = Content
dialogue-target-end = End the dialogue
dialogue-target-break = Go on after the choice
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

## Preview

dialogue-nothing-to-play = This file has no nodes to play.
dialogue-play-place = In { $name }
dialogue-play-finished = The end.
dialogue-play-unmet = Needs { $condition }
dialogue-play-ran = runs { $name }
dialogue-play-state = Variables, and answers that the game would give
dialogue-play-no-state = Nothing so far depends on a variable.
dialogue-play-starts-as = Variables start as
dialogue-play-stand-ins = Stand-ins for what the game supplies
dialogue-play-now = now { $value }
dialogue-play-reset = Reset All
dialogue-play-at-character = at { $index }
dialogue-play-saved = Saved playthroughs
dialogue-saved-name = Playthrough { $number }
dialogue-saved-load = Play This
dialogue-saved-hint = A playthrough keeps its start, choices and variables. It is listed among the problems once it no longer plays.

## Search

dialogue-search-hint = Search texts, names and comments
dialogue-search-close = Close the Search
dialogue-search-rename = Name, renamed everywhere
dialogue-search-nothing = Nothing matches.
dialogue-search-count = { $count } found
dialogue-search-uses = { $count } { $count ->
        [one] use
       *[other] uses
    }. Edit the name to rename it everywhere.

## Tables of definitions

dialogue-table-name = Name of { $name }
dialogue-table-variable = Variables
dialogue-table-add-variable = Add Variable
dialogue-table-hint-variable = What the story remembers, and what it starts as
dialogue-table-constant = Constants
dialogue-table-add-constant = Add Constant
dialogue-table-hint-constant = Fixed values, such as labels for the game
dialogue-table-enum = Enums
dialogue-table-add-enum = Add Enum
dialogue-table-hint-enum = Types with a few named values
dialogue-table-branch = Branches
dialogue-table-add-branch = Add Branch
dialogue-table-hint-branch = Words that depend on a variable, for use as a placeholder
dialogue-table-function = Functions
dialogue-table-add-function = Add Function
dialogue-table-hint-function = What the game does or answers when it is called
dialogue-table-event = Events
dialogue-table-add-event = Add Event
dialogue-table-hint-event = Named actions, for cues, runs and timelines
dialogue-table-timeline = Timelines
dialogue-table-add-timeline = Add Timeline
dialogue-table-hint-timeline = Events and waits, one after another

## Forms

dialogue-form-more = More
dialogue-form-remove = Remove
dialogue-form-nothing = Nothing
dialogue-form-search = Search
dialogue-form-search-or-new = Search, or type a new name
dialogue-form-new = new
dialogue-form-fit-arguments = Fit the Arguments to the Function
dialogue-form-argument = Argument
dialogue-form-is-true = is true
dialogue-form-is-false = is false
dialogue-form-all = All of these
dialogue-form-any = Any of these
dialogue-form-not-all = Not all of these
dialogue-form-none = None of these
dialogue-form-joint = How the tests combine
dialogue-form-add-test = Test
dialogue-form-with-variable = Compare with a Variable
dialogue-form-with-value = Compare with a Value
dialogue-form-or = Or Something Else…
dialogue-form-and = And Something Else…
dialogue-form-tested = What is tested
dialogue-form-operator = Comparison
dialogue-form-comparand = Compared with
dialogue-form-add-else = Otherwise
dialogue-form-add-cue = Cue
dialogue-form-cue-track = Cues on the text
dialogue-form-track-hint = Double-click a character to add a cue there.
dialogue-form-marker = Cue { $number }
dialogue-form-marker-hint = { $cue }. Drag to move it; hold Shift for fractions.
dialogue-form-index = At character
dialogue-form-action = Action
dialogue-form-add-action = Add Another Action
dialogue-form-remove-action = Remove the Last Action
dialogue-form-add-parameter = Give the Function Another Parameter
dialogue-form-fixed-index = At a Fixed Character
dialogue-form-variable-index = At the Character in a Variable
dialogue-form-wait = Wait
dialogue-form-now = At once
dialogue-form-now-hint = Go on without waiting for the event's duration.
dialogue-form-seconds = Seconds
dialogue-form-earlier = Move Earlier
dialogue-form-add-run = Run
dialogue-form-add-wait = Wait
dialogue-form-step-end = End of step { $number }
dialogue-form-public = Public
dialogue-form-public-hint = The game can read a public constant.
dialogue-form-variant = Variant
dialogue-form-type = Type
dialogue-form-parameter = Parameter
dialogue-form-returns = Gives back
dialogue-form-duration = Duration (s)
dialogue-form-by-flags = The first true Boolean
dialogue-form-selector = Chosen by
dialogue-form-case = Case
dialogue-form-node-variable = Variable of this node
dialogue-form-always = Always
dialogue-form-unreadable = This does not parse. Mend it in the source.
dialogue-form-unknown = This kind of item is not known. It is kept as it is.
dialogue-form-shown-as = Shown as
dialogue-form-as-text = A page of its own
dialogue-form-as-line = A line of a shared page
dialogue-form-insert = Insert…
dialogue-form-becomes = Becomes
dialogue-form-from-value = Use a Value
dialogue-form-from-variable = Use Another Variable
dialogue-form-runs = Runs
dialogue-form-run-when = When
dialogue-form-run-alone = Between Texts
dialogue-form-run-timeline = As run_timeline
dialogue-form-assignment-hint = It takes effect with the next text of its block. If there is none, it gets an empty one, which players never see.
