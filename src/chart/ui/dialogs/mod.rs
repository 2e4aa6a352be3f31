//! The modal dialogs that commands open.

mod arrange;
mod beats;
mod event_tools;
mod paste;
mod patterns;
mod prompt;
mod tempo;
mod version;

pub(crate) use self::arrange::ArrangeDialog;
pub(crate) use self::beats::BeatsDialog;
pub(crate) use self::event_tools::{EventTool, EventToolDialog};
pub(crate) use self::paste::{PasteKind, Paster};
pub(crate) use self::patterns::PatternDialog;
pub(crate) use self::prompt::{Answer, Prompt};
pub(crate) use self::tempo::TempoFinder;
pub(crate) use self::version::VersionDialog;
