//! The game that the welcome page opens.

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use trowel::chart::model::Property;
use trowel::chart::ui::ChartEditor;
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;
use trowel::script::model::SceneFile;
use trowel::script::ui::SceneEditor;
use trowel::stage::debugger::Scope;
use trowel::stage::input::{Buttons, InputEvent};
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use crate::project::showcase;
use crate::project::window::go_to_file;
use crate::support::{Scratch, Window};

fn coins_left(window: &Window) -> String {
    let session = window
        .app()
        .game_editor::<SceneEditor>()
        .expect("the game shows beside this tab")
        .session();
    let fields = session
        .inspection
        .chosen
        .iter()
        .flat_map(|hero| &hero.fields);
    fields
        .filter(|field| field.name == "coins_left")
        .map(|field| field.value.clone())
        .collect()
}

/// Types into the game's console.
fn ask(window: &mut Window, code: &str) -> String {
    let lines = |window: &Window| window.editor::<SceneEditor>().session().console.clone();
    let before = lines(window).len();
    window.click_at(window.node("Lua prompt").rect().center());
    window.type_text(code);
    window.press("Enter");
    window.wait_until("the game answers", |window| {
        lines(window).len() > before + 1
    });
    lines(window).back().unwrap().to_string()
}

#[test]
fn an_unsaved_edit_in_each_editor_changes_the_running_game() {
    let mut window = Window::open(&[]);
    window.click("Open the Showcase");
    window.settle();
    go_to_file(&mut window, "yard.scene");
    window.wait_until("the game runs", |window| {
        window
            .editor::<SceneEditor>()
            .session()
            .used_files
            .iter()
            .any(|path| path == "music/dance.json")
    });
    window.click("Console");
    let pip =
        "('x=%.0f'):format(require('trowel').chart('music/dance.json'):line('Pip', 0.99999).x)";
    assert!(ask(&mut window, pip).contains("x=160"));

    go_to_file(&mut window, "yard.json");
    window.wait_until("the game has counted", |window| coins_left(window) == "6");
    window.click("Gem (2)");
    window.click_at(
        window
            .editor::<LevelEditor>()
            .position_of(Cell::new(7, 5))
            .unwrap(),
    );
    window.wait_until("the coin is in the game", |window| {
        coins_left(window) == "7"
    });

    window.click_at(window.node("Game").rect().center());
    window.press("Space");
    window.frames(5);
    window.press("Escape");
    go_to_file(&mut window, "keeper.mortar");
    window.press("Ctrl+E");
    window.click_at(
        window
            .harness
            .get_by_role(Role::MultilineTextInput)
            .rect()
            .center(),
    );
    window.press("Ctrl+F");
    window.type_text("Evening");
    window.press("Escape");
    window.type_text("Guten Abend");

    go_to_file(&mut window, "dance.json");
    let end = window
        .editor::<ChartEditor>()
        .lane_point(Property::MoveX, 2.0, 160.0)
        .unwrap();
    window.drag(end, end + egui::vec2(0.0, 12.0));
    assert!(
        ["yard.json", "keeper.mortar", "dance.json"]
            .iter()
            .all(|name| window.shows(&format!("{name} tab, unsaved")))
    );

    go_to_file(&mut window, "yard.scene");
    assert!(ask(&mut window, "'tile ' .. njin.tile_get(things, 7, 5)").contains("tile 16"));
    window.wait_until("the keeper says it", |window| {
        ask(window, "require('yard').page.text").contains("Guten Abend. The slimes")
    });
    window.wait_until("the slime's curve is bent", |window| {
        !ask(window, pip).contains("x=160")
    });
}

#[test]
fn the_game_can_be_won() {
    let scratch = Scratch::default();
    showcase(&scratch);
    let setup = Setup {
        asset_root: Some(scratch.path("game")),
        extension: trowel::bridge::extension(),
        ..Setup::default()
    };
    let mut stage = Stage::new(setup).unwrap();
    stage.set_scene(
        (**SceneFile::open(&scratch.path("game/yard.scene"))
            .unwrap()
            .scene())
        .clone(),
    );
    let mut play = |code: &str, keys: &str, frames: usize| {
        let answer = stage.probe().evaluate(code, Scope::Entity(2)).unwrap();
        stage.feed(InputEvent::Down(Buttons::named(keys)));
        for _ in 0..frames {
            stage.advance(FIXED_STEP_SECONDS);
        }
        stage.feed(InputEvent::Up(Buttons::named(keys)));
        stage.advance(FIXED_STEP_SECONDS);
        assert_eq!(
            stage
                .log()
                .take()
                .iter()
                .find(|line| line.fault.is_some() || line.advice.is_some())
                .map(ToString::to_string),
            None
        );
        answer
    };
    let go = |x: i32, y: i32| format!("njin.set_position(hero, vec2({x}.5, {y}.3) * 16)");
    play("1", "", 1);
    play(&go(17, 5), "right", 20);
    assert_eq!(
        play("njin.position(hero).x < 18 * 16", "", 0),
        "true",
        "the gate is shut"
    );
    for (x, y) in [(15, 1), (9, 4), (14, 7), (1, 9), (7, 10), (19, 10)] {
        play(&go(x, y), "", 1);
    }
    assert_eq!(play("self.coins_left", "", 0), "0");
    play(&go(2, 2), "", 1);
    let is_over = "require('yard').is_taken { x = 18, y = 5 } == true and not require('yard').page";
    let ends_talk = |_| {
        play("1", "space", 40);
        play(is_over, "", 0) == "true"
    };
    assert!((0..20).any(ends_talk));
    play(&go(17, 5), "right", 40);
    assert_eq!(
        play("njin.position(hero).x > 19 * 16", "", 0),
        "true",
        "the gate is open"
    );
    play(&go(20, 4), "up", 20);
    assert_eq!(play("self.has_won", "", 0), "true");
}

#[test]
fn a_game_beside_a_level_outlasts_a_restart_and_takes_the_keys_on_f6() {
    let mut window = Window::open(&[]);
    window.click("Open the Showcase");
    window.settle();
    go_to_file(&mut window, "yard.scene");
    window.wait_until("the game has read the level", |window| {
        let session = window.editor::<SceneEditor>().session();
        session
            .used_files
            .iter()
            .any(|path| path.ends_with("yard.json"))
    });
    go_to_file(&mut window, "yard.json");
    window.wait_until("the game has counted", |window| coins_left(window) == "6");

    window.click("Restart");
    window.frames(3);
    assert!(window.shows("In game"));
    window.wait_until("it has counted again", |window| coins_left(window) == "6");

    let hint = "press Ctrl+F6 to play it";
    assert!(window.shows(hint));
    window.press("Ctrl+F6");
    window.frames(3);
    assert!(!window.shows(hint));
    window.press("F6");
    window.frames(3);
    assert!(window.shows(hint));
}
