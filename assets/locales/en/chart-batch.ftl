## Edits of many notes, events and lines at once.
