### Tiled and LDtk levels, and exports to the engine.
