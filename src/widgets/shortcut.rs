//! Commands' shortcuts as key presses and as text.

use egui::{Context, Event, Id, ImeEvent, Key, KeyboardShortcut, Modifiers};

use crate::commands::Command;

/// Reads `Ctrl+Shift+S`. Keys have egui's names: `Space`, `Delete`, `F2`, `Plus`, `ArrowLeft`.
pub fn parse(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let modifiers = parts.try_fold(Modifiers::NONE, |held, name| match name {
        "Ctrl" => Some(held | Modifiers::COMMAND),
        "Shift" => Some(held | Modifiers::SHIFT),
        "Alt" => Some(held | Modifiers::ALT),
        _ => None,
    })?;
    Some(KeyboardShortcut::new(modifiers, key))
}

/// The command's first shortcut as this platform writes it, or an empty string.
pub fn text(context: &Context, command: &Command) -> String {
    let shortcut = command.shortcuts.first().and_then(|text| parse(text));
    let Some(shortcut) = shortcut else { return String::new() };
    let (key, text) = (shortcut.logical_key, context.format_shortcut(&shortcut));
    // "Ctrl+/" reads better than "Ctrl+Slash", but "Ctrl++" does not.
    match text.strip_suffix(key.name()) {
        Some(modifiers) if key != Key::Plus && key.symbol_or_name().is_ascii() => {
            format!("{modifiers}{}", key.symbol_or_name())
        }
        _ => text,
    }
}

/// Whether an input method holds text that is not yet committed. Until it is, nothing may fire or become a step.
pub fn is_composing(context: &Context) -> bool {
    let id = Id::unique("is composing");
    let latest = context.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::Ime(ImeEvent::Preedit { text, .. }) => Some(!text.is_empty()),
            Event::Ime(ImeEvent::Commit(_)) | Event::PointerButton { pressed: true, .. } => Some(false),
            _ => None,
        })
    });
    context.data_mut(|data| {
        let is_composing = data.get_temp_mut_or_default::<bool>(id);
        *is_composing = latest.unwrap_or(*is_composing);
        *is_composing
    })
}
