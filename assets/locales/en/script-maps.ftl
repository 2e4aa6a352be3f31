### Tiled and LDtk levels, and exports to the engine.

## Opening a level

format-tmx = Tiled map (XML)
format-tmj = Tiled map (JSON)
format-ldtk = LDtk project
map-kind = Map
map-summary = A Tiled or LDtk level, as the njin engine loads it.
map-menu = Map
map-canvas = Map
map-make-platformer = Make Platformer Scene
map-make-top-down = Make Top-Down Scene
map-show-shapes = Show Collision Shapes
map-show-objects = Show Objects
map-frame = Frame Level
map-offer-title = Play this level
map-offer = Trowel writes a scene around it, with a template for each type of object, and scripts for players, coins, enemies and the like. No file is replaced.
map-offer-nothing = Once the level loads, you can make a scene around it.
map-played-by = Scenes that load it
map-scene-made = Wrote { $files }
map-cannot-show = This level does not load. { $cause }
map-object-count = { $count ->
    [one] 1 object
   *[other] { $count } objects
}
map-level = Level
map-size = Size
map-layers = Layers
map-objects = Objects
map-properties = Properties
map-solid = solid
map-name = Name
map-type = Type
map-position = Position
scene-open-level = Open Its Level
scene-export-tiled = Export as Tiled Map…

## A damaged level

map-not-a-map = This is not a Tiled map.
map-not-a-tileset = This is not a Tiled tileset.
map-not-a-project = This is not an LDtk project, or it has no levels.
map-ends-early = The file ends early.
map-bad-xml = This is not valid XML: { $cause }
map-bad-value = `{ $key }` does not hold the kind of value that belongs there.
map-bad-data = The tiles of layer "{ $name }" are damaged.
map-wrong-count = Layer "{ $name }" holds { $found } cells, where its size calls for { $expected }.
map-too-large = The level has more than the limit of { $cells } cells or { $tiles } tiles.
map-orientation = The engine does not know the orientation "{ $name }".
map-no-such-level = There is no level named "{ $name }". The project has: { $known }
map-no-layers = Level "{ $name }" has no layers.
map-missing-tiles = { $path }, the picture of tileset "{ $name }", is not in the asset root. The engine would leave its tiles out; Trowel draws stand-ins.
map-missing-picture = { $path }, the picture of layer "{ $name }", is not in the asset root.
map-beyond-root = { $path } lies outside the asset root. Make a project of a folder that holds both it and the level.

## What the engine would ignore

map-ldtk-icons = The engine does not have LDtk's built-in icons, so the entities that show one get no sprite from it.
map-zstd = Layer "{ $name }" is empty in the engine, which cannot unpack Zstandard. Choose CSV, zlib or gzip as the map's tile layer format.
map-turned-tiles = Layer "{ $name }" has rotated tiles, which the engine draws unrotated.
map-stray-tiles = Layer "{ $name }" has tiles from a tileset that the engine cannot use. They are left out.
map-image-collection = Tileset "{ $name }" is a collection of images, which the engine cannot use. Put its tiles into one picture.
map-collision-editor = The engine ignores the shapes from the collision editor in tileset "{ $name }". Give those tiles a property `collision`, such as slope_r or one_way.
map-tile-offset = The engine ignores the drawing offset of tileset "{ $name }".
map-transparent-colour = The engine ignores the transparent colour of tileset "{ $name }".
map-unknown-shape = Tile { $tile } of tileset "{ $name }" has the unknown shape "{ $shape }", so it is solid.
map-tile-size = "{ $name }" has tiles of { $tiles } on a grid of { $grid }. The engine lays them out at their own size, so they move.
map-tile-alpha = The engine ignores the opacity of single tiles in layer "{ $name }".
map-parallax = The engine ignores the parallax of layer "{ $name }".
map-repeat = The engine does not repeat the picture of layer "{ $name }".
map-tint = The engine ignores the tint of "{ $name }". Only a tile layer's own counts.
map-object-opacity = The engine ignores the opacity of object layer "{ $name }".
map-layer-property = The engine ignores the property `{ $property }` of layer "{ $name }". It reads only a Boolean `solid`, on a layer of tiles or objects.
map-render-order = The engine ignores the render order "{ $name }".
map-background = The engine ignores the background colour. A scene's clear_color takes its place.
map-background-picture = The engine ignores the background picture { $name }.
map-worlds = The engine does not read the levels of an LDtk project's several worlds.
map-object-template = The engine does not read the template { $name }, so its objects lack what they would get from it. Detach them in Tiled.
map-object-text = The engine does not draw the text of object "{ $name }".
map-object-inherits = Object "{ $name }" gets no class or properties from its tile in the engine. Set them on the object.
map-object-stray-tile = The tile of object "{ $name }" is from a tileset that the engine cannot use.
map-object-stretched = The engine scales object "{ $name }" by its width alone.
map-object-skipped = On an isometric map the engine skips object "{ $name }", which is an ellipse or is rotated.
map-solid-by-name = Layer "{ $name }" is solid because of its name, although its property `solid` is off.
map-solid-scenery = Layer "{ $name }" blocks in the engine, because its name contains collision, collide, solid or wall. If it is only scenery, rename it.
map-solid-not-square = Layer "{ $name }" blocks nothing: only square maps have tile collision.
map-polygon-not-solid = Object "{ $name }" blocks nothing: only rectangles and ellipses get a collider.
map-collider-not-turned = Object "{ $name }" is rotated, and its collider is not.
map-field-taken = The property `{ $property }` of object "{ $name }" is left out, as `self` has its own field of that name.
map-no-such-layer = solid_layers names "{ $name }", and the level has no such layer.
map-no-template = No template is named "{ $name }", so the objects of that type ({ $count }) are only places.
map-not-a-template = The entity "{ $name }" is no template, so the objects of that type ({ $count }) do not spawn it. Tick its `template`.

