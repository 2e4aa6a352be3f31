//! The solver in the background: its badge, its solution on the map, and what it found out of
//! reach.

use egui::{Align, Label, Layout, Painter, RichText, Stroke, Ui, vec2};

use super::board::View;
use super::{LevelEditor, commands, overlay};
use crate::document::job::{Cancellation, Job};
use crate::document::{AnyDocument, ObjectId, Place, Problem};
use crate::level::play::solver::{DEFAULT_BUDGET_BYTES, Report, Search, Verdict};
use crate::level::tiles::{BUTTON, DEATH, DOORS, FLOOR, GEM, HOLOGRAM_OFF, KEYS};
use crate::level::{Cell, Layer, Level};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{DARK, Hue, Theme};
use crate::widgets::{controls, icons};

const MOST_POINTED_OUT: usize = 200;
/// Of a solution's moves that are drawn at once.
const MOST_MOVES_DRAWN: usize = 600;

struct Found {
    report: Report,
    /// The gems, keys and buttons that no player can get to.
    out_of_reach: Vec<Cell>,
    problems: Vec<Problem>,
    id: ObjectId,
}

#[derive(Default)]
pub struct Solving {
    /// Of the document that the job and its findings are for.
    version: Option<u64>,
    /// Gives the search back if it has a solution but has not yet seen every state.
    job: Option<Job<(Found, Option<Search>)>>,
    found: Option<Found>,
    pub is_off: bool,
    pub shows_solution: bool,
}

fn search_on(
    mut search: Search,
    level: &Level,
    is_first: bool,
    cancellation: &Cancellation,
) -> (Found, Option<Search>) {
    let report = search.run(cancellation);
    let wanted = [GEM, BUTTON]
        .into_iter()
        .chain(KEYS)
        .filter(|_| report.reached.is_some())
        .flat_map(|id| level.cells_with(id));
    let out_of_reach: Vec<Cell> = wanted
        .filter(|&cell| {
            !report
                .reached
                .as_ref()
                .is_some_and(|own| own.contains(cell))
        })
        .take(MOST_POINTED_OUT)
        .collect();
    let problem = |cell: &Cell| {
        Problem::note(
            "level-out-of-reach",
            cell.place(),
            tr!(
                "level-out-of-reach",
                name = Layer::Map.name_of(level.map.get(*cell).top())
            ),
        )
    };
    let goes_on = is_first && report.verdict == Verdict::Solved && report.reached.is_none();
    let is_hopeless = report.verdict == Verdict::Unsolvable && !level.players.is_empty();
    let verdict = is_hopeless.then(|| {
        Problem::warning(
            "level-no-solution",
            Place::WholeFile,
            tr!("level-no-solution"),
        )
    });
    let problems = verdict
        .into_iter()
        .chain(out_of_reach.iter().map(problem))
        .collect();
    (
        Found {
            problems,
            report,
            out_of_reach,
            id: ObjectId::fresh(),
        },
        goes_on.then_some(search),
    )
}

impl Solving {
    pub fn report(&self) -> Option<&Report> {
        self.found.as_ref().map(|found| &found.report)
    }

    pub fn problems(&self) -> &[Problem] {
        self.found.as_ref().map_or(&[], |found| &found.problems)
    }

    pub fn is_solved(&self) -> bool {
        self.report()
            .is_some_and(|report| report.verdict == Verdict::Solved)
    }
}

impl LevelEditor {
    pub(super) fn update_solver(&mut self, host: &Host) {
        let (solving, version) = (&mut self.solving, Some(self.document.version()));
        if solving.version != version || solving.is_off {
            (solving.version, solving.job, solving.found) = (None, None, None);
        }
        let mut next = None;
        if let Some(Ok((found, search))) = Job::take_finished(&mut solving.job) {
            (solving.found, next) = (Some(found), search);
        }
        let is_due = solving.version.is_none()
            && !solving.is_off
            && host.is_active
            && !self.document.is_mid_gesture();
        if is_due || next.is_some() {
            let level = self.document.model().clone();
            solving.version = version;
            solving.job = Some(Job::spawn(host.waker, move |cancellation| {
                search_on(
                    next.unwrap_or_else(|| Search::new(level.clone(), DEFAULT_BUDGET_BYTES)),
                    &level,
                    is_due,
                    cancellation,
                )
            }));
        }
    }

