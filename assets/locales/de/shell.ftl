## Menus and commands

menu-file = Datei
menu-edit = Bearbeiten
menu-view = Ansicht
menu-help = Hilfe
new = Neu…
open = Öffnen…
open-folder = Ordner öffnen…
open-by-path = Per Pfad öffnen…
open-recent = Zuletzt geöffnet
open-sample = Beispiel öffnen: { $kind }
save = Speichern
save-as = Speichern unter…
save-all = Alle speichern
close-tab = Tab schließen
close-other-tabs = Andere Tabs schließen
reopen-tab = Geschlossenen Tab wieder öffnen
quit = Beenden
undo = Rückgängig
redo = Wiederherstellen
cut = Ausschneiden
copy = Kopieren
paste = Einfügen
palette = Befehlspalette…
show-files = Dateibaum
show-side = Vorschau und Inspektor
show-bottom = Unterer Bereich
show-problems = Probleme anzeigen
earlier-versions = Frühere Versionen…
show-history = Verlauf anzeigen
next-tab = Nächster Tab
previous-tab = Vorheriger Tab
split-right = Nach rechts teilen
split-down = Nach unten teilen
show-console = Konsole anzeigen
enlarge-preview = Vorschau vergrößern
preview-window = Vorschau in eigenem Fenster
preview-window-title = Vorschau - Trowel
show-hints = Hinweise wieder anzeigen
hide-hint = Diesen Hinweis ausblenden
reset-layout = Layout zurücksetzen
theme-dark = Dunkles Design
theme-light = Helles Design
theme-system = Systemdesign
scale-up = Oberfläche vergrößern
scale-down = Oberfläche verkleinern
scale-reset = Normale Oberflächengröße
manual = Handbuch
manual-title = Trowel-Handbuch
manual-back = Zurück
manual-search = Suchen (auf Englisch)
manual-nothing-found = Keine Seite enthält alle diese Wörter.
welcome = Willkommen
about = Über Trowel

## Large operations

operation-working = Wird ausgeführt…
operation-progress = Fortschritt
operation-cancelled = Abgebrochen. Nichts wurde geändert.
operation-overtaken = Das Dokument hat sich geändert, während der Befehl lief. Er wurde daher nicht ausgeführt.
operation-failed = Der Befehl ist fehlgeschlagen, und nichts wurde geändert. { $cause }
level-selecting = Zellen werden ausgewählt
level-painting = Zellen werden gemalt
chart-moving-passage = Passage wird verschoben

## Common words

cancel = Abbrechen
close = Schließen
dismiss = Ausblenden
try-again = Erneut versuchen
copy-message = Meldung kopieren
percent = { $percent } %
quoted = „{ $text }“

## Welcome page

welcome-tagline = Dialoge, Level, Charts und Skripte, live in einem Fenster.
welcome-hint = Oder ziehe Dateien auf dieses Fenster. { $shortcut } findet jeden Befehl.
welcome-new = Neu
welcome-sample = Beispiel
recent-files = Letzte Dateien
recent-files-none = Hier erscheinen die Dateien, die du öffnest.
sample-failed = Das Beispiel ließ sich nicht nach { $folder } kopieren: { $cause }.
about-licences = Trowel ist freie Software unter der Lizenz MIT oder Apache-2.0. Es enthält die Schriften Inter und JetBrains Mono (SIL Open Font License 1.1) sowie Droid Sans Fallback und Material Symbols (Apache-2.0).

## Tabs

untitled = Unbenannt { $number }
tab-group = Tabgruppe
tab-saved = Tab { $name }
tab-unsaved = Tab { $name }, ungespeichert
close-named = { $name } schließen
opening = { $name } wird geöffnet…
saving = { $name } wird gespeichert…
cannot-open = { $name } ließ sich nicht öffnen
cannot-open-advice = Nichts wurde geschrieben. Dieser Tab versucht es bei jeder Änderung der Datei erneut.
drop-to-open = Zum Öffnen ablegen

## Saving and outside changes

