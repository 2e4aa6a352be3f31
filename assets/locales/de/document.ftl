## Places and severities

place-text = Zeile { $line }, Spalte { $column }
place-cell = Zelle ({ $x }, { $y })
severity-error = Fehler
severity-warning = Warnung
severity-note = Hinweis

## Reading and writing files

file-is-folder = Dies ist ein Ordner, keine Datei.
file-not-regular = Dies ist ein Gerät oder eine Pipe, keine Datei.
file-not-found = Diese Datei existiert nicht.
file-unreadable = Die Datei ließ sich nicht lesen: { $cause }.
file-too-large = Die Datei überschreitet die Grenze von 1 GB.
file-empty = Die Datei ist leer.
file-not-utf8 = Die Datei ist kein UTF-8-Text: Das Byte 0x{ $byte } darf hier nicht stehen. Falls es Text ist, speichere ihn als UTF-8.
unknown-kind = Dies ist kein Mortar-Dialog, smilie#-Level, RPE-Chart oder Lua-Skript.
unknown-json-kind = Dieses JSON hat weder `judgeLineList` (RPE-Chart) noch `map` (smilie#-Level) oder `nodes` (kompiliertes Mortar).
save-changed-on-disk = Ein anderes Programm hat die Datei geändert.
save-read-only = Die Datei ist schreibgeschützt.
save-folder-gone = Der Ordner { $folder } existiert nicht.
save-folder-read-only = Der Ordner { $folder } ist schreibgeschützt.
file-leads-outside = Dieser Link führt aus seinem Ordner hinaus, daher folgt Trowel ihm nicht ungefragt.
save-failed = Die Datei ließ sich nicht schreiben: { $cause }. Der gespeicherte Stand ist unversehrt.
save-unrelated = Dort liegt schon eine andere Datei dieses Namens.
save-name-twice = Zwei der gemeinsam geschriebenen Dateien hätten diesen Namen.
save-companion-outside = { $name } würde außerhalb des Ordners landen, in den das Dokument geschrieben wird.
save-half-done = Das Schreiben brach mittendrin ab, und diese Dateien ließen sich nicht wiederherstellen: { $files }.
state-folder-unknown = kein Benutzerordner bekannt; setze TROWEL_HOME
versions-output-not-noted = Die Datei wurde geschrieben, aber erneutes Schreiben kann --force erfordern, weil Trowel ihre Herkunft nicht vermerken konnte: { $cause }.
versions-entry-damaged = Ein Teil davon fehlt im Datenordner oder ist beschädigt.
side-file-unreadable = Die .trowel-data-Datei daneben wurde nicht verwendet. { $cause } Muss Trowel sie ersetzen, bleibt die alte als .trowel-data.unreadable erhalten.
no-route = { $from } lässt sich nicht in { $to } umwandeln.
job-crashed = In Trowel ist ein interner Fehler aufgetreten: { $cause }.
history-reload = Datei neu laden
history-import = { $name } importieren
history-restore = Frühere Version wiederherstellen
history-merge = Änderungen der Datei übernehmen
stored-newer = Die Datei stammt von einem neueren Trowel (Formatversion { $version }).
stored-unreleased = keine Ausgabe von Trowel schrieb die Formatversion { $version }
stored-damaged = Die Datei ist beschädigt: { $cause }.
recovery-write-failed = Ungespeicherte Arbeit lässt sich nicht für den Fall eines Absturzes sichern: { $cause }. Trowel versucht es weiter.

## JSON

json-truncated = Die Datei endet zu früh. Erwartet: { $expected }.
json-unexpected = Erwartet: { $expected }. Gefunden: `{ $found }`.
json-an-object = ein Objekt
json-an-array = ein Array
json-a-string = ein String
json-a-number = eine Zahl
json-a-whole-number = eine ganze Zahl
json-a-boolean = true oder false
json-a-value = ein Wert
json-a-key = ein Schlüssel in doppelten Anführungszeichen
json-a-closing-quote = ein schließendes Anführungszeichen
json-a-colon = `:`
json-comma-or = `,` oder `{ $close }`
json-the-end = das Dateiende
json-bad-string = Dieser String ist kein gültiges JSON: Er enthält eine ungültige Escape-Sequenz, einen Tabulator oder einen Zeilenumbruch.
json-out-of-range = Die Zahl { $number } liegt hier außerhalb des Wertebereichs.
json-too-deep = Die Datei ist tiefer als die erlaubten { $limit } Ebenen verschachtelt.
json-missing-key = Diesem Objekt fehlt `{ $key }`.
json-wrong-length = { $expected } Einträge erwartet, { $found } gefunden.
json-in-key = In `{ $key }`: { $cause }

## Differences

difference-line = Zeile { $line }
difference-whole = Die ganze Datei
difference-side = Eigene Daten von Trowel
difference-more = Weitere Unterschiede folgen.
difference-unseen = Der Inhalt ist gleich. Beide unterscheiden sich nur im Layout oder in den übrigen Dateien des Pakets.
save-in-use = Ein anderes Programm hat die Datei geöffnet, oder Windows schützt sie. Schließe sie dort und speichere erneut. Der gespeicherte Stand ist unversehrt.
