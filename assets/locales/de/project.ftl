## The project file

format-project = Trowel-Projekt
project-no-version = Eine Projektdatei braucht `"{ $key }": 1`.
project-bad-value = `{ $path }` ist nicht lesbar: { $cause }.
project-bad-chart-format = Charts lassen sich nicht als „{ $name }“ exportieren. Möglich sind pez, rpe und phigros.
project-path-outside = { $path } liegt außerhalb des Projektordners.
project-missing-file = { $path } fehlt.
project-missing-translation = { $path } fehlt, obwohl das Projekt diese Sprache aufführt.
project-too-many-files = Der Ordner hat mehr als die erlaubten { $limit } Dateien, daher fehlen einige. Schließe Ordner in den Projekteinstellungen oder in einer .gitignore aus.
project-only-imported = Trowel schreibt dieses Format nicht. Öffne die Datei und speichere sie erst als Chart.

## Commands

menu-project = Projekt
project-new = Neues Projekt…
project-open = Projekt öffnen…
project-close = Projekt oder Ordner schließen
project-settings = Projekteinstellungen
project-start = Startszene öffnen
quick-open = Gehe zu Datei…
project-search = Im Projekt suchen
project-problems = Projekt prüfen
project-export = Projekt exportieren
project-export-to = Projekt exportieren nach…
project-stop-export = Export stoppen
files-new-file = Neue Datei hier…
files-new-folder = Neuer Ordner…
files-rename = Datei umbenennen oder verschieben…
files-trash = Datei in den Papierkorb…

## New and recent projects

project-default-name = Mein Spiel
template-hint = Womit soll das Projekt beginnen?
template-empty = Mit nichts oder den Dateien im Ordner
template-game = Ein kleines Spiel: Level, Dialog, Musik und Skripte
template-lua-game = Ein reines Lua-Spiel mit Gegnern, Schüssen und Münzen
template-dialogue = Ein Dialog in zwei Sprachen
template-levels = Eine Reihe von smilie#-Leveln
template-charts = Ein Chart mit seinem Song
template-folder-taken = Der Ordner { $folder } ist nicht leer. Wähle einen anderen Namen.
recent-projects = Letzte Projekte
quick-open-hint = Teil eines Dateinamens oder Pfads eingeben

## Settings

project-game = Spiel
project-game-advice = Pfade sind relativ zum Projektordner. Pfade in Skripten beginnen im Asset-Ordner.
project-start-scene = Startszene
project-pick-scene = Szene wählen…
project-asset-root = Asset-Ordner
project-content = Inhalt
project-content-advice = Sprachen sind die Namen der Dialogordner, etwa en, de, zh-Hans. Ausgeschlossene Pfade werden nicht durchsucht, geprüft oder exportiert. Trenne Einträge mit Kommas.
project-locales = Sprachen
project-source-locale = Originalsprache
project-exclude = Ausgeschlossen
project-export-title = Export
project-export-advice = Dialoge werden kompiliert, Charts gepackt, Level geprüft und kopiert.
project-export-folder = Ordner
project-export-charts = Charts als
project-export-others = Rest kopieren
project-rules = Testregeln
project-rules-advice = Für jedes Level ohne eigene Regeln.
project-preview = Öffne die Startszene, um das Spiel zu sehen.
project-inspector = Einstellungen wirken beim Speichern. Tabs und Layout liegen anderswo, daher eignet sich diese Datei für die Versionsverwaltung.

## Search, problems and export

panel-search = Suche
panel-project-problems = Projektprobleme
project-none = Öffne erst ein Projekt oder einen Ordner.
project-reading = { $count ->
        [0] Projekt wird gelesen…
       *[other] Projekt wird gelesen: noch { $count }
    }
project-no-problems = Keine Probleme in { $count ->
        [one] 1 Datei
       *[other] { $count } Dateien
    }.
search-find = Im Projekt suchen
search-replacement = Ersetzen durch
search-case = Groß-/Kleinschreibung
search-word = Ganzes Wort
search-pattern = Regulärer Ausdruck
search-replace = Alle ersetzen…
search-count = { $count } Treffer
search-first = Die ersten { $count } Treffer
search-advice = Findet Wörter in Dialogen, Skripten, Levelnachrichten und Chart-Namen, auch in ungespeicherten Tabs.
search-chart-line = Linie { $index }
project-exported = { $count ->
        [one] 1 Datei
       *[other] { $count } Dateien
    } nach { $folder } exportiert
