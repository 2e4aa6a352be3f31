//! The operations on events, without a window.

use serde_json::{Value as Json, json};
use trowel::chart::edit::Edit;
use trowel::chart::editing::events::{
    CloneSteps, EventSubset, Links, Part, Rewrite, Shift, TimeLimits, clone_to_lines, parse_lines,
};
use trowel::chart::editing::version::Raise;
use trowel::chart::model::{Beat, Chart, Event, Lane, Note, NoteKind, Property, Value};
use trowel::chart::playback::Playback;
use trowel::document::Model;

use super::{chart_json, event, parse};

fn chart_with(property: Property, events: Json, version: i32) -> Chart {
    let lists = json!({ property.key(): events });
    let line = if property.is_extended() {
        json!({ "extended": lists })
    } else {
        json!({ "eventLayers": [lists] })
    };
    let mut source = chart_json(json!([line]));
    source["META"]["RPEVersion"] = json!(version);
    source["BPMList"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "bpm": 173, "startTime": [5, 0, 1] }));
    parse(source)
}

/// The chart after an operation on every event of a lane, as it reads back from its file.
fn rewritten(
    chart: &Chart,
    property: Property,
    operation: impl Fn(&EventSubset) -> Rewrite,
) -> Chart {
    let playback = Playback::new(chart);
    let mut after = chart.clone();
    let chosen =
        EventSubset::such_that(&playback.lines()[0], Lane::new(0, property), |_| true).unwrap();
    after.apply(Rewrite::edit(vec![operation(&chosen)]).expect("the operation changes something"));
    parse(after.write().unwrap())
}

fn events(chart: &Chart, line: usize, property: Property) -> &[Event] {
    chart.lines[line].events(Lane::new(0, property))
}

fn greatest_difference(a: &Chart, b: &Chart, property: Property) -> f64 {
    let playbacks = [a, b].map(Playback::new);
    let difference = |step: i32| {
        let at = |playback: &Playback| {
            playback.lines()[0]
                .track(Lane::new(0, property))
                .unwrap()
                .value(f64::from(step) * 0.0237)
        };
        match (at(&playbacks[0]), at(&playbacks[1])) {
            (Value::Colour(a), Value::Colour(b)) => (0..3)
                .map(|at| f64::from((a[at] - b[at]).abs()))
                .fold(0.0, f64::max),
            (a, b) => (a.number() - b.number()).abs(),
        }
    };
    (0..320).map(difference).fold(0.0, f64::max)
}

#[test]
fn splitting_keeps_the_curve_of_every_easing_cut_and_bezier_across_a_change_of_tempo() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut shapes: Vec<Json> = (1..=29)
        .map(|easing| json!({ "easingType": easing }))
        .collect();
    for easing in 1..=29 {
        let left = random.f64() * 0.45;
        let right = 0.55 + random.f64() * 0.45;
        shapes.push(json!({ "easingType": easing, "easingLeft": left, "easingRight": right }));
        shapes.push(json!({ "bezier": 1, "bezierPoints": [random.f64(), random.f64() * 4.0 - 2.0, random.f64(), random.f64() * 4.0 - 2.0] }));
    }
    shapes.push(json!({ "bezier": 1, "bezierPoints": [1, 0, 0, 1] }));
    let cases = [
        (Property::MoveX, 170, json!([-300, 500]), 0.01),
        (Property::Alpha, 170, json!([20, 255]), 1.0),
        (
            Property::Colour,
            170,
            json!([[0, 90, 255], [255, 120, 0]]),
            2.0,
        ),
        (Property::Speed, 170, json!([2, 12]), 1e-4),
        (Property::Speed, 160, json!([2, 12]), 0.05),
        (Property::Speed, 150, json!([2, 12]), 1e-9),
    ];
    for (property, version, values, tolerance) in cases {
        for shape in shapes
            .iter()
            .filter(|shape| property != Property::Speed || shape["bezier"].is_null())
        {
            let mut source = event([0, 8], values.clone(), 1);
            source
                .as_object_mut()
                .unwrap()
                .extend(shape.as_object().unwrap().clone());
            let before = chart_with(property, json!([source]), version);
            let beat = Beat::ratio(random.i128(1..96), 12);
            let after = rewritten(&before, property, |list| list.split(beat));
            let pieces = events(&after, 0, property);
            let difference = greatest_difference(&before, &after, property);
            assert!(
                difference <= tolerance,
                "{property:?} v{version} {shape} at {beat}: {difference}"
            );
            assert!(
                pieces.iter().any(|piece| piece.start_time == beat) && pieces.len() < 40,
                "{property:?} v{version} {shape}: {}",
                pieces.len()
            );
            assert!(
                pieces
                    .windows(2)
                    .all(|pair| pair[0].end_time == pair[1].start_time)
            );
            assert!(property != Property::MoveX || !shape["bezier"].is_null() || pieces.len() == 2);
        }
    }
}

