//! The list of solutions and other ways through the level. A click on one draws it on the map.

use egui::{Align, Layout, RichText, Ui};

use crate::level::check::findings::name_at;
use crate::level::editing::{LevelState, ViewRequest, Way};
use crate::level::playback::solver::Verdict;
use crate::level::ui::labels::coordinates;
use crate::level::ui::solver_commands::SolverCommand;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{Hue, Theme};

pub(super) fn ui(ui: &mut Ui, state: &mut LevelState, host: &mut Host) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.vertical(|ui| controls::section_heading(ui, &tr!("level-section-solutions")));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let commands = [SolverCommand::ShowLockouts, SolverCommand::Record];
            controls::buttons_for(ui, host, &commands, |command| command.state(state));
        });
    });
    let ways = ways_of(state);
    controls::visible_rows(ui, ways.len(), |ui, index| {
        way_ui(ui, state, host, ways[index]);
    });
    for remark in remarks(state) {
        ui.label(RichText::new(remark).small().weak());
    }
}

fn ways_of(state: &LevelState) -> Vec<Way> {
    let solver = &state.solver;
    let mut ways = vec![Way::Best, Way::Intended, Way::Shortcut];
    ways.retain(|&way| solver.replay_of(way).is_some());
    let needless = solver
        .findings()
        .and_then(|findings| findings.needless.as_ref());
    let things = needless.iter().flat_map(|needless| &needless.things);
    ways.extend(things.map(|(cell, _)| Way::Without(*cell)));
    let steps = solver
        .lockouts()
        .into_iter()
        .flat_map(|lockouts| &lockouts.steps);
    ways.extend(steps.map(|step| Way::Lockout(step.from, step.direction)));
    ways
}

fn way_ui(ui: &mut Ui, state: &mut LevelState, host: &mut Host, way: Way) {
    let Some((replay, report)) = state.solver.replay_of(way).zip(state.solver.report()) else {
        return;
    };
    let (label, icon, hue) = match way {
        Way::Best if report.is_shortest => {
            (tr!("level-way-shortest"), icons::ICON_FOOTPRINT, Hue::Green)
        }
        Way::Best => (tr!("level-way-best"), icons::ICON_FOOTPRINT, Hue::Green),
        Way::Intended if replay.is_won() => {
            (tr!("level-way-intended"), icons::ICON_FLAG, Hue::Green)
        }
        Way::Intended => (
            tr!("level-way-intended-fails"),
            icons::ICON_WARNING,
            Hue::Yellow,
        ),
        Way::Shortcut => (tr!("level-way-shortcut"), icons::ICON_WARNING, Hue::Yellow),
        Way::Without(cell) => {
            let name = name_at(state.level(), cell);
            let label = tr!("level-way-without", name = name, cell = coordinates(cell));
            (label, icons::ICON_ALT_ROUTE, Hue::Blue)
        }
        Way::Lockout(from, direction) => {
            let direction = format!("{direction:?}");
            let label = tr!(
                "level-way-lockout",
                direction = direction,
                cell = coordinates(from)
            );
            (label, icons::ICON_DO_NOT_STEP, Hue::Red)
        }
    };
    let is_shown = state.solver.shows_solution && state.solver.way() == way;
    let row = ListRow {
        label: &label,
        icon: Some((icon.codepoint, Theme::of(ui).hue(hue))),
        detail: &tr!("level-way-moves", count = replay.moves.len()),
        is_selected: is_shown,
        ..ListRow::default()
    };
    let response = row.show_with_whole_detail(ui);
    if way == Way::Intended {
        response.context_menu(|ui| {
            let commands = [SolverCommand::Record, SolverCommand::ForgetIntended];
            controls::menu_items_for(ui, host, &commands, |command| command.state(state));
        });
    }
    if response.clicked() && is_shown {
        state.solver.toggle_solution();
    } else if response.clicked() {
        state.solver.show(way);
        if let Way::Without(cell) | Way::Lockout(cell, _) = way {
            state.request_view(ViewRequest::Show(cell));
        }
    }
}

/// What the list leaves unsaid.
fn remarks(state: &LevelState) -> Vec<String> {
    let solver = &state.solver;
    let Some(findings) = solver.findings() else {
        return vec![match solver.is_off {
            true => tr!("level-solver-off"),
            false => tr!("level-ways-pending"),
        }];
    };
    match findings.report.verdict {
        Verdict::Solved => {}
        Verdict::Unsolvable => return vec![tr!("level-ways-none")],
        Verdict::GaveUp => return vec![tr!("level-undecided")],
    }
    let mut remarks = Vec::new();
    let undecided = findings
        .needless
        .as_ref()
        .map_or(0, |needless| needless.undecided);
    if undecided > 0 {
        remarks.push(tr!("level-ways-undecided", count = undecided));
    }
    match solver.lockouts() {
        None if solver.shows_lockouts => remarks.push(tr!("level-lockouts-pending")),
        Some(lockouts) if lockouts.is_partial => remarks.push(tr!("level-lockouts-partial")),
        Some(lockouts) if lockouts.steps.is_empty() => remarks.push(tr!("level-lockouts-none")),
        _ => {}
    }
    if findings.intended.is_none() {
        remarks.push(tr!("level-ways-record"));
    }
    remarks
}
