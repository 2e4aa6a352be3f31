## Playing by hand, resource packs and video export.

ffmpeg-missing = Video needs the program FFmpeg, which was not found. { $system ->
        [windows] Run “winget install ffmpeg”, or get it from ffmpeg.org
        [macos] Run “brew install ffmpeg”, or get it from ffmpeg.org
       *[linux] Install the package ffmpeg, as with “sudo apt install ffmpeg”
    }. If it is not on PATH, name it in the settings.
ffmpeg-not-where-named = The settings name { $file } as FFmpeg, and it is not there. Give its whole path, or none to search PATH.
ffmpeg-not-started = FFmpeg ({ $file }) could not be started: { $cause }
ffmpeg-not-a-video = This is damaged, or is not a video in an MP4, MOV, MKV, WebM, AVI, FLV, WMV, Ogg or GIF file. Playlists are never opened.
ffmpeg-video-too-large = A video may be at most { $limit } pixels wide and high.
ffmpeg-failed = FFmpeg failed: { $cause }
