//! Whatever is done to a passage, the chart plays as it should before, in and after it. The charts
//! are generated ones with every oddity that files have, and the real ones.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use trowel::chart::editing::ChartState;
use trowel::chart::editing::clip::Clip;
use trowel::chart::editing::passages::{BeatShift, Passage, PassageChange, Span};
use trowel::chart::editing::pasting::Pasting;
use trowel::chart::model::{Beat, Chart, Line, Property, Value};
use trowel::chart::playback::Playback;
use trowel::document::{AnyDocument, Document, Model};

use super::real_charts;
use crate::support::{difference, number_in, read};

const COMPARED: [Property; 8] = [
    Property::MoveX,
    Property::MoveY,
    Property::Rotate,
    Property::Alpha,
    Property::Speed,
    Property::ScaleX,
    Property::Colour,
    Property::Text,
];

fn quarters(count: i32) -> Beat {
    Beat::ratio(count.into(), 4)
}

/// With gaps, jumps, overlaps, events of no length, cut easings and beziers.
fn random_events(random: &mut Rng, value: fn(&mut Rng) -> Json) -> Json {
    let mut at = random.i32(0..3) * random.i32(0..20);
    let mut events = Vec::new();
    for _ in 0..random.usize(0..9) {
        let length = [0, 1, 3, 4, 8, 16, 40][random.usize(..7)];
        let start = value(random);
        let end = if random.u8(..4) == 0 {
            start.clone()
        } else {
            value(random)
        };
        let mut event = json!({
            "startTime": quarters(at).0, "endTime": quarters(at + length).0,
            "start": start, "end": end, "easingType": random.i32(1..=29),
        });
        match random.u8(..6) {
            0 => (event["easingLeft"], event["easingRight"]) = (json!(0.25), json!(0.875)),
            1 => {
                (event["bezier"], event["bezierPoints"]) =
                    (json!(1), json!([0.25, -0.5, 0.5, 1.25]));
            }
            _ => {}
        }
        events.push(event);
        at += (length + [-2, 0, 0, 0, 2, 12][random.usize(..6)]).max(0);
    }
    events.into()
}

fn random_chart(random: &mut Rng) -> String {
    let number: fn(&mut Rng) -> Json = |random| json!(random.i32(-4..=4) * 60);
    let line = |random: &mut Rng| {
        let layers: Vec<Json> = (0..random.usize(1..3))
            .map(|_| {
                let list =
                    |property: Property| (property.key().to_owned(), random_events(random, number));
                Json::Object(Property::LAYERED.into_iter().map(list).collect())
            })
            .collect();
        let notes: Vec<Json> = (0..random.usize(..12))
            .map(|_| {
                let (start, kind) = (random.i32(0..100), random.i32(1..=4));
                let end = start + if kind == 2 { random.i32(1..16) } else { 0 };
                json!({ "type": kind, "startTime": quarters(start).0, "endTime": quarters(end).0, "positionX": number(random) })
            })
            .collect();
        let extended = json!({
            "scaleXEvents": random_events(random, number),
            "colorEvents": random_events(random, |random| json!([random.u8(..), 0, 255])),
            "textEvents": random_events(random, |random| json!(["one", "two", "six"][random.usize(..3)])),
        });
        json!({ "eventLayers": layers, "extended": extended, "notes": notes })
    };
    let mut tempos = vec![json!({ "bpm": 120, "startTime": [0, 0, 1] })];
    for beat in [6, 13]
        .into_iter()
        .take(random.usize(..4).saturating_sub(1))
    {
        tempos.push(json!({ "bpm": random.u8(60..), "startTime": [beat, 0, 1] }));
    }
    let lines: Vec<Json> = (0..3).map(|_| line(random)).collect();
    json!({ "BPMList": tempos, "META": { "RPEVersion": 170 }, "judgeLineList": lines }).to_string()
}

/// A chart as it was at one moment.
struct Played {
    chart: Chart,
    playback: Playback,
}

impl Played {
    fn of(chart: &Chart) -> Self {
        Self {
            chart: chart.clone(),
            playback: Playback::new(chart),
        }
    }

