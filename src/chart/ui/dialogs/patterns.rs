//! Saving the selection as a pattern, and the list from which one is inserted, renamed or deleted.

use egui::{Align, Context, Key, Layout, ScrollArea, Ui, vec2};

use super::prompt::{Answer, Prompt};
use crate::chart::editing::clip::Clip;
use crate::chart::editing::patterns::{Pattern, Patterns, check_name_is_free};
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::ui::commands::report;
use crate::chart::ui::labels::size_text;
use crate::document::Severity;
use crate::tr;
use crate::widgets::controls::{ListRow, icon_clicked};
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::ROW_HEIGHT;

const LIST_WIDTH: f32 = 480.0;
const ROWS_IN_VIEW: f32 = 8.0;

#[derive(Default)]
pub(crate) struct PatternDialog {
    step: Step,
    /// As the file had them when the dialog opened, or last changed it.
    patterns: Vec<Pattern>,
}

#[derive(Default)]
enum Step {
    #[default]
    Closed,
    Saving {
        clip: Box<Clip>,
        prompt: Prompt,
    },
    Choosing {
        filter: Prompt,
        /// The place, among those that match, of the one that Enter inserts.
        highlighted: usize,
    },
    Renaming {
        name: String,
        prompt: Prompt,
    },
    Deleting {
        name: String,
    },
}

/// What the user asks of the pattern at an index.
#[derive(Clone, Copy)]
enum Choice {
    Insert(usize),
    Rename(usize),
    Delete(usize),
}

impl PatternDialog {
    pub(crate) fn ask_to_save(&mut self, state: &ChartState, host: &mut Host) {
        if let Some(clip) = state.copy()
            && self.read(host)
        {
            let mut names = (self.patterns.len() + 1..)
                .map(|number| tr!("chart-pattern-name", number = number));
            let name = names.find(|name| check_name_is_free(&self.patterns, name).is_ok());
            self.step = Step::Saving {
                clip: Box::new(clip),
                prompt: Prompt::new("chart-ask-pattern", &name.unwrap_or_default()),
            };
        }
    }

    pub(crate) fn open(&mut self, host: &mut Host) {
        if self.read(host) {
            self.step = Step::Choosing {
                filter: Prompt::new("chart-ask-patterns", "")
                    .accepted_by("chart-pattern-insert")
                    .with_width(LIST_WIDTH),
                highlighted: 0,
            };
        }
    }

    /// Gives the clip of a pattern that the user has chosen to insert.
    pub(crate) fn show(&mut self, context: &Context, host: &mut Host) -> Option<Clip> {
        let patterns = &self.patterns;
        match &mut self.step {
            Step::Closed => {}
            Step::Saving { clip, prompt } => {
                match prompt.ask(context, |ui, text| name_ui(ui, text, patterns, None)) {
                    Outcome::StillOpen => {}
                    Outcome::Cancelled => self.close(),
                    Outcome::Chosen(name) => {
                        match file(host).save(&name, clip) {
                            Ok(()) => {
                                host.toast(Severity::Note, tr!("chart-pattern-saved", name = name));
                            }
                            Err(refusal) => host.toast(Severity::Error, refusal.reason),
                        }
                        self.close();
                    }
                }
            }
            Step::Choosing {
                filter,
                highlighted,
            } => {
                // The filter would take these keys to move its cursor.
                let rows = isize::from(dialog::is_pressed(context, Key::ArrowDown))
                    - isize::from(dialog::is_pressed(context, Key::ArrowUp));
                match filter.ask(context, |ui, text| {
                    list_ui(ui, text, patterns, highlighted, rows)
                }) {
                    Outcome::StillOpen => {}
                    Outcome::Cancelled => self.close(),
                    Outcome::Chosen(choice) => return self.choose(choice, host),
                }
            }
            Step::Renaming { name, prompt } => {
                let outcome =
                    prompt.ask(context, |ui, text| name_ui(ui, text, patterns, Some(name)));
                let outcome = outcome.map(|new_name| file(host).rename(name, &new_name));
                self.return_to_list(outcome, host);
            }
            Step::Deleting { name } => {
                let outcome = confirm_deletion(context, name).map(|()| file(host).delete(name));
                self.return_to_list(outcome, host);
            }
        }
        None
    }

    fn choose(&mut self, choice: Choice, host: &mut Host) -> Option<Clip> {
        match choice {
            Choice::Insert(index) => {
                let clip = self.patterns[index].clip();
                self.close();
                return clip.map_err(|refusal| report(host, Err(refusal))).ok();
            }
            Choice::Rename(index) => {
                let name = self.patterns[index].name.clone();
                let prompt = Prompt::new("chart-ask-pattern", &name);
                self.step = Step::Renaming { name, prompt };
            }
            Choice::Delete(index) => {
                let name = self.patterns[index].name.clone();
                self.step = Step::Deleting { name };
            }
        }
        None
    }

