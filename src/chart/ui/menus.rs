//! The editor's sets of commands, and the menus that show them.

use super::batch::{BatchCommand, SeveralLinesCommand};
use super::commands::EffectCommand;
use super::commands::GridCommand;
use super::commands::{
    EventCommand, FileCommand, PassageCommand, PlayheadCommand, SelectionCommand, SongCommand,
    ViewCommand,
};
use super::hand_play::HandCommand;
use super::inspector::PageCommand;
use super::lines::LineCommand;
use super::notes::NoteCommand;
use super::overview::BookmarkCommand;
use super::preview::PreviewCommand;
use super::transport::TransportCommand;
use super::video::VideoCommand;
use crate::commands::Menu;

crate::command_routes! {
    pub(super) enum ChartCommand {
        View(ViewCommand),
        Grid(GridCommand),
        Bookmarks(BookmarkCommand),
        Pages(PageCommand),
        Files(FileCommand),
        Video(VideoCommand),
        Selection(SelectionCommand),
        Batch(BatchCommand),
        Passages(PassageCommand),
        Lines(LineCommand),
        SeveralLines(SeveralLinesCommand),
        Notes(NoteCommand),
        Events(EventCommand),
        Effects(EffectCommand),
        Transport(TransportCommand),
        Playhead(PlayheadCommand),
        Hand(HandCommand),
        Song(SongCommand),
        Preview(PreviewCommand),
    }
}

impl ChartCommand {
    /// Whether it may run while the preview covers the window. One that edits in a panel which is
    /// then hidden may not, since the user would not see what it did.
    pub(super) fn suits_large_preview(self) -> bool {
        match self {
            Self::View(_)
            | Self::Grid(_)
            | Self::Pages(_)
            | Self::Files(_)
            | Self::Video(_)
            | Self::Hand(_)
            | Self::Transport(_)
            | Self::Playhead(_)
            | Self::Song(_)
            | Self::Preview(_) => true,
            Self::Batch(_) | Self::SeveralLines(_) => false,
            Self::Bookmarks(command) => {
                matches!(command, BookmarkCommand::Previous | BookmarkCommand::Next)
            }
            Self::Selection(command) => {
                matches!(command, SelectionCommand::All | SelectionCommand::None)
            }
            Self::Passages(_) => false,
            Self::Lines(command) => matches!(
                command,
                LineCommand::Previous
                    | LineCommand::Next
                    | LineCommand::Hide
                    | LineCommand::Solo
                    | LineCommand::ShowAll
            ),
            Self::Effects(command) => {
                matches!(command, EffectCommand::Previous | EffectCommand::Next)
            }
            Self::Notes(command) => matches!(command, NoteCommand::Previous | NoteCommand::Next),
            Self::Events(command) => matches!(
                command,
                EventCommand::Previous | EventCommand::Next | EventCommand::NextLayer
            ),
        }
    }
}

pub(super) const ALL: &[&Menu] = &[
    &Menu {
        title: "chart-kind",
        groups: &[
            ViewCommand::SECTIONS,
            BookmarkCommand::SECTIONS,
            PageCommand::SECTIONS,
            FileCommand::SECTIONS,
            VideoCommand::SECTIONS,
        ],
    },
    &Menu {
        title: "chart-selection-menu",
        groups: &[BatchCommand::SECTIONS, SelectionCommand::SECTIONS],
    },
    &Menu {
        title: "chart-grid",
        groups: &[GridCommand::SECTIONS],
    },
    &Menu {
        title: "chart-passage-menu",
        groups: &[PassageCommand::SECTIONS],
    },
    &Menu {
        title: "chart-lines",
        groups: &[LineCommand::SECTIONS, SeveralLinesCommand::SECTIONS],
    },
    &Menu {
        title: "chart-notes-menu",
        groups: &[NoteCommand::SECTIONS],
    },
    &Menu {
        title: "chart-events-menu",
        groups: &[EventCommand::SECTIONS],
    },
    &Menu {
        title: "chart-effects-menu",
        groups: &[EffectCommand::SECTIONS],
    },
    &Menu {
        title: "chart-playback-menu",
        groups: &[
            TransportCommand::SECTIONS,
            PlayheadCommand::SECTIONS,
            HandCommand::SECTIONS,
            SongCommand::SECTIONS,
        ],
    },
    &Menu {
        title: "chart-preview-menu",
        groups: &[PreviewCommand::SECTIONS],
    },
];
