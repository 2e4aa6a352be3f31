### Reloading and debugging a game.

## Commands

script-restart-to-frame = Neu starten und bis hier wiederholen
script-restart-to-frame-hint = Startet mit dem aktuellen Code neu und spult deine Eingaben bis hierher ab.
script-start-in-scene = In der aktuellen Szene starten
script-stop-on-errors = Bei Fehlern anhalten
script-remove-breakpoints = Alle Haltepunkte entfernen
script-add-watch = Überwachung hinzufügen
script-edit-watch = Überwachung bearbeiten
script-remove-watch = Überwachung entfernen
script-copy-value = Wert kopieren

## Panels

script-section-watches = Überwachung
script-section-defaults = Vorgaben der Klasse
script-section-globals = Globale Variablen
script-section-files = Module und Skripte
script-watch = Zu überwachender Ausdruck
script-watch-hint = Ein Lua-Ausdruck wie self.hp oder #enemies.
script-breakpoint-elsewhere-if = { $place }, wenn
script-breakpoint-show = Zeile anzeigen
script-starts-in = Startet in
script-status-error = Bei einem Fehler
script-code-at-error = Bei einem Fehler: { $cause }
script-code-needs-restart = Live, aber eine Änderung braucht einen Neustart
script-run-no-such-scene = { $count ->
        [0] Das Spiel hat keine Szenen und kann daher nicht in „{ $name }“ beginnen.
       *[other] Das Spiel hat keine Szene namens „{ $name }“. Es hat: { $known }.
    }

## Why a restart is needed

restart-more = { $count } weitere
restart-dismiss = So weiterspielen
restart-has-run = `{ $name }` lief vor deiner Änderung; was es eingerichtet hat, ist daher unverändert.
restart-value-was-read = `{ $name }` wurde beim Spielstart gelesen, vor deiner Änderung.
restart-list-changed = Auch das Spiel hat die Liste `{ $name }` aus { $path } geändert, daher ließ sich deine Änderung nicht übernehmen.
restart-registered = Was { $path } beim Laden an anderen Code übergab, ließ sich nicht aktualisieren.
restart-function-removed = Das Spiel hält noch eine Funktion, die { $path } nicht mehr hat.
restart-coroutine = Eine Koroutine wartet im alten Code der Funktion bei { $place }.
restart-function-outdated = Die Funktion bei { $place } braucht jetzt eine Variable, die ihre Kopie im Spiel nicht hat.
restart-file-supplied = { $path } ist jetzt da, fehlte aber, als das Spiel danach fragte.
restart-file-was-read = Das Spiel hat { $path } vor der Änderung gelesen.
restart-unrepeatable = { $path } scheitert beim zweiten Ausführen und lässt sich daher nicht neu laden.