    fn value(&self, line: usize, property: Property, beat: f64) -> Value {
        let played = &self.playback.lines()[line];
        let seconds = played.tempo.seconds_at(beat);
        if property.is_extended() {
            played
                .extended(property, seconds)
                .unwrap_or(property.neutral())
        } else {
            Value::Number(played.sum(property, seconds))
        }
    }

    /// The start, end and place of each note that starts where `is_wanted`, in a fixed order.
    fn notes(&self, line: usize, is_wanted: impl Fn(Beat) -> bool) -> Vec<(Beat, Beat, i64)> {
        let notes = self.chart.lines[line].notes.iter();
        let mut notes: Vec<_> = notes
            .filter(|note| is_wanted(note.start_time))
            .map(|note| (note.start_time, note.end_time, note.x as i64))
            .collect();
        notes.sort();
        notes
    }
}

/// What the manual allows a cut to move a value by, for two cuts in each layer.
fn tolerance(line: &Line, property: Property) -> f64 {
    let lists = line.lists().filter(|(lane, _)| lane.property == property);
    let of_lists = lists.map(|(_, list)| match property {
        Property::Alpha | Property::Colour => 2.0,
        _ => {
            let changes = list
                .events
                .iter()
                .map(|event| event.end.number() - event.start.number());
            changes.map(f64::abs).fold(0.0, f64::max) * 1e-4
        }
    });
    of_lists.sum::<f64>() + 1e-6
}

struct Trial {
    name: String,
    text: String,
    state: ChartState,
    before: Played,
    passage: Passage,
    lines: Vec<usize>,
}

impl Trial {
    fn span(&self) -> Span {
        self.passage.span
    }

    /// Progress runs in seconds, so only then does a curve keep its shape in beats when it moves.
    fn has_one_tempo(&self) -> bool {
        self.before.chart.tempos.len() == 1
    }

    fn change(&mut self, change: PassageChange) -> Played {
        change.apply(&mut self.state).unwrap();
        Played::of(self.state.chart())
    }

    /// At each beat for which `source` names one, `after` has on line `to` what line `from` had at
    /// that.
    fn assert_plays(
        &self,
        what: &str,
        after: &Played,
        [from, to]: [usize; 2],
        source: impl Fn(f64) -> Option<f64>,
    ) {
        let first = (self.span().start.to_f64() - 12.0).max(0.0);
        let near = (0..160).map(|step| first + 0.013 + f64::from(step) * 0.31);
        for beat in near.chain([0.007, 500.007]) {
            let Some(source) = source(beat) else { continue };
            for property in COMPARED {
                let expected = self.before.value(from, property, source);
                let found = after.value(to, property, beat);
                let channels = expected.colour().into_iter().zip(found.colour());
                let error = channels
                    .map(|(a, b)| f64::from((a - b).abs()))
                    .fold((expected.number() - found.number()).abs(), f64::max);
                let is_same_text = expected
                    .text()
                    .chars()
                    .count()
                    .abs_diff(found.text().chars().count())
                    <= 1
                    && (expected.text().starts_with(found.text())
                        || found.text().starts_with(expected.text()));
                assert!(
                    is_same_text
                        && (error < 1e-9
                            || error <= tolerance(&self.before.chart.lines[from], property)),
                    "{}, {what} {}: line {to} has {property:?} {found:?} at {beat}, not {expected:?}",
                    self.name,
                    self.span()
                );
            }
        }
    }

    fn assert_same_outside(&self, what: &str, after: &Played, spans: &[Span]) {
        let is_outside = |beat: Beat| spans.iter().all(|span| !span.contains(beat));
        for &line in &self.lines {
            let outside = |beat: f64| is_outside(Beat::nearest(beat, 1000)).then_some(beat);
            self.assert_plays(what, after, [line; 2], outside);
            assert_eq!(
                after.notes(line, is_outside),
                self.before.notes(line, is_outside),
                "{}, {what}",
                self.name
            );
        }
        for line in (0..after.chart.lines.len()).filter(|line| !self.lines.contains(line)) {
            assert!(std::sync::Arc::ptr_eq(
                &after.chart.lines[line],
                &self.before.chart.lines[line]
            ));
        }
    }

