## Playing by hand, resource packs and video export.

ffmpeg-missing = Video braucht das Programm FFmpeg, das nicht gefunden wurde. { $system ->
        [windows] Führe „winget install ffmpeg“ aus oder hole es von ffmpeg.org
        [macos] Führe „brew install ffmpeg“ aus oder hole es von ffmpeg.org
       *[linux] Installiere das Paket ffmpeg, etwa mit „sudo apt install ffmpeg“
    }. Liegt es nicht im PATH, gib es in den Einstellungen an.
ffmpeg-not-where-named = Die Einstellungen nennen { $file } als FFmpeg, dort liegt es aber nicht. Gib den ganzen Pfad an, oder keinen, um im PATH zu suchen.
ffmpeg-not-started = FFmpeg ({ $file }) ließ sich nicht starten: { $cause }
ffmpeg-not-a-video = Dies ist beschädigt oder kein Video in einer MP4-, MOV-, MKV-, WebM-, AVI-, FLV-, WMV-, Ogg- oder GIF-Datei. Playlists werden nie geöffnet.
ffmpeg-video-too-large = Ein Video darf höchstens { $limit } Pixel breit und hoch sein.
ffmpeg-failed = FFmpeg ist fehlgeschlagen: { $cause }
ffmpeg-no-encoder = Dieses FFmpeg hat keinen H.264-Encoder. Installiere eines mit libx264 und gib es in den Einstellungen an.

chart-export-video = Video exportieren…
help-render-from = Beginn eines Videos in Chart-Sekunden. Standard ist der Anfang des Songs
help-render-to = Ende eines Videos in Chart-Sekunden. Standard ist das Ende von Song und Noten
help-render-size = Breite und Höhe eines Videos in Pixeln. Standard ist 1920x1080
help-render-fps = Bilder pro Sekunde eines Videos. Standard ist 60
video-title = Video exportieren
video-part = Ausschnitt
video-part-whole = Ganzer Chart
video-part-loop = Schleife
video-part-typed = Zwischen diesen Zeiten
video-from = Von (s)
video-to = Bis (s)
video-size = Größe
video-width = Breite
video-height = Höhe
video-rate = Bildrate
video-summary = { $length } lang, { $frames ->
        [one] 1 Bild
       *[other] { $frames } Bilder
    }. Eine MP4-Datei mit Song und Hitsounds.
video-export = Exportieren…
video-untitled = Video
video-not-a-size = Gib Breite und Höhe an, etwa 1920x1080.
video-bad-size = Breite und Höhe eines Videos müssen gerade Zahlen von { $least } bis { $most } sein.
video-bad-rate = Ein Video muss { $least } bis { $most } Bilder pro Sekunde haben.
video-empty = Das Video würde bei { $from } s beginnen und bei { $to } s enden. Das Ende muss später liegen.
video-too-long = Ein Video darf höchstens { $hours } Stunden lang sein. Lass es früher enden.
video-bad-name = { $file } kann das Video nicht aufnehmen. Gib einen Namen an, der auf .mp4 endet.
video-only-charts = Nur aus einem Chart lässt sich ein Video machen, und { $file } ist keiner.
video-options-for-picture = --from, --to, --size und --fps gelten für Videos. Gib einen Namen an, der auf .mp4 endet.
video-at-for-video = --at gilt für Bilder. Ein Video nimmt --from und --to.
video-scratch-failed = Die temporären Dateien des Videos ließen sich nicht schreiben: { $cause }
video-cancelled = Der Export wurde abgebrochen.
video-failed = { $file } wurde nicht exportiert. { $cause }
progress-time-left = { $percent } %, noch { $time }
task-cancel = Abbrechen: { $task }

pack-unusable = Das Ressourcenpaket { $pack } ist unbrauchbar, daher haben Charts die Noten und Klänge von Trowel. { $cause }
pack-not-a-zip = Es ist weder ein Zip noch ein Ordner.
pack-lacks = Darin fehlt: { $files }.
pack-bad-grid = hitFx muss 1 bis { $most } Frames ergeben, als Spalten und Zeilen.
pack-bad-number = { $key } muss zwischen 0 und { $most } liegen.
pack-bad-caps = { $key } in info.yml lässt in { $file }, das { $height } Pixel hoch ist, kein Mittelstück übrig.
settings-charts = Charts
settings-pack = Ressourcenpaket
settings-pack-zip = Zip eines Ressourcenpakets wählen
settings-pack-folder = Ordner eines Ressourcenpakets wählen
settings-pack-reset = Noten und Klänge von Trowel verwenden
settings-pack-advice = Ein Paket für Phira ersetzt die Noten, Treffereffekte und Klänge von Trowel.
settings-pack-reading = Paket wird gelesen…
settings-pack-in-use = Aktiv: { $name } von { $author }.
settings-ffmpeg = FFmpeg
settings-ffmpeg-folder = Ordner mit FFmpeg wählen
settings-ffmpeg-reset = FFmpeg im PATH suchen
settings-ffmpeg-found = Videos werden mit { $file } angezeigt und exportiert.

chart-hand-from-playhead = Ab Abspielkopf selbst spielen
chart-hand-from-start = Von vorn selbst spielen
chart-hand-loop = Schleife selbst spielen
chart-hand-result = Letztes Ergebnis anzeigen
chart-hand-clear = Timing-Marken löschen
hand-no-notes = Dort gibt es keine Note zu spielen. Fake-Noten und Noten nach dem Song werden nie gewertet.
hand-advice = Drücke eine Taste, klicke oder tippe, wenn eine Note ihre Linie erreicht. Eine gehaltene Taste trifft auch Drags und Flicks.
hand-stop = Stopp (Esc)
hand-perfect = Perfect
hand-good = Good
hand-bad = Bad
hand-miss = Miss
hand-early = { $milliseconds } ms zu früh
hand-late = { $milliseconds } ms zu spät
hand-on-time = genau im Takt
hand-best-combo = Max. Combo
hand-accuracy = Genauigkeit
hand-all-perfect = All Perfect
hand-full-combo = Full Combo
hand-finished = { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
hand-rounds = Die letzte von { $count } Runden
hand-stopped = Nach { $judged } von { $total } Noten gestoppt. Nur diese zählen für die Punkte.
hand-after-song = { $count ->
        [one] 1 Note kommt nach dem Song und wird
       *[other] { $count } Noten kommen nach dem Song und werden
    } nie gewertet.
hand-timing = Timing
hand-histogram = Wie viele Treffer wie früh oder spät waren
hand-scale-early = Früh
hand-scale-late = Spät (ms)
hand-mean = { $count ->
        [one] Der einzige gemessene Treffer war { $error }.
       *[other] Im Mittel waren { $count } gemessene Treffer { $error }.
    }
hand-offset-advice = Hast du nach der Musik gespielt, rückt ein neues Offset die Noten dorthin, wo du getroffen hast. Liegst du bei jedem Chart so weit daneben, ändere besser die Latenz in den Einstellungen.
hand-take-offset = Offset auf { $offset } ms setzen
hand-again = Noch einmal
hand-step-offset = Offset aus dem Spiel übernehmen
