## Refusals

dialogue-name-taken = The name { $name } is taken.
dialogue-name-reserved = `{ $name }` is a reserved word in Mortar.
dialogue-name-invalid = A name may hold only the letters A to Z, digits and underscores, and cannot start with a digit.
dialogue-change-refused = That change cannot be made here. If there is a syntax error, mend it first.
dialogue-would-be-lost = That change was not made. { $loss }
dialogue-cue-not-alone = In source, a cue whose place comes from a variable must be the only cue of its text.
dialogue-carrier-needed = An assignment takes effect with the text after it, so this text has to stay there. It may be empty.

## Files that cannot be read or compiled

dialogue-too-old = This file was compiled by a Mortar older than 0.4: its nodes have `texts` in place of `content`. Compile its source again.
dialogue-too-deep = The script is nested deeper than the limit of { $limit } levels.
dialogue-condition-too-long = This condition has more than the limit of { $limit } operators.
dialogue-unclosed-string = This string has no closing quote. The missing quote may belong to an earlier one.
dialogue-bad-character = The character { $character } can stand only in a string or a comment.
dialogue-foreign-quote = { $character } does not open a string. Mortar needs the straight quote " at both ends.
dialogue-inner-quote = This quote ends the string early. Put a backslash before a quote that is part of the text, or use “ and ” there.
dialogue-option-test = In Mortar an option's condition is one function or name, with no comparison, ! or &&. Name a function that the game answers, such as can_pay().
dialogue-comment-swallows = The compiler does not take `**/` for the end of this comment, and drops the code after it. End the comment with a single star.
dialogue-bom = This file starts with a byte order mark (BOM), which the official compiler and the runtime refuse. Trowel's own export leaves it out.
dialogue-bom-fix = Remove the BOM
dialogue-compiler-crash = The Mortar compiler cannot read this string. It fails on a comma inside a quoted argument, and on lines indented with different kinds of space.

## Names and types

dialogue-place-node = node { $name }
dialogue-missing-node = There is no node named { $name }.
dialogue-missing-function = There is no function named { $name }.
dialogue-missing-event = There is no event or timeline named { $name }.
dialogue-duplicate-node = An earlier node is also named { $name }, so this one is never reached.
dialogue-duplicate-name = The name { $name } is declared more than once.
dialogue-unknown-item = Items of type `{ $kind }` are not known. This one is kept, but not played.
dialogue-unknown-type = { $name } is not String, Number, Bool or an enum of this file.
dialogue-unknown-variant = { $owner } has no variant named { $name }.
dialogue-wrong-type = `{ $what }` needs a { $wanted } here, not a { $found }.
dialogue-string-gets-other = { $name } is a String, but the game will read this value as a number or a Boolean.
dialogue-assigns-constant = { $name } is a constant, so it cannot be assigned.
dialogue-argument-count = { $name } takes { $wanted } { $wanted ->
        [one] argument
       *[other] arguments
    }, not { $found }.
dialogue-cue-past-end = The cue { $cue } is at { $index }, past the { $length } characters of its text, so a typewriter never fires it.

## What the compiler discards

dialogue-lost-in-if = The compiler discards choices, runs and branches inside `if`.
dialogue-lost-cues = The compiler discards the cues of a text inside `if`.
dialogue-lost-outer-condition = A line inside two `if`s keeps only the inner condition. Join the two with `&&`.
dialogue-lost-arguments = The compiler discards the arguments of `with run`.
dialogue-lost-assignment = No text follows this assignment in its block, so the compiler discards it. An empty text is enough.
dialogue-late-assignment = This assignment takes effect only with the next text of its block, after the `if` or choice below. Put a text, even an empty one, directly after it.
dialogue-lost-nested-call = The compiler does not keep a call that is the argument of another call.
dialogue-lost-chain = A run of this event does only the first of its actions.
dialogue-lost-timeline-index = The compiler discards `with` on a run in a timeline.
dialogue-lost-ending = `-> { $word }` after a node compiles to nothing. The dialogue ends here with or without it.

## Where the reference runtime differs

dialogue-runtime-earlier-choice = The reference runtime offers only a node's last choice, and skips this one.
dialogue-runtime-choice-first = With no text before this choice, the reference runtime shows the next text with the options, and `break` skips it.
dialogue-runtime-lines-joined = The reference runtime puts the lines before and after this on one page.
dialogue-runtime-index-without-text = A run with an index needs a text directly after it, or the reference runtime drops it.
dialogue-runtime-index-before-line = The reference runtime drops a run with an index before a line. Make that line a text.
dialogue-runtime-passes-name = The reference runtime gives the function the word "{ $name }", not the value of { $name }.
dialogue-runtime-compares-test = The reference runtime cannot compare the result of a test, and may go the other way. Use the test by itself, or with `!`.
dialogue-runtime-compares-undeclared = The reference runtime may go the other way when a call is compared with a name that is not declared. Declare the variable.
dialogue-runtime-run-without-text = The reference runtime starts only runs that follow a text, so this one never starts. Put it between two texts.
dialogue-runtime-run-at-end = The reference runtime closes the dialogue before this run starts. Put a text after it, or lead on to another node.
dialogue-runtime-timeline-in-row = The reference runtime skips a timeline in a row of runs.
dialogue-runtime-nested-timeline = The reference runtime skips a timeline inside a timeline.
dialogue-runtime-skips-next = After an `if` that ends by only assigning, the reference runtime skips the next conditional text.
dialogue-runtime-when-variable = The reference runtime looks for a function after `when`, never a variable, so this option stays closed.
dialogue-runtime-line-cues = The reference runtime never fires the cues of a line. Make it a text.
dialogue-runtime-node-branch = The reference runtime ignores a branch declared in a node. Declare it among the definitions.
dialogue-runtime-enum-selector = The reference runtime needs the name of a variable in `branch<…>`, not of an enum.
dialogue-runtime-assigns-name = The reference runtime assigns the name of this variable, not its value.
dialogue-runtime-assigns-fraction = The reference runtime stores a number with a fraction as a string, so `<` and `>` fail on it.
dialogue-runtime-assigns-spelling = The reference runtime stores this string as a number or a Boolean.
dialogue-runtime-split-argument = The reference runtime splits this call's argument at its spaces.
dialogue-runtime-retested = The reference runtime tests a condition that starts with `!` again for each text, and this block changes it.
dialogue-runtime-stale = The reference runtime still goes by its last result for `{ $condition }` here, though that has changed since.

## Exploring and saved playthroughs

dialogue-never-node = Only options that can never be chosen, or endings that are never reached, lead to this node.
dialogue-never-option = This option's condition never holds, so it can never be chosen.
dialogue-never-item = No path gets here, so this never appears, unless the game changes a variable that the dialogue also sets.
dialogue-dead-end = A player can get here with every option closed.
dialogue-no-way-out = Once in { $name }, no choice leads to an end.
dialogue-explore-budget = There are too many paths to try them all (the limit is { $limit } steps), so unreachable lines and loops are not reported.
dialogue-saved-fails = The playthrough "{ $name }" no longer plays. { $reason }
dialogue-saved-option-unmet = The option "{ $text }" is closed: it needs { $condition }.
dialogue-saved-option-gone = The option "{ $text }" is not offered.
dialogue-saved-ends-early = The dialogue ends before the option "{ $text }".
dialogue-saved-goes-on = It asks for another choice where it used to end.
dialogue-play-missing-node = There is no node named { $name }.
dialogue-play-dead-end = Dead end: every option is closed.
dialogue-play-loop = Endless loop: { $name } is reached again with nothing changed and no choice on the way.
