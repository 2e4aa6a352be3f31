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
locale-export = Export Lines to CSV…
locale-import = Import Lines from CSV…
locale-column-text = Text
locale-words = { $count } { $count ->
        [one] word
       *[other] words
    }
locale-only-faults = Only flagged lines ({ $count })
locale-needs-file = Save this dialogue to compare and export its lines.
locale-save-first = Save this dialogue first: the table is made from the saved files.
locale-no-folders = Each language has a folder, such as en/story.mortar and de/story.mortar. Give this one its folder, and then add others.
locale-add = Add Language
locale-new = Translate into
locale-new-verb = Copy and Open
locale-own = This dialogue's language
locale-own-verb = Move into Its Folder
locale-bad-code = Use a language code, such as de or zh-Hans.
locale-no-lines = There are no texts, options or string constants here.
locale-open = Double-click to open the { $file } file
locale-file-missing = no such file
locale-node-missing = Node missing
locale-line-missing = Line missing
locale-constant-missing = Constant missing
locale-untranslated = Same in both languages
locale-cues-unmoved = Its cues are still at the source's positions
locale-placeholder-missing = Lacks { $names }
locale-placeholder-extra = The source has no { $names }
locale-exported = Wrote { $count } { $count ->
        [one] line
       *[other] lines
    } to { $file }.

## Importing a table

locale-no-headings = No row has the headings "{ $id }" and "{ $file }", so this is not a table of lines.
locale-no-languages = No column is headed with a language, such as "de" or "zh-Hans".
locale-other-project = Its columns do not fit this dialogue: one in a language's folder takes columns named for languages, and any other takes the column "text".
locale-column-absent = No column is headed "{ $name }" any more, so nothing is taken in for that language.
locale-column-twice = Two columns are headed "{ $name }".
locale-row-twice = Rows { $earlier } and { $row } give different texts for { $id }.
locale-row-broken = Row { $row } has { $found } cells, not { $expected }. A quote may be missing, or a text with a separator in it may lack its quotes.
locale-unknown-file = Row { $row } is left out: there is no file "{ $file }".
locale-unknown-id = Row { $row } is left out: there is no line { $id } any more.
locale-conflict = Row { $row } is left out: since the export, { $file } has been changed to "{ $text }".
locale-row-stale = Row { $row }: the source has changed to "{ $text }", and the table has no new translation.
locale-no-place = { $id } is left out: { $file } has no such line. Add it there first.
locale-source-changed = The source has changed to "{ $text }".
locale-cues-need-places = Its cues need new positions.
locale-import-title = { $count ->
        [0] The table changes nothing
        [one] 1 line will change
       *[other] { $count } lines will change
    }
locale-import-apply = Change { $count } { $count ->
        [one] File
       *[other] Files
    }
locale-import-more = And { $count } more.
locale-import-close = Close
locale-imported = Imported { $count } { $count ->
        [one] line
       *[other] lines
    }.
