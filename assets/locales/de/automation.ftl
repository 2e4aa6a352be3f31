## What a script is told

edit-bad-argument = ungültiges Argument #{ $number } für '{ $method }': { $cause }
edit-unknown-field = es gibt kein `{ $name }`, das sich setzen lässt
edit-needs-colon = schreibe { $name }(...) mit Doppelpunkt
edit-wrong-kind = Skripte können diese Dateiart nicht bearbeiten: { $kind }.
edit-other-kind = { $name } bearbeitet den Typ { $wanted }, dies ist aber vom Typ { $found }.
edit-would-not-open = Das Ergebnis ließe sich nicht wieder öffnen, daher wurde nichts geändert. { $cause }
edit-needs-output = Diese Datei ({ $kind }) wird beim Öffnen umgewandelt. Gib mit -o eine andere an.
edit-process-failed = Der Prozess des Skripts endete ohne Antwort: { $cause }.
edit-table-too-large = eine Tabelle enthält sich selbst, ist zu tief verschachtelt oder hat über 20 Millionen Werte
edit-not-finite = eine Zahl ist unendlich oder NaN
edit-not-utf8 = ein String ist kein UTF-8
edit-not-data = ein Dokument kann den Typ { $kind } nicht enthalten
edit-list-has-gaps = eine Liste hat eine Lücke oder auch benannte Schlüssel; entferne Einträge mit table.remove
edit-not-a-table = Tabelle mit benannten Schlüsseln erwartet
edit-not-a-beat = { $value } ist keine Zeit: schreibe 3.25, "3:1/4" oder { "{" }3, 1, 4{ "}" }
edit-not-a-note-type = der Typ einer Note ist 1, 2, 3 oder 4
edit-hold-ends-early = ein Hold braucht eine endTime, die nicht vor seiner startTime liegt
edit-too-many-events = das ergäbe über eine Million Events
edit-too-many-layers = eine Linie darf höchstens { $limit } Ebenen haben
edit-cell-outside = Zelle ({ $x }, { $y }) liegt außerhalb von 0 bis { $limit }; level:resize schafft links oder oben Platz
edit-bad-size = das Spielfeld wäre { $width } mal { $height } groß, eine Seite muss aber 1 bis { $limit } lang sein
edit-bad-orientation = "flip_x", "flip_y", "clockwise" oder "anticlockwise" erwartet
edit-bad-action = eine Aktion hat einen unbekannten Typ, oder ihr fehlt ein Schlüssel, den ihr Typ braucht
edit-no-field = move braucht `fx` und `fy`, die Zelle eines Schwebefelds
edit-no-element = Knoten { $name } hat kein Element { $number }
edit-no-entity = keine Entity heißt { $name }

## The console

format-edit-script = Makro
panel-automate = Makros
show-automate = Mit Lua bearbeiten
automate-code = Lua, das das Dokument bearbeitet
automate-run = Makro ausführen
automate-cancel = Makro stoppen
automate-keep = Als Skriptdatei öffnen
automate-examples = Beispiele
automate-scripts = Makro
automate-advice = Lua bearbeitet hier das aktive Dokument als `{ $global }`, in einem Schritt des Verlaufs. Führe es mit { $shortcut } aus.
automate-running = { $name } läuft…
automate-step = { $name } ausführen
automate-console = Konsole
automate-done = Fertig. „Rückgängig“ nimmt es zurück.
automate-unchanged = Fertig. Nichts wurde geändert.
automate-cancelled = Gestoppt. Nichts wurde geändert.
automate-overtaken = Das Dokument hat sich geändert, während das Skript lief. Das Ergebnis wurde verworfen; führe es erneut aus.
automate-empty = Öffne einen Dialog, ein Level, einen Chart, eine Szene oder ein Skript, um es mit Lua zu bearbeiten.
automate-file-preview = Ein Makro läuft nur auf Wunsch. Speichere es im Projekt oder im offenen Ordner, wechsle zum Dokument und wähle das Makro in der Befehlspalette.
automate-file-inspector = Die erste Zeile sagt, was es bearbeitet: chart, level, dialogue, scene oder script. Die zweite ist sein Name in der Palette.
