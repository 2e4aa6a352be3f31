## Commands

code-find = Find…
code-replace = Replace…
code-find-next = Find Next
code-find-previous = Find Previous
code-go-to-line = Go to Line…
code-go-to-bracket = Go to Matching Bracket
code-toggle-comment = Toggle Comment
code-indent = Indent Lines
code-outdent = Outdent Lines
code-duplicate-lines = Duplicate Lines
code-delete-lines = Delete Lines
code-move-lines-up = Move Lines Up
code-move-lines-down = Move Lines Down
code-cut = Cut
code-copy = Copy
code-paste = Paste
code-select-all = Select All

## The bar above the text

code-find-field = Find
code-replace-field = Replace with
code-show-replace = Show the replace field
code-match-case = Match case
code-whole-word = Whole word
code-replace-one = Replace
code-replace-all = Replace All
code-match-of = { $index } of { $count }
code-matches =
    { $count ->
        [0] No matches
        [one] 1 match
       *[other] { $count } matches
    }
code-line-field = Line
code-line-advice = 1 to { $count }, or line:column
code-go = Go
code-close-bar = Close the bar

## History and status

code-step-typing = Typing
code-step-edit = Edit text
code-selected = { $count } selected
code-go-to-definition = Go to Definition
code-outline = Outline
code-outline-empty = Nothing is defined yet.
code-fold = Fold or Unfold Block
code-fold-all = Fold or Unfold All
code-no-definition = No definition of that is known.
code-defined-at = Line { $line }. Ctrl+click goes there.
code-colour = Colour in line { $line }
code-number-hint = Ctrl+drag changes this number as the game runs.
