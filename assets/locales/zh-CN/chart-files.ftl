# Model-made translation.

format-rpe = RPE 谱面
format-pez = 谱面包
format-phigros = Phigros 官方谱面
format-pec = PEC 谱面
format-song = 音乐

## Commands

chart-new-from-song = 从音乐新建谱面…
chart-pick-song = 选择音乐…
chart-pick-background = 选择曲绘…
chart-pick-texture = 选择判定线材质…
chart-pick-hit-sound = 选择打击音效…
chart-export-pez = 导出谱面包（.pez）…
chart-export-rpe = 导出 RPE JSON…
chart-export-official = 导出官方格式…
chart-step-use-file = 使用 { $name }

## Songs, pictures and packages

chart-asset-missing = 找不到“{ $name }”。请将它放到谱面所在的文件夹，或另选文件。
chart-asset-outside = “{ $name }”指向谱面文件夹之外，因此不会读取。请将该文件放到谱面所在的文件夹。
chart-asset-unsaved = 要使用“{ $name }”，请将谱面保存到该文件所在的文件夹。
chart-adopt-unsaved = 请先保存谱面，该文件才有文件夹可放。“文件 > 从音乐新建谱面”可创建自带文件的谱面包。
chart-in-entry = 谱面包的 { $name } 中：{ $cause }
chart-package-empty = 谱面包中没有谱面。
chart-package-damaged = 谱面包已损坏：{ $cause }。
chart-package-too-large = 谱面包解压后超过上限：总计 2 GB，单个文件 1 GB。
chart-entry-overlong = 解压后大于其声明的大小
chart-entry-escapes = 谱面包中的条目“{ $name }”指向其文件夹之外。Trowel 会忽略它；解压它可能会覆盖其他文件。
chart-entry-escapes-fix = 移除该条目
chart-no-background = 谱面包没有曲绘，而 Phira 没有曲绘就无法开始游戏。请在“谱面”菜单中选择一张，否则导出时会添加一张纯黑图片。
chart-extra-bpm-stale = extra.json 自带的 BPM 列表与谱面不同，其特效会对不上拍。
chart-eased-speed-flag = 除非在 info.yml 中另行指定，否则 Phira 会把带缓动的速度按线性播放。
chart-eased-speed-flag-fix = 设置该标志

## Importing

chart-pec-short = 此指令的数值个数不足。
chart-pec-number = “{ $word }”不是 PEC 支持的数值。
chart-pec-command = “{ $command }”不是 PEC 指令。
chart-pec-no-note = “{ $command }”必须跟在音符之后。
chart-pec-line = 没有判定线 { $line }：线号须为从 0 开始且小于上限 { $limit } 的整数。
chart-official-version = 此官方谱面的 formatVersion 为 { $version }，Trowel 只能读取 1 和 3。
chart-official-bpm = 此判定线的 BPM 为 { $bpm }，但必须大于 0。
chart-official-type = 没有音符类型 { $kind }。
chart-import-loss = 未导入：{ $loss }

## What a conversion loses

chart-loss-package = 谱面包中的其他文件：{ $names }
chart-loss-hold-lengths = { $count } 个 Hold 的显示长度（其速度与判定线不同）
chart-loss-fakes = { $count } 个假音符
chart-loss-size = { $count } 个音符的宽度
chart-loss-alpha = { $count } 个音符的不透明度或染色
chart-loss-y-offset = { $count } 个音符的 yOffset
chart-loss-visible-time = { $count } 个音符的 visibleTime
chart-loss-hit-sound = { $count } 个音符的打击音效
chart-loss-hold-speed = { $count } 个 Hold 的下落速度
chart-loss-decorations = { $count } 条判定线的文字、材质或绑定 UI（这些线将不可见）
chart-loss-effects = { $count } 条判定线的缩放、颜色等扩展事件
chart-loss-controls = { $count } 条判定线的音符控制
chart-loss-negative-alpha = { $count } 条判定线用于隐藏音符的负不透明度
chart-loss-cover = { $count } 条无遮罩判定线背后音符的显示
chart-loss-meta = 名称、作者信息，以及音乐和曲绘的文件名

## Checks

