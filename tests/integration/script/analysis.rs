//! Lints, definitions and help.

use std::path::Path;

use trowel::script::check::analysis::{Analysis, Definition, Fix, Surroundings, help};
use trowel::script::model::Starter;
use trowel::stage::reference::njin;

use crate::support::{files_below, read};

fn analyse(code: &str) -> Analysis {
    let mut surroundings = Surroundings {
        scene: Starter::Platformer.scene("a.lua").scene().clone(),
        ..Default::default()
    };
    surroundings.files.set_draft(
        "tools.lua",
        Some("local T = {}\nfunction T.aim() end\nshared = 1\nreturn T"),
    );
    Analysis::of(code, "a.lua", surroundings).unwrap()
}

#[test]
fn each_lint_points_at_its_cause() {
    for (code, expected, marked, spelling) in [
        (
            "njin.draw_rectt(1)",
            "lua-unknown-function",
            "draw_rectt",
            "draw_rect",
        ),
        (
            "local nj = njin nj.key_held('Space')",
            "lua-unknown-name",
            "'Space'",
            "\"space\"",
        ),
        (
            "njin.action_pressed('jmup')",
            "lua-unknown-name",
            "'jmup'",
            "\"jump\"",
        ),
        (
            "njin.anim_play(0, 'swim')",
            "lua-unknown-name",
            "'swim'",
            "",
        ),
        (
            "local speed = 1 print(speed, sped)",
            "lua-unknown-global",
            "sped",
            "speed",
        ),
        (
            "do local hidden = 1 print(hidden) end return hidden.x",
            "lua-unknown-global",
            "hidden.x",
            "",
        ),
        (
            "game.player()",
            "lua-unknown-host-function",
            "game.player",
            "",
        ),
        ("os.execute('x')", "lua-absent", "execute", ""),
        ("io.open('x')", "lua-needs-io", "io.open", ""),
        (
            "njin.every(1, print, 3.0)",
            "lua-ignored-argument",
            "3.0",
            "",
        ),
        (
            "njin.draw_rect(0, 0, 1, 1, {1, 0, 0})",
            "lua-ignored-argument",
            "{1, 0, 0}",
            "",
        ),
        (
            "njin.camera_follow(0, 1, {offset = {0, -16}})",
            "lua-ignored-argument",
            "{0, -16}",
            "",
        ),
        (
            "njin.camera_follow(0, 1, {smothing = 1})",
            "lua-ignored-key",
            "smothing",
            "smoothing",
        ),
        (
            "njin.draw_text(5, vec2(), 9)",
            "lua-wrong-argument",
            "5",
            "",
        ),
        (
            "njin.ui_space()",
            "lua-missing-argument",
            "njin.ui_space()",
            "",
        ),
        (
            "njin.position(0).x = 5",
            "lua-copy-written",
            "njin.position(0).x",
            "",
        ),
        (
            "if njin.platformer(0).on_wall then end",
            "lua-always-true",
            "njin.platformer(0).on_wall",
            "",
        ),
        (
            "local M = {} function M:on_updat() end",
            "lua-unknown-callback",
            "on_updat",
            "on_update",
        ),
        (
            "njin.platformer_input(0, 0, true, njin.key_held('z'))",
            "lua-short-hop",
            "njin.key_held('z')",
            "njin.key_pressed('z') or njin.key_held('z')",
        ),
    ] {
        let lints = analyse(code).lints;
        let found: Vec<_> = lints
            .iter()
            .map(|lint| {
                (
                    lint.code,
                    &code[lint.bytes.clone()],
                    if let Some(Fix::Spell(text) | Fix::AlsoPressed(text)) = &lint.fix {
                        text.as_str()
                    } else {
                        ""
                    },
                )
            })
            .collect();
        assert_eq!(found, [(expected, marked, spelling)]);
    }
}

