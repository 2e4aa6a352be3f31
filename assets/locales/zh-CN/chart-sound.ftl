# Model-made translation.

## Commands

chart-playback-menu = 播放
chart-preview-menu = 预览
chart-play-and-return = 播放后返回
chart-to-end = 跳到结尾
chart-loop = 循环
chart-loop-from = 将播放头设为循环起点
chart-loop-to = 将播放头设为循环终点
chart-slower = 减速播放
chart-faster = 加速播放
chart-metronome = 节拍器
chart-sound-settings = 倍速和音量…
chart-audible-scrub = 拖动播放头时发声
chart-spectrogram = 显示频谱图
chart-snap-to-onsets = 吸附到起音
chart-detect-tempo = 检测 BPM 和偏移…
chart-tap-tempo = 打拍测速…
chart-reload-sounds = 重新加载音乐和打击音效

## Speed and volume

chart-rate = 倍速
chart-rate-value = { $rate }×
chart-volume = 音量
chart-volume-song = 音乐
chart-volume-hits = 打击音效
chart-volume-metronome = 节拍器

## Finding the tempo

chart-tempo-title = BPM 和偏移
chart-tempo-listening = 正在分析音乐…
chart-tempo-steady = 检测到稳定的节拍：{ $bpm } BPM。可播放并对照节拍器试听。
chart-tempo-changing = 这首音乐有变速：检测到 { $count } 段。可播放每处变速并对照节拍器试听。
chart-tempo-confirmed = 音乐的速度与谱面一致。下方的节拍按谱面的方式计数。
chart-tempo-doubtful = 此结果不确定。{ $reason }可播放并对照节拍器试听。
chart-tempo-unsteady = Trowel 未能在这首音乐中找到稳定的节拍。请跟着音乐打拍，或直接输入 BPM。
chart-tempo-taps = { $count ->
        [0] 播放音乐，从某小节的第一拍起，每拍敲一下。
        [1] 已敲 1 下，请继续。
        [2] 已敲 2 下，请继续。
        [3] 已敲 3 下，请继续。
       *[other] 已敲 { $count } 下。“按音乐校准”可把粗略的 BPM 调准。
    }
chart-tempo-close-view = 节拍与音乐对照
chart-tempo-whole-view = 整首音乐
chart-tempo-play = 播放
chart-tempo-pause = 暂停
chart-tempo-tap = 打拍
chart-tempo-detect = 检测
chart-tempo-detect-help = 仅根据音乐检测 BPM 和偏移。
chart-tempo-fit = 按音乐校准
chart-tempo-fit-help = 在下方数值附近找出精确的 BPM 及其偏移。
chart-tempo-half = 减半
chart-tempo-double = 加倍
chart-downbeat-back = −1 拍
chart-downbeat-half-back = −½
chart-downbeat-half-on = +½
chart-downbeat-on = +1 拍
chart-downbeat-help = 移动强拍，即节拍器高音和粗线所在的位置。
chart-tempo-readings = 候选
chart-tempo-reading = { $bpm } BPM
chart-tempo-reading-off-beat = { $bpm } BPM，另一拍位
chart-tempo-reading-throughout = 全曲 { $bpm } BPM
chart-tempo-reading-sections = { $count } 段变速
chart-tempo-reading-help = 试用此 BPM 及其偏移。最可能的排在最前。
chart-tempo-sections = 分段
chart-tempo-section = 第 { $beat } 拍起 { $bpm }
chart-tempo-section-help = 跳到这一段。下方的 BPM 属于播放头所在的一段。
chart-tempo-present = { $count ->
        [1] 谱面现为 { $bpm } BPM，偏移 { $offset } 毫秒。
       *[other] 谱面现有偏移 { $offset } 毫秒和 { $count } 项 BPM，起始为 { $bpm } BPM。应用会替换全部各项。
    }
chart-tempo-moves-nothing = 音符的位置不会改变。
chart-tempo-moves-ms = 音符最多会移动 { $ms } 毫秒。
chart-tempo-moves-seconds = 音符最多会移动 { $seconds } 秒。
chart-tempo-keep = 保留谱面设置
chart-tempo-apply = 应用
chart-step-set-tempo = 设置 BPM 和偏移

## The chart's details

chart-meta-id = ID
chart-meta-length = 时长（秒）
chart-meta-take-length = 使用音乐的时长
