
## Problems

chart-sample-bad-time = Zahl von Sekunden erwartet
chart-sample-not-a-chart = { $file } ist kein Chart; das Format ist { $kind }.

## Properties

chart-property-moveXEvents = X
chart-property-moveYEvents = Y
chart-property-rotateEvents = Drehung
chart-property-alphaEvents = Alpha
chart-property-speedEvents = Tempo
chart-property-scaleXEvents = Größe X
chart-property-scaleYEvents = Größe Y
chart-property-colorEvents = Farbe
chart-property-textEvents = Text
chart-property-inclineEvents = Neigung
chart-property-paintEvents = Pinsel
chart-property-gifEvents = GIF

## The editor

chart-kind = Chart
chart-summary = Linien eines Re:PhiEdit-Charts im Takt des Songs animieren.
chart-lines = Linien
chart-layer = Ebene
chart-extended = Erweitert
chart-grid = Raster
chart-grid-help = Der Bruchteil eines Beats, an dem Zeiten einrasten. Ziehen oder eingeben.
chart-grid-presets = Rastervorgaben
chart-grid-finer = Feineres Raster
chart-grid-coarser = Gröberes Raster
chart-grid-1 = Raster: ganze Beats
chart-grid-2 = Raster: 1/2 Beat
chart-grid-3 = Raster: 1/3 Beat
chart-grid-4 = Raster: 1/4 Beat
chart-grid-6 = Raster: 1/6 Beat
chart-grid-8 = Raster: 1/8 Beat
chart-grid-12 = Raster: 1/12 Beat
chart-grid-16 = Raster: 1/16 Beat
chart-more-lanes = Mehr Notenspalten
chart-fewer-lanes = Weniger Notenspalten
chart-tempo-mark = { $bpm } BPM
chart-beat = Beat
chart-song = Song
chart-ruler = Lineal
chart-lanes = Event-Spuren
chart-screen = Spielbildschirm
chart-song-loading = Song wird geladen…
chart-song-absent = Kein Song. Wähle einen im Inspektor unter „Song und BPM“.
chart-no-lines = Dieser Chart hat keine Linien. Füge im Menü „Linien“ eine hinzu.
chart-no-event = Klicke auf ein Event, um es zu bearbeiten, oder zeige auf eine Spur und drücke zweimal R für ein neues.
chart-empty-lane = Drücke R, wo ein Event beginnt, und erneut, wo es endet.
chart-no-room = Die Spur { $property } hat bei Beat { $beat } schon ein Event.
chart-event-count = { $count } { $count ->
        [one] Event
       *[other] Events
    }
chart-status-time = { $time } · Beat { $beat }
chart-status-selected = { $count } ausgewählt
chart-status-silent = Stumm

## Commands

chart-new = Neuer Chart
chart-play = Abspielen oder anhalten
chart-to-start = Zum Anfang
chart-step-back = Schritt zurück
chart-step-on = Schritt vor
chart-frame = Auswahl oder Chart einpassen
chart-add-event = Event am Abspielkopf hinzufügen
chart-delete = Auswahl löschen
chart-previous-event = Vorheriges Event auswählen
chart-next-event = Nächstes Event auswählen
chart-previous-lane = Vorherige Spur
chart-next-lane = Nächste Spur
chart-next-layer = Nächste Ebene
chart-add-line = Linie hinzufügen
chart-delete-line = Linie löschen
chart-raise-line = Linie in der Liste nach oben
chart-lower-line = Linie in der Liste nach unten
chart-previous-line = Vorherige Linie
chart-next-line = Nächste Linie
chart-settings = Song, Offset und BPM

## History

chart-step-add-event = Event hinzufügen
chart-step-drag-event = Event ziehen
chart-step-delete = { $count ->
        [one] Ausgewähltes Objekt
       *[other] { $count } Objekte
    } löschen
chart-step-add-line = { $count ->
        [one] Linie
       *[other] { $count } Linien
    } hinzufügen
chart-step-delete-line = { $count ->
        [one] Linie
       *[other] { $count } Linien
    } löschen
chart-step-move-line = Linie verschieben
chart-step-tempos = BPM-Liste ändern
chart-step-change = „{ $field }“ ändern

## Inspector

chart-page-event = Event
chart-page-line = Linie
chart-page-chart = Song und BPM
chart-none = Keine
chart-event-heading = { $count ->
        [one] { $property }-Event
       *[other] { $count } Events
    }
chart-start-beat = Startbeat
chart-end-beat = Endbeat
chart-start-value = Startwert
chart-end-value = Endwert
chart-beat-help = Z. B. 12, 12.25 oder 12:1/3
chart-bad-beat = „{ $text }“ ist kein Beat. Schreibe ihn wie 12, 12.25 oder 12:1/3.
chart-ends-before-start = Ein Event kann nicht vor seinem Beginn enden.
chart-easing = Easing
chart-bezier = Bézier
chart-cut = Ausschnitt
chart-first-handle = Erster Griff
chart-second-handle = Zweiter Griff
chart-font = Schrift
chart-link-group = Koppelgruppe
chart-line-heading = Linie { $line } · { $events } { $events ->
        [one] Event
       *[other] Events
    } · { $notes } { $notes ->
        [one] Note
       *[other] Noten
    }
chart-name = Name
chart-group = Gruppe
chart-father = Elternlinie
chart-turns-with-father = Dreht sich mit
chart-cover = Verdeckt Noten
chart-z-order = Z-Reihenfolge
chart-texture = Textur
chart-is-gif = Textur ist GIF
chart-anchor-x = Anker X
chart-anchor-y = Anker Y
chart-attached-ui = UI-Element
chart-bpm-factor = BPM-Faktor
chart-offset = Offset (ms)
chart-level = Stufe
chart-composer = Musik
chart-charter = Charter
chart-illustrator = Illustration
chart-background = Hintergrund
chart-version = RPE-Version
chart-credits = Details
chart-tempos = BPM-Liste
chart-bpm = BPM
chart-add-tempo = BPM am Abspielkopf setzen
chart-tempo-taken = Am Abspielkopf gibt es schon einen BPM-Eintrag.
chart-delete-tempo = BPM löschen

## Easings

chart-easing-linear = { $number } · Linear
chart-easing-in = { $number } · { $family } In
chart-easing-out = { $number } · { $family } Out
chart-easing-in-out = { $number } · { $family } In Out
chart-easing-sine = Sine
chart-easing-quad = Quad
chart-easing-cubic = Cubic
chart-easing-quart = Quart
chart-easing-quint = Quint
chart-easing-expo = Expo
chart-easing-circ = Circ
chart-easing-back = Back
chart-easing-elastic = Elastic
chart-easing-bounce = Bounce
