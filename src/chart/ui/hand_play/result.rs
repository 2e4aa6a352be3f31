//! The result of a play: the score, and how early or late the hits were.

use egui::{
    Align, Align2, Context, FontId, Layout, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};

use crate::chart::editing::hand_play::Outcome as Played;
use crate::chart::judging::{BAD_SECONDS, Judgement, PERFECT_SECONDS, Tally};
use crate::chart::playback::scene::Streak;
use crate::chart::ui::ACCENT;
use crate::chart::ui::colours::judgement_hue;
use crate::chart::ui::labels::{error_text, judgement_name};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, modal};
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};
use crate::widgets::{controls, fonts};

const WIDTH: f32 = 460.0;
const SCORE_SIZE: f32 = 32.0;
const GRADE_SIZE: f32 = 44.0;
const COUNT_SIZE: f32 = 18.0;
const HISTOGRAM_HEIGHT: f32 = 72.0;
const SCALE_HEIGHT: f32 = 18.0;
/// Each covers 10 ms.
const BIN_COUNT: usize = 44;

pub(super) enum Choice {
    PlayAgain,
    TakeOffset,
}

pub(super) fn show(context: &Context, played: &Played, offset_ms: Option<f64>) -> Outcome<Choice> {
    modal(context, "play result", WIDTH, |ui| {
        theme::set_accent(ui.style_mut(), ACCENT);
        let tally = if played.finished_rounds > 0 {
            played.tally
        } else {
            played.tally.so_far()
        };
        score_ui(ui, played, &tally);
        ui.separator();
        counts_ui(ui, &tally);
        if let Some(mean) = played.mean_error() {
            controls::section_heading(ui, &tr!("hand-timing"));
            histogram_ui(ui, &played.errors, mean);
            ui.label(tr!(
                "hand-mean",
                count = played.errors.len(),
                error = error_text(mean)
            ));
        }
        if offset_ms.is_some() {
            ui.label(RichText::new(tr!("hand-offset-advice")).small().weak());
        }
        let offer = offset_ms.map(|offset| {
            let label = tr!("hand-take-offset", offset = offset.to_string());
            (label, Outcome::Chosen(Choice::TakeOffset))
        });
        // Enter may be one of the keys that the player was striking, so it only closes this.
        let buttons = [
            (tr!("close"), Outcome::Cancelled),
            (tr!("hand-again"), Outcome::Chosen(Choice::PlayAgain)),
        ];
        buttons_ui(ui, buttons.into_iter().chain(offer))
    })
}

fn score_ui(ui: &mut Ui, played: &Played, tally: &Tally) {
    let theme = Theme::of(ui);
    let is_finished = played.finished_rounds > 0;
    let is_all_judged = tally.judged() == tally.total;
    let remark = match tally.streak() {
        _ if !is_finished => tr!(
            "hand-stopped",
            judged = tally.judged(),
            total = played.tally.total
        ),
        _ if !is_all_judged => tr!("hand-after-song", count = tally.total - tally.judged()),
        _ if played.finished_rounds > 1 => tr!("hand-rounds", count = played.finished_rounds),
        Streak::AllPerfect => tr!("hand-all-perfect"),
        Streak::FullCombo => tr!("hand-full-combo"),
        Streak::Broken => tr!("hand-finished", count = tally.total),
    };
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let score = RichText::new(format!("{:07}", tally.points()));
            ui.label(
                score
                    .font(fonts::strong(SCORE_SIZE))
                    .color(theme.text_strong),
            );
            ui.weak(remark);
        });
        if is_finished {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let grade = RichText::new(tally.grade()).font(fonts::strong(GRADE_SIZE));
                ui.label(grade.color(theme::accent(ui)));
            });
        }
    });
}

