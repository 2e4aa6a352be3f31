//! Lua that edits documents.

mod charts;
mod others;
mod window;

use std::path::Path;

use serde_json::Value;
use trowel::automation::reference;

use crate::readers::seed;
use crate::support::{Outcome, Scratch, read, trowel};

/// Runs `trowel edit` in place, and gives the file afterwards.
fn try_edit(name: &str, text: &str, code: &str) -> (Outcome, String) {
    let scratch = Scratch::default();
    let path = scratch.write(name, text);
    (trowel(&[&"edit", &path, &"-e", &code]), read(&path))
}

#[track_caller]
fn edit(name: &str, code: &str) -> String {
    let (outcome, text) = try_edit(name, &seed(name), code);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    text
}

#[track_caller]
fn edit_json(name: &str, code: &str) -> Value {
    serde_json::from_str(&edit(name, code)).unwrap()
}

/// What it prints. It must change nothing.
#[track_caller]
fn ask(name: &str, code: &str) -> String {
    let (outcome, text) = try_edit(name, &seed(name), code);
    assert!(
        outcome.code == 0 && text == seed(name),
        "{}",
        outcome.stderr
    );
    outcome.stdout.trim_end().to_owned()
}

#[test]
fn an_error_names_its_line_and_cause_and_changes_nothing() {
    let note = "chart.META.name = 'x'\nlocal note = chart.lines[1].notes[1]\n";
    let cases = [
        (
            "rpe.json",
            format!("{note}note.positonX = 1"),
            "-e:3: there is no `note.positonX`",
        ),
        (
            "rpe.json",
            format!("{note}note.size = 'big'"),
            "chart.lines[1].notes[1].size: invalid type: string",
        ),
        ("rpe.json", format!("{note}note.size = 0/0"), "not a number"),
        (
            "rpe.json",
            format!("{note}note.endTime = 0"),
            "a hold needs an endTime",
        ),
        (
            "rpe.json",
            format!("{note}note.tint = chart"),
            "holds itself",
        ),
        ("rpe.json", "chart.lines[1] = nil".into(), "has a gap"),
        (
            "rpe.json",
            "chart.lines[1].eventLayers[1].moveXEvents[2] = { startTime = 1 }".into(),
            "moveXEvents[2]: This object has no `endTime`",
        ),
        ("rpe.json", format!("{note}error('stop')"), "-e:3: stop"),
        (
            "rpe.json",
            "-- edits: level".into(),
            "edits a level, and this is a chart",
        ),
        (
            "level.json",
            "level:set(0, 0, 2)\nlevel:set(-1, 0, 2)".into(),
            "-e:2: cell (-1, 0) is outside",
        ),
        (
            "level.json",
            "level:set(0.5, 0, 2)".into(),
            "bad argument #1 to 'set'",
        ),
        ("level.json", "level.set(0, 0, 2)".into(), "with a colon"),
        (
            "level.json",
            "level.width = 9".into(),
            "no `level.width` that can be set",
        ),
        (
            "level.json",
            "level:resize{ right = 9000 }".into(),
            "from 1 to 8192",
        ),
        (
            "level.json",
            "level:resize{ rigth = 1 }".into(),
            "unknown field `rigth`",
        ),
        (
            "story.mortar",
            "dialogue:rename('Dock', 'Quay')".into(),
            "taken",
        ),
        (
            "story.mortar",
            "dialogue:connect('Dock', 'Nowhere')".into(),
            "Nowhere",
        ),
        (
            "story.mortar",
            "dialogue:put('node A { text: }')".into(),
            "line 1",
        ),
        (
            "yard.scene",
            "scene.entities[1].sprite.layer = 'top'".into(),
            "layer",
        ),
        (
            "mover.lua",
            "script.text = ('x'):rep(600 << 20)".into(),
            "512 MB",
        ),
        ("mover.lua", "if then".into(), "-e:1:"),
    ];
    for (name, code, cause) in cases {
        let (outcome, text) = try_edit(name, &seed(name), &code);
        assert!(
            outcome.code == 1 && outcome.stderr.contains(cause) && text == seed(name),
            "{code}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn a_script_reaches_nothing_but_its_document() {
    let absent = "print(io, os, require, package, debug, dofile, loadfile, load('return io')(), (load(string.dump(function() end))))";
    assert_eq!(ask("level.json", absent), ["nil"; 9].join("\t"));
}

#[test]
fn the_output_goes_where_it_is_told_and_an_import_is_never_overwritten() {
    let scratch = Scratch::default();
    let (source, output) = (
        scratch.write("a.pec", seed("chart.pec")),
        scratch.path("b.json"),
    );
    let script = scratch.write("tool.lua", "\u{feff}chart.META.name = '好'\r\n");
    assert_eq!(trowel(&[&"edit", &source, &"--script", &script]).code, 2);
    assert_eq!(
        trowel(&[
            &"edit",
            &source,
            &"--script",
            &script,
            &"-o",
            &scratch.path("b.mortar")
        ])
        .code,
        2
    );
    assert_eq!(
        trowel(&[&"edit", &source, &"--script", &script, &"-o", &output]).code,
        0
    );
    assert_eq!(
        serde_json::from_str::<Value>(&read(&output)).unwrap()["META"]["name"],
        "好"
    );
    assert_eq!(
        (read(&source), trowel(&[&"edit", &source]).code),
        (seed("chart.pec"), 2)
    );
}

#[test]
fn the_reference_lists_every_field_and_method_and_is_the_manuals_page() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/automation-api.md");
    if std::env::var_os("TROWEL_BLESS").is_some() {
        std::fs::write(&page, reference::page()).unwrap();
    }
    assert!(
        read(&page).replace("\r\n", "\n") == reference::page(),
        "run the tests with TROWEL_BLESS=1"
    );

    // Setting each field to what it holds passes the check for mistyped keys only if the reference
    // has it.
    let again = "local function again(object) for key, value in pairs(copy(object)) do if key ~= '_from' then object[key] = nil object[key] = value end end end
        local line = chart.lines[1]
        for _, object in ipairs { chart.META, chart.BPMList[1], line, line.notes[1], line.eventLayers[1], line.extended,
          line.eventLayers[1].moveXEvents[1], line.yControl[1] } do again(object) end";
    assert_eq!(ask("rpe.json", again), "");
    for (global, name) in [
        ("chart", "rpe.json"),
        ("level", "level.json"),
        ("dialogue", "story.mortar"),
        ("scene", "yard.scene"),
    ] {
        let methods = reference::members()
            .filter(|member| member.owner == global && member.signature.contains(':'));
        let code: String = methods
            .map(|member| format!("assert({global}.{}, '{}') ", member.name, member.name))
            .collect();
        assert_eq!(ask(name, &(code + "print(1)")), "1");
    }
    let names = |global, before| {
        Vec::from_iter(
            reference::candidates(global, before)
                .iter()
                .map(|member| member.name),
        )
    };
    assert!(
        names("chart", "chart.lines[i].notes[1].").contains(&"positionX")
            && !names("chart", "line.").contains(&"positionX")
    );
    assert!(
        names("level", "level:").contains(&"fill") && !names("level", "level.").contains(&"fill")
    );
}