chart-place-line = 判定线 { $line }
chart-place-tempo = 第 { $beat } 拍的 BPM
chart-place-event = 判定线 { $line }，第 { $beat } 拍的“{ $property }”事件
chart-place-note = 判定线 { $line }，第 { $beat } 拍的音符
chart-on-many-lines = { $message }（涉及 { $lines } 条判定线，这是第一条。）
chart-no-bpm = BPM 列表为空，无法把拍换算成时间。
chart-no-bpm-fix = 添加 BPM
chart-bad-bpm = BPM 为 { $bpm }，但必须大于 0。预览会跳过此项。
chart-bad-bpm-fix = 移除此项
chart-bpm-zero-denominator = 此拍数的分母为 0，Phira 无法播放。
chart-bpm-zero-denominator-fix = 改用整数拍
chart-bpm-unsorted = BPM 列表顺序有误，而播放器都不会为其排序。
chart-bpm-unsorted-fix = 排序
chart-bad-bpm-factor = BPM 因子必须大于 0。预览按 1 处理。
chart-bad-bpm-factor-fix = 设为 1
chart-bad-father = 父线不存在。
chart-bad-father-fix = 解除父线
chart-father-cycle = 此判定线的父线关系形成了循环。
chart-father-cycle-fix = 解除父线
chart-bad-group = 此判定线所在的分组不存在。
chart-bad-group-fix = 改用第一个分组
chart-zero-denominator = 有 { $count } 个事件或音符的拍数分母为 0，Phira 无法播放。
chart-zero-denominator-fix = 改用整数拍
chart-events-unsorted = 有 { $count } 个事件顺序有误，在 Phira 中播放会出错。
chart-events-unsorted-fix = 将事件排序
chart-events-overlap = 有 { $count } 个事件在前一个事件结束前就开始了。Phira 会把前一个播放完，其他播放器则不会。
chart-events-overlap-fix = 截短后一个
chart-event-reversed = 有 { $count } 个事件的结束时间早于开始时间。
chart-event-reversed-fix = 改为跳变
chart-note-unknown-type = 有 { $count } 个音符的类型不在 1 到 4 之间，Phira 会拒绝加载。
chart-note-unknown-type-fix = 改为 Tap
chart-hold-without-length = 有 { $count } 个 Hold 没有长度。
chart-hold-without-length-fix = 改为 Tap
chart-notes-stacked = 有 { $count } 个音符被完全相同的音符盖住。
chart-notes-stacked-fix = 删除重复音符
chart-note-off-screen = 有 { $count } 个音符在打击时位于屏幕之外。
chart-starts-late = 有 { $count } 个事件列表在第 0 拍之后才开始，在此之前 Phira 不会保持起始值。导出谱面包时会自动修正。
chart-starts-late-fix = 从第 0 拍起保持开始值
chart-easing-disputed = 有 { $count } 个事件使用 In Out Back 或 In Out Elastic，其他播放器的效果与 Phira 不同。烘焙后即可一致。
chart-bezier-flag = 有 { $count } 个事件的 bezier 标志不是 0 或 1，只有 Phira 会视为开启。
chart-bezier-flag-fix = 设为 1
chart-speed-easing-zero = 有 { $count } 个速度事件的缓动为 0，Phira 可能按恒定速度播放。
chart-speed-easing-zero-fix = 改为线性
chart-bpm-factor-ignored = Phira 会忽略 BPM 倍率，这条判定线在 Phira 中会对不上拍。导出谱面包时会自动修正。
chart-bpm-factor-ignored-fix = 换算为谱面的拍数
chart-cover-negative-speed = 有 { $count } 个负速度音符在 Phira 中会被遮罩隐藏，在 PhiZone 中则会显示。
chart-controls-disputed = Phira 和 PhiZone 对此判定线的音符控制处理不同。
chart-incline-disputed = 在倾斜事件下，Phira 和 PhiZone 倾斜音符的方式不同。
chart-anchor-ignored = Phira 会忽略锚点，此图片或文字在其中会居中于判定线。
chart-phira-no-meta = 谱面没有 META 对象，Phira 无法加载。
chart-phira-preamble = 文件以 BOM 或空格开头，Phira 无法加载。
chart-phira-fraction = 有 { $count } 个整数写成了 1.0 的形式，Phira 无法加载此谱面。
chart-phira-negative-beat = 有 { $count } 处拍数的分数部分为负，Phira 无法加载此谱面。
chart-phira-missing-key = 有 { $count } 处判定线或音符缺少 Phira 所需的键。
chart-phira-empty-list = 有 { $count } 个事件列表为空，可能导致 Phira 崩溃。
chart-phira-repeated-key = 有 { $count } 个键在同一个对象中重复出现，Phira 可能因此拒绝谱面。
chart-phira-fix = 改为 Phira 兼容写法
