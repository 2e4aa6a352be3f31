//! The editor for smilie# levels.

use crate::widgets::editor::EditorKind;

pub static REGISTERED: Option<&EditorKind> = None;
