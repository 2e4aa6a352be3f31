//! Playing by hand: its commands, the bar under the screen, and the result.

mod input;
mod result;

use egui::{Align, Context, Event, Key, Label, Layout, Pos2, Rect, RichText, Ui};
use glam::DVec2;

use self::input::Catcher;
use self::result::Choice;
use super::colours::judgement_hue;
use super::commands::{StateCommand, report};
use super::labels::{error_text, judgement_name};
use crate::chart::editing::ChartState;
use crate::chart::editing::hand_play::{self, Excerpt};
use crate::chart::judging::Run;
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::dialog::{Outcome, is_pressed};
use crate::widgets::editor::Host;
use crate::widgets::theme::{BAR_HEIGHT, Theme};

crate::commands! {
    pub(crate) enum HandCommand {
        [
            FromPlayhead = ("chart-hand-from-playhead", ["F5"], ICON_SPORTS_ESPORTS),
            FromStart = ("chart-hand-from-start", ["Ctrl+F5"], ICON_TOUCH_APP),
            Loop = ("chart-hand-loop", ["Shift+F5"], ICON_REPEAT_ON),
            ShowResult = ("chart-hand-result", [], ICON_SCOREBOARD),
            ClearMarks = ("chart-hand-clear", [], ICON_LAYERS_CLEAR),
        ],
    }
}

impl StateCommand for HandCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let is_ready =
            !state.player.is_loading() && state.playback().is_complete_for(state.chart());
        CommandState::enabled_if(match self {
            Self::FromPlayhead | Self::FromStart => is_ready,
            Self::Loop => is_ready && state.player.loop_range().is_some(),
            Self::ShowResult | Self::ClearMarks => state.hand_play.outcome().is_some(),
        })
    }
}

#[derive(Default)]
pub(crate) struct HandPanel {
    catcher: Catcher,
    /// The part of the window in which a click is a touch. `None` until play is first drawn.
    screen: Option<Rect>,
    shows_result: bool,
}

impl HandPanel {
    /// `aspect` is that of the screen to play on.
    pub(crate) fn run(
        &mut self,
        command: HandCommand,
        aspect: f64,
        context: &Context,
        state: &mut ChartState,
        host: &mut Host,
    ) {
        let excerpt = match command {
            HandCommand::FromPlayhead => Some(Excerpt::onwards_from(state.player.seconds())),
            HandCommand::FromStart => Some(Excerpt::WHOLE),
            HandCommand::Loop => {
                let span = state.player.loop_range();
                span.map(|span| Excerpt {
                    span,
                    repeats: true,
                })
            }
            HandCommand::ShowResult => {
                self.shows_result = true;
                None
            }
            HandCommand::ClearMarks => {
                state.hand_play.forget_outcome();
                None
            }
        };
        if let Some(excerpt) = excerpt {
            self.start(excerpt, aspect, context, state, host);
        }
    }

    fn start(
        &mut self,
        excerpt: Excerpt,
        aspect: f64,
        context: &Context,
        state: &mut ChartState,
        host: &mut Host,
    ) {
        *self = Self::default();
        context.memory_mut(egui::Memory::stop_text_input);
        let now = context.input(|input| input.time);
        report(host, hand_play::start(state, excerpt, aspect, now));
        context.request_repaint();
    }

    /// Takes the events that are play, before the window gives each a frame of its own.
    pub(crate) fn catch(&mut self, events: &mut Vec<Event>, state: &ChartState) {
        if state.hand_play.run().is_some() {
            self.catcher
                .catch(events, self.screen.unwrap_or(Rect::EVERYTHING));
        }
    }

    /// Once a frame, after the playhead has moved. `place_of` gives a point's place on the screen.
    pub(crate) fn update(
        &mut self,
        context: &Context,
        state: &mut ChartState,
        place_of: impl Fn(Pos2) -> DVec2,
    ) {
        if state.hand_play.run().is_none() {
            return;
        }
        self.shows_result |= hand_play::advance(state, &self.catcher.take(place_of));
        // A window that is left hears no more of its keys, not even that they were let go.
        let is_left = context.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if is_left || is_pressed(context, Key::Escape) {
            self.shows_result |= hand_play::stop(state);
        }
    }

    /// `ui` fills the bar along the bottom of the window.
    pub(crate) fn bar_ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let window = ui.content_rect();
        self.screen = Some(window.with_max_y(window.bottom() - BAR_HEIGHT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            if ui.button(tr!("hand-stop")).clicked() {
                self.shows_result |= hand_play::stop(state);
                ui.request_repaint();
            }
            if let Some(run) = state.hand_play.run() {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    latest_ui(ui, run);
                });
            }
        });
    }

    pub(crate) fn result_ui(
        &mut self,
        context: &Context,
        aspect: f64,
        state: &mut ChartState,
        host: &mut Host,
    ) {
        let Some(outcome) = state.hand_play.outcome().filter(|_| self.shows_result) else {
            return;
        };
        let excerpt = outcome.excerpt;
        match result::show(context, outcome, hand_play::offered_offset_ms(state)) {
            Outcome::StillOpen => return,
            Outcome::Cancelled => state.player.end_long_sounds(),
            Outcome::Chosen(Choice::TakeOffset) => {
                state.player.end_long_sounds();
                hand_play::take_offered_offset(state);
            }
            Outcome::Chosen(Choice::PlayAgain) => self.start(excerpt, aspect, context, state, host),
        }
        self.shows_result = false;
    }
}

/// The latest judgement or, before the first, how to play.
fn latest_ui(ui: &mut Ui, run: &Run) {
    ui.add_space(8.0);
    if run.rate() != 1.0 {
        ui.weak(tr!("chart-rate-value", rate = run.rate().to_string()));
    }
    let Some((_, mark)) = run.marks().last() else {
        ui.add(Label::new(RichText::new(tr!("hand-advice")).weak()).truncate());
        return;
    };
    let colour = Theme::of(ui).hue(judgement_hue(mark.judgement));
    ui.colored_label(colour, judgement_name(mark.judgement));
    if let Some(error) = mark.error_seconds {
        ui.label(error_text(error));
    }
}
