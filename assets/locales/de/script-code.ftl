### Completion, references and lints across files.

## Commands

lua-find-references = Verweise suchen
lua-rename = Überall umbenennen…
lua-go-back = Zurück
lua-go-forward = Vorwärts

## Help and references

lua-help-host = Die Bühne stellt dies anstelle des C++-Codes des Spiels bereit.
lua-defined-in = { $file }, Zeile { $line }. Strg+Klick führt dorthin.
lua-no-name = Setze den Cursor erst auf einen Namen.
lua-unreadable = Korrigiere erst die Syntax dieses Skripts. Skripte über 4 MB werden nicht untersucht.
panel-references = Verweise
references-title = { $name }: { $count ->
        [one] 1 Stelle
       *[other] { $count } Stellen
    } in { $files ->
        [one] 1 Datei
       *[other] { $files } Dateien
    }

## Renaming

lua-rename-title = { $name } umbenennen
lua-rename-field = Neuer Name
lua-rename-advice = Gib den neuen Namen ein. Kommentare und andere Dinge gleichen Namens bleiben unverändert.
lua-rename-reach = Ändert { $count ->
        [one] 1 Stelle
       *[other] { $count } Stellen
    } in { $files ->
        [one] 1 Datei
       *[other] { $files } Dateien
    }.
lua-rename-step = { $old } in { $new } umbenennen
lua-rename-built-in = Lua oder njin gibt { $name } seine Bedeutung, daher lässt es sich nicht umbenennen.
lua-rename-hosted = Auch die Szene nennt { $name }. Es nur in Skripten umzubenennen, würde das Spiel kaputt machen.
lua-rename-unknown-owner = Mehrere Tabellen haben ein { $name }, und es ist unklar, welches dies ist. Benenne es bei seiner Definition um.
lua-rename-undefined = Kein Skript definiert { $name }.
lua-rename-invalid = { $name } ist in Lua kein Name. Verwende A bis Z, Ziffern und _, aber kein Schlüsselwort.
lua-rename-taken = { $name } bedeutet dort schon etwas anderes.
lua-rename-broken = { $name } steht in einer fehlerhaften Zeile von { $file }. Korrigiere sie zuerst.
lua-rename-doubt = Zeile { $line } hat ein { $name } einer unbekannten Tabelle, das unverändert bleibt.
lua-rename-doubt-host = Die Host-Funktion { $function } der Szene erwähnt { $name } und bleibt unverändert.
lua-rename-doubt-level = Ein Objekt kann { $name } als Eigenschaft setzen. Benenne sie im Editor des Levels um.
lua-rename-doubt-unread = Einige Skripte werden ausgelassen: Eines ist nicht in UTF-8 oder zu groß, oder der Asset-Ordner enthält zu viel.
review-outdated = Inzwischen hat sich etwas geändert, daher ist nichts geschehen. Versuche es erneut.

## Lints

lua-unknown-field = { $owner } hat kein Feld { $name }.
lua-misspelt-field = Dies legt ein neues Feld { $name } an, das nirgends gelesen wird. Das Modul hat { $other }.
lua-unused-local = { $name } wird nie gelesen. Entferne es oder beginne den Namen mit _.
lua-stray-global = { $name } ist hier global, alle Skripte und Entitys teilen es also. Fehlt local?
lua-missing-module = Es gibt kein Modul { $name }. require sucht unter { $paths }.
lua-wrong-case = Die Datei heißt { $path }. Mit anderer Groß- und Kleinschreibung wird sie unter Linux nicht gefunden.
lua-bom = Diese Datei beginnt mit einem Byte Order Mark (BOM). Trowel führt sie aus, njin nicht.
lua-load-without-globals = In njin sieht dieser Code keine globalen Variablen, nicht einmal math, sofern load keine Umgebung bekommt.
lua-trowel-module = Nur Trowel hat das Modul trowel. In njin löst dies einen Fehler aus, sofern der Host keines bereitstellt.
lua-fix-local = Lokal machen
lua-fix-globals = _G übergeben
lua-fix-bom = BOM entfernen
