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
cli-no-route = { $from } cannot be converted to { $to }.