not-saved = { $file } wurde nicht gespeichert. { $cause }
save-copied = Mitkopiert: { $names }.
save-left-behind = Gespeichert, aber diese Dateien, auf die es verweist, sind vom neuen Ordner aus nicht zu finden: { $names }.
save-and-more = { $names } und noch { $count }
save-as-open-elsewhere = Nicht gespeichert: { $file } ist in einem anderen Tab offen. Schließe ihn erst oder wähle einen anderen Namen.
save-as-misnamed = Nicht gespeichert: { $file } würde als andere Dateiart geöffnet. Gib ihr die Endung .{ $extension }.
save-as-over-source = Nicht gespeichert: Aus { $file } wurde dieses Dokument importiert. Wähle einen anderen Namen.
imported-title = { $name } (importiert)
exported = { $file } exportiert.
exported-with-losses = { $file } exportiert. Dabei entfällt:
export-failed = { $file } wurde nicht exportiert
export-over-open = Nicht exportiert: { $file } ist in Trowel geöffnet. Wähle einen anderen Namen.
exporting = { $name } wird exportiert…
file-now-other-kind = Die Datei hat jetzt eine andere Art Inhalt ({ $kind }). Schließe diesen Tab und öffne sie erneut.
notice-conflict = Ein anderes Programm hat diese Datei geändert, und dieser Tab hat ungespeicherte Änderungen. Neuladen lässt sich rückgängig machen.
notice-deleted = Diese Datei wurde gelöscht oder verschoben. Der Tab hat ihren Inhalt noch.
notice-unreadable = Ein anderes Programm hat diese Datei geändert. Die neue Version lässt sich nicht öffnen, daher zeigt der Tab die alte. { $cause }
notice-save-failed = Nicht gespeichert. { $cause }
notice-renamed = Diese Datei wurde in { $name } umbenannt.
notice-follow = Neuen Namen verwenden
notice-open-new = Neue Version öffnen
notice-this-tab = dieser Tab
notice-on-disk = in der Datei
merged = Die Änderungen eines anderen Programms an { $name } wurden mit deinen zusammengeführt. „Rückgängig“ nimmt sie zurück.
notice-reload = Datei neu laden
notice-overwrite = Datei überschreiben
watching-failed = Änderungen anderer Programme an offenen Dateien fallen erst beim Speichern auf: { $cause }.
session-unreadable = Das letzte Layout wurde nicht aus { $file } wiederhergestellt. { $cause }
session-not-saved = Das Layout lässt sich nicht in { $file } speichern: { $cause }.
window-failed = Trowel konnte sein Fenster nicht öffnen: { $cause }

## Panels

panel-files = Dateien
panel-preview = Vorschau
panel-inspector = Inspektor
panel-problems = { $count ->
        [0] Probleme
       *[other] Probleme ({ $count })
    }
panel-console = Konsole
panel-history = Verlauf
hide-panel = Bereich ausblenden
preview-empty = Öffne ein Dokument, um es live zu sehen.
inspector-empty = Öffne ein Dokument und wähle darin etwas aus.
bottom-empty = Öffne ein Dokument, um Probleme und Verlauf zu sehen.
folder-empty = In diesem Ordner gibt es nichts anzuzeigen. Öffne oben einen anderen.
folder-none = Öffne oben einen Ordner, um seine Dateien zu sehen.
problems-none = Keine Probleme gefunden.
problem-counts = { $errors } Fehler, { $warnings } { $warnings ->
        [one] Warnung
       *[other] Warnungen
    }
history-start = Beim Öffnen
history-now = jetzt
history-undone = rückgängig

## Dialogs

palette-hint = Befehl oder zuletzt geöffnete Datei eingeben
palette-new-hint = Dokumentart wählen
palette-no-match = Keine Treffer. Versuche es mit weniger Buchstaben.
unsaved-title = { $count ->
        [one] Änderungen speichern?
       *[other] Änderungen an { $count } Dokumenten speichern?
    }
unsaved-advice = Ungespeicherte Änderungen gehen verloren.
unsaved-save = { $count ->
        [one] Speichern
       *[other] Alle speichern
    }
