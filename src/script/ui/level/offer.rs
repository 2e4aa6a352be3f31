//! The preview of a level: the scenes that play it, and the offer to make one.

use std::path::PathBuf;

use egui::{Frame, RichText, ScrollArea, Ui};

use super::state::ViewerState;
use crate::commands::{Command, CommandState};
use crate::document::Severity;
use crate::document::job::Job;
use crate::script::level::scaffold::{Genre, Scaffold};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::{Host, Request};
use crate::widgets::{icons, theme};

crate::commands! {
    pub(super) enum OfferCommand {
        [
            Platformer = ("map-make-platformer", [], ICON_DIRECTIONS_RUN),
            TopDown = ("map-make-top-down", [], ICON_OPEN_WITH),
        ],
    }
}

impl OfferCommand {
    pub(super) const ALL: &[Self] = &[Self::Platformer, Self::TopDown];
}

#[derive(Default)]
pub(super) struct Offer {
    /// Gives the new scene's file, and the paths of all that was written.
    job: Option<Job<Result<(PathBuf, String), String>>>,
}

impl Offer {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn command_state(&self, state: &ViewerState) -> CommandState {
        CommandState::enabled_if(state.level().is_some() && self.job.is_none())
    }

    pub fn run(&mut self, command: OfferCommand, state: &ViewerState, host: &mut Host) {
        let genre = match command {
            OfferCommand::Platformer => Genre::Platformer,
            OfferCommand::TopDown => Genre::TopDown,
        };
        let Some((shown, level)) = state.shown.as_ref().zip(state.level().cloned()) else {
            return;
        };
        let (whereabouts, name, versions) = (
            shown.whereabouts.clone(),
            state.level_name.clone(),
            host.versions(),
        );
        self.job = Some(Job::spawn(host.waker, move |_| {
            let scaffold = Scaffold::plan(&whereabouts, &level, &name, genre);
            let paths: Vec<&str> = scaffold.files.iter().map(|(path, _)| &**path).collect();
            let written = paths.join(", ");
            Ok((scaffold.write(&versions)?, written))
        }));
    }

    pub fn update(&mut self, state: &mut ViewerState, host: &mut Host) {
        let Some(outcome) = Job::take_finished(&mut self.job) else {
            return;
        };
        match outcome.unwrap_or_else(|crash| Err(crash.message)) {
            Ok((scene, written)) => {
                host.toast(Severity::Note, tr!("map-scene-made", files = written));
                host.requests.push(Request::Open(scene));
                state.read_again();
            }
            Err(cause) => host.toast(Severity::Error, cause),
        }
    }

    pub fn ui(&self, ui: &mut Ui, state: &ViewerState, host: &mut Host) {
        let Some(shown) = state.shown.as_ref().filter(|_| state.level().is_some()) else {
            return controls::empty_state(ui, icons::ICON_MAP.codepoint, &tr!("map-offer-nothing"));
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(8).show(ui, |ui| {
                if !shown.scenes.is_empty() {
                    controls::section_heading(ui, &tr!("map-played-by"));
                }
                for path in &shown.scenes {
                    let icon = Some((icons::ICON_PLAY_ARROW.codepoint, theme::accent(ui)));
                    if (ListRow {
                        label: path,
                        icon,
                        ..ListRow::default()
                    })
                    .show(ui)
                    .clicked()
                    {
                        host.requests
                            .push(Request::Open(shown.whereabouts.root.join(path)));
                    }
                }
                controls::section_heading(ui, &tr!("map-offer-title"));
                ui.label(RichText::new(tr!("map-offer")).weak());
                ui.add_space(4.0);
                ui.horizontal_wrapped(|ui| {
                    for &command in OfferCommand::ALL {
                        let label = <&Command>::from(command).label();
                        if ui
                            .add_enabled(self.job.is_none(), egui::Button::new(label))
                            .clicked()
                        {
                            host.run(command);
                        }
                    }
                });
            });
        });
    }
}
