//! The language is one for the whole process, so a test that changes it runs in a process of its
//! own.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use trowel::i18n::{LANGUAGE_VARIABLE, Language};
use trowel::widgets::shortcut;

use super::settings::choose;
use super::{EDITORS, open_sample};
use crate::support::{Scratch, Window, confined};

/// Each message's key, and the variables that it uses.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in language
        .sources()
        .iter()
        .flat_map(|source| source.lines())
        .filter(|line| !line.starts_with('#'))
    {
        if line.starts_with(|first: char| first.is_ascii_lowercase()) {
            key = line.split([' ', '=']).next().unwrap();
        }
        let names = line
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.split([' ', '}', ',', ')']).next());
        messages.entry(key).or_default().extend(names);
    }
    messages.remove("");
    messages
}

fn is_chinese(text: &str) -> bool {
    text.chars()
        .any(|character| ('\u{4e00}'..='\u{9fff}').contains(&character))
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = messages(Language::English);
    assert!(english.len() > 1000);
    for language in Language::ALL {
        let translated = messages(language);
        let differing = english
            .keys()
            .chain(translated.keys())
            .filter(|key| english.get(*key) != translated.get(*key));
        assert_eq!(
            BTreeSet::from_iter(differing),
            BTreeSet::new(),
            "{language:?}"
        );
        assert_eq!(
            language.message("welcome", None) == "Welcome",
            language == Language::English
        );
    }
}

#[test]
fn the_fonts_draw_every_character_of_every_message() {
    let window = Window::open(&[]);
    let text = Language::ALL
        .iter()
        .flat_map(|language| language.sources())
        .flat_map(|source| source.chars());
    let mut missing = BTreeSet::from_iter(text.filter(|character| !character.is_ascii()));
    window.harness.ctx.fonts_mut(|fonts| {
        missing.retain(|&character| !fonts.has_glyph(&egui::FontId::proportional(13.0), character));
    });
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn a_region_or_an_encoding_does_not_hide_the_language() {
    let found = ["zh_CN.UTF-8", "zh-Hant-TW", "EN-gb", "de_AT", "fr_FR", ""].map(Language::tagged);
    let chinese = Some(Language::SimplifiedChinese);
    assert_eq!(
        found,
        [
            chinese,
            chinese,
            Some(Language::English),
            Some(Language::German),
            None,
            None
        ]
    );
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "only Linux takes its language from LC_ALL"
)]
fn the_command_line_follows_the_system_and_keeps_its_codes() {
    let scratch = Scratch::default();
    let file = scratch.write("cut.json", r#"{"map": [[1"#);
    let run = |arguments: &[&std::ffi::OsStr]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trowel"));
        command
            .args(arguments)
            .env_remove(LANGUAGE_VARIABLE)
            .env_remove("LANGUAGE")
            .env("LC_ALL", "zh_CN.UTF-8");
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let problems = run(&["check".as_ref(), file.as_os_str()]);
    assert!(
        is_chinese(&problems) && problems.contains("[json-truncated]"),
        "{problems}"
    );
    assert!(is_chinese(&run(&["solve".as_ref(), "--help".as_ref()])));
}

#[test]
fn switching_changes_menus_and_problems_at_once_and_is_kept() {
    confined("exec", || {
        let scratch = Scratch::default();
        let file = scratch.write("a.mortar", "node Start {\n    text: \"Hi\"\n} -> Nowhere\n");
        let mut window = Window::with_state_in(&scratch.path("state"), &[&file]);
        assert!(!is_chinese(&window.app().problems()[0].message));
        window.press("Ctrl+Comma");
        choose(&mut window, "Language", "简体中文");
        window.press("Escape");
        window.settle();
        assert!(window.shows("文件") && is_chinese(&window.app().problems()[0].message));
        window.run_from_palette("quit");
        window.settle();
        assert!(window.app().is_quitting());

        Language::English.make_current();
        let mut window = Window::with_state_in(
            &scratch.path("state"),
            &[&scratch.write("b.lua", "while true do end")],
        );
        window.wait_until("the stage's own message is in Chinese", |window| {
            window
                .app()
                .problems()
                .iter()
                .any(|problem| is_chinese(&problem.message))
        });
    });
}

#[test]
fn each_editor_opens_its_sample_and_the_shortcut_sheet_in_chinese() {
    confined("exec", || {
        for (kind, file) in EDITORS {
            let scratch = Scratch::default();
            scratch.write(
                ".state/settings.json",
                r#"{"version": 1, "language": "zh-CN"}"#,
            );
            let mut window = open_sample(&scratch, kind, file);
            window.press("Shift+F1");
            assert!(window.shows("全局") && !window.shows("Undo"));
        }
    });
}

#[test]
fn german_names_its_keys_and_is_kept_in_the_first_settings_format() {
    confined("exec", || {
        let scratch = Scratch::default();
        let mut window = Window::with_state_in(&scratch.path("state"), &[]);
        window.press("Ctrl+Comma");
        choose(&mut window, "Language", "Deutsch");
        window.settle();
        assert!(window.shows(&Language::German.message("settings-model-made", None)));
        window.press("Escape");
        window.settle();
        assert!(window.shows("Datei"));

        let keys = shortcut::parse("Ctrl+Shift+Delete").unwrap();
        let context = egui::Context::default();
        context.set_os(egui::os::OperatingSystem::Windows);
        assert_eq!(shortcut::describe(&context, &keys), "Strg+Umschalt+Entf");
        assert_eq!(shortcut::spell(&keys), "Ctrl+Shift+Delete");

        window.run_from_palette("quit");
        window.settle();
        let stored = std::fs::read(scratch.path("state/settings.json")).unwrap();
        let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
        assert_eq!(stored["language"], "de");
        assert_eq!(stored["version"], 1);
    });
}

#[test]
fn german_has_its_own_quotation_marks_and_per_cent_sign() {
    confined("exec", || {
        let scratch = Scratch::default();
        scratch.write("state/settings.json", r#"{"version": 1, "language": "de"}"#);
        let file = scratch.write("a.mortar", "node Start {\n    text: \"Hi\"\n}\n");
        let mut window = Window::with_state_in(&scratch.path("state"), &[&file]);
        window.press("Ctrl+Shift+E");
        window.settle();
        assert!(window.shows("„dialogue“") && !window.shows("`"));
        assert!(window.shows(" %"));
    });
}

#[test]
fn the_palette_finds_a_sample_by_its_english_name() {
    confined("exec", || {
        let scratch = Scratch::default();
        scratch.write(
            "state/settings.json",
            r#"{"version": 1, "language": "zh-CN"}"#,
        );
        let mut window = Window::with_state_in(&scratch.path("state"), &[]);
        window.run_from_palette("Open Sample: Dialogue");
        window.wait_until("the sample opens", |window| {
            window.shows("lighthouse.mortar")
        });
    });
}
