## Sound files

audio-unsupported = “{ $name }” is not MP3, Ogg Vorbis, WAV, FLAC or AAC sound.
audio-unsupported-feature = “{ $name }” is encoded in a way that neither Phira nor Trowel plays ({ $cause }). Convert it to Ogg Vorbis.
audio-foreign = “{ $name }” is { $cause } sound, which neither Phira nor Trowel plays. Convert it to Ogg Vorbis.
audio-several-streams = “{ $name }” holds a video or several streams of sound, which Phira refuses. Convert it to one stream of Ogg Vorbis.
audio-undecodable = The sound file “{ $name }” is damaged: { $cause }.
audio-empty = The sound file “{ $name }” ends before any sound.
audio-sample-rate = The sample rate of “{ $name }” is not between 1 and 768 kHz.
audio-too-long = “{ $name }” is longer than the limit of 1 GB of decoded sound (46 minutes at 48 kHz).
audio-hit-sounds-too-long = “{ $name }” is not played: the chart's hit sounds pass the limit of 256 MB of decoded sound (11 minutes at 48 kHz).
audio-cancelled = Loading “{ $name }” was cancelled.

## Why playback is silent

audio-silent-turned-off = Sound is turned off.
audio-silent-no-device = No sound device could be opened, so playback is silent: { $cause }
audio-silent-stalled = The sound device is not responding, so playback is silent.

## Why a detected tempo is doubtful

audio-doubt-unsteady = The beats fit only part of the song.
audio-doubt-other-tempo = Another tempo fits nearly as well.
audio-doubt-half-or-double = The song could as well be counted half or twice as fast.
audio-doubt-off-beat = The beats could as well lie between these.
audio-no-device = none is connected
audio-device-stalled = it has stopped responding