    /// `target` plays what the passage did, at whatever pace fills it.
    fn assert_copied(&self, what: &str, after: &Played, lines: [usize; 2], target: Span) {
        let span = self.span();
        let pace = span.length().to_f64() / target.length().to_f64();
        let source = |beat: f64| {
            let is_inside = target.contains(Beat::nearest(beat, 1000));
            is_inside.then(|| span.start.to_f64() + (beat - target.start.to_f64()) * pace)
        };
        if self.has_one_tempo() || target == span {
            self.assert_plays(what, after, lines, source);
        }
        let [from, to] = lines;
        let counts = [
            self.before.notes(from, |beat| span.contains(beat)).len(),
            after.notes(to, |beat| target.contains(beat)).len(),
        ];
        assert_eq!(counts[0], counts[1], "{}, {what}", self.name);
    }

    /// Undoes everything, and selects the passage again.
    fn take_back(&mut self) {
        for _ in 0..self.state.document().step_count() {
            self.state.document_mut().undo();
        }
        self.state.catch_up();
        self.state.choose_line(self.lines[0]);
        self.state.select_passage(self.passage.clone());
        self.before = Played::of(self.state.chart());
        assert_eq!(
            difference(&self.text, &self.state.chart().write().unwrap()),
            ("", "")
        );
    }
}

fn try_everything(name: String, text: String, random: &mut Rng) {
    let mut state = ChartState::new(Document::open(text.clone().into()).unwrap());
    let before = Played::of(state.chart());
    let last = before
        .playback
        .tempo()
        .beat_at(before.playback.end())
        .min(400.0) as i32;
    let start = quarters(random.i32(0..=last * 3) * i32::from(random.u8(..6) > 0));
    let span = Span::starting_at(start, quarters(random.i32(1..48)));
    let line_count = state.chart().lines.len();
    let first = random.usize(..line_count.saturating_sub(1).max(1));
    let lines: Vec<usize> = (first..line_count.min(first + 8))
        .filter(|line| *line == first || random.bool())
        .collect();
    let passage = Passage::on_lines(state.chart(), lines.iter().copied(), span);
    state.choose_line(first);
    state.select_passage(passage.clone());
    let trial = &mut Trial {
        name,
        text,
        state,
        before,
        passage,
        lines,
    };
    delete_and_mirror(trial);
    reverse(trial);
    move_repeat_and_stretch(trial, random);
    paste_on_another_line(trial);
    insert_and_remove(trial);
}

fn delete_and_mirror(trial: &mut Trial) {
    let span = trial.span();
    let after = trial.change(PassageChange::Delete);
    trial.assert_same_outside("delete", &after, &[span]);
    for &line in &trial.lines {
        assert_eq!(after.notes(line, |beat| span.contains(beat)), []);
        let [early, late] = [0.01, 0.99].map(|share| {
            after.value(
                line,
                Property::MoveX,
                span.start.to_f64() + share * span.length().to_f64(),
            )
        });
        assert_eq!(early, late, "{}", trial.name);
    }
    let after = {
        trial.take_back();
        trial.change(PassageChange::Mirror)
    };
    trial.assert_same_outside("mirror", &after, &[span]);
    let (line, beat) = (trial.lines[0], span.start.to_f64() + 0.11);
    let sum = after.value(line, Property::MoveX, beat).number()
        + trial.before.value(line, Property::MoveX, beat).number();
    assert!(
        sum.abs() <= tolerance(&trial.before.chart.lines[line], Property::MoveX),
        "{}",
        trial.name
    );
    let after = trial.change(PassageChange::Mirror);
    trial.assert_same_outside("mirror twice", &after, &[]);
    trial.take_back();
}

fn reverse(trial: &mut Trial) {
    let span = trial.span();
    let after = trial.change(PassageChange::Reverse);
    trial.assert_same_outside("reverse", &after, &[span]);
    for &line in trial.lines.iter().filter(|_| trial.has_one_tempo()) {
        trial.assert_plays("reverse", &after, [line; 2], |beat| {
            span.contains(Beat::nearest(beat, 1000))
                .then(|| (span.start + span.end).to_f64() - beat)
        });
    }
    let after = trial.change(PassageChange::Reverse);
    trial.assert_same_outside("reverse twice", &after, &[]);
    trial.take_back();
}

