//! The Selection menu: what can be done to notes and events alike.

use egui::{Context, ViewportCommand};

use super::StateCommand;
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::ui::dialogs::ArrangeDialog;
use crate::commands::CommandState;

/// The clipboard's text arrives within this many frames of being asked for, or not at all.
const PASTE_FRAMES: u64 = 10;

crate::commands! {
    pub(crate) enum SelectionCommand {
        [
            All = ("chart-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
            None = ("chart-select-none", ["Ctrl+Shift+A"], ICON_DESELECT),
        ],
        [PasteMirrored = ("chart-paste-mirrored", ["Alt+V"], ICON_CONTENT_PASTE)],
        [
            Duplicate = ("chart-duplicate", ["Ctrl+D"], ICON_CONTROL_POINT_DUPLICATE),
            Delete = ("chart-delete", ["Delete", "Backspace"], ICON_DELETE),
            Mirror = ("chart-mirror", ["X"], ICON_FLIP),
            FlipSide = ("chart-flip-side", ["Shift+X"], ICON_SWAP_VERT),
            Stretch = ("chart-stretch", ["Ctrl+T"], ICON_EXPAND),
            MoveToLine = ("chart-move-to-line", ["Ctrl+M"], ICON_MOVE_DOWN),
        ],
        [
            NudgeLater = ("chart-nudge-later", ["Alt+ArrowUp"]),
            NudgeEarlier = ("chart-nudge-earlier", ["Alt+ArrowDown"]),
            NudgeLeft = ("chart-nudge-left", ["Alt+ArrowLeft"]),
            NudgeRight = ("chart-nudge-right", ["Alt+ArrowRight"]),
        ],
    }
}

impl StateCommand for SelectionCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let has_objects = !state.objects().is_empty();
        CommandState::enabled_if(match self {
            Self::All | Self::PasteMirrored => state.line().is_some(),
            Self::FlipSide => state.objects().note_count() > 0,
            Self::MoveToLine => has_objects && state.chart().lines.len() > 1,
            Self::None
            | Self::Duplicate
            | Self::Delete
            | Self::Mirror
            | Self::Stretch
            | Self::NudgeLater
            | Self::NudgeEarlier
            | Self::NudgeLeft
            | Self::NudgeRight => has_objects,
        })
    }
}

impl SelectionCommand {
    /// Those that a context menu offers for a selection.
    pub(crate) const CHANGES: &[Self] = &[
        Self::Duplicate,
        Self::Delete,
        Self::Mirror,
        Self::FlipSide,
        Self::Stretch,
        Self::MoveToLine,
    ];

    pub(crate) fn run(
        self,
        state: &mut ChartState,
        context: &Context,
        dialog: &mut ArrangeDialog,
        paster: &mut Paster,
    ) -> Result<(), Refusal> {
        let label = self.command().label();
        match self {
            Self::All => state.select_all(),
            Self::None => state.clear_selection(),
            Self::PasteMirrored => paster.ask_for_mirrored(context),
            Self::Duplicate => state.duplicate(label)?,
            Self::Delete => state.delete_objects(),
            Self::Mirror => state.mirror(label)?,
            Self::FlipSide => state.flip_side(label)?,
            Self::Stretch => dialog.ask_for_factor(),
            Self::MoveToLine => dialog.ask_for_line(),
            Self::NudgeLater => state.nudge_in_time(label, 1)?,
            Self::NudgeEarlier => state.nudge_in_time(label, -1)?,
            Self::NudgeLeft => state.nudge_sideways(label, -1)?,
            Self::NudgeRight => state.nudge_sideways(label, 1)?,
        }
        Ok(())
    }
}

/// Remembers that a mirrored paste was asked for, until the clipboard's text arrives.
#[derive(Default)]
pub(crate) struct Paster {
    asked_in_frame: Option<u64>,
}

impl Paster {
    fn ask_for_mirrored(&mut self, context: &Context) {
        self.asked_in_frame = Some(context.cumulative_frame_nr());
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// Whether the text that has just arrived is to be mirrored.
    pub(crate) fn take_mirroring(&mut self, context: &Context) -> bool {
        let asked = self.asked_in_frame.take();
        asked.is_some_and(|frame| context.cumulative_frame_nr() <= frame + PASTE_FRAMES)
    }
}
