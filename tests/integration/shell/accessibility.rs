//! What a keyboard and a screen reader need.

use std::collections::BTreeSet;

use egui::accesskit::{Action, Role};
use egui::{Rect, pos2};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};

use super::{EDITORS, level, open_sample};
use crate::support::{Scratch, Window};

/// What is wrong with the controls that show now.
fn faults(window: &Window) -> Vec<String> {
    let fault = |node: Node| {
        let control = node.accesskit_node();
        let (can_click, can_focus) = [Action::Click, Action::Focus]
            .map(|action| control.data().supports_action(action))
            .into();
        let is_text = matches!(control.role(), Role::Label | Role::TextRun);
        // A canvas has the keys while nothing else does, and an area scrolls to what has the focus.
        let needs_no_focus = matches!(
            control.role(),
            Role::Canvas | Role::ScrollBar | Role::Unknown
        );
        // An icon font's code points are private, and say nothing when read aloud.
        let is_named = control.label().is_some_and(|name| {
            name.chars()
                .any(|character| !('\u{e000}'..='\u{f8ff}').contains(&character))
        });
        let place = || {
            format!(
                "{:?} {:?} at {:?}",
                control.role(),
                control.label().or(control.value()),
                node.rect()
            )
        };
        if is_text || control.is_disabled() {
            None
        } else if can_focus && !is_named {
            Some(format!("no name: {}", place()))
        } else if can_click && !can_focus && !needs_no_focus {
            Some(format!("no focus: {}", place()))
        } else {
            None
        }
    };
    window
        .harness
        .root()
        .children_recursive()
        .filter_map(fault)
        .collect()
}

fn focused(window: &Window) -> Option<Rect> {
    window
        .harness
        .query_all_by(|node| node.is_focused() && !node.is_root())
        .next()
        .map(|node| node.rect())
}

#[test]
fn every_control_has_a_name_and_takes_the_focus() {
    let mut found = BTreeSet::from_iter(faults(&Window::open(&[])));
    for (kind, file) in EDITORS {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        found.extend(
            faults(&window)
                .into_iter()
                .map(|fault| format!("{file}: {fault}")),
        );
        // Each command may bring up a dialog, a panel or a selection's fields.
        let of_shell = [
            "settings",
            "shortcuts",
            "show-automate",
            "project-search",
            "earlier-versions",
            "save-as",
        ];
        let commands = trowel::shell::commands::registry(Some(kind)).filter(|(menu, command)| {
            kind.menus.iter().any(|listed| std::ptr::eq(*listed, *menu))
                || of_shell.contains(&command.id) && file.starts_with("light")
        });
        for (_, command) in commands {
            window.run_from_palette(command.label().trim_end_matches('…'));
            found.extend(
                faults(&window)
                    .into_iter()
                    .map(|fault| format!("{file}: {fault}")),
            );
            window.press("Escape");
        }
    }
    assert!(found.is_empty(), "{}", Vec::from_iter(found).join("\n"));
}

#[test]
fn next_panel_visits_each_panel_in_turn() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+B");
    window.press("Ctrl+J");
    window.settle();
    let preview = window.preview_rect();
    let tab = window.node("a.json tab").rect();
    let regions = [
        Rect::everything_above(tab.top()),
        Rect::everything_left_of(tab.left()),
        Rect::from_min_max(tab.min, pos2(preview.left(), 400.0)),
        preview,
        Rect::from_min_max(preview.left_bottom(), pos2(1280.0, 720.0)),
        Rect::from_min_max(pos2(tab.left(), 500.0), pos2(preview.left(), 720.0)),
    ];
    for region in regions.iter().chain(&regions[..1]) {
        window.press("Shift+F6");
        assert!(
            focused(&window).is_some_and(|control| region.contains(control.center())),
            "{:?}",
            focused(&window)
        );
    }
}

#[test]
fn tab_scrolls_to_a_control_that_is_out_of_view() {
    let mut window = Window::open(&[]);
    window.press("Shift+F1");
    for _ in 0..90 {
        window.press("Tab");
    }
    window.frames(30);
    let control = focused(&window).unwrap();
    let close = window.node("Close").rect();
    assert!(
        control.bottom() < close.top() && control.top() > close.top() - 200.0,
        "{control:?}"
    );
}

#[test]
fn selected_text_has_the_contrast_that_wcag_asks_for_in_every_editor_and_theme() {
    use trowel::widgets::theme::{DARK, LIGHT, set_accent};
    let luminance = |colour: egui::Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    // The field that is nearest in tone to its text: in the dark theme, that of a dialog.
    for (theme, field) in [
        (egui::Theme::Dark, DARK.hover),
        (egui::Theme::Light, LIGHT.control),
    ] {
        for (kind, _) in EDITORS {
            let mut style = theme.default_style();
            set_accent(&mut style, kind.accent);
            let selection = style.visuals.selection;
            let [text, behind] =
                [selection.stroke.color, field.blend(selection.bg_fill)].map(luminance);
            let contrast = text.max(behind) / text.min(behind);
            assert!(contrast >= 4.5, "{} in {theme:?}: {contrast}", kind.name);
        }
    }
}