#[test]
fn a_split_where_a_bounce_touches_its_end_value_keeps_the_bounces() {
    let before = parse(chart_json(
        json!([{ "eventLayers": [{ "moveXEvents": [event([0, 11], json!([0, 100]), 26)] }] }]),
    ));
    let after = rewritten(&before, Property::MoveX, |list| list.split(Beat::whole(4)));
    assert!(greatest_difference(&before, &after, Property::MoveX) < 1e-6);
    assert_eq!(events(&after, 0, Property::MoveX).len(), 3);
}

#[test]
fn split_text_goes_on_typing_and_counting_from_where_it_was() {
    for (values, middle) in [
        (["", "abcd"], "ab"),
        (["%P%0", "%P%10"], "%P%5"),
        (["yes", "no"], "yes"),
    ] {
        let before = chart_with(
            Property::Text,
            json!([event([0, 4], json!(values), 1)]),
            170,
        );
        let after = rewritten(&before, Property::Text, |list| list.split(Beat::whole(2)));
        let texts: Vec<_> = events(&after, 0, Property::Text)
            .iter()
            .flat_map(|piece| [piece.start.text(), piece.end.text()])
            .collect();
        assert_eq!(texts, [values[0], middle, middle, values[1]]);
    }
}

#[test]
fn merging_undoes_a_split_and_simplifying_undoes_a_bake() {
    let x = Property::MoveX;
    for easing in [1, 4, 12, 20] {
        let before = chart_with(x, json!([event([0, 8], json!([0, 400]), easing)]), 170);
        let merged = rewritten(
            &rewritten(&before, x, |list| list.split(Beat::whole(3))),
            x,
            |list| list.merge(),
        );
        assert_eq!(events(&merged, 0, x), events(&before, 0, x));

        let baked = rewritten(&before, x, |list| list.bake(8));
        assert!(
            events(&baked, 0, x).len() == 64
                && events(&baked, 0, x).iter().all(|piece| piece.easing == 1)
        );
        assert!(greatest_difference(&before, &baked, x) < 0.5);
        assert_eq!(
            events(&rewritten(&baked, x, |list| list.simplify(0.5)), 0, x),
            events(&before, 0, x)
        );
    }
}

#[test]
fn simplifying_stays_within_its_tolerance_over_jumps_and_gaps() {
    let mut random = fastrand::Rng::with_seed(5);
    let x = Property::MoveX;
    let height = |step: i32| (f64::from(step) / 25.0).sin() * 200.0 + f64::from(step / 70) * 90.0;
    let dense = (0..200).filter(|_| random.u8(..20) > 0).map(|step| {
        json!({ "startTime": [0, step, 20], "endTime": [0, step + 1, 20], "start": height(step), "end": height(step + 1) })
    });
    let before = chart_with(x, dense.collect(), 170);
    for (tolerance, most) in [(1.0, 80), (10.0, 24)] {
        let after = rewritten(&before, x, |list| list.simplify(tolerance));
        assert!(greatest_difference(&before, &after, x) <= tolerance * 1.01);
        assert!(
            events(&after, 0, x).len() <= most,
            "{}",
            events(&after, 0, x).len()
        );
    }
}

#[test]
fn sticking_starts_each_event_where_the_one_before_ends() {
    let before = chart_with(
        Property::MoveX,
        json!([
            event([0, 1], json!([1, 2]), 1),
            event([3, 4], json!([7, 8]), 1)
        ]),
        170,
    );
    let after = rewritten(&before, Property::MoveX, |list| list.stick());
    assert_eq!(
        events(&after, 0, Property::MoveX)
            .iter()
            .map(|event| event.start.number())
            .collect::<Vec<_>>(),
        [1.0, 2.0]
    );
}

