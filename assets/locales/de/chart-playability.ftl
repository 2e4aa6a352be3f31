## Notes that are hard or unfair to play.

chart-note-inside-hold = Diese Note braucht eine neue Berührung unter dem Finger, der eine andere hält ({ $other }). Wer ihn hebt, verfehlt den Hold.
chart-note-inside-hold-name = Noten in einem Hold
chart-note-inside-hold-fix = Hold hier beenden
chart-notes-stacked-across-lines = Auf dem Bildschirm liegt diese Note auf der einer anderen Linie ({ $other }). Man sieht eine und muss zwei treffen.
chart-notes-stacked-across-lines-name = Gestapelte Noten mehrerer Linien
chart-notes-stacked-across-lines-fix = Zum Fake machen
chart-near-duplicate = Diese Note hat fast dieselbe Zeit und Stelle wie eine andere ({ $other }). Man sieht eine und muss zwei treffen.
chart-near-duplicate-name = Beinahe-Duplikate
chart-near-duplicate-fix = Zum Fake machen
chart-near-double = Diese Note kommt { $ms } ms nach einer anderen ({ $other }). Beide werden zusammen gespielt, aber nicht als Doppelnote hervorgehoben.
chart-near-double-name = Beinahe-Doppelnoten
chart-near-double-fix = Angleichen
chart-note-unseen = Diese Note ist vor dem Treffen nicht zu sehen, und keine andere zeigt, wann sie zu spielen ist.
chart-note-unseen-name = Unsichtbare Noten
chart-note-unseen-fix = Sichtbar machen
chart-tap-behind-drag-or-flick = Diese Note folgt { $ms } ms auf einen Drag oder Flick ({ $other }). Ein Finger, der dafür aufsetzt, trifft sie zu früh, was das Perfect kosten kann.
chart-tap-behind-drag-or-flick-name = Taps dicht hinter Drag oder Flick
chart-tap-behind-drag-or-flick-fix = Zum Drag machen
chart-playability-more = { $message } (Und danach noch { $count }.)
chart-playability-fix-all = { $fix } (auch die übrigen)
chart-playability-totals = Spielbarkeit insgesamt. { $totals }
chart-playability-total = { $kind }: { $count }.

## Totals in the inspector

chart-show-totals = Summen und Spielbarkeit anzeigen
chart-totals = Summen
chart-totals-notes = Zu treffende Noten: { $count }
    Tap { $taps }, Drag { $drags }, Hold { $holds }, Flick { $flicks }
    Fake-Noten: { $fakes }
chart-playability-heading = Spielbarkeit
chart-playability-none = Die Spielbarkeitsprüfung findet nichts.
chart-playability-next = Springt zur nächsten.
