chart-events-menu = Events

## Commands

chart-type-end = Endwert eingeben
chart-link-path = X und Y zum Pfad koppeln
chart-upright-lanes = Senkrechte Spuren
chart-notes-or-both = Spuren ein-/ausblenden
chart-to-selection-start = Zum Anfang der Auswahl
chart-to-selection-end = Zum Ende der Auswahl
chart-play-from-start = Von vorn abspielen
chart-stop-and-go-back = Stoppen und zurück
chart-stop-here = Hier stoppen
chart-full-speed = Volles Tempo
chart-three-quarter-speed = Dreivierteltempo
chart-half-speed = Halbes Tempo
chart-select-lane = Ganze Spur auswählen
chart-split-events = Am Abspielkopf teilen
chart-merge-events = Events vereinen
chart-stick-events = An voriges anschließen
chart-bake-events = In Segmente zerlegen…
chart-simplify-events = Vereinfachen…
chart-clone-events = Auf Linien klonen…
chart-next-easing = Nächstes Easing
chart-previous-easing = Vorheriges Easing
chart-clear-layer = Ebene leeren
chart-remove-layer = Ebene entfernen
chart-step-split-events = Events teilen
chart-step-merge-events = Events vereinen
chart-step-stick-events = An voriges anschließen
chart-step-clear-layer = Ebene leeren
chart-step-remove-layer = Ebene entfernen
chart-split-nothing = Weder ein ausgewähltes Event noch eines der aktuellen Spur läuft über Beat { $beat }.
chart-merge-nothing = Wähle mindestens zwei Events aus, die in einer Spur aufeinanderfolgen.
chart-stick-nothing = Kein ausgewähltes Event springt vom vorigen weg.
chart-too-many-events = Das ergäbe über eine Million Events. Nichts wurde geändert.

## Lanes

chart-bezier-mark = B
chart-placing-readout = Beat { $start } bis { $end }. R oder ein Klick beendet es.
chart-entry-end = { $property } bis
chart-entry-easing = Easing-Nr.
chart-entry-bad-easing = Gib die Nummer eines Easings an, von 1 bis { $last }.
chart-entry-bad-count = Gib { $count } Zahlen an, durch Leerzeichen getrennt.
chart-entry-nothing = In der Spur { $property } ist kein Event ausgewählt.
chart-step-type-event = Endwert oder Easing ändern

## Dialogs

chart-bake-title = In Segmente zerlegen
chart-bake-help = Jedes ausgewählte Event wird zu einer Folge linearer Events, deren Enden auf seiner Kurve liegen.
chart-bake-steps = Schritte je Beat
chart-bake-bad-steps = Gib eine ganze Zahl von 1 bis 1024 an.
chart-bake-go = Zerlegen
chart-bake-nothing = Zerlegen lassen sich nur Events mit einer Länge und mit Zahlen oder Farben.
chart-simplify-title = Events vereinfachen
chart-simplify-help = Folgen ausgewählter Events werden zusammengefasst, wo es passt mit Easing. Die Kurve weicht höchstens um die Toleranz ab, in der Einheit der jeweiligen Spur.
chart-simplify-tolerance = Toleranz
chart-simplify-bad-tolerance = Gib eine Zahl ab 0 an.
chart-simplify-go = Vereinfachen
chart-simplify-nothing = Mit dieser Toleranz lassen sich keine Events zusammenfassen.
chart-clone-title = Events auf Linien klonen
chart-clone-help = Jede Linie bekommt eine Kopie der ausgewählten Events, einen Schritt weiter als die Linie davor. Die Kopien ersetzen, worauf sie landen.
chart-clone-lines = Auf Linien
chart-clone-time-step = Zeitschritt (Beats)
chart-clone-value-step = Schritt für { $property }
chart-clone-bad-lines = Nenne Linien von 0 bis { $last }, etwa so: 1 3 5:9.
chart-clone-bad-step = Der Zeitschritt ist mindestens 0, etwa 0.5 oder 1/4. Jeder andere Schritt ist eine Zahl.
chart-clone-go = Klonen
chart-clone-nothing = Wähle erst die Events zum Klonen aus.
chart-cloned = Auf { $count } { $count ->
        [one] Linie
       *[other] Linien
    } geklont.

## The version

chart-raise-title = RPE-Version auf { $version } anheben?
chart-raise-why = Dieser Chart ist als Version { $version } markiert, die diese Änderung nicht wie gemeint abspielt.
chart-raise-feature = • { $feature }: ab Version { $version }
chart-raise-speeds = { $count ->
        [one] Ein weiteres Tempo-Event mit Easing wird
       *[other] { $count } weitere Tempo-Events mit Easing werden
    } in lineare umgeschrieben, damit alles abläuft wie bisher.
chart-raise-cost = Ältere Editoren und Player zeigen den Chart danach womöglich falsch.
chart-raise-yes = Version anheben
chart-feature-bezier = Bézier-Easings
chart-feature-anchor = Anker von Linien
chart-feature-hitsound = Eigener Hitsound einer Note
chart-feature-gif = GIF-Texturen und -Events
chart-feature-font = Schriften für Text
chart-feature-linebreak = Zeilenumbrüche im Text
chart-feature-turnswithfather = Drehen mit der Elternlinie
chart-feature-easedspeed = Tempo, das seinem Easing folgt
chart-feature-judgearea = Trefferbereich einer Note
chart-feature-tint = Getönte Noten und Treffereffekte

## Inspector

chart-path-start = Start X, Y
chart-path-end = Ende X, Y
chart-would-overlap = Das würde das Event von Beat { $start } bis { $end } überlappen.
chart-link-group-help = Werte und Easing folgen dem Rest dieser Gruppe.
chart-controls = Notensteuerung nach Abstand zur Linie
chart-control-pos = Positionssteuerung
chart-control-size = Größensteuerung
chart-control-skew = Scherungssteuerung
chart-control-y = Abstandssteuerung
chart-control-alpha = Alphasteuerung
chart-control-used = { $name } · aktiv
chart-control-distance = Abstand
chart-control-value = Wert
chart-control-easing = Easing bis hier
chart-control-add = Punkt hinzufügen
chart-control-remove = Punkt entfernen
chart-more-tools = Weitere Werkzeuge
