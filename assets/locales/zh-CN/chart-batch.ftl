## Edits of many notes, events and lines at once.

chart-lines-heading = { $count } 条判定线 · { $events } 个事件 · { $notes } 个音符
chart-event-time = 时间
chart-cut-from = 缓动截取起点
chart-cut-to = 缓动截取终点
