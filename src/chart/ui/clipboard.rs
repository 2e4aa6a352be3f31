//! Cut, copy and paste, of effects as of notes, events and lines. Each may be a large operation.

use crate::chart::assets::Assets;
use crate::chart::editing::clip::Clipboard;
use crate::chart::editing::effects::{self, clip::EffectClip};
use crate::chart::editing::line_removal::removal_size;
use crate::chart::editing::pasting::Pasting;
use crate::chart::editing::selection::Selection;
use crate::chart::editing::{ChartState, Refusal};
use crate::document::operation::{Operable, Report};
use crate::tr;
use crate::widgets::editor::{ClipboardCommand, Host};

/// No note or event takes less of a clip's text than this.
const LEAST_OBJECT_BYTES: usize = 100;

pub(super) fn copy(
    state: &mut ChartState,
    clipboard: Clipboard,
    command: ClipboardCommand,
    is_cut: bool,
) {
    let size = match state.selection() {
        Selection::Lines(_) if is_cut => removal_size(state),
        _ => state.selection_size(),
    };
    let work = move |state: &mut ChartState| {
        let copied = match EffectClip::of_selection(state) {
            Some(clip) => clip.to_text(),
            None => state.copy().and_then(|clip| clipboard.write(clip)),
        };
        let mut report = Report::default();
        if is_cut && copied.is_some() {
            if state.is_effect_selected() {
                effects::delete(state);
            } else {
                report = state.delete_copied().into();
            }
        }
        Report { copied, ..report }
    };
    state.operate(command.command().label(), size, work);
}

/// An effect goes to `pointed_seconds` if there is such a time, and else to the playhead.
pub(super) fn paste(
    state: &mut ChartState,
    clipboard: Clipboard,
    text: String,
    pasting: Pasting,
    pointed_seconds: Option<f64>,
    host: &Host,
) {
    let seconds = pasting
        .beat
        .and(pointed_seconds.or(Some(state.player.seconds())));
    let assets = Assets::of(state.chart(), host.path);
    let size = text.len() / LEAST_OBJECT_BYTES;
    state.operate(tr!("paste"), size, move |state| {
        match clipboard.read(&text) {
            Some(clip) => pasting.apply_or_ask(clip, state),
            None => match EffectClip::from_text(&text) {
                Some(clip) => clip.paste(state, &assets, seconds),
                None => Err(Refusal::from(tr!("chart-nothing-to-paste"))),
            },
        }
    });
}
