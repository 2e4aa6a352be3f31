## Sound files

audio-unsupported = „{ $name }“ ist kein Ton im Format MP3, Ogg Vorbis, WAV, FLAC oder AAC.
audio-unsupported-feature = „{ $name }“ ist so kodiert, dass weder Phira noch Trowel es abspielt ({ $cause }). Wandle es in Ogg Vorbis um.
audio-foreign = „{ $name }“ hat das Format { $cause }, das weder Phira noch Trowel abspielt. Wandle es in Ogg Vorbis um.
audio-several-streams = „{ $name }“ enthält ein Video oder mehrere Tonspuren, was Phira ablehnt. Wandle es in eine Spur Ogg Vorbis um.
audio-undecodable = Die Audiodatei „{ $name }“ ist beschädigt: { $cause }.
audio-empty = Die Audiodatei „{ $name }“ endet vor dem ersten Ton.
audio-sample-rate = Die Abtastrate von „{ $name }“ liegt nicht zwischen 1 und 768 kHz.
audio-too-long = „{ $name }“ überschreitet die Grenze von 1 GB dekodiertem Ton (46 Minuten bei 48 kHz).
audio-hit-sounds-too-long = „{ $name }“ wird nicht abgespielt: Die Hitsounds des Charts überschreiten die Grenze von 256 MB dekodiertem Ton (11 Minuten bei 48 kHz).
audio-cancelled = Das Laden von „{ $name }“ wurde abgebrochen.

## Why playback is silent

audio-silent-turned-off = Der Ton ist ausgeschaltet.
audio-silent-no-device = Kein Audiogerät ließ sich öffnen, die Wiedergabe bleibt stumm: { $cause }
audio-silent-stalled = Das Audiogerät reagiert nicht, die Wiedergabe bleibt stumm.

## Why a detected tempo is doubtful

audio-doubt-unsteady = Die Beats passen nur zu einem Teil des Songs.
audio-doubt-other-tempo = Ein anderes Tempo passt fast ebenso gut.
audio-doubt-half-or-double = Der Song ließe sich auch halb oder doppelt so schnell zählen.
audio-doubt-off-beat = Die Beats könnten auch zwischen diesen liegen.
audio-no-device = keines ist angeschlossen
audio-device-stalled = es reagiert nicht mehr
