## Views

chart-show-notes = Noten anzeigen
chart-show-curves = Kurven anzeigen
chart-show-both = Noten und Kurven anzeigen
chart-view-notes = Noten
chart-view-curves = Kurven
chart-view-both = Beides
chart-note-field = Notenfeld
chart-note-ruler = Beats des Notenfelds
chart-note-lanes = Spaltenzahl
chart-note-lanes-help = Die Zahl der Spalten, an denen Noten einrasten. Bei 0 liegen sie frei. Ziehen oder eingeben.
chart-no-notes = Zeige hierher und drücke Q für Tap, W für Drag, E für Flick oder R für Hold. Oder wähle oben ein Werkzeug und klicke.
chart-hold-hint = Drücke R oder klicke, wo der Hold endet. Esc lässt ihn, wie er ist.
chart-overview = Übersicht

## Notes

chart-notes-menu = Noten
chart-place-tap = Tap setzen
chart-place-drag = Drag setzen
chart-place-flick = Flick setzen
chart-place-hold = Hold setzen
chart-select-tool = Auswahlwerkzeug
chart-tap-tool = Tap-Werkzeug
chart-drag-tool = Drag-Werkzeug
chart-flick-tool = Flick-Werkzeug
chart-hold-tool = Hold-Werkzeug
chart-fill = Zwischen zwei Noten füllen…
chart-previous-note = Vorherige Note auswählen
chart-next-note = Nächste Note auswählen
chart-other-lines = Noten anderer Linien anzeigen
chart-tap-in = Noten einspielen
chart-tap-in-hint = Tippe mit. A bis L setzen Taps von links nach rechts, gehalten Holds. Die Reihe darüber setzt Drags, die darunter Flicks. Die Leertaste stoppt.
chart-step-tap-in = Noten einspielen
chart-note-on-line = Auf Linie { $line }. Ein Klick führt dorthin.
chart-step-add-note = Note hinzufügen
chart-step-drag-notes = Noten ziehen
chart-step-fill = Mit Noten füllen

## The note inspector

chart-page-note = Note
chart-no-note = Klicke auf eine Note, um sie zu bearbeiten, oder ziehe einen Rahmen um mehrere.
chart-note-heading = { $count } { $count ->
        [one] Note
       *[other] Noten
    }
chart-note-kind = Art
chart-note-tap = Tap
chart-note-drag = Drag
chart-note-flick = Flick
chart-note-hold = Hold
chart-note-unknown = Unbekannt ({ $number })
chart-note-beat = Beat
chart-note-first-beat = Erster Beat
chart-note-length = Länge (Beats)
chart-bad-length = „{ $text }“ ist keine Länge. Gib eine Zahl von Beats über 0 ein, etwa 2, 0.5 oder 1/3.
chart-note-x = Position
chart-note-side = Seite
chart-note-front = Vorn
chart-note-back = Hinten
chart-note-fake = Fake
chart-note-speed = Tempofaktor
chart-note-size = Breitenfaktor
chart-note-y-offset = Y-Versatz
chart-note-alpha = Deckkraft
chart-note-visible = Sichtbar (s)
chart-note-judge-area = Trefferbreite
chart-note-tint = Tönung
chart-note-effect-tint = Effekttönung
chart-note-sound = Hitsound
chart-fill-heading = Mit { $count } { $count ->
        [one] Note
       *[other] Noten
    } füllen
chart-fill-too-many = Über { $most } Noten; verringere die Dichte
chart-fill-accept = Füllen
chart-fill-density = Noten je Beat

## The selection

chart-selection-menu = Auswahl
chart-select-all = Alles auf der Linie auswählen
chart-select-none = Auswahl aufheben
chart-paste-mirrored = Gespiegelt einfügen
chart-duplicate = Duplizieren
chart-mirror = Spiegeln
chart-flip-side = Seite wechseln
chart-stretch = Zeitlich strecken…
chart-move-to-line = Auf andere Linie verschieben…
chart-nudge-later = Etwas später
chart-nudge-earlier = Etwas früher
chart-nudge-left = Etwas nach links
chart-nudge-right = Etwas nach rechts
chart-before-start = Das würde die Auswahl vor Beat 0 schieben.
chart-selection-overlaps = Nichts wurde geändert: { $property }-Events würden sich bei Beat { $beat } überlappen. Schaffe Platz oder nimm eine andere Ebene.
chart-nothing-to-paste = Die Zwischenablage enthält keine Noten, Events oder Linien.
chart-step-paste = Einfügen
chart-step-stretch = Zeitlich strecken
chart-step-move-to-line = Auf Linie { $line } verschieben

## Questions

chart-ask-stretch = Zeitlich strecken
chart-ask-stretch-help = Faktor, z. B. 2, 0.5 oder 2/3
chart-bad-factor = Gib eine Zahl über 0 und bis 1000 ein.
chart-ask-line = Auf andere Linie verschieben
chart-ask-line-help = Nummer oder Name der Linie
chart-ask-bookmark = Lesezeichen
chart-ask-bookmark-help = Name des Lesezeichens
chart-ask-group = Liniengruppe
chart-ask-group-help = Gruppenname
chart-ask-accept = OK

## Lines

chart-copy-line = Linie kopieren
chart-duplicate-line = Linie duplizieren
chart-find-line = Linie suchen
chart-hide-line = Linie ausblenden
chart-solo-line = Linie solo
chart-show-all-lines = Alle Linien anzeigen
chart-add-group = Gruppe hinzufügen…
chart-rename-group = Gruppe umbenennen…
chart-delete-group = Gruppe löschen
chart-hide-group = Gruppe ausblenden
chart-solo-group = Gruppe solo
chart-move-to-group = In Gruppe verschieben
chart-group-name = Gruppe { $number }
chart-line-filter = Linien filtern
chart-no-line-matches = Keine Linie hat diesen Namen oder diese Nummer.
chart-own-father = Eine Linie kann nicht an einer ihrer eigenen Kindlinien hängen.
chart-step-groups = Gruppen ändern

## Bookmarks

chart-bookmark = Lesezeichen setzen oder umbenennen…
chart-delete-bookmark = Lesezeichen löschen
chart-previous-bookmark = Vorheriges Lesezeichen
chart-next-bookmark = Nächstes Lesezeichen
chart-bookmark-name = Lesezeichen { $number }
chart-step-bookmarks = Lesezeichen ändern
