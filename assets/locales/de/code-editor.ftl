## Commands

code-menu = Code
code-text-menu = Text
code-wrap = Lange Zeilen umbrechen
code-complete = Vorschläge anzeigen
code-format = Dokument formatieren
code-select-next = Nächstes Vorkommen auswählen
code-select-occurrences = Alle Vorkommen auswählen
code-caret-above = Cursor darüber hinzufügen
code-caret-below = Cursor darunter hinzufügen
code-carets-at-line-ends = Cursor an Zeilenenden setzen
code-remove-caret = Letzten Cursor entfernen
code-find = Suchen…
code-replace = Ersetzen…
code-find-next = Weitersuchen
code-find-previous = Rückwärts suchen
code-go-to-line = Gehe zu Zeile…
code-go-to-bracket = Zur passenden Klammer
code-toggle-comment = Kommentar umschalten
code-indent = Zeilen einrücken
code-outdent = Zeilen ausrücken
code-duplicate-lines = Zeilen duplizieren
code-delete-lines = Zeilen löschen
code-move-lines-up = Zeilen nach oben
code-move-lines-down = Zeilen nach unten
code-cut = Ausschneiden
code-copy = Kopieren
code-paste = Einfügen
code-select-all = Alles auswählen

## The bar above the text

code-find-field = Suchen
code-replace-field = Ersetzen durch
code-show-replace = Feld zum Ersetzen anzeigen
code-match-case = Groß-/Kleinschreibung
code-whole-word = Ganzes Wort
code-select-matches = Alle Treffer auswählen (Alt+Enter)
code-bad-pattern = Ungültiges Muster: { $cause }
code-groups-advice = $1 ist die erste Gruppe, \n eine neue Zeile
code-replace-one = Ersetzen
code-replace-all = Alle ersetzen
code-match-of = { $index } von { $count }
code-matches = { $count ->
        [0] Keine Treffer
       *[other] { $count } Treffer
    }
code-line-field = Zeile
code-line-advice = 1 bis { $count } oder Zeile:Spalte
code-go = Los
code-close-bar = Leiste schließen

## History and status

code-step-typing = Eingabe
code-step-edit = Text bearbeiten
code-selected = { $count } ausgewählt
code-go-to-definition = Gehe zu Definition
code-outline = Gliederung
code-outline-empty = Noch ist nichts definiert.
code-fold = Block ein-/ausklappen
code-fold-all = Alles ein-/ausklappen
code-no-definition = Dafür ist keine Definition bekannt.
code-defined-at = Zeile { $line }. Strg+Klick führt dorthin.
code-colour = Farbe in Zeile { $line }
code-number-hint = Strg+Ziehen ändert diese Zahl im laufenden Spiel.
code-carets = { $count } Cursor

## Formatting

code-format-failed = Nicht formatiert. { $cause }
code-format-unneeded = Der Code ist schon formatiert.
code-format-overtaken = Nicht formatiert, weil sich der Text inzwischen geändert hat.
format-not-started = Der Formatierer ließ sich nicht starten: { $cause }
format-refused = StyLua meldet: { $cause }
format-crashed = StyLua endete ohne Antwort. Der Code ist vielleicht zu tief verschachtelt.
format-too-slow = StyLua war nach { $seconds } Sekunden nicht fertig. Der Code ist vielleicht zu tief verschachtelt.

## Settings

settings-code = Code
settings-code-size = Schriftgröße
settings-indent = Einrücken mit
settings-indent-spaces = Leerzeichen
settings-indent-tabs = Tabulatoren
settings-indent-width = Einzugsbreite
settings-indent-as-file = Wie die Datei
settings-indent-as-file-advice = Eine schon eingerückte Datei behält ihren Stil.
settings-wrap = Zeilenumbruch
settings-wrap-advice = Das Menü „Code“ ändert dies für einen Tab.
settings-close-pairs = Paare schließen
settings-close-pairs-advice = Schließende Klammern, Anführungszeichen und Luas „end“ werden ergänzt.
settings-editor = Externer Editor
settings-editor-pick = Programm des Editors wählen
settings-editor-reset = Trowel einen Editor suchen lassen
settings-editor-advice = Ein Programm ohne Argumente. Ohne Angabe sucht Trowel nach VS Code und anderen gängigen Editoren.

## Text files and other editors

format-text = Reiner Text
format-json = JSON
text-file-preview = Eine Textdatei hat keine Vorschau. Ein laufendes Spiel, das sie liest, erscheint hier.
text-file-inspector = Ein laufendes Spiel, das diese Datei liest, erhält sie schon beim Tippen.
file-not-text = Dies ist eine Binärdatei einer Art, die Trowel nicht öffnet.
files-open-externally = In externem Editor öffnen
external-editor-none = Kein Texteditor gefunden. Gib unter Datei > Einstellungen > Code einen an.
external-editor-failed = { $program } ließ sich nicht starten: { $cause }. Der Editor steht unter Datei > Einstellungen > Code.
external-editor-unsaved = { $file } hat ungespeicherte Änderungen, die der andere Editor erst nach dem Speichern sieht.
