//! Input that arrives within one slow frame acts as it would have at full speed.

use egui::accesskit::Role;
use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use trowel::widgets::shortcut;

use super::{level, rename};
use crate::support::{Scratch, Window, read};

/// The events that the system sends for what a user does.
#[derive(Default)]
pub(super) struct Burst(pub Vec<Event>);

impl Burst {
    /// Presses and releases a key, which types `text`, if that is not empty.
    fn stroke(mut self, keys: &str, text: &str) -> Self {
        let keys = shortcut::parse(keys).unwrap();
        let key = |pressed| Event::Key {
            key: keys.logical_key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: keys.modifiers,
        };
        self.0
            .extend([Event::ModifiersChanged(keys.modifiers), key(true)]);
        if !text.is_empty() {
            self.0.push(Event::Text(text.to_owned()));
        }
        self.0
            .extend([key(false), Event::ModifiersChanged(Modifiers::NONE)]);
        self
    }

    pub(super) fn press(self, keys: &str) -> Self {
        self.stroke(keys, "")
    }

    fn type_text(self, text: &str) -> Self {
        text.chars().fold(self, |burst, character| {
            let typed = character.to_string();
            burst.stroke(if character == ' ' { "Space" } else { &typed }, &typed)
        })
    }

    pub(super) fn drag(mut self, from: Pos2, to: Pos2) -> Self {
        for (pos, pressed) in [(from, true), (to, false)] {
            let button = Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            self.0.extend([Event::PointerMoved(pos), button]);
        }
        self
    }

    pub(super) fn click(self, position: Pos2) -> Self {
        self.drag(position, position)
    }

    /// Returns how many frames the window took to act on all of it.
    fn send(self, window: &mut Window) -> usize {
        window.send_in_one_frame(self.0)
    }
}

fn field(window: &Window, label: &str) -> Pos2 {
    let field = window.harness.get_by_role_and_label(Role::TextInput, label);
    field.rect().center()
}

/// With the caret at the end. Also gives a point to the right of the first line's text.
fn open_code(scratch: &Scratch, code: &str) -> (Window, Pos2) {
    let mut window = Window::open(&[&scratch.write("a.lua", code)]);
    let area = window.harness.get_by_role(Role::MultilineTextInput).rect();
    window.click_at(area.center());
    window.press("Ctrl+End");
    (window, area.center_top() + vec2(0.0, 12.0))
}

#[test]
fn a_command_acts_before_a_later_click_moves_the_caret() {
    let scratch = Scratch::default();
    let (mut window, first_line) = open_code(&scratch, "-- a\n-- b\n-- c");
    let burst = Burst::default().press("Ctrl+Shift+K").click(first_line);
    burst.type_text("x").send(&mut window);
    assert_eq!(window.text(), "-- ax\n-- b");
}

#[test]
fn typing_stays_in_its_field_when_a_later_click_goes_to_the_next() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level(""))]);
    Burst::default()
        .click(field(&window, "Author"))
        .type_text("Tester")
        .press("Enter")
        .click(field(&window, "Name"))
        .type_text("First")
        .send(&mut window);
    assert_eq!(
        window.text(),
        level("First").replace(r#""""#, r#""Tester""#)
    );
}

#[test]
fn a_whole_drag_acts_on_the_widget_where_it_began() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    let width = window.node("Width").rect().center();
    Burst::default()
        .drag(width, width + vec2(0.0, -120.0))
        .send(&mut window);
    assert_eq!(window.document().step_count(), 1);
    assert!(!window.document().is_mid_gesture());
}

#[test]
fn a_double_click_is_not_drawn_out_over_frames() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    let name = field(&window, "Name");
    assert_eq!(
        Burst::default().click(name).click(name).send(&mut window),
        1
    );
}

#[cfg(not(target_os = "macos"))]
#[test]
fn alt_with_a_letter_types_nothing_but_altgr_does() {
    let scratch = Scratch::default();
    let (mut window, _) = open_code(&scratch, "-- ");
    let burst = Burst::default().stroke("Shift+Alt+G", "G");
    burst.stroke("Q", "@").send(&mut window);
    assert_eq!(window.text(), "-- @");
}

#[test]
fn typing_goes_on_in_code_after_escape_and_next_panel_leaves() {
    let scratch = Scratch::default();
    let (mut window, _) = open_code(&scratch, "-- ");
    let burst = Burst::default()
        .type_text("1")
        .press("Escape")
        .type_text("2");
    burst.press("Shift+F6").type_text("3").send(&mut window);
    assert_eq!(window.text(), "-- 12");
}

#[test]
fn typing_around_shortcuts_goes_where_it_was_meant() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    Burst::default()
        .type_text("c")
        .press("Ctrl+S")
        .type_text("d")
        .press("Ctrl+P")
        .type_text("Show History")
        .press("Enter")
        .send(&mut window);
    assert_eq!((read(&path), window.text()), (level("bc"), level("bcd")));
    assert!(window.shows("As opened"));
}

#[test]
fn typing_with_many_saves_between_does_not_fall_behind() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    let burst = (1..=8).fold(Burst::default(), |burst, digit| {
        burst.type_text(&digit.to_string()).press("Ctrl+S")
    });
    assert!(burst.type_text("9").send(&mut window) <= 6);
    assert_eq!(
        (read(&path), window.text()),
        (level("b12345678"), level("b123456789"))
    );
}

#[test]
fn a_line_of_code_with_its_saves_takes_two_frames() {
    let scratch = Scratch::default();
    let (mut window, _) = open_code(&scratch, "");
    let burst = (0..10).fold(Burst::default(), |burst, _| {
        burst.type_text("-- 1").press("Ctrl+S").press("Enter")
    });
    assert!(burst.send(&mut window) <= 2 * 10 + 4);
    assert_eq!(window.text(), "-- 1\n".repeat(10));
    assert_eq!(read(&scratch.path("a.lua")), window.text().trim_end());
}

#[test]
fn a_click_counts_however_slow_the_frame_between_its_press_and_its_release() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    rename(&mut window, "b");
    let undo = window.node("Undo").rect().center();
    window.move_to(undo);
    window.button(undo, PointerButton::Primary, true);
    window.pass_time(3.0);
    window.release_at(undo);
    window.frames(2);
    assert_eq!(window.text(), level("a"));
}
