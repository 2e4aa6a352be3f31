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
