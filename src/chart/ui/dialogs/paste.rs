//! Pasting from the clipboard, and asking whether to replace what is in the way.

use egui::{Context, ViewportCommand};

use crate::chart::editing::ChartState;
use crate::chart::editing::clip::Clip;
use crate::chart::editing::pasting::Pasting;
use crate::chart::model::Beat;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};

/// The clipboard's text arrives within this many frames of being asked for, or not at all.
const PASTE_FRAMES: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PasteKind {
    InPlace,
    Replacing,
    Mirrored,
}

#[derive(Default)]
pub(crate) struct Paster {
    /// Remembered until the clipboard's text arrives.
    asked: Option<Request>,
}

struct Request {
    kind: PasteKind,
    frame: u64,
}

impl Paster {
    pub(crate) fn ask_for(&mut self, kind: PasteKind, context: &Context) {
        let frame = context.cumulative_frame_nr();
        self.asked = Some(Request { kind, frame });
        context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// How the text that has just arrived is to be pasted, with the user pointing at `beat`.
    pub(crate) fn take_request(&mut self, context: &Context, beat: Beat) -> Pasting {
        let is_recent =
            |asked: &Request| context.cumulative_frame_nr() <= asked.frame + PASTE_FRAMES;
        let kind = self.asked.take().filter(is_recent).map(|asked| asked.kind);
        Pasting {
            beat: (kind != Some(PasteKind::InPlace)).then_some(beat),
            is_mirrored: kind == Some(PasteKind::Mirrored),
            replaces: kind == Some(PasteKind::Replacing),
        }
    }

    pub(crate) fn paste(clip: Clip, pasting: Pasting, state: &mut ChartState) {
        state.operate(tr!("paste"), clip.object_count(), move |state| {
            pasting.apply_or_ask(clip, state)
        });
    }

    pub(crate) fn question_ui(context: &Context, state: &mut ChartState) {
        let Some(blocked) = state.blocked_paste.take() else {
            return;
        };
        let outcome = dialog::modal(context, "chart paste", 360.0, |ui| {
            dialog::title_ui(ui, &tr!("chart-ask-replace"));
            ui.label(&blocked.reason);
            ui.weak(tr!("chart-ask-replace-help"));
            let buttons = [
                (tr!("chart-ask-replace-accept"), Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ];
            dialog::buttons_ui(ui, buttons)
        });
        match outcome {
            Outcome::StillOpen => state.blocked_paste = Some(blocked),
            Outcome::Cancelled => {}
            Outcome::Chosen(()) => {
                let pasting = Pasting {
                    replaces: true,
                    ..blocked.pasting
                };
                Self::paste(blocked.clip, pasting, state);
            }
        }
    }
}
