//! Work that takes minutes and belongs to no tab, so that it goes on when its tab is closed. The
//! status bar shows each with its progress and a button to cancel it.

use std::time::Duration;

use egui::{Label, ProgressBar, RichText, Ui};

use super::theme::{self, Theme};
use super::{controls, icons};
use crate::document::Severity;
use crate::document::job::Job;
use crate::document::progress::Progress;
use crate::tr;

const BETWEEN_UPDATES: Duration = Duration::from_millis(500);
const BAR_SIZE: egui::Vec2 = egui::vec2(96.0, 6.0);
const MOST_TITLE_WIDTH: f32 = 220.0;

/// What a task tells the user when it ends.
pub type Messages = Vec<(Severity, String)>;

pub struct LongTask {
    /// Such as "Exporting song.mp4".
    pub title: String,
    pub progress: Progress,
    pub job: Job<Messages>,
}

/// The window has one, in [`Shared`](super::editor::Shared).
#[derive(Default)]
pub struct LongTasks(Vec<LongTask>);

impl LongTasks {
    pub fn add(&mut self, task: LongTask) {
        self.0.push(task);
    }

    /// Once a frame: lets go of the tasks that have ended, and gives their messages.
    pub(crate) fn take_messages(&mut self) -> Messages {
        let mut messages = Vec::new();
        self.0.retain(|task| {
            let Some(ended) = task.job.poll() else {
                return true;
            };
            messages.extend(ended.unwrap_or_else(|crash| vec![(Severity::Error, crash.message)]));
            false
        });
        messages
    }

    /// `ui` runs from right to left.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.0.retain(|task| {
            ui.request_repaint_after(BETWEEN_UPDATES);
            let is_cancelled = ui.scope(|ui| task_ui(ui, task)).inner;
            !is_cancelled
        });
    }
}

/// Returns whether it was cancelled.
fn task_ui(ui: &mut Ui, task: &LongTask) -> bool {
    let small = |text: &str| RichText::new(text).size(12.0);
    ui.spacing_mut().item_spacing.x = 8.0;
    let cancel = tr!("task-cancel", task = task.title.as_str());
    let is_cancelled = controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &cancel);
    ui.label(small(&task.progress.summary()).weak());
    ui.visuals_mut().extreme_bg_color = Theme::of(ui).border_strong;
    ui.add(
        ProgressBar::new(task.progress.share() as f32)
            .desired_width(BAR_SIZE.x)
            .desired_height(BAR_SIZE.y)
            .fill(theme::accent(ui)),
    );
    let room = egui::vec2(MOST_TITLE_WIDTH, ui.available_height());
    ui.allocate_ui(room, |ui| ui.add(Label::new(small(&task.title)).truncate()));
    is_cancelled
}
