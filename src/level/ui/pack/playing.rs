//! A level's side of its pack: the way to the pack's tab, and its turn in a play-through.

use crate::commands::CommandState;
use crate::document::{AnyDocument, Severity};
use crate::level::editing::LevelState;
use crate::level::pack::{Handover, PlayThrough};
use crate::level::playback::session::Session;
use crate::tr;
use crate::widgets::editor::{Host, Request};

crate::commands! {
    pub enum PlayThroughCommand {
        [
            Next = ("level-pack-next", ["PageDown"], ICON_SKIP_NEXT),
            Previous = ("level-pack-previous", ["PageUp"], ICON_SKIP_PREVIOUS),
        ],
        [ShowPack = ("level-show-pack", ["Ctrl+L"], ICON_PHOTO_LIBRARY)],
    }
}

#[derive(Default)]
pub(in crate::level::ui) struct Turn {
    playing: Option<PlayThrough>,
    has_been_updated: bool,
    /// The tab was opened for the play-through, and goes again unless the level is edited.
    is_borrowed: bool,
}

fn won_session(state: &LevelState) -> Option<&Session> {
    state.session().filter(|session| session.is_won())
}

impl Turn {
    /// Begins play if it is this level's turn. Leaving the tab ends the play-through.
    pub fn update(&mut self, state: &mut LevelState, host: &mut Host) {
        let is_new = !std::mem::replace(&mut self.has_been_updated, true);
        if !host.is_active {
            self.playing = None;
            return;
        }
        let path = host.path;
        let handover = &mut host.shared.get::<Handover>().0;
        if let Some(playing) = handover.take_if(|playing| Some(playing.current()) == path) {
            self.playing = Some(playing);
            self.is_borrowed = is_new;
            state.begin_playing(None);
        }
    }

    /// Whether Enter goes on to the next level.
    pub fn is_over(&self, state: &LevelState) -> bool {
        self.playing.is_some() && won_session(state).is_some()
    }

    pub fn hint(&self, state: &LevelState) -> Option<String> {
        Some(self.playing.as_ref()?.hint(self.is_over(state)))
    }

    pub fn is_under_way(&self) -> bool {
        self.playing.is_some()
    }

    pub fn command_state(&self, command: PlayThroughCommand) -> CommandState {
        let playing = self.playing.as_ref();
        CommandState::enabled_if(match command {
            PlayThroughCommand::Next => playing.is_some(),
            PlayThroughCommand::Previous => playing.is_some_and(|playing| !playing.is_at_first()),
            PlayThroughCommand::ShowPack => true,
        })
    }

    pub fn run(&mut self, command: PlayThroughCommand, state: &mut LevelState, host: &mut Host) {
        let Some(path) = host.path else {
            return host.toast(Severity::Note, tr!("level-pack-untitled"));
        };
        let step = match command {
            PlayThroughCommand::Next => Some(1),
            PlayThroughCommand::Previous => Some(-1),
            PlayThroughCommand::ShowPack => None,
        };
        let mut next = Request::ShowPack(path.to_owned());
        if let Some(mut playing) = self.playing.take() {
            if let Some(session) = won_session(state) {
                playing.note_win(session.moves().len());
            }
            state.stop_playing();
            if self.is_borrowed && state.document.step_count() == 0 {
                host.requests.push(Request::Close);
            }
            if step.is_some_and(|step| playing.go(step)) {
                next = Request::Open(playing.current().to_owned());
                host.shared.get::<Handover>().0 = Some(playing);
            } else if step.is_some() {
                host.toast(Severity::Note, playing.summary());
            }
        }
        host.requests.push(next);
    }
}
