//! `extra.json` as part of the chart's model: its bytes, its history and its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use trowel::chart::edit::{Edit, ExtraEdit};
use trowel::chart::extra::remapped_beats;
use trowel::chart::model::{
    Beat, Chart, Effect, EffectKind, Event, Lane, Line, LineSettings, Tempo, Uniform, UniformKind,
};
use trowel::document::journal::{Header, Recovered};
use trowel::document::list_edit::ListEdit;
use trowel::document::writing::{Batch, Replacing};
use trowel::document::{AnyDocument, Document, Model};
use trowel::formats;

use super::parcel::{Parcel, chart_at, codes_at, export, text, unzip_file};
use crate::support::{Scratch, eventually, read};

const EXTRA: &str = "{\r
\t\"mine\": 1e2, \"bpm\": [ {\"bpm\": 60.0, \"time\": [0,0,1], \"why\": \"\"} ],\r
\t\"videos\": [{\"path\": \"v.mp4\", \"time\": null, \"dim\": 0.50, \"attach\": {\"line\": 0, \"x\": 1}}],\r
\t\"effects\": [\r
\t\t{\"shader\": \"vignette\", \"start\": [1,0,1], \"end\": [4,2,4], \"note\": \"kept\", \"vars\": {\r
\t\t\t\"color\": [0,0,0,255], \"radius\": null,\r
\t\t\t\"extend\": [{\"startTime\": [1,0,1], \"endTime\": [3,0,1], \"easingType\": 2, \"start\": 0.10, \"end\": 1, \"id\": 7}]\r
\t\t}},\r
\t\t{\"shader\": \"noise\", \"start\": [2,0,1], \"end\": [3,0,1], \"global\": false}\r
\t]\r
}";

fn parcel() -> Parcel {
    Parcel::playable()
        .with("extra.json", EXTRA)
        .with("v.mp4", "")
}

fn open(path: &Path) -> Document<Chart> {
    let opened = formats::open(path).unwrap();
    opened.document.into_typed().ok().unwrap()
}

fn save_to(document: &Document<Chart>, source: &Path, destination: &Path) -> Result<(), String> {
    let mut batch = Batch::without_history();
    let snapshot = document.snapshot();
    batch
        .add_document(&*snapshot, Some(source), destination, Replacing::Chosen)
        .map_err(|error| error.to_string())?;
    batch.write().unwrap();
    Ok(())
}

/// Gives `extra.json` as it is then.
fn save(document: &Document<Chart>, path: &Path) -> String {
    save_to(document, path, path).unwrap();
    match document.model().package {
        Some(_) => text(&unzip_file(path)["extra.json"]).to_owned(),
        None => read(&beside(path)),
    }
}

fn beside(chart: &Path) -> PathBuf {
    chart.with_file_name("extra.json")
}

fn named(chart: &Chart, name: &str) -> Effect {
    let mut effects = chart.extra.effects.iter();
    Effect::clone(effects.find(|effect| effect.name() == name).unwrap())
}

fn shader(name: &str, [start, end]: [i32; 2]) -> Effect {
    let kind = EffectKind::Shader {
        name: name.to_owned(),
        end: Beat::whole(end),
        is_global: false,
    };
    Effect::new(Beat::whole(start), kind)
}

fn start_noise_at(document: &mut Document<Chart>, beat: i32) {
    let effect = Effect {
        start: Beat::whole(beat),
        ..named(document.model(), "noise")
    };
    document.apply(String::new(), ExtraEdit::Put(effect.into()).into());
}

fn with_noise_at(beat: i32) -> String {
    EXTRA.replace("\"start\": [2,0,1]", &format!("\"start\": [{beat},0,1]"))
}

#[test]
fn an_edit_changes_only_its_own_bytes_and_undo_brings_them_back_across_a_save() {
    let scratch = Scratch::default();
    for path in parcel().both_ways(&scratch) {
        let mut document = open(&path);
        assert_eq!(save(&document, &path), EXTRA);
        start_noise_at(&mut document, 0);
        assert_eq!(save(&document, &path), with_noise_at(0));
        document.undo();
        assert_eq!(save(&document, &path), EXTRA);
    }
}

