## Passages, the arrangement and patterns.
