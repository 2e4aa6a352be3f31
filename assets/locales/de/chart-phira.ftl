## The inspector and commands

chart-page-phira = Phira
chart-phira-settings = Phira-Einstellungen
chart-open-next = Nächsten Chart des Pakets öffnen
chart-switch = Chart des Pakets
chart-step-open-chart = { $name } öffnen
chart-played-chart = Phira spielt
chart-play-this-chart = Diesen Chart in Phira spielen
chart-played-offset = Gesamt-Offset
chart-played-offset-value = { $total } ms, { $added } aus info.yml
chart-difficulty = Schwierigkeit
chart-difficulty-of-level = Beim Import in Phira wird daraus { $difficulty }, weil der Name der Stufe darauf endet.
chart-preview-start = Vorschau ab (s)
chart-preview-end = Vorschau bis (s)
chart-tags = Tags
chart-tags-help = Durch Kommas getrennt
chart-intro = Intro
chart-tip = Ladetipp
chart-picture-settings = Bild
chart-aspect-ratio = Seitenverhältnis
chart-aspect-ratio-help = Die größte Breite der Spielfläche, z. B. 16:9 oder 1.5
chart-force-aspect-ratio = Erzwingen
chart-background-dim = Abdunkeln
chart-line-length = Linienlänge
chart-play-settings = Spiel
chart-info-offset = Offset + (ms)
chart-hold-partial-cover = Ende verdeckt
chart-note-uniform-scale = Gleiche Größe
chart-eases-speed = Tempo-Easing
chart-settings-home = Dies wird in info.yml gespeichert, im Paket oder neben dem Chart.
chart-settings-of-another = Die Info-Datei dieses Ordners gehört zu { $chart }, mit einem anderen Song. Speichere diesen Chart in einem eigenen Ordner, um ihm Phira-Einstellungen zu geben.

## Several charts in one package

help-chart-entry = Der gewünschte Chart, wenn ein Paket oder Ordner mehrere enthält. Standard ist der, den Phira spielt
chart-not-a-package = --chart wählt einen Chart aus einem Paket oder Ordner, und dies ist keines von beiden.
chart-no-such-chart = Das Paket hat keinen Chart „{ $name }“. Es enthält: { $charts }.
chart-other-charts = Dies ist { $name }. Das Paket enthält auch { $others }; Phira spielt { $played }. Wechsle über der Linienliste oder mit --chart.

## Info files and packages

chart-info-unreadable = Phira kann { $name } nicht lesen: { $cause }
chart-info-not-number = { $key } muss eine Zahl wie 1.5 sein, ist aber „{ $value }“.
chart-info-no-rows = unter der Kopfzeile steht keine Zeile.
chart-phira-info-spelling = Phira lehnt { $file } in dieser Schreibweise ab oder liest es falsch: Achte auf die erste Zeile, Trennzeichen, Groß- und Kleinschreibung und leere Werte.
chart-phira-info-format = Laut info.yml hat der Chart das Format { $format }, daher kann Phira diesen RPE-Chart nicht laden.
chart-phira-info-blank = { $file } lässt einen Dateinamen leer, daher findet Phira „{ $name }“ nicht.
chart-phira-chart-unnamed = Keine Info-Datei nennt „{ $name }“ als Chart, daher nimmt Phira womöglich eine andere Datei oder findet keine.
chart-phira-top-folder = Die Dateien liegen in einem Oberordner, in den Phira nicht schaut, weil das Zip ihn nicht aufführt oder daneben mehr enthält.
chart-phira-entry-names = Das Zip nennt die Kodierung seiner Namen nicht, daher findet Phira unter diesen Namen keine Dateien.
chart-loss-phira-settings = die Phira-Einstellungen außer dem Offset
chart-loss-extra = die Effekte und Videos aus extra.json

## Songs and pictures

chart-no-song = Der Chart hat keinen Song, und ohne einen spielt Phira ihn nicht. Wähle einen im Menü „Chart“.
chart-asset-guessed = „{ $name }“ fehlt, daher nimmt Phira stattdessen „{ $other }“.
chart-gif-events-on-still = Die Linie hat GIF-Events, aber „{ $name }“ ist kein GIF, daher kann Phira den Chart nicht laden.
chart-gif-events-on-still-fix = GIF-Events löschen
chart-note-after-song = { $count ->
        [one] Eine Note liegt
       *[other] { $count } Noten liegen
    } nach dem Ende des Songs, wo Phira das Spiel beendet.

## Values

chart-note-alpha-range = { $count ->
        [one] Eine Note hat
       *[other] { $count } Noten haben
    } ein Alpha unter 0 oder über 65535, daher kann Phira den Chart nicht laden.
chart-note-alpha-range-fix = Auf 0 bis 255 begrenzen
chart-colour-range = { $count ->
        [one] Eine Farbe liegt
       *[other] { $count } Farben liegen
    } außerhalb von 0 bis 255, daher kann Phira den Chart nicht laden.
chart-colour-range-fix = Auf 0 bis 255 begrenzen
chart-flag-range = Eine Seite, ein Fake-, Verdeckungs- oder Bézier-Flag oder das Easing einer Steuerung liegt außerhalb von 0 bis 255, daher kann Phira den Chart nicht laden.
chart-flag-range-fix = Übliche Werte verwenden
chart-hit-sound-blank = { $count ->
        [one] Eine Note hat
       *[other] { $count } Noten haben
    } einen Hitsound mit leerem Namen, daher kann Phira den Chart nicht laden.
chart-hit-sound-blank-fix = Standardklang verwenden
chart-attached-ui-blank = attachUI der Linie ist leer, daher kann Phira den Chart nicht laden.
chart-attached-ui-blank-fix = Lösen
chart-attached-ui-unknown = attachUI der Linie nennt keinen Teil des HUD, daher kann Phira den Chart nicht laden.
chart-attached-ui-unknown-fix = Lösen
chart-texture-blank = Die Textur der Linie hat einen leeren Namen, daher kann Phira den Chart nicht laden.
chart-texture-blank-fix = Einfache Linie verwenden
chart-name-backslash = Ein Dateiname enthält einen Backslash, daher kann Phira den Chart auf dem Handy nicht laden.
chart-name-backslash-fix = Schrägstriche verwenden

## Effects

chart-extra-unreadable = Phira lehnt den Chart wegen seiner extra.json ab: { $cause }
chart-extra-empty-variable = die Liste ist leer, was Phira abstürzen lässt.
chart-extra-spelling = Phira lehnt { $name } in dieser Schreibweise ab: mit BOM, Backslash oder einer ganzen Zahl wie 1.0. Ein Export behebt das.
chart-extra-unknown-effect = extra.json nennt den Effekt „{ $name }“, den Phira nicht hat. Der Name einer Shader-Datei beginnt mit /. Eingebaut sind: { $known }.
chart-extra-missing-file = extra.json nennt die fehlende Datei „{ $name }“, daher kann Phira den Chart nicht laden.
chart-extra-bad-line = extra.json hängt ein Video an Linie { $line }, die nicht existiert.
chart-shader-version = Der Shader hat Version { $version }, Phira nimmt aber nur Version 100 an.
chart-shader-default = Phira lehnt den Standardwert von { $kind } „{ $name }“ ab. Nur float, vec2 und vec4 dürfen einen haben, aus 1, 2 oder 4 Zahlen.
