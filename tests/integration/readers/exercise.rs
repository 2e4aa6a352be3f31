//! What must hold for any bytes given to a reader. The tests and the fuzzer in `fuzz/` both use it.

use std::io::{Cursor, Write};
use std::path::Path;

use trowel::chart::edit::Edit as ChartEdit;
use trowel::chart::model::{Chart, Meta};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::Scene;
use trowel::dialogue::format::Edit as DialogueEdit;
use trowel::dialogue::locale::table;
use trowel::dialogue::playback::Playthrough;
use trowel::dialogue::ui::highlight::Mortar;
use trowel::dialogue::{Dialogue, SOURCE};
use trowel::document::job::Cancellation;
use trowel::document::json::{JsonFile, Node};
use trowel::document::text::Splice;
use trowel::document::{AnyDocument, Body, Contents, Format, Model, Source};
use trowel::formats;
use trowel::level::Level;
use trowel::level::playback::solver::{Effort, solve};
use trowel::script::check::analysis::{Analysis, Surroundings};
use trowel::script::ui::highlight::Lua;
use trowel::stage::files::Files;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};
use trowel::widgets::code_editor::Highlighter;
use zip::write::SimpleFileOptions;

/// `reader` is a fuzz target of `./dev fuzz`. Panics on a fault.
pub fn exercise(reader: &str, bytes: &[u8]) {
    if reader == "package" {
        return package(bytes);
    }
    if reader == "table" {
        return drop(table::read(bytes));
    }
    let Ok(source) = Source::from_bytes(bytes.to_vec()) else {
        return;
    };
    match reader {
        "lua" => lua(&source),
        "mortar" => mortar(&source),
        "tiled" => drop(game_on_level("file.tmx", &source)),
        "ldtk" => drop(game_on_level("file.ldtk", &source)),
        "pec" => file("file.pec", source.into()),
        "chart" | "level" | "mortared" => {
            json(&source);
            file("file.json", source.into());
        }
        _ => panic!("no reader is named {reader}"),
    }
}

fn file(name: &str, contents: Contents) {
    let Ok(format) = formats::detect(Path::new(name), &contents) else {
        return;
    };
    if let Ok(document) = (format.open)(contents.clone()) {
        if document.imported_as().is_none() {
            assert!(
                document.snapshot().bytes().unwrap() == contents.body.bytes(),
                "saving changed the file"
            );
        }
        use_every_way(format, document);
    }
}

fn use_every_way(format: &'static Format, document: Box<dyn AnyDocument>) {
    let snapshot = document.snapshot();
    snapshot.problems(None);
    for target in formats::related_to(format) {
        if let Ok(export) = formats::convert(
            &*snapshot,
            document.imported_as().unwrap_or(format),
            target,
            None,
        ) {
            let body = Source::from_bytes(export.bytes.to_vec())
                .ok()
                .filter(|_| target.id != "pez");
            let body = body.map_or(Body::Binary(export.bytes), Body::Text);
            let refusal = (target.open)(Contents { body, side: None }).err();
            assert!(
                refusal.is_none(),
                "what was written as {} does not open: {refusal:?}",
                target.id
            );
        }
    }
    if let Some(chart) = document.model::<Chart>() {
        let playback = Playback::new(chart);
        for seconds in [0.7, playback.end()] {
            Scene::at(&playback, seconds, 1.5);
        }
    } else if let Some(level) = document.model::<Level>() {
        solve(level, Effort::GLANCE, &Cancellation::default());
    } else if let Some(dialogue) = Dialogue::new(document) {
        let mut playthrough = Playthrough::default();
        playthrough.skip_to_choice();
        playthrough.run(&dialogue.outline());
    }
}

/// Plays a Tiled or LDtk level for a few frames, with a template for two types of object.
pub fn game_on_level(name: &str, source: &Source) -> Stage {
    file(name, source.clone().into());
    let scene = serde_json::json!({"level": name, "entities": [
        {"name": "player", "template": true, "collider": {}, "platformer": {}, "script": {"path": "a.lua"}},
        {"name": "platform", "template": true, "collider": {}, "path_mover": {}},
    ]});
    let mut stage = Stage::new(Setup::default()).unwrap();
    stage.set_draft(name, Some(source.without_bom()));
    stage.set_draft("a.lua", Some("return {}"));
    stage.set_scene(serde_json::from_value(scene).unwrap());
    for _ in 0..3 {
        stage.advance(FIXED_STEP_SECONDS);
    }
    drop(stage.drawing(Default::default()));
    stage
}