unsaved-discard = Nicht speichern
recovery-title = Ungespeicherte Arbeit wiederherstellen?
recovery-advice = Trowel wurde nicht ordentlich beendet. Diese Arbeit öffnet sich in ungespeicherten Tabs; deine Dateien bleiben bis zum Speichern unverändert.
recovery-never-saved = Nie gespeichert
recovery-recover = Wiederherstellen
recovery-later = Später fragen
recovery-discard = Verwerfen
recovery-partial = Die Arbeit an { $name } ließ sich nur teilweise wiederherstellen. { $cause }
recovery-failed = Die Arbeit in { $folder } ließ sich nicht wiederherstellen und bleibt dort liegen. { $cause }
picker-open = Datei öffnen
picker-open-folder = Ordner öffnen
picker-save = Speichern unter
picker-export = Als { $format } exportieren
picker-new-project = Neues Projekt benennen
picker-export-project = Projekt in einen Ordner exportieren
picker-open-verb = Öffnen
picker-save-verb = Speichern
picker-export-verb = Exportieren
picker-replace-verb = Ersetzen
picker-path = Pfad
picker-advice = Gib einen Pfad ein oder wähle aus der Liste.
picker-waiting = Wähle im Dateidialog des Systems.
picker-type-instead = Stattdessen Pfad eingeben
picker-new-folder = Dieser Ordner existiert nicht. Bestätige erneut, um ihn anzulegen.
picker-no-folder = Dieser Ordner existiert nicht.
picker-no-file = Dort gibt es keine Datei namens { $name }.
picker-exists = { $name } existiert bereits. Ersetzen?
picker-supported = Unterstützte Dateien
picker-all = Alle Dateien

## Earlier versions

versions-title = Frühere Versionen von { $name }
versions-advice = Das Wiederherstellen lässt sich rückgängig machen und ändert die Datei erst beim Speichern.
versions-none = Noch keine. Trowel hebt bei jedem Überschreiben dieser Datei eine auf.
versions-current = gespeichert
versions-that = jene Version
versions-same = Diese Version zeigt der Tab gerade.
versions-opens = Diese Version öffnet sich als: { $kind }.
versions-unusable = Diese Version lässt sich nicht im Tab wiederherstellen, aber du kannst eine Kopie speichern. { $cause }
versions-restore = Wiederherstellen
versions-copy = Kopie speichern
versions-copied = Als { $file } neben der Datei gespeichert.
versions-no-document = Es ist kein Dokument, das Trowel bearbeitet.
versions-not-kept = Die Datei wurde gespeichert, aber unter „Frühere Versionen“ ließ sich keine Kopie ablegen: { $cause }.

## A file that does not parse

format-unparsed = Text
plain-text = Text der Datei
unparsed-fault = Diese Datei öffnet sich als Text, bis sie repariert ist. { $cause }
unparsed-checking = Diese Datei öffnet sich als Text, bis sie repariert ist.
unparsed-go-to = Zum Fehler
unparsed-done = Repariert. Nach dem Speichern öffnet sie sich in ihrem Editor.
unparsed-save = Speichern und öffnen
unparsed-preview = Die Vorschau erscheint, sobald die Datei repariert ist.
unparsed-inspector = Datei > Frühere Versionen holt eine mit Trowel gespeicherte Version zurück.

## An editor that has panicked

stopped-title = Dieser Editor ist abgestürzt
stopped-advice = Deine Arbeit und die anderen Tabs sind sicher. Passiert es wieder, mache vor dem Neustart den letzten Schritt rückgängig.
stopped-report = Ein Bericht liegt in { $folder }. Nichts wurde versendet.
stopped-restart = Editor neu starten

field-mixed = Gemischt
field-not-a-number = „{ $text }“ ist keine Zahl. Gib eine Zahl oder eine Rechnung wie 675/2 ein.
field-not-finite = „{ $text }“ teilt durch null oder ist zu groß.

## The system

window-crashed = es wurde unerwartet beendet. Ungespeicherte Arbeit wird beim nächsten Start angeboten.
graphics-none-works = hier funktioniert kein Grafikadapter, nicht einmal einer in Software.
graphics-trying-next = Trowel konnte mit { $adapter } nicht zeichnen und versucht den nächsten Adapter.
graphics-lost = Das Grafikgerät ist ausgefallen, daher wurde das Fenster neu geöffnet. Deine ungespeicherte Arbeit ist wieder in ihren Tabs.
shutdown-unsaved-work = Ein Teil deiner Arbeit ist nicht gespeichert.
