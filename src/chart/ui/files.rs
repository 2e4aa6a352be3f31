//! Choosing a chart's song and pictures, and exporting it.

use super::ChartEditor;
use crate::commands::Command;
use crate::widgets::editor::Host;

pub static COMMANDS: &[&Command] = &[];

impl ChartEditor {
    pub(super) fn run_file_command(&mut self, _: &Command, _: &mut Host) {}
}
