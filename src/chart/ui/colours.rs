//! The colours that the panels agree on.

use egui::Color32;

use crate::chart::judging::Judgement;
use crate::chart::model::{NoteKind, Rgb};
use crate::widgets::theme::Hue;

pub(crate) fn note_hue(kind: NoteKind) -> Hue {
    match kind {
        NoteKind::Tap | NoteKind::Unknown(_) => Hue::Blue,
        NoteKind::Hold => Hue::Teal,
        NoteKind::Flick => Hue::Red,
        NoteKind::Drag => Hue::Yellow,
    }
}

pub(crate) fn colour_of(colour: Rgb) -> Color32 {
    let [red, green, blue] = colour.map(|channel| channel.clamp(0, 255) as u8);
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn judgement_hue(judgement: Judgement) -> Hue {
    match judgement {
        Judgement::Perfect => Hue::Green,
        Judgement::Good => Hue::Violet,
        Judgement::Bad => Hue::Orange,
        Judgement::Miss => Hue::Red,
    }
}
