## From compiled Mortar to source

decompile-dropped = { $place }: { $old } is left out.
decompile-added = { $place }: { $new } is added.
decompile-changed = { $place }: { $old } becomes { $new }.
decompile-needs-mending = The source does not compile until this is mended: { $problem }
decompile-cues-in-if = The compiler discards cues inside `if`. The compiled file had these:
decompile-made-node = The compiled file leads here, but has no such node.
decompile-nothing = The compiled file declares nothing.
cli-would-replace-written-source = { $file } exists, and its comments and layout would be lost. To replace it all the same, add --force.

## Exporting to compiled Mortar

dialogue-export = Export Compiled Mortar…
dialogue-export-on-save = Compile on Every Save
dialogue-to-source = Convert to Source…
dialogue-not-exported = { $file } was not written: { $cause }
dialogue-replace-title = Replace { $file }?
dialogue-replace-text = It is not what this source compiled to before your edits, so somebody may have edited it by hand. Replacing it loses those edits.
dialogue-replace-keep = Keep It
dialogue-replace = Replace
dialogue-has-source = This file is compiled from { $file }. Edits made here are lost when that is compiled again.
dialogue-open-source = Open the Source
dialogue-edit-compiled = Edit This File

## Languages side by side

dialogue-show-languages = Show Languages
locale-export = Export Lines…
locale-import = Import Lines…
locale-only-left = Show Only Lines Left to Translate
locale-play-next = Play in the Next Language
locale-play-in = Language to play in
locale-column-text = Text
locale-words = { $count } { $count ->
        [one] word
       *[other] words
    }
locale-progress = { $words }, { $left } left
locale-filter-all = All lines ({ $count })
locale-filter-left = Left to do ({ $count })
locale-filter-left-in = Left in { $locale } ({ $count })
locale-filter-one = Left in one language
locale-nothing-left = Every line is translated and up to date.
locale-needs-file = Save this dialogue to compare and export its lines.
locale-stopped-unsaved = Nothing was done, because { $file } could not be saved first.
locale-source-unsaved = { $file } has unsaved changes. This tab shows and plays the story without them.
locale-save-and-follow = Save It and Follow
locale-translation-unsaved = { $file } has unsaved changes in its own tab, which do not show here.
locale-save-it = Save It
locale-no-folders = Each language has a folder, such as en/story.mortar and de/story.mortar. Give this one its folder, and then add others.
locale-add = Add Language
locale-new = Translate into
locale-new-verb = Add
locale-added = Added { $locale }. Type its lines in its column, or export them.
locale-own = This dialogue's language
locale-own-verb = Move into Its Folder
locale-bad-code = Use a language code, such as de or zh-Hans.
locale-no-lines = There are no texts, options or string constants here.
locale-open = Double-click to open the { $file } file
locale-open-file = Open the { $locale } File
locale-file-missing = no such file
locale-source = Source
locale-source-tip = The language that you write in. The others follow its nodes, options and conditions.
locale-source-named = { $locale } is now the source language.
locale-status-translation = Translation of { $source }
locale-translate-source = This file is compiled from the source beside it. Open that to translate it.
locale-no-source-file = The source language, { $source }, has no such file.
locale-mend-first = The other languages follow once this is mended: { $problem }
locale-not-saved = The translations that you have changed cannot be saved yet. { $cause }
locale-not-compared = A language cannot be compared or follow the source. { $cause }
locale-not-rewritten = This file cannot be changed to follow the source.
locale-ids-unreadable = The ids of the lines cannot be read. Mend this file or delete it. { $cause }

## The state of a line

locale-state-missing = Missing
locale-state-outdated = Outdated
locale-same-as-source = Same as Source
locale-same-as-source-tip = This line needs no other words, so count it as done
locale-still-right = Still Right
locale-still-right-tip = The translation still fits the changed source, so count it as done
locale-use = Use…
locale-use-tip = Take one of this node's texts that belongs to no line of the source
locale-source-was = Translated from "{ $text }"
locale-step-translate = Translate into { $locale }
locale-cue-past-end = A cue lies past its end
locale-placeholder-missing = Lacks { $names }
locale-placeholder-extra = The source has no { $names }
locale-source-changed = The source has changed to "{ $text }".
locale-check-missing = "{ $text }" is not translated.
locale-check-outdated = This was translated from "{ $old }", and the source now reads "{ $new }".
locale-left = Lines left in { $locale }: { $missing } missing, { $outdated } outdated.

## Differences from the source

locale-differences = { $count ->
        [0] No new differences
        [one] 1 difference
       *[other] { $count } differences
    } from { $source }{ $kept ->
        [0] {""}
       *[other] , { $kept } kept
    }
