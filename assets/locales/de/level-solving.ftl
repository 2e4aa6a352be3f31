### The solver, and what it tells a designer.

level-solved-at-most = In höchstens { $count } Zügen gelöst
level-difficulty-1 = Sehr leicht
level-difficulty-2 = Leicht
level-difficulty-3 = Mittel
level-difficulty-4 = Schwer
level-difficulty-5 = Sehr schwer
level-difficulty-explanation = Schwierigkeitspunkte: { $points }. Einer je zehn Züge, zwei je Button, Schlüssel, Tür, Feld oder Teleporter auf dem Weg ({ $things }) und zwei je Schritt in eine Sackgasse ({ $lockouts }).

## Commands

level-show-without = Lösung ohne dies anzeigen
level-hint = Tipp
level-show-lockouts = Sackgassen anzeigen
level-back-to-winnable = Zurück vor die Sackgasse
level-record = Musterlösung aufnehmen
level-forget-intended = Musterlösung verwerfen
level-step-intended = Musterlösung aufnehmen
level-step-forget-intended = Musterlösung verwerfen

## The list of solutions

level-section-solutions = Lösungen
level-way-shortest = Kürzeste
level-way-best = Kürzeste gefundene
level-way-intended = Musterlösung
level-way-intended-fails = Musterlösung: scheitert
level-way-shortcut = Abkürzung der Musterlösung
level-way-without = Ohne { $name } { $cell }
level-way-lockout = Sackgasse: von { $cell } nach { $direction ->
        [Up] oben
        [Right] rechts
        [Down] unten
       *[Left] links
    }
level-way-moves = { $count } { $count ->
        [one] Zug
       *[other] Züge
    }
level-ways-pending = Lösungen werden gesucht…
level-ways-none = Es gibt keine Lösung.
level-ways-record = Nimm deine Musterlösung auf, um von Abkürzungen zu erfahren.
level-ways-undecided = Dinge, die der Löser weder als nötig noch als unnötig erweisen konnte: { $count }
level-lockouts-pending = Sackgassen werden gesucht…
level-lockouts-partial = Es kann weitere Sackgassen geben: Der Löser konnte nicht alle Schritte beurteilen.
level-lockouts-none = Kein Schritt in eine Sackgasse gefunden.

## During play

level-moves-to-win = Noch { $count } { $count ->
        [one] Zug
       *[other] Züge
    }
level-moves-to-win-at-most = Höchstens noch { $count }
level-cannot-be-won = Nicht mehr zu gewinnen
level-play-recording = Musterlösung wird aufgenommen
level-play-locked-out = Zug { $number } führte nach Trowels Regeln in eine Sackgasse. Umschalt+Rücktaste geht davor zurück.
level-play-hopeless = Von hier aus ist das Level nach Trowels Regeln nicht zu gewinnen.
level-play-hint = Tipp. { $step }. J macht den Zug.
level-play-keep-intended = Umschalt+R speichert diese Züge als Musterlösung.
level-play-is-intended = Dies ist die Musterlösung.
level-no-next-move = Der Löser kennt von hier aus keinen Weg zum Sieg.
level-recording-outdated = Das Level wurde beim Spielen bearbeitet, und diese Züge gewinnen es vom Start aus nicht. Nimm sie neu auf.

## Problems

level-undecided = Der Löser fand keine Lösung und konnte nicht beweisen, dass es keine gibt.
level-needless = { $name }: Nach Trowels Regeln ist das Level auch ohne dies zu gewinnen, in { $count } { $count ->
        [one] Zug
       *[other] Zügen
    }.
level-shortcut = { $skipped } lässt sich überspringen: Nach Trowels Regeln gewinnt ein kürzerer Weg ({ $count } statt der geplanten { $intended } Züge).
level-intended-fails = Die Musterlösung gewinnt nach Trowels Regeln nicht mehr. Bei Zug { $number }: { $cause }.
level-intended-blocked = der Weg ist versperrt
level-intended-falls-short = am Ende liegt noch ein Edelstein da, oder ein Spieler ist nicht im Ziel
level-show-way = Züge anzeigen
level-dead-wire-hidden = Dieses leere Feld hat Aktionen. Nach Trowels Regeln laufen sie, obwohl hier kein Button zu sehen ist.
level-dead-wire-no-footing = Diese Aktionen laufen nach Trowels Regeln nie, weil hier kein Spieler stehen kann.
level-dead-wire-locked = Dieser Schalter wirkt nach Trowels Regeln nie, weil zu Beginn kein Schalter der Gruppe { $group } drückbar ist.
level-dead-wire-range = Die Aktion `{ $name }` bewirkt nach Trowels Regeln nichts: In ihrem Bereich liegt keine Kachel, die sie ändert.
level-dead-wire-move = Die Aktion `move` bewirkt nach Trowels Regeln nichts: Ein Feld braucht eine freie Zelle, und auf ({ $x }, { $y }) liegt: { $tile }
level-dead-wire-teleport = Die Aktion `teleport` bewirkt nach Trowels Regeln nichts: Bei ({ $x }, { $y }) gibt es keinen anderen Landeplatz.
level-dead-wire-replace = Die Aktion `replace` bewirkt nach Trowels Regeln nichts: Auf ({ $x }, { $y }) liegt nie eine Kachel, die sie ändern würde.
level-dead-wire-fix = Wirkungslosen Draht entfernen

## trowel solve

help-solve-paths = Level oder Ordner mit Leveln
solve-no-levels = { $folder } enthält kein Level.
solve-column-file = Datei
solve-column-verdict = Ergebnis
solve-column-moves = Züge
solve-column-shortest = Kürzeste
solve-column-difficulty = Schwierigkeit
solve-solved = Gelöst
solve-proved = bewiesen
solve-not-proved = nicht bewiesen
solve-under-rules = Diese Ergebnisse gelten nach Trowels Regeln. Die des Spiels können abweichen.
