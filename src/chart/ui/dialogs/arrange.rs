//! Asks how often to repeat the selection, how far to stretch it, or which line to move it to.

use egui::{Context, ScrollArea, Ui};

use super::prompt::{Answer, Prompt};
use crate::chart::editing::passages::PassageChange;
use crate::chart::editing::{ChartState, line_tree};
use crate::chart::model::Beat;
use crate::chart::ui::commands::change_selection;
use crate::chart::ui::labels::line_title;
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::dialog::Outcome;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::typed;

const MOST_REPEATS: u32 = 1000;

#[derive(Default)]
pub(crate) enum ArrangeDialog {
    #[default]
    Closed,
    Repeat(Prompt),
    Stretch(Prompt),
    MoveToLine(Prompt),
}

impl ArrangeDialog {
    pub(crate) fn ask_for_repeats(&mut self) {
        *self = Self::Repeat(Prompt::new("chart-ask-repeat", "3"));
    }

    pub(crate) fn ask_for_factor(&mut self) {
        *self = Self::Stretch(Prompt::new("chart-ask-stretch", "2"));
    }

    pub(crate) fn ask_for_line(&mut self) {
        *self = Self::MoveToLine(Prompt::new("chart-ask-line", ""));
    }

    pub(crate) fn show(&mut self, context: &Context, state: &mut ChartState) {
        match self {
            Self::Closed => return,
            Self::Repeat(prompt) => match prompt.ask(context, repeats_ui) {
                Outcome::StillOpen => return,
                Outcome::Cancelled => {}
                Outcome::Chosen(count) => {
                    let (label, change) = (tr!("chart-step-repeat"), PassageChange::Repeat(count));
                    change_selection(state, label, change, move |state, label| {
                        state.repeat(label, count)
                    });
                }
            },
            Self::Stretch(prompt) => match prompt.ask(context, factor_ui) {
                Outcome::StillOpen => return,
                Outcome::Cancelled => {}
                Outcome::Chosen(factor) => {
                    let (label, change) =
                        (tr!("chart-step-stretch"), PassageChange::Stretch(factor));
                    change_selection(state, label, change, move |state, _| state.stretch(factor));
                }
            },
            Self::MoveToLine(prompt) => {
                match prompt.ask(context, |ui, filter| line_choices_ui(ui, filter, state)) {
                    Outcome::StillOpen => return,
                    Outcome::Cancelled => {}
                    Outcome::Chosen(index) => {
                        let current = state.line().map_or(0, |line| line.index);
                        let change = PassageChange::Move {
                            beats: Beat::ZERO,
                            lines: index as isize - current as isize,
                            is_copy: false,
                        };
                        let label = tr!("chart-step-move-to-line", line = index);
                        change_selection(state, label, change, move |state, _| {
                            state.move_objects_to_line(index)
                        });
                    }
                }
            }
        }
        *self = Self::Closed;
    }
}

fn repeats_ui(ui: &mut Ui, text: &str) -> Answer<u32> {
    match typed::fold_width(text).trim().parse() {
        Ok(count @ 1..=MOST_REPEATS) => Answer::Valid(count),
        Ok(_) | Err(_) => {
            let advice = tr!("chart-bad-repeats", limit = MOST_REPEATS);
            ui.colored_label(ui.visuals().warn_fg_color, advice);
            Answer::Invalid
        }
    }
}

fn factor_ui(ui: &mut Ui, text: &str) -> Answer<Beat> {
    match Beat::parse(&typed::fold_width(text)) {
        Some(factor) if factor > Beat::ZERO && factor <= Beat::whole(1000) => Answer::Valid(factor),
        Some(_) | None => {
            ui.colored_label(ui.visuals().warn_fg_color, tr!("chart-bad-factor"));
            Answer::Invalid
        }
    }
}

/// Lists the other lines that match `filter`, the best match first.
fn line_choices_ui(ui: &mut Ui, filter: &str, state: &ChartState) -> Answer<usize> {
    let lines = &state.chart().lines;
    let current = state.line().map(|line| line.index);
    let fits = |index: &usize| {
        Some(*index) != current && line_tree::matches(filter, *index, &lines[*index].settings)
    };
    let mut found: Vec<usize> = (0..lines.len()).filter(fits).collect();
    found.sort_by_key(|index| filter.trim().parse() != Ok(*index));
    let mut answer = found
        .first()
        .copied()
        .map_or(Answer::Invalid, Answer::Valid);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .min_scrolled_height(8.0 * ROW_HEIGHT)
            .max_height(8.0 * ROW_HEIGHT)
            .auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for (place, &index) in rows.clone().zip(&found[rows]) {
                let row = ListRow {
                    label: &line_title(index, &lines[index]),
                    is_selected: place == 0,
                    ..ListRow::default()
                };
                if row.show(ui).clicked() {
                    answer = Answer::Clicked(index);
                }
            }
        });
    });
    answer
}
