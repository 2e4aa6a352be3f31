### Completion, references and lints across files.

## Commands

lua-find-references = Find References
lua-rename = Rename Everywhere…
lua-go-back = Go Back
lua-go-forward = Go Forward

## Help and references

lua-help-host = The stage provides this, in place of the game's C++.
lua-defined-in = { $file }, line { $line }. Ctrl+click goes there.
lua-no-name = Put the caret on a name first.
lua-unreadable = Mend this script's syntax first. A script of more than 4 MB is not looked into.
panel-references = References
references-title = { $name }: { $count ->
        [one] 1 place
       *[other] { $count } places
    } in { $files ->
        [one] 1 file
       *[other] { $files } files
    }

## Renaming

lua-rename-title = Rename { $name }
lua-rename-field = New name
lua-rename-advice = Type the new name. Comments and other things of the same name stay as they are.
lua-rename-reach = Changes { $count ->
        [one] 1 place
       *[other] { $count } places
    } in { $files ->
        [one] 1 file
       *[other] { $files } files
    }.
lua-rename-step = Rename { $old } to { $new }
lua-rename-built-in = Lua or njin gives { $name } its meaning, so it cannot be renamed.
lua-rename-hosted = The scene names { $name } too, so renaming it in scripts alone would break the game.
lua-rename-unknown-owner = Several tables have a { $name }, and it is not known which this is. Rename it where it is defined.
lua-rename-undefined = No script defines { $name }.
lua-rename-invalid = { $name } is not a name in Lua. Use A to Z, digits and _, and no keyword.
lua-rename-taken = { $name } already means something else there.
lua-rename-broken = { $name } stands on a broken line of { $file }. Mend that first.
lua-rename-doubt = Line { $line } has a { $name } of an unknown table, which stays as it is.
lua-rename-doubt-host = The scene's host function { $function } mentions { $name }, and stays as it is.
lua-rename-doubt-level = An object may set { $name } as a property. Rename that in the level's own editor.
lua-rename-doubt-unread = Some scripts are left out: one is not in UTF-8 or is too large, or the asset root holds too much.
review-outdated = It has changed meanwhile, so nothing was done. Try again.

## Lints

lua-unknown-field = { $owner } has no field { $name }.
lua-misspelt-field = This makes a new field { $name }, which nothing reads. The module has { $other }.
lua-unused-local = { $name } is never read. Remove it, or begin its name with _.
lua-stray-global = { $name } is a global here, which all scripts and entities share. Is local missing?
lua-missing-module = There is no module { $name }. require tries { $paths }.
lua-wrong-case = The file is spelt { $path }. With other capitals it is not found on Linux.
lua-bom = This file starts with a byte order mark (BOM). Trowel runs it, but njin does not.
lua-load-without-globals = In njin, this code sees no globals, not even math, unless load is given an environment.
lua-trowel-module = Only Trowel has the trowel module. In njin this raises an error, unless the host provides one.
lua-fix-local = Make it local
lua-fix-globals = Pass _G
lua-fix-bom = Remove the BOM
