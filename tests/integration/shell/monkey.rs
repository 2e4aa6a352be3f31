//! Random input in each editor. `TROWEL_MONKEY_EVENTS` and `TROWEL_SEED` make a longer or another run.

use egui::{Event, Modifiers, PointerButton, pos2, vec2};
use fastrand::Rng;
use trowel::widgets::editor::EditorKind;

use crate::support::{Scratch, Window};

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

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse().ok()
}

fn run(kind: &EditorKind, file: &str) {
    let (scratch, random) = (Scratch::default(), &mut Rng::with_seed(number_in("TROWEL_SEED").unwrap_or(1)));
    kind.sample.iter().for_each(|(name, bytes)| drop(scratch.write(name, bytes)));
    let mut window = Window::open(&[&scratch.path(file)]);
    let address = |window: &Window| window.app().document().map(|own| std::ptr::from_ref(own).addr());
    let (original, own_tab) = (window.text(), address(&window));
    let shortcuts: Vec<&str> =
        kind.menus.iter().flat_map(|menu| menu.commands()).flat_map(|own| own.shortcuts).copied().collect();
    let (mut has_edited, mut at) = (false, pos2(600.0, 300.0));
    for _ in 0..number_in("TROWEL_MONKEY_EVENTS").unwrap_or(200) {
        // Clear of the menus, the file tree and the tabs.
        let anywhere = pos2(random.f32() * 1060.0 + 210.0, random.f32() * 620.0 + 70.0);
        let nearby =
            (at + vec2(random.f32() - 0.5, random.f32() - 0.5) * 80.0).clamp(pos2(210.0, 70.0), pos2(1270.0, 690.0));
        at = if random.bool() { anywhere } else { nearby };
        match random.u8(..16) {
            // A dialog could write anywhere.
            _ if window.harness.ctx.memory(|memory| memory.top_modal_layer().is_some()) => window.press("Escape"),
            _ if address(&window) != own_tab => window.press("Ctrl+Tab"),
            0..3 => window.click_at(at),
            3 => window.click_with(PointerButton::Secondary, at),
            4..7 => window.button(at, PointerButton::Primary, random.bool()),
            7 | 8 => window.move_to(at),
            9 => window.send(Event::Zoom(random.f32() * 1.5 + 0.4)),
            10 => window.hold(
                [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND]
                    [random.usize(..5)],
            ),
            11 => window.type_text(TEXTS[random.usize(..TEXTS.len())]),
            12 => window.press(KEYS[random.usize(..KEYS.len())]),
            _ => window.press(shortcuts[random.usize(..shortcuts.len())]),
        }
        has_edited |= address(&window) == own_tab && window.document().steps_done() > 0;
    }
    window.hold(Modifiers::NONE);
    window.release_at(at);
    window.wait_until("all is undone", |window| {
        window.press("Escape");
        window.press(if address(window) == own_tab { "Ctrl+Z" } else { "Ctrl+Tab" });
        address(window) == own_tab && window.document().steps_done() == 0
    });
    assert!(has_edited && window.text() == original, "{:?}", crate::support::difference(&original, &window.text()));
}

#[test]
fn the_dialogue_editor_survives_and_undoes_to_the_same_bytes() {
    run(&trowel::dialogue::ui::KIND, "en/lighthouse.mortar");
}

#[test]
fn the_level_editor_survives_and_undoes_to_the_same_bytes() {
    run(&trowel::level::ui::KIND, "light-bridge.json");
}

#[test]
fn the_chart_editor_survives_and_undoes_to_the_same_bytes() {
    run(&trowel::chart::ui::KIND, "first-light.json");
}

#[test]
fn the_script_editor_survives_and_undoes_to_the_same_bytes() {
    run(&trowel::script::ui::KIND, "scripts/runner.lua");
}

#[test]
fn the_scene_editor_survives_and_undoes_to_the_same_bytes() {
    run(&trowel::script::ui::KIND, "meadow.scene");
}
