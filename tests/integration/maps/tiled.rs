//! Reading Tiled's maps.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::vec2;
use serde_json::json;
use trowel::document::{Place, Severity};
use trowel::stage::level::{Level, LevelOptions};
use trowel::stage::world::tilemap::TileShape;

use super::{Folder, LEVEL, PICTURE, layer, map_with, objects, tiles_of};
use crate::support::trowel;

const IDS: [u32; 8] = [0, 1, 0, 3 | 1 << 31, 5 | 1 << 30, 0, 0, 2];
const TILES: &str = "1,0=0 3,0=2x 0,1=4y 3,1=1";

fn read(map: &str) -> Level {
    Folder::with(map).load(LEVEL, "").unwrap()
}

fn packed(compression: &str) -> String {
    let plain: Vec<u8> = IDS.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut bytes = Vec::new();
    let mut packer: Box<dyn Write> = match compression {
        "zlib" => Box::new(ZlibEncoder::new(&mut bytes, Compression::default())),
        "gzip" => Box::new(GzEncoder::new(&mut bytes, Compression::default())),
        _ => Box::new(&mut bytes),
    };
    packer.write_all(&plain).unwrap();
    drop(packer);
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn xml_with_data(data: &str) -> String {
    map_with(&format!(
        r#"<layer name="a" width="4" height="2">{data}</layer>"#
    ))
}

fn json_with(mut layer: serde_json::Value) -> String {
    layer["type"] = json!("tilelayer");
    (layer["width"], layer["height"]) = (json!(4.0), json!(2));
    json!({"layers": [layer], "tilewidth": 16, "tileheight": 16, "width": 4, "height": 2,
        "tilesets": [{"firstgid": 1, "source": "sets\\ground.tsx"}]})
    .to_string()
}

#[test]
fn every_encoding_in_either_spelling_gives_the_same_tiles() {
    let csv = IDS.map(|id| id.to_string()).join(",\r\n");
    let elements = IDS.map(|id| {
        if id == 0 {
            "<tile/>".to_owned()
        } else {
            format!("<tile gid='{id}'/>")
        }
    });
    let mut maps = vec![
        format!("\u{feff}{}", map_with(&layer("a", &csv))),
        xml_with_data(&format!("<data>{}</data>", elements.concat())),
        xml_with_data(&format!(
            r#"<data encoding="csv"><chunk x="0" y="0" width="4" height="2">{csv}</chunk></data>"#
        )),
        json_with(json!({"data": IDS})),
        json_with(json!({"chunks": [{"x": 0, "y": 0, "width": 4, "height": 2, "data": IDS}]})),
    ];
    for compression in ["", "zlib", "gzip"] {
        let text = packed(compression);
        maps.push(xml_with_data(&format!(
            "<data encoding='base64' compression='{compression}'>\n {text}\n</data>"
        )));
        maps.push(json_with(
            json!({"encoding": "base64", "compression": compression, "data": text}),
        ));
    }
    for map in maps {
        let level = read(&map);
        assert_eq!(tiles_of(&level), [TILES], "{map}");
        assert_eq!(
            (level.size, &level.problems[..]),
            (vec2(64.0, 32.0), &[][..])
        );
        let tilemap = level.maps().next().unwrap();
        assert_eq!(tilemap.tileset, "assets/art/tiles.png");
        let shapes = [
            (2, TileShape::SlopeR),
            (4, TileShape::OneWay),
            (7, TileShape::None),
        ];
        assert_eq!(tilemap.shapes, shapes.into());
    }
}

#[test]
fn groups_hand_down_offset_opacity_and_visibility_and_each_tileset_gets_a_tilemap() {
    let level = read(&map_with(&format!(
        r##"<tileset firstgid="25" name="second" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="art/tiles.png"/></tileset>
        {}<group offsetx="5" opacity="0.5" visible="0"><objectgroup/>
        <layer width="4" height="2" offsetx="1" offsety="2" opacity="0.5" tintcolor="#ff0000"><data encoding="csv">1,26,0,0,0,0,0,0</data></layer></group>"##,
        layer("empty", "0,0,0,0,0,0,0,0")
    )));
    assert_eq!(tiles_of(&level), ["0,0=0", "1,0=1"]);
    for tiles in level.layers[2].tiles() {
        let map = &tiles.map;
        assert_eq!(
            (tiles.origin, map.layer, map.tint, map.visible),
            (vec2(6.0, 2.0), 2, [1.0, 0.0, 0.0, 0.25], false)
        );
    }
    assert_eq!(
        level.maps().map(|map| map.spacing).collect::<Vec<_>>(),
        [0.0, 2.0]
    );
}

#[test]
fn a_layer_is_solid_by_its_property_or_its_name_unless_the_scene_lists_the_solid_ones() {
    let marked = |name: &str, value: &str| {
        format!(
            r#"<objectgroup name="{name}"><properties><property name="solid" type="bool" value="{value}"/></properties></objectgroup>"#
        )
    };
    let level = read(&map_with(
        &[
            marked("a", "true"),
            marked("b", "false"),
            marked("BackWALLs", "false"),
        ]
        .concat(),
    ));
    let solid = |options| {
        level
            .layers
            .iter()
            .map(|layer| layer.is_solid(options))
            .collect::<Vec<_>>()
    };
    let listed = LevelOptions {
        solid_layers: vec!["b".into()],
        ..LevelOptions::default()
    };
    let unlisted = LevelOptions::default();
    assert_eq!(solid(&unlisted), [true, false, true]);
    assert_eq!(solid(&listed), [false, true, false]);
}

#[test]
fn objects_stand_where_the_engine_puts_them() {
    let level = read(&map_with(&objects(
        r#"<object x="10" y="20" width="8" height="4"/>
        <object x="10" y="20" width="8" height="4" rotation="90"/>
        <object x="10" y="20" class="door"><point/></object>
        <object x="10" y="20"><polygon points="0,0 4,-2.5"/></object>
        <object x="10" y="20" width="32" height="32" gid="2147483658"/>"#,
    )));
    let all: Vec<_> = level.objects().collect();
    let positions: Vec<_> = all
        .iter()
        .map(|object| object.transform.position.round().to_array())
        .collect();
    assert_eq!(
        positions,
        [
            [14.0, 22.0],
            [8.0, 24.0],
            [10.0, 20.0],
            [10.0, 20.0],
            [26.0, 4.0]
        ]
    );
    assert_eq!(all[2].type_name, "door");
    assert_eq!(
        (&all[3].points[..], all[3].is_closed),
        (&[vec2(0.0, 0.0), vec2(4.0, -2.5)][..], true)
    );
    let sprite = all[4].sprite.as_ref().unwrap();
    assert_eq!(
        (sprite.source, sprite.flip_x, all[4].transform.scale),
        ([16.0; 4], true, 2.0)
    );
}

#[test]
fn maps_that_are_not_square_are_laid_out_as_in_tiled_and_block_nothing() {
    for (header, size, corner) in [
        (r#""isometric""#, [48.0, 48.0], [16.0, 24.0]),
        (
            r#""staggered" staggeraxis="y" staggerindex="odd""#,
            [72.0, 24.0],
            [40.0, 8.0],
        ),
        (
            r#""hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8""#,
            [52.0, 40.0],
            [24.0, 24.0],
        ),
    ] {
        let map = map_with(&layer("walls", "0,0,0,0,0,0,1,0")).replace(r#""orthogonal""#, header);
        let folder = Folder::with(&map);
        assert_eq!(
            folder.load(LEVEL, "").unwrap().size.to_array(),
            size,
            "{header}"
        );
        let game = folder.play(json!({"level": LEVEL}));
        assert_eq!(
            game.0.drawing(Default::default()).quads[0].corners[0].to_array(),
            corner,
            "{header}"
        );
        let middle = format!("vec2({} + 8, {} + 8)", corner[0], corner[1]);
        assert_eq!(
            game.ask(&format!("njin.tile_cell(find('walls'), {middle})")),
            "2, 1"
        );
        assert_eq!(game.ask(&format!("#njin.overlap_point({middle})")), "0");
        assert!(game.complaints()[0].contains("blocks nothing"));
    }
}

#[test]
fn each_thing_that_the_engine_ignores_is_one_warning() {
    let tileset = |attributes: &str, inner: &str| {
        format!(r#"<tileset firstgid="30" name="t" {attributes}>{inner}</tileset>"#)
    };
    let pictured = |inner: &str| tileset("", &format!(r#"<image source="art/tiles.png"/>{inner}"#));
    let solid = |inner: &str| objects(inner).replace("things", "collision");
    for (part, words) in [
        (layer("Wall_shadows", "1,0,0,0,0,0,0,0"), "only scenery"),
        (layer("a", "536870913,536870913,0,0,0,0,0,0"), "rotated tiles"),
        (layer("a", "AAAA").replace("csv", r#"base64" compression="zstd"#), "Zstandard"),
        (tileset("", r#"<tile id="0"><image source="a.png"/></tile>"#), "collection of images"),
        (tileset(r#"tilewidth="32""#, r#"<image source="art/tiles.png"/>"#), "32×16 on a grid of 16×16"),
        (tileset("", r#"<image source="art/tiles.png" trans="ff00ff"/>"#), "transparent colour"),
        (pictured(r#"<tileoffset x="2" y="0"/>"#), "drawing offset"),
        (pictured(r#"<tile id="0"><objectgroup><object/></objectgroup></tile>"#), "collision editor"),
        (pictured(r#"<tile id="3"><properties><property name="shape" value="ramp"/></properties></tile>"#), "Tile 3 of tileset \"t\" has the unknown shape \"ramp\""),
        (pictured(r#"<tile id="0" type="coin"/>"#) + &objects(r#"<object gid="30"/>"#), "no class or properties"),
        (r#"<imagelayer parallaxx="0.5"/>"#.to_owned(), "parallax"),
        (r#"<imagelayer repeatx="1"/>"#.to_owned(), "does not repeat"),
        (r##"<group tintcolor="#ff0000"/>"##.to_owned(), "tint"),
        (r#"<group><properties><property name="solid" type="bool" value="true"/></properties></group>"#.to_owned(), "property `solid`"),
        (objects(r#"<object template="bat.tx"/><object template="bat.tx"/>"#), "template bat.tx"),
        (objects("<object><text>Hello</text></object>"), "text of object"),
        (objects(r#"<object gid="1" width="16" height="32"/>"#), "width alone"),
        (solid(r#"<object><polygon points="0,0 1,1 0,1"/></object>"#), "only rectangles and ellipses"),
        (solid(r#"<object width="4" height="4" rotation="30"/>"#), "its collider is not"),
    ] {
        let folder = Folder::with(&map_with(&part));
        let path = folder.path(LEVEL);
        let problems = trowel::formats::open(&path).unwrap().document.snapshot().problems(Some(&path));
        let [only] = &problems[..] else { panic!("{part}: {problems:?}") };
        assert!(only.severity == Severity::Warning && only.message.contains(words), "{part}: {only:?}");
    }
}

#[test]
fn a_damaged_map_is_refused_with_its_place_and_cause() {
    let sound = map_with(&layer("a", "1,1,1,1,1,1,1,1"));
    for (map, line, words) in [
        (sound[..sound.len() - 7].to_owned(), Some(4), "ends early"),
        (
            sound.replace("</layer>", "</lair>"),
            Some(4),
            "not valid XML",
        ),
        (
            sound.replace("tilewidth=\"16\"", "tilewidth=\"wide\""),
            Some(2),
            "`tilewidth`",
        ),
        (
            sound.replace("1,1<", "1,x<"),
            None,
            "tiles of layer \"a\" are damaged",
        ),
        (
            sound.replace("orthogonal", "round"),
            None,
            "orientation \"round\"",
        ),
        (
            sound.replace("tileheight=\"16\"", "tileheight=\"0\""),
            None,
            "tileheight",
        ),
        (
            xml_with_data(r#"<data encoding="base64" compression="zlib">AAAA</data>"#),
            None,
            "damaged",
        ),
        (
            map_with(&("<group>".repeat(5000) + &"</group>".repeat(5000))),
            Some(4),
            "nested deeper",
        ),
        ("<tileset/>".to_owned(), None, "not a Tiled map"),
        ("{}".to_owned(), None, "not a Tiled map"),
        (
            "{\n\"layers\": [\n{\"name\": 3}]}".to_owned(),
            Some(3),
            "`layers[0].name`",
        ),
        ("{\n\"layers\": [".to_owned(), Some(2), "ends early"),
        (" ".to_owned(), None, "empty"),
    ] {
        let problem = Folder::with(&map)
            .load(LEVEL, "")
            .err()
            .unwrap_or_else(|| panic!("{words}"));
        let found_line = if let Place::Text { line, .. } = problem.place {
            Some(line)
        } else {
            None
        };
        assert!(
            problem.message.contains(words) && found_line == line,
            "{words}: {problem:?}"
        );
    }
}

#[test]
fn a_map_with_any_one_number_made_absurd_still_loads_or_is_refused_and_is_drawn() {
    let things =
        objects(r#"<object id="1" gid="1" x="1" y="1" width="16" height="16" rotation="1"/>"#);
    let inline = super::TILESET
        .split_once('\n')
        .unwrap()
        .1
        .replace("../", "")
        .replace("<tileset ", "<tileset firstgid=\"1\" ");
    let numbers = regex::Regex::new(r"\d+").unwrap();
    let folder = Folder::with("");
    for orientation in ["orthogonal", "isometric", "hexagonal"] {
        let sound = map_with(&(inline.clone() + &layer("walls", "17,3,0,0,0,0,0,1") + &things))
            .replace("orthogonal", orientation);
        for (found, absurd) in numbers
            .find_iter(&sound)
            .zip(["4294967295", "-1", "1e38", "0"].iter().cycle())
        {
            let map = [&sound[..found.start()], absurd, &sound[found.end()..]].concat();
            folder.write(LEVEL, &map);
            let game = folder.play(json!({"level": LEVEL}));
            assert!(game.0.drawing(Default::default()).quads.len() <= 9, "{map}");
        }
    }
}

#[test]
fn check_names_what_is_missing_for_a_level_and_for_its_scene() {
    let folder = Folder::with(&map_with(
        &(layer("a", "1,0,0,0,0,0,0,0") + &objects(r#"<object name="gate" type="door"/>"#)),
    ));
    let scene =
        folder.write_scene(json!({"level": LEVEL, "globals": {"gate": {"$entity": "gate"}}}));
    let sound = trowel(&[&"check", &folder.path("")]);
    assert_eq!(
        (sound.code, sound.stdout.lines().count()),
        (0, 1),
        "{}",
        sound.stdout
    );
    assert!(sound.stdout.contains("No template is named \"door\""));

    std::fs::remove_file(folder.path("assets/art/tiles.png")).unwrap();
    for file in [folder.path(LEVEL), scene] {
        let outcome = trowel(&[&"check", &file]);
        assert_eq!(outcome.code, 1);
        assert!(
            outcome
                .stdout
                .contains("assets/art/tiles.png, the picture of tileset \"ground\""),
            "{}",
            outcome.stdout
        );
    }
    folder.write("assets/art/tiles.png", &PICTURE[..40]);
    assert!(
        trowel(&[&"check", &folder.path(LEVEL)])
            .stdout
            .contains("tiles.png cannot be used")
    );
    folder.write("assets/sets/ground.tsx", "<tileset>\n<image");
    assert!(
        trowel(&[&"check", &folder.path(LEVEL)])
            .stdout
            .contains("assets/sets/ground.tsx: line 2")
    );
}

#[test]
fn a_tileset_above_the_asset_root_is_said_to_be_there_and_a_project_brings_it_in() {
    let folder = Folder::with("");
    let map = map_with(&layer("a", "1,0,0,0,0,0,0,0")).replace("sets/", "../assets/sets/");
    let level = folder.write("world/one.tmx", map);
    let printed = trowel(&[&"check", &level]).stdout;
    assert!(
        printed.contains("../assets/sets/ground.tsx lies outside the asset root"),
        "{printed}"
    );
    folder.write("game.trowel", r#"{"trowel_project": 1}"#);
    assert_eq!(trowel(&[&"check", &level]).stdout, "");
}
