## From compiled Mortar to source

decompile-dropped = { $place }: { $old } entfällt.
decompile-added = { $place }: { $new } kommt hinzu.
decompile-changed = { $place }: { $old } wird zu { $new }.
decompile-needs-mending = Der Quelltext kompiliert erst, wenn dies behoben ist: { $problem }
decompile-cues-in-if = Der Compiler verwirft Cues in `if`. Die kompilierte Datei hatte diese:
decompile-made-node = Die kompilierte Datei führt hierher, hat aber keinen solchen Knoten.
decompile-nothing = Die kompilierte Datei deklariert nichts.
cli-would-replace-written-source = { $file } existiert, und Kommentare und Layout gingen verloren. Mit --force wird die Datei trotzdem ersetzt.

## Exporting to compiled Mortar

dialogue-export = Kompiliertes Mortar exportieren…
dialogue-export-on-save = Bei jedem Speichern kompilieren
dialogue-to-source = In Quelltext umwandeln…
dialogue-not-exported = { $file } wurde nicht geschrieben: { $cause }
dialogue-replace-title = { $file } ersetzen?
dialogue-replace-text = Die Datei entspricht nicht dem, was dieser Quelltext vor deinen Änderungen ergab. Vielleicht wurde sie von Hand bearbeitet; das ginge beim Ersetzen verloren.
dialogue-replace-keep = Behalten
dialogue-replace = Ersetzen
dialogue-has-source = Diese Datei ist aus { $file } kompiliert. Änderungen hier gehen beim nächsten Kompilieren verloren.
dialogue-open-source = Quelltext öffnen
dialogue-edit-compiled = Diese Datei bearbeiten

## Languages side by side

dialogue-show-languages = Sprachen anzeigen
locale-export = Zeilen exportieren…
locale-import = Zeilen importieren…
locale-only-left = Nur offene Zeilen anzeigen
locale-play-next = In der nächsten Sprache spielen
locale-play-in = Sprache zum Spielen
locale-column-text = Text
locale-words = { $count } { $count ->
        [one] Wort
       *[other] Wörter
    }
locale-progress = { $words }, { $left } offen
locale-filter-all = Alle Zeilen ({ $count })
locale-filter-left = Offen ({ $count })
locale-filter-left-in = Offen in { $locale } ({ $count })
locale-filter-one = Offen in einer Sprache
locale-nothing-left = Alle Zeilen sind übersetzt und aktuell.
locale-needs-file = Speichere diesen Dialog, um seine Zeilen zu vergleichen und zu exportieren.
locale-stopped-unsaved = Nichts ist geschehen, weil sich { $file } vorher nicht speichern ließ.
locale-source-unsaved = { $file } hat ungespeicherte Änderungen. Dieser Tab zeigt und spielt die Geschichte ohne sie.
locale-save-and-follow = Speichern und übernehmen
locale-translation-unsaved = { $file } hat im eigenen Tab ungespeicherte Änderungen, die hier nicht erscheinen.
locale-save-it = Speichern
locale-no-folders = Jede Sprache hat einen Ordner, etwa en/story.mortar und de/story.mortar. Gib dieser ihren Ordner und füge dann weitere hinzu.
locale-add = Sprache hinzufügen
locale-new = Übersetzen in
locale-new-verb = Hinzufügen
locale-added = { $locale } hinzugefügt. Tippe die Zeilen in die Spalte oder exportiere sie.
locale-own = Sprache dieses Dialogs
locale-own-verb = In ihren Ordner verschieben
locale-bad-code = Verwende einen Sprachcode wie de oder zh-Hans.
locale-no-lines = Hier gibt es keine Texte, Optionen oder String-Konstanten.
locale-open = Doppelklick öffnet die Datei { $file }
locale-open-file = Datei für { $locale } öffnen
locale-file-missing = Datei fehlt
locale-source = Original
locale-source-tip = Die Sprache, in der du schreibst. Die anderen folgen ihren Knoten, Optionen und Bedingungen.
locale-source-named = { $locale } ist jetzt die Originalsprache.
locale-status-translation = Übersetzung von { $source }
locale-translate-source = Diese Datei ist aus dem Quelltext daneben kompiliert. Öffne ihn zum Übersetzen.
locale-no-source-file = Die Originalsprache { $source } hat keine solche Datei.
locale-mend-first = Die anderen Sprachen folgen, sobald dies behoben ist: { $problem }
locale-not-saved = Deine geänderten Übersetzungen lassen sich noch nicht speichern. { $cause }
locale-not-compared = Eine Sprache lässt sich nicht vergleichen oder dem Original angleichen. { $cause }
locale-not-rewritten = Diese Datei lässt sich dem Original nicht angleichen.
locale-ids-unreadable = Die IDs der Zeilen sind nicht lesbar. Repariere oder lösche diese Datei. { $cause }