locale-whole-file = the file
locale-differs-no-file = { $locale } has no such file.
locale-differs-undeclared = { $locale } lacks { $name }, which { $source } has.
locale-differs-lacks = In { $name }, { $locale } lacks `{ $wanted }`.
locale-differs-adds = In { $name }, { $locale } has `{ $local }`, which { $source } lacks.
locale-differs-instead = In { $name }, { $locale } has `{ $local }` where { $source } has `{ $wanted }`.
locale-differs-order = In { $name }, { $locale } has `{ $local }` in another place than { $source }.
locale-only-in = Only in { $locale }:
locale-bring-in-line = Bring in Line
locale-bring-in-line-tip = Build it as in the source. Its translations stay, and texts that belong to no line of the source go
locale-bring-all = Bring All in Line
locale-keep = Keep
locale-keep-tip = This difference is meant. Stop warning about it
locale-list-again = Stop Keeping
locale-list-again-tip = Warn about this difference again

## Exporting a table

locale-exported = Wrote { $count } { $count ->
        [one] line
       *[other] lines
    } to { $file }.
locale-exporting = Exporting { $file }
locale-cancelled = It was cancelled, and nothing was written.
locale-table-extension = A table's name has to end in .xlsx or .csv.
locale-table-not-imported = This table has { $count } changed { $count ->
        [one] line that has
       *[other] lines that have
    } not been imported. Import it first, or add --force to replace it.
locale-cell-refused = The row of { $id } does not fit into a workbook, so export it as .csv: { $cause }
locale-unknown-language = There is no folder for the language { $name }. The languages are: { $all }
locale-no-dialogue = This is no dialogue, and holds none.
locale-several-places = A table is for one dialogue or one folder of languages. Name one of these: { $places }

## Importing a table

locale-workbook-damaged = This cannot be read as an .xlsx workbook: { $cause }
locale-workbook-old = This is an old .xls workbook, or one with a password. Save it as .xlsx with no password, or as CSV.
locale-workbook-too-large = This workbook unpacks to more than the limit of 2 GB.
locale-no-headings = No row has the headings "{ $id }" and "{ $file }", so this is not a table of lines.
locale-no-languages = No column is headed with a language, such as "de" or "zh-Hans".
locale-other-project = Its columns do not fit this dialogue: one in a language's folder takes columns named for languages, and any other takes the column "text".
locale-column-absent = No column is headed "{ $name }" any more, so nothing is taken in for that language.
locale-column-twice = Two columns are headed "{ $name }".
locale-row-twice = Rows { $earlier } and { $row } give different texts for { $id }.
locale-row-broken = Row { $row } has { $found } cells, not { $expected }. A quote may be missing, or a text with a separator in it may lack its quotes.
locale-unknown-file = Row { $row } is left out: there is no file "{ $file }".
locale-unknown-id = Row { $row } is left out: there is no line { $id } any more.
locale-line-gone = Row { $row } is left out: its line, "{ $text }", is not in the dialogue any more.
locale-no-id = Row { $row } is left out: it has no line id. New lines are written in the dialogue.
locale-row-unwritable = Row { $row } is left out: { $cause }
locale-row-doubtful = Row { $row } is left out ({ $file }, { $id }, "{ $text }"): { $doubts }
locale-doubt-conflict = This line has also been changed in the dialogue since the export.
locale-doubt-moved = This seems to belong to another row, as when one column is sorted or shifted alone.
locale-doubt-converted = The spreadsheet has made a number, a date or an error of this.
locale-doubt-garbled = This seems to have been read in the wrong encoding. Save the table as .xlsx or as UTF-8.
locale-doubt-lost-letters = Letters seem to have been lost on saving. Save the table as .xlsx or as UTF-8.
locale-doubt-spaces = Its spaces have changed in a way that a program may have caused.
locale-import-outdated = The source has changed since the export, so this will count as outdated.
locale-import-other-file = The table has this line in "{ $file }". It was found here by its words.
locale-import-confirmed = It is marked as done in the table.
locale-cues-need-places = Check the positions of its cues.
locale-import-title = { $all ->
        [0] The table changes no line
        [one] { $count } of 1 line will change
       *[other] { $count } of { $all } lines will change
    }
locale-offer = { $file }, { $id }, row { $row }
locale-tick-all = Tick All
locale-tick-none = Tick None
locale-page-back = Previous
locale-page-next = Next
locale-page = Page { $page } of { $pages }
locale-import-notes = The notes on { $count } { $count ->
        [one] line
       *[other] lines
    } are kept too.
locale-import-apply = { $count ->
        [0] Import the Notes
        [one] Import 1 Line
       *[other] Import { $count } Lines
    }
locale-import-more = And { $count } more.
locale-import-close = Close
locale-imported = Imported { $count } { $count ->
        [one] line
       *[other] lines
    }.
locale-importing = Importing { $file }
locale-step-import = Import Lines
locale-import-overtaken = Nothing was imported, because the dialogue has changed since the table was read. Import it again.
locale-import-summary = Lines imported: { $count }. With new notes: { $notes }. Left out: { $left }.
locale-dry-run-summary = Nothing was written. Lines to import: { $count }. With new notes: { $notes }. Left out: { $left }.

## The command line

help-lines = Export a dialogue's lines as a table for translators, or import one
help-lines-export = Write the lines of every language into a table
help-lines-import = Take in a table's sound lines, and list the rest
help-lines-path = A dialogue, a folder of languages or a project
help-lines-table = An .xlsx or .csv file
help-lines-source = The language to translate from, which comes first in the table
help-lines-dry-run = List what would change, and write nothing
