//! The pages of the bottom panel that cover the whole project: search and problems.

use std::path::PathBuf;

use egui::text::LayoutJob;
use egui::{Align2, Button, Role, ScrollArea, TextEdit, TextFormat, TextStyle, Ui, WidgetInfo};

use super::review::Review;
use crate::document::job::Derived;
use crate::document::{Problem, Severity};
use crate::project::index::{Index, Texts};
use crate::project::listing::cut_warning;
use crate::project::search::{Hit, MOST_HITS, Query};
use crate::shell::panels::bottom::rows_ui;
use crate::shell::panels::problem_list::{self, Row};
use crate::shell::tab::Services;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Request;
use crate::widgets::icons;
use crate::widgets::theme::{self, Theme};

#[derive(Default)]
pub struct SearchPage {
    query: Query,
    replacement: String,
    wants_focus: bool,
    /// Grows with each change to the query.
    query_version: u64,
    hits: Derived<Result<Vec<Hit>, String>>,
}

#[derive(Default)]
pub struct ProblemsPage {
    /// The gravest first.
    rows: Vec<(PathBuf, Problem)>,
    /// The root and the problem version of the index that the rows were made from.
    version: Option<(PathBuf, u64)>,
}

fn texts_of(index: &Index) -> Vec<(PathBuf, Texts)> {
    index
        .in_order()
        .into_iter()
        .filter(|(_, entry)| !entry.texts.is_empty())
        .map(|(path, entry)| (path.clone(), entry.texts.clone()))
        .collect()
}

impl SearchPage {
    pub fn is_busy(&self) -> bool {
        self.hits.is_working()
    }

    /// Gives the field for the query the keyboard when it is next shown.
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Gives a replacement to review, if the user has asked for one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        index: &Index,
        workspace: &mut Workspace,
    ) -> Option<Review> {
        let is_index_whole = !index.is_busy() && !index.is_cut;
        let is_replacing = controls::toolbar(ui, |ui| self.bar_ui(ui, is_index_whole));
        if index.is_cut {
            cut_warning_ui(ui);
        }
        if self.query.text.is_empty() {
            self.hits = Derived::default();
            controls::empty_state(
                ui,
                icons::ICON_MANAGE_SEARCH.codepoint,
                &tr!("search-advice"),
            );
            return None;
        }
        let version = self.query_version + index.text_version;
        self.hits.update(version, &workspace.services.waker, || {
            let query = self.query.clone();
            let files = texts_of(index);
            move || query.find(&files)
        });
        self.hits_ui(ui, index, &mut workspace.services);
        if !is_replacing {
            return None;
        }
        let query = self.query.clone();
        let files = texts_of(index);
        let replacement = self.replacement.clone();
        Some(Review::start(
            workspace,
            None,
            move |drafts, cancellation| query.replacing(&replacement, &files, drafts, cancellation),
        ))
    }

    fn hits_ui(&self, ui: &mut Ui, index: &Index, services: &mut Services) {
        match self.hits.latest() {
            Some(Ok(Ok(hits))) => {
                let area = ScrollArea::vertical().id_salt("hits");
                rows_ui(ui, area, hits.len(), |ui, row| {
                    let hit = &hits[row];
                    if hit_ui(ui, hit, &index.project.name_of(&hit.path)).clicked() {
                        services
                            .requests
                            .push(Request::Reveal(hit.path.clone(), hit.place.clone()));
                    }
                });
            }
            Some(Ok(Err(cause))) => controls::empty_state(ui, icons::ICON_ERROR.codepoint, cause),
            Some(Err(_)) | None => {}
        }
    }

    /// Returns whether to replace.
    fn bar_ui(&mut self, ui: &mut Ui, is_index_whole: bool) -> bool {
        let before = self.query.clone();
        let width = (ui.available_width() / 3.6).clamp(96.0, 280.0);
        let field = |ui: &mut Ui, text: &mut String, hint: String| {
            let response = ui.add(
                TextEdit::singleline(text)
                    .hint_text(&hint)
                    .desired_width(width),
            );
            ui.accesskit_node_builder(response.id, |node| node.set_label(hint));
            response
        };
        let query = field(ui, &mut self.query.text, tr!("search-find"));
        if std::mem::take(&mut self.wants_focus) {
            query.request_focus();
        }
        for (icon, label, is_on) in [
            (
                icons::ICON_MATCH_CASE,
                tr!("search-case"),
                &mut self.query.matches_case,
            ),
            (
                icons::ICON_MATCH_WORD,
                tr!("search-word"),
                &mut self.query.is_whole_word,
            ),
            (
                icons::ICON_REGULAR_EXPRESSION,
                tr!("search-pattern"),
                &mut self.query.is_pattern,
            ),
        ] {
            controls::icon_switch(ui, icon.codepoint, &label, is_on);
        }
        self.query_version += u64::from(self.query != before);
        field(ui, &mut self.replacement, tr!("search-replacement"));
        let count = self
            .hits
            .latest()
            .and_then(|hits| hits.ok()?.as_ref().ok())
            .filter(|_| !self.query.text.is_empty())
            .map(Vec::len);
        let is_chosen = ui
            .add_enabled(
                count > Some(0) && is_index_whole,
                Button::new(tr!("search-replace")),
            )
            .clicked();
        if let Some(count) = count {
            let key = if count == MOST_HITS {
                "search-first"
            } else {
                "search-count"
            };
            ui.weak(tr!(key, count = count));
        }
        is_chosen
    }
}

