format-rpe = RPE-Chart
format-pez = Chart-Paket
format-phigros = Offizieller Phigros-Chart
format-pec = PEC-Chart
format-song = Song

## Commands

chart-new-from-song = Neuer Chart aus Song…
chart-pick-song = Song wählen…
chart-pick-background = Hintergrund wählen…
chart-pick-texture = Linientextur wählen…
chart-pick-hit-sound = Hitsound wählen…
chart-export-pez = Paket exportieren (.pez)…
chart-export-rpe = RPE-JSON exportieren…
chart-export-official = Offizielles Format exportieren…
chart-step-use-file = { $name } verwenden

## Songs, pictures and packages

chart-asset-missing = „{ $name }“ fehlt. Lege die Datei neben den Chart oder wähle eine andere.
chart-asset-outside = „{ $name }“ führt aus dem Ordner des Charts hinaus und wird nicht gelesen. Lege die Datei neben den Chart.
chart-asset-unsaved = Speichere den Chart im Ordner von „{ $name }“, um diese Datei zu verwenden.
chart-adopt-unsaved = Speichere erst den Chart, damit die Datei einen Ordner hat. Datei > Neuer Chart aus Song erzeugt ein Paket, das seine Dateien selbst enthält.
chart-in-entry = In { $name } des Pakets: { $cause }
chart-package-empty = Das Paket enthält keinen Chart.
chart-package-damaged = Das Paket ist beschädigt: { $cause }.
chart-package-too-large = Das Paket überschreitet entpackt die Grenze von 2 GB oder von 1 GB je Datei.
chart-entry-overlong = entpackt ist es größer als angegeben
chart-entry-escapes = Der Eintrag „{ $name }“ führt aus dem Ordner des Pakets hinaus. Trowel ignoriert ihn; beim Entpacken könnte er andere Dateien überschreiben.
chart-entry-escapes-fix = Eintrag entfernen
chart-no-background = Das Paket hat kein Hintergrundbild, und ohne eines startet Phira keinen Chart. Wähle eines im Menü „Chart“, sonst fügt der Export ein schwarzes hinzu.
chart-extra-bpm-stale = extra.json hat eine eigene BPM-Liste, die von der des Charts abweicht. Die Effekte sind daher aus dem Takt.
chart-eased-speed-flag = Phira spielt Tempo mit Easing linear ab, sofern info.yml nichts anderes sagt.
chart-eased-speed-flag-fix = Flag setzen

## Importing

chart-pec-short = Dieser Befehl braucht mehr Zahlen.
chart-pec-number = „{ $word }“ ist keine Zahl, die PEC speichern kann.
chart-pec-command = „{ $command }“ ist kein PEC-Befehl.
chart-pec-no-note = „{ $command }“ muss auf eine Note folgen.
chart-pec-line = Es gibt keine Linie { $line }: Linien sind ganze Zahlen ab 0 und unter { $limit }.
chart-official-version = Dieser offizielle Chart hat formatVersion { $version }. Trowel liest 1 und 3.
chart-official-bpm = Der BPM-Wert dieser Linie ist { $bpm }; er muss über 0 liegen.
chart-official-type = Es gibt keinen Notentyp { $kind }.
chart-import-loss = Nicht importiert: { $loss }

## What a conversion loses

chart-loss-package = die übrigen Dateien des Pakets: { $names }
chart-loss-hold-lengths = die gezeichnete Länge von { $count ->
        [one] 1 Hold
       *[other] { $count } Holds
    } mit anderem Tempo als dem der Linie
chart-loss-fakes = { $count ->
        [one] 1 Fake-Note
       *[other] { $count } Fake-Noten
    }
chart-loss-size = die Größe von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
chart-loss-alpha = Alpha oder Tönung von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
chart-loss-y-offset = yOffset von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
chart-loss-visible-time = visibleTime von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
chart-loss-hit-sound = der Hitsound von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }
chart-loss-hold-speed = das Falltempo von { $count ->
        [one] 1 Hold
       *[other] { $count } Holds
    }
chart-loss-decorations = Text, Textur oder HUD-Element von { $count ->
        [one] 1 Linie, die unsichtbar wird
       *[other] { $count } Linien, die unsichtbar werden
    }
chart-loss-effects = Skalierung, Farbe und andere erweiterte Events von { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    }
chart-loss-controls = die Steuerungen von { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    }
chart-loss-negative-alpha = das negative Alpha, das die Noten von { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    } verbirgt
chart-loss-cover = die sichtbaren Noten hinter { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    } ohne Verdeckung
chart-loss-meta = der Name, die Mitwirkenden und die Namen von Song und Hintergrund

## Checks

chart-place-line = Linie { $line }
chart-place-tempo = BPM bei Beat { $beat }
chart-place-event = Linie { $line }, { $property }-Event bei Beat { $beat }
chart-place-note = Linie { $line }, Note bei Beat { $beat }
chart-on-many-lines = { $message } (Auf { $lines } Linien; dies ist die erste.)
chart-no-bpm = Die BPM-Liste ist leer, daher haben Beats keine Zeiten.
chart-no-bpm-fix = BPM hinzufügen
chart-bad-bpm = Der BPM-Wert ist { $bpm }; er muss über 0 liegen. Die Vorschau überspringt diesen Eintrag.
chart-bad-bpm-fix = Entfernen
chart-bpm-zero-denominator = Dieser Beat hat den Nenner 0, was Phira nicht abspielen kann.
chart-bpm-zero-denominator-fix = Ganzen Beat verwenden
chart-bpm-unsorted = Die BPM-Liste ist ungeordnet, und kein Player sortiert sie.
chart-bpm-unsorted-fix = Sortieren
chart-bad-bpm-factor = Der BPM-Faktor muss über 0 liegen. Die Vorschau verwendet 1.
chart-bad-bpm-factor-fix = Auf 1 setzen
chart-bad-father = Die Elternlinie existiert nicht.
chart-bad-father-fix = Von Elternlinie lösen
chart-father-cycle = Die Elternlinien führen zu dieser Linie zurück.
chart-father-cycle-fix = Von Elternlinie lösen
chart-bad-group = Die Linie ist in einer Gruppe, die nicht existiert.
chart-bad-group-fix = Erste Gruppe verwenden
chart-zero-denominator = { $count ->
        [one] Ein Beat hat
       *[other] { $count } Events oder Noten haben einen Beat mit
    } Nenner 0, was Phira nicht abspielen kann.
