//! The solver's verdict, and the whole level as the player would see it, which is also a minimap.

use egui::{
    Align, CursorIcon, Label, Layout, Rect, RichText, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2,
};

use super::drawing::art::SPACE;
use super::drawing::board::Board;
use super::drawing::paint_playing_players;
use super::drawing::sprites::{self, Sprites};
use super::drawing::view::{NORMAL_ZOOM, View, world_rect};
use super::labels::verdict_icon;
use super::solver_commands::SolverCommand;
use crate::level::editing::{LevelState, ViewRequest, Visible};
use crate::level::model::Taken;
use crate::level::playback::Outcome;
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::theme::{DARK, Hue, Theme};

const MARGIN: f32 = 8.0;
/// In points. The frame that marks the map's view is no smaller, so that it shows on a huge level.
const SMALLEST_FRAME: Vec2 = Vec2::splat(12.0);

#[derive(Default)]
pub(super) struct PreviewPanel {
    board: Board,
}

impl PreviewPanel {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut LevelState,
        sprites: &mut Sprites,
        host: &mut Host,
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            left: 8,
            right: 4,
            top: 2,
            bottom: 4,
        });
        frame.show(ui, |ui| verdict_ui(ui, state, host));

        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("level-preview")));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, sprites::colour(SPACE));
        let world = world_rect(state.level().extent());
        let room = rect.shrink(MARGIN);
        if !world.is_positive() || !room.is_positive() {
            return;
        }
        let fit = (room.size() / world.size())
            .min_elem()
            .min(NORMAL_ZOOM * 2.0);
        // With a whole number of points to a cell, all cells are drawn the same size.
        let zoom = if fit > 8.0 { fit.floor() } else { fit };
        let camera = Camera {
            centre: world.center(),
            ..Camera::new(zoom, zoom..=zoom)
        };
        let view = View::new(camera, rect);
        self.board
            .paint(&painter, view, sprites, state.scene(), Taken::ALL);
        if let Some(playtest) = state.playtest() {
            paint_playing_players(ui, &painter, view, sprites, playtest);
        }

        if let Some(pointer) = response.interact_pointer_pos() {
            let centre = world.clamp(camera.to_world(rect, pointer));
            state.request_view(ViewRequest::CentreOn(glam::vec2(centre.x, centre.y)));
            ui.request_repaint();
        }
        response.on_hover_cursor(CursorIcon::PointingHand);
        let Some(Visible { min, max }) = state.visible else {
            return;
        };
        let visible = Rect::from_min_max(pos2(min.x, min.y), pos2(max.x, max.y));
        if !visible.contains_rect(world) {
            let frame = camera.rect_to_screen(rect, visible);
            let frame = Rect::from_center_size(frame.center(), frame.size().max(SMALLEST_FRAME))
                .intersect(rect);
            // The preview is dark in both themes.
            painter.rect_stroke(
                frame.expand(1.0),
                2.0,
                (3.5, DARK.canvas),
                StrokeKind::Inside,
            );
            painter.rect_stroke(frame, 2.0, (1.5, DARK.hue(Hue::Green)), StrokeKind::Inside);
        }
    }
}

fn verdict_ui(ui: &mut Ui, state: &LevelState, host: &mut Host) {
    let theme = Theme::of(ui);
    let report = state.solver.report();
    let is_from_here = state
        .session()
        .is_some_and(|session| *session.outcome() == Outcome::Played);
    let answer = match is_from_here {
        true => state
            .prospect()
            .map(|prospect| (prospect.verdict, prospect.summary())),
        false => report.map(|report| (report.verdict, report.summary())),
    };
    let (icon, colour) = verdict_icon(answer.as_ref().map(|(verdict, _)| *verdict), theme);
    let summary = match answer {
        Some((_, summary)) => summary,
        None if state.solver.is_off => tr!("level-solver-off"),
        None => tr!("level-solving"),
    };
    let skipped = report
        .filter(|report| report.has_skipped_actions)
        .map(|_| tr!("level-skipped-actions"));
    let caveat = skipped
        .clone()
        .unwrap_or_else(|| tr!("level-under-rules-short"));
    let mut details = vec![tr!("level-rules-caveat")];
    details.extend(state.level().rules.describe());
    details.extend(skipped);
    details.extend(report.map(|report| tr!("level-states", count = report.state_count)));
    let details = details.join("\n");
    let line_ui = |ui: &mut Ui, text: RichText| {
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
            .on_hover_text(&details);
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let commands = [
                SolverCommand::Solve,
                SolverCommand::Step,
                SolverCommand::ShowSolution,
            ];
            controls::buttons_for(ui, host, &commands, |command| command.state(state));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(controls::icon(icon).color(colour));
                line_ui(ui, RichText::new(summary).color(colour));
            });
        });
    });
    line_ui(ui, RichText::new(caveat).small().color(theme.text_weak));
}