    pub(super) fn badge_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (theme, report) = (Theme::of(ui), self.solving.report());
        let (icon, colour) = match report.map(|report| report.verdict) {
            Some(Verdict::Solved) => (icons::ICON_CHECK_CIRCLE, theme.hue(Hue::Green)),
            Some(Verdict::Unsolvable) => (icons::ICON_CANCEL, theme.hue(Hue::Red)),
            Some(Verdict::GaveUp) => (icons::ICON_HELP, theme.hue(Hue::Yellow)),
            None => (icons::ICON_HOURGLASS_TOP, theme.text_weak),
        };
        let summary = report.map_or_else(
            || {
                tr!(if self.solving.is_off {
                    "level-solver-off"
                } else {
                    "level-solving"
                })
            },
            Report::summary,
        );
        let skipped = report
            .filter(|report| report.has_skipped_actions)
            .map(|_| tr!("level-skipped-actions"));
        let caveat = skipped
            .clone()
            .unwrap_or_else(|| tr!("level-under-rules-short"));
        let seen = report.map(|report| tr!("level-states", count = report.state_count));
        let details = [tr!("level-rules-caveat")]
            .into_iter()
            .chain(self.level().rules.describe())
            .chain(skipped)
            .chain(seen)
            .collect::<Vec<_>>()
            .join("\n");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                controls::command_buttons(
                    ui,
                    host,
                    self,
                    &[
                        &commands::SOLVE,
                        &commands::SOLUTION_STEP,
                        &commands::SHOW_SOLUTION,
                    ],
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(controls::icon(icon.codepoint).color(colour));
                    ui.add(
                        Label::new(RichText::new(summary).color(colour))
                            .truncate()
                            .show_tooltip_when_elided(false),
                    )
                    .on_hover_text(&details);
                });
            });
        });
        ui.add(
            Label::new(RichText::new(caveat).small().color(theme.text_weak))
                .truncate()
                .show_tooltip_when_elided(false),
        )
        .on_hover_text(details);
    }

    pub(super) fn paint_findings(&mut self, painter: &Painter, view: View, theme: &Theme) {
        let (Some(found), level) = (&self.solving.found, self.document.model()) else {
            return;
        };
        if let Some(reached) = found
            .report
            .reached
            .as_ref()
            .filter(|_| self.playing.is_none() && !level.players.is_empty())
        {
            let is_ground = |cell: Cell| {
                let code = level
                    .map
                    .codes(cell.y as usize)
                    .get(cell.x as usize)
                    .map_or(0, |&code| i32::from(code));
                (FLOOR..=*DOORS.end()).contains(&code) && code != DEATH && code != HOLOGRAM_OFF
            };
            self.masks.unreached.tint(
                painter,
                view,
                (found.id, level.map.area()),
                theme.canvas.gamma_multiply(0.55),
                |cell| is_ground(cell) && !reached.contains(cell),
            );
            for &cell in found
                .out_of_reach
                .iter()
                .filter(|cell| view.visible().contains(**cell))
            {
                painter.circle_stroke(
                    view.cell_rect(cell).center(),
                    (view.cell_size() * 0.45).max(4.0),
                    (1.5, theme.hue(Hue::Red)),
                );
            }
        }
        let done = self
            .session()
            .filter(|own| found.report.moves.starts_with(own.moves()))
            .map_or(0, |own| own.moves().len());
        let paths = found
            .report
            .paths
            .iter()
            .enumerate()
            .skip(done)
            .filter(|(_, path)| self.solving.shows_solution && view.visible().contains(path[0]));
        for (number, path) in paths.take(MOST_MOVES_DRAWN) {
            // Each step keeps to its right, so that the way there and the way back both show.
            let fade = 1.0 - 0.6 * (number - done) as f32 / found.report.paths.len() as f32;
            // White, as the conveyors and the wires have the warm colours.
            let stroke = Stroke::new(
                2.0,
                DARK.text_strong
                    .lerp_to_gamma(DARK.hue(Hue::Blue), 1.0 - fade),
            );
            for step in path.windows(2).take(MOST_MOVES_DRAWN) {
                let [from, to] = [step[0], step[1]].map(|cell| view.cell_rect(cell).center());
                let along = (to - from).normalized() * view.cell_size();
                let aside = vec2(-along.y, along.x) * 0.14;
                overlay::paint_arrow(
                    painter,
                    from + aside + along * 0.15,
                    to + aside - along * 0.15,
                    stroke,
                    DARK.canvas,
                );
            }
        }
    }
}