    fn return_to_list(&mut self, outcome: Outcome<Result<(), Refusal>>, host: &mut Host) {
        match outcome {
            Outcome::StillOpen => return,
            Outcome::Cancelled | Outcome::Chosen(Ok(())) => {}
            Outcome::Chosen(Err(refusal)) => host.toast(Severity::Error, refusal.reason),
        }
        self.close();
        self.open(host);
    }

    fn close(&mut self) {
        *self = Self::default();
    }

    /// Returns whether the file could be read.
    fn read(&mut self, host: &mut Host) -> bool {
        let read = file(host).list().map(|patterns| self.patterns = patterns);
        read.map_err(|refusal| host.toast(Severity::Error, refusal.reason))
            .is_ok()
    }
}

fn file(host: &Host) -> Patterns {
    Patterns::in_state_folder(&host.environment.state_folder)
}

/// A pattern that is being renamed may keep its `old_name`.
fn name_ui(
    ui: &mut Ui,
    text: &str,
    patterns: &[Pattern],
    old_name: Option<&str>,
) -> Answer<String> {
    let name = text.trim();
    match check_name_is_free(patterns, name) {
        _ if name.is_empty() => Answer::Invalid,
        Err(refusal) if old_name != Some(name) => {
            ui.colored_label(ui.visuals().warn_fg_color, refusal.reason);
            Answer::Invalid
        }
        Ok(()) | Err(_) => Answer::Valid(name.to_owned()),
    }
}

/// The highlight moves down by `rows`.
fn list_ui(
    ui: &mut Ui,
    filter: &str,
    patterns: &[Pattern],
    highlighted: &mut usize,
    rows: isize,
) -> Answer<Choice> {
    let filter = filter.trim().to_lowercase();
    let matches = |index: &usize| patterns[*index].name.to_lowercase().contains(&filter);
    let found: Vec<usize> = (0..patterns.len()).filter(matches).collect();
    let Some(last) = found.len().checked_sub(1) else {
        ui.weak(tr!(if patterns.is_empty() {
            "chart-no-patterns"
        } else {
            "chart-no-pattern-matches"
        }));
        return Answer::Invalid;
    };
    *highlighted = highlighted.saturating_add_signed(rows).min(last);
    let mut answer = Answer::Valid(Choice::Insert(found[*highlighted]));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let mut area = ScrollArea::vertical()
            .min_scrolled_height(ROWS_IN_VIEW * ROW_HEIGHT)
            .max_height(ROWS_IN_VIEW * ROW_HEIGHT)
            .auto_shrink(false);
        if rows != 0 {
            let above = (*highlighted as f32 - ROWS_IN_VIEW / 2.0).max(0.0);
            area = area.vertical_scroll_offset(above * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, found.len(), |ui, places| {
            for (place, &index) in places.clone().zip(&found[places]) {
                if let Some(choice) = row_ui(ui, patterns, index, place == *highlighted) {
                    answer = Answer::Clicked(choice);
                }
            }
        });
    });
    answer
}

fn row_ui(ui: &mut Ui, patterns: &[Pattern], index: usize, is_selected: bool) -> Option<Choice> {
    let Pattern { name, size, .. } = &patterns[index];
    let row = ListRow {
        label: name,
        detail: &tr!(
            "chart-pattern-size",
            size = size_text(size.beats, size.lines),
            notes = size.notes,
            events = size.events
        ),
        is_selected,
        ..ListRow::default()
    };
    let room = vec2(ui.available_width(), ROW_HEIGHT);
    let buttons = |ui: &mut Ui| {
        let delete = tr!("chart-pattern-delete", name = name.as_str());
        let rename = tr!("chart-pattern-rename", name = name.as_str());
        let is_deleted = icon_clicked(ui, icons::ICON_DELETE.codepoint, &delete);
        let is_renamed = icon_clicked(ui, icons::ICON_EDIT.codepoint, &rename);
        let is_inserted = row.show(ui).clicked();
        (is_deleted.then_some(Choice::Delete(index)))
            .or(is_renamed.then_some(Choice::Rename(index)))
            .or(is_inserted.then_some(Choice::Insert(index)))
    };
    ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), buttons)
        .inner
}

fn confirm_deletion(context: &Context, name: &str) -> Outcome<()> {
    dialog::modal(context, "chart pattern deletion", 320.0, |ui| {
        dialog::title_ui(ui, &tr!("chart-pattern-delete-question", name = name));
        ui.label(tr!("chart-pattern-delete-help"));
        let buttons = [
            (tr!("chart-pattern-delete-accept"), Outcome::Chosen(())),
            (tr!("cancel"), Outcome::Cancelled),
        ];
        dialog::buttons_ui(ui, buttons)
    })
}
