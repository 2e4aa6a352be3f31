//! The panel below the documents: problems, console and history.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Align, Align2, FontId, Frame, Layout, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::problem_list::{self, Row};
use super::{LayoutCommand, PanelRequest, bar_rect};
use crate::document::Problem;
use crate::shell::automation::Automation;
use crate::shell::open_document::OpenDocument;
use crate::shell::project::ProjectState;
use crate::shell::session::BottomPage;
use crate::shell::tab::Content;
use crate::shell::tab_page;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{fonts, icons};

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    project: &mut ProjectState,
    automation: &mut Automation,
) -> Option<PanelRequest> {
    if let Some(kind) = workspace.active_kind() {
        theme::set_accent(ui.style_mut(), kind.accent);
    }
    match page_bar_ui(ui, workspace, project.has_references()) {
        BottomPage::Automate => automation.page_ui(ui, workspace),
        BottomPage::Search => {
            let review = project.search_ui(ui, workspace)?;
            return Some(PanelRequest::Review(Box::new(review)));
        }
        BottomPage::ProjectProblems => project.problems_ui(ui, &mut workspace.services),
        BottomPage::References => project.references_ui(ui, workspace),
        page @ (BottomPage::Problems | BottomPage::Console | BottomPage::History) => {
            document_page_ui(ui, page, workspace);
        }
    }
    None
}

/// One of the pages about the tab in front.
fn document_page_ui(ui: &mut Ui, page: BottomPage, workspace: &mut Workspace) {
    let Some((tab, services)) = workspace.active_mut() else {
        return;
    };
    match (page, &mut tab.content) {
        (BottomPage::Console, Content::Document(_)) => {
            tab_page::editor_part(ui, tab, services, "console", |editor, ui, host| {
                editor.console_ui(ui, host);
            });
        }
        (BottomPage::History, Content::Document(document)) => history_ui(ui, document),
        (BottomPage::Problems, Content::Document(document)) => {
            let problems = document.problem_list();
            let Some((problem, wants_fix)) =
                problems_ui(ui, problems.total(), |index| problems.at(index))
            else {
                return;
            };
            document.cancel_gesture();
            tab.with_editor(services, |editor, host| {
                editor.reveal(&problem.place);
                if wants_fix {
                    editor.fix(&problem, host);
                }
            });
            ui.request_repaint();
        }
        (BottomPage::Problems, Content::Failed(problem)) => {
            problems_ui(ui, 1, |_| &*problem);
        }
        _ => controls::empty_state(ui, icons::ICON_DESCRIPTION.codepoint, &tr!("bottom-empty")),
    }
}

/// Returns the page to show.
fn page_bar_ui(ui: &mut Ui, workspace: &mut Workspace, has_references: bool) -> BottomPage {
    let problem_count = match workspace.active().map(|tab| &tab.content) {
        Some(Content::Document(document)) => document.problems().len(),
        Some(Content::Failed(_)) => 1,
        _ => 0,
    };
    let has_console = workspace
        .active_document()
        .is_some_and(|document| document.editor.has_console());
    let is_offered = |page: BottomPage| {
        (has_console || page != BottomPage::Console)
            && (has_references || page != BottomPage::References)
    };
    let panels = &mut workspace.session.panels;
    let wanted = panels.shown_page().filter(|&page| is_offered(page));
    let shown = wanted.unwrap_or(BottomPage::Problems);
    let pages = [
        (
            BottomPage::Problems,
            tr!("panel-problems", count = problem_count),
        ),
        (BottomPage::Console, tr!("panel-console")),
        (BottomPage::History, tr!("panel-history")),
        (BottomPage::Automate, tr!("panel-automate")),
        (BottomPage::Search, tr!("panel-search")),
        (BottomPage::ProjectProblems, tr!("panel-project-problems")),
        (BottomPage::References, tr!("panel-references")),
    ];
    let rect = bar_rect(ui).shrink2(vec2(4.0, 0.0));
    let layout = Layout::left_to_right(Align::Center);
    let bar = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    let row = ScrollArea::horizontal()
        .max_width(rect.width() - ROW_HEIGHT)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    row.show(bar, |ui| {
        for (page, title) in pages {
            if is_offered(page) && page_button_ui(ui, &title, page == shown) {
                panels.show_page(page);
            }
        }
    });
    bar.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("hide-panel")) {
            workspace.services.run(LayoutCommand::ShowBottom);
        }
    });
    shown
}

pub(crate) fn page_button_ui(ui: &mut Ui, title: &str, is_shown: bool) -> bool {
    let (theme, font): (_, FontId) = (Theme::of(ui), fonts::strong(12.0));
    let galley = ui
        .painter()
        .layout_no_wrap(title.to_owned(), font, egui::Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(
        vec2(galley.size().x + 16.0, ui.available_height()),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, title));
    let colour = if is_shown || response.hovered() || response.has_focus() {
        theme.text_strong
    } else {
        theme.text_weak
    };
    ui.painter().galley(
        Align2::CENTER_CENTER
            .align_size_within_rect(galley.size(), rect)
            .min,
        galley,
        colour,
    );
    if is_shown {
        ui.painter().hline(
            rect.x_range().shrink(8.0),
            rect.bottom() - 1.0,
            (2.0, theme::accent(ui)),
        );
    }
    response.clicked()
}

pub(crate) fn rows_ui(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    mut row: impl FnMut(&mut Ui, usize),
) {
    Frame::new().inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW_HEIGHT,
            count,
            |ui, visible| {
                for index in visible {
                    row(ui, index);
                }
            },
        );
    });
}

/// Returns the problem that was clicked, and whether the click was on its fix.
fn problems_ui<'a>(
    ui: &mut Ui,
    count: usize,
    problem_at: impl Fn(usize) -> &'a Problem,
) -> Option<(Problem, bool)> {
    if count == 0 {
        controls::empty_state(
            ui,
            icons::ICON_CHECK_CIRCLE.codepoint,
            &tr!("problems-none"),
        );
        return None;
    }
    let click = problem_list::show(ui, "problems", count, |index| Row {
        problem: problem_at(index),
        file: None,
    })?;
    Some((problem_at(click.index).clone(), click.is_on_fix))
}

/// Latest first, so that a new step is always in view. A click goes back or forward to just after
/// that step.
fn history_ui(ui: &mut Ui, open: &mut OpenDocument) {
    let history = open.editor.document();
    let count = history.step_count();
    let done = history.steps_done();
    let mut target = None;
    rows_ui(
        ui,
        ScrollArea::vertical().id_salt("history"),
        count + 1,
        |ui, row| {
            let steps = count - row;
            let start = tr!("history-start");
            let label = steps
                .checked_sub(1)
                .map_or(start.as_str(), |index| history.step_label(index));
            let (icon, detail) = match steps.cmp(&done) {
                std::cmp::Ordering::Less => (icons::ICON_CHECK, String::new()),
                std::cmp::Ordering::Equal => (icons::ICON_ARROW_FORWARD, tr!("history-now")),
                std::cmp::Ordering::Greater => (icons::ICON_UNDO, tr!("history-undone")),
            };
            let icon = Some((icon.codepoint, Theme::of(ui).text_weak));
            let row = ListRow {
                label,
                icon,
                detail: &detail,
                depth: 0,
                is_selected: steps == done,
                is_dimmed: steps > done,
            };
            if row.show(ui).clicked() {
                target = Some(steps);
            }
        },
    );
    if let Some(target) = target {
        open.go_to_step(target);
    }
}
