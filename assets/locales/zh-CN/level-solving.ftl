### The solver, and what it tells a designer.

level-solved-at-most = 至多 { $count } 步可解
level-difficulty-1 = 很简单
level-difficulty-2 = 简单
level-difficulty-3 = 中等
level-difficulty-4 = 困难
level-difficulty-5 = 很难
level-difficulty-explanation = 难度分：{ $points }
