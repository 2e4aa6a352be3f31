//! A level in a running game.

use serde_json::{Value, json};

use super::{Folder, Game, LEVEL, PICTURE, TILESET, layer, map_with, objects};

const REMEMBERING: &str =
    "return { hp = 1, on_start = function(self) _G[self.level_object.name] = self end }";

fn bat(id: u32, name: &str, x: u32, properties: &str) -> String {
    format!(
        r#"<object id="{id}" name="{name}" type="bat" x="{x}" y="8"><properties>{properties}</properties><point/></object>"#
    )
}

fn scene() -> Value {
    json!({"level": LEVEL, "globals": {"first": {"$entity": "bat"}}, "entities": [
        {"name": "bat", "template": true, "transform": {"position": [500, 500]}, "script": {"path": "bat.lua", "fields": {"speed": 5}}},
        {"name": "wing", "parent": "bat", "transform": {"position": [3, 0]}, "collider": {"size": [2, 2]}},
    ]})
}

fn with_bats(bats: &str) -> (Folder, Game) {
    let folder = Folder::with(&map_with(
        &(layer("walls", "0,0,0,0,1,1,1,1") + &objects(bats)),
    ));
    folder.write("bat.lua", REMEMBERING);
    let game = folder.play(scene());
    (folder, game)
}

#[test]
fn each_object_spawns_its_template_with_its_children_and_its_properties_in_self() {
    let properties = r#"<property name="hp" type="int" value="3"/><property name="speed" type="float" value="1.5"/>
        <property name="is_boss" type="bool" value="true"/><property name="cry">a
b</property><property name="entity" value="x"/>
        <property name="loot" type="class"><properties><property name="$entity" value="ann"/></properties></property>"#;
    let (_folder, game) = with_bats(&(bat(1, "ann", 10, properties) + &bat(2, "bob", 40, "")));
    assert_eq!(
        game.ask(
            "ann.hp, ann.speed, ann.is_boss, ann.cry == 'a\\nb', ann.loot['$entity'] == 'ann'"
        ),
        "3, 1.5, true, true, true"
    );
    assert_eq!(
        game.ask("bob.hp, bob.speed, njin.position(bob.entity)"),
        "1, 5, vec2(40, 8)"
    );
    assert_eq!(
        game.ask(
            "first == ann.entity, find('bob') == bob.entity, #njin.overlap_point(vec2(43, 8))"
        ),
        "true, true, 1"
    );
    assert!(
        matches!(&game.complaints()[..], [only] if only.starts_with(LEVEL) && only.contains("`entity`"))
    );
    game.ask("njin.entity_destroy(ann.entity)");
    assert_eq!(game.ask("find('bat') == bob.entity"), "true");
}

#[test]
fn a_template_takes_its_path_and_a_collider_of_no_size_from_the_object() {
    let folder = Folder::with(&map_with(&objects(
        r#"<object id="1" type="lift" x="10" y="0"><properties><property name="speed" type="float" value="60"/></properties><polyline points="0,0 0,90"/></object>
        <object id="2" type="zone" x="100" y="100" width="40" height="10"/>"#,
    )));
    let mut game = folder.play(json!({"level": LEVEL, "entities": [
        {"name": "lift", "template": true, "path_mover": {}},
        {"name": "zone", "template": true, "collider": {"size": [0, 0], "trigger": true}},
    ]}));
    game.frames(30);
    let y: f32 = game.ask("njin.position(find('lift')).y").parse().unwrap();
    assert!((29.0..=31.0).contains(&y), "{y}");
    assert_eq!(
        game.ask("#njin.overlap_point(vec2(139, 109)), #njin.overlap_point(vec2(139, 111))"),
        "1, 0"
    );
}

