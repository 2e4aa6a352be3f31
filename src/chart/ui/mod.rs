//! The editor for Re:PhiEdit charts.

use crate::widgets::editor::EditorKind;

pub static REGISTERED: Option<&EditorKind> = None;
