### Packs of levels.

level-pack-kind = Level pack
level-pack-menu = Pack

## Commands

level-show-pack = Show Level Pack
level-pack-next = Next Level of Play-Through
level-pack-previous = Previous Level of Play-Through
level-pack-open = Open Level
level-pack-play = Play Through from Here
level-pack-add = Add Level…
level-pack-duplicate = Duplicate Level
level-pack-rename = Rename Level…
level-pack-trash = Move Level to Trash…
level-pack-earlier = Move Level Earlier
level-pack-later = Move Level Later
level-pack-sort = Sort by Difficulty

## The pack's tab

level-pack-summary = { $count ->
        [one] 1 level
       *[other] { $count } levels
    }, { $solved } solved in { $moves } moves altogether, by Trowel's rules
level-pack-rating = { $count ->
        [one] 1 level
       *[other] { $count } levels
    }, { $left } still to be solved…
level-pack-hint = Double-click a level to edit it. Drag it to reorder the pack, which renumbers the files. Space plays from the selected level on.
level-pack-empty = This folder has no levels. Press N or the + above to add the first.
level-pack-unreadable = This folder cannot be read: { $cause }
level-pack-unsaved = { $name } (unsaved)
level-pack-unnamed = No name
level-pack-shortcut = Shortcut
level-pack-shortcut-hint = A shorter solution skips a part of the intended one. Open the level to see it.
level-pack-fails = Intended fails
level-pack-fails-hint = The intended solution no longer wins. Open the level to see where it stops.
level-pack-damaged = Cannot be read
level-pack-untitled = A pack is a folder of levels. Save this level into one first.
level-pack-edited = { $name } has been edited since it was made, so Undo leaves it. Move it to the trash if it should go.
# Part of a level's name and of its file's, as in thin-ice-copy.json.
level-pack-copy-suffix = copy
level-pack-add-title = New level
level-pack-rename-title = Rename level
level-pack-name = Name that players see
level-pack-file-name = File name
level-pack-name-advice = The file names give the order of the pack.
level-pack-bad-name = Not every system allows this name. It cannot begin with a dot or hold any of / \ < > : " | ? *

## Playing through

level-pack-nothing-to-play = No level from here on has a player.
level-pack-playing = Level { $place } of { $count }. PageDown skips it, PageUp goes back.
level-pack-won = Level { $place } of { $count }. Enter goes on to the next.
level-pack-won-last = Level { $place } of { $count }, the last. Enter goes back to the pack.
level-pack-played = You won { $won } of { $count ->
        [one] 1 level
       *[other] { $count } levels
    }, in { $moves } moves altogether.