fn move_repeat_and_stretch(trial: &mut Trial, random: &mut Rng) {
    let span = trial.span();
    let by = quarters(random.i32(-40..40)).max(Beat::ZERO - span.start);
    let factor = [Beat::ratio(2, 3), Beat::ratio(3, 2)][random.usize(..2)];
    let copies = [1, 2].map(|count| span.shifted(span.length() * Beat::whole(count)));
    let cases = [
        (PassageChange::later_by(by), vec![span.shifted(by)]),
        (
            PassageChange::Stretch(factor),
            vec![Span::starting_at(span.start, span.length() * factor)],
        ),
        (PassageChange::Repeat(2), copies.to_vec()),
    ];
    for (change, mut targets) in cases {
        let what = format!("{change:?}");
        let after = trial.change(change);
        for (&line, &target) in trial
            .lines
            .iter()
            .flat_map(|line| targets.iter().map(move |target| (line, target)))
        {
            trial.assert_copied(&what, &after, [line; 2], target);
        }
        if change != PassageChange::Repeat(2) {
            targets.push(span);
        }
        trial.assert_same_outside(&what, &after, &targets);
        trial.take_back();
    }
}

/// By way of the clipboard's text, and of the saved file.
fn paste_on_another_line(trial: &mut Trial) {
    let from = trial.lines[0];
    let to = (from + 1) % trial.before.chart.lines.len();
    let span = trial.span();
    trial
        .state
        .select_passage(Passage::on_lines(&trial.before.chart, [from], span));
    let clip = Clip::from_text(&trial.state.copy().unwrap().to_text().unwrap()).unwrap();
    trial.state.choose_line(to);
    let pasting = Pasting {
        replaces: true,
        ..Pasting::default()
    };
    pasting.apply(&clip, &mut trial.state).unwrap();
    let after = Played::of(&super::parse(trial.state.chart().write().unwrap()));
    trial.assert_copied("paste", &after, [from, to], span);
    trial.assert_plays("paste", &after, [to; 2], |beat| {
        (!span.contains(Beat::nearest(beat, 1000))).then_some(beat)
    });
    trial.take_back();
}

fn insert_and_remove(trial: &mut Trial) {
    let span = trial.span();
    let [start, end, length] = [span.start, span.end, span.length()].map(Beat::to_f64);
    let shift = |trial: &mut Trial, shift: BeatShift| {
        shift.apply(&mut trial.state).unwrap();
        Played::of(trial.state.chart())
    };
    let inserted = shift(trial, BeatShift::Insert(span));
    let restored = shift(trial, BeatShift::Remove(span));
    assert_eq!(restored.chart.tempos, trial.before.chart.tempos);
    trial.take_back();
    let removed = shift(trial, BeatShift::Remove(span));
    for &line in &trial.lines {
        trial.assert_plays("insert", &inserted, [line; 2], |beat| match beat {
            _ if beat < start => Some(beat),
            _ => (beat > end).then_some(beat - length),
        });
        assert_eq!(inserted.notes(line, |beat| span.contains(beat)), []);
        trial.assert_plays("insert and remove", &restored, [line; 2], Some);
        assert_eq!(
            restored.notes(line, |_| true),
            trial.before.notes(line, |_| true)
        );
        trial.assert_plays("remove", &removed, [line; 2], |beat| {
            Some(if beat < start { beat } else { beat + length })
        });
        let kept = trial.before.notes(line, |beat| !span.contains(beat));
        assert_eq!(removed.notes(line, |_| true).len(), kept.len());
    }
    trial.take_back();
}

#[test]
fn generated_passages_play_as_they_should_and_undo_to_the_same_bytes() {
    let first = number_in("TROWEL_SEED").unwrap_or(0);
    for seed in first..first + 40 {
        let random = &mut Rng::with_seed(seed);
        try_everything(format!("seed {seed}"), random_chart(random), random);
    }
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn passages_of_real_charts_play_as_they_should_and_undo_to_the_same_bytes() {
    let random = &mut Rng::with_seed(number_in("TROWEL_SEED").unwrap_or(0));
    for path in real_charts() {
        try_everything(path.display().to_string(), read(&path), random);
    }
}
