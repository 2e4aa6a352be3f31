### The solver, and what it tells a designer.

level-solved-at-most = 至多 { $count } 步可解
level-difficulty-1 = 很简单
level-difficulty-2 = 简单
level-difficulty-3 = 中等
level-difficulty-4 = 困难
level-difficulty-5 = 很难
level-difficulty-explanation = 难度分：{ $points }。每十步计一分；每个用到的按钮、钥匙、门、浮台或传送器（{ $things } 个）计两分；每个导致死局的走法（{ $lockouts } 个）计两分。

## Commands

level-show-without = 显示不用此物的解法
level-hint = 提示
level-show-lockouts = 显示导致死局的走法
level-back-to-winnable = 回到死局之前
level-record = 录制预期解法
level-forget-intended = 清除预期解法
level-step-intended = 录制预期解法
level-step-forget-intended = 清除预期解法

## The list of solutions

level-section-solutions = 解法
level-way-shortest = 最短解法
level-way-best = 已找到的最短解法
level-way-intended = 预期解法
level-way-intended-fails = 预期解法：已无法通关
level-way-shortcut = 绕过预期解法的捷径
level-way-without = 不用“{ $name }”{ $cell }
level-way-lockout = 死局：从 { $cell } 向{ $direction ->
        [Up] 上
        [Right] 右
        [Down] 下
       *[Left] 左
    }
level-way-moves = { $count } 步
level-ways-pending = 正在寻找解法…
level-ways-none = 没有解法。
level-ways-record = 录制你预期的解法，出现捷径时便会得到提醒。
level-ways-undecided = 求解器无法判断是否必需的物件：{ $count } 个
level-lockouts-pending = 正在寻找导致死局的走法…
level-lockouts-partial = 可能还有其他走法导致死局：求解器未能全部判断。
level-lockouts-none = 未发现导致死局的走法。

## During play

level-moves-to-win = 还需 { $count } 步通关
level-moves-to-win-at-most = 至多还需 { $count } 步
level-cannot-be-won = 已无法通关
level-play-recording = 正在录制预期解法
level-play-locked-out = 按 Trowel 的规则，第 { $number } 步导致了死局。按 Shift+Backspace 回到这一步之前。
level-play-hopeless = 按 Trowel 的规则，从这里已无法通关。
level-play-hint = 提示。{ $step }。按 J 走这一步。
level-play-keep-intended = 按 Shift+R 把这些走法保存为预期解法。
level-play-is-intended = 这就是预期解法。
level-no-next-move = 求解器不知道从这里通关的方法。
level-recording-outdated = 试玩期间关卡被修改过，这些走法无法从起点通关。请重新录制。

## Problems

level-undecided = 求解器没有找到解法，也无法证明无解。
level-needless = { $name }：按 Trowel 的规则，不用它也能 { $count } 步通关。
level-shortcut = 可以跳过 { $skipped }：按 Trowel 的规则，有更短的走法可以通关（{ $count } 步，预期解法为 { $intended } 步）。
level-intended-fails = 按 Trowel 的规则，预期解法已无法通关。第 { $number } 步：{ $cause }。
level-intended-blocked = 道路受阻
level-intended-falls-short = 走完后仍有宝石未收集，或有玩家不在终点
level-show-way = 显示走法
level-dead-wire-hidden = 这块普通地面带有动作。按 Trowel 的规则它们会执行，但玩家在这里看不到按钮。
level-dead-wire-no-footing = 按 Trowel 的规则，这些动作永远不会执行，因为玩家无法站在这里。
level-dead-wire-locked = 按 Trowel 的规则，此开关永远不起作用，因为第 { $group } 组中没有开局时可按下的开关。
level-dead-wire-range = 按 Trowel 的规则，`{ $name }` 动作不起作用：它的范围内没有可改变的图块。
level-dead-wire-move = 按 Trowel 的规则，`move` 动作不起作用：浮台需要空的格子，而 ({ $x }, { $y }) 上是：{ $tile }
level-dead-wire-teleport = 按 Trowel 的规则，`teleport` 动作不起作用：({ $x }, { $y }) 处没有别的落点。
level-dead-wire-replace = 按 Trowel 的规则，`replace` 动作不起作用：({ $x }, { $y }) 上永远不会出现它能改变的图块。
level-dead-wire-fix = 移除无效连线

## trowel solve

help-solve-paths = 关卡，或包含关卡的文件夹
solve-no-levels = { $folder } 中没有关卡。
solve-column-file = 文件
solve-column-verdict = 结论
solve-column-moves = 步数
solve-column-shortest = 是否最短
solve-column-difficulty = 难度
solve-solved = 可解
solve-proved = 已证明
solve-not-proved = 未证明
solve-under-rules = 这些结论依据 Trowel 的规则，可能与游戏不同。
