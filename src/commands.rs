//! Everything a user can ask for by name. Menus, tool bars, the palette and the keyboard all read
//! these.

use crate::tr;

/// What the shell knows of a command. Declare it with [`commands!`](crate::commands!). Commands are
/// equal when their ids are.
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
    pub fn label(&self) -> String {
        tr!(self.id)
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Commands that stand together in a menu. A separator is drawn between sections.
pub type Section = &'static [&'static Command];

/// Declares an enum of commands, in the sections in which its menu shows them. Each has an id,
/// which is also the Fluent key of its label and is stored in users' settings, then its shortcuts,
/// then perhaps an icon:
///
/// ```ignore
/// commands! {
///     pub enum NoteCommand {
///         [
///             Mirror = ("chart-mirror", ["M"], ICON_FLIP),
///             FlipSide = ("chart-flip-side", []),
///         ],
///         [Delete = ("chart-delete", ["Delete", "Backspace"], ICON_DELETE)],
///     }
/// }
///
/// static MENU: Menu = Menu { title: "chart-notes", groups: &[NoteCommand::SECTIONS] };
/// ```
#[macro_export]
macro_rules! commands {
    (
        $(#[$enum_attribute:meta])*
        $visibility:vis enum $name:ident {
            $([$(
                $(#[$attribute:meta])*
                $variant:ident = ($id:literal, [$($shortcut:literal),*] $(, $icon:ident)?)
            ),+ $(,)?]),+ $(,)?
        }
    ) => {
        $(#[$enum_attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($($(#[$attribute])* $variant,)+)+
        }

        impl $name {
            #[allow(dead_code, reason = "some commands are in no menu of the menu bar")]
            $visibility const SECTIONS: &[$crate::commands::Section] = &[$(&[$(Self::$variant.command()),+]),+];

            /// Every one of them, as they are declared.
            #[allow(dead_code, reason = "few sets are shown whole outside the menu bar")]
            $visibility const IN_ORDER: &[Self] = &[$($(Self::$variant),+),+];

            $visibility const fn command(self) -> &'static $crate::commands::Command {
                match self {
                    $($(Self::$variant => &$crate::commands::Command {
                        id: $id,
                        icon: $crate::commands!(@icon $($icon)?),
                        shortcuts: &[$($shortcut),*],
                    },)+)+
                }
            }

            /// `None` if the command is not one of these.
            #[allow(dead_code, reason = "not every set is looked up")]
            $visibility fn of(command: &$crate::commands::Command) -> Option<Self> {
                match command.id {
                    $($($id => Some(Self::$variant),)+)+
                    _ => None,
                }
            }
        }

        impl From<$name> for &'static $crate::commands::Command {
            fn from(command: $name) -> Self {
                command.command()
            }
        }
    };
    (@icon) => { "" };
    (@icon $icon:ident) => { ::egui_material_icons::icons::$icon.codepoint };
}

/// Declares an enum with a variant for each set of commands that an editor routes to one of its
/// parts:
///
/// ```ignore
/// command_routes! {
///     enum ChartCommand { Notes(NoteCommand), Sound(SoundCommand) }
/// }
/// ```
#[macro_export]
macro_rules! command_routes {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident { $($variant:ident($set:ty)),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant($set),)+
        }

        impl $name {
            $visibility const fn command(self) -> &'static $crate::commands::Command {
                match self {
                    $(Self::$variant(part) => part.command(),)+
                }
            }

            /// `None` if the command is not one of these.
            #[allow(dead_code, reason = "not every set is looked up")]
            $visibility fn of(command: &$crate::commands::Command) -> Option<Self> {
                None$(.or_else(|| <$set>::of(command).map(Self::$variant)))+
            }
        }

        impl From<$name> for &'static $crate::commands::Command {
            fn from(command: $name) -> Self {
                command.command()
            }
        }
    };
}

/// One menu of the menu bar.
#[derive(Debug)]
pub struct Menu {
    /// A Fluent key.
    pub title: &'static str,
    /// The `SECTIONS` of each enum that it shows.
    pub groups: &'static [&'static [Section]],
}

impl Menu {
    pub fn sections(&self) -> impl Iterator<Item = Section> + use<> {
        self.groups.iter().copied().flatten().copied()
    }

    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.sections().flatten().copied()
    }

    pub fn contains(&self, command: &Command) -> bool {
        self.commands().any(|listed| listed == command)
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
        if condition {
            Self::Enabled
        } else {
            Self::Disabled
        }
    }

    pub fn is_enabled(self) -> bool {
        self != Self::Disabled
    }

    pub fn is_on(self) -> bool {
        self == Self::Toggle(true)
    }
}