fn random_edit(chart: &Chart, random: &mut Rng) -> Edit {
    let effects = &chart.extra.effects;
    let beat = Beat::ratio(random.i128(0..64), 4);
    let Some(effect) = random.choice(effects).filter(|_| random.u8(..8) > 0) else {
        return ExtraEdit::insert(effects.len(), shader("pixel", [0, 9]));
    };
    let kinds = [UniformKind::Number, UniformKind::Pair, UniformKind::Colour];
    let uniform = if effect.is_video() {
        Effect::video_variables()[random.usize(..2)].0
    } else {
        let name = random.choice(["color", "radius", "extend"]).unwrap();
        Uniform::new(name, random.choice(kinds).unwrap())
    };
    let value = uniform.kind.value([(); 4].map(|()| random.u8(..).into()));
    let (line, lane) = (effect.id(), Lane::of_variable(uniform));
    match random.u8(..8) {
        0 => ExtraEdit::remove(line),
        1 => Edit::Tempos(vec![Tempo::new(Beat::ZERO, 90.0), Tempo::new(beat, 70.5)]),
        2 => {
            let ids = effect.events(lane).iter().map(|event| event.origin.id);
            let change = ListEdit::remove(ids.collect());
            Edit::Events { line, lane, change }
        }
        3 | 4 => {
            let mut effect = Effect::clone(effect);
            effect.variable_mut(uniform).constant = random.bool().then_some(value);
            ExtraEdit::Put(effect.into()).into()
        }
        _ => {
            let event = Event::new(beat, beat + Beat::whole(1), value.clone(), value);
            Edit::put_events(line, lane, vec![event])
        }
    }
}

/// What plays, whichever way it is spelt.
fn content(chart: &Chart) -> Vec<String> {
    let describe = |effect: &Arc<Effect>| {
        let set = effect.variables.iter().filter(|variable| variable.is_set());
        let mut values: Vec<String> = set
            .map(|variable| {
                let events = variable.list.events.iter();
                let events = Vec::from_iter(events.map(|event| (event.start_time, &event.end)));
                let constant = variable.constant.as_ref().filter(|_| events.is_empty());
                format!("{} {events:?} {constant:?}", variable.uniform.name())
            })
            .collect();
        values.sort();
        format!("{} {} {values:?}", effect.name(), effect.start)
    };
    chart.extra.effects.iter().map(describe).collect()
}

#[test]
fn random_edits_are_read_back_undone_and_recovered_without_the_file() {
    for seed in 0..24 {
        let (scratch, random) = (Scratch::default(), &mut Rng::with_seed(seed));
        let path = parcel().loose_in(&scratch);
        let mut document = open(&path);
        let header = Header {
            format: "rpe".into(),
            title: String::new(),
            path: None,
            fingerprint: None,
        };
        document.journal().keep_in(&scratch.path("kept"), header);
        // A drag that is given up leaves nothing in the journal.
        document.preview(String::new(), random_edit(document.model(), random));
        document.cancel();
        for _ in 0..12 {
            document.apply(String::new(), random_edit(document.model(), random));
            if random.u8(..4) == 0 {
                document.undo();
            }
        }
        let edited = save(&document, &path);
        assert_eq!(
            content(&chart_at(&path)),
            content(document.model()),
            "{edited}"
        );
        assert_eq!(codes_at(&path), [] as [&str; 0], "{edited}");
        assert!(document.journal().flush());
        drop(document);

        let recovered = eventually("the journal is let go", || {
            Recovered::find_all(&scratch.path("kept")).pop()
        });
        let mut document = Document::<Chart>::load(recovered.base(0).unwrap()).unwrap();
        document.replay(&recovered).unwrap();
        assert_eq!(
            document.model().extra_text().unwrap(),
            edited,
            "seed {seed}"
        );
        while document.steps_done() > 0 {
            document.undo();
        }
        assert_eq!(document.model().extra_text().unwrap(), EXTRA, "seed {seed}");
    }
}

