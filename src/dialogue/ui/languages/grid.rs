//! The table of lines, with a column for each language.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align, ComboBox, Id, Key, Layout, RichText, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};

use super::cell::{self, Cell};
use crate::dialogue::editing::DialogueState;
use crate::dialogue::locale::Comparison;
use crate::dialogue::locale::lines::{Kind, Line};
use crate::dialogue::model::translating::{Decisions, Retranslation, Spot, Translation};
use crate::dialogue::ui::form::unseen_label;
use crate::dialogue::ui::speller::Speller;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, fonts, icons, property};

const OWNER_WIDTH: f32 = 112.0;
const LEAST_COLUMN_WIDTH: f32 = 180.0;
const CELL_PADDING: f32 = 3.0;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Filter {
    #[default]
    All,
    Left,
    LeftIn(String),
}

/// A field of the table.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    /// Of the source's line.
    row: Spot,
    language: usize,
}

#[derive(Default)]
pub(super) struct Grid {
    pub filter: Filter,
    /// Of each line's row, as it was last drawn.
    heights: Vec<f32>,
    /// The row that was last typed in. It stays in view, although it may no longer be left to do.
    held: Option<Spot>,
    /// The field to be typed over next.
    wanted: Option<Place>,
    /// By language and line, what has been translated lately. The comparison may not know yet that
    /// one of these has been undone or saved.
    recent: HashMap<(String, String), Retranslation>,
    /// By their language.
    spellers: HashMap<String, Speller>,
}

impl Grid {
    /// Checks each language against its own dictionary, whenever the comparison's `version` changes.
    pub fn check_spelling(&mut self, comparison: &Arc<Comparison>, version: u64, host: &mut Host) {
        let project = &comparison.project;
        self.spellers
            .retain(|locale, _| project.locales.contains(locale));
        for (index, locale) in project.locales.iter().enumerate() {
            let (path, comparison) = (project.own_file_in(locale), comparison.clone());
            let lines = move || comparison.lines_of(index).all.clone();
            let speller = self.spellers.entry(locale.clone()).or_default();
            speller.check(Some(&path), version, host, lines);
        }
    }

    pub fn stop_checking_spelling(&mut self) {
        self.spellers.clear();
    }

    pub fn is_busy(&self) -> bool {
        self.spellers.values().any(Speller::is_busy)
    }

    pub(crate) fn follow_decisions(&mut self, decisions: &Decisions, is_comparison_current: bool) {
        let named = || decisions.own_lines().filter(|line| !line.line.is_empty());
        if is_comparison_current && self.recent.len() == named().count() {
            return;
        }
        if is_comparison_current {
            self.recent.clear();
        }
        for line in named() {
            self.recent
                .insert((line.locale.clone(), line.line.clone()), line.clone());
        }
    }

    pub fn saved(&mut self) {
        for line in self.recent.values_mut() {
            line.before.clone_from(&line.after);
        }
    }