#[test]
fn no_shift_within_the_limits_makes_an_overlap() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..150 {
        let source = (0..8).map(|at| {
            event(
                [at * 4 + random.i32(0..2), at * 4 + random.i32(2..5)],
                json!([0, 1]),
                1,
            )
        });
        let chart = chart_with(Property::MoveX, source.collect(), 170);
        let playback = Playback::new(&chart);
        let mut all = events(&chart, 0, Property::MoveX).to_vec();
        let mask = random.u8(1..);
        let part = [Part::Start, Part::End, Part::Body][round % 3];
        let is_chosen = |event: &Event| mask >> (event.start_time.0[0] / 4) & 1 == 1;
        let chosen = EventSubset::such_that(
            &playback.lines()[0],
            Lane::new(0, Property::MoveX),
            is_chosen,
        )
        .unwrap();
        let time = TimeLimits::of(&[chosen], part, Beat::ratio(1, 4))
            .clamp(Beat::whole(random.i32(-9..9)));
        for event in all.iter_mut().filter(|event| is_chosen(event)) {
            Shift { time, value: 0.0 }.apply(part, Property::MoveX, event);
        }
        assert!(
            all[0].start_time >= Beat::ZERO
                && all.iter().all(|event| event.start_time < event.end_time)
        );
        assert!(
            all.windows(2)
                .all(|pair| pair[0].end_time <= pair[1].start_time)
        );
    }
}

#[test]
fn clones_step_along_and_cut_room_in_what_they_land_on() {
    let line = |event| json!({ "eventLayers": [{ "moveXEvents": [event] }] });
    let mut chart = parse(chart_json(json!([
        line(event([0, 1], json!([5, 6]), 1)),
        {},
        line(event([0, 10], json!([0, 100]), 1))
    ])));
    let playback = Playback::new(&chart);
    let chosen =
        EventSubset::such_that(&playback.lines()[0], Lane::new(0, Property::MoveX), |_| {
            true
        })
        .unwrap();
    let targets = [&*playback.lines()[1], &*playback.lines()[2]];
    chart.apply(
        Rewrite::edit(clone_to_lines(
            &[chosen],
            &targets,
            &CloneSteps {
                time: Beat::whole(2),
                values: [(Property::MoveX, 10.0)].into(),
            },
        ))
        .unwrap(),
    );
    let outline = |line| -> Vec<_> {
        events(&chart, line, Property::MoveX)
            .iter()
            .map(|event| {
                (
                    event.start_time.0[0],
                    event.start.number(),
                    event.end.number(),
                )
            })
            .collect()
    };
    assert_eq!(outline(1), [(2, 15.0, 16.0)]);
    assert_eq!(
        outline(2),
        [(0, 0.0, 40.0), (4, 25.0, 26.0), (5, 50.0, 100.0)]
    );

    assert_eq!(parse_lines("1, 5:3 1", 6), Some(vec![1, 5, 4, 3]));
    assert_eq!(
        [
            parse_lines("0:99999999999", 6),
            parse_lines("", 6),
            parse_lines("x", 6)
        ],
        [None, None, None]
    );
}

#[test]
fn a_new_event_that_differs_from_its_link_group_leaves_it() {
    let mut linked = event([0, 1], json!([5, 6]), 1);
    linked["linkgroup"] = json!(3);
    let mut chart = chart_with(Property::MoveX, json!([linked]), 170);
    let copies = [(2, 5.0), (4, -5.0)].map(|(beat, start)| {
        let mut copy = Event::new(
            Beat::whole(beat),
            Beat::whole(beat + 1),
            Value::Number(start),
            Value::Number(6.0),
        );
        copy.link_group = 3;
        copy
    });
    let edit = Edit::put_events(
        chart.lines[0].id(),
        Lane::new(0, Property::MoveX),
        copies.into(),
    );
    chart.apply(Links::of(&chart).keep_in_step(edit));
    let outline: Vec<_> = events(&chart, 0, Property::MoveX)
        .iter()
        .map(|event| (event.start.number(), event.link_group))
        .collect();
    assert_eq!(outline, [(5.0, 3), (5.0, 3), (-5.0, 0)]);
}

#[test]
fn raising_the_version_for_a_tint_keeps_speeds_playing_as_they_did() {
    for version in [150, 160] {
        let before = chart_with(
            Property::Speed,
            json!([event([0, 8], json!([2, 12]), 9)]),
            version,
        );
        let playback = Playback::new(&before);
        let line = before.lines[0].id();
        let mut note = Note::new(NoteKind::Tap, Beat::ZERO, 0.0);
        assert!(
            Raise::needed_by(
                &before,
                &playback,
                &Edit::put_notes(line, vec![note.clone()])
            )
            .is_none()
        );
        note.tint = Some([1, 2, 3]);
        let mut after = before.clone();
        after.apply(
            Raise::needed_by(&before, &playback, &Edit::put_notes(line, vec![note]))
                .unwrap()
                .edit,
        );
        assert_eq!(
            (after.meta.rpe_version, after.lines[0].notes.len()),
            (Some(170), 1)
        );
        assert!(greatest_difference(&before, &after, Property::Speed) < 0.001);
    }
}
