//! The text and number fields that every inspector uses.

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use trowel::document::Action;
use trowel::widgets::property::{self, Lines};
use trowel::widgets::typed;

fn value_of<T>(action: Option<Action<T>>) -> Option<T> {
    match action? {
        Action::Apply(value) | Action::Preview(value) | Action::Merge(_, value) => Some(value),
        Action::Commit | Action::Cancel => None,
    }
}

/// Replaces the text of the only field with this role, and presses Enter.
fn enter<State>(harness: &mut Harness<State>, role: Role, text: &str) {
    harness.get_by_role(role).focus();
    harness.run();
    harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    harness.event(egui::Event::Text(text.to_owned()));
    harness.key_press(Key::Enter);
    harness.run();
}

fn number_field(value: Option<f64>) -> Harness<'static, Option<f64>> {
    let row = |ui: &mut egui::Ui, value: &mut Option<f64>| {
        let action = property::row(ui, "Speed", |ui, label| {
            property::mixed_number_field(ui, label, 80.0, *value, 0.1, ..)
        });
        *value = value_of(action).or(*value);
    };
    Harness::new_ui_state(row, value)
}

#[test]
fn a_number_may_be_arithmetic_in_either_width() {
    for (text, value) in [
        ("675/2", 337.5),
        ("1 + 2 * 3", 7.0),
        ("-(1 - 3) * -2", -4.0),
        ("8/2/2-1-1", 0.0),
        ("1e-3", 0.001),
        ("1 000", 1000.0),
        ("－１２。５", -12.5),
        ("（１＋２）×３", 9.0),
    ] {
        assert_eq!(typed::number(text), Ok(value), "{text}");
    }
    let too_deep = "(".repeat(100_000);
    for text in [
        "",
        "gold - 10",
        "1/0",
        "1e999",
        "nan",
        "(1",
        "1)",
        "2*",
        &too_deep,
    ] {
        assert!(typed::number(text).is_err(), "{text}");
    }
}

#[test]
fn a_number_field_says_why_it_refuses_until_the_next_key() {
    let mut harness = number_field(Some(1.0));
    enter(&mut harness, Role::SpinButton, "675/2");
    assert_eq!(*harness.state(), Some(337.5));
    enter(&mut harness, Role::SpinButton, "gold - 10");
    assert_eq!(*harness.state(), Some(337.5));
    assert!(harness.query_by_label_contains("not a number").is_some());
    harness.key_press(Key::Escape);
    harness.run();
    assert!(harness.query_by_label_contains("not a number").is_none());
}

#[test]
fn a_mixed_number_changes_only_when_one_is_typed() {
    let mut harness = number_field(None);
    let shown = harness.get_by_role(Role::SpinButton).value();
    assert_eq!(shown.as_deref(), Some("Mixed"));
    enter(&mut harness, Role::SpinButton, "Mixed");
    assert_eq!(*harness.state(), None);
    assert!(harness.query_by_label_contains("not a number").is_none());
    enter(&mut harness, Role::SpinButton, "0");
    assert_eq!(*harness.state(), Some(0.0));
}

#[test]
fn enter_ends_typing_and_shift_enter_breaks_the_line() {
    let row = |ui: &mut egui::Ui, text: &mut String| {
        let action = property::row(ui, "Text", |ui, label| {
            let (response, action) =
                property::text_field(ui, label.with("field"), text, Lines::Few);
            response.labelled_by(label);
            action
        });
        if let Some(typed) = value_of(action) {
            *text = typed;
        }
    };
    let mut harness = Harness::new_ui_state(row, String::new());
    enter(&mut harness, Role::MultilineTextInput, "one");
    assert_eq!(harness.state(), "one");
    assert!(!harness.ctx.egui_wants_keyboard_input());
    harness.get_by_role(Role::MultilineTextInput).focus();
    harness.run();
    harness.key_press_modifiers(Modifiers::SHIFT, Key::Enter);
    harness.run();
    assert_eq!(harness.state(), "one\n");
}