fn counts_ui(ui: &mut Ui, tally: &Tally) {
    let theme = Theme::of(ui);
    let judged = Judgement::ALL.map(|judgement| {
        let colour = theme.hue(judgement_hue(judgement));
        (
            judgement_name(judgement),
            tally.count(judgement).to_string(),
            colour,
        )
    });
    let accuracy = tr!(
        "percent",
        percent = format!("{:.2}", 100.0 * tally.accuracy())
    );
    let others = [
        (
            tr!("hand-best-combo"),
            tally.best_combo.to_string(),
            theme.text_weak,
        ),
        (tr!("hand-accuracy"), accuracy, theme.text_weak),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        let width = ui.available_width() / (judged.len() + others.len()) as f32;
        for (name, value, colour) in judged.into_iter().chain(others) {
            ui.allocate_ui_with_layout(vec2(width, 40.0), Layout::top_down(Align::Min), |ui| {
                ui.set_min_width(width);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let name = ui.label(RichText::new(name).small().color(colour));
                let value = RichText::new(value)
                    .size(COUNT_SIZE)
                    .color(theme.text_strong);
                ui.label(value).labelled_by(name.id);
            });
        }
    });
}

/// Early hits are at the left. The Perfect window is shaded, and a line marks the mean.
fn histogram_ui(ui: &mut Ui, errors: &[f64], mean: f64) {
    let theme = Theme::of(ui);
    let size = vec2(ui.available_width(), HISTOGRAM_HEIGHT + SCALE_HEIGHT);
    let (whole, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("hand-histogram")));
    let plot = whole.with_max_y(whole.bottom() - SCALE_HEIGHT);
    let share = |error: f64| (0.5 + error / (2.0 * BAD_SECONDS)).clamp(0.0, 1.0) as f32;
    let x = |error: f64| plot.left() + share(error) * plot.width();
    let painter = ui.painter();
    painter.rect_filled(plot, theme::RADIUS, theme.canvas);
    let perfect = Rect::from_x_y_ranges(x(-PERFECT_SECONDS)..=x(PERFECT_SECONDS), plot.y_range());
    painter.rect_filled(perfect, 0, theme.text_weak.gamma_multiply(0.3));
    painter.vline(x(0.0), plot.y_range(), (1.0, theme.border_strong));

    let mut bins = [0_usize; BIN_COUNT];
    for &error in errors {
        bins[((share(error) * BIN_COUNT as f32) as usize).min(BIN_COUNT - 1)] += 1;
    }
    let fullest = bins.into_iter().max().unwrap_or(0).max(1);
    let width = plot.width() / BIN_COUNT as f32;
    for (index, count) in bins.into_iter().enumerate().filter(|(_, count)| *count > 0) {
        let height = ((plot.height() - 8.0) * count as f32 / fullest as f32).max(2.0);
        let corner = pos2(
            plot.left() + index as f32 * width + 1.0,
            plot.bottom() - height,
        );
        let bar = Rect::from_min_size(corner, vec2(width - 2.0, height));
        painter.rect_filled(bar, 1, theme::accent(ui));
    }
    painter.vline(x(mean), plot.y_range(), (1.5, theme.text_strong));

    let milliseconds = |seconds: f64| format!("{:+.0}", seconds * 1000.0);
    for (error, align, text) in [
        (-BAD_SECONDS, Align2::LEFT_BOTTOM, tr!("hand-scale-early")),
        (
            -PERFECT_SECONDS,
            Align2::CENTER_BOTTOM,
            milliseconds(-PERFECT_SECONDS),
        ),
        (0.0, Align2::CENTER_BOTTOM, "0".to_owned()),
        (
            PERFECT_SECONDS,
            Align2::CENTER_BOTTOM,
            milliseconds(PERFECT_SECONDS),
        ),
        (BAD_SECONDS, Align2::RIGHT_BOTTOM, tr!("hand-scale-late")),
    ] {
        let font = FontId::proportional(SMALL_TEXT_SIZE);
        painter.text(
            pos2(x(error), whole.bottom()),
            align,
            text,
            font,
            theme.text_weak,
        );
    }
}
