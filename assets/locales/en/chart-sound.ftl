## Commands

chart-playback-menu = Playback
chart-preview-menu = Preview
chart-play-and-return = Play and Return
chart-to-end = Go to End
chart-loop = Loop
chart-loop-from = Start Loop at Playhead
chart-loop-to = End Loop at Playhead
chart-slower = Play Slower
chart-faster = Play Faster
chart-metronome = Metronome
chart-sound-settings = Speed and Volume…
chart-audible-scrub = Sound While Scrubbing
chart-spectrogram = Show Spectrogram
chart-snap-to-onsets = Snap to Onsets
chart-detect-tempo = Detect BPM and Offset…
chart-tap-tempo = Tap Tempo…
chart-reload-sounds = Reload Song and Hit Sounds

## Speed and volume

chart-rate = Speed
chart-rate-value = { $rate }×
chart-volume = Volume
chart-volume-song = Music
chart-volume-hits = Hit sounds
chart-volume-metronome = Metronome

## Finding the tempo

chart-tempo-title = BPM and offset
chart-tempo-listening = Listening to the song…
chart-tempo-steady = Found a steady beat at { $bpm } BPM. Play to hear it against the metronome.
chart-tempo-changing = The tempo changes: found { $count } sections. Play across each change to hear it against the metronome.
chart-tempo-confirmed = The song has the chart's own tempo. The beats below are counted as the chart counts them.
chart-tempo-doubtful = This result is doubtful. { $reason } Play to hear it against the metronome.
chart-tempo-unsteady = This song has no steady beat that Trowel can find. Tap along, or type the BPM.
chart-tempo-taps = { $count ->
        [0] Play the song and tap on each beat, starting on the first of a bar.
        [1] 1 tap. Keep tapping.
        [2] 2 taps. Keep tapping.
        [3] 3 taps. Keep tapping.
       *[other] { $count } taps. “Fit to Song” makes a rough tempo exact.
    }
chart-tempo-close-view = The beats over the song
chart-tempo-whole-view = The whole song
chart-tempo-play = Play
chart-tempo-pause = Pause
chart-tempo-tap = Tap
chart-tempo-detect = Detect
chart-tempo-detect-help = Finds the BPM and offset from the song alone.
chart-tempo-fit = Fit to Song
chart-tempo-fit-help = Finds the exact BPM near the one below, and its offset.
chart-tempo-half = Half
chart-tempo-double = Double
chart-downbeat-back = −1 beat
chart-downbeat-half-back = −½
chart-downbeat-half-on = +½
chart-downbeat-on = +1 beat
chart-downbeat-help = Moves the downbeat: the high click and the thick line.
chart-tempo-readings = Candidates
chart-tempo-reading = { $bpm } BPM
chart-tempo-reading-off-beat = { $bpm } BPM, other beats
chart-tempo-reading-throughout = { $bpm } BPM throughout
chart-tempo-reading-sections = { $count } sections
chart-tempo-reading-help = Tries out this tempo with its own offset. The likeliest comes first.
chart-tempo-sections = Sections
chart-tempo-section = { $bpm } from beat { $beat }
chart-tempo-section-help = Goes to this section. The BPM below is that of the section at the playhead.
chart-tempo-present = { $count ->
        [1] The chart has { $bpm } BPM and an offset of { $offset } ms.
       *[other] The chart has an offset of { $offset } ms and { $count } tempos, from { $bpm } BPM on. Apply replaces them all.
    }
chart-tempo-moves-nothing = Its notes would stay where they are.
chart-tempo-moves-ms = Its notes would move by up to { $ms } ms.
chart-tempo-moves-seconds = Its notes would move by up to { $seconds } seconds.
chart-tempo-keep = Keep the Chart's
chart-tempo-apply = Apply
chart-step-set-tempo = Set BPM and offset

## The chart's details

chart-meta-id = ID
chart-meta-length = Length (s)
chart-meta-take-length = Use the Song's Length
