//! The first job of `docs/dialogue.md`, step by step, and the pictures of the dialogue editor's pages.

use egui::Rect;
use serde_json::Value;
use trowel::dialogue::ui::{DialogueEditor, KIND};
use trowel::i18n::Language;
use trowel::tr;

use super::first_job::FirstJob;
use super::open_sample;
use super::pictures::take_picture;
use crate::support::{Scratch, Window, confined, read, trowel};

#[test]
fn the_sample_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "en/lighthouse.mortar");
    take_picture(&mut window, "dialogue");
}

/// What the page tells its reader to type.
struct Words {
    greeting: &'static str,
    options: [&'static str; 2],
    answers: [&'static str; 2],
}

fn editor(window: &Window) -> &DialogueEditor {
    window.editor()
}

/// A row of the first card.
fn row(window: &Window, text: &str) -> Rect {
    let (node, element) = crate::dialogue::find(editor(window).state().outline(), text);
    editor(window).screen_rect(node, Some(element)).unwrap()
}

/// The first card, from its title down to the row that reads `last`, and a margin.
fn around_card(window: &Window, last: &str) -> Rect {
    let node = editor(window).state().outline().nodes[0].id;
    let title = editor(window).screen_rect(node, None).unwrap();
    title.union(row(window, last)).expand(20.0)
}

fn write_and_compile_a_dialogue(language: Language, words: &Words) {
    let mut job = FirstJob::begin(language);
    job.choose("menu-file", "dialogue-new");

    let greeting = row(&job.window, "Hello.").center();
    job.window.click_at(greeting);
    job.window.press("Enter");
    job.window.press("Ctrl+A");
    job.enter(words.greeting);
    for option in words.options {
        job.window.press("O");
        job.enter(option);
    }
    let card = around_card(&job.window, words.options[1]);
    job.take_picture("dialogue-first-card", card);

    for (index, name) in ["Inside", "Road"].into_iter().enumerate() {
        job.window.press("F");
        job.window.frames(30);
        job.window
            .click_at(row(&job.window, words.options[index]).center());
        job.window.press("ArrowRight");
        job.enter(name);
        job.window.press("T");
        job.enter(words.answers[index]);
    }
    job.window.press("F");
    job.window.frames(30);

    job.window.click(&tr!("dialogue-restart"));
    job.window.pass_time(5.0);
    job.window.frames(2);
    job.window.click(words.options[0]);
    job.window.pass_time(5.0);
    let page = editor(&job.window).state().scene().page();
    assert_eq!(page, Some(words.answers[0]));
    job.take_picture("dialogue-first-played", Rect::EVERYTHING);
    assert!(job.window.app().problems().is_empty());

    job.window.press("Ctrl+S");
    job.window.enter_path(&job.scratch.path("gate.mortar"));
    job.choose("dialogue-menu", "dialogue-export");
    job.accept_name();

    let compiled = job.scratch.path("gate.mortared");
    let json: Value = serde_json::from_str(&read(&compiled)).unwrap();
    assert_eq!(json["nodes"].as_array().unwrap().len(), 3);
    for (choice, answer) in ["1", "2"].into_iter().zip(words.answers) {
        let played = trowel(&[&"play", &compiled, &"--choose", &choice]);
        assert_eq!(played.code, 0, "{}", played.stderr);
        let read = played.stdout;
        assert!(
            read.contains(words.greeting) && read.contains(answer),
            "{read}"
        );
    }
}

#[test]
fn the_first_job_ends_with_a_compiled_file_that_plays() {
    let words = Words {
        greeting: "Guard: Who goes there?",
        options: ["A friend", "Nobody"],
        answers: ["Guard: Come in.", "You walk on."],
    };
    write_and_compile_a_dialogue(Language::English, &words);
}

#[test]
fn the_first_job_can_be_done_in_chinese() {
    let words = Words {
        greeting: "守卫：来者何人？",
        options: ["是朋友", "只是路过"],
        answers: ["守卫：请进。", "你继续赶路。"],
    };
    confined("exec", || {
        write_and_compile_a_dialogue(Language::SimplifiedChinese, &words);
    });
}
