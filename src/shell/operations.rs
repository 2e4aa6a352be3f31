//! Runs the editors' [large operations](crate::document::operation), one at a time, and shows the
//! card with the progress bar.
//!
//! While one runs, the window draws but holds back everything that could act on the document:
//! input, requests, saves and outside changes. They follow in their order once it has ended.

use std::ops::ControlFlow;

use egui::accesskit::Action;
use egui::{
    Align, Align2, Area, Color32, Context, CursorIcon, Event, Frame, Id, Key, Label, LayerId,
    Layout, Order, PointerButton, Pos2, RawInput, Rect, RichText, Sense, Ui, vec2,
};

use super::open_document::OpenDocument;
use super::tab::{Tab, TabId};
use super::workspace::Workspace;
use crate::document::Severity;
use crate::document::job::discard;
use crate::document::operation::Operation;
use crate::tr;
use crate::widgets::fonts;
use crate::widgets::theme::{self, Hue, Theme};

/// Work that ends sooner than this shows no card, and an Escape is not meant for it.
const UNSEEN_SECONDS: f64 = 0.25;
/// The card needs no more frames than this, and the operation needs the processor.
const FRAME_SECONDS: f32 = 1.0 / 30.0;
/// The window darkens slowly, so that work which ends just after the card appears gives no flash.
const DIMMING_SECONDS: f64 = 0.6;
const MOST_DIMMING: f64 = 100.0;
const CARD_WIDTH: f32 = 320.0;
const BAR_HEIGHT: f32 = 6.0;
/// How long the mark of a bar that has no share to show takes to cross it.
const SWEEP_SECONDS: f64 = 1.2;
const SWEEP_SHARE: f32 = 0.3;

#[derive(Default)]
pub struct Operations {
    running: Option<Running>,
}

struct Running {
    operation: Operation,
    tab: TabId,
    accent: Hue,
    /// Of the document when its working copy was made.
    version: u64,
    /// When the card appears, in seconds on the window's clock.
    shown_from: f64,
    /// egui is given no input meanwhile, so the card follows the pointer by itself.
    pointer: Option<Pos2>,
    cancel_button: Option<(Id, Rect)>,
}

fn document_in(workspace: &mut Workspace, tab: TabId) -> Option<&mut OpenDocument> {
    workspace.tabs.get_mut(&tab).and_then(Tab::document_mut)
}

impl Operations {
    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The tab whose document must be left alone.
    pub(crate) fn tab(&self) -> Option<TabId> {
        Some(self.running.as_ref()?.tab)
    }

