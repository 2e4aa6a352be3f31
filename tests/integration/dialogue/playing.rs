//! What the player reads.

use trowel::dialogue::Change;
use trowel::dialogue::model::condition::Value;
use trowel::dialogue::model::outline::Outline;
use trowel::dialogue::playback::effects::sound_file;
use trowel::dialogue::playback::performance::{CHARACTERS_PER_SECOND, Performance};
use trowel::dialogue::playback::{Entry, Playthrough, Prompt};

use super::{SAMPLE, compiled, node, open, retype};

/// Turns every page and takes these options, up to the end or a further choice.
fn play(outline: &Outline, mut playthrough: Playthrough, choices: &[&str]) -> Playthrough {
    let mut choices = choices.iter();
    loop {
        let scene = playthrough.run(outline);
        match &scene.prompt {
            Prompt::Continue => playthrough.turn_page(&scene),
            Prompt::Choose(offers) => match choices.next() {
                Some(text) => playthrough.choose(
                    &scene,
                    offers.iter().find(|offer| offer.text == *text).unwrap(),
                ),
                None => return playthrough,
            },
            _ => return playthrough,
        }
    }
}

fn pages(text: &str, choices: &[&str]) -> Vec<String> {
    let outline = open(text).outline();
    let log = play(&outline, Playthrough::default(), choices)
        .run(&outline)
        .log;
    log.into_iter()
        .filter_map(|entry| {
            if let Entry::Page(text) = entry {
                Some(text)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn source_and_its_compiled_form_play_alike() {
    let source = r#"
        enum Mood { calm, angry }
        let mood: Mood
        let coins: Number = 3
        let paid: Bool
        let tone: branch<mood> [calm, "softly" angry, "loudly"]
        node Start {
            text: $"{tone} {coins} {stranger}"
            if !paid && (coins >= 3 || mood == Mood.angry) { paid = true text: "a" text: "b" } else { text: "c" }
            choice: ["talk" -> ["stay" -> break, "leave" -> return], "go" -> End]
            mood = Mood.angry
            line: $"{tone}"
            if coins > 5 { line: "rich" }
            line: "again"
        } -> End
        node End { text: "" text: "end" }"#;
    for text in [source, &compiled(source)] {
        assert_eq!(
            pages(text, &["talk", "stay"]),
            ["softly 3 {stranger}", "a", "b", "loudly\nagain", "end"]
        );
        assert_eq!(
            pages(text, &["talk", "leave"]),
            ["softly 3 {stranger}", "a", "b"]
        );
        assert_eq!(pages(text, &["go"])[3..], ["end"]);
    }
}

#[test]
fn an_option_that_only_the_game_can_allow_waits_for_a_stand_in() {
    let outline = open("node A { choice: [\"open\" when has_key() -> return] }").outline();
    let unmet = |playthrough: &Playthrough| match playthrough.run(&outline).prompt {
        Prompt::Choose(offers) => offers[0].unmet.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!(unmet(&Playthrough::default()).as_deref(), Some("has_key()"));
    let values = Playthrough::default()
        .run(&outline)
        .asked
        .into_keys()
        .map(|call| (call, Value::Bool(true)))
        .collect();
    assert_eq!(
        unmet(&Playthrough {
            values,
            ..Playthrough::default()
        }),
        None
    );
}

#[test]
fn a_loop_is_reported_only_once_nothing_changes() {
    let prompt = |text: &str| {
        let outline = open(text).outline();
        play(&outline, Playthrough::default(), &[])
            .run(&outline)
            .prompt
    };
    assert_eq!(prompt("node A { } -> A"), Prompt::Loop("A".into()));
    assert_eq!(
        prompt("node A { text: \"a\" } -> A"),
        Prompt::Loop("A".into())
    );
    let outline = open("node A { if x { text: \"a\" } x = true text: \"\" } -> A").outline();
    assert_eq!(Playthrough::default().run(&outline).page(), Some("a"));
    assert_eq!(prompt("node A { } -> B"), Prompt::MissingNode("B".into()));
}

#[test]
fn stepping_back_retraces_pages_and_choices() {
    let outline = open(SAMPLE).outline();
    let mut playthrough = play(&outline, Playthrough::default(), &["Search the shed"]);
    let mut seen = Vec::new();
    while playthrough.run(&outline).can_step_back() {
        playthrough.step_back(&playthrough.run(&outline));
        seen.push(playthrough.run(&outline).page().unwrap()[..6].to_owned());
    }
    assert_eq!(seen, ["Ninety", "Nets, ", "The li"]);
}

#[test]
fn after_an_edit_the_same_choices_lead_to_the_same_place() {
    let mut dialogue = open(SAMPLE);
    let playthrough = play(
        &dialogue.outline(),
        Playthrough::default(),
        &["Climb to the lamp"],
    );
    retype(&mut dialogue, "Climb to the lamp", "Go up");
    retype(&mut dialogue, "The lamp is dry.", "No oil.");
    let scene = playthrough.run(&dialogue.outline());
    assert_eq!(
        (scene.page(), scene.node),
        (Some("No oil."), Some(node(&dialogue.outline(), "Lamp")))
    );
}

#[test]
fn cues_fire_on_their_character_once_placeholders_are_filled_in() {
    let source = r#"fn f() let n: String = "Alice" node A { text: $"Hi {n}, ok" with events: [2, f() 3, f() 4.5, f() 7, f()] }"#;
    let step = Playthrough::default().run(&open(source).outline()).step;
    assert_eq!(
        step.cues.iter().map(|cue| cue.at).collect::<Vec<_>>(),
        [2.0, 8.0, 9.0, 12.0]
    );
    let mut performance = Performance::new(&step);
    let fired = (1..=12).filter(|_| {
        !performance
            .advance(1.001 / CHARACTERS_PER_SECOND)
            .is_empty()
    });
    assert_eq!(fired.collect::<Vec<_>>(), [2, 8, 9, 12]);
}

#[test]
fn runs_hold_for_their_duration_except_the_last_and_those_that_run_now() {
    let source = r#"fn f() event E { action: f() duration: 2 } timeline T { run E wait 1 now run E run E } node A { run T text: "a" }"#;
    let step = Playthrough::default().run(&open(source).outline()).step;
    assert_eq!(
        (
            step.runs.iter().map(|run| run.at).collect::<Vec<_>>(),
            step.seconds
        ),
        (vec![0.0, 3.0, 3.0], 3.0)
    );
}

#[test]
fn a_sound_is_looked_for_only_inside_the_folder_of_the_script() {
    let scratch = crate::support::Scratch::default();
    let [script, inside, outside] =
        ["story/a.mortar", "story/assets/in.ogg", "out.ogg"].map(|name| scratch.write(name, ""));
    assert_eq!(
        sound_file(&script, "in.ogg"),
        dunce::canonicalize(inside).ok()
    );
    assert_eq!(
        [
            sound_file(&script, "../out.ogg"),
            sound_file(&script, outside.to_str().unwrap())
        ],
        [None, None]
    );
}

#[test]
fn a_saved_playthrough_follows_a_rename_and_a_reworded_option_in_the_same_step() {
    use trowel::dialogue::model::side::{Entry, ListChange};
    use trowel::dialogue::model::symbols::{Kind, Symbol};
    let mut dialogue = open(
        r#"let n: Number node A { text: $"{n}" choice: ["a" -> B] } node B { choice: ["b" -> return] }"#,
    );
    let outline = dialogue.outline();
    let values = [("n".to_owned(), Value::Number(7.0))].into();
    let playthrough = play(
        &outline,
        Playthrough {
            values,
            ..Playthrough::default()
        },
        &["a", "b"],
    );
    let saved = playthrough.to_saved("P".into(), &outline, &playthrough.run(&outline));
    dialogue.edit_side(
        String::new(),
        vec![Entry::Playthrough(ListChange::Insert(0, saved.into()))],
        None,
    );
    let (node, element) = super::find(&outline, "b");
    dialogue
        .apply(
            &Change::SetText {
                node,
                element,
                text: "c".into(),
            },
            Some(1),
        )
        .unwrap();
    dialogue
        .apply(
            &Change::RenameSymbol(
                Symbol {
                    kind: Kind::Value,
                    name: "n".into(),
                },
                "m".into(),
            ),
            Some(2),
        )
        .unwrap();
    let scene = Playthrough::from_saved(&dialogue.side().playthroughs[0], &dialogue.outline())
        .run(&dialogue.outline());
    assert_eq!(
        (
            scene.page(),
            scene.choices_made(),
            dialogue.document().step_count()
        ),
        (Some("7"), 2, 3)
    );
}
