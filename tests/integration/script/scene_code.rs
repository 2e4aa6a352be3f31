//! A scene's host functions, searching in scenes, and the plain Lua game.

use serde_json::{Value, json};
use trowel::document::Document;
use trowel::project::templates::LUA_GAME;
use trowel::script::SCENE;
use trowel::script::model::SceneFile;
use trowel::script::ui::SceneEditor;
use trowel::stage::debugger::Scope;
use trowel::stage::input::{Buttons, InputEvent};
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};
use trowel::widgets::editor::Editor;

use super::scenes::{fill_in, open_in, parsed};
use crate::support::Scratch;

fn den() -> Value {
    json!({
        "trowel_scene": 1,
        "globals": {"wolf": {"$entity": "wolf"}},
        "host_functions": {"game.wolf": ["function()", "  return host.find('wolf')", "end"]},
        "entities": [
            {"name": "wolf", "transform": {}, "collider": {"shape": "box"}},
            {"name": "cub", "parent": "wolf", "script": {"path": "cub.lua", "fields": {"says": "wolf!"}}},
        ],
    })
}

#[test]
fn a_host_function_is_written_in_the_code_editor_and_reaches_the_game() {
    let scratch = Scratch::default();
    scratch.write("cub.lua", "return { on_update = function(self) if game.level then print('level ' .. tostring(game.level())) end end }");
    let mut window = open_in(&scratch, &format!("{:#}", den()));
    window.run_from_palette("New Host Function");
    window.settle();
    window.type_text("return 4 +");
    window.settle();
    window.wait_until("the game has met the mistake", |window| {
        !window.editor::<SceneEditor>().session().findings.is_empty()
    });
    window.settle();
    window.wait_until("Problems has opened at the pause", |window| {
        window.shows("Line 3 of the host function")
    });
    assert_eq!(window.editor::<SceneEditor>().live_problems(), []);
    window.type_text(" 3");
    // The key edits the code here, and deletes no entity.
    window.press("Backspace");
    window.type_text("5");
    fill_in(&mut window, "The name that scripts call", "game.level");
    assert_eq!(
        parsed(&window.text())["host_functions"]["game.level"],
        json!(["function()", "  return 4 + 5", "end"])
    );
    window.click("Console");
    window.wait_until("the game calls it", |window| window.shows("level 9"));
    while window.document().steps_done() > 0 {
        window.run_from_palette("Undo");
    }
    assert_eq!(window.text(), format!("{:#}", den()));
}

#[test]
fn a_host_function_completes_the_host_table_and_njin() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &den().to_string());
    window.run_from_palette("New Host Function");
    for (typed, is_taken) in [
        ("host.", false),
        ("spw", true),
        ("(njin.", false),
        ("entity_cre", true),
    ] {
        window.settle();
        window.type_text(typed);
        window.settle();
        if is_taken {
            window.press("Tab");
        }
    }
    let code = parsed(&window.text())["host_functions"]["game.function1"][1].clone();
    assert!(
        code.as_str()
            .unwrap()
            .starts_with("  host.spawn(njin.entity_create"),
        "{code}"
    );
}

#[test]
fn the_editors_description_of_the_host_table_has_each_of_its_members() {
    let described = include_str!("../../../assets/host.lua")
        .lines()
        .filter_map(|line| {
            let rest = line.trim_start_matches("function ").strip_prefix("host.")?;
            rest.split(['(', ' ']).next()
        });
    let mut described: Vec<&str> = described.collect();
    described.sort_unstable();
    let mut stage = Stage::new(Setup::default()).unwrap();
    stage.set_scene(Scene::default());
    let listing = "(function() local names = {} for name in pairs(host) do names[#names + 1] = name end table.sort(names) print(table.concat(names, ' ')) end)()";
    stage.probe().evaluate(listing, Scope::Entity(0)).unwrap();
    assert_eq!(
        stage.log().take().pop().unwrap().message,
        described.join(" ")
    );
}

