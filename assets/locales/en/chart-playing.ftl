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
ffmpeg-no-encoder = This FFmpeg was built with no H.264 encoder. Install one that has libx264, and name it in the settings.

chart-export-video = Export Video…
help-render-from = Where a video begins, in chart seconds. The default is the start of the song
help-render-to = Where a video ends, in chart seconds. The default is the end of the song and its notes
help-render-size = A video's width and height in pixels. The default is 1920x1080
help-render-fps = A video's frames a second. The default is 60
video-title = Export video
video-part = Part
video-part-whole = The whole chart
video-part-loop = The loop
video-part-typed = Between these times
video-from = From (s)
video-to = To (s)
video-size = Size
video-width = Width
video-height = Height
video-rate = Frames a second
video-summary = { $length } long, in { $frames ->
        [one] 1 frame
       *[other] { $frames } frames
    }. An MP4 with the song and hit sounds.
video-export = Export…
video-untitled = video
video-not-a-size = Give a width and a height, such as 1920x1080.
video-bad-size = A video's width and height must be even numbers from { $least } to { $most }.
video-bad-rate = A video must have from { $least } to { $most } frames a second.
video-empty = The video would begin at { $from } s and end at { $to } s. Its end must be the later.
video-too-long = A video may be at most { $hours } hours long. Give it an earlier end.
video-bad-name = { $file } cannot take the video. Give a name that ends in .mp4.
video-only-charts = Only a chart can be made into a video, and { $file } is none.
video-options-for-picture = --from, --to, --size and --fps are for a video. Give a name that ends in .mp4.
video-at-for-video = --at is for a picture. A video takes --from and --to.
video-scratch-failed = The video's temporary files could not be written: { $cause }
video-cancelled = The export was cancelled.
video-failed = { $file } was not exported. { $cause }
progress-time-left = { $percent }%, { $time } left
task-cancel = Cancel: { $task }

pack-unusable = The resource pack { $pack } cannot be used, so charts have Trowel's own notes and sounds. { $cause }
pack-not-a-zip = It is neither a zip nor a folder.
pack-lacks = It lacks { $files }.
pack-bad-grid = hitFx must give from 1 to { $most } frames, as columns and rows.
pack-bad-number = { $key } must be from 0 to { $most }.
pack-bad-caps = { $key } in info.yml leaves no body in { $file }, which is { $height } pixels high.
settings-charts = Charts
settings-pack = Resource pack
settings-pack-zip = Choose a Resource Pack's Zip
settings-pack-folder = Choose a Resource Pack's Folder
settings-pack-reset = Use Trowel's Own Notes and Sounds
settings-pack-advice = A pack made for Phira replaces Trowel's own notes, hit effects and sounds.
settings-pack-reading = Reading the pack…
settings-pack-in-use = In use: { $name }, by { $author }.
settings-ffmpeg = FFmpeg
settings-ffmpeg-folder = Choose the Folder That Has FFmpeg
settings-ffmpeg-reset = Look for FFmpeg on PATH
settings-ffmpeg-found = Videos are shown and exported with { $file }.

chart-hand-from-playhead = Play by Hand from the Playhead
chart-hand-from-start = Play by Hand from the Start
chart-hand-loop = Play the Loop by Hand
chart-hand-result = Show the Last Result
chart-hand-clear = Clear the Timing Marks
hand-no-notes = There is no note to play there. Fake notes and notes after the song are never judged.
hand-advice = Press any key, click or touch as a note meets its line. A key that is held also takes drags and flicks.
hand-stop = Stop (Esc)
hand-perfect = Perfect
hand-good = Good
hand-bad = Bad
hand-miss = Miss
hand-early = { $milliseconds } ms early
hand-late = { $milliseconds } ms late
hand-on-time = on time
hand-best-combo = Best combo
hand-accuracy = Accuracy
hand-all-perfect = All Perfect
hand-full-combo = Full combo
hand-finished = { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
hand-rounds = The last of { $count } rounds
hand-stopped = Stopped after { $judged } of { $total } notes. Only those count towards the score.
hand-after-song = { $count ->
        [one] 1 note comes after the song, and is never judged.
       *[other] { $count } notes come after the song, and are never judged.
    }
hand-timing = Timing
hand-histogram = How many hits were how early or late
hand-scale-early = Early
hand-scale-late = Late (ms)
hand-mean = { $count ->
        [one] The one timed hit was { $error }.
       *[other] On average, { $count } timed hits were { $error }.
    }
hand-offset-advice = If you played to the music, a new offset moves the notes to where you struck. If you are off by as much on every chart, change Latency in the settings instead.
hand-take-offset = Set Offset to { $offset } ms
hand-again = Play Again
hand-step-offset = Set the offset from play
