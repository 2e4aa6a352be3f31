use serde_json::json;
use trowel::automation::EXAMPLES;

use super::{ask, edit, edit_json, try_edit};
use crate::readers::seed;
use crate::support::{Scratch, difference, trowel};

#[test]
fn a_level_is_read_painted_filled_and_resized_with_its_wires() {
    assert_eq!(
        ask(
            "level.json",
            "level:get(4, 2), level:get(99, 0), level.width, level:decorations(1, 0), level:group(2, 0)"
        ),
        "10\t0\t5\t{1, 8}\t{number = 0, ready = true}"
    );
    assert_eq!(
        difference(
            &seed("level.json"),
            &edit("level.json", "level:set(4 / 2, 2, 7)")
        ),
        ("1", "7")
    );
    assert_eq!(
        edit_json("level.json", "level:fill(2, 2, 2)")["map"][2],
        json!([1, 3, 2, 2, 10])
    );

    let code = "local player = level.players[1]
        player.y = 1
        level:resize{ left = 2, top = 1, right = 0, bottom = 0 }
        assert(player.x == 2 and player.y == 2)
        player.inventory = 'key_red'
        level:set(0, 0, 8)
        level.name = '关'";
    let level = edit_json("level.json", code);
    assert_eq!(
        (&level["map"][1], &level["levelname"]),
        (&json!([0, 0, 1, 9, 9, 11, 8]), &json!("关"))
    );
    assert_eq!(
        level["players"],
        json!([{ "x": 2, "y": 2, "inventory": "key_red" }])
    );
    assert_eq!(
        level["data"][1][3]["actions"][0]["data"],
        json!({ "tid": 1, "mx": 6, "my": 2 })
    );
}

#[test]
fn a_levels_actions_regions_and_shapes_are_edited() {
    assert_eq!(
        ask(
            "level.json",
            "level:set_actions(1, 0, level:actions(1, 0)) print(level:actions(1, 0)[1])"
        ),
        "{fx = 4, fy = 0, mx = 4, my = 1, type = \"move\"}"
    );
    let code = "level:set(0, 2, 9)
        level:set_actions(0, 2, { { type = 'move', fx = 4, fy = 0, mx = 1, my = 1 }, { type = 'hologram', ax = 1, ay = 1, bx = 1, by = 1 } })
        level:set_group(0, 2, 3)
        level:copy(0, 2, 4, 2, 0, 3, 'flip_x')
        level:line(0, 4, 4, 4, 2)
        level:clear(0, 4, 1, 4)";
    let level = edit_json("level.json", code);
    assert_eq!(
        (&level["map"][3], &level["map"][4]),
        (&json!([10, 1, 1, 3, 9]), &json!([0, 0, 2, 2, 2]))
    );
    assert_eq!(
        (
            &level["data"][2][0]["group"],
            &level["data"][3][4]["actions"][1]["type"]
        ),
        (&json!([3, true]), &json!("hologram"))
    );
    assert_eq!(
        edit_json("level.json", "level:turn('clockwise')")["map"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn the_maze_can_be_solved_also_when_it_takes_thousands_of_edits() {
    for side in [5, 101] {
        let scratch = Scratch::default();
        let path = scratch.write("a.json", trowel::level::BLANK);
        let grow = format!(
            "level:resize{{ right = {side} - level.width, bottom = {side} - level.height }} level.players = {{}}"
        );
        for code in [&*grow, EXAMPLES[2].1].iter() {
            assert_eq!(trowel(&[&"edit", &path, &"-e", code]).stderr, "");
        }
        assert_eq!(
            (
                trowel(&[&"solve", &path]).code,
                &*trowel(&[&"edit", &path, &"-e", &"level.width"]).stdout
            ),
            (0, &*format!("{side}\n"))
        );
    }
}

#[test]
fn a_dialogue_is_edited_alike_as_source_and_compiled() {
    assert_eq!(
        difference(
            &seed("story.mortar"),
            &edit("story.mortar", "dialogue:rename('Quay', 'Pier')")
        ),
        ("Quay", "Pier")
    );
    let code = r#"dialogue:add_node("New")
        local first = dialogue:add_text("New", "好 \"one\"")
        dialogue:add_option("New", "Go", "Dock")
        dialogue:set_text("New", first, "two")
        dialogue:put('fn ring()\nnode Quay { text: "bell" with events: [1, ring()] } -> New')
        dialogue:rename("Dock", "Harbour")
        dialogue:rename("ring", "toll")
        dialogue:place("New", 10, 20, "teal")
        print(dialogue:node("New").elements[3])
        print(dialogue:source("Quay"))"#;
    for name in ["story.mortar", "story.mortared"] {
        let scratch = Scratch::default();
        let path = scratch.write(name, seed(name));
        let outcome = trowel(&[&"edit", &path, &"-e", &code]);
        assert!(
            outcome.stdout.starts_with(
                "{kind = \"option\", parent = 2, target = \"Harbour\", text = \"Go\"}"
            ),
            "{}{}",
            outcome.stdout,
            outcome.stderr
        );
        assert!(
            outcome.stdout.contains("1, toll()")
                && scratch.path(&format!("{name}.trowel-data")).exists(),
            "{}",
            outcome.stdout
        );
        assert_eq!(
            trowel(&[&"play", &path, &"--start", &"Quay"]).stdout,
            "bell\ntwo\n  1. Go\n"
        );
    }
    let report = try_edit(
        "a.mortar",
        "node A { text: \"Größe, it’s 好的 — ok\" choice: [\"Tiếng Việt\" -> return] }",
        EXAMPLES[3].1,
    )
    .0
    .stdout;
    assert!(
        report.ends_with("     7        1  A\n     7 words in 1 nodes\n"),
        "{report}"
    );
}

#[test]
fn a_scene_is_its_tables_and_a_script_its_text() {
    assert_eq!(
        difference(
            &seed("yard.scene"),
            &edit("yard.scene", "scene.entities[1].transform.position[1] = 7")
        ),
        ("20", "7")
    );
    let scene = edit_json(
        "yard.scene",
        "table.insert(scene.entities, 1, { name = 'new', transform = {} }) scene:rename('ground', 'floor') scene.clear_color = nil",
    );
    assert_eq!(
        (
            &scene["entities"][0],
            &scene["globals"]["tilemap"]["$entity"]
        ),
        (&json!({ "name": "new", "transform": {} }), &json!("floor"))
    );
    assert!(scene.get("clear_color").is_none());
    assert_eq!(
        edit(
            "mover.lua",
            "script.text = script.text:gsub('speed', 'pace')"
        ),
        seed("mover.lua").replace("speed", "pace")
    );
}
