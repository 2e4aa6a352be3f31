//! This file beside its translations, line by line.

use std::path::Path;
use std::sync::Arc;

use egui::{Button, Frame, Key, Label, RichText, Sense, TextEdit, Ui};
use egui_extras::{Column, TableBuilder};

use super::{DialogueEditor, commands, form};
use crate::dialogue::locale::lines::{self, Kind, Line, Row};
use crate::dialogue::locale::{Project, is_locale};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::Side;
use crate::dialogue::model::wording::Wording;
use crate::dialogue::{Change, Revision};
use crate::document::Severity;
use crate::document::job::Derived;
use crate::tr;
use crate::widgets::editor::{Host, Request};
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, fonts, icons};

const OWNER_WIDTH: f32 = 130.0;
const LEAST_COLUMN_WIDTH: f32 = 180.0;
const TEXT_LINE_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub(super) struct Languages {
    pub comparison: Derived<Result<Arc<Comparison>, String>>,
    shows_only_faults: bool,
    /// The code of the language to add, as typed so far.
    new_locale: String,
    pub wants_locale: bool,
    /// Among the rows shown, the one whose text is to be typed over next.
    wanted_row: Option<usize>,
}

pub(super) struct Comparison {
    project: Project,
    rows: Vec<Shown>,
    /// For each language; `None` where it lacks the file.
    word_counts: Vec<Option<usize>>,
}

struct Shown {
    row: Row,
    /// For each language.
    faults: Vec<Option<String>>,
    /// Of the longest text: its width in narrow characters, and its line breaks.
    extent: (usize, usize),
}

impl Shown {
    fn is_flagged(&self) -> bool {
        self.faults.iter().any(Option::is_some)
    }
}

fn compare(path: &Path, own: (Arc<Outline>, Side)) -> Result<Arc<Comparison>, String> {
    let project = Project::around(path);
    let others = (1..project.locales.len()).map(|locale| {
        Ok(project
            .version(locale, &project.own_file)?
            .map(|own| (own.dialogue.outline(), own.dialogue.side().clone())))
    });
    let versions = [Ok(Some(own))]
        .into_iter()
        .chain(others)
        .collect::<Result<Vec<_>, String>>()?;
    let rows = lines::compare(&versions);
    let words = |column: usize| {
        rows.iter()
            .filter_map(|row| row.lines[column].as_ref())
            .map(Line::word_count)
            .sum()
    };
    let word_counts = versions
        .iter()
        .enumerate()
        .map(|(column, own)| own.as_ref().map(|_| words(column)))
        .collect();
    let nodes: Vec<_> = versions
        .iter()
        .map(|own| {
            own.as_ref()
                .map(|(outline, _)| outline.indices_by_name())
                .unwrap_or_default()
        })
        .collect();
    let shown = rows.into_iter().map(|row| {
        let lacks_node = |column: usize| {
            row.any_line().element != row.any_line().declaration
                && !nodes[column].contains_key(&*row.owner)
        };
        let faults = (0..versions.len()).map(|column| {
            if lacks_node(column) {
                Some(tr!("locale-node-missing"))
            } else {
                row.fault(column)
            }
        });
        let texts = row.lines.iter().flatten().map(Line::text);
        let extent = texts
            .map(|text| {
                (
                    unicode_width::UnicodeWidthStr::width(&*text),
                    text.matches('\n').count(),
                )
            })
            .max()
            .unwrap_or_default();
        Shown {
            faults: faults.collect(),
            extent,
            row,
        }
    });
    Ok(Arc::new(Comparison {
        rows: shown.collect(),
        project,
        word_counts,
    }))
}

impl DialogueEditor {
    pub(super) fn update_languages(&mut self, host: &Host) {
        let Some(path) = host.path else { return };
        self.languages.comparison.update(
            egui::Id::unique((self.version, path)).value(),
            host.waker,
            || {
                let (path, own) = (
                    path.to_owned(),
                    (self.outline.clone(), self.dialogue.side().clone()),
                );
                move || compare(&path, own)
            },
        );
    }

