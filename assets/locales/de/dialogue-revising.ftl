## Moving rows, finding the way, speakers and spelling.

## Restructuring

dialogue-step-move-rows = Zeilen verschieben
dialogue-split = Knoten über dieser Zeile teilen
dialogue-merge = Knoten vereinen
dialogue-insert-node = Knoten in Verbindung einfügen
dialogue-bypass = Löschen und neu verbinden
dialogue-edit-comment = Kommentar bearbeiten
dialogue-bypass-forks = { $name } führt zu { $first } und zu { $second }, daher gibt es kein eindeutiges Ziel zum Neuverbinden.
dialogue-merge-entered = { $name } lässt sich nicht vereinen, weil auch { $other } dorthin führt. Verbinde diesen erst anders.
dialogue-merge-apart = { $first } führt am Ende nicht zu { $second }, daher würde das Vereinen die Geschichte ändern.
dialogue-revise-menu = Überarbeiten
dialogue-add-menu = Hinzufügen
dialogue-extend-up = Auch Zeile darüber auswählen
dialogue-extend-down = Auch Zeile darunter auswählen
dialogue-rows-selected = { $count } Zeilen ausgewählt
dialogue-rows-dragged = { $count } { $count ->
        [one] Zeile
       *[other] Zeilen
    }
dialogue-rows-hint = Ziehe sie auf eine Karte oder schneide sie aus und füge sie ein. Cues, Bedingungen, Ziele und Kommentare wandern mit.
dialogue-entry-node = Einstiegsknoten
dialogue-field-entry = Einstieg
dialogue-field-comment = Kommentar
dialogue-field-type = Typ
dialogue-make-number = Variable zur Zahl machen
dialogue-make-boolean = Variable zum Boolean machen
dialogue-unreached = Kein Einstiegsknoten führt hierher.

## Finding the way

dialogue-back = Zurück
dialogue-forward = Vorwärts
dialogue-focus = Nur Knoten und Nachbarn zeigen
dialogue-focus-on = { $name } und Nachbarn
dialogue-focus-end = Alle anzeigen
dialogue-fold = Gruppe ein-/ausklappen
dialogue-fold-all = Alle Gruppen ein-/ausklappen
dialogue-group-chapters = Kapitel zu Gruppen machen
dialogue-chapters-too-short = Kapitel werden in Geschichten ab { $least } Knoten gesucht, diese hat { $count }. Für eine eigene Gruppe wähle ihre Knoten aus und drücke Strg+G.
dialogue-chapters-none = Diese Geschichte zerfällt nicht in Kapitel, die man nur über ihren ersten Knoten betritt. Für eine eigene Gruppe wähle ihre Knoten aus und drücke Strg+G.
dialogue-chapters-grouped = Jedes Kapitel hat schon Knoten in einer Gruppe.
dialogue-chapter-others = Übrige Knoten
dialogue-show-outline = Gliederung anzeigen
dialogue-outline-filter = Knoten filtern
dialogue-navigator-close = Bereich schließen
dialogue-problem-in = In { $node }: { $problem }
dialogue-play-go-to = Ein Klick führt zu dieser Zeile

## Speakers, spelling and sounds

dialogue-show-speakers = Sprecher und Wortzahlen anzeigen
dialogue-speakers-hint = Beginne einen Text mit Name und Doppelpunkt, etwa „Mara: Hallo“, um ihm einen Sprecher zu geben.
dialogue-speaker-none = Kein Sprecher
dialogue-speaker-lines = { $count } { $count ->
        [one] Text
       *[other] Texte
    }
dialogue-words-total = { $count } { $count ->
        [one] Wort
       *[other] Wörter
    }, davon { $options } in Optionen{ $others ->
        [0] {""}
       *[other] {" "}und { $others } in Konstanten und Verzweigungen
    }
dialogue-show-spelling = Rechtschreibung anzeigen
dialogue-pick-dictionary = Wörterbuch wählen…
dialogue-spelling-dictionary = Wörterbuch
dialogue-spelling-off = Kein Wörterbuch
dialogue-spelling-no-dictionary = Die Rechtschreibung wird nicht geprüft. Wähle ein Wörterbuch oder eine .dic-Datei von Hunspell, neben der ihre .aff liegt.
dialogue-spelling-clean = Alle Wörter sind bekannt.
dialogue-spelling-count = { $count } { $count ->
        [one] unbekanntes Wort
       *[other] unbekannte Wörter
    }
dialogue-spelling-of = Schreibweise von „{ $word }“
dialogue-spelling-everywhere = In allen { $count } Zeilen ersetzen:
dialogue-spelling-no-idea = Keine Vorschläge
dialogue-spelling-add = Zur Wortliste hinzufügen
dialogue-spelling-remove = Aus Wortliste entfernen
dialogue-spelling-own = Wortliste
dialogue-spelling-save-first = Speichere erst den Dialog, damit seine Wortliste einen Ort hat.
dialogue-spelling-fault = { $file }: { $cause }
dialogue-add-sound = Sound-Cue hinzufügen…
dialogue-pick-sound = Audiodatei wählen…
dialogue-sound-save-first = Speichere erst den Dialog. Die Pfade seiner Sounds gehen von seinem Ort aus.
dialogue-sound-outside = „{ $name }“ liegt außerhalb des Dialogordners und der Assets des Projekts und würde nicht gefunden. Kopiere die Datei erst dorthin.
dialogue-sound-missing = Der Sound „{ $name }“ liegt weder im Dialogordner noch in dessen Ordner assets oder in den Assets des Projekts.
