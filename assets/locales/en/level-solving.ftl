### The solver, and what it tells a designer.

level-solved-at-most = Solved in { $count } moves or fewer
level-difficulty-1 = Very easy
level-difficulty-2 = Easy
level-difficulty-3 = Medium
level-difficulty-4 = Hard
level-difficulty-5 = Very hard
level-difficulty-explanation = Difficulty points: { $points }
