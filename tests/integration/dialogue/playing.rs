//! What the player reads.

use trowel::dialogue::outline::Outline;
use trowel::dialogue::play::{Entry, Playthrough, Prompt};

use super::{SAMPLE, compiled, node, open, retype};

/// Turns every page and takes these options, up to the end or a further choice.
fn play(outline: &Outline, mut playthrough: Playthrough, choices: &[&str]) -> Playthrough {
    let mut choices = choices.iter();
    loop {
        let scene = playthrough.run(outline);
        match &scene.prompt {
            Prompt::Continue => playthrough.turn_page(&scene),
            Prompt::Choose(offers) => match choices.next() {
                Some(text) => playthrough.choose(&scene, offers.iter().find(|offer| offer.text == *text).unwrap()),
                None => return playthrough,
            },
            _ => return playthrough,
        }
    }
}

fn pages(text: &str, choices: &[&str]) -> Vec<String> {
    let outline = open(text).outline();
    let log = play(&outline, Playthrough::default(), choices).run(&outline).log;
    log.into_iter().filter_map(|entry| if let Entry::Page(text) = entry { Some(text) } else { None }).collect()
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
        assert_eq!(pages(text, &["talk", "stay"]), ["softly 3 {stranger}", "a", "b", "loudly\nagain", "end"]);
        assert_eq!(pages(text, &["talk", "leave"]), ["softly 3 {stranger}", "a", "b"]);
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
    let true_tests = Playthrough::default().run(&outline).open_tests;
    assert_eq!(unmet(&Playthrough { true_tests, ..Playthrough::default() }), None);
}

#[test]
fn a_loop_is_reported_only_once_nothing_changes() {
    let prompt = |text: &str| {
        let outline = open(text).outline();
        play(&outline, Playthrough::default(), &[]).run(&outline).prompt
    };
    assert_eq!(prompt("node A { } -> A"), Prompt::Loop("A".into()));
    assert_eq!(prompt("node A { text: \"a\" } -> A"), Prompt::Loop("A".into()));
    assert!(matches!(prompt("node A { if x { choice: [\"a\" -> return] } x = true } -> A"), Prompt::Choose(_)));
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
    let playthrough = play(&dialogue.outline(), Playthrough::default(), &["Climb to the lamp"]);
    retype(&mut dialogue, "Climb to the lamp", "Go up");
    retype(&mut dialogue, "The lamp is dry.", "No oil.");
    let scene = playthrough.run(&dialogue.outline());
    assert_eq!((scene.page(), scene.node), (Some("No oil."), Some(node(&dialogue.outline(), "Lamp"))));
}