#[test]
fn the_bpm_follows_the_charts_unless_it_was_one_of_its_own() {
    let faster = || Edit::Tempos(vec![Tempo::new(Beat::ZERO, 75.0)]);
    let scratch = Scratch::default();
    for path in parcel().both_ways(&scratch) {
        let mut document = open(&path);
        document.apply(String::new(), faster());
        assert_eq!(save(&document, &path), EXTRA.replace("60.0", "75.0"));
        document.undo();
        assert_eq!(save(&document, &path), EXTRA);
    }
    let own = r#"{"bpm": 30}"#;
    let path = parcel().with("extra.json", own).loose_in(&scratch);
    let mut document = open(&path);
    document.apply(String::new(), faster());
    assert_eq!(save(&document, &path), own);
    let problems = document.model().check(Some(&path));
    let fix = trowel::chart::check::fix(document.model(), &problems[0]).unwrap();
    document.apply(String::new(), fix);
    assert_eq!(save(&document, &path), r#"{"bpm": 75}"#);
}

#[test]
fn a_first_effect_makes_the_file_and_goes_along_with_its_shader() {
    let scratch = Scratch::default();
    let code =
        "#version 100\nprecision mediump float;\nvoid main() { gl_FragColor = vec4(1.0); }\n";
    let path = Parcel::playable().loose_in(&scratch);
    let mut document = open(&path);
    save_to(&document, &path, &path).unwrap();
    assert!(!beside(&path).exists());
    let file = ExtraEdit::Shader {
        file: "fx/a.glsl".into(),
        text: Some(code.into()),
    };
    let effect = ExtraEdit::insert(0, shader("/fx/a.glsl", [0, 1]));
    document.apply(String::new(), Edit::Batch(vec![file.into(), effect]));

    let elsewhere = scratch.write("other/keep", "").with_file_name("chart.json");
    for destination in [&elsewhere, &path] {
        save_to(&document, &path, destination).unwrap();
        assert_eq!(content(&chart_at(destination)), ["/fx/a.glsl 0 []"]);
        assert_eq!(text(&unzip_file(&export(destination))["fx/a.glsl"]), code);
    }
    document.undo();
    assert_eq!(
        save(&document, &path),
        "{\n  \"bpm\": 60,\n  \"effects\": []\n}\n"
    );
}

#[test]
fn another_programs_file_is_followed_or_reported_and_never_silently_replaced() {
    let scratch = Scratch::default();
    let path = parcel().loose_in(&scratch);
    let mut document = open(&path);
    std::fs::write(beside(&path), with_noise_at(1)).unwrap();
    assert_eq!(save(&document, &path), with_noise_at(1));
    document.locate(&path);
    assert_eq!(named(document.model(), "noise").start, Beat::whole(1));

    start_noise_at(&mut document, 0);
    std::fs::write(beside(&path), EXTRA).unwrap();
    document.locate(&path);
    let problems = document.model().check(Some(&path));
    assert_eq!(problems[0].code, "chart-extra-changed-outside");
    let fix = trowel::chart::check::fix(document.model(), &problems[0]).unwrap();
    document.apply(String::new(), fix);
    assert_eq!(save(&document, &path), EXTRA);
    document.undo();
    assert_eq!(save(&document, &path), with_noise_at(0));

    let scratch = Scratch::default();
    let path = Parcel::playable().loose_in(&scratch);
    let mut document = open(&path);
    document.apply(String::new(), ExtraEdit::insert(0, shader("pixel", [0, 1])));
    std::fs::write(beside(&path), EXTRA).unwrap();
    assert!(
        save_to(&document, &path, &path)
            .unwrap_err()
            .contains("extra.json")
    );
    assert_eq!(read(&beside(&path)), EXTRA);
}

#[test]
fn a_video_stays_attached_to_its_line() {
    let scratch = Scratch::default();
    let path = parcel().loose_in(&scratch);
    let mut document = open(&path);
    let line = Line::new(LineSettings::default());
    document.apply(String::new(), Edit::insert_lines(0, [line]));
    assert_eq!(
        save(&document, &path),
        EXTRA.replace("\"line\": 0", "\"line\": 1")
    );
}

#[test]
fn effects_move_with_inserted_and_removed_beats() {
    let scratch = Scratch::default();
    let mut chart = chart_at(&parcel().loose_in(&scratch));
    let at = Beat::whole(3);
    let later = |beat, moves| if moves { beat + Beat::whole(2) } else { beat };
    let edits = remapped_beats(
        &chart,
        |beat| later(beat, beat >= at),
        |beat| later(beat, beat > at),
    );
    let undo = chart.apply(Edit::Batch(edits));
    assert_eq!(
        chart.extra_text().unwrap(),
        EXTRA.replace("[4,2,4]", "[6,1,2]")
    );
    chart.apply(undo);

    let without_third = |beat: Beat| beat.min(Beat::whole(2)).max(beat - Beat::whole(1));
    let edits = remapped_beats(&chart, without_third, without_third);
    chart.apply(Edit::Batch(edits));
    let vignette = named(&chart, "vignette");
    let extend = Lane::of_variable(Uniform::new("extend", UniformKind::Number));
    assert_eq!(chart.extra.effects.len(), 2, "the noise had no beats left");
    assert_eq!(vignette.end(), Some(Beat::ratio(7, 2)));
    assert_eq!(vignette.events(extend)[0].end_time, Beat::whole(2));
}
