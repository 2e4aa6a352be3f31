# Model-made translation.

## Sound files

audio-unsupported = “{ $name }”不是 MP3、Ogg Vorbis、WAV、FLAC 或 AAC 音频。
audio-unsupported-feature = Phira 和 Trowel 都不支持“{ $name }”的编码方式（{ $cause }）。请将它转换为 Ogg Vorbis。
audio-foreign = “{ $name }”是 { $cause } 音频，Phira 和 Trowel 都无法播放。请将它转换为 Ogg Vorbis。
audio-several-streams = “{ $name }”含有视频或多条音频流，Phira 无法载入。请将它转换为只有一条音频流的 Ogg Vorbis。
audio-undecodable = 音频文件“{ $name }”已损坏：{ $cause }。
audio-empty = 音频文件“{ $name }”中没有音频数据。
audio-sample-rate = “{ $name }”的采样率不在 1 到 768 kHz 之间。
audio-too-long = “{ $name }”过长，解码后超过 1 GB 的上限（48 kHz 下为 46 分钟）。
audio-hit-sounds-too-long = 不会播放“{ $name }”：谱面的打击音效解码后超过 256 MB 的上限（48 kHz 下为 11 分钟）。
audio-cancelled = 已取消加载“{ $name }”。

## Why playback is silent

audio-silent-turned-off = 声音已关闭。
audio-silent-no-device = 无法打开音频设备，播放时没有声音：{ $cause }
audio-silent-stalled = 音频设备无响应，播放时没有声音。

## Why a detected tempo is doubtful

audio-doubt-unsteady = 这些节拍只适用于音乐的一部分。
audio-doubt-other-tempo = 另一个速度也几乎同样吻合。
audio-doubt-half-or-double = 这首音乐也可能应按一半或两倍的速度计拍。
audio-doubt-off-beat = 真正的节拍也可能位于这些节拍之间。
audio-no-device = 没有连接任何设备
audio-device-stalled = 设备已停止响应
