//! The game's own UI, fonts and translations.

use serde_json::json;
use trowel::stage::Setup;
use trowel::stage::draw::Figure;
use trowel::stage::input::{Buttons, InputEvent};

use super::Game;
use crate::support::Scratch;

fn menu(options: &str, widgets: &str) -> Game {
    let mut game = Game::new(&format!(
        "function M:on_ui() njin.ui_begin({options}) {widgets} njin.ui_end() end"
    ));
    game.frames(2);
    game
}

fn texts(game: &Game) -> Vec<String> {
    let drawing = game.0.drawing(Default::default());
    drawing
        .shapes
        .iter()
        .filter_map(|shape| {
            if let Figure::Text { text, .. } = &shape.figure {
                Some(text.clone())
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn the_keys_move_the_focus_work_each_widget_and_are_hidden_from_scripts() {
    let widgets = "if njin.ui_button('Go##1') then print('go') end njin.ui_button('Off', false)
        _, on = njin.ui_toggle('On', on or false) _, v = njin.ui_slider('V', v or 7, 0, 4, 1) _, i = njin.ui_choice('C', i or 1, {'a', 'b', 'c'})
        if njin.ui_back() then print('back') end if njin.key_pressed('space') or njin.axis('move') ~= 0 then print('seen') end";
    let mut game = menu("{title = 'Menu'}", widgets);
    assert_eq!(
        (game.tap("space"), game.tap("escape"), game.tap("a")),
        (vec!["go".into()], vec!["back".into()], vec!["seen".into()])
    );
    for key in ["down", "enter", "down", "left", "down", "left"] {
        assert!(game.tap(key).is_empty());
    }
    assert_eq!(game.ask("on, v, i, njin.ui_active()"), "true, 3, 3, true");
    assert_eq!(
        texts(&game),
        ["Menu", "Go", "Off", "On", "V", "3", "C", "‹ c ›"]
    );
    game.0.feed(InputEvent::Down(Buttons::key("left")));
    game.frames(24);
    assert_eq!(game.ask("i"), "1", "a held key repeats");
    assert_eq!([game.tap("down"), game.tap("enter")].concat(), ["go"]);
}

#[test]
fn panels_are_laid_out_and_take_the_pointer() {
    let widgets = "njin.ui_label('a') njin.ui_space(4) njin.ui_progress(2, 'full') njin.ui_row(2) if njin.ui_button('B') then print('b') end
        changed, v = njin.ui_slider('S', v or 0, 0, 1, 0.25, true) rect = {njin.ui_last_rect()} if njin.mouse_pressed() then print('seen') end";
    let mut game = menu(
        "{anchor = {0, 0}, pivot = vec2(), offset = {x = 10}, width = 246, navigable = false}",
        widgets,
    );
    assert_eq!(
        game.ask("rect, changed, njin.ui_active()"),
        "{138, 105.6, 100, 46}, false, false"
    );
    for (x, log, over) in [
        (50.0, "b", "true"),
        (210.0, "", "true"),
        (500.0, "seen", "false"),
    ] {
        game.0.feed(InputEvent::Pointer([x, 120.0]));
        assert_eq!(
            (
                game.tap("mouse_left").concat(),
                game.ask("njin.ui_mouse_over()")
            ),
            (log.into(), over.into())
        );
    }
    assert!(game.ask("v") == "0.75" && texts(&game).contains(&"75%".into()));
    game.run("njin.ui_label('stray') for n = 1, 6 do njin.ui_toast('t' .. n, n / 10) end");
    assert_eq!(game.frames(1).len(), 1);
    assert_eq!(texts(&game)[5..], ["t6", "t5", "t4", "t3", "t2"]);
    game.frames(32);
    assert_eq!(texts(&game)[5..], ["t6"]);
}

#[test]
fn a_text_field_takes_typing_between_two_confirmations() {
    let mut game = menu(
        "",
        "_, name = njin.ui_input('Name', name or 'x', 'hint', 3)",
    );
    game.tap("enter");
    game.tap("backspace");
    for character in "Việt".chars() {
        game.0.feed(InputEvent::Typed(character));
    }
    game.frames(1);
    assert_eq!(game.ask("name, njin.ui_typing()"), "\"Việ\", true");
    game.tap("enter");
    assert_eq!(game.ask("njin.ui_typing()"), "false");
}

#[test]
fn fonts_are_measured_and_texts_translated() {
    let scratch = Scratch::default();
    scratch.write(
        "inter.otf",
        include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
    );
    scratch.write(
        "en.json",
        r#"{"hud": {"hi": "Hi", "score": "{0}/{1} {2}{3} {9}"}}"#,
    );
    let root = scratch
        .write("de.json", r#"{"hud.hi": "Grüße"}"#)
        .with_file_name("");
    let scene = serde_json::from_value(
        json!({"languages": ["en.json", "de.json"], "entities": [{"script": {"path": super::SCRIPT}}]}),
    );
    let body = "function M:on_ui() njin.draw_text_font('i', vec2(), 9, 1, {1, 0, 0}) end";
    let mut game = Game::staged(
        Setup {
            asset_root: Some(root),
            ..Setup::default()
        },
        scene.unwrap(),
        body,
    );
    assert_eq!(
        game.ask(
            "njin.font_load('inter.otf'), njin.font_load('en.json'), njin.font_load('none.ttf')"
        ),
        "1, 0, 0"
    );
    assert!(
        (game.number("njin.text_measure('iiii\\nm', 33).x") - 60.0).abs() < 0.5
            && game.ask("njin.text_measure('a\\nb', 33).y") == "66"
    );
    assert!(game.number("njin.text_measure('iiii', 33, 1).x") < 40.0);
    game.frames(1);
    let drawn = game.0.drawing(Default::default()).shapes[0].clone();
    assert!(
        matches!(drawn.figure, Figure::Text { font: 1, .. })
            && drawn.colour == [1.0, 0.0, 0.0, 1.0]
    );
    assert_eq!(
        game.ask("njin.tr('hud.hi'), host.set_language('de'), njin.tr('hud.hi'), njin.tr('x'), njin.tr('x')"),
        r#""Hi", true, "Grüße", "x", "x""#
    );
    assert_eq!(
        game.ask("njin.trf('hud.score', 3.0, 0.25, '{0}', {})"),
        r#""3/0.25 {0} {9}""#
    );
    assert_eq!(game.messages().len(), 1);
}
