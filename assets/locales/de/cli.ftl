cli-output-failed = Die Ergebnisse ließen sich nicht schreiben: { $cause }.
cli-check-summary = { $files } { $files ->
        [one] Datei
       *[other] Dateien
    } geprüft: { $errors } Fehler, { $warnings } { $warnings ->
        [one] Warnung
       *[other] Warnungen
    }.
cli-check-unreadable = { $summary } Nicht lesbar: { $count }.
cli-unknown-format = die Formate sind { $known }
cli-format-unclear = Der Name { $file } verrät nicht, welches Format zu schreiben ist. Gib es mit --to an.
cli-would-replace-source = { $file } ist die Datei, die umgewandelt wird. Wähle für das Ergebnis einen anderen Namen.
cli-lost = verloren: { $loss }
cli-needs-force = { $file } existiert, und dem Ergebnis fehlt das oben Genannte. Mit --force wird die Datei trotzdem ersetzt.
cli-unrelated = { $file } existiert und ist kein unverändertes Ergebnis derselben Eingabe. Mit --force wird die Datei trotzdem ersetzt.
cli-output-in-use = { $file } gehört zu den Dateien, die die Eingabe verwendet. Mit --force wird sie trotzdem ersetzt.
cli-copied = mitkopiert: { $name }
cli-left-behind = vom neuen Ordner aus nicht gefunden: { $name }
play-wrong-kind = Nur ein Dialog lässt sich spielen. Dies ist: { $kind }.
play-option-closed = Option { $number }, „{ $text }“, ist gesperrt.
play-ended = Der Dialog ist zu Ende, daher bleibt Option { $number } von --choose übrig.
play-no-such-option = Es gibt keine Option { $number }: Diese Entscheidung hat 1 bis { $count }.
tempo-summary = { $bpm } BPM, Offset { $offset } ms
tempo-section = Ab Beat { $beat }, bei { $seconds } s: { $bpm } BPM
tempo-doubtful = Unsicher. { $reason }
tempo-runner-up = Oder: { $summary }
tempo-none = In { $file } wurde kein gleichmäßiger Beat gefunden.
solve-wrong-kind = Nur ein Level lässt sich lösen, und { $file } ist von anderer Art: { $kind }.
solve-move = Spieler { $player }: { $direction ->
        [Up] hoch
        [Right] rechts
        [Down] runter
       *[Left] links
    }
solve-pick = , nach ({ $x }, { $y })

help-trowel = Ein Editor für Mortar-Dialoge, smilie#-Level, Re:PhiEdit-Charts und njin-Lua-Skripte.
help-check-json = Probleme als JSON ausgeben
help-convert-to = Das Zielformat; Standard ist das der Endung von OUTPUT
help-force = Ersetzen, was im Weg ist, und es als frühere Version aufheben
help-edit-lua = Der auszuführende Lua-Code
help-edit-script = Eine auszuführende Lua-Datei
help-edit-output = Ziel für das Ergebnis; standardmäßig wird FILE überschrieben
help-export-project = Eine Projektdatei oder ein Ordner
help-export-output = Der Zielordner; Standard ist der aus den Projekteinstellungen
help-trowel-paths = Dateien oder ein Ordner zum Öffnen im Fenster
help-trowel-new-window = In einem eigenen Fenster öffnen, auch wenn Trowel schon läuft
help-check = Probleme in Dateien, einem Projekt oder einem Ordner auflisten
help-convert = Eine Datei laden und im selben oder einem anderen Format speichern
help-play = Ausgeben, was der Spieler eines Dialogs lesen würde
help-solve = Eine kürzeste Lösung für ein Level oder jedes Level eines Ordners suchen
help-render = Dialoggraph, Level oder Chart-Vorschau als PNG-Bild zeichnen, oder einen Chart als MP4-Video
help-sample = Den Zustand der Linien eines Charts zu gegebenen Zeiten als JSON ausgeben
help-run = Ein Skript eine Anzahl Frames lang ausführen
help-edit = Ein Dokument mit Lua bearbeiten
help-export = Dialoge, Charts und Level eines Projekts in einen Ordner exportieren
help-play-start = Der Startknoten; Standard ist Start, sonst der erste
help-play-choose = Die Option für jede Entscheidung der Reihe nach, ab 1 gezählt
help-render-output = Das zu schreibende Bild oder Video
help-render-at = Der Zeitpunkt, zu dem ein Chart gezeichnet wird, in Chart-Sekunden
help-run-script = Ein Lua-Skript, eine Szene oder ein Projekt mit Startszene
help-run-frames = Wie viele Frames zu 1/60 s laufen sollen
help-run-save-state = Nach dem letzten Frame den Spielstand im JSON von njin schreiben
help-run-screenshot = Ein Bild des letzten Frames schreiben
help-run-root = Dateien aus diesem Ordner laden, der das Skript enthalten muss
help-run-start-in = In dieser Szene des Spiels beginnen statt in der ersten
help-run-allow-io = Skripte im Asset-Ordner Dateien lesen und schreiben lassen
help-sample-at = Zeiten in Chart-Sekunden, vor Anwendung des Offsets
help-tempo = Die BPM eines Songs und das Offset für seinen Chart ermitteln
help-tempo-song = Eine MP3-, Ogg-Vorbis-, WAV-, FLAC- oder AAC-Datei
help-tempo-json = Ergebnis als JSON ausgeben
help-solve-json = Ergebnis als JSON ausgeben
help-solve-memory = Wie viel Speicher die Suche belegen darf, bevor sie aufgibt
