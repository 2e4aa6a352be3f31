## Edits of many notes, events and lines at once.

chart-lines-heading = { $count } 条判定线 · { $events } 个事件 · { $notes } 个音符
chart-event-time = 时间
chart-cut-from = 缓动截取起点
chart-cut-to = 缓动截取终点

## Batch edits

chart-batch-edit = 批量编辑…
chart-batch-title = 批量编辑
chart-batch-apply = 应用
chart-batch-play = 播放或暂停（Space）
chart-batch-subject = 对象
chart-batch-notes = { $count } 个音符
chart-batch-events = { $count } 个事件
chart-batch-lines = { $count } 条判定线
chart-batch-field = 字段
chart-batch-both-values = 开始值和结束值
chart-batch-method = 方式
chart-batch-set = 设为
chart-batch-add = 加上
chart-batch-multiply = 乘以
chart-batch-ramp = 渐变
chart-batch-cycle = 循环
chart-batch-scatter = 随机
chart-batch-value = 值
chart-batch-amount = 增量
chart-batch-factor = 倍数
chart-batch-values = 值列表
chart-batch-nth-value = 值 { $number }
chart-batch-more = 增加一个
chart-batch-fewer = 减少一个
chart-batch-from = 从
chart-batch-to = 到
chart-batch-spread = 分布
chart-batch-by-time = 按时间
chart-batch-in-order = 按顺序
chart-batch-seed = 随机种子
chart-batch-roll = 重新随机
chart-batch-result = 原值
chart-batch-replaces = 替换
chart-batch-is-added = 叠加
chart-batch-when = 范围
chart-batch-always = 整个谱面
chart-batch-from-playhead = 从播放头起
chart-batch-shown = 谱面已显示结果。按 Enter 保留，按 Escape 放弃。
chart-batch-not-shown = 对象太多，无法预览。点击“应用”后生效。
chart-batch-no-change = 目前没有任何改动。
chart-batch-blank = 请在每一栏中输入值。
chart-batch-no-length = 这会使某个 Hold 没有长度。
chart-batch-clash = “{ $property }”事件会在第 { $beat } 拍重叠，或在开始之前结束。
chart-step-batch = 批量编辑“{ $field }”

## Selecting by what things are

chart-select-by = 按条件选择…
chart-select-title = 按条件选择
chart-select-accept = 选择
chart-select-subject = 对象
chart-select-notes = 音符
chart-select-events = 事件
chart-select-lines = 判定线
chart-select-among = 范围
chart-select-in-selection = 当前选择
chart-select-in-line = 整条判定线
chart-select-in-chart = 整个谱面
chart-select-any = 不限
chart-select-played = 真假
chart-select-real = 真音符
chart-select-lanes = 竖线或轨道
chart-select-lanes-hint = 不限，或如 1 3 5:7
chart-select-every = 每几个取一个
chart-select-first = 从第几个起
chart-select-bad-count = 请输入从 1 起的整数。
chart-select-bad-lanes = 竖线从左起为 1 到 { $last }。写法如 1 3 5:7。
chart-select-nothing = 没有符合条件的对象。

## Several lines

chart-add-lines = 添加多条判定线…
chart-ask-line-count = 添加判定线
chart-ask-line-count-help = 数量
chart-bad-line-count = 请输入 1 到 { $most } 的整数。
chart-edit-one-line = 只编辑当前判定线
chart-together = 正在同时编辑 { $count } 条判定线 · 显示判定线 { $line }
chart-together-matched = { $together } · { $matched } 条上有对应事件
chart-together-help = 对事件的操作也会作用于其他所选判定线上从同一拍开始的事件。音符只属于当前判定线。
chart-lines-deleted = 已删除{ $count ->
        [1] 判定线 { $line }
       *[other] 共 { $count } 条判定线
    }，连同 { $notes } 个音符和 { $events } 个事件。
chart-children-kept = { $deleted }{ $count } 条子线保持原位，父线的运动已写入它们自己的事件。
chart-too-much-to-keep = 未删除任何内容：让子线保持原位需要超过 { $most } 个事件。请先为它们更换父线。
