//! `docs/shortcuts.md` is made from the commands, and no other page gives a command a wrong key.

use std::collections::{BTreeMap, BTreeSet};

use egui::os::OperatingSystem;
use egui::{Context, KeyboardShortcut};
use trowel::commands::{Command, Menu};
use trowel::i18n::Language;
use trowel::shell::{commands, kinds};
use trowel::widgets::{code_editor, shortcut};

use super::{is_blessing, pages, root};
use crate::support::read;

const INTRODUCTION: &str = "# Shortcuts

The keys are listed by menu, and you can [change them](settings.md#shortcuts). On macOS, Ctrl stands for Command and Alt
for Option.
";

type Listing = Vec<(&'static Menu, &'static Command)>;

fn listing(menus: impl Iterator<Item = &'static Menu>) -> Listing {
    menus
        .flat_map(|menu| menu.commands().map(move |command| (menu, command)))
        .collect()
}

fn english(key: &str) -> String {
    Language::English.message(key, None)
}

/// Each heading of the page, with the commands under it.
fn sections() -> Vec<(String, Listing)> {
    let of_window = ("The window".to_owned(), commands::registry(None).collect());
    let of_code = (
        "Code".to_owned(),
        listing(code_editor::commands::MENUS.iter()),
    );
    let of_editors =
        kinds::with_menus().map(|kind| (english(kind.name), listing(kind.menus.iter().copied())));
    [of_window, of_code].into_iter().chain(of_editors).collect()
}

/// As the menus write them, on any system but macOS.
fn spelt(context: &Context, command: &Command, is_mac: bool) -> Vec<String> {
    context.set_os(OperatingSystem::Windows);
    shortcut::shipped(command, is_mac)
        .map(|keys: KeyboardShortcut| shortcut::describe(context, &keys))
        .collect()
}

fn all_keys(context: &Context, command: &Command) -> String {
    let [usual, on_mac] = [false, true].map(|is_mac| {
        let keys = spelt(context, command, is_mac).into_iter();
        Vec::from_iter(keys.map(|keys| format!("`{keys}`"))).join(", ")
    });
    if usual == on_mac {
        usual
    } else {
        format!("{usual} (on macOS {on_mac})")
    }
}

fn page() -> String {
    let context = Context::default();
    let mut page = INTRODUCTION.to_owned();
    for (heading, mut listing) in sections() {
        listing.retain(|(_, command)| !command.shortcuts.is_empty());
        if !listing.is_empty() {
            page += &format!("\n## {heading}\n");
        }
        for of_menu in listing.chunk_by(|(one, _), (next, _)| one.title == next.title) {
            // An editor's first menu is named after it, and needs no second heading.
            let title = english(of_menu[0].0.title);
            if title != heading {
                page += &format!("\n### {title}\n");
            }
            page += "\n";
            for (_, command) in of_menu {
                let label = english(command.id);
                let label = label.trim_end_matches('…');
                page += &format!("- {label}: {}\n", all_keys(&context, command));
            }
        }
    }
    page
}

#[test]
fn the_page_of_shortcuts_is_what_the_commands_say() {
    let path = root().join("docs/shortcuts.md");
    if is_blessing() {
        std::fs::write(&path, page()).unwrap();
    }
    assert!(
        read(&path).replace("\r\n", "\n") == page(),
        "run the tests with TROWEL_BLESS=1"
    );
}

/// Pages write a command and its key as `**Save** (Ctrl+S)`, or with full-width brackets in Chinese.
/// Gives the label and the keys of each such mention.
fn mentions(text: &str) -> Vec<(&str, &str)> {
    let pieces = Vec::from_iter(text.split("**"));
    let pairs = pieces.get(1..).unwrap_or_default().chunks_exact(2);
    pairs
        .filter_map(|pair| {
            let rest = pair[1].trim_start().strip_prefix(['(', '（'])?;
            let keys = rest.split([')', '）']).next()?.trim_matches('`');
            let label = pair[0].rsplit(['>', '›', '→']).next()?.trim();
            let is_key =
                keys.is_ascii() && !keys.contains(' ') && !keys.starts_with(char::is_lowercase);
            is_key.then_some((label.trim_end_matches('…'), keys))
        })
        .collect()
}

#[test]
fn a_key_that_a_page_names_beside_a_command_is_that_commands() {
    assert_eq!(
        mentions("Choose **File > Open…** (Ctrl+O), **Save** (it is quick) and **Quit**."),
        [("Open", "Ctrl+O")]
    );
    let context = Context::default();
    let mut keys_by_label: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (_, command) in sections().into_iter().flat_map(|(_, listing)| listing) {
        for language in Language::ALL {
            let label = language.message(command.id, None);
            let keys = keys_by_label.entry(label.trim_end_matches('…').to_owned());
            keys.or_default().extend(spelt(&context, command, false));
        }
    }
    let mut wrong = Vec::new();
    for page in pages() {
        let text = Vec::from_iter(read(&page).split_whitespace()).join(" ");
        for (label, keys) in mentions(&text) {
            let right = keys_by_label.get(label);
            if !right.is_some_and(|right| right.contains(keys)) {
                wrong.push(format!(
                    "{}: {label} has {right:?}, not {keys}",
                    page.display()
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
