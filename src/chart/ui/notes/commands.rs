//! The Notes menu, and what each of its commands does.

use crate::chart::editing::selection::ListId;
use crate::chart::model::NoteKind;
use crate::chart::ui::inspector::Page;
use crate::chart::ui::{ChartEditor, View};
use crate::commands::{Command, CommandState, Menu};
use crate::widgets::icons;

const TAP: &str = icons::ICON_TOUCH_APP.codepoint;
const DRAG: &str = icons::ICON_SWIPE.codepoint;
const FLICK: &str = icons::ICON_KEYBOARD_DOUBLE_ARROW_UP.codepoint;
const HOLD: &str = icons::ICON_HEIGHT.codepoint;

pub static PLACE_TAP: Command = Command::new("chart-place-tap", TAP, &["Q"]);
pub static PLACE_DRAG: Command = Command::new("chart-place-drag", DRAG, &["W"]);
pub static PLACE_FLICK: Command = Command::new("chart-place-flick", FLICK, &["E"]);
pub static PLACE_HOLD: Command = Command::new("chart-place-hold", HOLD, &["R"]);
static SELECT_TOOL: Command = Command::new(
    "chart-select-tool",
    icons::ICON_ARROW_SELECTOR_TOOL.codepoint,
    &["V"],
);
static TAP_TOOL: Command = Command::new("chart-tap-tool", TAP, &["Shift+Q"]);
static DRAG_TOOL: Command = Command::new("chart-drag-tool", DRAG, &["Shift+W"]);
static FLICK_TOOL: Command = Command::new("chart-flick-tool", FLICK, &["Shift+E"]);
static HOLD_TOOL: Command = Command::new("chart-hold-tool", HOLD, &["Shift+R"]);
pub static FILL: Command = Command::new("chart-fill", icons::ICON_GESTURE.codepoint, &["Ctrl+F"]);
static PREVIOUS_NOTE: Command = Command::new("chart-previous-note", "", &["Shift+N"]);
static NEXT_NOTE: Command = Command::new("chart-next-note", "", &["N"]);
pub static OTHER_LINES: Command =
    Command::new("chart-other-lines", icons::ICON_OPACITY.codepoint, &[]);

/// In the order of [`KINDS`].
pub static PLACERS: &[&Command] = &[&PLACE_TAP, &PLACE_DRAG, &PLACE_FLICK, &PLACE_HOLD];
/// The one that selects, then in the order of [`KINDS`].
pub static TOOLS: &[&Command] = &[&SELECT_TOOL, &TAP_TOOL, &DRAG_TOOL, &FLICK_TOOL, &HOLD_TOOL];
pub const KINDS: [NoteKind; 4] = [
    NoteKind::Tap,
    NoteKind::Drag,
    NoteKind::Flick,
    NoteKind::Hold,
];

pub static MENU: Menu = Menu {
    title: "chart-notes-menu",
    groups: &[&[
        PLACERS,
        &[&FILL],
        TOOLS,
        &[&PREVIOUS_NOTE, &NEXT_NOTE],
        &[&OTHER_LINES],
    ]],
};

fn tool_of(command: &Command) -> Option<Option<NoteKind>> {
    TOOLS
        .iter()
        .position(|tool| *tool == command)
        .map(|index| index.checked_sub(1).map(|index| KINDS[index]))
}

impl ChartEditor {
    pub(in crate::chart::ui) fn note_command_state(&self, command: &Command) -> CommandState {
        match tool_of(command) {
            Some(tool) => CommandState::Toggle(tool == self.field.tool),
            None if *command == OTHER_LINES => CommandState::Toggle(self.field.shows_other_lines),
            None if *command == FILL => CommandState::enabled_if(self.selection.note_count() == 2),
            None => CommandState::enabled_if(self.line.is_some()),
        }
    }

    pub(in crate::chart::ui) fn run_note_command(&mut self, command: &Command) {
        self.show_notes();
        if let Some(index) = PLACERS.iter().position(|placer| *placer == command) {
            return self.place_by_key(KINDS[index]);
        }
        match tool_of(command) {
            Some(tool) => self.field.tool = tool,
            None if *command == OTHER_LINES => self.field.shows_other_lines ^= true,
            None if *command == FILL => {
                (self.note_page.is_filling, self.page) = (true, Page::Selection)
            }
            None => self.select_next_note(*command == NEXT_NOTE),
        }
    }

    pub(in crate::chart::ui) fn show_notes(&mut self) {
        if !self.view.is_some_and(View::has_notes) {
            self.view = Some(View::Both);
        }
    }

    /// From the selected note or, with none, from the playhead.
    fn select_next_note(&mut self, is_forward: bool) {
        let Some(played) = self.played_line() else {
            return;
        };
        let (line, timed) = (played.line.id(), played.notes.timed());
        let id = |index: usize| played.notes.note(&timed[index]).origin.id;
        let selected = (0..timed.len())
            .find(|&index| self.selection.contains(ListId::Notes { line }, id(index)));
        let after_playhead =
            || timed.partition_point(|note| note.hit < self.player.seconds() - 1e-9);
        let index = match is_forward {
            true => selected.map_or_else(after_playhead, |index| index + 1),
            false => selected.unwrap_or_else(after_playhead).saturating_sub(1),
        };
        if let Some(hit) = timed.get(index).map(|note| note.hit) {
            self.select_note(line, id(index));
            self.go_to(hit);
        }
    }
}
