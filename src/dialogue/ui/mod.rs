//! The editor for Mortar dialogue.

use crate::widgets::editor::EditorKind;

pub static REGISTERED: Option<&EditorKind> = None;