fn json(source: &Source) {
    let theirs = serde_json::from_str::<serde::de::IgnoredAny>(source.without_bom());
    if let Ok((file, root)) = JsonFile::read::<Node>(source.clone()) {
        assert!(
            theirs.is_ok() && file.write(&root) == **source,
            "{theirs:?}"
        );
    } else {
        assert!(
            serde_json::from_str::<serde_json::Value>(source.without_bom()).is_err(),
            "sound JSON was refused"
        );
    }
}

fn highlight<H: Highlighter>(highlighter: H, text: &str) {
    let mut state = H::State::default();
    for line in text.lines() {
        let mut spans = Vec::new();
        highlighter.highlight(line, &mut state, &mut spans);
        assert!(
            spans
                .iter()
                .all(|span| line.get(span.bytes.clone()).is_some()),
            "{spans:?}"
        );
        assert!(
            spans.is_sorted_by(|earlier, later| earlier.bytes.end <= later.bytes.start),
            "{spans:?}"
        );
        assert!(
            highlighter
                .colour_in(line)
                .into_iter()
                .flatten()
                .all(|number| line.get(number).is_some())
        );
    }
}

fn lua(source: &Source) {
    let code = source.without_bom();
    highlight(Lua, code);
    let surroundings = Surroundings {
        scene: Default::default(),
        files: Files::new(None),
        allows_io: false,
    };
    let analysis = Analysis::of(code, "file.lua", surroundings);
    assert!(
        analysis
            .iter()
            .flat_map(|analysis| &analysis.lints)
            .all(|lint| code.get(lint.bytes.clone()).is_some())
    );
    if let Some(analysis) = &analysis {
        let middle = code.floor_char_boundary(code.len() / 2);
        analysis.signature(&code[..middle], middle);
        analysis.offers(&code[..middle], middle);
        analysis.help_at(middle);
        _ = analysis.rename(middle, "other");
    }
    file("file.lua", source.clone().into());
}

/// Also types the middle third into the rest, which must give what reading the whole gives.
fn mortar(source: &Source) {
    let text = source.without_bom();
    highlight(Mortar, text);
    file("file.mortar", source.clone().into());
    let open = |text: &str| {
        Dialogue::new((SOURCE.open)(format!("\u{feff}{text}").into()).unwrap()).unwrap()
    };
    let [start, end] = [1, 2].map(|third| text.floor_char_boundary(text.len() * third / 3));
    let mut typed = open(&[&text[..start], &text[end..]].concat());
    let Dialogue::Source(document) = &mut typed else {
        unreachable!()
    };
    document.apply(
        String::new(),
        DialogueEdit::Content(vec![Splice::new(start..start, &text[start..end])]),
    );
    let shape = |dialogue: &Dialogue| -> Vec<_> {
        dialogue
            .outline()
            .nodes
            .iter()
            .map(|node| (node.name.clone(), node.elements().len()))
            .collect()
    };
    assert_eq!(shape(&typed), shape(&open(text)));
}

/// A zip as it is. Anything else is an info file, whose first line also names the entries.
fn package(bytes: &[u8]) {
    let folder = String::from_utf8_lossy(
        bytes
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default(),
    );
    let zipped = |info: &str| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, content) in [
            (info, bytes),
            ("chart.json", br#"{"BPMList":[],"judgeLineList":[]}"#),
        ] {
            zip.start_file(format!("{folder}/{name}"), options).ok()?;
            zip.write_all(content).ok()?;
        }
        Some(zip.finish().ok()?.into_inner())
    };
    let zips = if bytes.starts_with(b"PK") {
        [Some(bytes.to_vec()), None]
    } else {
        ["info.txt", "info.yml"].map(zipped)
    };
    for mut chart in zips
        .into_iter()
        .flatten()
        .filter_map(|zip| Chart::parse_binary(zip.into()).ok())
    {
        chart.check(None);
        chart.apply(ChartEdit::Meta(Box::new(Meta {
            name: "a: \"好\"\n".into(),
            ..chart.meta.clone()
        })));
        if let Ok(saved) = chart.write_bytes() {
            assert_eq!(
                Chart::parse_binary(saved.into())
                    .unwrap()
                    .stated_meta()
                    .name,
                chart.meta.name
            );
        }
    }
}