## A scene as a Tiled map

map-nothing-to-export = The scene has no tilemap, and no entity with a 2D transform.
map-export-needs-picture = A Tiled map needs the size of the tileset "{ $path }", and that picture cannot be loaded.
map-export-bad-tile = A map uses tile { $tile }, which lies outside { $path }.
map-export-fractional = Tiled takes only whole pixels for the tile size, margin and spacing of { $path }.
map-picture-out-of-reach = The map could not name { $path } from there. Export it to the same drive.
map-lost-templates = Templates, which stay in the scene: { $names }
map-lost-scenes = The entities of the other scenes: { $names }
map-lost-parents = The links to their parents: { $names }
map-lost-unplaced = Entities without a 2D transform: { $names }
map-lost-settings = The scene's settings: { $names }
map-lost-layer-names = The names of these layers, which would make them solid in the engine: { $names }
map-lost-tile-size = The grid of these maps, since Tiled has one for all layers. They are right in the engine, and misplaced in Tiled: { $names }
map-lost-of-maps = Components of tilemaps: { $names }
map-lost-components = Components, which the builder for each type must add: { $names }
map-lost-scale = The scale of: { $names }
map-lost-scripts = The attaching of scripts. Each object names its own in the property `script`, for the host to attach: { $names }
map-lost-references = References to entities, which become Tiled's object ids: { $names }
map-lost-fields = Fields that are no number, text or Boolean: { $names }

## A dialogue as the engine's dialog

format-njin-dialog = njin dialog
dialogue-to-njin = Export as njin Dialog…
njin-lost-conditions = The testing of conditions. They are written as text, and all hold unless the host tests them. In: { $names }
njin-lost-events = The carrying out of cues, runs and assignments. Those of a page are joined into its `event` for the host. In: { $names }
njin-lost-timing = The indices, durations and waits of cues and runs. All fire as a page opens. In: { $names }
njin-lost-variables = Variables and their first values, which the host must keep: { $names }
njin-lost-placeholders = Placeholders, which the engine shows as they are written: { $names }
njin-lost-lines = The shared page of lines with different conditions. Each gets its own. In: { $names }
njin-lost-nesting = Nested options. Their question is shown again on a page of its own. In: { $names }
njin-lost-empty-pages = Choices and events that have no text to go with get an empty page, which waits for the player. In: { $names }
njin-lost-discarded = Statements that Mortar's compiler discards too. In: { $names }
njin-lost-silent-nodes = Nodes that say nothing. Jumps go past them, and the host cannot start there: { $names }
njin-lost-keys = Texts that begin with @, which the engine looks up in its language files. In: { $names }
njin-lost-wrapping = The wrapping of long texts without spaces. Add line breaks to them. In: { $names }

## Where the engine differs

scene-parent-3d = The engine has no parents in 3D, so there this entity would not follow "{ $name }". Give it a position in the world, or move it from a script.
scene-parent-unplaced = The engine destroys this entity, because its parent "{ $name }" has no 2D transform.
script-wants-point2 = this must be a vec2 or a table of numbers
script-wants-point3 = this must be a vec3 or a table of numbers
script-lights-not-shown = the engine takes more lights once lights_max is raised, but Trowel shows only the first { $limit }
script-model-draco = it is compressed with Draco, which Trowel cannot unpack. Export it without compression
script-model-extension = it needs the glTF extension { $name }, which Trowel lacks. Export it without that
