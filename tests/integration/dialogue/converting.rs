//! From `.mortared` to source and back.

use serde_json::{Value, json};
use trowel::dialogue::SOURCE;

use super::*;
use crate::support::{Scratch, read, trowel};

fn decompiled(json: &str) -> (String, Vec<String>) {
    let export = open(json)
        .document()
        .snapshot()
        .exported(&SOURCE, None)
        .unwrap()
        .unwrap();
    (
        String::from_utf8(export.bytes.into_vec()).unwrap(),
        export.losses,
    )
}

fn without_metadata(json: &str) -> Value {
    let mut file: Value = serde_json::from_str(json).unwrap();
    file.as_object_mut().unwrap().remove("metadata");
    file
}

#[track_caller]
fn assert_survives(json: &str) -> String {
    let (source, losses) = decompiled(json);
    assert_eq!(losses, [""; 0], "{source}");
    assert_eq!(
        without_metadata(&compiled(&source)),
        without_metadata(json),
        "{source}"
    );
    source
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn every_compiled_corpus_file_survives_a_trip_through_source() {
    let is_compiled = |path: &PathBuf| path.extension().unwrap() == "mortared" && !is_too_old(path);
    for path in corpus_files().into_iter().filter(is_compiled) {
        // Mortar 0.4 let this one call a function that it does not declare; 0.5 refuses its source.
        if path.ends_with("runtime/branch_interpolation.v0.4.0.mortared") {
            assert!(
                matches!(&decompiled(&read(&path)).1[..], [only] if only.contains("play_sound") && only.contains("is added"))
            );
        } else {
            assert_survives(&read(&path));
        }
    }
}

#[test]
fn source_in_the_usual_layout_comes_back_as_it_was_written() {
    let source = r#"enum Mood {
    calm
    angry
}

let mood: Mood = Mood.calm
let at: Number = 2.5
let who: String
let tone: branch<mood> [
    calm, "so \"soft\""
    angry, "loud", events: [
        0, shake(2)
    ]
]

pub const title: String = "A.b\n"

fn shake(times: Number)
fn sfx(file: String)
fn has(item: String, count: Number) -> Bool

event Bell {
    index: 4
    action: sfx("bell.ogg").shake(1)
    duration: 0.5
}

timeline Depart {
    run Bell
    wait 1
    now run Bell("x", 2)
}

node Dock {
    who = "7"
    text: $"\{{tone}\} {has("a b", 1)} \\n"
    with events: [
        1.5, sfx("3").shake(at)
    ]
    if (at >= 3 || !has("a b", 2.5)) && mood == Mood.calm {
        text: "Yes"
        if !(at < 1) {
            text: "Inner"
        }
    } else {
        mood = Mood.angry
    }
    line: "Ring"
    with run Bell with at
    run Bell with 3
    choice: [
        "Show" when has("pass", 1) -> Dock,
        "Talk" when flag -> [
            "Leave" -> return,
            "Stay" -> break
        ]
    ]
} -> Dock
"#;
    assert_eq!(assert_survives(&compiled(source)), source);
}

#[test]
fn random_texts_and_conditions_survive() {
    fn condition(random: &mut fastrand::Rng, depth: u32) -> String {
        match random.u8(..if depth == 0 { 1 } else { 4 }) {
            0 => random
                .choice(["a", "b", "2.50", "true", "E.m", "f(\"x y\", 1)"])
                .unwrap()
                .to_owned(),
            1 => format!("!({})", condition(random, depth - 1)),
            _ => {
                let operator = random.choice(["&&", "&&", "||", "==", "<"]).unwrap();
                format!(
                    "({} {operator} {})",
                    condition(random, depth - 1),
                    condition(random, depth - 1)
                )
            }
        }
    }
    fn body(random: &mut fastrand::Rng, depth: u32) -> String {
        let statement =
            |random: &mut fastrand::Rng| match random.u8(..if depth == 0 { 3 } else { 5 }) {
                0 => "a = 1 ".to_owned(),
                1 | 2 => {
                    let pieces = [
                        "好", "\\\\", "\\n", "\\\"", "'", "{a}", "\\{", "n", "// ", "\\q",
                    ];
                    let words: String = (0..random.u8(..4))
                        .map(|_| random.choice(pieces).unwrap())
                        .collect();
                    format!(
                        "{}\"{words}\" ",
                        random.choice(["text: ", "line: ", "text: $"]).unwrap()
                    )
                }
                _ => {
                    format!(
                        "if {} {{ {} }} else {{ {} }} ",
                        condition(random, 1),
                        body(random, depth - 1),
                        body(random, 0)
                    )
                }
            };
        (0..random.u8(..4)).map(|_| statement(random)).collect()
    }
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        assert_survives(&compiled(&format!(
            "node A {{ if {} {{ text: 'x' }} {} }}",
            condition(random, 3),
            body(random, 3)
        )));
    }
}

#[test]
fn what_source_cannot_say_is_listed_and_the_rest_compiles() {
    let file = json!({"metadata": {}, "functions": [{"name": "push", "params": [{"name": "by", "type": "Number"}]}],
        "nodes": [{"name": "开始", "next": "Menu", "variables": [{"name": "n", "type": "Number", "value": 1}], "content": [
            {"type": "dance"},
            {"type": "text", "value": "a", "condition": {"type": "identifier", "value": "n"},
                "events": [{"index": 0, "actions": [{"type": "flash"}]}]},
            {"type": "text", "value": "b", "events": [{"index": 1, "index_variable": null,
                "actions": [{"type": "music", "args": ["in.mp3"]}, {"type": "push", "args": ["-3"]}]}]},
            {"type": "run_timeline", "name": "T"},
            {"type": "run_event", "name": "E", "ignore_duration": true, "args": []}]}]});
    let (source, losses) = decompiled(&file.to_string());
    assert!(
        source.contains("//     0, flash()") && source.contains(r#"1, music("in.mp3").push("-3")"#),
        "{source}"
    );
    compiled(&source);
    let places: Vec<_> = losses
        .iter()
        .map(|loss| loss.split(": ").next().unwrap())
        .collect();
    let expected = [
        "functions › push › params › by › type",
        "functions › music",
        "nodes › 开始 › name",
        "nodes › 开始 › variables › n",
        "nodes › 开始 › content › 1",
        "nodes › 开始 › content › 2 › events › 1",
        "nodes › 开始 › content › T › type",
        "nodes › 开始 › content › E › ignore_duration",
        "nodes › Menu",
        "variables › n",
    ];
    assert_eq!(places, expected);
}

#[test]
fn decompiled_source_replaces_a_file_only_with_force() {
    let scratch = Scratch::default();
    let written = "// Mine\nnode A { text: 'Hi' }";
    let source = scratch.write("a.mortar", written);
    let json = scratch.path("a.mortared");
    assert_eq!(trowel(&[&"convert", &source, &json]).code, 0);
    let refused = trowel(&[&"convert", &json, &source]);
    assert_eq!((refused.code, &*read(&source)), (2, written));
    assert!(
        refused.stderr.contains("comments") && refused.stderr.contains("--force"),
        "{}",
        refused.stderr
    );
    assert_eq!(trowel(&[&"convert", &json, &source, &"--force"]).code, 0);
    assert_eq!(read(&source), "node A {\n    text: \"Hi\"\n}\n");
}