#[test]
fn search_finds_a_scenes_names_and_code_and_leads_to_them() {
    let scratch = Scratch::default();
    scratch.write("cub.lua", "return {}");
    let mut window = open_in(&scratch, &den().to_string());
    for (sought, row, entity) in [
        ("wolf!", "a.scene, entity 2 (cub): wolf!", json!(2)),
        (
            "host.find",
            "a.scene, game.wolf: return host.find('wolf')",
            Value::Null,
        ),
    ] {
        window.press("Ctrl+Shift+H");
        window.settle();
        window.press("Ctrl+A");
        window.type_text(sought);
        window.settle();
        window.click(row);
        window.settle();
        let selection = window.editor::<SceneEditor>().selection_for_scripts();
        assert_eq!(selection["entity"], entity);
    }
    assert!(window.shows("Code of game.wolf"));
}

fn replaced(old: &str, new: &str) -> Result<Value, String> {
    let document = Document::<SceneFile>::open(den().to_string().as_str().into()).unwrap();
    let document = (SCENE.abilities.visit_texts)(Box::new(document), &mut |_, text| {
        *text = text.replace(old, new);
    })?;
    Ok(parsed(&document.snapshot().text().unwrap()))
}

#[test]
fn replacing_in_a_scene_keeps_its_references_and_its_own_words_and_refuses_a_clash() {
    let expected = den().to_string().replace("wolf", r#"W\"ölfin"#);
    assert_eq!(replaced("wolf", "W\"ölfin"), Ok(parsed(&expected)));
    for word in ["box", "transform"] {
        assert_eq!(replaced(word, "x"), Ok(den()));
    }
    assert!(replaced("wolf", "cub").unwrap_err().contains("cub"));
    assert!(replaced("says", "").is_err());
}

#[test]
fn the_plain_lua_game_spawns_slimes_which_a_stone_turns_into_a_coin() {
    let scratch = Scratch::default();
    LUA_GAME.create(&scratch.path("game/A.trowel")).unwrap();
    let setup = Setup {
        asset_root: Some(scratch.path("game")),
        ..Setup::default()
    };
    let mut stage = Stage::new(setup).unwrap();
    stage.set_scene(Scene::clone(
        SceneFile::open(&scratch.path("game/main.scene"))
            .unwrap()
            .scene(),
    ));
    let ask = |stage: &Stage, code: &str| stage.probe().evaluate(code, Scope::Entity(0)).unwrap();
    let play = |stage: &mut Stage, frames: usize| {
        for _ in 0..frames {
            stage.advance(FIXED_STEP_SECONDS);
        }
    };
    play(&mut stage, 130);
    ask(
        &stage,
        "do slime = next(require('round').slimes) njin.set_position(slime, njin.position(player) + njin.topdown(player).facing * 40) end",
    );
    stage.feed(InputEvent::Down(Buttons::named("space")));
    stage.feed(InputEvent::Up(Buttons::named("space")));
    play(&mut stage, 20);
    assert_eq!(ask(&stage, "next(require('round').slimes)"), "nil");
    ask(
        &stage,
        "do njin.set_position(player, njin.position(player) + njin.topdown(player).facing * 36) end",
    );
    play(&mut stage, 2);
    assert_eq!(ask(&stage, "require('round').score"), "1");

    // A player who stands still is caught.
    play(&mut stage, 1200);
    assert_eq!(
        ask(
            &stage,
            "require('round').lives, next(require('round').slimes)"
        ),
        "0, nil"
    );
    ask(&stage, "njin.scene_set('play')");
    play(&mut stage, 200);
    let afresh = "require('round').lives, next(require('round').slimes) ~= nil";
    assert_eq!(ask(&stage, afresh), "3, true");
    let logged: Vec<String> = stage
        .log()
        .take()
        .into_iter()
        .map(|line| line.message)
        .collect();
    assert_eq!(logged, ["scene: play -> over", "scene: over -> play"]);
}
