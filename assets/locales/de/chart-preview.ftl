chart-large-preview = Große Vorschau
chart-next-aspect = Nächstes Seitenverhältnis
chart-motion-path = Bewegungspfad anzeigen
chart-line-numbers = Linien nummerieren
chart-outline-line = Unsichtbare aktuelle Linie umranden
chart-reload-pictures = Bilder neu laden
chart-push-line-left = Linie nach links schieben
chart-push-line-right = Linie nach rechts schieben
chart-push-line-up = Linie nach oben schieben
chart-push-line-down = Linie nach unten schieben
chart-turn-line-left = Linie nach links drehen
chart-turn-line-right = Linie nach rechts drehen
chart-step-drag-line = Linie im Bild verschieben
chart-step-turn-line = Linie drehen
chart-drag-ramps = Die Linie kommt allmählich hierher, von Beat { $from } bis Beat { $to }. Mit Strg springt eine ruhende Linie.
chart-drag-point = Der Pfadpunkt bei Beat { $beat } wird verschoben.
chart-aspect = Seitenverhältnis
chart-seek = Position im Song
chart-hud-combo = COMBO

chart-pictures-missing = { $count } { $count ->
        [one] Bild wird
       *[other] Bilder werden
    } nicht angezeigt. Ein Klick versucht es erneut.
    { $causes }
chart-picture-unreadable = Das Bild { $name } lässt sich nicht als PNG, JPEG, GIF, WebP oder BMP lesen: { $cause }
chart-picture-too-large = Das Bild { $name } ist zu groß. Die Grenzen sind { $side } Pixel je Seite, { $frames } Frames und { $megabytes } MB für alle Bilder eines Charts.

render-bad-output = { $file } kann das Bild nicht aufnehmen. Gib einen Namen an, der auf .png endet (für das Video eines Charts auf .mp4) und nicht der der gezeichneten Datei ist.
render-wrong-kind = Nur Dialoge, Level und Charts lassen sich zeichnen, und { $file } ist von anderer Art: { $kind }.

## Where Phira differs from the preview

chart-speed-misplayed = { $count ->
        [one] Ein Tempo-Event hat
       *[other] { $count } Tempo-Events haben
    } eine Kurve, die Phira falsch abspielt oder an der es abstürzt. „Paket exportieren“ zerlegt solche Kurven.
chart-speed-misplayed-fix = Jetzt zerlegen
chart-texture-unscaled = Dieser Textur fehlen Events für die X- oder Y-Skalierung, daher zeichnet Phira sie 675-mal zu groß. „Paket exportieren“ ergänzt sie.
chart-texture-unscaled-fix = Skalierung ergänzen
chart-gif-still = Dieses GIF hat keine GIF-Events, daher zeigt Phira nur den ersten Frame.
chart-gif-still-fix = Endlos abspielen
chart-text-misplayed = { $count ->
        [one] Ein Text-Event lässt
       *[other] { $count } Text-Events lassen
    } Phira durch Tippen über das Textende hinaus abstürzen oder %P% anzeigen. „Paket exportieren“ behebt das.
chart-text-misplayed-fix = Jetzt beheben
chart-controls-misplayed = Phira ignoriert eine Steuerung dieser Linie oder spielt sie außerhalb ihrer Punkte falsch ab. „Paket exportieren“ behebt das.
chart-controls-misplayed-fix = Jetzt beheben
chart-notes-culled = Phira lässt { $count ->
        [one] eine Note aus, die im Bild wäre
       *[other] { $count } Noten aus, die im Bild wären
    }. Es verschätzt sich bei Noten mit negativem Tempo, mit Tempo und Y-Versatz zugleich oder unter einer Abstandssteuerung.
chart-loss-culled = der ganze Anflug von { $count ->
        [one] 1 Note
       *[other] { $count } Noten
    }, die Phira spät oder gar nicht zeichnet
chart-incline-frozen = Phira animiert die Neigung nicht: Es behält den Winkel, den diese Linie bei Beat 0 hat.
chart-loss-incline = die Neigungsänderungen auf { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    }, die Phira nicht abspielt
chart-loss-anchor = der Anker von { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    }, den Phira ignoriert
chart-loss-skew = die Scherungssteuerung von { $count ->
        [one] 1 Linie
       *[other] { $count } Linien
    }, die Phira ignoriert
chart-loss-pec-easing = das Easing von { $count ->
        [one] 1 Bewegung
       *[other] { $count } Bewegungen
    }, das nicht zwischen 1 und 29 liegt und linear abgespielt wird
