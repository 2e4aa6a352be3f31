//! The same file, spelt in each way that people and their tools save it. Tables are in
//! `dialogue::localising`.

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};
use trowel::chart::edit::Edit as ChartEdit;
use trowel::chart::model::{Chart, Meta};
use trowel::dialogue::{Change, Dialogue};
use trowel::document::writing::{Batch, Replacing};
use trowel::document::{AnyDocument, Model, json};
use trowel::formats::{self, Opened};
use trowel::level::{Brush, Cell, Edit as LevelEdit, Layer, Level, Shape};
use trowel::script::model::SceneFile;

use super::seed;
use crate::support::{Scratch, difference, trowel};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Plain,
    Bom,
    Crlf,
    Tabs,
    Minified,
    ReversedKeys,
    Decimals,
    Exponents,
    Escapes,
}
use Spelling::*;

const OF_TEXT: [Spelling; 4] = [Plain, Bom, Crlf, Tabs];
const OF_JSON: [Spelling; 9] = [
    Plain,
    Bom,
    Crlf,
    Tabs,
    Minified,
    ReversedKeys,
    Decimals,
    Exponents,
    Escapes,
];

fn respelt(text: &str, spelling: Spelling) -> String {
    match spelling {
        Plain => text.to_owned(),
        Bom => format!("\u{feff}{text}"),
        Crlf => text.replace('\n', "\r\n"),
        Tabs => text
            .split_inclusive('\n')
            .map(|line| "\t".repeat(indent(line)) + &line[indent(line)..])
            .collect(),
        _ => json_text(&serde_json::from_str(text).unwrap(), spelling),
    }
}

fn indent(line: &str) -> usize {
    line.bytes().take_while(|byte| *byte == b' ').count()
}

fn json_text(value: &Value, spelling: Spelling) -> String {
    let gap = if spelling == Minified { "" } else { " " };
    match value {
        Value::Array(items) => {
            format!(
                "[{}]",
                Vec::from_iter(items.iter().map(|item| json_text(item, spelling)))
                    .join(&format!(",{gap}"))
            )
        }
        Value::Object(fields) => {
            let field = |(key, value)| {
                format!(
                    "{}:{gap}{}",
                    json_text(&json!(key), spelling),
                    json_text(value, spelling)
                )
            };
            let mut fields: Vec<String> = fields.iter().map(field).collect();
            if spelling == ReversedKeys {
                fields.reverse();
            }
            format!("{{{}}}", fields.join(&format!(",{gap}")))
        }
        Value::Number(number) if spelling == Decimals => format!("{:?}", number.as_f64().unwrap()),
        Value::Number(number) if spelling == Exponents => format!("{:E}", number.as_f64().unwrap()),
        Value::String(text) if spelling == Escapes => {
            format!(
                "\"{}\"",
                String::from_iter(text.encode_utf16().map(|unit| format!("\\u{unit:04X}")))
            )
        }
        _ => value.to_string(),
    }
}

fn open(path: &Path) -> Opened {
    formats::open(path).unwrap_or_else(|problem| panic!("{}: {problem}", path.display()))
}

/// What the command line makes of it, but for the places of its problems.
fn meaning(path: &Path, task: &[&str]) -> (String, Vec<String>) {
    let output = path.with_file_name("out.json");
    let mut arguments: Vec<&dyn AsRef<std::ffi::OsStr>> = vec![&task[0], &path];
    arguments.extend(task[1..].iter().map(|word| {
        if *word == "OUT" {
            &output as _
        } else {
            word as &dyn AsRef<_>
        }
    }));
    let outcome = trowel(&arguments);
    assert!(outcome.code < 2, "{}", outcome.stderr);
    let result = outcome.stdout + &std::fs::read_to_string(output).unwrap_or_default();
    let problems = open(path)
        .document
        .snapshot()
        .problems_alone(path)
        .into_iter();
    // These say which spellings a game would refuse.
    let mut problems: Vec<_> = problems
        .filter(|problem| !problem.code.contains("phira") && !problem.code.ends_with("-bom"))
        .map(|problem| problem.message)
        .collect();
    problems.sort();
    assert!(!result.is_empty());
    (result, problems)
}

fn edited<M: Model>(
    document: &dyn AnyDocument,
    edit: impl FnOnce(&M) -> M::Edit,
) -> Option<String> {
    let mut model = document.model::<M>()?.clone();
    model.apply(edit(&model));
    Some(model.write().unwrap())
}

