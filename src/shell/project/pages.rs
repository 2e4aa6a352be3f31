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
use crate::shell::App;
use crate::shell::dialogs::Dialog;
use crate::shell::panels::bottom::rows_ui;
use crate::shell::panels::problem_list::{self, Row};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Request;
use crate::widgets::icons;
use crate::widgets::theme::{self, Theme};

#[derive(Default)]
pub struct SearchPage {
    query: Query,
    replacement: String,
    pub wants_focus: bool,
    /// Grows with each change to the query.
    query_version: u64,
    hits: Derived<Result<Vec<Hit>, String>>,
}

#[derive(Default)]
pub struct ProblemsPage {
    /// The gravest first.
    rows: Vec<(PathBuf, Problem)>,
    version: Option<(PathBuf, u64)>,
}

fn texts_of(index: &Index) -> Vec<(PathBuf, Texts)> {
    index
        .entries
        .iter()
        .filter(|(_, own)| !own.texts.is_empty())
        .map(|(path, own)| (path.clone(), own.texts.clone()))
        .collect()
}

impl SearchPage {
    pub fn is_busy(&self) -> bool {
        self.hits.is_working()
    }

    /// Returns whether to replace.
    fn bar_ui(&mut self, ui: &mut Ui, is_index_whole: bool) -> bool {
        let (before, width) = (
            self.query.clone(),
            (ui.available_width() / 3.6).clamp(96.0, 280.0),
        );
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
        std::mem::take(&mut self.wants_focus).then(|| query.request_focus());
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
            .and_then(|own| own.ok()?.as_ref().ok())
            .filter(|_| !self.query.text.is_empty())
            .map(Vec::len);
        let is_chosen = ui
            .add_enabled(
                count > Some(0) && is_index_whole,
                Button::new(tr!("search-replace")),
            )
            .clicked();
        count.map(|count| {
            ui.weak(tr!(
                if count == MOST_HITS {
                    "search-first"
                } else {
                    "search-count"
                },
                count = count
            ))
        });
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

fn hit_ui(ui: &mut Ui, hit: &Hit, file: &str) -> bool {
    let (theme, place) = (Theme::of(ui), hit.place.to_string());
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
    let (mut job, plain) = (
        LayoutJob::default(),
        TextFormat::simple(TextStyle::Body.resolve(ui.style()), theme.text),
    );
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
    response.clicked()
}

impl App {
    pub(in crate::shell) fn search_ui(&mut self, ui: &mut Ui) {
        let (Some(index), page) = (&self.project.index, &mut self.project.search) else {
            return controls::empty_state(
                ui,
                icons::ICON_FOLDER_OPEN.codepoint,
                &tr!("project-none"),
            );
        };
        let is_replacing =
            controls::toolbar(ui, |ui| page.bar_ui(ui, !index.is_busy() && !index.is_cut));
        if index.is_cut {
            cut_warning_ui(ui);
        }
        let (waker, query) = (self.workspace.services.waker.clone(), page.query.clone());
        if query.text.is_empty() {
            page.hits = Derived::default();
            return controls::empty_state(
                ui,
                icons::ICON_MANAGE_SEARCH.codepoint,
                &tr!("search-advice"),
            );
        }
        page.hits
            .update(page.query_version + index.text_version, &waker, || {
                let (query, files) = (query.clone(), texts_of(index));
                move || query.find(&files)
            });
        match page.hits.latest() {
            Some(Ok(Ok(hits))) => rows_ui(
                ui,
                ScrollArea::vertical().id_salt("hits"),
                hits.len(),
                |ui, row| {
                    if hit_ui(ui, &hits[row], &index.project.name_of(&hits[row].path)) {
                        self.workspace.services.requests.push(Request::Reveal(
                            hits[row].path.clone(),
                            hits[row].place.clone(),
                        ));
                    }
                },
            ),
            Some(Ok(Err(cause))) => controls::empty_state(ui, icons::ICON_ERROR.codepoint, cause),
            _ => {}
        }
        if is_replacing {
            let (files, replacement) = (texts_of(index), page.replacement.clone());
            let review = Review::start(self, None, move |drafts, cancellation| {
                query.replacing(&replacement, &files, drafts, cancellation)
            });
            self.dialog = Some(Dialog::Review(Box::new(review)));
        }
    }

    pub(in crate::shell) fn project_problems_ui(&mut self, ui: &mut Ui) {
        let (Some(index), page) = (&self.project.index, &mut self.project.problems) else {
            return controls::empty_state(
                ui,
                icons::ICON_FOLDER_OPEN.codepoint,
                &tr!("project-none"),
            );
        };
        let version = Some((index.project.root.clone(), index.problem_version));
        if std::mem::replace(&mut page.version, version.clone()) != version {
            let of_files = index.entries.iter().flat_map(|(path, own)| {
                own.problems
                    .iter()
                    .map(move |problem| (path.clone(), problem.clone()))
            });
            page.rows = index.problems.iter().cloned().chain(of_files).collect();
            page.rows.sort_by_key(|(_, problem)| problem.severity);
        }
        if page.rows.is_empty() {
            let (icon, advice) = match index.is_busy() {
                true => (
                    icons::ICON_HOURGLASS_TOP,
                    tr!("project-reading", count = index.files_left),
                ),
                false => (
                    icons::ICON_CHECK_CIRCLE,
                    tr!("project-no-problems", count = index.entries.len()),
                ),
            };
            return controls::empty_state(ui, icon.codepoint, &advice);
        }
        let row = |at: usize| Row {
            problem: &page.rows[at].1,
            file: Some(index.project.name_of(&page.rows[at].0)),
        };
        if let Some(click) = problem_list::show(ui, "project problems", page.rows.len(), row) {
            let (path, problem) = &page.rows[click.index];
            self.workspace
                .services
                .requests
                .push(Request::Reveal(path.clone(), problem.place.clone()));
        }
    }
}
