use trowel::script::model::Starter;
use trowel::script::ui::KIND;
use trowel::script::ui::highlight::{Lua, Open};
use trowel::stage::input::{Buttons, InputEvent};
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};
use trowel::widgets::code_editor::Highlighter;

use crate::support::{Scratch, read, trowel};

fn check(content: &str) -> (i32, String) {
    let scratch = Scratch::default();
    let outcome = trowel(&[&"check", &scratch.write("game.lua", content)]);
    (
        outcome.code,
        outcome
            .stdout
            .split_once("game.lua")
            .unwrap_or_default()
            .1
            .trim()
            .to_owned(),
    )
}

#[test]
fn check_finds_a_syntax_error_at_its_place_and_runs_nothing() {
    assert_eq!(check("while true do end"), (0, String::new()));
    let expected = (
        1,
        ":2:11: error: unexpected symbol near ')' [lua-syntax]".to_owned(),
    );
    assert_eq!(check("-- 好\nlocal a = ) + 1\n"), expected);
    let (code, with_bom) = check("\u{feff}-- 好\r\nlocal a = ) + 1\r\n");
    let (error, warning) = with_bom.split_once('\n').unwrap();
    assert_eq!((code, error.to_owned()), expected);
    assert!(warning.ends_with("[lua-bom]"), "{warning}");
    assert!(
        check("function f()\n  return 1\n")
            .1
            .contains("'end' expected (to close 'function' at line 1)")
    );
    assert_eq!(
        check(" \n"),
        (1, ": error: The file is empty. [file-empty]".to_owned())
    );
    assert_eq!(check(&format!("return {}", "(".repeat(100_000))).0, 1);
}

#[test]
fn converting_a_script_keeps_its_bytes() {
    let scratch = Scratch::default();
    let text = "\u{feff}local M = {}\r\n\t-- Việt  \r\nreturn M";
    let copy = scratch.path("copy.lua");
    assert_eq!(
        trowel(&[&"convert", &scratch.write("game.lua", text), &copy]).code,
        0
    );
    assert_eq!(read(&copy), text);
}

fn tokens(text: &str) -> String {
    let mut state = Open::default();
    let lines = text.lines().map(|line| {
        let mut spans = Vec::new();
        Lua.highlight(line, &mut state, &mut spans);
        spans
            .into_iter()
            .map(|span| format!("{:?}<{}>", span.token, &line[span.bytes]))
            .collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn highlighting_follows_strings_and_comments_across_lines() {
    assert_eq!(
        tokens("local x = 1e-3 -- if"),
        "Keyword<local>Operator<=>Number<1e-3>Comment<-- if>"
    );
    assert_eq!(
        tokens("njin.log'a\\'b'"),
        "Type<njin>Punctuation<.>Function<log>String<'a>Escape<\\'>String<b'>"
    );
    assert_eq!(
        tokens("--[=[ a\n]] b\n]=] nil"),
        "Comment<--[=[ a>\nComment<]] b>\nComment<]=]>Constant<nil>"
    );
    assert_eq!(
        tokens("'a\\\nb' 'open\n0xe+1"),
        "String<'a>Escape<\\>\nString<b'>String<'open>\nNumber<0xe>Operator<+>Number<1>"
    );
}

#[test]
fn any_line_gives_ordered_spans_on_character_boundaries() {
    let pieces = [
        "--", "[", "]", "=", "'", "\"", "\\", "u{", "x", "z", "1", ".", "e", " ", "好", "😱",
        "end", "}",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let mut state = Open::default();
    for _ in 0..3000 {
        let line: String = (0..random.usize(..14))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let mut spans = Vec::new();
        Lua.highlight(&line, &mut state, &mut spans);
        assert!(
            spans.iter().all(|span| line
                .get(span.bytes.clone())
                .is_some_and(|text| !text.is_empty())),
            "{line}"
        );
        assert!(
            spans
                .windows(2)
                .all(|pair| pair[0].bytes.end <= pair[1].bytes.start),
            "{line}"
        );
        state = if random.bool() {
            Open::default()
        } else {
            state
        };
    }
}

#[test]
fn only_a_line_that_leaves_a_block_open_indents_the_next() {
    let opening = [
        "function M:f(a)",
        "if a then",
        "elseif b then",
        "else",
        "for i = 1, 2 do",
        "x = {",
        "f(function()",
    ];
    assert!(opening.iter().all(|code| Lua.opens_block(code)));
    assert!(
        !["if a then b() else c() end", "x = 'do'", "end", "redo()"]
            .iter()
            .any(|code| Lua.opens_block(code))
    );
    assert!(Lua.closes_block("end)") && !Lua.closes_block("ending = 1"));
}

fn started(code: &str) -> Stage {
    let mut stage = Stage::new(Setup::default()).unwrap();
    stage.set_draft("game.lua", Some(code));
    stage.set_scene(Scene::clone(
        Starter::fitting(code).scene("game.lua").scene(),
    ));
    stage.advance(FIXED_STEP_SECONDS);
    stage
}

fn hold(stage: &mut Stage, keys: &[&str], seconds: f32) {
    stage.feed(InputEvent::Up(Buttons::ALL));
    for key in keys.iter() {
        stage.feed(InputEvent::Down(Buttons::key(key)));
    }
    for _ in 0..(seconds * 20.0) as usize {
        stage.advance(0.05);
    }
}

#[test]
fn a_new_script_moves_with_the_arrow_keys() {
    let mut stage = started(KIND.blank);
    hold(&mut stage, &["left"], 1.0);
    assert_eq!(
        (
            stage.inspect(None).chosen.unwrap().transform[0]
                .value
                .as_str(),
            stage.log().take()
        ),
        ("vec2(240, 360)", Vec::new())
    );
}

#[test]
fn sweeping_the_sample_gathers_fireflies() {
    let mut stage = started(
        str::from_utf8(
            KIND.sample
                .iter()
                .find(|(path, _)| *path == "fireflies.lua")
                .unwrap()
                .1,
        )
        .unwrap(),
    );
    for keys in [
        &["left", "up"][..],
        &["right", "down"],
        &["up", "space"],
        &["left", "down"],
        &["right", "up"],
    ] {
        hold(&mut stage, keys, 2.0);
    }
    let state: serde_json::Value = serde_json::from_str(&stage.save_state().unwrap().json).unwrap();
    assert!(state["entities"]["lantern"]["self"]["score"].as_u64() > Some(0));
    assert_eq!(stage.log().take(), []);
}
