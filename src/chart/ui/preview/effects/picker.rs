//! The dialog that adds an effect. Each thumbnail is the preview's own frame under that effect.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, Context, Rect, Role, Sense, StrokeKind, TextureId, Ui, WidgetInfo, pos2, vec2,
};

use super::worker::Developer;
use crate::chart::editing::{ChartState, effects};
use crate::chart::model::{Chart, Uniform, UniformKind};
use crate::chart::playback::Shading;
use crate::chart::shader::{BUILT_IN, BuiltIn};
use crate::chart::ui::commands::{EffectCommand, report};
use crate::chart::ui::preview::screen::Screen;
use crate::commands::Command;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, RADIUS, Theme};

const COLUMNS: usize = 5;
/// In points.
const TILE_WIDTH: f32 = 168.0;
const CAPTION_HEIGHT: f32 = 24.0;
const GAP: f32 = 8.0;
/// A third row. The rest of a chart's own shaders are in the inspector's list.
const MOST_CUSTOM: usize = COLUMNS;
const FRAMES_PER_SECOND: f64 = 12.0;
/// The thumbnails move over this long, and start again.
const CYCLE_SECONDS: f64 = 2.0;

enum Choice {
    /// As the file names it.
    Shader(String),
    Command(&'static Command),
}

#[derive(Default)]
pub(crate) struct Picker {
    developer: Developer,
}

/// Most defaults could not be made out in so small a picture. `progress` runs from 0 to 1.
fn showing_off(name: &str, progress: f64) -> Vec<(Uniform, [f64; 4])> {
    let swell = 0.3 + 0.7 * (progress * std::f64::consts::PI).sin();
    let values: &[(&str, f64)] = match name {
        "chromatic" => &[("power", 0.06 * swell)],
        "circleBlur" => &[("size", 5.0 * swell)],
        "fisheye" => &[("power", -0.2 * swell)],
        "glitch" => &[("power", 0.15 * swell), ("rate", 1.0), ("colorRate", 0.02)],
        "noise" => &[("seed", progress * 100.0), ("power", 0.05)],
        "pixel" => &[("size", 8.0 * swell)],
        "radialBlur" => &[("power", 0.02 * swell), ("sampleCount", 12.0)],
        "shockwave" => &[("progress", 0.05 + 0.4 * progress)],
        "vignette" => &[("extend", 0.9 * swell)],
        _ => &[],
    };
    let value = |&(name, number): &(&str, f64)| {
        (
            Uniform::new(name, UniformKind::Number),
            [number, 0.0, 0.0, 0.0],
        )
    };
    values.iter().map(value).collect()
}

fn offers(chart: &Chart, progress: f64) -> Vec<Shading> {
    let files: BTreeSet<String> = chart
        .extra
        .effects
        .iter()
        .filter_map(|effect| effect.shader_file())
        .collect();
    let custom = files
        .into_iter()
        .filter_map(|file| Some((Some(chart.shader(&file)?.clone()), file)));
    let built_in = BUILT_IN
        .iter()
        .map(|built_in| (None, built_in.name.to_owned()));
    let shading = |(custom, name): (_, String)| Shading {
        values: showing_off(&name, progress),
        name,
        custom,
        is_global: true,
    };
    built_in
        .chain(custom.take(MOST_CUSTOM))
        .map(shading)
        .collect()
}

impl Picker {
    pub(crate) fn is_working(&self) -> bool {
        self.developer.picture(0).is_none() && self.developer.is_working()
    }

    /// Orders the next thumbnails of this frame.
    pub(crate) fn develop(&mut self, context: &Context, host: &Host, screen: &Screen) {
        let frame = (context.input(|input| input.time) * FRAMES_PER_SECOND).floor();
        let progress = (frame / FRAMES_PER_SECOND / CYCLE_SECONDS).fract();
        let takes = offers(screen.chart, progress)
            .into_iter()
            .map(|shading| vec![shading]);
        let width = f64::from(TILE_WIDTH * context.pixels_per_point());
        let shape = screen.scene.screen_size;
        let size = [width, width * shape.y / shape.x].map(|side| (side.round() as u32).max(1));
        self.developer.collect(context);
        self.developer
            .show(context, host.waker, screen, size, takes.collect());
        context.request_repaint_after_secs(FRAMES_PER_SECOND.recip() as f32);
    }

    /// `aspect` is the screen's width over its height. Returns whether the dialog stays open.
    pub(crate) fn show(
        &self,
        context: &Context,
        state: &mut ChartState,
        host: &mut Host,
        aspect: f32,
    ) -> bool {
        let width = COLUMNS as f32 * (TILE_WIDTH + GAP) - GAP;
        let outcome = dialog::modal(context, "effect picker", width, |ui| {
            dialog::title_ui(ui, &tr!("chart-add-effect-title"));
            let mut chosen = None;
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, GAP);
                for (index, shading) in offers(state.chart(), 0.0).into_iter().enumerate() {
                    if tile_ui(ui, &shading, self.developer.picture(index), aspect) {
                        let slash = if shading.custom.is_some() { "/" } else { "" };
                        chosen = Some(Choice::Shader(format!("{slash}{}", shading.name)));
                    }
                }
            });
            ui.add_space(4.0);
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().button_padding = vec2(12.0, 6.0);
                let commands = [
                    EffectCommand::NewShader.command(),
                    EffectCommand::AddShader.command(),
                    EffectCommand::AddVideo.command(),
                ];
                for command in commands {
                    if ui.button(command.label()).clicked() {
                        chosen = Some(Choice::Command(command));
                    }
                }
                let from_right = egui::Layout::right_to_left(egui::Align::Center);
                ui.with_layout(from_right, |ui| ui.button(tr!("cancel")).clicked())
                    .inner
            };
            let is_cancelled = ui.horizontal(buttons).inner;
            match chosen {
                Some(choice) => Outcome::Chosen(choice),
                None if is_cancelled => Outcome::Cancelled,
                None => Outcome::StillOpen,
            }
        });
        match outcome {
            Outcome::StillOpen => return true,
            Outcome::Cancelled => {}
            Outcome::Chosen(Choice::Shader(name)) => {
                report(host, effects::add_shader(state, &name, None));
            }
            Outcome::Chosen(Choice::Command(command)) => host.run(command),
        }
        false
    }
}

/// Returns whether it was clicked.
fn tile_ui(ui: &mut Ui, shading: &Shading, picture: Option<TextureId>, aspect: f32) -> bool {
    let theme = Theme::of(ui);
    let built_in = BuiltIn::named(&shading.name).filter(|_| shading.custom.is_none());
    let name = built_in.map_or_else(|| shading.name.clone(), BuiltIn::label);
    let size = vec2(TILE_WIDTH, (TILE_WIDTH / aspect).round() + CAPTION_HEIGHT);
    let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let is_lit = response.hovered() || response.has_focus();
    let (thumbnail, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        RADIUS,
        if is_lit { theme.hover } else { theme.control },
    );
    painter.rect_filled(thumbnail, 0, Color32::BLACK);
    if let Some(picture) = picture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(picture, thumbnail, whole, Color32::WHITE);
    }
    if is_lit {
        painter.rect_stroke(rect, RADIUS, (2.0, theme::accent(ui)), StrokeKind::Outside);
    }
    paint_truncated(
        ui,
        caption.shrink2(vec2(8.0, 0.0)),
        Align2::LEFT_CENTER,
        &name,
        theme.text_strong,
    );
    if let Some(built_in) = built_in {
        response = response.on_hover_text(built_in.summary());
    }
    response.clicked()
}
