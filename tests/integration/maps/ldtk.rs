//! Reading LDtk's projects.

use serde_json::{Value, json};

use super::{Folder, tiles_of};
use crate::support::trowel;

const WORLD: &str = "assets/world.ldtk";

fn cave() -> Value {
    let tile = |x: u32, source: [u32; 2], flips: u32| json!({"px": [x, 16], "src": source, "f": flips, "t": 0, "a": 1});
    json!({"identifier": "Cave", "pxWid": 48, "pxHei": 32, "bgRelPath": null,
    "fieldInstances": [{"__identifier": "music", "__value": "drips"}],
    "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__pxTotalOffsetX": 2, "__tilesetDefUid": null, "entityInstances": [
            {"iid": "a-1", "__identifier": "Bat", "px": [16, 32], "__pivot": [0.5, 1], "width": 8, "height": 12,
             "__tile": {"tilesetUid": 7, "x": 64, "y": 32, "w": 16, "h": 16},
             "fieldInstances": [{"__identifier": "speed", "__value": 3}, {"__identifier": "home", "__value": {"cx": 1, "cy": 2}},
                                {"__identifier": "loot", "__value": null}]}]},
        {"__identifier": "Moss", "__type": "Tiles", "__gridSize": 16, "__opacity": 0.5, "__tilesetDefUid": 7, "overrideTilesetUid": null,
         "gridTiles": [tile(0, [16, 16], 3), tile(0, [32, 0], 0)]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "layerDefUid": 1, "__tilesetDefUid": 7,
         "intGridCsv": [0, 0, 0, 1, 2, 0], "autoLayerTiles": [tile(32, [0, 0], 0)]},
    ]})
}

fn folder() -> Folder {
    let folder = Folder::with("");
    let project = json!({
        "defs": {
            "tilesets": [{"uid": 7, "identifier": "Tiles", "relPath": "art/tiles.png", "pxWid": 128, "tileGridSize": 16,
                          "enumTags": [{"enumValueId": "One_way", "tileIds": [9]}], "customData": [{"tileId": 2, "data": "slope_r"}]},
                         {"uid": 8, "identifier": "Icons", "relPath": null}],
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": null}, {"value": 2, "identifier": "empty"}]}],
        },
        "levels": [cave(), {"identifier": "Far", "layerInstances": null, "externalRelPath": "world/Far.ldtkl"}],
        "worlds": [],
    });
    folder.write(WORLD, project.to_string());
    folder
}

#[test]
fn layers_are_built_from_the_bottom_and_stacked_tiles_spill_into_further_tilemaps() {
    let level = folder().load(WORLD, "").unwrap();
    assert_eq!(
        tiles_of(&level),
        ["0,1=1 1,1=2", "2,1=0", "0,1=9xy", "0,1=2"]
    );
    let looks: Vec<_> = level
        .maps()
        .map(|map| (map.layer, map.visible, map.tint[3]))
        .collect();
    assert_eq!(
        looks,
        [
            (0, false, 1.0),
            (0, true, 1.0),
            (1, true, 0.5),
            (2, true, 0.5)
        ]
    );
    assert_eq!(
        json!(level.maps().last().unwrap().shapes),
        json!({"2": "slope_r", "9": "one_way"})
    );
    assert_eq!(
        (&level.properties["music"], &level.problems[..]),
        (&json!("drips"), &[][..])
    );
}

#[test]
fn the_values_of_an_int_grid_block_and_entities_get_their_fields() {
    let folder = folder();
    folder.write(
        "bat.lua",
        "return { loot = 'none', on_start = function(self) bat = self end }",
    );
    let game = folder.play(json!({"level": WORLD, "entities": [{"name": "Bat", "template": true, "script": {"path": "bat.lua"}}]}));
    let blocks = |x: u32| game.ask(&format!("#njin.overlap_point(vec2({x}, 24))"));
    assert_eq!([blocks(8), blocks(24), blocks(40)], ["1", "0", "0"]);
    assert_eq!(
        game.ask("bat.speed, bat.home.cy, bat.loot == 'none', njin.position(find('a-1'))"),
        "3, 2, true, vec2(18, 26)"
    );
    assert_eq!(game.0.drawing(Default::default()).quads.len(), 4);
}

#[test]
fn a_level_is_chosen_by_name_and_may_lie_in_a_file_of_its_own() {
    let folder = folder();
    let outcome = trowel(&[&"check", &folder.path(WORLD)]);
    assert!(
        outcome.code == 1
            && outcome.stdout.contains("Far")
            && outcome.stdout.contains("assets/world/Far.ldtkl"),
        "{}",
        outcome.stdout
    );
    folder.write(
        "assets/world/Far.ldtkl",
        cave().to_string().replace("48", "80"),
    );
    assert_eq!(folder.load(WORLD, "Far").unwrap().size.x, 80.0);
    assert_eq!(trowel(&[&"check", &folder.path(WORLD)]).code, 0);
    let refusal = folder.load(WORLD, "Near").err().unwrap().message;
    assert!(refusal.contains("\"Near\"") && refusal.contains("Cave, Far"));
}

#[test]
fn built_in_icons_are_one_warning_and_the_colour_that_every_level_has_is_none() {
    let folder = folder();
    let entity =
        |kind: &str| json!({"iid": kind, "__identifier": kind, "__tile": {"tilesetUid": 8}});
    let far = json!({"__bgColor": "#40465B", "layerInstances": [
        {"__type": "Entities", "entityInstances": [entity("Chest"), entity("Door")]}]});
    folder.write("assets/world/Far.ldtkl", far.to_string());
    let printed = trowel(&[&"check", &folder.path(WORLD)]).stdout;
    assert!(
        printed.lines().count() == 1 && printed.contains("built-in icons"),
        "{printed}"
    );
}

#[test]
fn every_level_of_a_large_project_is_checked_even_if_the_first_is_damaged() {
    let folder = folder();
    let room = |number| json!({"identifier": format!("Room{number}"), "layerInstances": []});
    let mut levels: Vec<Value> = (0..5000).map(room).collect();
    levels[0]["layerInstances"] = Value::Null;
    levels[4999]["bgRelPath"] = "sky.png".into();
    let file = folder.write(WORLD, json!({"levels": levels}).to_string());
    let printed = trowel(&[&"check", &file]).stdout;
    let has_line = |words: [&str; 2]| {
        (printed.lines()).any(|line| words.iter().all(|word| line.contains(word)))
    };
    assert!(
        has_line(["error", "Room0"]) && has_line(["Room4999", "sky.png"]),
        "{printed}"
    );
}
