//! Random input in each editor. `TROWEL_MONKEY_EVENTS` and `TROWEL_SEED` make a longer or another
//! run.

use std::path::Path;

use egui::{Event, ImeEvent, Modifiers, PointerButton, pos2, vec2};
use fastrand::Rng;
use trowel::document::journal::Recovered;
use trowel::widgets::editor::EditorKind;

use super::{EDITORS, open_sample};
use crate::support::{Scratch, Window, difference, eventually, number_in};

const KEYS: [&str; 12] = [
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "Escape",
    "Enter",
    "Backspace",
    "Delete",
    "Home",
    "End",
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "Shift+ArrowRight",
];
const TEXTS: [&str; 9] = ["a", "7", "-1e9", "0", "好", "ờ", "\"", "(", " "];

/// Whichever field has the keys: nothing may happen until the input method commits.
fn compose(window: &mut Window) {
    window.frames(2);
    let state_before = window.document().state();
    let text_before = window.text();
    window.send(Event::Ime(ImeEvent::Preedit {
        text: "hao".into(),
        active_range_chars: None,
    }));
    window.send(Event::Ime(ImeEvent::Preedit {
        text: "hao d".into(),
        active_range_chars: None,
    }));
    window.press("Ctrl+W");
    window.press("Ctrl+N");
    assert!(
        state_before == window.document().state(),
        "{:?}",
        difference(&text_before, &window.text())
    );
    window.send(Event::Ime(ImeEvent::Commit("好的".into())));
}

fn recovered_text(state_folder: &Path, path: &Path) -> String {
    let is_of_path =
        |found: &Recovered| found.header.as_ref().unwrap().path.as_deref() == Some(path);
    let found = || {
        Recovered::find_all(&state_folder.join("recovery"))
            .into_iter()
            .find(is_of_path)
    };
    let recovered = eventually("the journal is let go", found);
    let mut document = trowel::formats::open_contents(path, recovered.base(0).unwrap())
        .unwrap()
        .document;
    document.replay(&recovered).unwrap();
    document.snapshot().text().unwrap()
}

fn run((kind, file): (&EditorKind, &str)) {
    let scratch = Scratch::default();
    let random = &mut Rng::with_seed(number_in("TROWEL_SEED").unwrap_or(1));
    let mut window = open_sample(&scratch, kind, file);
    let address = |window: &Window| {
        window
            .app()
            .document()
            .map(|document| std::ptr::from_ref(document).addr())
    };
    let original = window.text();
    let first_tab = address(&window);
    let shortcuts: Vec<&str> = kind
        .menus
        .iter()
        .flat_map(|menu| menu.commands())
        .flat_map(|command| command.shortcuts)
        .copied()
        .collect();
    let mut has_edited = false;
    let mut at = pos2(600.0, 300.0);
    for _ in 0..number_in("TROWEL_MONKEY_EVENTS").unwrap_or(200) {
        // Clear of the menus, the file tree and the tabs.
        let anywhere = pos2(random.f32() * 1060.0 + 210.0, random.f32() * 620.0 + 70.0);
        let nearby = (at + vec2(random.f32() - 0.5, random.f32() - 0.5) * 80.0)
            .clamp(pos2(210.0, 70.0), pos2(1270.0, 690.0));
        at = if random.bool() { anywhere } else { nearby };
        match random.u8(..16) {
            // A dialog could write anywhere.
            _ if window
                .harness
                .ctx
                .memory(|memory| memory.top_modal_layer().is_some()) =>
            {
                window.press("Escape");
            }
            _ if address(&window) != first_tab => window.press("Ctrl+Tab"),
            0..3 => window.click_at(at),
            3 => window.click_with(PointerButton::Secondary, at),
            4..7 => window.button(at, PointerButton::Primary, random.bool()),
            7 | 8 => window.move_to(at),
            9 => window.send(Event::Zoom(random.f32() * 1.5 + 0.4)),
            10 => window.hold(
                [
                    Modifiers::NONE,
                    Modifiers::NONE,
                    Modifiers::SHIFT,
                    Modifiers::ALT,
                    Modifiers::COMMAND,
                ][random.usize(..5)],
            ),
            11 if window.harness.ctx.text_edit_focused() && random.u8(..3) == 0 => {
                compose(&mut window);
            }
            11 => window.type_text(TEXTS[random.usize(..TEXTS.len())]),
            12 => window.press(KEYS[random.usize(..KEYS.len())]),
            _ => window.press(shortcuts[random.usize(..shortcuts.len())]),
        }
        has_edited |= address(&window) == first_tab && window.document().steps_done() > 0;
    }
    window.hold(Modifiers::NONE);
    window.release_at(at);
    window.wait_until("the tab is at rest", |window| {
        window.press(if address(window) == first_tab {
            "Escape"
        } else {
            "Ctrl+Tab"
        });
        window.press("Escape");
        address(window) == first_tab && !window.document().is_mid_gesture()
    });
    let edited = window.text();
    let steps = window.document().steps_done();
    for _ in 0..steps {
        window.press("Ctrl+Z");
    }
    assert!(
        has_edited && window.text() == original,
        "{:?}",
        difference(&original, &window.text())
    );

    if steps > 0 {
        for _ in 0..steps {
            window.press("Ctrl+Y");
        }
        assert!(
            window.text() == edited,
            "redone: {:?}",
            difference(&edited, &window.text())
        );
        drop(window);
        let recovered = recovered_text(&scratch.path(".state"), &scratch.path(file));
        assert!(
            recovered == edited,
            "recovered: {:?}",
            difference(&edited, &recovered)
        );
    }
}

#[test]
fn the_dialogue_editor_survives_and_undoes_to_the_same_bytes() {
    run(EDITORS[0]);
}

#[test]
fn the_level_editor_survives_and_undoes_to_the_same_bytes() {
    run(EDITORS[1]);
}

#[test]
fn the_chart_editor_survives_and_undoes_to_the_same_bytes() {
    run(EDITORS[2]);
}

#[test]
fn the_script_editor_survives_and_undoes_to_the_same_bytes() {
    run(EDITORS[3]);
}

#[test]
fn the_scene_editor_survives_and_undoes_to_the_same_bytes() {
    run(EDITORS[4]);
}
