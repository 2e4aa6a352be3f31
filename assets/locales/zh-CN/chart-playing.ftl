## Playing by hand, resource packs and video export.

ffmpeg-missing = 视频功能需要 FFmpeg 程序，但没有找到它。{ $system ->
        [windows] 请运行“winget install ffmpeg”，或从 ffmpeg.org 下载
        [macos] 请运行“brew install ffmpeg”，或从 ffmpeg.org 下载
       *[linux] 请安装 ffmpeg 软件包，例如运行“sudo apt install ffmpeg”
    }。如果它不在 PATH 中，请在设置里指定。
ffmpeg-not-where-named = 设置中指定的 FFmpeg 是 { $file }，但它不在那里。请填写完整路径，或留空以搜索 PATH。
ffmpeg-not-started = 无法启动 FFmpeg（{ $file }）：{ $cause }
ffmpeg-not-a-video = 文件已损坏，或不是 MP4、MOV、MKV、WebM、AVI、FLV、WMV、Ogg 或 GIF 格式的视频。播放列表一律不会打开。
ffmpeg-video-too-large = 视频的宽和高最多为 { $limit } 像素。
ffmpeg-failed = FFmpeg 运行失败：{ $cause }
