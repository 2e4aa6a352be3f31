//! What the user asks of a game's values, and the edits that only a restart can apply.

use super::{Seek, Session};
use crate::stage::process::Order;
use crate::stage::{Questions, RestartReason};

/// Two minutes. A longer recording may take a while to play again, so then the user decides.
const MOST_FRAMES_REPLAYED_UNASKED: usize = 7200;

impl Session {
    pub(crate) fn questions(&self) -> &Questions {
        &self.launch.questions
    }

    /// Changes what inspections are to answer. The stage sends one at once.
    pub(crate) fn ask(&mut self, change: impl FnOnce(&mut Questions)) {
        let mut questions = self.launch.questions.clone();
        change(&mut questions);
        if questions != self.launch.questions {
            self.launch.questions.clone_from(&questions);
            self.is_awaiting_answer = true;
            self.send(Order::Ask(questions));
        }
    }

    /// Whether the recording reaches the frame that the game is at.
    pub(crate) fn can_restart_to_frame(&self) -> bool {
        let [frame, length] = self.tape_position();
        (1..=length).contains(&frame)
    }

    /// Starts the game again with the code as it is now, and hurries through the same input. It
    /// then plays on or stays paused, as it was.
    pub(crate) fn restart_to_frame(&mut self) {
        if self.can_restart_to_frame() {
            let [frame, _] = self.tape_position();
            let restarts = true;
            self.seek = Some(Seek { frame, restarts });
        }
    }

    /// Where a file that the game missed has come, and nothing would be lost.
    pub(super) fn restart_if_harmless(&mut self) {
        let reasons = &self.inspection.restart_reasons;
        if reasons.iter().any(|reason| reason.is_safe_to_replay)
            && self.seek.is_none()
            && self.tape.position <= MOST_FRAMES_REPLAYED_UNASKED
        {
            self.restart_to_frame();
        }
    }

    /// None while the game is on its way to a frame, as it may be beginning again.
    pub(crate) fn undismissed_reasons(&self) -> Vec<RestartReason> {
        let is_due = |reason: &&RestartReason| {
            self.seek.is_none() && !self.dismissed_reasons.contains(&reason.message)
        };
        let reasons = self.inspection.restart_reasons.iter();
        reasons.filter(is_due).cloned().collect()
    }

    pub(crate) fn dismiss_reasons(&mut self) {
        let reasons = self.inspection.restart_reasons.iter();
        (self.dismissed_reasons).extend(reasons.map(|reason| reason.message.clone()));
    }
}