chart-zero-denominator-fix = Ganze Beats verwenden
chart-events-unsorted = { $count ->
        [one] Ein Event steht
       *[other] { $count } Events stehen
    } außer der Reihe, was Phira falsch abspielt.
chart-events-unsorted-fix = Events sortieren
chart-events-overlap = { $count ->
        [one] Ein Event beginnt
       *[other] { $count } Events beginnen
    }, bevor das vorige endet. Phira spielt das frühere zu Ende, andere Player nicht.
chart-events-overlap-fix = Späteres kürzen
chart-event-reversed = { $count ->
        [one] Ein Event endet vor seinem
       *[other] { $count } Events enden vor ihrem
    } Beginn.
chart-event-reversed-fix = Zum Sprung machen
chart-note-unknown-type = { $count ->
        [one] Eine Note hat
       *[other] { $count } Noten haben
    } einen anderen Typ als 1 bis 4, was Phira ablehnt.
chart-note-unknown-type-fix = Zu Taps machen
chart-hold-without-length = { $count ->
        [one] Ein Hold hat
       *[other] { $count } Holds haben
    } keine Länge.
chart-hold-without-length-fix = Zu Taps machen
chart-notes-stacked = { $count ->
        [one] Eine Note liegt verdeckt unter einer gleichen
       *[other] { $count } Noten liegen verdeckt unter gleichen
    }.
chart-notes-stacked-fix = Duplikate löschen
chart-note-off-screen = { $count ->
        [one] Eine Note liegt
       *[other] { $count } Noten liegen
    } beim Treffen außerhalb des Bildschirms.
chart-starts-late = { $count ->
        [one] Eine Liste beginnt
       *[other] { $count } Listen beginnen
    } nach Beat 0, und bis dahin hält Phira den ersten Wert nicht. „Paket exportieren“ behebt das.
chart-starts-late-fix = Ab Beat 0 halten
chart-easing-disputed = { $count ->
        [one] Ein Event nutzt
       *[other] { $count } Events nutzen
    } In Out Back oder In Out Elastic, was andere Player anders zeichnen als Phira. In Segmente zerlegt sieht es überall gleich aus.
chart-bezier-flag = { $count ->
        [one] Ein Event hat
       *[other] { $count } Events haben
    } ein anderes bezier-Flag als 0 oder 1, das nur Phira als gesetzt wertet.
chart-bezier-flag-fix = Auf 1 setzen
chart-speed-easing-zero = { $count ->
        [one] Ein Tempo-Event hat
       *[other] { $count } Tempo-Events haben
    } Easing 0, was Phira womöglich konstant abspielt.
chart-speed-easing-zero-fix = Linear machen
chart-bpm-factor-ignored = Phira ignoriert den BPM-Faktor, dort ist diese Linie also aus dem Takt. „Paket exportieren“ behebt das.
chart-bpm-factor-ignored-fix = Auf Beats des Charts umrechnen
chart-cover-negative-speed = { $count ->
        [one] Eine Note mit negativem Tempo wird
       *[other] { $count } Noten mit negativem Tempo werden
    } in Phira verdeckt, in PhiZone aber gezeigt.
chart-controls-disputed = Phira und PhiZone wenden die Steuerungen dieser Linie verschieden an.
chart-incline-disputed = Phira und PhiZone kippen Noten bei Neigung verschieden.
chart-anchor-ignored = Phira ignoriert den Anker, dort ist dieses Bild oder dieser Text also auf der Linie zentriert.
chart-phira-no-meta = Der Chart hat kein META-Objekt, daher kann Phira ihn nicht laden.
chart-phira-preamble = Die Datei beginnt mit einem BOM oder Leerzeichen, daher kann Phira sie nicht laden.
chart-phira-fraction = { $count ->
        [one] Eine ganze Zahl ist
       *[other] { $count } ganze Zahlen sind
    } wie 1.0 geschrieben, daher kann Phira den Chart nicht laden.
chart-phira-negative-beat = { $count ->
        [one] Ein Beat hat
       *[other] { $count } Beats haben
    } einen negativen Bruch, daher kann Phira den Chart nicht laden.
chart-phira-missing-key = { $count ->
        [one] Einer Linie oder Note
       *[other] { $count } Linien oder Noten
    } fehlt ein Schlüssel, den Phira braucht.
chart-phira-empty-list = { $count ->
        [one] Eine Event-Liste ist
       *[other] { $count } Event-Listen sind
    } leer, was Phira abstürzen lassen kann.
chart-phira-repeated-key = { $count ->
        [one] Ein Schlüssel steht
       *[other] { $count } Schlüssel stehen
    } doppelt in einem Objekt, weshalb Phira den Chart ablehnen kann.
chart-phira-fix = Für Phira umschreiben
