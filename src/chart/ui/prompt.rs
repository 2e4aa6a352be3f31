//! The dialog for commands that need one line of text: a factor, a line, a name.

use egui::{Context, Key, ScrollArea, TextEdit, Ui};

use super::ChartEditor;
use super::line_list::line_title;
use crate::chart::editing::line_tree;
use crate::chart::model::Beat;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::property;
use crate::widgets::theme::ROW_HEIGHT;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Stretch,
    MoveToLine,
    /// Of the bookmark at this beat, which is made if there is none.
    BookmarkName(Beat),
    /// Of this group, or of a new one.
    GroupName(Option<ObjectId>),
}

pub struct Prompt {
    question: Question,
    text: String,
    is_new: bool,
}

fn stretch_factor(text: &str) -> Option<Beat> {
    Beat::parse(text).filter(|factor| *factor > Beat::ZERO && *factor <= Beat::whole(1000))
}

impl ChartEditor {
    pub(super) fn ask(&mut self, question: Question, text: &str) {
        self.prompt = Some(Prompt {
            question,
            text: text.to_owned(),
            is_new: true,
        });
    }

    pub(super) fn prompt_ui(&mut self, context: &Context, host: &mut Host) {
        let Some(mut prompt) = self.prompt.take() else {
            return;
        };
        match dialog::modal(context, "chart prompt", 320.0, |ui| {
            self.question_ui(ui, &mut prompt)
        }) {
            Outcome::StillOpen => self.prompt = Some(prompt),
            Outcome::Cancelled => {}
            Outcome::Chosen(line) => match (prompt.question, line, stretch_factor(&prompt.text)) {
                (Question::Stretch, _, Some(factor)) => {
                    self.change_selection(tr!("chart-step-stretch"), host, &|picked| {
                        picked.stretch(factor)
                    });
                }
                (Question::MoveToLine, Some(line), _) => self.move_selection_to(line, host),
                (Question::BookmarkName(beat), ..) => {
                    self.set_bookmark(beat, Some(prompt.text.trim()))
                }
                (Question::GroupName(group), ..) => self.name_group(group, prompt.text.trim()),
                _ => {}
            },
        }
    }

    /// Gives the line that was chosen, where one is asked for.
    fn question_ui(&self, ui: &mut Ui, prompt: &mut Prompt) -> Outcome<Option<usize>> {
        let key = match prompt.question {
            Question::Stretch => "chart-ask-stretch",
            Question::MoveToLine => "chart-ask-line",
            Question::BookmarkName(_) => "chart-ask-bookmark",
            Question::GroupName(_) => "chart-ask-group",
        };
        dialog::title_ui(ui, &tr!(key));
        let is_entered = dialog::is_pressed(ui, Key::Enter);
        let label = ui.weak(tr!(&format!("{key}-help"))).id;
        let id = ui.scope_id().with("answer");
        if prompt.is_new {
            property::select_all(ui, id, &prompt.text);
        }
        let field = TextEdit::singleline(&mut prompt.text)
            .desired_width(f32::INFINITY)
            .margin(egui::vec2(8.0, 4.0));
        prompt.is_new &= !ui.add(field.id(id)).labelled_by(label).has_focus();
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let (mut line, mut is_clicked) = (None, false);
        if prompt.question == Question::MoveToLine {
            (line, is_clicked) = self.line_choices_ui(ui, &prompt.text);
        }
        let is_valid = match prompt.question {
            Question::Stretch => stretch_factor(&prompt.text).is_some(),
            Question::MoveToLine => line.is_some(),
            Question::BookmarkName(_) | Question::GroupName(_) => !prompt.text.trim().is_empty(),
        };
        if !is_valid && prompt.question == Question::Stretch {
            ui.colored_label(ui.visuals().warn_fg_color, tr!("chart-bad-factor"));
        }
        let accept = || {
            if is_valid {
                Outcome::Chosen(line)
            } else {
                Outcome::StillOpen
            }
        };
        let buttons = [
            (tr!("chart-ask-accept"), accept()),
            (tr!("cancel"), Outcome::Cancelled),
        ];
        match dialog::buttons_ui(ui, buttons) {
            Outcome::StillOpen if is_entered || is_clicked => accept(),
            outcome => outcome,
        }
    }

    /// The line that was clicked or else the best match, and whether one was clicked.
    fn line_choices_ui(&self, ui: &mut Ui, filter: &str) -> (Option<usize>, bool) {
        let (lines, current) = (&self.chart().lines, self.line.map(|(_, index)| index));
        let fits = |index: &usize| {
            Some(*index) != current && line_tree::matches(filter, *index, &lines[*index].settings)
        };
        let mut found: Vec<usize> = (0..lines.len()).filter(fits).collect();
        found.sort_by_key(|index| filter.trim().parse() != Ok(*index));
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical()
                .max_height(8.0 * ROW_HEIGHT)
                .auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
                for (row, &index) in rows.clone().zip(&found[rows]) {
                    let label = &line_title(index, &lines[index]);
                    if (ListRow {
                        label,
                        is_selected: row == 0,
                        ..ListRow::default()
                    })
                    .show(ui)
                    .clicked()
                    {
                        clicked = Some(index);
                    }
                }
            });
        });
        (clicked.or(found.first().copied()), clicked.is_some())
    }
}
