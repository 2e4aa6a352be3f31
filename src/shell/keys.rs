//! Turns key presses into commands.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::commands::Command;
use crate::widgets::shortcut;

/// Takes this frame's presses of the shortcuts of `commands` out of the input, so that no widget
/// acts on them too.
pub(crate) fn take_pressed(
    context: &Context,
    commands: impl Iterator<Item = &'static Command>,
) -> Vec<&'static Command> {
    if !context.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::Key { pressed: true, .. }))
    }) {
        return Vec::new();
    }
    let is_typing = context.egui_wants_keyboard_input();
    let rebindings = shortcut::rebindings(context);
    let mut bindings: Vec<(KeyboardShortcut, &Command)> = commands
        .flat_map(|command| {
            shortcut::bound(&rebindings, command)
                .into_iter()
                .map(move |keys| (keys, command))
        })
        .filter(|(shortcut, _)| !(is_typing && belongs_to_text_fields(shortcut)))
        .collect();
    // Of two commands with the same keys, the one that the user gave them to is meant.
    bindings.sort_by_key(|(keys, command)| {
        shortcut::shipped(command, cfg!(target_os = "macos")).any(|shipped| shipped == *keys)
    });
    let mut pressed = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } = *event
            else {
                return true;
            };
            let command = command_for(&bindings, key, modifiers);
            pressed.extend(command);
            command.is_none()
        });
    });
    pressed
}

fn command_for(
    bindings: &[(KeyboardShortcut, &'static Command)],
    key: Key,
    held: Modifiers,
) -> Option<&'static Command> {
    let with = |held: Modifiers| {
        bindings.iter().find(|(shortcut, _)| {
            shortcut.logical_key == key && held.matches_exact(shortcut.modifiers)
        })
    };
    // Many layouts need Shift to type a symbol: `+` in English, `/` and `=` in German.
    let is_symbol =
        key.symbol_or_name().len() == 1 && !key.symbol_or_name().starts_with(char::is_alphanumeric);
    let binding = with(held).or_else(|| {
        with(Modifiers {
            shift: false,
            ..held
        })
        .filter(|_| is_symbol)
    });
    binding.map(|&(_, command)| command)
}

/// Whether a focused text field, rather than a command, gets these keys.
pub(crate) fn belongs_to_text_fields(shortcut: &KeyboardShortcut) -> bool {
    use Key::*;
    match shortcut.logical_key {
        F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12 => false,
        A | C | V | X | ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Backspace | Delete
        | Home | End => true,
        _ => !shortcut.modifiers.command,
    }
}
