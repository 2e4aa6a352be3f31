## Refusals

dialogue-name-taken = Der Name { $name } ist vergeben.
dialogue-name-reserved = `{ $name }` ist in Mortar ein reserviertes Wort.
dialogue-name-invalid = Ein Name darf nur die Buchstaben A bis Z, Ziffern und Unterstriche enthalten und nicht mit einer Ziffer beginnen.
dialogue-change-refused = Diese Änderung ist hier nicht möglich. Falls es einen Syntaxfehler gibt, behebe ihn zuerst.
dialogue-would-be-lost = Diese Änderung wurde nicht ausgeführt. { $loss }
dialogue-cue-not-alone = Im Quelltext muss ein Cue, dessen Position aus einer Variablen kommt, der einzige seines Textes sein.
dialogue-carrier-needed = Eine Zuweisung wirkt mit dem folgenden Text, daher muss dieser Text dort bleiben. Er darf leer sein.

## Files that cannot be read or compiled

dialogue-too-old = Diese Datei wurde mit einem Mortar vor 0.4 kompiliert: Ihre Knoten haben `texts` statt `content`. Kompiliere den Quelltext neu.
dialogue-too-deep = Das Skript ist tiefer als die erlaubten { $limit } Ebenen verschachtelt.
dialogue-condition-too-long = Diese Bedingung hat mehr als die erlaubten { $limit } Operatoren.
dialogue-unclosed-string = Diesem String fehlt das schließende Anführungszeichen. Es kann auch bei einem früheren fehlen.
dialogue-bad-character = Das Zeichen { $character } darf nur in einem String oder Kommentar stehen.
dialogue-foreign-quote = { $character } öffnet keinen String. Mortar braucht an beiden Enden das gerade Anführungszeichen ".
dialogue-inner-quote = Dieses Anführungszeichen beendet den String zu früh. Setze einen Backslash davor, wenn es zum Text gehört, oder verwende dort „ und “.
dialogue-option-test = In Mortar ist die Bedingung einer Option eine Funktion oder ein Name, ohne Vergleich, ! oder &&. Nenne eine Funktion, die das Spiel beantwortet, etwa can_pay().
dialogue-comment-swallows = Der Compiler erkennt `**/` nicht als Ende dieses Kommentars und verwirft den Code danach. Beende den Kommentar mit nur einem Stern.
dialogue-bom = Diese Datei beginnt mit einem Byte Order Mark (BOM), das der offizielle Compiler und die Laufzeit ablehnen. Der Export von Trowel lässt es weg.
dialogue-bom-fix = BOM entfernen
dialogue-compiler-crash = Der Mortar-Compiler kann diesen String nicht lesen. Er scheitert an Kommas in einem Argument in Anführungszeichen und an Zeilen, die mit verschiedenem Leerraum eingerückt sind.

## Names and types

dialogue-place-node = Knoten { $name }
dialogue-missing-node = Es gibt keinen Knoten namens { $name }.
dialogue-missing-function = Es gibt keine Funktion namens { $name }.
dialogue-missing-event = Es gibt kein Event und keine Zeitleiste namens { $name }.
dialogue-duplicate-node = Ein früherer Knoten heißt auch { $name }, daher wird dieser nie erreicht.
dialogue-duplicate-name = Der Name { $name } ist mehrfach deklariert.
dialogue-unknown-item = Elemente vom Typ `{ $kind }` sind unbekannt. Dieses bleibt erhalten, wird aber nicht gespielt.
dialogue-unknown-type = { $name } ist weder String, Number, Bool noch ein Enum dieser Datei.
dialogue-unknown-variant = { $owner } hat keine Variante namens { $name }.
dialogue-wrong-type = `{ $what }` braucht hier den Typ { $wanted }, nicht { $found }.
dialogue-string-gets-other = { $name } ist ein String, aber das Spiel wird diesen Wert als Zahl oder Boolean lesen.
dialogue-assigns-constant = { $name } ist eine Konstante; ihr lässt sich nichts zuweisen.
dialogue-argument-count = { $name } erwartet { $wanted } { $wanted ->
        [one] Argument
       *[other] Argumente
    }, nicht { $found }.
dialogue-cue-past-end = Der Cue { $cue } liegt bei { $index }, hinter den { $length } Zeichen seines Textes, daher löst ein Schreibmaschineneffekt ihn nie aus.

## What the compiler discards

dialogue-lost-in-if = Der Compiler verwirft Entscheidungen, Aufrufe mit run und Verzweigungen in `if`.
dialogue-lost-cues = Der Compiler verwirft die Cues eines Textes in `if`.
dialogue-lost-outer-condition = Eine Zeile in zwei `if` behält nur die innere Bedingung. Verbinde beide mit `&&`.
dialogue-lost-arguments = Der Compiler verwirft die Argumente von `with run`.
dialogue-lost-assignment = Auf diese Zuweisung folgt in ihrem Block kein Text, daher verwirft der Compiler sie. Ein leerer Text genügt.
dialogue-late-assignment = Diese Zuweisung wirkt erst mit dem nächsten Text ihres Blocks, nach dem `if` oder der Entscheidung darunter. Setze direkt dahinter einen Text, notfalls einen leeren.
dialogue-lost-nested-call = Der Compiler behält keinen Aufruf, der Argument eines anderen Aufrufs ist.
dialogue-lost-chain = Ein Aufruf dieses Events führt nur dessen erste Aktion aus.
dialogue-lost-timeline-index = Der Compiler verwirft `with` bei einem Aufruf in einer Zeitleiste.
dialogue-lost-ending = `-> { $word }` nach einem Knoten kompiliert zu nichts. Der Dialog endet hier so oder so.