#[test]
fn sound_code_has_no_lints() {
    let code = "require 'tools' count = 0 function math.clamp() end
        for i, v in ipairs({}) do print(i, v, shared, count, tilemap, math.clamp, _G.count) end
        repeat local done = true until done
        local function again(...) local njin = {} return again(njin.mine, ...) end
        local M = { on_hit = nil } function M:on_hit() self:on_hit() njin.after(1, nil) njin.tile_get(0, njin.tile_cell(0, vec2(-1, 2.5))) end
        print(M, again)
        ---@type unknown
        njin.ui_begin{ anchor = {0, 0} } njin.spline_follow(1, {['end'] = 'loop'}, 0) goto out ::out::";
    assert!(analyse(code).lints.is_empty(), "{:?}", analyse(code).lints);
    assert!(
        analyse(&format!("return 1{}", " + 1".repeat(20_000)))
            .lints
            .is_empty()
    );
}

#[test]
fn definitions_respect_scopes_and_cross_files() {
    let code = "local T = require('tools')\nlocal x = 1\nlocal M = {}\nfunction M:go(x) return x, self:stop() end\nfunction M:stop() return x, T.aim(), shared end";
    let analysis = analyse(code);
    let found = |marker: &str| match analysis.definition_at(code.find(marker).unwrap()).unwrap() {
        Definition::Here(bytes) => code[bytes.start..].chars().take(5).collect::<String>(),
        Definition::Elsewhere(path, spot) => format!("{path}:{}", &spot.text[spot.bytes]),
        Definition::Hosted(line) => line.to_string(),
    };
    assert_eq!(
        ["x, self", "x, T", "stop() end", "aim", "shared", "tools"].map(found),
        [
            "x) re",
            "x = 1",
            "stop(",
            "tools.lua:aim",
            "tools.lua:shared",
            "tools.lua:"
        ]
    );
    assert_eq!(
        analysis
            .outline
            .iter()
            .map(|symbol| (
                &*symbol.name,
                code[..symbol.bytes.start].lines().count() + 1
            ))
            .collect::<Vec<_>>(),
        [("M:go", 4), ("M:stop", 5)]
    );
}

#[test]
fn colours_are_found_by_their_place_or_their_name() {
    let colour = |line: &'static str| {
        help::colour_in(line).map(|parts| {
            parts
                .into_iter()
                .map(|bytes| &line[bytes])
                .collect::<Vec<_>>()
                .join(" ")
        })
    };
    assert_eq!(
        colour("njin.draw_line(a, b, 1, 0.2, 0, 1)").unwrap(),
        "0.2 0 1"
    );
    assert_eq!(
        colour("local c = { r = 1, g = 0.5, b = 0, a = 1 }").unwrap(),
        "1 0.5 0 1"
    );
    assert_eq!(
        (colour("position = {0, 1, 0}"), colour("vec3(0, 1, 0)")),
        (None, None)
    );
}

#[test]
fn the_reference_page_and_the_definitions_come_from_the_one_description() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/njin.md");
    if std::env::var_os("TROWEL_BLESS").is_some() {
        std::fs::write(&page, njin().page()).unwrap();
    }
    assert!(
        read(&page).replace("\r\n", "\n") == njin().page(),
        "run the tests with TROWEL_BLESS=1"
    );
    let definitions = njin().lua_definitions();
    assert_eq!(trowel::stage::find_syntax_error(&definitions), None);
    assert!(
        definitions.contains(
            "---@param count? integer\n---@return integer\nfunction njin.every(seconds, callback, count) end"
        )
    );
}

#[test]
fn every_function_is_called_by_a_test_of_the_stage() {
    let tests: String = files_below(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/integration/stage"),
        "rs",
    )
    .iter()
    .map(|path| read(path))
    .collect();
    let is_called = |name: &str| {
        ["(", "{"]
            .iter()
            .any(|bracket| tests.contains(&format!("njin.{name}{bracket}")))
    };
    let untested = njin()
        .functions
        .iter()
        .filter(|function| !is_called(function.name));
    assert_eq!(
        untested.map(|function| function.name).collect::<Vec<_>>(),
        [""; 0]
    );
}