    pub(super) fn languages_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let icon = icons::ICON_TRANSLATE.codepoint;
        let comparison = match self.languages.comparison.latest() {
            _ if host.path.is_none() => {
                return controls::empty_state(ui, icon, &tr!("locale-needs-file"));
            }
            Some(Ok(Ok(comparison))) => comparison.clone(),
            Some(Ok(Err(cause))) => return controls::empty_state(ui, icon, cause),
            Some(Err(problem)) => return controls::empty_state(ui, icon, &problem.message),
            None => return,
        };
        Frame::new().inner_margin(8).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for command in [&commands::EXPORT_LINES, &commands::IMPORT_LINES] {
                    ui.button(command.label())
                        .clicked()
                        .then(|| host.run(command));
                }
                let count = comparison
                    .rows
                    .iter()
                    .filter(|own| own.is_flagged())
                    .count();
                ui.checkbox(
                    &mut self.languages.shows_only_faults,
                    tr!("locale-only-faults", count = count),
                );
            });
            self.new_language_ui(ui, &comparison.project, host);
            if comparison.rows.is_empty() {
                return controls::empty_state(ui, icon, &tr!("locale-no-lines"));
            }
            let width = ((ui.available_width() - OWNER_WIDTH - 16.0)
                / comparison.word_counts.len() as f32
                - 8.0)
                .max(LEAST_COLUMN_WIDTH);
            egui::ScrollArea::horizontal()
                .show(ui, |ui| self.lines_ui(ui, &comparison, width, host));
        });
    }

    fn new_language_ui(&mut self, ui: &mut Ui, project: &Project, host: &mut Host) {
        let (question, verb) = match project.has_languages() {
            true => (tr!("locale-new"), tr!("locale-new-verb")),
            false => (tr!("locale-own"), tr!("locale-own-verb")),
        };
        let locale = self.languages.new_locale.trim().to_owned();
        let is_sound = is_locale(&locale);
        ui.horizontal_wrapped(|ui| {
            let label = ui.label(question);
            let field = TextEdit::singleline(&mut self.languages.new_locale)
                .hint_text("en, de, vi, zh-Hans");
            let field = ui
                .add(field.margin(egui::vec2(8.0, 4.0)).desired_width(120.0))
                .labelled_by(label.id);
            std::mem::take(&mut self.languages.wants_locale).then(|| field.request_focus());
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add_enabled(is_sound, Button::new(verb)).clicked() || is_sound && is_entered {
                self.languages.new_locale.clear();
                self.add_language(locale, host);
            } else if !is_sound && !locale.is_empty() && !field.has_focus() {
                ui.colored_label(ui.visuals().warn_fg_color, tr!("locale-bad-code"));
            }
        });
        if !project.has_languages() {
            super::preview::remark(
                ui,
                Theme::of(ui).severity(Severity::Note),
                &tr!("locale-no-folders"),
            );
        }
    }

    fn lines_ui(&mut self, ui: &mut Ui, comparison: &Comparison, width: f32, host: &mut Host) {
        let (theme, project) = (Theme::of(ui), &comparison.project);
        let rows: Vec<&Shown> = comparison
            .rows
            .iter()
            .filter(|own| !self.languages.shows_only_faults || own.is_flagged())
            .collect();
        let height = |own: &&Shown| {
            let lines = own.extent.0 * 7 / (width as usize - 24)
                + own.extent.1
                + usize::from(own.is_flagged());
            ROW_HEIGHT + 4.0 + lines as f32 * TEXT_LINE_HEIGHT
        };
        let table = TableBuilder::new(ui)
            .striped(true)
            .auto_shrink(false)
            .column(Column::exact(OWNER_WIDTH).clip(true));
        self.languages
            .wanted_row
            .take_if(|row| rows.get(*row).is_none_or(|own| own.row.lines[0].is_none()));
        let table = self
            .languages
            .wanted_row
            .into_iter()
            .fold(table, |table, row| table.scroll_to_row(row, None));
        let table = table
            .columns(Column::exact(width).clip(true), project.locales.len())
            .header(ROW_HEIGHT + 4.0, |mut header| {
                header.col(|_| {});
                for (locale, words) in project.locales.iter().zip(&comparison.word_counts) {
                    header.col(|ui| {
                        ui.horizontal(|ui| {
                            let name = if locale.is_empty() {
                                tr!("locale-column-text")
                            } else {
                                locale.clone()
                            };
                            ui.label(
                                RichText::new(name)
                                    .font(fonts::strong(13.0))
                                    .color(theme.text_strong),
                            );
                            ui.weak(words.map_or_else(
                                || tr!("locale-file-missing"),
                                |count| tr!("locale-words", count = count),
                            ));
                        });
                    });
                }
            });
        table.body(|body| {
            body.heterogeneous_rows(rows.iter().map(height), |mut cells| {
                let index = cells.index();
                let Shown { row, faults, .. } = rows[index];
                cells.col(|ui| {
                    let icon = match row.any_line().kind {
                        Kind::Text => icons::ICON_CHAT_BUBBLE,
                        Kind::Option => icons::ICON_ALT_ROUTE,
                        Kind::Constant => icons::ICON_LABEL,
                        Kind::Case(_) => icons::ICON_CALL_SPLIT,
                    };
                    let entry = controls::ListRow {
                        label: &row.owner,
                        icon: Some((icon.codepoint, theme.text_weak)),
                        is_dimmed: true,
                        ..Default::default()
                    };
                    if let Some(line) = row.lines[0]
                        .as_ref()
                        .filter(|_| entry.show(ui).on_hover_text(&row.id).clicked())
                    {
                        self.show_place(crate::dialogue::model::symbols::Use {
                            declaration: line.declaration,
                            element: line.element,
                        });
                    }
                });
                for (column, (line, fault)) in row.lines.iter().zip(faults).enumerate() {
                    cells.col(|ui| {
                        ui.add_space(2.0);
                        ui.spacing_mut().item_spacing.y = 0.0;
                        match line {
                            Some(line) if column == 0 => {
                                self.own_line_ui(ui, index, &row.id, line, host)
                            }
                            Some(line) => {
                                ui.add_space(4.0);
                                let text = ui.add(
                                    Label::new(line.text())
                                        .wrap()
                                        .selectable(false)
                                        .sense(Sense::CLICK),
                                );
                                if text
                                    .on_hover_text(tr!(
                                        "locale-open",
                                        file = &project.locales[column]
                                    ))
                                    .double_clicked()
                                {
                                    host.requests.push(Request::Open(
                                        project.path(column, &project.own_file),
                                    ));
                                }
                            }
                            None => ui.add_space(4.0),
                        }
                        fault.iter().for_each(|fault| {
                            super::preview::remark(ui, theme.severity(Severity::Warning), fault)
                        });
                    });
                }
            });
        });
    }

    fn own_line_ui(&mut self, ui: &mut Ui, row: usize, id: &str, line: &Line, host: &mut Host) {
        // The comparison may be an edit behind.
        let Some(line) = line.as_in(&self.outline) else {
            return;
        };
        let field = egui::Id::unique(("dialogue line", line.element, format!("{:?}", line.kind)));
        let (response, action) = property::text_field(ui, field, &line.text(), Lines::Few);
        // Not in the frame of the Enter that asked for it, which would end this line too.
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        if response.lost_focus() && is_entered {
            self.languages.wanted_row = Some(row + 1);
            ui.request_repaint();
        } else if self
            .languages
            .wanted_row
            .take_if(|wanted| *wanted == row && !is_entered)
            .is_some()
        {
            response.request_focus();
            property::select_all(ui, field, &line.text());
        }
        response.labelled_by(form::unseen_label(ui, id));
        let outline = self.outline.clone();
        self.perform(action, host, |text| {
            let mut revision = Revision::new("dialogue-step-text");
            line.reword(
                Wording::from_typed(&text, line.wording.is_interpolated),
                &outline,
                &mut revision,
            );
            Change::Revise(revision)
        });
    }
}
