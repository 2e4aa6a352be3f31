//! Asks where to insert or remove beats, and how many.

use egui::{Context, TextEdit, Ui, vec2};

use super::prompt::{Answer, Prompt};
use crate::chart::editing::ChartState;
use crate::chart::editing::passages::{BAR, BeatShift, Span};
use crate::chart::model::Beat;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::typed;

#[derive(Default)]
pub(crate) struct BeatsDialog {
    open: Option<Question>,
}

struct Question {
    shift: fn(Span) -> BeatShift,
    /// It asks for the number of beats.
    prompt: Prompt,
    start: String,
}

impl BeatsDialog {
    pub(crate) fn ask_to_insert(&mut self, state: &ChartState) {
        self.ask("chart-ask-insert-beats", BeatShift::Insert, state);
    }

    pub(crate) fn ask_to_remove(&mut self, state: &ChartState) {
        self.ask("chart-ask-remove-beats", BeatShift::Remove, state);
    }

    /// Offers the beats of the selected passage, or else a bar from the playhead.
    fn ask(&mut self, title: &'static str, shift: fn(Span) -> BeatShift, state: &ChartState) {
        let span = match state.selection().passage() {
            Some(passage) => passage.span,
            None => Span::starting_at(state.chart_beat_at_playhead(), BAR),
        };
        self.open = Some(Question {
            shift,
            prompt: Prompt::new(title, &span.length().to_string()),
            start: span.start.to_string(),
        });
    }

    pub(crate) fn show(&mut self, context: &Context, state: &mut ChartState) {
        let Some(Question {
            shift,
            prompt,
            start,
        }) = &mut self.open
        else {
            return;
        };
        match prompt.ask(context, |ui, count| fields_ui(ui, *shift, start, count)) {
            Outcome::StillOpen => return,
            Outcome::Cancelled => {}
            Outcome::Chosen(shift) => {
                state.operate(shift.label(), state.whole_size(), move |state| {
                    shift.apply(state)
                });
            }
        }
        self.open = None;
    }
}

fn fields_ui(
    ui: &mut Ui,
    shift: fn(Span) -> BeatShift,
    start: &mut String,
    count: &str,
) -> Answer<BeatShift> {
    let label = ui.weak(tr!("chart-ask-beats-start")).id;
    let field = TextEdit::singleline(start)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 4.0));
    ui.add(field).labelled_by(label);
    let [start, count] = [start, count].map(|text| Beat::parse(&typed::fold_width(text)));
    let asked = start
        .zip(count)
        .and_then(|(start, count)| shift(Span::starting_at(start, count)).checked().ok());
    let Some(asked) = asked else {
        ui.colored_label(ui.visuals().warn_fg_color, tr!("chart-bad-beats"));
        return Answer::Invalid;
    };
    ui.weak(match asked {
        BeatShift::Insert(span) => tr!("chart-insert-beats-outcome", span = span.to_string()),
        BeatShift::Remove(span) => tr!("chart-remove-beats-outcome", span = span.to_string()),
    });
    Answer::Valid(asked)
}
