//! The editor for njin Lua scripts.

use crate::widgets::editor::EditorKind;

pub static REGISTERED: Option<&EditorKind> = None;
