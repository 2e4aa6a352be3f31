## The inspector and commands

chart-page-phira = Phira
chart-phira-settings = Phira 设置
chart-open-next = 打开谱面包中的下一个谱面
chart-switch = 谱面包中的谱面
chart-step-open-chart = 打开 { $name }
chart-played-chart = Phira 游玩
chart-play-this-chart = 让 Phira 游玩此谱面
chart-played-offset = 实际延迟
chart-played-offset-value = { $total } ms，其中 { $added } 来自 info.yml
chart-difficulty = 定数
chart-difficulty-of-level = 难度名称以 { $difficulty } 结尾，导入 Phira 时定数会取该值。
chart-preview-start = 试听起点（秒）
chart-preview-end = 试听终点（秒）
chart-tags = 标签
chart-tags-help = 用逗号分隔
chart-intro = 简介
chart-tip = 加载提示
chart-picture-settings = 画面
chart-aspect-ratio = 宽高比
chart-aspect-ratio-help = 游玩区域的最大宽高比，例如 16:9 或 1.5
chart-force-aspect-ratio = 强制宽高比
chart-background-dim = 背景暗度
chart-line-length = 判定线长度
chart-play-settings = 游玩
chart-info-offset = 附加延迟（毫秒）
chart-hold-partial-cover = 按尾部遮罩
chart-note-uniform-scale = 等比缩放
chart-eases-speed = 速度缓动
chart-settings-home = 这些设置保存在谱面包内或谱面旁的 info.yml 中。
chart-settings-of-another = 此文件夹的信息文件属于使用另一首音乐的“{ $chart }”。请把此谱面保存到单独的文件夹，再为它设置 Phira 选项。

## Several charts in one package

help-chart-entry = 谱面包或文件夹含有多个谱面时要使用的谱面。默认为 Phira 游玩的那个
chart-not-a-package = --chart 用于从谱面包或文件夹中选择谱面，而此文件两者都不是。
chart-no-such-chart = 谱面包中没有谱面“{ $name }”。其中有：{ $charts }。
chart-other-charts = 当前谱面是“{ $name }”。谱面包中还有“{ $others }”；Phira 游玩的是“{ $played }”。可在判定线列表上方或用 --chart 切换。

## Info files and packages

chart-info-unreadable = Phira 无法读取 { $name }：{ $cause }
chart-info-not-number = { $key } 必须是 1.5 这样的数字，现在却是“{ $value }”。
chart-info-no-rows = 表头下面没有任何行。
chart-phira-info-spelling = Phira 会拒绝或误读当前写法的 { $file }：请留意首行、分隔符、大小写和空值。
chart-phira-info-format = info.yml 声明谱面格式为 { $format }，因此 Phira 无法加载这个 RPE 谱面。
chart-phira-info-blank = { $file } 中有一个文件名为空，因此 Phira 找不到“{ $name }”。
chart-phira-chart-unnamed = 没有信息文件指明“{ $name }”是谱面，因此 Phira 可能选用别的文件，或者找不到谱面。
chart-phira-top-folder = 文件位于一个顶层文件夹中，但压缩包没有列出该文件夹，或者在它之外还有其他内容，因此 Phira 不会进入它。
chart-phira-entry-names = 压缩包没有注明文件名的编码，因此 Phira 无法按这些名称找到文件。
chart-loss-phira-settings = 除延迟以外的 Phira 设置
chart-loss-extra = extra.json 中的特效和视频

## Songs and pictures

chart-no-song = 谱面没有音乐，Phira 无法游玩。请在“谱面”菜单中选择一首。
chart-asset-guessed = 缺少“{ $name }”，因此 Phira 改用“{ $other }”。
chart-gif-events-on-still = 判定线有 GIF 事件，但“{ $name }”不是 GIF，因此 Phira 无法加载谱面。
chart-gif-events-on-still-fix = 删除 GIF 事件
chart-note-after-song = 有 { $count } 个音符位于音乐结束之后，而 Phira 在那时就会结束游戏。

## Values

chart-note-alpha-range = 有 { $count } 个音符的不透明度小于 0 或大于 65535，因此 Phira 无法加载谱面。
chart-note-alpha-range-fix = 限制在 0 到 255
chart-colour-range = 有 { $count } 个颜色超出 0 到 255，因此 Phira 无法加载谱面。
chart-colour-range-fix = 限制在 0 到 255
chart-flag-range = 朝向、假音符、遮罩或贝塞尔标志，或者控制的缓动超出 0 到 255，因此 Phira 无法加载谱面。
chart-flag-range-fix = 改用常规值
chart-hit-sound-blank = 有 { $count } 个音符的打击音效名称为空，因此 Phira 无法加载谱面。
chart-hit-sound-blank-fix = 使用默认音效
chart-attached-ui-blank = 判定线的 attachUI 为空，因此 Phira 无法加载谱面。
chart-attached-ui-blank-fix = 取消绑定
chart-attached-ui-unknown = 判定线的 attachUI 不是任何界面元素的名称，因此 Phira 无法加载谱面。
chart-attached-ui-unknown-fix = 取消绑定
chart-texture-blank = 判定线的材质名称为空，因此 Phira 无法加载谱面。
chart-texture-blank-fix = 使用普通判定线
chart-name-backslash = 文件名含有反斜杠，因此手机上的 Phira 无法加载谱面。
chart-name-backslash-fix = 改用斜杠

## Effects

chart-extra-unreadable = extra.json 有误，Phira 会拒绝此谱面：{ $cause }
chart-extra-empty-variable = 列表为空，会使 Phira 崩溃。
chart-extra-spelling = Phira 会拒绝当前写法的 { $name }：含有 BOM、反斜杠或写成 1.0 的整数。导出时会自动修正。
chart-extra-unknown-effect = extra.json 使用了 Phira 没有的特效“{ $name }”。着色器文件名应以 / 开头。内置特效有：{ $known }。
chart-extra-missing-file = 缺少 extra.json 引用的“{ $name }”，因此 Phira 无法加载谱面。
chart-extra-bad-line = extra.json 把视频绑定到了不存在的判定线 { $line }。
chart-shader-version = 着色器的版本是 { $version }，而 Phira 只接受版本 100。
chart-shader-default = Phira 会拒绝 { $kind }“{ $name }”的默认值。只有 float、vec2 和 vec4 可以有默认值，分别为 1、2 和 4 个数字。
