//! The manual inside the program. The harness draws its window within the main one.

use std::path::Path;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::{EDITORS, open_sample};
use crate::support::{Scratch, Window, files_below, read};

fn docs() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

fn title_of(page: &Path) -> String {
    read(page).lines().next().unwrap()[2..].replace('`', "")
}

/// The contents name every page too, but as buttons.
fn is_reading(window: &Window, heading: &str) -> bool {
    let mut labels = window.harness.query_all_by_role(Role::Label);
    labels.any(|label| label.value().as_deref() == Some(heading))
}

fn open_help(window: &mut Window) {
    window.press("Ctrl+F1");
    window.frames(4);
}

#[test]
fn help_opens_at_the_page_of_the_editor_in_front() {
    let pages = ["dialogue", "level", "chart", "lua", "scenes"];
    for ((kind, file), page) in EDITORS.into_iter().zip(pages) {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        let title = title_of(&docs().join(format!("{page}.md")));
        open_help(&mut window);
        assert!(is_reading(&window, &title), "{title}");
    }
}

#[test]
fn the_contents_list_every_page_and_escape_closes_the_window() {
    let mut window = Window::open(&[]);
    open_help(&mut window);
    let pages = files_below(&docs(), "md");
    for page in pages.iter().filter(|page| page.parent() == Some(&docs())) {
        let title = title_of(page);
        let mut rows = (window.harness).query_all_by_role_and_label(Role::Button, &title);
        assert!(rows.next().is_some(), "{}", page.display());
    }
    window.press("Escape");
    window.frames(2);
    assert!(!window.shows("Search the manual"));
}

#[test]
fn search_leads_to_a_section_a_link_to_a_page_and_back_returns() {
    let mut window = Window::open(&[]);
    open_help(&mut window);
    window.click("Search the manual");
    window.type_text("no page says xyzzy");
    assert!(window.shows("No page has all of these words"));
    window.press("Ctrl+A");
    window.type_text("WINGET ffmpeg");
    window.press("Enter");
    window.frames(4);
    assert!(is_reading(&window, "Installing"));

    let link = (window.harness).get_by_role_and_label(Role::Link, "the settings");
    let place = link.rect().center();
    window.click_at(place);
    window.frames(4);
    assert!(is_reading(&window, &title_of(&docs().join("settings.md"))));
    window.click("Back");
    window.frames(2);
    assert!(is_reading(&window, "Installing"));
}
