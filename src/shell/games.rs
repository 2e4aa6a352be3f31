//! Hands unsaved dialogue, levels and charts to the games that use them, and shows such a game
//! beside their editors.

use std::collections::BTreeMap;
use std::path::Path;

use super::App;
use super::tab::{Tab, TabId};
use crate::document::job::Derived;
use crate::document::text::Text;
use crate::script::game::{Content, Draft, SharedDraft};

#[derive(Default)]
struct Published {
    /// Writing a large document out takes too long for a frame.
    text: Derived<Option<Text>>,
    draft: Option<SharedDraft>,
}

#[derive(Default)]
pub struct Games {
    published: BTreeMap<TabId, Published>,
    /// The latest tab of a script or a scene to have been in front.
    latest: Option<TabId>,
    /// A tab whose game uses the document in front.
    pub offered: Option<TabId>,
    pub prefers_own_preview: bool,
}

/// Its path, unless it is a script or a scene, whose editors see to this themselves.
fn content_path(tab: &Tab) -> Option<&Path> {
    tab.path.as_deref().filter(|_| {
        tab.document()
            .is_some_and(|own| !crate::script::FORMATS.contains(&own.format))
    })
}

impl App {
    pub(super) fn update_games(&mut self) {
        let (tabs, games) = (&self.workspace.tabs, &mut self.games);
        let active = self
            .workspace
            .active()
            .filter(|tab| tab.document().is_some());
        games.latest = active
            .filter(|tab| content_path(tab).is_none())
            .map(|tab| tab.id)
            .or(games.latest);
        let latest = games.latest.and_then(|id| tabs.get(&id));
        let player_of = |tab: &Tab| {
            let path = content_path(tab)?;
            latest
                .into_iter()
                .chain(tabs.values())
                .find(|other| other.document().is_some_and(|own| own.editor.plays(path)))
        };
        games.offered = active.and_then(player_of).map(|tab| tab.id);
        games
            .published
            .retain(|id, _| tabs.get(id).and_then(player_of).is_some());
        for (tab, document) in tabs
            .values()
            .filter_map(|tab| Some((tab, player_of(tab).and(tab.document())?.editor.document())))
        {
            let Published { text, draft } = games.published.entry(tab.id).or_default();
            let has_arrived =
                text.update(document.version(), &self.workspace.services.waker, || {
                    let snapshot = document.snapshot();
                    move || snapshot.text().ok().map(|text| Text::new(&text.into()))
                });
            if let Some(Ok(Some(text))) = text.latest().filter(|_| has_arrived) {
                let mut draft = draft
                    .get_or_insert_with(|| Draft::publish(Content::Code(text.clone())))
                    .borrow_mut();
                draft.set(Content::Code(text.clone()));
                draft.file.clone_from(&tab.path);
            }
        }
        let is_wanted = !games.prefers_own_preview && !self.session.panels.hides_side;
        self.workspace.services.shown_game = games.offered.filter(|_| is_wanted);
    }
}