## The state of a line

locale-state-missing = Fehlt
locale-state-outdated = Veraltet
locale-same-as-source = Wie Original
locale-same-as-source-tip = Diese Zeile braucht keine anderen Worte und gilt als erledigt
locale-still-right = Stimmt noch
locale-still-right-tip = Die Übersetzung passt noch zum geänderten Original und gilt als erledigt
locale-use = Verwenden…
locale-use-tip = Einen Text dieses Knotens nehmen, der zu keiner Zeile des Originals gehört
locale-source-was = Übersetzt aus „{ $text }“
locale-step-translate = In { $locale } übersetzen
locale-cue-past-end = Ein Cue liegt hinter dem Ende
locale-placeholder-missing = Es fehlt: { $names }
locale-placeholder-extra = Nicht im Original: { $names }
locale-source-changed = Das Original lautet jetzt „{ $text }“.
locale-check-missing = „{ $text }“ ist nicht übersetzt.
locale-check-outdated = Dies wurde aus „{ $old }“ übersetzt, und das Original lautet jetzt „{ $new }“.
locale-left = Offene Zeilen in { $locale }: { $missing } fehlend, { $outdated } veraltet.

## Differences from the source

locale-differences = { $count ->
        [0] Keine neuen Unterschiede
        [one] 1 Unterschied
       *[other] { $count } Unterschiede
    } zu { $source }{ $kept ->
        [0] {""}
       *[other] , { $kept } beibehalten
    }
locale-whole-file = die Datei
locale-differs-no-file = { $locale } hat keine solche Datei.
locale-differs-undeclared = In { $locale } fehlt { $name }, das { $source } hat.
locale-differs-lacks = In { $name } fehlt bei { $locale } `{ $wanted }`.
locale-differs-adds = In { $name } hat { $locale } `{ $local }`, das bei { $source } fehlt.
locale-differs-instead = In { $name } hat { $locale } `{ $local }`, wo { $source } `{ $wanted }` hat.
locale-differs-order = In { $name } hat { $locale } `{ $local }` an anderer Stelle als { $source }.
locale-only-in = Nur in { $locale }:
locale-bring-in-line = Angleichen
locale-bring-in-line-tip = Wie im Original aufbauen. Übersetzungen bleiben; Texte, die zu keiner Zeile des Originals gehören, entfallen
locale-bring-all = Alle angleichen
locale-keep = Beibehalten
locale-keep-tip = Dieser Unterschied ist gewollt. Nicht mehr davor warnen
locale-list-again = Nicht mehr beibehalten
locale-list-again-tip = Wieder vor diesem Unterschied warnen

## Exporting a table

locale-exported = { $count } { $count ->
        [one] Zeile
       *[other] Zeilen
    } nach { $file } geschrieben.
locale-exporting = { $file } wird exportiert
locale-cancelled = Abgebrochen; nichts wurde geschrieben.
locale-table-extension = Der Name einer Tabelle muss auf .xlsx oder .csv enden.
locale-table-not-imported = Diese Tabelle hat { $count } geänderte { $count ->
        [one] Zeile, die noch nicht importiert ist
       *[other] Zeilen, die noch nicht importiert sind
    }. Importiere sie zuerst oder ersetze sie mit --force.
locale-cell-refused = Die Zeile von { $id } passt nicht in eine Arbeitsmappe; exportiere als .csv: { $cause }
locale-unknown-language = Für die Sprache { $name } gibt es keinen Ordner. Die Sprachen sind: { $all }
locale-no-dialogue = Dies ist kein Dialog und enthält keinen.
locale-several-places = Eine Tabelle gilt für einen Dialog oder einen Ordner mit Sprachen. Nenne einen davon: { $places }

## Importing a table

