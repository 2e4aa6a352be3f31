## Notes that are hard or unfair to play.

chart-note-inside-hold = 此音符需要重新点击，但位置正被按住 Hold（{ $other }）的手指挡住。抬起手指会使 Hold 断开。
chart-note-inside-hold-name = Hold 内的音符
chart-note-inside-hold-fix = 在此结束 Hold
chart-notes-stacked-across-lines = 此音符在屏幕上与另一条判定线的音符（{ $other }）重叠。玩家只看到一个，却要打两个。
chart-notes-stacked-across-lines-name = 跨判定线重叠的音符
chart-notes-stacked-across-lines-fix = 改为假音符
chart-near-duplicate = 此音符的时间和位置与另一个音符（{ $other }）几乎相同。玩家只看到一个，却要打两个。
chart-near-duplicate-name = 几乎重复的音符
chart-near-duplicate-fix = 改为假音符
chart-near-double = 此音符比另一个音符（{ $other }）晚 { $ms } 毫秒。两者要同时打，却没有双押高亮。
chart-near-double-name = 伪双押
chart-near-double-fix = 对齐
chart-note-unseen = 此音符在打击之前看不到，也没有其他音符提示打击时机。
chart-note-unseen-name = 看不到的音符
chart-note-unseen-fix = 使其可见
chart-tap-behind-drag-or-flick = 此音符在 Drag 或 Flick（{ $other }）之后 { $ms } 毫秒。为前者落下的手指会提前打到此音符，可能失去 Perfect。
chart-tap-behind-drag-or-flick-name = 紧跟 Drag 或 Flick 的 Tap
chart-tap-behind-drag-or-flick-fix = 改为 Drag
chart-playability-more = { $message }（其后还有 { $count } 处。）
chart-playability-fix-all = { $fix }（含其余各处）
chart-playability-totals = 可玩性汇总。{ $totals }
chart-playability-total = { $kind }：{ $count }。

## Totals in the inspector

chart-show-totals = 显示统计与可玩性
chart-totals = 统计
chart-totals-notes = 物量：{ $count }
    Tap { $taps }，Drag { $drags }，Hold { $holds }，Flick { $flicks }
    假音符：{ $fakes }
chart-playability-heading = 可玩性
chart-playability-none = 可玩性检查未发现问题。
chart-playability-next = 跳到下一处。
