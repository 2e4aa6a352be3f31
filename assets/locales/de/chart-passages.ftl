## Passages, the arrangement and patterns.

chart-show-arrangement = Arrangement anzeigen
chart-arrangement = Arrangement
chart-arrangement-advice = Ziehe über die Zeilen, um eine Passage auszuwählen.
chart-arrangement-notes = Noten
chart-arrangement-moves = Bewegung
chart-arrangement-visible = Sichtbar

## The passage

chart-passage-menu = Passage
chart-passage-from = Passage am Abspielkopf beginnen
chart-passage-to = Passage am Abspielkopf beenden
chart-passage-of-loop = Schleife als Passage auswählen
chart-passage-loop = Passage als Schleife
chart-passage-contents = Ihre Noten und Events auswählen
chart-passage-start = Von
chart-passage-end = Bis
chart-passage-empty = Eine Passage muss nach ihrem Beginn enden.
chart-one-beat = 1 Beat
chart-some-beats = { $beats } Beats
chart-passage-size = { $length } · { $lines ->
        [one] 1 Linie
       *[other] { $lines } Linien
    }
chart-passage-status = Passage { $span } · { $size }
chart-passage-replaced = { $count ->
        [one] 1 Note oder Event wurde ersetzt.
       *[other] { $count } Noten und Events wurden ersetzt.
    } „Rückgängig“ nimmt das zurück.
chart-passage-out-of-range = Nichts wurde geändert: Die Beats müssen eine Länge haben und bis Beat { $limit } enden.
chart-passage-too-few-lines = Nichts wurde geändert: Der Chart hat zu wenige Linien, um die Passage dort zu beginnen.
chart-passage-too-many = Nichts wurde geändert: Das ergäbe über { $limit } Noten und Events.
chart-repeat = Wiederholen…
chart-reverse = Zeitlich umkehren
chart-ask-repeat = Wiederholen
chart-ask-repeat-help = Anzahl weiterer Kopien
chart-bad-repeats = Gib eine ganze Zahl von 1 bis { $limit } ein.
chart-step-repeat = Wiederholen
chart-step-delete-passage = Passage löschen
chart-step-mirror-passage = Passage spiegeln
chart-step-flip-passage = Notenseite der Passage wechseln
chart-step-reverse-passage = Passage umkehren
chart-step-stretch-passage = Passage strecken
chart-step-repeat-passage = Passage wiederholen
chart-step-copy-passage = Passage kopieren
chart-step-move-passage = Passage verschieben

## Inserting and removing beats

chart-insert-beats = Beats einfügen…
chart-remove-beats = Beats entfernen…
chart-ask-insert-beats = Beats im ganzen Chart einfügen
chart-ask-insert-beats-help = Anzahl der Beats
chart-ask-remove-beats = Beats aus dem ganzen Chart entfernen
chart-ask-remove-beats-help = Anzahl der Beats
chart-ask-beats-start = Ab Beat
chart-bad-beats = Gib eine Anzahl über 0 und einen Beat ab 0 ein, etwa 16 oder 3:1/2.
chart-insert-beats-outcome = Die Beats { $span } werden frei, und alles Folgende kommt später. Der Song bleibt, wie er ist.
chart-remove-beats-outcome = Die Beats { $span } entfallen mit allem, was darin beginnt, und alles Folgende kommt früher. Der Song bleibt, wie er ist.
chart-step-insert-beats = Beats { $span } einfügen
chart-step-remove-beats = Beats { $span } entfernen

## Pasting

chart-paste-in-place = An gleicher Stelle einfügen
chart-paste-to-replace = Einfügen und ersetzen
chart-paste-overlaps = { $property }-Events würden sich bei Beat { $beat } überlappen.
chart-paste-covers = Diese Linien haben schon { $count ->
        [one] 1 Note oder Event
       *[other] { $count } Noten und Events
    } in den Beats { $span }.
chart-ask-replace = Vorhandenes ersetzen?
chart-ask-replace-help = Noten und Events, auf denen das Eingefügte landet, werden entfernt. Events an den Rändern werden beschnitten.
chart-ask-replace-accept = Ersetzen

## Patterns

chart-save-pattern = Als Muster speichern…
chart-patterns = Muster…
chart-ask-pattern = Muster
chart-ask-pattern-help = Name des Musters
chart-ask-patterns = Muster am Abspielkopf einfügen
chart-ask-patterns-help = Muster suchen
chart-pattern-name = Muster { $number }
chart-pattern-insert = Einfügen
chart-pattern-rename = „{ $name }“ umbenennen
chart-pattern-delete = „{ $name }“ löschen
chart-pattern-delete-question = „{ $name }“ löschen?
chart-pattern-delete-help = Es verschwindet für alle Charts, und „Rückgängig“ holt es nicht zurück.
chart-pattern-delete-accept = Muster löschen
chart-pattern-saved = „{ $name }“ ist gespeichert. Über Passage > Muster fügst du es in jeden Chart ein.
chart-pattern-size = { $size } · { $notes ->
        [one] 1 Note
       *[other] { $notes } Noten
    } · { $events ->
        [one] 1 Event
       *[other] { $events } Events
    }
chart-pattern-name-taken = Es gibt schon ein Muster namens „{ $name }“.
chart-pattern-damaged = Das Muster „{ $name }“ lässt sich nicht als Noten und Events lesen.
chart-no-patterns = Noch keine Muster. Wähle Noten, Events oder eine Passage aus und dann „Als Muster speichern“.
chart-no-pattern-matches = Kein Muster heißt so.
chart-patterns-full = Nichts wurde gespeichert: Alle Muster zusammen dürfen { $megabytes } MB belegen. Wähle weniger aus oder lösche ein Muster.
chart-patterns-unreadable = Die Muster in { $path } sind nicht lesbar und bleiben unangetastet: { $cause }
chart-patterns-unwritable = Die Muster ließen sich nicht nach { $path } schreiben: { $cause }

## Edit scripts

chart-bad-script-beats = `{ $method }` erwartet einen Beat ab 0 und eine nicht negative Anzahl von Beats, die bis Beat 1.000.000 enden
