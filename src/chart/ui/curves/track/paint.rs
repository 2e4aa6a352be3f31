//! Drawing the track and its clips.

use std::collections::HashSet;
use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Rangef, Rect, RichText, StrokeKind, Ui, pos2, vec2};

use super::{Band, EffectTrack, end_of};
use crate::chart::editing::{ChartState, effects};
use crate::chart::model::{Effect, EffectKind};
use crate::chart::ui::curves::orientation::Orientation;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::{Hue, SMALL_TEXT_SIZE, Theme};
use crate::widgets::{fonts, icons};

impl EffectTrack {
    pub(in crate::chart::ui::curves) fn paint(&self, ui: &Ui, band: Band, state: &ChartState) {
        let theme = Theme::of(ui);
        let header = band.orientation.window_rect(band.header);
        ui.painter().rect_filled(header, 0, theme.panel);
        let (name, align, room) = match band.orientation {
            Orientation::Rightward => (
                RichText::new(tr!("chart-effect-track")).small(),
                Align2::LEFT_CENTER,
                header.shrink2(vec2(8.0, 0.0)),
            ),
            Orientation::Upward => (
                RichText::new(icons::ICON_AUTO_AWESOME.codepoint).font(fonts::icon(14.0)),
                Align2::CENTER_CENTER,
                header,
            ),
        };
        paint_truncated(ui, room, align, name, theme.text_weak);
        let edge = [
            band.header.union(band.rect).left_top(),
            band.header.union(band.rect).right_top(),
        ];
        ui.painter().line_segment(
            edge.map(|end| band.orientation.window_point(end)),
            (1.0, theme.border_strong),
        );

        let open = state.effect().map(Effect::id);
        // Of clips that are too narrow to tell apart, one is drawn for every few points.
        let mut drawn = HashSet::new();
        for played in state.playback().effects() {
            let rect = self.clip_rect(band, played, state);
            let cell = [rect.left() / 2.0, rect.right() / 2.0, rect.top()].map(|at| at as i32);
            if Some(played.effect.id()) != open && rect.intersects(band.rect) && drawn.insert(cell)
            {
                paint_clip(ui, band, rect, &played.effect, None);
            }
        }
        if let Some(played) = open.and_then(|id| state.playback().effect(id)) {
            let rect = self.clip_rect(band, played, state);
            paint_clip(
                ui,
                band,
                rect,
                &played.effect,
                Some(state.is_effect_selected()),
            );
        }
    }
}

/// Its name, and that it is global if it is.
pub(super) fn title_of(effect: &Effect) -> String {
    match effect.kind {
        EffectKind::Shader {
            is_global: true, ..
        } => tr!(
            "chart-effect-title-global",
            name = effects::label_of(effect)
        ),
        EffectKind::Shader { .. } | EffectKind::Video { .. } => effects::label_of(effect),
    }
}

/// `is_selected` is `None` unless it is the open effect.
fn paint_clip(ui: &Ui, band: Band, flat: Rect, effect: &Effect, is_selected: Option<bool>) {
    let theme = Theme::of(ui);
    let painter = ui.painter_at(band.orientation.window_rect(band.rect));
    let colour = theme.hue(match effect.file() {
        _ if effect.is_video() => Hue::Blue,
        Some(_) => Hue::Orange,
        None => Hue::Teal,
    });
    let along = flat.x_range().intersection(band.rect.x_range().expand(8.0));
    let flat = Rect::from_x_y_ranges(along, flat.y_range().shrink(1.5));
    let (fill, outline, text) = match is_selected {
        Some(true) => (colour, (1.0, theme.text_strong), theme.text_on_hue),
        Some(false) => (colour.gamma_multiply(0.4), (1.5, colour), theme.text_strong),
        None => (
            colour.gamma_multiply(0.18),
            (1.0, colour.gamma_multiply(0.6)),
            theme.text,
        ),
    };
    painter.rect(
        band.orientation.window_rect(flat),
        3,
        fill,
        outline,
        StrokeKind::Inside,
    );
    let room: Rangef = along.intersection(band.rect.x_range()).shrink(5.0);
    if room.span() < 16.0 || flat.height() < SMALL_TEXT_SIZE + 2.0 {
        return;
    }
    let mut job = LayoutJob::simple_singleline(
        title_of(effect),
        FontId::proportional(SMALL_TEXT_SIZE),
        text,
    );
    job.wrap = TextWrapping::truncate_at_width(room.span());
    let galley = painter.layout_job(job);
    let corner = pos2(room.min, flat.center().y - galley.size().y / 2.0);
    let angle = match band.orientation {
        Orientation::Rightward => 0.0,
        Orientation::Upward => -FRAC_PI_2,
    };
    painter
        .add(TextShape::new(band.orientation.window_point(corner), galley, text).with_angle(angle));
}

/// Darkens the lanes outside the open effect, where their events do nothing.
pub(in crate::chart::ui::curves) fn veil_outside(
    ui: &Ui,
    state: &ChartState,
    area: Rect,
    band: Band,
) {
    let Band {
        axis, orientation, ..
    } = band;
    let Some(played) = state
        .effect()
        .and_then(|effect| state.playback().effect(effect.id()))
    else {
        return;
    };
    let [start, end] =
        [played.start, end_of(played, state)].map(|seconds| area.x_range().clamp(axis.x(seconds)));
    for outside in [area.with_max_x(start), area.with_min_x(end)] {
        let veil = Theme::of(ui).panel.gamma_multiply(0.6);
        ui.painter()
            .rect_filled(orientation.window_rect(outside), 0, veil);
    }
}
