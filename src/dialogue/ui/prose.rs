//! A text as a writer sees it, on a card or in a field: its speaker, its live placeholders and its
//! misspelt words are marked, and in a field placeholders complete as they are typed.

use std::collections::HashSet;
use std::ops::Range;

use egui::text::LayoutJob;
use egui::{
    Area, Color32, Event, Frame, Id, Key, Order, Rect, Response, Stroke, TextBuffer, TextEdit,
    TextFormat, TextStyle, Ui, vec2,
};

use crate::dialogue::editing::survey::{Speaker, Survey};
use crate::dialogue::editing::{Candidate, DialogueState, Draft};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, ItemKind};
use crate::dialogue::model::speakers::split_opening;
use crate::dialogue::model::wording::Wording;
use crate::dialogue::spelling::words_in;
use crate::document::{Action, ObjectId};
use crate::widgets::controls::ListRow;
use crate::widgets::dialog::is_pressed;
use crate::widgets::property;
use crate::widgets::shortcut;
use crate::widgets::theme::{Hue, Theme};

/// Teal and red come last, since they also mark placeholders and mistakes.
const SPEAKER_HUES: [Hue; 8] = [
    Hue::Orange,
    Hue::Blue,
    Hue::Green,
    Hue::Pink,
    Hue::Yellow,
    Hue::Violet,
    Hue::Teal,
    Hue::Red,
];
const MAX_COMPLETIONS: usize = 8;

pub(super) fn speaker_colour(speaker: &Speaker, theme: &Theme) -> Color32 {
    if speaker.name.is_empty() {
        return theme.text_weak;
    }
    theme.hue(SPEAKER_HUES[speaker.number % SPEAKER_HUES.len()])
}

/// What is known of the whole story that changes how one text looks.
#[derive(Clone, Copy)]
pub(super) struct Ink<'a> {
    pub survey: &'a Survey,
    pub misspelt: &'a HashSet<String>,
    pub theme: &'a Theme,
}

pub(super) struct Prose<'a> {
    pub text: &'a str,
    /// In bytes.
    pub placeholders: &'a [Range<usize>],
    /// An option has no speaker.
    pub is_spoken: bool,
    /// The byte at which the writer is typing. A word that ends there is not yet judged.
    pub caret: Option<usize>,
}

impl Ink<'_> {
    pub fn job(self, prose: &Prose, plain: &TextFormat) -> LayoutJob {
        let text = prose.text;
        let opening = split_opening(text).filter(|_| prose.is_spoken);
        let speaker = opening.and_then(|(name, _)| self.survey.speaker(name));
        let name_end = speaker.map_or(0, |speaker| speaker.name.len());
        let mut misspelt = Vec::new();
        if !self.misspelt.is_empty() {
            let wrong = words_in(text).filter(|(_, word)| self.misspelt.contains(*word));
            misspelt.extend(wrong.map(|(at, word)| at..at + word.len()));
            misspelt.retain(|bytes| Some(bytes.end) != prose.caret);
        }
        let marked = prose.placeholders.iter().chain(&misspelt);
        let mut cuts: Vec<usize> = marked.flat_map(|bytes| [bytes.start, bytes.end]).collect();
        cuts.extend([0, name_end]);
        cuts.retain(|&cut| cut == 0 || cut < text.len() && text.is_char_boundary(cut));
        cuts.sort_unstable();
        cuts.dedup();
        cuts.push(text.len());
        let mut job = LayoutJob::default();
        for piece in cuts.windows(2) {
            let holds = |bytes: &Range<usize>| bytes.contains(&piece[0]);
            let mut format = plain.clone();
            if prose.placeholders.iter().any(holds) {
                format.color = self.theme.hue(Hue::Teal);
                format.background = format.color.gamma_multiply(0.16);
            }
            if let Some(speaker) = speaker.filter(|_| piece[0] < name_end) {
                format.color = speaker_colour(speaker, self.theme);
            }
            if misspelt.iter().any(holds) {
                format.underline = Stroke::new(1.0, self.theme.hue(Hue::Red));
            }
            job.append(&text[piece[0]..piece[1]], 0.0, format);
        }
        job
    }
}

/// Where the caret of a text field is, in characters.
pub(super) fn caret_of(ui: &Ui, field: Id) -> Option<usize> {
    let selected = TextEdit::load_state(ui, field)?.cursor.char_range()?;
    Some(selected.primary.index.into())
}

fn byte_at(text: &str, character: usize) -> usize {
    let found = text.char_indices().nth(character);
    found.map_or(text.len(), |(byte, _)| byte)
}

/// What a field holds.
#[derive(Clone, Copy)]
pub(super) struct Writing<'a> {
    pub text: &'a str,
    pub is_interpolated: bool,
    pub is_spoken: bool,
}

/// A field in which the speaker, the placeholders and the misspelt words are marked.
pub(super) fn marked_field(
    ui: &mut Ui,
    id: Id,
    writing: Writing,
    ink: Ink,
) -> (Response, Option<Action<String>>) {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let caret = caret_of(ui, id).filter(|_| has_focus);
    let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, width: f32| {
        let typed = buffer.as_str();
        let prose = Prose {
            text: typed,
            placeholders: &Wording::from_typed(typed, writing.is_interpolated).placeholder_bytes(),
            is_spoken: writing.is_spoken,
            caret: caret.map(|caret| byte_at(typed, caret)),
        };
        let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), ink.theme.text);
        let mut job = ink.job(&prose, &plain);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    property::styled_field(ui, id, writing.text, &mut layouter)
}

