### Packs of levels.
