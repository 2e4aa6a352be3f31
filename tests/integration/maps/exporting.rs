//! A scene as a Tiled map.

use glam::vec2;
use serde_json::{Value, json};
use trowel::stage::level::LevelOptions;

use super::{Folder, PICTURE, tiles_of};
use crate::support::{Outcome, read, trowel};

fn convert(folder: &Folder, entities: Value) -> Outcome {
    let scene = folder.write_scene(json!({"actions": {"jump": "space"}, "entities": entities}));
    folder.write("assets/maps/.keep", "");
    trowel(&[&"convert", &scene, &folder.path("assets/maps/out.tmj")])
}

#[test]
fn maps_and_entities_come_back_as_they_were_and_the_rest_is_listed() {
    let folder = Folder::with("");
    let picture = "assets/art/tiles.png";
    let outcome = convert(
        &folder,
        json!([
            {"name": "ground", "transform": {"position": [3, 4]}, "collider": {"shape": "tiles"},
             "tilemap": {"tileset": picture, "layer": 2, "shapes": {"2": "slope_r"}, "rows": [". 2x", "1y 0"]}},
            {"name": "wallpaper", "transform": {}, "tilemap": {"tileset": "trowel:tiles.png", "tint": [1, 0, 0, 0.5], "rows": ["7"]}},
            {"name": "coin3", "transform": {"position": [40, 8], "rotation": 90, "scale": 2}, "sprite": {"texture": picture, "source": [16, 32, 16, 16]},
             "script": {"path": "coin.lua", "fields": {"value": 5, "weight": 0.1, "say": "\"hi\"", "aim": {"$vec2": [1, 2]}}}},
            {"name": "lift", "transform": {"position": [10, 10]}, "path_mover": {"points": [[10, 10], [10, 50]], "speed": 20}},
            {"name": "crate", "transform": {"position": [100, 50]}, "collider": {"size": [20, 10]}},
            {"name": "bat", "template": true, "transform": {}},
        ]),
    );
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    for lost in [
        "stay in the scene: bat",
        "settings: actions",
        "coin3.aim",
        "solid in the engine: wallpaper",
        "coin.lua",
    ] {
        assert!(outcome.stderr.contains(lost), "{lost}: {}", outcome.stderr);
    }
    assert_eq!(
        std::fs::read(folder.path("assets/maps/trowel-tiles.png")).unwrap(),
        PICTURE
    );
    assert!(read(&folder.path("assets/maps/out.tmj")).contains("\"../art/tiles.png\""));

    let level = folder.load("assets/maps/out.tmj", "").unwrap();
    assert_eq!(level.problems, []);
    assert_eq!(tiles_of(&level), ["0,0=7", "1,0=2x 0,1=1y 1,1=0"]);
    let solid: Vec<_> = level
        .layers
        .iter()
        .map(|layer| layer.is_solid(&LevelOptions::default()))
        .collect();
    assert_eq!(solid, [false, true, true, false]);
    let ground = &level.layers[1].tiles()[0];
    assert_eq!(
        (ground.origin, json!(ground.map.shapes)),
        (vec2(3.0, 4.0), json!({"2": "slope_r"}))
    );
    assert_eq!(level.maps().next().unwrap().tint, [1.0, 0.0, 0.0, 0.5]);
    let [obstacle, coin, lift] = level.objects().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (obstacle.transform.position, obstacle.size),
        (vec2(100.0, 50.0), vec2(20.0, 10.0))
    );
    assert_eq!(
        (
            &*coin.type_name,
            coin.transform.position.round(),
            coin.transform.scale
        ),
        ("coin", vec2(40.0, 8.0), 2.0)
    );
    assert_eq!(
        coin.sprite.as_ref().unwrap().source,
        [16.0, 32.0, 16.0, 16.0]
    );
    assert_eq!(
        json!(coin.properties),
        json!({"script": "coin.lua", "say": "\"hi\"", "value": 5, "weight": 0.1})
    );
    assert_eq!(
        (&lift.points[..], &lift.properties["speed"]),
        (&[vec2(0.0, 0.0), vec2(0.0, 40.0)][..], &json!(20))
    );
}

#[test]
fn cells_left_of_the_origin_keep_their_numbers() {
    let folder = Folder::with("");
    let map =
        json!({"tileset": "assets/art/tiles.png", "first_cell": [-17, -1], "rows": ["1 2", "3"]});
    assert_eq!(
        convert(&folder, json!([{"transform": {}, "tilemap": map}])).code,
        0
    );
    let level = folder.load("assets/maps/out.tmj", "").unwrap();
    assert_eq!(tiles_of(&level), ["-17,-1=1 -16,-1=2 -17,0=3"]);
}

#[test]
fn a_map_that_tiled_could_not_show_is_refused() {
    for (tileset, side, row, words) in [
        ("gone.png", 16.0, "1", "gone.png"),
        ("trowel:tiles.png", 16.0, "24", "tile 24"),
        ("trowel:tiles.png", 7.5, "1", "whole pixels"),
        ("trowel:tiles.png", 0.0, "1", "whole pixels"),
    ] {
        let folder = Folder::with("");
        let outcome = convert(
            &folder,
            json!([{"transform": {}, "tilemap": {"tileset": tileset, "tile_size": [side, side], "rows": [row]}}]),
        );
        assert!(
            outcome.code == 1 && outcome.stderr.contains(words),
            "{}",
            outcome.stderr
        );
        assert!(!folder.path("assets/maps/out.tmj").exists());
    }
}
