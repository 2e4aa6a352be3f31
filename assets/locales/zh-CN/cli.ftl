# Model-made translation.

cli-output-failed = 无法写入结果：{ $cause }。
cli-check-summary = 已检查 { $files } 个文件：{ $errors } 个错误，{ $warnings } 个警告。
cli-check-unreadable = { $summary }有 { $count } 个文件无法读取。
cli-unknown-format = 可用的格式有 { $known }
cli-format-unclear = 无法从文件名 { $file } 判断输出格式。请用 --to 指定。
cli-would-replace-source = { $file } 正是要转换的文件。请为结果另选名称。
cli-lost = 丢失：{ $loss }
cli-needs-force = { $file } 已存在，且转换结果会丢失上述内容。如仍要替换，请加上 --force。
cli-unrelated = { $file } 已存在，且不是由同一输入生成后未经修改的文件。如仍要替换，请加上 --force。
cli-output-in-use = { $file } 是输入文件用到的文件之一。如仍要替换，请加上 --force。
cli-copied = 已一并复制：{ $name }
cli-left-behind = 从新文件夹中找不到：{ $name }
play-wrong-kind = 只能试玩对话，而此文件的类型是：{ $kind }。
play-option-closed = 选项 { $number }“{ $text }”不可选。
play-ended = 对话已结束，--choose 中的选项 { $number } 没有用到。
play-no-such-option = 没有选项 { $number }：此选项组只有 1 到 { $count }。
tempo-summary = { $bpm } BPM，偏移 { $offset } 毫秒
tempo-section = 第 { $beat } 拍（{ $seconds } 秒）起：{ $bpm } BPM
tempo-doubtful = 结果不确定。{ $reason }
tempo-runner-up = 或：{ $summary }
tempo-none = 未能在 { $file } 中找到稳定的节拍。
solve-wrong-kind = 只能求解关卡，而 { $file } 的类型是：{ $kind }。
solve-move = 玩家 { $player }：{ $direction ->
        [Up] 上
        [Right] 右
        [Down] 下
       *[Left] 左
    }
solve-pick = ，到 ({ $x }, { $y })

help-trowel = 用于 Mortar 对话、smilie# 关卡、Re:PhiEdit 谱面和 njin Lua 脚本的编辑器。
help-check-json = 以 JSON 格式输出问题
help-convert-to = 要写出的格式；默认由 OUTPUT 的扩展名决定
help-force = 覆盖已有的任何文件，并将其保留为历史版本
help-edit-lua = 要运行的 Lua 代码
help-edit-script = 要运行的 Lua 文件
help-edit-output = 结果的写入位置；默认覆盖 FILE
help-export-project = 项目文件或文件夹
help-export-output = 输出文件夹；默认使用项目设置中的文件夹
help-trowel-paths = 要在窗口中打开的文件或文件夹
help-trowel-new-window = 即使 Trowel 已在运行，也在新窗口中打开
help-check = 列出文件、项目或文件夹中的问题
help-convert = 读取文件，并以相同或其他格式保存
help-play = 输出玩家在对话中会读到的内容
help-solve = 搜索关卡（或文件夹中每个关卡）的最短解法
help-render = 把对话图、关卡或谱面预览绘制为 PNG 图片，或把谱面导出为 MP4 视频
help-sample = 以 JSON 格式输出判定线在指定时间的状态
help-run = 把脚本运行指定的帧数
help-edit = 用 Lua 编辑文档
help-export = 把项目的对话、谱面和关卡导出到文件夹
help-play-start = 起始节点；默认为 Start，没有则为第一个节点
help-play-choose = 每次选择时依次选取的选项，从 1 开始计数
help-render-output = 要写出的图片或视频
help-render-at = 绘制谱面的时间点，单位为谱面秒数
help-run-script = Lua 脚本、场景，或带有起始场景的项目
help-run-frames = 运行的帧数，每帧 1/60 秒
help-run-save-state = 在最后一帧之后，以 njin 的 JSON 格式写出存档状态
help-run-screenshot = 写出最后一帧的图片
help-run-root = 从此文件夹读取文件，脚本必须位于其中
help-run-start-in = 从游戏的这个场景开始，而不是第一个场景
help-run-allow-io = 允许脚本读写资源根目录内的文件
help-sample-at = 时间点，单位为应用偏移之前的谱面秒数
help-tempo = 检测音乐的 BPM 以及谱面所需的偏移
help-tempo-song = MP3、Ogg Vorbis、WAV、FLAC 或 AAC 文件
help-tempo-json = 以 JSON 格式输出结果
help-solve-json = 以 JSON 格式输出结果
help-solve-memory = 搜索放弃之前最多可使用的内存
