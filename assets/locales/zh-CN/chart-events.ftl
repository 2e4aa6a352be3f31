# Model-made translation.

chart-events-menu = 事件

## Commands

chart-type-end = 输入结束值
chart-link-path = XY 绑定为路径
chart-upright-lanes = 竖向轨道
chart-notes-or-both = 显示或隐藏事件轨道
chart-to-selection-start = 跳到所选内容的起点
chart-to-selection-end = 跳到所选内容的终点
chart-play-from-start = 从头播放
chart-stop-and-go-back = 停止并返回
chart-stop-here = 停在此处
chart-full-speed = 1.0 倍速
chart-three-quarter-speed = 0.75 倍速
chart-half-speed = 0.5 倍速
chart-select-lane = 选择整条轨道
chart-split-events = 在播放头处拆分
chart-merge-events = 合并事件
chart-stick-events = 与前一事件粘合
chart-bake-events = 烘焙为线性分段…
chart-simplify-events = 简化…
chart-clone-events = 克隆到判定线…
chart-next-easing = 下一种缓动
chart-previous-easing = 上一种缓动
chart-clear-layer = 清空事件层
chart-remove-layer = 移除事件层
chart-step-split-events = 拆分事件
chart-step-merge-events = 合并事件
chart-step-stick-events = 与前一事件粘合
chart-step-clear-layer = 清空事件层
chart-step-remove-layer = 移除事件层
chart-split-nothing = 所选事件和当前轨道的事件都没有跨过第 { $beat } 拍。
chart-merge-nothing = 请在同一轨道中选择至少两个相邻的事件。
chart-stick-nothing = 所选事件与各自的前一事件之间都没有跳变。
chart-too-many-events = 这会生成超过 100 万个事件，因此未作任何更改。

## Lanes

chart-bezier-mark = B
chart-placing-readout = 第 { $start } 拍到第 { $end } 拍。按 R 或单击以结束。
chart-entry-end = { $property }：至
chart-entry-easing = 缓动编号
chart-entry-bad-easing = 请输入 1 到 { $last } 之间的缓动编号。
chart-entry-bad-count = 请输入 { $count } 个数，用空格分隔。
chart-entry-nothing = “{ $property }”轨道中没有选中的事件。
chart-step-type-event = 更改结束值或缓动

## Dialogs

chart-bake-title = 烘焙为线性分段
chart-bake-help = 每个所选事件会变成一串线性事件，其端点都落在原曲线上。
chart-bake-steps = 每拍段数
chart-bake-bad-steps = 请输入 1 到 1024 之间的整数。
chart-bake-go = 烘焙
chart-bake-nothing = 只能烘焙有时长的数值事件或颜色事件。
chart-simplify-title = 简化事件
chart-simplify-help = 将连续的所选事件合并为更少的事件，合适时会使用缓动。曲线的偏差不超过容差，单位以各轨道为准。
chart-simplify-tolerance = 容差
chart-simplify-bad-tolerance = 请输入不小于 0 的数。
chart-simplify-go = 简化
chart-simplify-nothing = 在此容差内没有可合并的事件。
chart-clone-title = 克隆事件到判定线
chart-clone-help = 每条判定线各得到一份所选事件的副本，并比上一条多偏移一个步长。副本会覆盖所在位置的原有事件。
chart-clone-lines = 目标判定线
chart-clone-time-step = 时间步长（拍）
chart-clone-value-step = “{ $property }”步长
chart-clone-bad-lines = 请列出 0 到 { $last } 之间的线号，如 1 3 5:9。
chart-clone-bad-step = 时间步长不能小于 0，如 0.5 或 1/4。数值步长须为数字。
chart-clone-go = 克隆
chart-clone-nothing = 请先选择要克隆的事件。
chart-cloned = 已克隆到 { $count } 条判定线。

## The version

chart-raise-title = 将 RPE 版本提升到 { $version }？
chart-raise-why = 此谱面标记的版本为 { $version }，该版本无法按预期播放这项更改。
chart-raise-feature = • { $feature }：自版本 { $version } 起支持
chart-raise-speeds = 另有 { $count } 个带缓动的速度事件将改写为线性事件，以保持原有效果。
chart-raise-cost = 此后，旧版编辑器和播放器可能无法正确显示此谱面。
chart-raise-yes = 提升版本
chart-feature-bezier = 贝塞尔缓动
chart-feature-anchor = 判定线锚点
chart-feature-hitsound = 音符自定义打击音效
chart-feature-gif = GIF 材质和事件
chart-feature-font = 文字字体
chart-feature-linebreak = 文字换行
chart-feature-turnswithfather = 随父线旋转
chart-feature-easedspeed = 按缓动变化的速度
chart-feature-judgearea = 音符判定宽度
chart-feature-tint = 音符和打击特效染色

## Inspector

chart-path-start = 起点 X, Y
chart-path-end = 终点 X, Y
chart-would-overlap = 这会与第 { $start } 拍到第 { $end } 拍的事件重叠。
chart-link-group-help = 其数值和缓动与同组的其他事件保持一致。
chart-controls = 音符控制（按与判定线的距离）
chart-control-pos = 位置控制
chart-control-size = 大小控制
chart-control-skew = 斜切控制
chart-control-y = 距离控制
chart-control-alpha = 不透明度控制
chart-control-used = { $name } · 使用中
chart-control-distance = 距离
chart-control-value = 值
chart-control-easing = 到此点的缓动
chart-control-add = 添加关键点
chart-control-remove = 移除关键点
chart-more-tools = 更多工具
