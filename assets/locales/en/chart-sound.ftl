chart-playback-menu = Playback
