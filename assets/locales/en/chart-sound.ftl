chart-playback-menu = Playback
chart-spectrogram = Show Spectrogram
