## Moving rows, finding the way, speakers and spelling.

## Restructuring

dialogue-step-move-rows = Move Rows
dialogue-split = Split Node Above This Row
dialogue-merge = Merge Nodes
dialogue-insert-node = Insert Node on Wire
dialogue-bypass = Delete and Reconnect
dialogue-edit-comment = Edit Comment
dialogue-bypass-forks = { $name } leads to both { $first } and { $second }, so there is no one place to reconnect to.
dialogue-merge-entered = { $name } cannot be merged, as { $other } also leads to it. Connect that elsewhere first.
dialogue-merge-apart = { $first } does not go on to { $second } at its end, so merging them would change the story.
dialogue-revise-menu = Revise
dialogue-add-menu = Add
dialogue-extend-up = Also Select the Row Above
dialogue-extend-down = Also Select the Row Below
dialogue-rows-selected = { $count } rows selected
dialogue-rows-dragged = { $count } { $count ->
        [one] row
       *[other] rows
    }
dialogue-rows-hint = Drag them to any card, or cut and paste them. Cues, conditions, targets and comments go along.
dialogue-entry-node = Entry Node
dialogue-field-entry = Entry node
dialogue-field-comment = Comment
dialogue-field-type = Type
dialogue-make-number = Make the Variable a Number
dialogue-make-boolean = Make the Variable a Boolean
dialogue-unreached = No entry node leads here.

## Finding the way

dialogue-back = Go Back
dialogue-forward = Go Forward
dialogue-focus = Focus on Node and Neighbours
dialogue-focus-on = { $name } and its neighbours
dialogue-focus-end = Show All
dialogue-fold = Fold or Unfold Group
dialogue-fold-all = Fold or Unfold All Groups
dialogue-group-chapters = Make Chapters into Groups
dialogue-chapters-too-short = Chapters are found in stories of { $least } nodes or more, and this one has { $count }. To make a group yourself, select its nodes and press Ctrl+G.
dialogue-chapters-none = This story does not fall into chapters, which players enter only through their first node. To make a group yourself, select its nodes and press Ctrl+G.
dialogue-chapters-grouped = Every chapter already has nodes in a group.
dialogue-chapter-others = Other nodes
dialogue-show-outline = Show Outline
dialogue-outline-filter = Filter nodes
dialogue-navigator-close = Close the Panel
dialogue-problem-in = In { $node }: { $problem }
dialogue-play-go-to = Click to go to this row

## Speakers, spelling and sounds

dialogue-show-speakers = Show Speakers and Word Counts
dialogue-speakers-hint = Begin a text with a name and a colon, as in “Mara: Hello”, to give it a speaker.
dialogue-speaker-none = No speaker
dialogue-speaker-lines = { $count } { $count ->
        [one] text
       *[other] texts
    }
dialogue-words-total = { $count } { $count ->
        [one] word
       *[other] words
    }, { $options } of them in options{ $others ->
        [0] {""}
       *[other] {" "}and { $others } in constants and branches
    }
dialogue-show-spelling = Show Spelling
dialogue-pick-dictionary = Pick a Dictionary…
dialogue-spelling-dictionary = Dictionary
dialogue-spelling-off = No dictionary
dialogue-spelling-no-dictionary = Spelling is not being checked. Choose a dictionary, or pick a Hunspell .dic file that has its .aff beside it.
dialogue-spelling-clean = Every word is known.
dialogue-spelling-count = { $count } { $count ->
        [one] unknown word
       *[other] unknown words
    }
dialogue-spelling-of = Spelling of “{ $word }”
dialogue-spelling-everywhere = Replace in all { $count } rows:
dialogue-spelling-no-idea = No suggestions
dialogue-spelling-add = Add to Word List
dialogue-spelling-remove = Remove from Word List
dialogue-spelling-own = Word list
dialogue-spelling-save-first = Save the dialogue first, so that its word list has a place.
dialogue-spelling-fault = { $file }: { $cause }
dialogue-add-sound = Add Sound Cue…
dialogue-pick-sound = Pick a Sound File…
dialogue-sound-save-first = Save the dialogue first. Its sounds are named from where it lies.
dialogue-sound-outside = “{ $name }” is outside the dialogue's folder and its project's assets, so it would not be found. Copy it there first.
dialogue-sound-missing = The sound “{ $name }” is not in the dialogue's folder, the assets folder in that, or the project's assets.
