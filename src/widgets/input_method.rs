//! The system's input method, for text that is not in one of egui's own fields.

use egui::output::IMEOutput;
use egui::{Context, IMEPurpose, Rect};

/// Keeps the input method on for this frame, with its candidates beside the caret.
pub(crate) fn place_candidates(context: &Context, caret: Rect) {
    let ime = IMEOutput {
        purpose: IMEPurpose::Normal,
        // Some systems put their candidate window beside `rect`, so that is the caret too.
        rect: caret,
        cursor_rect: caret,
        should_interrupt_composition: false,
    };
    context.output_mut(|output| output.ime = Some(ime));
}
