//! Commands' shortcuts as key presses and as text.

use std::sync::Arc;

use egui::{Context, Event, Id, ImeEvent, Key, KeyboardShortcut, Modifiers};

use crate::commands::Command;
use crate::i18n::has_message;
use crate::settings::Rebindings;
use crate::tr;

/// The keys 1 to 9, which choose among numbered things.
pub(crate) const NUMBER_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

/// Keys that macOS never passes on, each with those that take their place. Ctrl stands for Command.
const TAKEN_BY_MACOS: [(&str, &str); 5] = [
    ("Ctrl+H", "Ctrl+Alt+F"),
    ("Ctrl+Alt+H", "Ctrl+Alt+Y"),
    ("Ctrl+Tab", "Ctrl+Alt+PageDown"),
    ("Ctrl+Shift+Tab", "Ctrl+Alt+PageUp"),
    ("Ctrl+Space", "Alt+Space"),
];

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

/// What [`parse`] reads.
pub fn spell(shortcut: &KeyboardShortcut) -> String {
    let Modifiers {
        command,
        shift,
        alt,
        ..
    } = shortcut.modifiers;
    let held = [(command, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")];
    held.iter()
        .filter(|(is_held, _)| *is_held)
        .map(|(_, name)| *name)
        .chain([shortcut.logical_key.name()])
        .collect()
}

/// The shortcut that this event is a press of. A modifier alone is none.
pub fn pressed(event: &Event) -> Option<KeyboardShortcut> {
    use Key::*;
    let Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = *event
    else {
        return None;
    };
    let is_modifier = matches!(
        key,
        ShiftLeft
            | ShiftRight
            | ControlLeft
            | ControlRight
            | AltLeft
            | AltRight
            | SuperLeft
            | SuperRight
    );
    (!is_modifier).then(|| {
        KeyboardShortcut::new(
            Modifiers {
                ctrl: false,
                mac_cmd: false,
                ..modifiers
            },
            key,
        )
    })
}

/// The user's shortcuts for the command, or else its own.
pub fn bound(rebindings: &Rebindings, command: &Command) -> Vec<KeyboardShortcut> {
    match rebindings.get(command.id) {
        Some(texts) => texts.iter().filter_map(|text| parse(text)).collect(),
        None => shipped(command, cfg!(target_os = "macos")).collect(),
    }
}

/// The shortcuts that a command comes with.
pub fn shipped(command: &Command, is_mac: bool) -> impl Iterator<Item = KeyboardShortcut> {
    command.shortcuts.iter().filter_map(move |&text| {
        let replaced = TAKEN_BY_MACOS
            .iter()
            .find(|(taken, _)| is_mac && *taken == text);
        parse(replaced.map_or(text, |(_, instead)| instead))
    })
}

/// Those of the settings.
pub fn rebindings(context: &Context) -> Arc<Rebindings> {
    context
        .data(|data| data.get_temp(Id::unique("rebindings")))
        .unwrap_or_default()
}

pub(crate) fn set_rebindings(context: &Context, wanted: &Rebindings) {
    if *rebindings(context) != *wanted {
        context
            .data_mut(|data| data.insert_temp(Id::unique("rebindings"), Arc::new(wanted.clone())));
    }
}

/// The command's first shortcut as this platform writes it, or an empty string.
pub fn text(context: &Context, command: &Command) -> String {
    bound(&rebindings(context), command)
        .first()
        .map(|shortcut| describe(context, shortcut))
        .unwrap_or_default()
}

pub fn describe(context: &Context, shortcut: &KeyboardShortcut) -> String {
    let key = shortcut.logical_key;
    let text = context.format_shortcut(shortcut);
    // "Ctrl+/" reads better than "Ctrl+Slash", but "Ctrl++" does not.
    let text = match text.strip_suffix(key.name()) {
        Some(modifiers) if key != Key::Plus && key.symbol_or_name().is_ascii() => {
            format!("{modifiers}{}", key.symbol_or_name())
        }
        _ => text,
    };
    Vec::from_iter(text.split('+').map(key_label)).join("+")
}

/// What a keyboard of the interface's language has on the key that egui calls `name`.
pub(crate) fn key_label(name: &str) -> String {
    let id = format!("key-{name}");
    if has_message(&id) {
        tr!(&id)
    } else {
        name.to_owned()
    }
}

/// Whether an input method holds text that is not yet committed. Until it is, nothing may fire or
/// become a step.
pub(crate) fn is_composing(context: &Context) -> bool {
    let id = Id::unique("is composing");
    let latest = context.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::Ime(ImeEvent::Preedit { text, .. }) => Some(!text.is_empty()),
            Event::Ime(ImeEvent::Commit(_)) | Event::PointerButton { pressed: true, .. } => {
                Some(false)
            }
            _ => None,
        })
    });
    // Nothing tells of the end of a composition whose field has lost the focus.
    let has_focus = context.memory(|memory| memory.focused().is_some());
    context.data_mut(|data| {
        let is_composing = data.get_temp_mut_or_default::<bool>(id);
        *is_composing = latest.unwrap_or(*is_composing && has_focus);
        *is_composing
    })
}
