//! The Notes menu, and what each of its commands does.

use egui::Context;

use super::NoteField;
use super::tapping::Tapping;
use crate::chart::editing::{ChartState, Page};
use crate::chart::model::NoteKind;
use crate::commands::CommandState;

crate::commands! {
    pub(crate) enum NoteCommand {
        [
            PlaceTap = ("chart-place-tap", ["Q"], ICON_TOUCH_APP),
            PlaceDrag = ("chart-place-drag", ["W"], ICON_SWIPE),
            PlaceFlick = ("chart-place-flick", ["E"], ICON_KEYBOARD_DOUBLE_ARROW_UP),
            PlaceHold = ("chart-place-hold", ["R"], ICON_HEIGHT),
        ],
        [
            TapIn = ("chart-tap-in", ["Shift+T"], ICON_RADIO_BUTTON_CHECKED),
            Fill = ("chart-fill", ["Ctrl+F"], ICON_GESTURE),
        ],
        [
            SelectTool = ("chart-select-tool", ["V"], ICON_ARROW_SELECTOR_TOOL),
            TapTool = ("chart-tap-tool", ["Shift+Q"], ICON_TOUCH_APP),
            DragTool = ("chart-drag-tool", ["Shift+W"], ICON_SWIPE),
            FlickTool = ("chart-flick-tool", ["Shift+E"], ICON_KEYBOARD_DOUBLE_ARROW_UP),
            HoldTool = ("chart-hold-tool", ["Shift+R"], ICON_HEIGHT),
        ],
        [
            Previous = ("chart-previous-note", ["Shift+N"]),
            Next = ("chart-next-note", ["N"]),
        ],
        [OtherLines = ("chart-other-lines", [], ICON_OPACITY)],
    }
}

impl NoteCommand {
    pub(super) const TOOLS: &[Self] = &[
        Self::SelectTool,
        Self::TapTool,
        Self::DragTool,
        Self::FlickTool,
        Self::HoldTool,
    ];
    pub(super) const PLACERS: [(Self, NoteKind); 4] = [
        (Self::PlaceTap, NoteKind::Tap),
        (Self::PlaceDrag, NoteKind::Drag),
        (Self::PlaceFlick, NoteKind::Flick),
        (Self::PlaceHold, NoteKind::Hold),
    ];
}

impl NoteField {
    pub(crate) fn command_state(&self, command: NoteCommand, state: &ChartState) -> CommandState {
        let uses = |tool| CommandState::Toggle(self.tool == tool);
        match command {
            NoteCommand::PlaceTap
            | NoteCommand::PlaceDrag
            | NoteCommand::PlaceFlick
            | NoteCommand::PlaceHold
            | NoteCommand::Previous
            | NoteCommand::Next => CommandState::enabled_if(state.line().is_some()),
            NoteCommand::TapIn => CommandState::Toggle(self.tapping.is_some()),
            NoteCommand::Fill => CommandState::enabled_if(state.objects().note_count() == 2),
            NoteCommand::SelectTool => uses(None),
            NoteCommand::TapTool => uses(Some(NoteKind::Tap)),
            NoteCommand::DragTool => uses(Some(NoteKind::Drag)),
            NoteCommand::FlickTool => uses(Some(NoteKind::Flick)),
            NoteCommand::HoldTool => uses(Some(NoteKind::Hold)),
            NoteCommand::OtherLines => CommandState::Toggle(self.shows_other_lines),
        }
    }

    pub(crate) fn run(&mut self, command: NoteCommand, state: &mut ChartState, context: &Context) {
        state.show_notes();
        match command {
            NoteCommand::PlaceTap => self.place_by_key(NoteKind::Tap, state),
            NoteCommand::PlaceDrag => self.place_by_key(NoteKind::Drag, state),
            NoteCommand::PlaceFlick => self.place_by_key(NoteKind::Flick, state),
            NoteCommand::PlaceHold => self.place_by_key(NoteKind::Hold, state),
            NoteCommand::TapIn => match &mut self.tapping {
                Some(tapping) => tapping.stop(),
                None => self.tapping = Tapping::begin(context, state),
            },
            NoteCommand::Fill => {
                state.start_fill(state.fill());
                state.page = Page::Selection;
            }
            NoteCommand::SelectTool => self.tool = None,
            NoteCommand::TapTool => self.tool = Some(NoteKind::Tap),
            NoteCommand::DragTool => self.tool = Some(NoteKind::Drag),
            NoteCommand::FlickTool => self.tool = Some(NoteKind::Flick),
            NoteCommand::HoldTool => self.tool = Some(NoteKind::Hold),
            NoteCommand::Previous => state.select_next_note(false),
            NoteCommand::Next => state.select_next_note(true),
            NoteCommand::OtherLines => self.shows_other_lines ^= true,
        }
    }
}