/// For whatever goes by a list of the project's files that was cut short.
pub fn cut_warning_ui(ui: &mut Ui) {
    let (icon, colour) = Theme::of(ui).severity(Severity::Warning);
    ListRow {
        label: &cut_warning(),
        icon: Some((icon, colour)),
        ..ListRow::default()
    }
    .show_wrapped(ui);
}

pub(super) fn hit_ui(ui: &mut Ui, hit: &Hit, file: &str) -> egui::Response {
    let theme = Theme::of(ui);
    let place = hit.place.to_string();
    let response = ListRow::default().show(ui);
    let source = if place.is_empty() {
        file.to_owned()
    } else {
        format!("{file}, {place}")
    };
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("{source}: {}", hit.excerpt))
    });
    let (left, right) = response
        .rect
        .shrink2(egui::vec2(8.0, 0.0))
        .split_left_right_at_fraction(0.6);
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), theme.text);
    let marked = TextFormat {
        background: theme::accent(ui).gamma_multiply(0.3),
        color: theme.text_strong,
        ..plain.clone()
    };
    job.append(&hit.excerpt[..hit.within.start], 0.0, plain.clone());
    job.append(&hit.excerpt[hit.within.clone()], 0.0, marked);
    job.append(&hit.excerpt[hit.within.end..], 0.0, plain);
    controls::paint_truncated(ui, left, Align2::LEFT_CENTER, job, theme.text);
    controls::paint_truncated(
        ui,
        right,
        Align2::RIGHT_CENTER,
        egui::RichText::new(source).small(),
        theme.text_weak,
    );
    response
}

impl ProblemsPage {
    pub fn show(&mut self, ui: &mut Ui, index: &Index, services: &mut Services) {
        self.follow(index);
        if self.rows.is_empty() {
            let (icon, advice) = if index.is_busy() {
                (
                    icons::ICON_HOURGLASS_TOP,
                    tr!("project-reading", count = index.files_left),
                )
            } else {
                (
                    icons::ICON_CHECK_CIRCLE,
                    tr!("project-no-problems", count = index.entries.len()),
                )
            };
            controls::empty_state(ui, icon.codepoint, &advice);
            return;
        }
        let row = |at: usize| {
            let (path, problem) = &self.rows[at];
            let file = Some(index.project.name_of(path));
            Row { problem, file }
        };
        if let Some(click) = problem_list::show(ui, "project problems", self.rows.len(), row) {
            let (path, problem) = &self.rows[click.index];
            services
                .requests
                .push(Request::Reveal(path.clone(), problem.place.clone()));
        }
    }

    fn follow(&mut self, index: &Index) {
        let version = Some((index.project.root.clone(), index.problem_version));
        if self.version == version {
            return;
        }
        self.version = version;
        let of_files = index.in_order().into_iter().flat_map(|(path, entry)| {
            entry
                .problems
                .iter()
                .map(|problem| (path.clone(), problem.clone()))
        });
        self.rows = index.problems.iter().cloned().chain(of_files).collect();
        self.rows.sort_by_key(|(_, problem)| problem.severity);
    }
}