/// The text after a change to one value, whose new spelling has a 7 in it.
fn after_one_edit(document: Box<dyn AnyDocument>) -> Option<String> {
    let offset = |chart: &Chart| {
        ChartEdit::Meta(Box::new(Meta {
            offset_ms: 7.0,
            ..chart.meta.clone()
        }))
    };
    let shape = Shape::Line(Cell::new(0, 1), Cell::new(0, 1));
    let tile = |_: &Level| LevelEdit::Paint {
        brush: Brush::new(Layer::Map, 7),
        shape,
    };
    let layer = ["entities", "0", "sprite", "layer"]
        .map(String::from)
        .to_vec();
    let sprite = |_: &SceneFile| vec![json::Change::Set(layer, json::Node::Number(7.0))];
    edited(&*document, offset)
        .or(edited(&*document, tile))
        .or(edited(&*document, sprite))
        .or_else(|| {
            let mut dialogue = Dialogue::new(document)?;
            let node = dialogue.outline().node_named("Quay").unwrap().clone();
            let change = Change::SetText {
                node: node.id,
                element: node.items[0].id,
                text: "7".into(),
            };
            dialogue.apply(&change, None).unwrap();
            dialogue.document().snapshot().text().ok()
        })
}

#[test]
fn each_spelling_means_the_same_and_survives_an_edit_and_a_save() {
    let sample = ["sample", "--at", "0,0.4,1.3"];
    let cases: [(&str, &[Spelling], &[&str]); 8] = [
        ("rpe.json", &OF_JSON, &sample),
        ("official.json", &OF_JSON, &["convert", "OUT"]),
        ("chart.pec", &OF_TEXT, &["convert", "OUT"]),
        ("level.json", &OF_JSON, &["solve", "--json"]),
        ("yard.scene", &OF_JSON, &["run", "--frames", "9"]),
        ("story.mortared", &OF_JSON, &["play", "--start", "Quay"]),
        ("story.mortar", &OF_TEXT, &["play", "--start", "Quay"]),
        ("mover.lua", &OF_TEXT, &["run", "--frames", "2"]),
    ];
    for (name, spellings, task) in cases {
        let plain = Scratch::default();
        plain.write("mover.lua", seed("mover.lua"));
        let expected = meaning(&plain.write(name, seed(name)), task);
        for &spelling in spellings {
            let (scratch, text) = (Scratch::default(), respelt(&seed(name), spelling));
            scratch.write("Größe 好/Việt (1)/mover.lua", seed("mover.lua"));
            let path = scratch.write(&format!("Größe 好/Việt (1)/{name}"), &text);
            assert_eq!(meaning(&path, task), expected, "{name} {spelling:?}");

            let Opened {
                document,
                fingerprint,
                ..
            } = open(&path);
            if document.imported_as().is_none() {
                let mut batch = Batch::new(&scratch.versions());
                batch
                    .add_document(
                        &*document.snapshot(),
                        Some(&path),
                        &path,
                        Replacing::Unchanged(fingerprint),
                    )
                    .unwrap();
                batch.write().unwrap();
                assert_eq!(crate::support::read(&path), text);
                let Some(after) = after_one_edit(document) else {
                    continue;
                };
                let (old, new) = difference(&text, &after);
                assert!(
                    new.contains('7') && new.len() < 7 && old.len() < 60,
                    "{name} {spelling:?}: {old} to {new}"
                );
            }
        }
    }
}

#[test]
fn the_info_file_of_a_package_is_read_in_each_spelling() {
    for (name, spelling) in ["info.txt", "info.yml"]
        .into_iter()
        .flat_map(|name| [(name, Bom), (name, Crlf)])
    {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let info = respelt(&seed(name).replace("chart.json", "谱 面.pec"), spelling);
        for (name, text) in [
            ("decoy.json", seed("rpe.json")),
            ("谱 面.pec", seed("chart.pec")),
            (name, info),
        ] {
            zip.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        let meta = Chart::parse_binary(zip.finish().unwrap().into_inner().into())
            .unwrap()
            .meta;
        assert_eq!(
            (&*meta.name, &*meta.background),
            ("Größe 好", "art/back.png"),
            "{name} {spelling:?}"
        );
    }
}

#[test]
fn a_side_file_is_read_in_each_spelling() {
    let side = format!(
        "{:#}",
        json!({ "version": 1, "cards": { "Dock": { "x": 120, "y": -40 } } })
    );
    for spelling in OF_JSON {
        let scratch = Scratch::default();
        scratch.write("story.mortar.trowel-data", respelt(&side, spelling));
        let dialogue =
            Dialogue::new(open(&scratch.write("story.mortar", seed("story.mortar"))).document)
                .unwrap();
        let look = dialogue.side().cards.get(dialogue.outline().nodes[0].id);
        assert_eq!(
            look.map(|look| (look.x, look.y)),
            Some((120, -40)),
            "{spelling:?}"
        );
    }
}
