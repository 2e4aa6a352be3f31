# Model-made translation.

## Problems

chart-sample-bad-time = 应为秒数
chart-sample-not-a-chart = { $file } 不是谱面，其格式是：{ $kind }。

## Properties

chart-property-moveXEvents = X 坐标
chart-property-moveYEvents = Y 坐标
chart-property-rotateEvents = 旋转
chart-property-alphaEvents = 不透明度
chart-property-speedEvents = 速度
chart-property-scaleXEvents = X 缩放
chart-property-scaleYEvents = Y 缩放
chart-property-colorEvents = 颜色
chart-property-textEvents = 文字
chart-property-inclineEvents = 倾斜
chart-property-paintEvents = 画笔
chart-property-gifEvents = GIF

## The editor

chart-kind = 谱面
chart-summary = 跟随音乐，为 Re:PhiEdit 谱面的判定线编排动画。
chart-lines = 判定线
chart-layer = 事件层
chart-extended = 扩展
chart-grid = 网格
chart-grid-help = 时间吸附到几分之一拍。可拖动或输入。
chart-grid-presets = 网格预设
chart-grid-finer = 增加横线
chart-grid-coarser = 减少横线
chart-grid-1 = 吸附到整拍
chart-grid-2 = 吸附到 1/2 拍
chart-grid-3 = 吸附到 1/3 拍
chart-grid-4 = 吸附到 1/4 拍
chart-grid-6 = 吸附到 1/6 拍
chart-grid-8 = 吸附到 1/8 拍
chart-grid-12 = 吸附到 1/12 拍
chart-grid-16 = 吸附到 1/16 拍
chart-more-lanes = 增加竖线
chart-fewer-lanes = 减少竖线
chart-tempo-mark = { $bpm } BPM
chart-beat = 拍
chart-song = 音乐
chart-ruler = 标尺
chart-lanes = 事件轨道
chart-screen = 游戏画面
chart-song-loading = 正在加载音乐…
chart-song-absent = 没有音乐。请在检查器的“音乐和 BPM”中选择。
chart-no-lines = 此谱面没有判定线。请从“判定线”菜单添加。
chart-no-event = 单击事件进行编辑，或指向轨道并按两次 R 添加事件。
chart-empty-lane = 在事件的起点和终点各按一次 R。
chart-no-room = “{ $property }”轨道在第 { $beat } 拍已有事件。
chart-event-count = { $count } 个事件
chart-status-time = { $time } · 第 { $beat } 拍
chart-status-selected = 已选 { $count } 项
chart-status-silent = 无声

## Commands

chart-new = 新建谱面
chart-play = 播放或暂停
chart-to-start = 跳到开头
chart-step-back = 后退一步
chart-step-on = 前进一步
chart-frame = 缩放至所选内容或整张谱面
chart-add-event = 在播放头处添加事件
chart-delete = 删除所选内容
chart-previous-event = 选择上一个事件
chart-next-event = 选择下一个事件
chart-previous-lane = 上一条轨道
chart-next-lane = 下一条轨道
chart-next-layer = 下一个事件层
chart-add-line = 添加判定线
chart-delete-line = 删除判定线
chart-raise-line = 在列表中上移判定线
chart-lower-line = 在列表中下移判定线
chart-previous-line = 上一条判定线
chart-next-line = 下一条判定线
chart-settings = 音乐、偏移和 BPM

## History

chart-step-add-event = 添加事件
chart-step-drag-event = 拖动事件
chart-step-delete = 删除 { $count } 个对象
chart-step-add-line = 添加 { $count } 条判定线
chart-step-delete-line = 删除 { $count } 条判定线
chart-step-move-line = 移动判定线
chart-step-tempos = 更改 BPM 列表
chart-step-change = 更改“{ $field }”

## Inspector

chart-page-event = 事件
chart-page-line = 判定线
chart-page-chart = 音乐和 BPM
chart-none = 无
chart-event-heading = { $count ->
        [1] “{ $property }”事件
       *[other] { $count } 个事件
    }
chart-start-beat = 开始拍
chart-end-beat = 结束拍
chart-start-value = 开始值
chart-end-value = 结束值
chart-beat-help = 如 12、12.25 或 12:1/3
chart-bad-beat = “{ $text }”不是有效的拍数。请写成 12、12.25 或 12:1/3 的形式。
chart-ends-before-start = 事件的结束时间不能早于开始时间。
chart-easing = 缓动
chart-bezier = 贝塞尔
chart-cut = 缓动切割
chart-first-handle = 控制点 1
chart-second-handle = 控制点 2
chart-font = 字体
chart-link-group = 绑定组
chart-line-heading = 判定线 { $line } · { $events } 个事件 · { $notes } 个音符
chart-name = 名称
chart-group = 分组
chart-father = 父线
chart-turns-with-father = 随父线旋转
chart-cover = 遮罩
chart-z-order = Z 轴顺序
chart-texture = 材质
chart-is-gif = 材质为 GIF
chart-anchor-x = 锚点 X
chart-anchor-y = 锚点 Y
chart-attached-ui = 绑定 UI
chart-bpm-factor = BPM 因子
chart-offset = 偏移（毫秒）
chart-level = 难度
chart-composer = 曲师
chart-charter = 谱师
chart-illustrator = 画师
chart-background = 曲绘
chart-version = RPE 版本
chart-credits = 谱面信息
chart-tempos = BPM 列表
chart-bpm = BPM
chart-add-tempo = 在播放头处添加 BPM
chart-tempo-taken = 播放头处已有 BPM。
chart-delete-tempo = 删除 BPM

## Easings

chart-easing-linear = { $number } · 线性
chart-easing-in = { $number } · { $family } 缓入
chart-easing-out = { $number } · { $family } 缓出
chart-easing-in-out = { $number } · { $family } 缓入缓出
chart-easing-sine = Sine
chart-easing-quad = Quad
chart-easing-cubic = Cubic
chart-easing-quart = Quart
chart-easing-quint = Quint
chart-easing-expo = Expo
chart-easing-circ = Circ
chart-easing-back = Back
chart-easing-elastic = Elastic
chart-easing-bounce = Bounce
