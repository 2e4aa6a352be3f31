//! The panel beside the graph, with three pages: the outline of nodes, the speakers, and the
//! misspelt words.

mod nodes;
mod speakers;
mod spelling;

use egui::{Align, Layout, Ui, vec2};

use self::nodes::NodeList;
use self::spelling::SpellingList;
use super::form;
use super::speller::Speller;
use crate::commands::CommandState;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::outline::Outline;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::{controls, icons};

/// A story of so many nodes opens with its outline in view.
const LEAST_NODES_OUTLINED: usize = 40;

crate::commands! {
    pub(super) enum NavigatorCommand {
        [
            Outline = ("dialogue-show-outline", ["Ctrl+4"], ICON_TOC),
            Speakers = ("dialogue-show-speakers", ["Ctrl+5"], ICON_RECORD_VOICE_OVER),
            Spelling = ("dialogue-show-spelling", ["F7"], ICON_SPELLCHECK),
            PickDictionary = ("dialogue-pick-dictionary", [], ICON_DICTIONARY),
        ],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Outline,
    Speakers,
    Spelling,
}

pub(super) struct Navigator {
    page: Option<Page>,
    nodes: NodeList,
    spelling: SpellingList,
}

impl NavigatorCommand {
    fn page(self) -> Option<Page> {
        match self {
            Self::Outline => Some(Page::Outline),
            Self::Speakers => Some(Page::Speakers),
            Self::Spelling => Some(Page::Spelling),
            Self::PickDictionary => None,
        }
    }
}

impl Navigator {
    pub(crate) fn suiting(outline: &Outline) -> Self {
        Self {
            page: (outline.nodes.len() >= LEAST_NODES_OUTLINED).then_some(Page::Outline),
            nodes: NodeList::default(),
            spelling: SpellingList::default(),
        }
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.page.is_some()
    }

    pub fn state(&self, command: NavigatorCommand) -> CommandState {
        match command.page() {
            Some(page) => CommandState::Toggle(self.page == Some(page)),
            None => CommandState::Enabled,
        }
    }

    pub fn run(&mut self, command: NavigatorCommand, state: &mut DialogueState, host: &mut Host) {
        let Some(page) = command.page() else {
            let wanted = Wanted::File(vec!["dic"]);
            return host.requests.push(Request::Path(command.command(), wanted));
        };
        self.turn_to(Some(page).filter(|page| self.page != Some(*page)), state);
    }

    /// The filter ends with its page, since nothing else says that it is on.
    fn turn_to(&mut self, page: Option<Page>, state: &mut DialogueState) {
        self.page = page;
        state.speaker_filter = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        speller: &mut Speller,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal(|ui| {
            let pages = [
                NavigatorCommand::Outline,
                NavigatorCommand::Speakers,
                NavigatorCommand::Spelling,
            ];
            controls::buttons_for(ui, host, &pages, |command| self.state(command));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if form::button(ui, icons::ICON_CLOSE, "dialogue-navigator-close") {
                    self.turn_to(None, state);
                }
            });
        });
        match self.page {
            Some(Page::Outline) => self.nodes.show(ui, state),
            Some(Page::Speakers) => speakers::show(ui, state),
            Some(Page::Spelling) => self.spelling.show(ui, speller, state, host),
            None => {}
        }
    }
}