project-export-over-sources = { $folder } enthält Dateien des Projekts. Exportiere in einen leeren Ordner oder einen außerhalb.
project-export-clash = Dies und { $other } würden unter demselben Namen exportiert.
project-export-removed = Entfernt, da nicht mehr exportiert.
project-no-start-scene = Dieses Projekt hat keine Startszene. Wähle eine unter Projekt > Projekteinstellungen oder als start_scene in der Projektdatei.
project-export-no-game = Skripte, Szenen und ihre Dateien werden ausgelassen, weil das Projekt keine Startszene hat. Wähle eine unter Projekt > Projekteinstellungen.
project-export-kept = Wird nicht mehr exportiert, wurde aber nach dem letzten Export geändert und bleibt daher.
project-export-not-removed = Wird nicht mehr exportiert, ließ sich aber nicht entfernen: { $cause }.
project-export-no-record = Die Liste der exportierten Dateien ließ sich nicht schreiben, daher kann der nächste Export veraltete nicht entfernen: { $cause }.
project-export-left-out = Verweist auf { $path }, das versteckt oder ausgeschlossen ist und daher nicht exportiert wird.
project-export-unsaved = Nichts wurde exportiert, weil sich dieser Tab nicht speichern ließ.

## Files

files-new-file-title = Neue Datei
files-new-folder-title = Neuer Ordner
files-rename-title = { $name } umbenennen oder verschieben
files-path = Pfad
files-name-advice = Relativ zu { $folder }. Fehlende Ordner werden angelegt.
files-create = Anlegen
files-rename-button = Umbenennen
files-bad-name = Ein Name darf nicht leer sein, auf einen Punkt enden, von Windows reserviert sein (wie con oder nul) oder eines dieser Zeichen enthalten: < > : " | ? *
files-name-taken = Dort gibt es schon etwas mit diesem Namen.
files-language-refused = Die Sprache { $locale } konnte nicht folgen. { $cause }
files-languages-followed = Auch in den anderen Sprachen umbenannt: { $languages }
files-into-itself = Ein Ordner lässt sich nicht in sich selbst verschieben.
files-out-of-reach = Verweist auf { $name }, das danach nicht mehr erreichbar ist.
files-rename-unlisted = Umbenennen ist nicht möglich, weil Verweise übersehen werden könnten. { $cause }
files-not-rewritable = Der Name darin lässt sich nicht ändern, weil die Datei beschädigt ist oder Trowel ihre Kodierung nicht schreiben kann.
files-trash-title = { $name } in den Papierkorb verschieben?
files-trash-advice = Aus dem Papierkorb des Systems kannst du es zurückholen. Was darauf verweist, erscheint unter „Projektprobleme“.
files-trash-button = In den Papierkorb
review-looking = Projekt wird durchsucht…
review-move-title = { $from } in { $to } umbenennen
review-moves-title = { $count } Dateien umbenennen
review-replace-title = { $count ->
        [0] Nichts würde sich ändern
        [one] In 1 Datei ersetzen?
       *[other] In { $count } Dateien ersetzen?
    }
review-advice = In einem offenen Tab ist das ein Schritt im Verlauf. Andere Dateien behalten ihren jetzigen Inhalt unter Datei > Frühere Versionen.
review-more-remarks = Und noch { $count }.
review-now = jetzt
review-after = danach
review-replace = Ersetzen
review-move = Umbenennen und { $count ->
        [one] 1 Datei
       *[other] { $count } Dateien
    } anpassen
review-move-only = Nur umbenennen
review-overtaken = Ein Tab wurde inzwischen geändert oder gespeichert, daher ist nichts geschehen. Versuche es erneut.
review-step-move = Umbenannter Datei folgen
review-step-replace = Im Projekt ersetzen

## Pictures and sounds

media-fit = Bild einpassen (F)
media-pixels = { $width } × { $height } Pixel
media-picture = Bild
media-play = Abspielen (Leertaste)
media-pause = Pause (Leertaste)
media-seconds = { $position } von { $length } s, { $rate } Hz
media-waveform = Wellenform
media-new-chart = Neuer Chart aus diesem Song

## The trowel module

bridge-wrong-kind = { $path } ist eine andere Dateiart: { $kind }
bridge-no-function = Der Dialog ruft { $name } auf, das nicht zu den an trowel.dialogue übergebenen `functions` gehört.
bridge-no-tilemap = diese Entity hat keine Tilemap
bridge-no-line = der Chart hat keine Linie { $name }
bridge-bad-layer = eine Ebene ist "map" oder "decoration"
bridge-completion = Nur Trowel, nicht njin
panel-game = Im Spiel
project-showcase = Demo öffnen
showcase-title = Alles im Zusammenspiel
showcase-summary = Ein kleines Spiel mit Hof, Dialog und Tanz aus den anderen drei Editoren. Ändere sie, während es läuft.
definition-hint = Mehrere Dateien definieren es