    /// Passes on the reports of finished operations, and starts one that waits. It gives `Break`
    /// while one runs.
    pub(crate) fn attend(
        &mut self,
        workspace: &mut Workspace,
        context: &Context,
    ) -> ControlFlow<()> {
        let Workspace { tabs, services, .. } = workspace;
        for (&id, tab) in tabs.iter_mut() {
            let Some(open) = tab.document_mut() else {
                continue;
            };
            let (version, accent) = (open.editor.document().version(), open.kind.accent);
            let Some(state) = open.editor.operable() else {
                continue;
            };
            for report in state.take_reports() {
                if let Some(note) = report.note {
                    services.toast(Severity::Note, note);
                }
                if let Some(text) = report.copied {
                    context.copy_text(text);
                }
            }
            if self.running.is_none()
                && let Some(operation) = state.start(&services.waker)
            {
                self.running = Some(Running {
                    operation,
                    tab: id,
                    accent,
                    version,
                    shown_from: context.input(|input| input.time) + UNSEEN_SECONDS,
                    pointer: None,
                    cancel_button: None,
                });
                context.request_repaint();
            }
        }
        match self.running {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    /// Hands a finished operation to its editor.
    pub(crate) fn update(&mut self, workspace: &mut Workspace, context: &Context) {
        let polled = (self.running.as_ref()).and_then(|running| running.operation.poll());
        let Some(result) = polled else { return };
        let Some(running) = self.running.take() else {
            return;
        };
        context.request_repaint();
        let Some(open) = document_in(workspace, running.tab) else {
            return;
        };
        let is_unchanged = open.editor.document().version() == running.version;
        let failure = match (result, open.editor.operable()) {
            (Ok(finished), Some(state)) if is_unchanged => return state.conclude(finished),
            (Ok(finished), _) => {
                discard(finished);
                tr!("operation-overtaken")
            }
            (Err(crash), _) => tr!("operation-failed", cause = crash.message),
        };
        open.cancel_gesture();
        workspace.services.toast(Severity::Error, failure);
    }

    /// The index of the first event that asks to cancel: Escape, or a press of the card's button.
    pub(crate) fn find_cancellation(
        &mut self,
        context: &Context,
        input: &RawInput,
    ) -> Option<usize> {
        let running = self.running.as_mut()?;
        let now = input
            .time
            .unwrap_or_else(|| context.input(|input| input.time));
        let is_shown = now >= running.shown_from;
        let button = running.cancel_button;
        input.events.iter().position(|event| match event {
            Event::PointerMoved(position) => {
                running.pointer = Some(*position);
                false
            }
            Event::Key {
                key: Key::Escape,
                pressed: true,
                ..
            } => is_shown,
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => button.is_some_and(|(_, rect)| rect.contains(*pos)),
            Event::AccessKitActionRequest(request) => {
                request.action == Action::Click
                    && button.is_some_and(|(id, _)| id.accesskit_id() == request.target_node)
            }
            _ => false,
        })
    }

    pub(crate) fn cancel(&mut self, workspace: &mut Workspace) {
        let Some(running) = self.running.take() else {
            return;
        };
        // The operation may be the end of a drag, whose outline is still showing.
        if let Some(open) = document_in(workspace, running.tab) {
            open.cancel_gesture();
        }
        let message = tr!("operation-cancelled");
        workspace.services.toast(Severity::Note, message);
        discard(running.operation);
    }

    pub(crate) fn show(&mut self, context: &Context) {
        let Some(running) = &mut self.running else {
            return;
        };
        let shown_seconds = context.input(|input| input.time) - running.shown_from;
        if shown_seconds < 0.0 {
            return context.request_repaint_after_secs(-shown_seconds as f32);
        }
        context.request_repaint_after_secs(FRAME_SECONDS);
        let dimming = MOST_DIMMING * (shown_seconds / DIMMING_SECONDS).min(1.0);
        let behind = LayerId::new(Order::Foreground, Id::unique("behind operation"));
        context.layer_painter(behind).rect_filled(
            context.content_rect(),
            0.0,
            Color32::from_black_alpha(dimming as u8),
        );
        // Frames may be few while the processor is busy, and a card half faded in cannot be read.
        let area = Area::new(Id::unique("operation"))
            .fade_in(false)
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0));
        area.show(context, |ui| {
            theme::in_accent(ui, running.accent, |ui| {
                let frame = Frame::window(ui.style()).inner_margin(20);
                frame.show(ui, |ui| running.card_ui(ui, shown_seconds));
            });
        });
    }
}

impl Running {
    fn card_ui(&mut self, ui: &mut Ui, shown_seconds: f64) {
        let Operation {
            title, progress, ..
        } = &self.operation;
        theme::style_dialog(ui);
        ui.set_width(CARD_WIDTH);
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.spacing_mut().button_padding = vec2(12.0, 6.0);
        ui.set_cursor_icon(CursorIcon::Progress);
        let title = RichText::new(title.trim_end_matches('…'))
            .font(fonts::strong(14.0))
            .color(Theme::of(ui).text_strong);
        ui.add(Label::new(title).truncate());
        let share = progress.share() as f32;
        bar_ui(ui, share, shown_seconds);
        let status = if share > 0.0 {
            tr!("percent", percent = (share * 100.0).floor())
        } else {
            tr!("operation-working")
        };
        let row = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(vec2(CARD_WIDTH, 28.0), row, |ui| {
            let mut button = ui.button(tr!("cancel"));
            if self.pointer.is_some_and(|at| button.rect.contains(at)) {
                ui.set_cursor_icon(CursorIcon::Default);
                button = button.highlight();
            }
            self.cancel_button = Some((button.id, button.rect));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.weak(status));
        });
    }
}

/// With no share to show, a mark crosses the bar again and again.
fn bar_ui(ui: &mut Ui, share: f32, shown_seconds: f64) {
    let (track, response) = ui.allocate_exact_size(vec2(CARD_WIDTH, BAR_HEIGHT), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::ProgressIndicator,
            true,
            tr!("operation-progress"),
        )
    });
    let ends = if share > 0.0 {
        [0.0, share]
    } else {
        let end = (shown_seconds / SWEEP_SECONDS).fract() as f32 * (1.0 + SWEEP_SHARE);
        [end - SWEEP_SHARE, end]
    };
    let [left, right] = ends.map(|end| track.left() + track.width() * end.clamp(0.0, 1.0));
    let radius = BAR_HEIGHT / 2.0;
    let painter = ui.painter();
    painter.rect_filled(track, radius, Theme::of(ui).border_strong);
    let filled = track.with_min_x(left).with_max_x(right);
    painter.rect_filled(filled, radius, theme::accent(ui));
}
