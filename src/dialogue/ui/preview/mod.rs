//! The dialogue as the player reads it, with the state that it depends on and the playthroughs that
//! are saved.

mod language;
mod saved;
mod story;
mod variables;

use egui::{Align, Context, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui, vec2};

use crate::audio::Output;
use crate::commands::CommandState;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::playback::Prompt;
use crate::dialogue::playback::effects::Effect;
use crate::dialogue::playback::speaker::Speaker;
use crate::document::{ObjectId, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

crate::commands! {
    pub(super) enum PlayCommand {
        [
            FromSelection = ("dialogue-play-from", ["P"], ICON_PLAY_ARROW),
            Continue = ("dialogue-continue", ["Space"], ICON_SKIP_NEXT),
            StepBack = ("dialogue-step-back", ["Shift+Space"], ICON_SKIP_PREVIOUS),
            Restart = ("dialogue-restart", ["R"], ICON_REPLAY),
        ],
        [Save = ("dialogue-save-playthrough", [], ICON_BOOKMARK_ADD)],
    }
}

impl PlayCommand {
    pub fn state(self, state: &DialogueState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::FromSelection => state.selected_node().is_some(),
            Self::Continue => state.scene().prompt == Prompt::Continue,
            Self::StepBack => state.scene().can_step_back(),
            Self::Restart | Self::Save => !state.outline().nodes.is_empty(),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Play,
    Variables,
    Saved,
}

#[derive(Default)]
pub(super) struct PreviewPanel {
    page: Page,
    /// Made when the first sound is to be heard.
    speaker: Option<Speaker>,
}

impl PreviewPanel {
    pub fn is_busy(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_loading)
    }

    /// Lets the latest step unfold, and plays the sounds that it fires.
    pub fn update(&mut self, context: &Context, state: &mut DialogueState, host: &mut Host) {
        let seconds = f64::from(context.input(|input| input.stable_dt.min(0.1)));
        let performance = state.performance_mut();
        let fired = performance.advance(seconds);
        if let Some(speaker) = &mut self.speaker {
            speaker.follow_settings(&host.environment.sound);
        }
        for action in fired.iter().flat_map(|(_, firing)| &firing.actions) {
            if host.is_active
                && let Some(Effect::Sound(file)) = Effect::of(action)
            {
                self.speaker
                    .get_or_insert_with(|| Speaker::new(Output::of(host.environment)))
                    .play(host.path, &file, host.waker);
            }
        }
        for problem in self.speaker.iter_mut().flat_map(Speaker::update) {
            host.toast(Severity::Warning, problem.message);
        }
        if !performance.is_over() {
            context.request_repaint();
        }
    }

    pub fn run(&mut self, command: PlayCommand, state: &mut DialogueState) {
        if self.page == Page::Saved {
            self.page = Page::Play;
        }
        match command {
            PlayCommand::FromSelection => {
                self.restart(state.selected_node().map(|node| node.id), state);
            }
            PlayCommand::Continue => state.turn_page(),
            PlayCommand::StepBack => state.step_back(),
            PlayCommand::Restart => self.restart(None, state),
            PlayCommand::Save => {
                state.save_playthrough();
                self.page = Page::Saved;
            }
        }
    }

    fn restart(&mut self, start: Option<ObjectId>, state: &mut DialogueState) {
        if let Some(speaker) = &mut self.speaker {
            speaker.stop();
        }
        state.restart(start);
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        if state.outline().nodes.is_empty() {
            return controls::empty_state(
                ui,
                icons::ICON_FORUM.codepoint,
                &tr!("dialogue-nothing-to-play"),
            );
        }
        Panel::top("player bar")
            .frame(Frame::new().inner_margin(4))
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.bar_ui(ui, state, host)));
        if self.page == Page::Play && !state.scene().assigned.is_empty() {
            Panel::bottom("variables")
                .frame(Frame::new().inner_margin(Margin::symmetric(8, 3)))
                .resizable(false)
                .show(ui, |ui| variables::strip_ui(ui, state));
        }
        let frame = Frame::new().inner_margin(Margin {
            top: 0,
            ..Margin::same(8)
        });
        ScrollArea::vertical()
            .id_salt(self.page)
            .auto_shrink(false)
            .stick_to_bottom(self.page == Page::Play)
            .show(ui, |ui| frame.show(ui, |ui| self.page_ui(ui, state, host)));
    }

    fn page_ui(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        match self.page {
            Page::Play => {
                if let Some(place) = story::log_ui(ui, state.scene()) {
                    state.show_place(place);
                }
                story::step_ui(ui, state);
            }
            Page::Variables => {
                story::step_ui(ui, state);
                variables::show(ui, state);
            }
            Page::Saved => {
                if let Some(chosen) = saved::show(ui, state, host) {
                    state.load_playthrough(&chosen);
                    self.page = Page::Play;
                }
                return;
            }
        }
        if let Some(offer) = story::prompt_ui(ui, &state.scene().prompt, host) {
            state.choose(&offer);
            ui.request_repaint();
        }
    }

    fn bar_ui(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        ui.spacing_mut().item_spacing.x = 4.0;
        controls::buttons_for(
            ui,
            host,
            &[PlayCommand::Restart, PlayCommand::StepBack],
            |command| command.state(state),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (page, icon, key) in [
                (Page::Saved, icons::ICON_BOOKMARKS, "dialogue-play-saved"),
                (Page::Variables, icons::ICON_TUNE, "dialogue-play-state"),
            ] {
                let is_on = self.page == page;
                if controls::icon_button(ui, icon.codepoint, &tr!(key), CommandState::Toggle(is_on))
                    .clicked()
                {
                    self.page = if is_on { Page::Play } else { page };
                }
            }
            language::picker_ui(ui, state);
            if let Some(placed) = state.scene().node.and_then(|node| state.board().card(node)) {
                let place =
                    RichText::new(tr!("dialogue-play-place", name = &placed.card.node.name));
                ui.add(Label::new(place.color(Theme::of(ui).text_weak)).truncate());
            }
        });
    }
}