## Where the reference runtime differs

dialogue-runtime-earlier-choice = Die Referenzlaufzeit bietet nur die letzte Entscheidung eines Knotens an und überspringt diese.
dialogue-runtime-choice-first = Ohne Text vor dieser Entscheidung zeigt die Referenzlaufzeit den nächsten Text mit den Optionen, und `break` überspringt ihn.
dialogue-runtime-lines-joined = Die Referenzlaufzeit setzt die Textzeilen davor und danach auf eine Seite.
dialogue-runtime-index-without-text = Ein Aufruf mit Index braucht direkt danach einen Text, sonst verwirft ihn die Referenzlaufzeit.
dialogue-runtime-index-before-line = Die Referenzlaufzeit verwirft einen Aufruf mit Index vor einer Textzeile. Mache die Zeile zu einem Text.
dialogue-runtime-passes-name = Die Referenzlaufzeit übergibt der Funktion das Wort „{ $name }“, nicht den Wert von { $name }.
dialogue-runtime-compares-test = Die Referenzlaufzeit kann das Ergebnis eines Tests nicht vergleichen und nimmt womöglich den anderen Weg. Verwende den Test allein oder mit `!`.
dialogue-runtime-compares-undeclared = Die Referenzlaufzeit nimmt womöglich den anderen Weg, wenn ein Aufruf mit einem nicht deklarierten Namen verglichen wird. Deklariere die Variable.
dialogue-runtime-run-without-text = Die Referenzlaufzeit startet nur Aufrufe, die auf einen Text folgen, diesen also nie. Setze ihn zwischen zwei Texte.
dialogue-runtime-run-at-end = Die Referenzlaufzeit schließt den Dialog, bevor dieser Aufruf startet. Setze einen Text dahinter oder führe zu einem anderen Knoten weiter.
dialogue-runtime-timeline-in-row = Die Referenzlaufzeit überspringt eine Zeitleiste in einer Folge von Aufrufen.
dialogue-runtime-nested-timeline = Die Referenzlaufzeit überspringt eine Zeitleiste in einer Zeitleiste.
dialogue-runtime-skips-next = Nach einem `if`, das mit einer bloßen Zuweisung endet, überspringt die Referenzlaufzeit den nächsten bedingten Text.
dialogue-runtime-when-variable = Die Referenzlaufzeit sucht nach `when` eine Funktion, nie eine Variable, daher bleibt diese Option gesperrt.
dialogue-runtime-line-cues = Die Referenzlaufzeit löst die Cues einer Textzeile nie aus. Mache sie zu einem Text.
dialogue-runtime-node-branch = Die Referenzlaufzeit ignoriert eine im Knoten deklarierte Verzweigung. Deklariere sie bei den Definitionen.
dialogue-runtime-enum-selector = Die Referenzlaufzeit braucht in `branch<…>` den Namen einer Variablen, nicht den eines Enums.
dialogue-runtime-assigns-name = Die Referenzlaufzeit weist den Namen dieser Variablen zu, nicht ihren Wert.
dialogue-runtime-assigns-fraction = Die Referenzlaufzeit speichert eine Kommazahl als String, daher scheitern `<` und `>` daran.
dialogue-runtime-assigns-spelling = Die Referenzlaufzeit speichert diesen String als Zahl oder Boolean.
dialogue-runtime-split-argument = Die Referenzlaufzeit trennt das Argument dieses Aufrufs an den Leerzeichen.
dialogue-runtime-retested = Die Referenzlaufzeit prüft eine Bedingung, die mit `!` beginnt, für jeden Text neu, und dieser Block ändert sie.
dialogue-runtime-stale = Die Referenzlaufzeit nimmt hier noch ihr letztes Ergebnis für `{ $condition }`, obwohl es sich geändert hat.

## Exploring and saved playthroughs

dialogue-never-node = Zu diesem Knoten führen nur Optionen, die nie wählbar sind, oder Enden, die nie erreicht werden.
dialogue-never-option = Die Bedingung dieser Option gilt nie, sie ist also nie wählbar.
dialogue-never-item = Kein Weg führt hierher. Dies erscheint nur, wenn das Spiel eine Variable ändert, die auch der Dialog setzt.
dialogue-dead-end = Ein Spieler kann hier ankommen, während alle Optionen gesperrt sind.
dialogue-no-way-out = Von { $name } aus führt keine Entscheidung zu einem Ende.
dialogue-explore-budget = Es gibt zu viele Wege, um alle zu prüfen (die Grenze sind { $limit } Schritte). Unerreichbare Zeilen und Schleifen werden daher nicht gemeldet.
dialogue-saved-fails = Der Durchlauf „{ $name }“ lässt sich nicht mehr spielen. { $reason }
dialogue-saved-option-unmet = Die Option „{ $text }“ ist gesperrt: Sie braucht { $condition }.
dialogue-saved-option-gone = Die Option „{ $text }“ wird nicht angeboten.
dialogue-saved-ends-early = Der Dialog endet vor der Option „{ $text }“.
dialogue-saved-goes-on = Wo er früher endete, verlangt er eine weitere Entscheidung.
dialogue-play-missing-node = Es gibt keinen Knoten namens { $name }.
dialogue-play-dead-end = Sackgasse: Alle Optionen sind gesperrt.
dialogue-play-loop = Endlosschleife: { $name } wird erneut erreicht, ohne Änderung und ohne Entscheidung unterwegs.
