//! Hands unsaved dialogue, levels and charts to the games that use them, and shows such a game
//! beside their editors.

use std::collections::BTreeMap;
use std::path::Path;

use super::tab::{Tab, TabId};
use super::workspace::Workspace;
use crate::commands::Command;
use crate::document::AnyDocument;
use crate::document::job::{Derived, Waker};
use crate::document::text::Text;
use crate::script::editing::OpenGames;
use crate::script::playback::drafts::{Content, Draft, Drafts, SharedDraft};
use crate::script::ui::GameCommand;

/// A document that a game uses, as that game sees it.
#[derive(Default)]
struct Published {
    /// Made in the background, since writing a large document out takes too long for a frame.
    text: Derived<Option<Text>>,
    draft: Option<SharedDraft>,
}

impl Published {
    fn update(
        &mut self,
        path: &Path,
        document: &dyn AnyDocument,
        drafts: &mut Drafts,
        waker: &Waker,
    ) {
        let has_arrived = self.text.update(document.version(), waker, || {
            let snapshot = document.snapshot();
            move || snapshot.text().ok().map(|text| Text::new(&text.into()))
        });
        if has_arrived && let Some(Ok(Some(text))) = self.text.latest() {
            let draft = Draft::new(Content::Code(text.clone()));
            draft.borrow_mut().file = Some(path.to_owned());
            drafts.publish(&draft);
            self.draft = Some(draft);
        }
    }
}

#[derive(Default)]
pub struct Games {
    published: BTreeMap<TabId, Published>,
    /// The latest tab of a script or a scene to have been in front.
    latest: Option<TabId>,
    /// A tab whose game uses the document in front.
    offered: Option<TabId>,
    /// The user wants the document's own preview, even where a game is offered.
    pub prefers_own_preview: bool,
}

/// The tab's path, unless it holds a script or a scene, whose editors publish their own drafts.
fn content_path(tab: &Tab) -> Option<&Path> {
    let is_script = crate::script::FORMATS.contains(&tab.document()?.format);
    tab.path.as_deref().filter(|_| !is_script)
}

impl Games {
    /// Whether a game could show beside the document in front.
    pub(crate) fn is_offered(&self) -> bool {
        self.offered.is_some()
    }

    /// The commands whose keys work for a game that shows beside another kind of document. That
    /// document's own shortcuts come first.
    pub fn shortcuts(workspace: &Workspace) -> Option<&'static Command> {
        workspace.services.shown_game?;
        Some(GameCommand::Capture.command())
    }

    /// Once a frame. `has_room` is whether the preview panel is open.
    pub fn update(&mut self, workspace: &mut Workspace, has_room: bool) {
        let promised = workspace.promised_game;
        let Workspace { tabs, services, .. } = workspace;
        let tabs = &*tabs;
        let active = services.active_tab.and_then(|id| tabs.get(&id));
        if let Some(tab) = active
            && tab.document().is_some()
            && content_path(tab).is_none()
        {
            self.latest = Some(tab.id);
        }
        let latest = self.latest.and_then(|id| tabs.get(&id));
        let player_of = |tab: &Tab| {
            let path = content_path(tab)?;
            let plays = |other: &&Tab| {
                other
                    .document()
                    .is_some_and(|document| document.editor.plays(path))
            };
            let player = latest.into_iter().chain(tabs.values()).find(plays)?;
            Some(player.id)
        };
        self.offered = active.and_then(player_of).or_else(|| {
            let (beside, game) = promised?;
            tabs.get(&game)?.document()?;
            (services.active_tab == Some(beside)).then_some(game)
        });
        self.published
            .retain(|id, _| tabs.get(id).and_then(player_of).is_some());
        for tab in tabs.values().filter(|tab| player_of(tab).is_some()) {
            if let (Some(path), Some(open)) = (&tab.path, tab.document()) {
                let published = self.published.entry(tab.id).or_default();
                published.update(
                    path,
                    open.editor.document(),
                    &mut services.shared.get::<OpenGames>().drafts,
                    &services.waker,
                );
            }
        }
        services.shown_game = self
            .offered
            .filter(|_| has_room && !self.prefers_own_preview);
    }
}
