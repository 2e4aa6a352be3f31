### Completion, references and lints across files.
