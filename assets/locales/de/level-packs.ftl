### Packs of levels.

level-pack-kind = Levelpaket
level-pack-menu = Paket

## Commands

level-show-pack = Levelpaket anzeigen
level-pack-next = Nächstes Level im Durchlauf
level-pack-previous = Vorheriges Level im Durchlauf
level-pack-open = Level öffnen
level-pack-play = Ab hier durchspielen
level-pack-add = Level hinzufügen…
level-pack-duplicate = Level duplizieren
level-pack-rename = Level umbenennen…
level-pack-trash = Level in den Papierkorb…
level-pack-earlier = Level nach vorn
level-pack-later = Level nach hinten
level-pack-sort = Nach Schwierigkeit sortieren

## The pack's tab

level-pack-summary = { $count } Level, { $solved } gelöst in insgesamt { $moves } Zügen, nach Trowels Regeln
level-pack-rating = { $count } Level, { $left } noch zu lösen…
level-pack-hint = Doppelklicke auf ein Level, um es zu bearbeiten. Ziehen ordnet das Paket um und nummeriert die Dateien neu. Die Leertaste spielt ab dem ausgewählten Level.
level-pack-empty = Dieser Ordner hat keine Level. Drücke N oder oben + für das erste.
level-pack-unreadable = Dieser Ordner ist nicht lesbar: { $cause }
level-pack-unsaved = { $name } (ungespeichert)
level-pack-unnamed = Ohne Namen
level-pack-shortcut = Abkürzung
level-pack-shortcut-hint = Eine kürzere Lösung überspringt einen Teil der Musterlösung. Öffne das Level, um sie zu sehen.
level-pack-fails = Lösung scheitert
level-pack-fails-hint = Die Musterlösung gewinnt nicht mehr. Öffne das Level, um zu sehen, wo sie endet.
level-pack-damaged = Nicht lesbar
level-pack-untitled = Ein Paket ist ein Ordner mit Leveln. Speichere dieses Level erst in einem.
level-pack-edited = { $name } wurde seit dem Anlegen bearbeitet, daher lässt „Rückgängig“ es stehen. Verschiebe es bei Bedarf in den Papierkorb.
# Part of a level's name and of its file's, as in thin-ice-copy.json.
level-pack-copy-suffix = Kopie
level-pack-add-title = Neues Level
level-pack-rename-title = Level umbenennen
level-pack-name = Name im Spiel
level-pack-file-name = Dateiname
level-pack-name-advice = Die Dateinamen bestimmen die Reihenfolge im Paket.
level-pack-bad-name = Nicht jedes System erlaubt diesen Namen. Er darf nicht mit einem Punkt beginnen und keines dieser Zeichen enthalten: / \ < > : " | ? *

## Playing through

level-pack-nothing-to-play = Ab hier hat kein Level einen Spieler.
level-pack-playing = Level { $place } von { $count }. Bild ab überspringt es, Bild auf geht zurück.
level-pack-won = Level { $place } von { $count }. Enter führt zum nächsten.
level-pack-won-last = Level { $place } von { $count }, das letzte. Enter führt zurück zum Paket.
level-pack-played = Du hast { $won } von { $count ->
        [one] 1 Level
       *[other] { $count } Leveln
    } gewonnen, in insgesamt { $moves } Zügen.
