## Commands

chart-playback-menu = Wiedergabe
chart-preview-menu = Vorschau
chart-play-and-return = Abspielen und zurückkehren
chart-to-end = Zum Ende
chart-loop = Schleife
chart-loop-from = Schleife am Abspielkopf beginnen
chart-loop-to = Schleife am Abspielkopf beenden
chart-slower = Langsamer abspielen
chart-faster = Schneller abspielen
chart-metronome = Metronom
chart-sound-settings = Tempo und Lautstärke…
chart-audible-scrub = Ton beim Spulen
chart-spectrogram = Spektrogramm anzeigen
chart-snap-to-onsets = An Toneinsätzen einrasten
chart-detect-tempo = BPM und Offset erkennen…
chart-tap-tempo = Tempo tippen…
chart-reload-sounds = Song und Hitsounds neu laden

## Speed and volume

chart-rate = Tempo
chart-rate-value = { $rate }×
chart-volume = Lautstärke
chart-volume-song = Musik
chart-volume-hits = Hitsounds
chart-volume-metronome = Metronom

## Finding the tempo

chart-tempo-title = BPM und Offset
chart-tempo-listening = Song wird analysiert…
chart-tempo-steady = Gleichmäßiger Beat mit { $bpm } BPM gefunden. Spiele ab, um ihn mit dem Metronom zu vergleichen.
chart-tempo-changing = Das Tempo wechselt: { $count } Abschnitte gefunden. Spiele jeden Wechsel ab, um ihn mit dem Metronom zu vergleichen.
chart-tempo-confirmed = Der Song hat das Tempo des Charts. Die Beats unten sind wie im Chart gezählt.
chart-tempo-doubtful = Dieses Ergebnis ist unsicher. { $reason } Spiele ab, um es mit dem Metronom zu vergleichen.
chart-tempo-unsteady = Trowel findet in diesem Song keinen gleichmäßigen Beat. Tippe mit oder gib die BPM ein.
chart-tempo-taps = { $count ->
        [0] Spiele den Song ab und tippe auf jeden Beat, beginnend auf der Eins.
        [1] 1-mal getippt. Tippe weiter.
        [2] 2-mal getippt. Tippe weiter.
        [3] 3-mal getippt. Tippe weiter.
       *[other] { $count }-mal getippt. „Anpassen“ macht ein grobes Tempo genau.
    }
chart-tempo-close-view = Die Beats über dem Song
chart-tempo-whole-view = Der ganze Song
chart-tempo-play = Abspielen
chart-tempo-pause = Pause
chart-tempo-tap = Tippen
chart-tempo-detect = Erkennen
chart-tempo-detect-help = Ermittelt BPM und Offset allein aus dem Song.
chart-tempo-fit = Anpassen
chart-tempo-fit-help = Ermittelt die genauen BPM nahe dem Wert unten und das Offset dazu.
chart-tempo-half = Halb
chart-tempo-double = Doppelt
chart-downbeat-back = −1 Beat
chart-downbeat-half-back = −½
chart-downbeat-half-on = +½
chart-downbeat-on = +1 Beat
chart-downbeat-help = Verschiebt die Eins: den hohen Klick und die dicke Linie.
chart-tempo-readings = Kandidaten
chart-tempo-reading = { $bpm } BPM
chart-tempo-reading-off-beat = { $bpm } BPM, andere Beats
chart-tempo-reading-throughout = { $bpm } BPM durchgehend
chart-tempo-reading-sections = { $count } Abschnitte
chart-tempo-reading-help = Probiert dieses Tempo mit seinem Offset aus. Das wahrscheinlichste steht vorn.
chart-tempo-sections = Abschnitte
chart-tempo-section = { $bpm } ab Beat { $beat }
chart-tempo-section-help = Springt zu diesem Abschnitt. Die BPM unten gelten für den Abschnitt am Abspielkopf.
chart-tempo-present = { $count ->
        [1] Der Chart hat { $bpm } BPM und ein Offset von { $offset } ms.
       *[other] Der Chart hat ein Offset von { $offset } ms und { $count } Tempi, beginnend mit { $bpm } BPM. „Anwenden“ ersetzt alle.
    }
chart-tempo-moves-nothing = Seine Noten blieben, wo sie sind.
chart-tempo-moves-ms = Seine Noten würden sich um bis zu { $ms } ms verschieben.
chart-tempo-moves-seconds = Seine Noten würden sich um bis zu { $seconds } Sekunden verschieben.
chart-tempo-keep = Bisheriges behalten
chart-tempo-apply = Anwenden
chart-step-set-tempo = BPM und Offset setzen

## The chart's details

chart-meta-id = ID
chart-meta-length = Länge (s)
chart-meta-take-length = Songlänge übernehmen
