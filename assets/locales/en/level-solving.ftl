### The solver, and what it tells a designer.

level-solved-at-most = Solved in { $count } moves or fewer
level-difficulty-1 = Very easy
level-difficulty-2 = Easy
level-difficulty-3 = Medium
level-difficulty-4 = Hard
level-difficulty-5 = Very hard
level-difficulty-explanation = Difficulty points: { $points }. One for every ten moves, two for each button, key, door, field or teleporter used ({ $things }), and two for each step that locks a player out ({ $lockouts }).

## Commands

level-show-without = Show Solution Without This
level-hint = Hint
level-show-lockouts = Show Steps That Lock Out
level-back-to-winnable = Take Back the Lock-Out
level-record = Record Intended Solution
level-forget-intended = Forget Intended Solution
level-step-intended = Record intended solution
level-step-forget-intended = Forget intended solution

## The list of solutions

level-section-solutions = Solutions
level-way-shortest = Shortest
level-way-best = Shortest found
level-way-intended = Intended
level-way-intended-fails = Intended: no longer wins
level-way-shortcut = Shortcut past the intended
level-way-without = Without { $name } { $cell }
level-way-lockout = Locks out: { $direction ->
        [Up] up
        [Right] right
        [Down] down
       *[Left] left
    } from { $cell }
level-way-moves = { $count } { $count ->
        [one] move
       *[other] moves
    }
level-ways-pending = Looking for solutions…
level-ways-none = There is no solution.
level-ways-record = Record the solution that you intend, to be told of shortcuts.
level-ways-undecided = Things that the solver could show to be neither needed nor needless: { $count }
level-lockouts-pending = Looking for steps that lock a player out…
level-lockouts-partial = More steps may lock a player out: the solver could not judge them all.
level-lockouts-none = No step was found that locks a player out.

## During play

level-moves-to-win = { $count } { $count ->
        [one] move
       *[other] moves
    } to win
level-moves-to-win-at-most = At most { $count } to win
level-cannot-be-won = Cannot be won now
level-play-recording = Recording the intended solution
level-play-locked-out = Move { $number } locked the players out, by Trowel's rules. Shift+Backspace goes back to before it.
level-play-hopeless = The level cannot be won from here, by Trowel's rules.
level-play-hint = Hint. { $step }. J makes the move.
level-play-keep-intended = Shift+R keeps these moves as the intended solution.
level-play-is-intended = This is the intended solution.
level-no-next-move = The solver knows no way to win from here.
level-recording-outdated = The level was edited during play, and these moves do not win it from the start. Record them again.

## Problems

level-undecided = The solver found no solution, and could not prove that there is none.
level-needless = { $name }: the level can be won without this, in { $count } { $count ->
        [one] move
       *[other] moves
    }, under Trowel's rules.
level-shortcut = { $skipped } can be skipped: a shorter way wins ({ $count } against the intended { $intended } moves), under Trowel's rules.
level-intended-fails = The intended solution no longer wins, under Trowel's rules. At move { $number }, { $cause }.
level-intended-blocked = the way is blocked
level-intended-falls-short = it ends with a gem left or a player off the goal
level-show-way = Show the Moves
level-dead-wire-hidden = This plain floor has actions. Under Trowel's rules they run, though no player can see a button here.
level-dead-wire-no-footing = These actions never run under Trowel's rules, because no player can stand here.
level-dead-wire-locked = This switch never acts under Trowel's rules, because no switch of group { $group } can be pressed at the start.
level-dead-wire-range = The `{ $name }` action does nothing under Trowel's rules: its range holds no tile that it changes.
level-dead-wire-move = The `move` action does nothing under Trowel's rules: a field needs an empty cell, and ({ $x }, { $y }) holds: { $tile }
level-dead-wire-teleport = The `teleport` action does nothing under Trowel's rules: there is nowhere else to land at ({ $x }, { $y }).
level-dead-wire-replace = The `replace` action does nothing under Trowel's rules: ({ $x }, { $y }) never holds a tile that it would change.
level-dead-wire-fix = Remove the Dead Wire

## trowel solve

help-solve-paths = Levels, or folders of levels
solve-no-levels = { $folder } holds no level.
solve-column-file = File
solve-column-verdict = Verdict
solve-column-moves = Moves
solve-column-shortest = Shortest
solve-column-difficulty = Difficulty
solve-solved = Solved
solve-proved = proved
solve-not-proved = not proved
solve-under-rules = These verdicts hold under Trowel's rules. The game's may differ.
