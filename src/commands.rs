//! Everything a user can ask for by name. Menus, tool bars, the palette and the keyboard all read these.

use crate::tr;

/// Declared once as a `static`, beside the code that runs it. Commands are equal when their ids are.
#[derive(Debug)]
pub struct Command {
    /// Unique, and also the Fluent key of the label.
    pub id: &'static str,
    /// A code point of the icon font, or empty.
    pub icon: &'static str,
    /// Such as `Ctrl+Shift+S`; `Ctrl` is the Command key on macOS. Menus show the first.
    pub shortcuts: &'static [&'static str],
}

impl Command {
    pub const fn new(id: &'static str, icon: &'static str, shortcuts: &'static [&'static str]) -> Self {
        Self { id, icon, shortcuts }
    }

    pub fn label(&self) -> String {
        tr!(self.id)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// One menu of the menu bar. A separator is drawn between sections.
#[derive(Debug)]
pub struct Menu {
    /// A Fluent key.
    pub title: &'static str,
    pub sections: &'static [&'static [&'static Command]],
}

impl Menu {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.sections.iter().flat_map(|section| section.iter().copied())
    }

    pub fn contains(&self, command: &Command) -> bool {
        self.commands().any(|own| own == command)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandState {
    Disabled,
    Enabled,
    /// An enabled switch or tool, and whether it is on.
    Toggle(bool),
}

impl CommandState {
    pub fn enabled_if(condition: bool) -> Self {
        if condition { Self::Enabled } else { Self::Disabled }
    }

    pub fn is_enabled(self) -> bool {
        self != Self::Disabled
    }

    pub fn is_on(self) -> bool {
        self == Self::Toggle(true)
    }
}