locale-workbook-damaged = Dies lässt sich nicht als .xlsx-Arbeitsmappe lesen: { $cause }
locale-workbook-old = Dies ist eine alte .xls-Arbeitsmappe oder eine mit Passwort. Speichere sie als .xlsx ohne Passwort oder als CSV.
locale-workbook-too-large = Diese Arbeitsmappe überschreitet entpackt die Grenze von 2 GB.
locale-no-headings = Keine Zeile hat die Überschriften „{ $id }“ und „{ $file }“, dies ist also keine Übersetzungstabelle.
locale-no-languages = Keine Spalte ist mit einer Sprache wie „de“ oder „zh-Hans“ überschrieben.
locale-other-project = Die Spalten passen nicht zu diesem Dialog: Einer in einem Sprachordner braucht nach Sprachen benannte Spalten, jeder andere die Spalte „text“.
locale-column-absent = Keine Spalte heißt mehr „{ $name }“, daher wird für diese Sprache nichts übernommen.
locale-column-twice = Zwei Spalten heißen „{ $name }“.
locale-row-twice = Die Zeilen { $earlier } und { $row } nennen verschiedene Texte für { $id }.
locale-row-broken = Zeile { $row } hat { $found } Zellen statt { $expected }. Vielleicht fehlt ein Anführungszeichen, oder ein Text mit Trennzeichen steht nicht in Anführungszeichen.
locale-unknown-file = Zeile { $row } wird ausgelassen: Es gibt keine Datei „{ $file }“.
locale-unknown-id = Zeile { $row } wird ausgelassen: Die Dialogzeile { $id } gibt es nicht mehr.
locale-line-gone = Zeile { $row } wird ausgelassen: „{ $text }“ steht nicht mehr im Dialog.
locale-no-id = Zeile { $row } wird ausgelassen: Sie hat keine ID. Neue Zeilen entstehen im Dialog.
locale-row-unwritable = Zeile { $row } wird ausgelassen: { $cause }
locale-row-doubtful = Zeile { $row } wird ausgelassen ({ $file }, { $id }, „{ $text }“): { $doubts }
locale-doubt-conflict = Diese Zeile wurde seit dem Export auch im Dialog geändert.
locale-doubt-moved = Dies gehört wohl zu einer anderen Zeile, etwa weil eine Spalte allein sortiert oder verschoben wurde.
locale-doubt-converted = Die Tabellenkalkulation hat daraus eine Zahl, ein Datum oder einen Fehler gemacht.
locale-doubt-garbled = Dies wurde wohl in der falschen Kodierung gelesen. Speichere die Tabelle als .xlsx oder in UTF-8.
locale-doubt-lost-letters = Beim Speichern gingen wohl Buchstaben verloren. Speichere die Tabelle als .xlsx oder in UTF-8.
locale-doubt-spaces = Die Leerzeichen haben sich geändert, womöglich durch ein Programm.
locale-import-outdated = Das Original hat sich seit dem Export geändert, daher gilt dies als veraltet.
locale-import-other-file = Die Tabelle führt diese Zeile unter „{ $file }“. Sie wurde hier anhand ihres Wortlauts gefunden.
locale-import-confirmed = In der Tabelle als erledigt markiert.
locale-cues-need-places = Prüfe die Positionen der Cues.
locale-import-title = { $all ->
        [0] Die Tabelle ändert keine Zeile
        [one] Zu ändern: { $count } von 1 Zeile
       *[other] Zu ändern: { $count } von { $all } Zeilen
    }
locale-offer = { $file }, { $id }, Zeile { $row }
locale-tick-all = Alle wählen
locale-tick-none = Keine wählen
locale-page-back = Zurück
locale-page-next = Weiter
locale-page = Seite { $page } von { $pages }
locale-import-notes = Auch die Notizen zu { $count } { $count ->
        [one] Zeile
       *[other] Zeilen
    } werden übernommen.
locale-import-apply = { $count ->
        [0] Notizen
        [one] 1 Zeile
       *[other] { $count } Zeilen
    } importieren
locale-import-more = Und noch { $count }.
locale-import-close = Schließen
locale-imported = { $count } { $count ->
        [one] Zeile
       *[other] Zeilen
    } importiert.
locale-importing = { $file } wird importiert
locale-step-import = Zeilen importieren
locale-import-overtaken = Nichts wurde importiert, weil sich der Dialog seit dem Lesen der Tabelle geändert hat. Importiere sie erneut.
locale-import-summary = Importierte Zeilen: { $count }. Mit neuen Notizen: { $notes }. Ausgelassen: { $left }.
locale-dry-run-summary = Nichts wurde geschrieben. Zu importierende Zeilen: { $count }. Mit neuen Notizen: { $notes }. Ausgelassen: { $left }.

## The command line

help-lines = Die Zeilen eines Dialogs als Tabelle zum Übersetzen exportieren oder eine importieren
help-lines-export = Die Zeilen aller Sprachen in eine Tabelle schreiben
help-lines-import = Die einwandfreien Zeilen einer Tabelle übernehmen und den Rest auflisten
help-lines-path = Ein Dialog, ein Ordner mit Sprachen oder ein Projekt
help-lines-table = Eine .xlsx- oder .csv-Datei
help-lines-source = Die Originalsprache, die in der Tabelle vorn steht
help-lines-dry-run = Auflisten, was sich ändern würde, und nichts schreiben
