## Edits of many notes, events and lines at once.

chart-lines-heading = { $count } Linien · { $events } { $events ->
        [one] Event
       *[other] Events
    } · { $notes } { $notes ->
        [one] Note
       *[other] Noten
    }
chart-event-time = Zeit
chart-cut-from = Easing ab
chart-cut-to = Easing bis

## Batch edits

chart-batch-edit = Stapelbearbeitung…
chart-batch-title = Stapelbearbeitung
chart-batch-apply = Anwenden
chart-batch-play = Abspielen oder anhalten (Leertaste)
chart-batch-subject = Bearbeiten
chart-batch-notes = { $count } { $count ->
        [one] Note
       *[other] Noten
    }
chart-batch-events = { $count } { $count ->
        [one] Event
       *[other] Events
    }
chart-batch-lines = { $count } { $count ->
        [one] Linie
       *[other] Linien
    }
chart-batch-field = Feld
chart-batch-both-values = Beide Werte
chart-batch-method = Methode
chart-batch-set = Setzen
chart-batch-add = Addieren
chart-batch-multiply = Multiplizieren
chart-batch-ramp = Verlauf
chart-batch-cycle = Reihum
chart-batch-scatter = Streuen
chart-batch-value = Wert
chart-batch-amount = Betrag
chart-batch-factor = Faktor
chart-batch-values = Werteliste
chart-batch-nth-value = Wert { $number }
chart-batch-more = Einer mehr
chart-batch-fewer = Einer weniger
chart-batch-from = Von
chart-batch-to = Bis
chart-batch-spread = Verteilung
chart-batch-by-time = Nach Zeit
chart-batch-in-order = Der Reihe nach
chart-batch-seed = Seed
chart-batch-roll = Neu würfeln
chart-batch-result = Alter Wert
chart-batch-replaces = Ersetzen
chart-batch-is-added = Addieren
chart-batch-when = Wann
chart-batch-always = Ganzer Chart
chart-batch-from-playhead = Ab Abspielkopf
chart-batch-shown = Der Chart zeigt das Ergebnis. Enter übernimmt es, Esc verwirft es.
chart-batch-not-shown = Das sind zu viele für eine Vorschau. „Anwenden“ führt die Änderung aus.
chart-batch-no-change = Das ändert noch nichts.
chart-batch-blank = Gib in jedes Feld einen Wert ein.
chart-batch-no-length = Ein Hold hätte dann keine Länge.
chart-batch-clash = { $property }-Events würden sich bei Beat { $beat } überlappen oder vor ihrem Beginn enden.
chart-step-batch = „{ $field }“ im Stapel ändern

## Selecting by what things are

chart-select-by = Auswählen nach…
chart-select-title = Auswählen nach
chart-select-accept = Auswählen
chart-select-subject = Suchen
chart-select-notes = Noten
chart-select-events = Events
chart-select-lines = Linien
chart-select-among = Suchen in
chart-select-in-selection = Auswahl
chart-select-in-line = Linie
chart-select-in-chart = Chart
chart-select-any = Alle
chart-select-played = Fake oder echt
chart-select-real = Echt
chart-select-lanes = Spalten
chart-select-lanes-hint = Alle, oder z. B. 1 3 5:7
chart-select-every = Eins von je
chart-select-first = Beginnend mit
chart-select-bad-count = Zähle mit ganzen Zahlen ab 1.
chart-select-bad-lanes = Die Spalten reichen von 1 (links) bis { $last }. Schreibe sie wie 1 3 5:7.
chart-select-nothing = Nichts passt.

## Several lines

chart-add-lines = Mehrere Linien hinzufügen…
chart-ask-line-count = Linien hinzufügen
chart-ask-line-count-help = Anzahl
chart-bad-line-count = Gib eine ganze Zahl von 1 bis { $most } ein.
chart-edit-one-line = Nur aktuelle Linie bearbeiten
chart-together = { $count } Linien gemeinsam · Linie { $line } angezeigt
chart-together-matched = { $together } · Treffer auf { $matched }
chart-together-help = Was du mit einem Event tust, geschieht auf jeder anderen ausgewählten Linie auch mit dem Event, das auf demselben Beat beginnt. Noten gehören nur zur aktuellen Linie.
chart-lines-deleted = { $count ->
        [one] Linie { $line }
       *[other] { $count } Linien
    } mit { $notes } { $notes ->
        [one] Note
       *[other] Noten
    } und { $events } { $events ->
        [one] Event
       *[other] Events
    } gelöscht.
chart-children-kept = { $deleted } { $count ->
        [one] Eine Kindlinie bleibt an ihrem Platz: Sie hat diese Bewegung jetzt in eigenen Events.
       *[other] { $count } Kindlinien bleiben an ihrem Platz: Sie haben diese Bewegung jetzt in eigenen Events.
    }
chart-too-much-to-keep = Nichts wurde gelöscht: Die Kindlinien am Platz zu halten, bräuchte über { $most } Events. Gib ihnen erst eine andere Elternlinie.
