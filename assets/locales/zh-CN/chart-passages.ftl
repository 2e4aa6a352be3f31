## Passages, the arrangement and patterns.

chart-show-arrangement = 显示编排视图
chart-arrangement = 编排视图
chart-arrangement-advice = 在各行上拖动以选择段落。
chart-arrangement-notes = 音符
chart-arrangement-moves = 移动
chart-arrangement-visible = 可见

## The passage

chart-passage-menu = 段落
chart-passage-from = 段落从当前时间开始
chart-passage-to = 段落在当前时间结束
chart-passage-of-loop = 将循环区间选为段落
chart-passage-loop = 循环播放段落
chart-passage-contents = 选择其中的音符和事件
chart-passage-start = 起始
chart-passage-end = 结束
chart-passage-empty = 段落的结束时间必须晚于起始时间。
chart-one-beat = 1 拍
chart-some-beats = { $beats } 拍
chart-passage-size = { $length } · { $lines } 条判定线
chart-passage-status = 段落 { $span } · { $size }
chart-passage-replaced = 已替换 { $count } 个音符和事件。撤销可以恢复。
chart-passage-out-of-range = 未作任何更改：拍数必须大于 0，且不能超过第 { $limit } 拍。
chart-passage-too-few-lines = 未作任何更改：谱面的判定线不够，段落无法从那里开始。
chart-passage-too-many = 未作任何更改：这会生成超过 { $limit } 个音符和事件。
chart-repeat = 重复…
chart-reverse = 时间反转
chart-ask-repeat = 重复
chart-ask-repeat-help = 要添加的份数
chart-bad-repeats = 请输入 1 到 { $limit } 之间的整数。
chart-step-repeat = 重复
chart-step-delete-passage = 删除段落
chart-step-mirror-passage = 镜像段落
chart-step-flip-passage = 翻转段落中的音符
chart-step-reverse-passage = 反转段落
chart-step-stretch-passage = 拉伸段落
chart-step-repeat-passage = 重复段落
chart-step-copy-passage = 复制段落
chart-step-move-passage = 移动段落

## Inserting and removing beats

chart-insert-beats = 插入拍…
chart-remove-beats = 移除拍…
chart-ask-insert-beats = 在整个谱面中插入拍
chart-ask-insert-beats-help = 拍数
chart-ask-remove-beats = 从整个谱面中移除拍
chart-ask-remove-beats-help = 拍数
chart-ask-beats-start = 起始拍
chart-bad-beats = 请输入大于 0 的拍数和不小于 0 的起始拍，例如 16 或 3:1/2。
chart-insert-beats-outcome = 第 { $span } 拍将成为空白，其后的内容全部后移。音乐保持不变。
chart-remove-beats-outcome = 第 { $span } 拍及从其中开始的内容将被移除，其后的内容全部前移。音乐保持不变。
chart-step-insert-beats = 插入第 { $span } 拍
chart-step-remove-beats = 移除第 { $span } 拍

## Pasting

chart-paste-in-place = 原位粘贴
chart-paste-to-replace = 粘贴并替换
chart-paste-overlaps = “{ $property }”事件会在第 { $beat } 拍重叠。
chart-paste-covers = 这些判定线在第 { $span } 拍已有 { $count } 个音符和事件。
chart-ask-replace = 替换已有内容？
chart-ask-replace-help = 粘贴位置上的音符和事件将被移除，跨越边缘的事件会被切开。
chart-ask-replace-accept = 替换

## Patterns

chart-save-pattern = 保存为模板…
chart-patterns = 模板…
chart-ask-pattern = 模板
chart-ask-pattern-help = 模板名称
chart-ask-patterns = 在当前时间插入模板
chart-ask-patterns-help = 查找模板
chart-pattern-name = 模板 { $number }
chart-pattern-insert = 插入
chart-pattern-rename = 重命名“{ $name }”
chart-pattern-delete = 删除“{ $name }”
chart-pattern-delete-question = 删除“{ $name }”？
chart-pattern-delete-help = 所有谱面都将无法再使用它，且无法撤销。
chart-pattern-delete-accept = 删除模板
chart-pattern-saved = 已保存“{ $name }”。可在任何谱面中通过“段落”菜单的“模板”插入。
chart-pattern-size = { $size } · { $notes } 个音符 · { $events } 个事件
chart-pattern-name-taken = 已有名为“{ $name }”的模板。
chart-pattern-damaged = 无法将模板“{ $name }”读取为音符和事件。
chart-no-patterns = 还没有模板。请选择音符、事件或段落，然后选择“保存为模板”。
chart-no-pattern-matches = 没有这个名称的模板。
chart-patterns-full = 未保存：所有模板合计不能超过 { $megabytes } MB。请少选一些，或删除一个模板。
chart-patterns-unreadable = 无法读取 { $path } 中的模板，文件保持原样：{ $cause }
chart-patterns-unwritable = 无法将模板写入 { $path }：{ $cause }

## Edit scripts

chart-bad-script-beats = `{ $method }` 需要不小于 0 的起始拍和拍数，且不能超过第 1,000,000 拍
