# Model-made translation.

## Views

chart-show-notes = 显示音符
chart-show-curves = 显示曲线
chart-show-both = 显示音符和曲线
chart-view-notes = 音符
chart-view-curves = 曲线
chart-view-both = 两者
chart-note-field = 音符编辑区
chart-note-ruler = 音符编辑区的节拍标尺
chart-note-lanes = 竖线数
chart-note-lanes-help = 供音符吸附的竖线数量，为 0 时可任意放置。可拖动或输入。
chart-no-notes = 将指针移到这里，按 Q 放置 Tap，W 放置 Drag，E 放置 Flick，R 放置 Hold。也可以在上方选择工具后单击。
chart-hold-hint = 在 Hold 的结束处按 R 或单击。按 Esc 保持现状。
chart-overview = 总览

## Notes

chart-notes-menu = 音符
chart-place-tap = 放置 Tap
chart-place-drag = 放置 Drag
chart-place-flick = 放置 Flick
chart-place-hold = 放置 Hold
chart-select-tool = 选择工具
chart-tap-tool = Tap 工具
chart-drag-tool = Drag 工具
chart-flick-tool = Flick 工具
chart-hold-tool = Hold 工具
chart-fill = 在两个音符间填充…
chart-previous-note = 选择上一个音符
chart-next-note = 选择下一个音符
chart-other-lines = 显示其他判定线的音符
chart-tap-in = 跟随音乐录入音符
chart-tap-in-hint = 跟着音乐按键：A 到 L 从左到右放置 Tap，长按为 Hold；上一排放置 Drag，下一排放置 Flick。按 Space 停止。
chart-step-tap-in = 录入音符
chart-note-on-line = 位于判定线：{ $line }。点击即可跳转。
chart-step-add-note = 添加音符
chart-step-drag-notes = 拖动音符
chart-step-fill = 填充音符

## The note inspector

chart-page-note = 音符
chart-no-note = 单击音符进行编辑，或框选多个音符。
chart-note-heading = { $count } 个音符
chart-note-kind = 类型
chart-note-tap = Tap
chart-note-drag = Drag
chart-note-flick = Flick
chart-note-hold = Hold
chart-note-unknown = 未知（{ $number }）
chart-note-beat = 打击拍
chart-note-first-beat = 最早打击拍
chart-note-length = 持续拍数
chart-bad-length = “{ $text }”不是有效的长度。请输入大于 0 的拍数，如 2、0.5 或 1/3。
chart-note-x = X 坐标
chart-note-side = 朝向
chart-note-front = 正面
chart-note-back = 背面
chart-note-fake = 假音符
chart-note-speed = 速度倍率
chart-note-size = 宽度倍率
chart-note-y-offset = Y 偏移
chart-note-alpha = 不透明度
chart-note-visible = 可视时间（秒）
chart-note-judge-area = 判定宽度
chart-note-tint = 染色
chart-note-effect-tint = 特效染色
chart-note-sound = 打击音效
chart-fill-heading = 填充 { $count } 个音符
chart-fill-too-many = 超过 { $most } 个音符，请降低密度
chart-fill-accept = 填充
chart-fill-density = 每拍音符数

## The selection

chart-selection-menu = 选择
chart-select-all = 全选当前判定线的内容
chart-select-none = 取消选择
chart-paste-mirrored = 镜像粘贴
chart-duplicate = 创建副本
chart-mirror = 镜像
chart-flip-side = 翻转朝向
chart-stretch = 时间伸缩…
chart-move-to-line = 移到其他判定线…
chart-nudge-later = 微移到更晚
chart-nudge-earlier = 微移到更早
chart-nudge-left = 向左微移
chart-nudge-right = 向右微移
chart-before-start = 这会把所选内容移到第 0 拍之前。
chart-selection-overlaps = 未作任何更改：“{ $property }”事件会在第 { $beat } 拍重叠。请腾出位置，或改用其他事件层。
chart-nothing-to-paste = 剪贴板中没有音符、事件或判定线。
chart-step-paste = 粘贴
chart-step-stretch = 时间伸缩
chart-step-move-to-line = 移到判定线 { $line }

## Questions

chart-ask-stretch = 时间伸缩
chart-ask-stretch-help = 倍率，如 2、0.5 或 2/3
chart-bad-factor = 请输入大于 0 且不超过 1000 的数。
chart-ask-line = 移到其他判定线
chart-ask-line-help = 线号或名称
chart-ask-bookmark = 书签
chart-ask-bookmark-help = 书签名称
chart-ask-group = 判定线分组
chart-ask-group-help = 分组名称
chart-ask-accept = 确定

## Lines

chart-copy-line = 复制判定线
chart-duplicate-line = 创建判定线副本
chart-find-line = 查找判定线
chart-hide-line = 隐藏判定线
chart-solo-line = 单独显示判定线
chart-show-all-lines = 显示所有判定线
chart-add-group = 添加分组…
chart-rename-group = 重命名分组…
chart-delete-group = 删除分组
chart-hide-group = 隐藏分组
chart-solo-group = 单独显示分组
chart-move-to-group = 移到分组
chart-group-name = 分组 { $number }
chart-line-filter = 筛选判定线
chart-no-line-matches = 没有该名称或线号的判定线。
chart-own-father = 判定线不能以自己的子线为父线。
chart-step-groups = 更改分组

## Bookmarks

chart-bookmark = 添加或重命名书签…
chart-delete-bookmark = 删除书签
chart-previous-bookmark = 上一个书签
chart-next-bookmark = 下一个书签
chart-bookmark-name = 书签 { $number }
chart-step-bookmarks = 更改书签