#[test]
fn a_saved_level_changes_only_what_was_changed_in_it() {
    let hp = r#"<property name="hp" type="int" value="3"/>"#;
    let (folder, mut game) = with_bats(
        &[
            bat(1, "ann", 10, hp),
            bat(2, "bob", 20, ""),
            bat(3, "cid", 30, ""),
            bat(4, "dot", 40, ""),
        ]
        .concat(),
    );
    game.ask("do ann.seen = 7 njin.set_position(ann.entity, vec2(1, 1)) njin.entity_destroy(dot.entity) end");
    let bats = [
        bat(1, "ann", 10, ""),
        bat(3, "cid", 35, ""),
        bat(4, "dot", 40, ""),
        bat(5, "eve", 50, hp),
    ]
    .concat();
    folder.write(
        LEVEL,
        map_with(&(layer("walls", "2,0,0,0,0,1,1,1") + &objects(&bats))),
    );
    assert!(game.0.is_behind(LEVEL) && game.0.reload(LEVEL));
    game.frames(1);
    assert_eq!(
        game.ask("ann.seen, ann.hp, njin.position(ann.entity)"),
        "7, 1, vec2(1, 1)"
    );
    assert_eq!(
        game.ask(
            "njin.entity_valid(bob.entity), njin.position(cid.entity).x == 35, find('dot'), eve.hp"
        ),
        "false, true, nil, 3"
    );
    assert_eq!(
        game.ask("njin.tile_get(find('walls'), 0, 0), njin.tile_get(find('walls'), 0, 1)"),
        "1, -1"
    );

    folder.write(
        "assets/sets/ground.tsx",
        TILESET.replace("id=\"7\"", "id=\"1\""),
    );
    game.0.reload("assets/sets/ground.tsx");
    assert_eq!(
        game.ask("njin.tile_solid(find('walls'), vec2(8, 8))"),
        "false"
    );
    assert_eq!(game.complaints(), [""; 0]);
}

#[test]
fn a_level_that_is_broken_for_a_while_leaves_the_game_as_it_is() {
    let (folder, mut game) = with_bats(&bat(1, "ann", 10, ""));
    let sound = crate::support::read(&folder.path(LEVEL));
    folder.write(LEVEL, &sound[..sound.len() - 7]);
    game.0.reload(LEVEL);
    assert!(matches!(&game.complaints()[..], [only] if only.starts_with("assets/one.tmx: line 4")));
    folder.write(LEVEL, &sound);
    game.0.reload(LEVEL);
    assert_eq!(
        (game.ask("njin.entity_valid(ann.entity)"), game.complaints()),
        ("true".to_owned(), vec![])
    );
}

#[test]
fn tiles_are_animated_and_stand_ins_of_their_shapes_show_until_the_picture_comes() {
    let folder = Folder::with(&map_with(&layer("walls", "17,5,0,0,0,0,0,0")));
    std::fs::remove_file(folder.path("assets/art/tiles.png")).unwrap();
    let mut game = folder.play(json!({"level": LEVEL}));
    let shown = |game: &Game| {
        let drawing = game.0.drawing(Default::default());
        let numbers = drawing
            .quads
            .iter()
            .map(|quad| (quad.uv[0].x * 8.0) as u32 + 8 * (quad.uv[0].y * 3.0) as u32);
        numbers.collect::<Vec<_>>()
    };
    assert_eq!(shown(&game), [0, 4]);
    assert!(matches!(&game.complaints()[..], [only] if only.contains("assets/art/tiles.png")));
    folder.write("assets/art/tiles.png", PICTURE);
    game.0.reload("assets/art/tiles.png");
    for (frames, tile) in [(0, 16), (6, 17), (15, 17), (3, 16)] {
        game.frames(frames);
        assert_eq!(shown(&game), [tile, 4]);
    }
    assert_eq!(game.complaints(), [""; 0]);
}

#[test]
fn a_host_function_loads_another_level_or_the_same_afresh_and_a_scene_owns_its_level() {
    let (folder, _) = with_bats(&bat(1, "ann", 10, ""));
    folder.write("assets/two.tmx", map_with(&objects(&bat(1, "bob", 20, ""))));
    let mut scene = scene();
    scene["scenes"] = json!(["title", "play"]);
    scene["level_options"] = json!({"scene": "play"});
    let mut game = folder.play(scene);
    let mut after = |code: &str, question: &str| {
        game.ask(code);
        game.frames(1);
        game.ask(question)
    };
    assert_eq!(after("1", "first"), "nil");
    assert_eq!(
        after("njin.scene_set('play')", "first == ann.entity"),
        "true"
    );
    assert_eq!(
        after(
            "load_level('assets/two.tmx')",
            "first == bob.entity, njin.entity_valid(ann.entity), find('walls')"
        ),
        "true, false, nil"
    );
    assert_eq!(
        after("do bob.hp = 9 load_level('assets/two.tmx') end", "bob.hp"),
        "1"
    );
    assert_eq!(
        after(
            "assert(not load_level('assets/none.tmx'))",
            "njin.entity_valid(bob.entity)"
        ),
        "true"
    );
    assert_eq!(
        after(
            "njin.scene_set('title')",
            "njin.entity_valid(bob.entity), find('bat')"
        ),
        "false, nil"
    );
    assert_eq!(
        after("njin.scene_set('play')", "njin.entity_valid(ann.entity)"),
        "true"
    );
}
