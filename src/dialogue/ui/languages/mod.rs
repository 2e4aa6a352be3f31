//! This file beside its translations, line by line.

mod comparison;

use std::sync::Arc;

use egui::{Button, Frame, Id, Key, Label, RichText, ScrollArea, Sense, TextEdit, Ui};
use egui_extras::{Column, TableBuilder};

use self::comparison::{ComparedRow, Comparison, compare};
use super::form;
use super::look::remark;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::locale::lines::{Kind, Line, Row};
use crate::dialogue::locale::{Project, is_locale};
use crate::dialogue::model::symbols::Use;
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

/// Work on files that the user has asked for here.
pub(super) enum LanguageRequest {
    ExportLines,
    ImportLines,
    /// With the code of the language.
    Add(String),
}

#[derive(Default)]
pub(super) struct LanguagesPanel {
    comparison: Derived<Result<Arc<Comparison>, String>>,
    shows_only_faults: bool,
    /// The code of the language to add, as typed so far.
    new_locale: String,
    /// Among the rows shown, the one whose text is to be typed over next.
    wanted_row: Option<usize>,
}

impl LanguagesPanel {
    pub fn is_busy(&self) -> bool {
        self.comparison.is_working()
    }

    pub fn compare_again(&mut self) {
        self.comparison.invalidate();
    }

    /// For while the panel is hidden, when a translation may be edited in another tab.
    pub fn forget_comparison(&mut self) {
        self.comparison = Derived::default();
    }

    pub fn update(&mut self, state: &DialogueState, host: &Host) {
        let Some(path) = host.path else { return };
        let version = Id::unique((state.version(), path)).value();
        self.comparison.update(version, host.waker, || {
            let path = path.to_owned();
            let outline = state.outline().clone();
            let side = state.side().clone();
            move || compare(&path, outline, side).map(Arc::new)
        });
    }

    /// If there is no comparison to show, this shows why.
    fn comparison_or_notice(&self, ui: &mut Ui, host: &Host) -> Option<Arc<Comparison>> {
        let notice = match self.comparison.latest() {
            _ if host.path.is_none() => &tr!("locale-needs-file"),
            Some(Ok(Ok(comparison))) => return Some(comparison.clone()),
            Some(Ok(Err(cause))) => cause,
            Some(Err(problem)) => &problem.message,
            None => return None,
        };
        controls::empty_state(ui, icons::ICON_TRANSLATE.codepoint, notice);
        None
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &mut DialogueState,
        host: &mut Host,
    ) -> Option<LanguageRequest> {
        let comparison = self.comparison_or_notice(ui, host)?;
        let mut request = None;
        Frame::new().inner_margin(8).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if ui.button(tr!("locale-export")).clicked() {
                    request = Some(LanguageRequest::ExportLines);
                }
                if ui.button(tr!("locale-import")).clicked() {
                    request = Some(LanguageRequest::ImportLines);
                }
                let count = comparison
                    .rows
                    .iter()
                    .filter(|row| row.is_flagged())
                    .count();
                ui.checkbox(
                    &mut self.shows_only_faults,
                    tr!("locale-only-faults", count = count),
                );
            });
            let wants_focus = std::mem::take(&mut state.attention.is_adding_language);
            if let Some(locale) = self.new_language_ui(ui, &comparison.project, wants_focus) {
                request = Some(LanguageRequest::Add(locale));
            }
            if comparison.rows.is_empty() {
                return controls::empty_state(
                    ui,
                    icons::ICON_TRANSLATE.codepoint,
                    &tr!("locale-no-lines"),
                );
            }
            let room = ui.available_width() - OWNER_WIDTH - 16.0;
            let width = (room / comparison.word_counts.len() as f32 - 8.0).max(LEAST_COLUMN_WIDTH);
            ScrollArea::horizontal()
                .show(ui, |ui| self.table_ui(ui, &comparison, width, state, host));
        });
        request
    }

    /// Returns the code that the user has entered.
    fn new_language_ui(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        wants_focus: bool,
    ) -> Option<String> {
        let (question, verb) = if project.has_languages() {
            (tr!("locale-new"), tr!("locale-new-verb"))
        } else {
            (tr!("locale-own"), tr!("locale-own-verb"))
        };
        let locale = self.new_locale.trim().to_owned();
        let is_valid = is_locale(&locale);
        let mut entered = None;
        ui.horizontal_wrapped(|ui| {
            let label = ui.label(question);
            let field = TextEdit::singleline(&mut self.new_locale)
                .hint_text("en, de, vi, zh-Hans")
                .margin(egui::vec2(8.0, 4.0))
                .desired_width(120.0);
            let field = ui.add(field).labelled_by(label.id);
            if wants_focus {
                field.request_focus();
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.add_enabled(is_valid, Button::new(verb)).clicked() || is_valid && is_entered {
                self.new_locale.clear();
                entered = Some(locale);
            } else if !is_valid && !locale.is_empty() && !field.has_focus() {
                ui.colored_label(ui.visuals().warn_fg_color, tr!("locale-bad-code"));
            }
        });
        if !project.has_languages() {
            remark(
                ui,
                Theme::of(ui).severity(Severity::Note),
                &tr!("locale-no-folders"),
            );
        }
        entered
    }

    /// `width` is that of each language's column.
    fn table_ui(
        &mut self,
        ui: &mut Ui,
        comparison: &Comparison,
        width: f32,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let project = &comparison.project;
        let rows: Vec<&ComparedRow> = comparison
            .rows
            .iter()
            .filter(|row| !self.shows_only_faults || row.is_flagged())
            .collect();
        let height = |row: &&ComparedRow| {
            // A narrow character is about 7 points wide.
            let wrapped = row.extent.width * 7 / (width as usize - 24);
            let lines = wrapped + row.extent.line_breaks + usize::from(row.is_flagged());
            ROW_HEIGHT + 4.0 + lines as f32 * TEXT_LINE_HEIGHT
        };
        let mut table = TableBuilder::new(ui)
            .striped(true)
            .auto_shrink(false)
            .column(Column::exact(OWNER_WIDTH).clip(true))
            .columns(Column::exact(width).clip(true), project.locales.len());
        let can_be_typed_on = |index: &usize| {
            rows.get(*index)
                .is_some_and(|compared| compared.row.lines[0].is_some())
        };
        self.wanted_row = self.wanted_row.filter(can_be_typed_on);
        if let Some(row) = self.wanted_row {
            table = table.scroll_to_row(row, None);
        }
        let table = table.header(ROW_HEIGHT + 4.0, |mut header| {
            header.col(|_| {});
            for (locale, words) in project.locales.iter().zip(&comparison.word_counts) {
                header.col(|ui| heading_ui(ui, locale, *words));
            }
        });
        table.body(|body| {
            body.heterogeneous_rows(rows.iter().map(height), |mut cells| {
                let index = cells.index();
                let ComparedRow { row, faults, .. } = rows[index];
                cells.col(|ui| owner_ui(ui, row, state));
                for (column, (line, fault)) in row.lines.iter().zip(faults).enumerate() {
                    cells.col(|ui| {
                        ui.add_space(2.0);
                        ui.spacing_mut().item_spacing.y = 0.0;
                        match line {
                            Some(line) if column == 0 => {
                                self.editable_line_ui(ui, index, &row.id, line, state);
                            }
                            Some(line) => translation_ui(ui, line, project, column, host),
                            None => ui.add_space(4.0),
                        }
                        if let Some(fault) = fault {
                            remark(ui, Theme::of(ui).severity(Severity::Warning), fault);
                        }
                    });
                }
            });
        });
    }

    /// A line of the open file. Enter goes on to the next.
    fn editable_line_ui(
        &mut self,
        ui: &mut Ui,
        row: usize,
        id: &str,
        line: &Line,
        state: &mut DialogueState,
    ) {
        let outline = state.outline().clone();
        // The comparison may be an edit behind.
        let Some(line) = line.as_in(&outline) else {
            return;
        };
        let field = Id::unique(("dialogue line", line.element, format!("{:?}", line.kind)));
        let (response, typed) = property::text_field(ui, field, &line.text(), Lines::Few);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        if response.lost_focus() && is_entered {
            self.wanted_row = Some(row + 1);
            ui.request_repaint();
        } else if self.wanted_row == Some(row) && !is_entered {
            // This waits for the frame after the Enter that asked for it, which would otherwise end
            // this line too.
            self.wanted_row = None;
            response.request_focus();
            property::select_all(ui, field, &line.text());
        }
        response.labelled_by(form::unseen_label(ui, id));
        if let Some(typed) = typed {
            state.change_as_typed(typed, |text| {
                let mut revision = Revision::new("dialogue-step-text");
                let wording = Wording::from_typed(&text, line.wording.is_interpolated);
                line.reword(wording, &outline, &mut revision);
                Change::Revise(revision)
            });
        }
    }
}