/// The field for the words of a text or an option.
pub(super) fn field(
    ui: &mut Ui,
    id: Id,
    node: ObjectId,
    element: Element,
    state: &mut DialogueState,
) -> Response {
    let text = element.text().unwrap_or_default();
    let wording = match element {
        Element::Item(item) if let ItemKind::Speech(speech) = &item.kind => Some(&speech.wording),
        Element::Item(_) | Element::Choice(_) => None,
    };
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let caret = caret_of(ui, id).filter(|_| has_focus);
    let completing = caret
        .filter(|_| wording.is_some() && !shortcut::is_composing(ui))
        .and_then(|caret| Completing::at(&text, caret, state));
    let is_over_list = completing.is_some_and(|completing| completing.show(ui, id));
    let ink = Ink {
        survey: state.survey(),
        misspelt: &state.misspelt,
        theme: Theme::of(ui),
    };
    let writing = Writing {
        text: &text,
        is_interpolated: wording.is_some_and(|wording| wording.is_interpolated),
        is_spoken: wording.is_some(),
    };
    let (response, typed) = marked_field(ui, id, writing, ink);
    // A click on the list would take the keyboard from the field.
    if is_over_list && !response.has_focus() && ui.input(|input| input.keys_down.is_empty()) {
        response.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id.with("rect"), response.rect));
    if let Some(typed) = typed {
        state.set_text(node, element.id(), typed);
        ui.request_repaint();
    }
    response
}

/// The names that could go on from an open brace before the caret.
struct Completing {
    /// The characters that a pick replaces, up to and with the closing brace if there is one.
    replaced: Range<usize>,
    candidates: Vec<Candidate>,
}

/// What the list remembers from one frame to the next.
#[derive(Clone, Default)]
struct Remembered {
    offered: Vec<Candidate>,
    chosen: usize,
    /// It is typed in the frame after the click, when the field has the keyboard again.
    clicked: Option<usize>,
}

impl Completing {
    fn at(text: &str, caret: usize, state: &DialogueState) -> Option<Self> {
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let (before, after) = text.split_at(byte_at(text, caret));
        let opened = before.trim_end_matches(is_in_name);
        if !opened.ends_with('{') || opened.ends_with("\\{") {
            return None;
        }
        let begun = before[opened.len()..].to_lowercase();
        let rest = after.trim_start_matches(is_in_name);
        let to_closing = if rest.starts_with('}') {
            after.len() - rest.len() + 1
        } else {
            0
        };
        let names = Names::of(state.outline());
        let mut candidates = Draft::new(&names, "").placeholders();
        let position = |candidate: &Candidate| candidate.name.to_lowercase().find(&begun);
        candidates.retain(|candidate| position(candidate).is_some());
        candidates.sort_by_key(position);
        candidates.truncate(MAX_COMPLETIONS);
        let start = opened.chars().count();
        (!candidates.is_empty()).then_some(Self {
            replaced: start..start + begun.len() + to_closing,
            candidates,
        })
    }

    /// Call before the field is drawn, so that the list gets its keys first. Returns whether the
    /// pointer is over the list.
    fn show(self, ui: &Ui, field: Id) -> bool {
        let id = field.with("completions");
        let kept = ui.data(|data| data.get_temp::<Remembered>(id));
        let mut kept = kept
            .filter(|kept| kept.offered == self.candidates)
            .unwrap_or_default();
        let count = self.candidates.len();
        let [is_down, is_up] = [Key::ArrowDown, Key::ArrowUp].map(|key| is_pressed(ui, key));
        kept.chosen = (kept.chosen + count + usize::from(is_down) - usize::from(is_up)) % count;
        let entered = is_pressed(ui, Key::Enter).then_some(kept.chosen);
        if let Some(index) = kept.clicked.take().or(entered) {
            property::select(ui, field, self.replaced);
            let typed = Event::Text(format!("{}}}", self.candidates[index].name));
            ui.input_mut(|input| input.events.push(typed));
            ui.data_mut(|data| data.remove::<Remembered>(id));
            return false;
        }
        let Some(above) = ui.data(|data| data.get_temp::<Rect>(field.with("rect"))) else {
            return false;
        };
        let list = |ui: &mut Ui| {
            ui.set_width(220.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, candidate) in self.candidates.iter().enumerate() {
                let row = ListRow {
                    label: &candidate.name,
                    detail: &candidate.detail,
                    is_selected: index == kept.chosen,
                    ..ListRow::default()
                };
                if row.show(ui).clicked() {
                    kept.clicked = Some(index);
                    ui.request_repaint();
                }
            }
        };
        let shown = Area::new(id)
            .order(Order::Foreground)
            .fixed_pos(above.left_bottom() + vec2(0.0, 4.0))
            .show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, list));
        kept.offered = self.candidates;
        ui.data_mut(|data| data.insert_temp(id, kept));
        let pointer = ui.input(|input| input.pointer.latest_pos());
        pointer.is_some_and(|pointer| shown.response.rect.contains(pointer))
    }
}
