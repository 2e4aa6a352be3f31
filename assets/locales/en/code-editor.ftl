## Commands

code-menu = Code
code-text-menu = Text
code-wrap = Wrap Long Lines
code-complete = Show Completions
code-format = Format Document
code-select-next = Select Next Occurrence
code-select-occurrences = Select All Occurrences
code-caret-above = Add Caret Above
code-caret-below = Add Caret Below
code-carets-at-line-ends = Add Carets at Line Ends
code-remove-caret = Remove Last Caret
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
code-select-matches = Select all matches (Alt+Enter)
code-bad-pattern = Bad pattern: { $cause }
code-groups-advice = $1 is the first group, \n a new line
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
code-carets = { $count } carets

## Formatting

code-format-failed = Not formatted. { $cause }
code-format-unneeded = The code is formatted already.
code-format-overtaken = Not formatted, because the text changed meanwhile.
format-not-started = The formatter could not be started: { $cause }
format-refused = StyLua says: { $cause }
format-crashed = StyLua stopped without an answer. The code may be nested too deeply.
format-too-slow = StyLua had not finished after { $seconds } seconds. The code may be nested too deeply.

## Settings

settings-code = Code
settings-code-size = Font size
settings-indent = Indent with
settings-indent-spaces = Spaces
settings-indent-tabs = Tabs
settings-indent-width = Indent width
settings-indent-as-file = Follow the file
settings-indent-as-file-advice = A file that is indented already keeps its own way.
settings-wrap = Wrap long lines
settings-wrap-advice = The Code menu changes this for one tab.
settings-close-pairs = Close pairs
settings-close-pairs-advice = Closing brackets, quotes and Lua's “end” are typed for you.
settings-editor = External editor
settings-editor-pick = Choose the editor's program
settings-editor-reset = Let Trowel find an editor
settings-editor-advice = A program, without arguments. With none, Trowel looks for VS Code and other common editors.

## Text files and other editors

format-text = Plain text
format-json = JSON
text-file-preview = A text file has no preview. A running game that reads it shows here.
text-file-inspector = A running game that reads this file gets it as you type.
file-not-text = This is a binary file of a kind that Trowel does not open.
files-open-externally = Open in External Editor
external-editor-none = No text editor was found. Name one in File > Settings > Code.
external-editor-failed = { $program } could not be started: { $cause }. The editor is named in File > Settings > Code.
external-editor-unsaved = { $file } has unsaved changes, which the other editor does not see until you save.
