cli-output-failed = The results could not be written: { $cause }.
cli-check-summary = { $files } { $files ->
        [one] file
       *[other] files
    } checked: { $errors } { $errors ->
        [one] error
       *[other] errors
    }, { $warnings } { $warnings ->
        [one] warning
       *[other] warnings
    }.
cli-check-unreadable = { $summary } { $count } could not be read.
cli-unknown-format = the formats are { $known }
cli-format-unclear = The name { $file } does not say which format to write. Give it with --to.
cli-would-replace-source = { $file } is the file being converted. Choose another name for the result.
cli-lost = lost: { $loss }
cli-needs-force = { $file } exists, and the result loses what is listed above. To replace it all the same, add --force.
play-wrong-kind = Only a dialogue can be played. This is: { $kind }.
play-option-closed = Option { $number }, "{ $text }", is closed.
play-ended = The dialogue has ended, so option { $number } of --choose is left over.
play-no-such-option = There is no option { $number }: this choice has 1 to { $count }.
solve-wrong-kind = Only a level can be solved, and { $file } is of another kind: { $kind }.
solve-move = Player { $player }: { $direction ->
        [Up] up
        [Right] right
        [Down] down
       *[Left] left
    }
solve-pick = , to ({ $x }, { $y })