fn heading_ui(ui: &mut Ui, locale: &str, words: Option<usize>) {
    let name = if locale.is_empty() {
        tr!("locale-column-text")
    } else {
        locale.to_owned()
    };
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(name)
                .font(fonts::strong(13.0))
                .color(Theme::of(ui).text_strong),
        );
        ui.weak(match words {
            Some(count) => tr!("locale-words", count = count),
            None => tr!("locale-file-missing"),
        });
    });
}

/// The node or definition that a line is in. A click goes there.
fn owner_ui(ui: &mut Ui, row: &Row, state: &mut DialogueState) {
    let Some(line) = &row.lines[0] else {
        return;
    };
    let icon = match line.kind {
        Kind::Text => icons::ICON_CHAT_BUBBLE,
        Kind::Option => icons::ICON_ALT_ROUTE,
        Kind::Constant => icons::ICON_LABEL,
        Kind::Case(_) => icons::ICON_CALL_SPLIT,
    };
    let entry = controls::ListRow {
        label: &row.owner,
        icon: Some((icon.codepoint, Theme::of(ui).text_weak)),
        is_dimmed: true,
        ..Default::default()
    };
    if entry.show(ui).on_hover_text(&row.id).clicked() {
        state.show_place(Use {
            declaration: line.declaration,
            element: line.element,
        });
    }
}

/// A line of another file, which a double click opens.
fn translation_ui(ui: &mut Ui, line: &Line, project: &Project, column: usize, host: &mut Host) {
    ui.add_space(4.0);
    let text = Label::new(line.text())
        .wrap()
        .selectable(false)
        .sense(Sense::CLICK);
    let hint = tr!("locale-open", file = &project.locales[column]);
    if ui.add(text).on_hover_text(hint).double_clicked() {
        host.requests
            .push(Request::Open(project.path(column, &project.own_file)));
    }
}