    /// The translation as it is now, if the comparison may be behind.
    fn latest(&self, locale: &str, id: &str, decisions: &Decisions) -> Option<Option<Translation>> {
        let recent = || self.recent.get(&(locale.to_owned(), id.to_owned()));
        let decided = decisions.line(locale, id).map(|line| line.after.clone());
        decided.or_else(|| Some(recent()?.before.clone()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        comparison: &Comparison,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let lines = &comparison.story.source.all;
        let icon = icons::ICON_TRANSLATE.codepoint;
        if lines.is_empty() {
            return controls::empty_state(ui, icon, &tr!("locale-no-lines"));
        }
        let locales = &comparison.project.locales;
        if locales.len() > 1 {
            self.filter_ui(ui, comparison);
        }
        let only = match &self.filter {
            Filter::LeftIn(only) => locales.iter().position(|locale| locale == only),
            Filter::All | Filter::Left => None,
        };
        let is_shown =
            |&language: &usize| language == 0 || only.is_none_or(|only| only == language);
        let columns = Vec::from_iter((0..locales.len()).filter(is_shown));
        let rows = Vec::from_iter((0..lines.len()).filter(|&row| {
            let is_left = |language: &usize| comparison.progress[language - 1].lines[row].is_left();
            self.filter == Filter::All
                || columns[1..].iter().any(is_left)
                || self.held == Some(lines[row].spot())
        }));
        if rows.is_empty() {
            return controls::empty_state(ui, icon, &tr!("locale-nothing-left"));
        }
        self.heights
            .resize(lines.len(), ROW_HEIGHT + 2.0 * CELL_PADDING);
        let room = ui.available_width() - OWNER_WIDTH - 16.0;
        let width = (room / columns.len() as f32 - 8.0).max(LEAST_COLUMN_WIDTH);
        let shown = Shown {
            comparison,
            rows,
            columns,
            width,
        };
        ScrollArea::horizontal().show(ui, |ui| self.table_ui(ui, &shown, state, host));
    }

    fn filter_ui(&mut self, ui: &mut Ui, comparison: &Comparison) {
        let progress = &comparison.progress;
        let is_left = |&row: &usize| progress.iter().any(|of| of.lines[row].is_left());
        let count = comparison.story.source.all.len();
        let left = (0..count).filter(is_left).count();
        let mut filters = vec![
            (Filter::All, tr!("locale-filter-all", count = count)),
            (Filter::Left, tr!("locale-filter-left", count = left)),
        ];
        let locales = comparison.project.locales[1..].iter().zip(progress);
        filters.extend(
            locales
                .filter(|_| progress.len() > 1)
                .map(|(locale, progress)| {
                    let label = tr!(
                        "locale-filter-left-in",
                        locale = locale,
                        count = progress.left
                    );
                    (Filter::LeftIn(locale.clone()), label)
                }),
        );
        let before = self.filter.clone();
        ui.horizontal_wrapped(|ui| {
            let (common, of_one) = filters.split_at(2);
            for (filter, label) in common {
                ui.selectable_value(&mut self.filter, filter.clone(), label);
            }
            if of_one.is_empty() {
                return;
            }
            let chosen = of_one.iter().find(|(filter, _)| *filter == self.filter);
            let label = chosen.map_or(tr!("locale-filter-one"), |(_, label)| label.clone());
            ComboBox::from_id_salt("left in")
                .selected_text(label)
                .show_ui(ui, |ui| {
                    for (filter, label) in of_one {
                        ui.selectable_value(&mut self.filter, filter.clone(), label);
                    }
                });
        });
        if self.filter != before {
            self.held = None;
        }
    }

    fn table_ui(&mut self, ui: &mut Ui, shown: &Shown, state: &mut DialogueState, host: &mut Host) {
        let comparison = shown.comparison;
        let lines = &comparison.story.source.all;
        let mut table = TableBuilder::new(ui)
            .auto_shrink(false)
            .cell_layout(Layout::top_down(Align::Min))
            .column(Column::exact(OWNER_WIDTH).clip(true))
            .columns(Column::exact(shown.width).clip(true), shown.columns.len());
        let place_of = |wanted: Place| {
            shown
                .rows
                .iter()
                .position(|&row| lines[row].spot() == wanted.row)
        };
        match self.wanted.and_then(place_of) {
            Some(index) => table = table.scroll_to_row(index, None),
            None => self.wanted = None,
        }
        let table = table.header(ROW_HEIGHT + 4.0, |mut header| {
            header.col(|_| {});
            for &language in &shown.columns {
                header.col(|ui| heading_ui(ui, comparison, language));
            }
        });
        let heights = Vec::from_iter(shown.rows.iter().map(|&row| self.heights[row]));
        table.body(|body| {
            body.heterogeneous_rows(heights.into_iter(), |mut cells| {
                let row = shown.rows[cells.index()];
                let next = shown
                    .rows
                    .get(cells.index() + 1)
                    .map(|&next| lines[next].spot());
                cells.col(|ui| owner_ui(ui, comparison, &lines[row], state));
                let mut height = ROW_HEIGHT + CELL_PADDING;
                for &language in &shown.columns {
                    cells.col(|ui| {
                        let top = ui.cursor().top();
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.add_space(CELL_PADDING);
                        let cell = Cell {
                            comparison,
                            row,
                            language,
                        };
                        self.cell_ui(ui, &cell, next, state, host);
                        height = height.max(ui.cursor().top() - top);
                    });
                }
                let height = (height + CELL_PADDING).ceil();
                if std::mem::replace(&mut self.heights[row], height) != height {
                    host.waker.wake();
                }
            });
        });
    }

    /// Enter goes on to the row `next`.
    fn cell_ui(
        &mut self,
        ui: &mut Ui,
        cell: &Cell,
        next: Option<Spot>,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let (row, language) = (cell.source().spot(), cell.language);
        let place = Place { row, language };
        let field = Id::unique(("dialogue line", row, cell.locale()));
        let latest = self.latest(cell.locale(), &cell.source().id, &state.side().decisions);
        let speller = self.spellers.entry(cell.locale().to_owned()).or_default();
        let Some((response, text)) = cell::show(ui, cell, field, latest, speller, state, host)
        else {
            if self.wanted == Some(place) {
                self.wanted = next.map(|row| Place { row, language });
            }
            return;
        };
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        if response.has_focus() {
            self.held = Some(row);
        }
        if response.lost_focus() && is_entered {
            self.wanted = next.map(|row| Place { row, language });
            self.held = None;
            ui.request_repaint();
        } else if self.wanted == Some(place) && !is_entered {
            // This waits for the frame after the Enter that asked for it, which would otherwise end
            // this line too.
            self.wanted = None;
            response.request_focus();
            property::select_all(ui, field, &text);
        }
        let name = format!("{} {}", cell.locale(), cell.source().id);
        response.labelled_by(unseen_label(ui, name.trim_start()));
    }
}

/// The lines and languages that pass the filter, by their indices.
struct Shown<'a> {
    comparison: &'a Comparison,
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// Of each language's column.
    width: f32,
}

fn heading_ui(ui: &mut Ui, comparison: &Comparison, language: usize) {
    let locale = &comparison.project.locales[language];
    let name = if locale.is_empty() {
        &tr!("locale-column-text")
    } else {
        locale
    };
    let detail = match language.checked_sub(1) {
        None => tr!("locale-words", count = comparison.source_words),
        Some(index) if !comparison.story.translations[index].has_file() => {
            tr!("locale-file-missing")
        }
        Some(index) => {
            let progress = &comparison.progress[index];
            let words = tr!("locale-words", count = progress.words);
            tr!("locale-progress", words = words, left = progress.left)
        }
    };
    ui.horizontal(|ui| {
        let strong = Theme::of(ui).text_strong;
        ui.label(RichText::new(name).font(fonts::strong(13.0)).color(strong));
        ui.add(egui::Label::new(RichText::new(detail).weak()).truncate());
    });
}

/// The node or definition that a line is in. A click goes there.
fn owner_ui(ui: &mut Ui, comparison: &Comparison, line: &Line, state: &mut DialogueState) {
    let icon = match line.kind {
        Kind::Text => icons::ICON_CHAT_BUBBLE,
        Kind::Option => icons::ICON_ALT_ROUTE,
        Kind::Constant => icons::ICON_LABEL,
        Kind::Case => icons::ICON_CALL_SPLIT,
    };
    let entry = controls::ListRow {
        label: &line.owner,
        icon: Some((icon.codepoint, Theme::of(ui).text_weak)),
        is_dimmed: true,
        ..Default::default()
    };
    ui.add_space(CELL_PADDING);
    if entry.show(ui).on_hover_text(&line.id).clicked()
        && let Some(open) = comparison
            .lines_of(comparison.project.own_index())
            .get(&line.id)
    {
        state.show_place(open.place());
    }
}
