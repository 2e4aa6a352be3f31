//! Which panels show. Each kind of editor has a layout of its own, in which a panel opens when it
//! has something to say, until the user decides otherwise.
//!
//! Only the user's own choices are stored, so a better default reaches everyone who made none. A
//! panel that opens or closes by itself waits for a pause in the input. Search and the other pages
//! that lead from file to file belong to no layout.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::session::BottomPage;
use super::tab::{Content, Tab};
use crate::widgets::panes::{self, Sizes};

const WELCOME: &str = "welcome";
const PACK: &str = "pack";
/// For every tab that has nothing to preview.
const TEXT: &str = "text";

/// Names a layout in the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutName(pub &'static str);

impl Default for LayoutName {
    fn default() -> Self {
        Self(WELCOME)
    }
}

impl LayoutName {
    /// `None` while the tab is loading, until its kind is known.
    pub(crate) fn of(tab: &Tab) -> Option<Self> {
        Some(Self(match &tab.content {
            Content::Loading(_) => tab.drawn_kind()?.formats[0].id,
            Content::Welcome => WELCOME,
            Content::Pack(_) => PACK,
            Content::Failed(_) | Content::Media(_) => TEXT,
            Content::Document(open) if !open.editor.has_preview() => TEXT,
            Content::Document(open) => open.kind.formats[0].id,
        }))
    }

    pub(crate) fn has_preview(self) -> bool {
        ![WELCOME, PACK, TEXT].contains(&self.0)
    }
}

/// Whether the user has opened or closed each panel. `None` leaves it to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    files: Option<bool>,
    side: Option<bool>,
    bottom: Option<bool>,
    bottom_page: BottomPage,
}

/// What the window goes by where the user has made no choice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    pub layout: LayoutName,
    pub has_folder: bool,
    /// There is a document or a folder for the bottom panel's pages to be about.
    pub has_subject: bool,
    /// A game that uses the document in front could show beside it.
    pub has_game: bool,
    /// The page that has something to say about the document in front.
    pub news: Option<BottomPage>,
    /// The window is too small for the file tree, which gives way until it is asked for.
    pub lacks_width: bool,
    /// The same, for the bottom panel.
    pub lacks_height: bool,
}

/// Where the preview's own window was on the desktop, in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    /// Wayland does not tell.
    pub corner: Option<[f32; 2]>,
    pub size: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSettings {
    layouts: BTreeMap<String, Choices>,
    /// A page that stays open from one editor to the next, because its rows lead to other files or
    /// its script may run on any.
    travelling_page: Option<BottomPage>,
    pub sizes: Sizes,
    /// For all editors at once, or a change of tab would open and close a window.
    pub has_preview_window: bool,
    pub preview_window: Option<WindowPlace>,
    #[serde(skip)]
    situation: Situation,
    #[serde(skip)]
    has_asked_for_files: bool,
    #[serde(skip)]
    has_asked_for_bottom: bool,
    /// It stays so on the other pages, or their names would move from under the pointer.
    #[serde(skip)]
    was_bottom_tall: bool,
}

impl PanelSettings {
    /// Once a frame.
    pub(crate) fn follow(&mut self, situation: Situation) {
        self.has_asked_for_files &= situation.lacks_width;
        self.has_asked_for_bottom &= situation.lacks_height;
        self.was_bottom_tall &= situation.layout == self.situation.layout;
        self.was_bottom_tall |= self.travelling_page.is_some();
        self.situation = situation;
    }

    pub(crate) fn layout(&self) -> LayoutName {
        self.situation.layout
    }

    fn choices(&self) -> Choices {
        let chosen = self.layouts.get(self.layout().0);
        chosen.copied().unwrap_or_default()
    }

    fn choices_mut(&mut self) -> &mut Choices {
        let name = self.layout().0.to_owned();
        self.layouts.entry(name).or_default()
    }

    pub(crate) fn shows_files(&self) -> bool {
        let has_room = !self.situation.lacks_width || self.has_asked_for_files;
        has_room && self.choices().files.unwrap_or(self.situation.has_folder)
    }

    pub(crate) fn toggle_files(&mut self) {
        self.choices_mut().files = Some(!self.shows_files());
        self.has_asked_for_files = true;
    }

    /// For a folder that has just been opened, which the user wants to see in whatever editor.
    pub(crate) fn reveal_files(&mut self) {
        for choices in self.layouts.values_mut() {
            choices.files = choices.files.filter(|&is_shown| is_shown);
        }
    }

    pub(crate) fn shows_side(&self) -> bool {
        let has_game = self.situation.has_game && !self.has_preview_window;
        let has_content = self.layout().has_preview() || has_game;
        self.choices().side.unwrap_or(has_content)
    }

    pub(crate) fn toggle_side(&mut self) {
        self.choices_mut().side = Some(!self.shows_side());
    }

    /// Whether a game would have somewhere to show.
    pub(crate) fn allows_preview(&self) -> bool {
        self.has_preview_window || self.choices().side != Some(false)
    }

    /// Lets the system place the preview's own window, if the screen that it was on has gone.
    pub(super) fn keep_preview_within(&mut self, screens: &[egui::Rect]) {
        if let Some(place) = &mut self.preview_window {
            let half = egui::Vec2::from(place.size) / 2.0;
            place.corner.take_if(|corner| {
                let centre = egui::Pos2::from(*corner) + half;
                !screens.iter().any(|screen| screen.contains(centre))
            });
        }
    }

    /// The page of the bottom panel, unless that is closed.
    pub(crate) fn shown_page(&self) -> Option<BottomPage> {
        let has_room = !self.situation.lacks_height || self.has_asked_for_bottom;
        let travelling = self.travelling_page.filter(|_| self.situation.has_subject);
        travelling.or(self.own_page()).filter(|_| has_room)
    }

    fn own_page(&self) -> Option<BottomPage> {
        let choices = self.choices();
        match choices.bottom {
            Some(is_shown) => is_shown.then_some(choices.bottom_page),
            None => self.situation.news,
        }
    }

    pub(crate) fn is_bottom_tall(&self) -> bool {
        self.was_bottom_tall
    }

    pub(crate) fn show_page(&mut self, page: BottomPage) {
        self.has_asked_for_bottom = true;
        self.travelling_page = page.travels().then_some(page);
        if !page.travels() {
            let choices = self.choices_mut();
            choices.bottom = Some(true);
            choices.bottom_page = page;
        }
    }

    pub(crate) fn toggle_bottom(&mut self) {
        if self.shown_page().is_none() {
            let travelling = self.travelling_page.filter(|_| self.situation.has_subject);
            let page = travelling.or(self.own_page());
            return self.show_page(page.unwrap_or(self.choices().bottom_page));
        }
        self.travelling_page = None;
        self.was_bottom_tall = false;
        // Closing a search says nothing about whether problems are wanted later.
        if self.own_page().is_some() {
            self.choices_mut().bottom = Some(false);
        }
    }

    /// Forgets the choices for the editor in front. The others keep theirs.
    pub(crate) fn reset(&mut self) {
        let name = self.layout().0;
        self.layouts.remove(name);
        self.travelling_page = None;
        self.was_bottom_tall = false;
        self.has_preview_window = false;
    }
}

/// The one layout for all editors that earlier versions stored.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct SingleLayout {
    hides_files: bool,
    hides_side: bool,
    hides_bottom: bool,
    bottom_page: BottomPage,
    sizes: Sizes,
}

impl From<SingleLayout> for PanelSettings {
    /// Each editor takes over what the user changed. A panel that was open as it began is no choice.
    fn from(old: SingleLayout) -> Self {
        let page = old.bottom_page;
        let has_chosen_page = !page.travels() && page != BottomPage::Problems;
        let choices = Choices {
            files: old.hides_files.then_some(false),
            side: old.hides_side.then_some(false),
            bottom: (old.hides_bottom || has_chosen_page).then_some(!old.hides_bottom),
            bottom_page: Some(page)
                .filter(|page| !page.travels())
                .unwrap_or_default(),
        };
        let mut panels = Self {
            travelling_page: (page.travels() && !old.hides_bottom).then_some(page),
            ..Self::default()
        };
        for layout in [
            "mortar", "smilie", "rpe", "lua", "scene", "tmx", TEXT, PACK, WELCOME,
        ] {
            let had_bottom = ![PACK, WELCOME].contains(&layout);
            let bottom = choices.bottom.filter(|_| had_bottom);
            let choices = Choices { bottom, ..choices };
            panels.layouts.insert(layout.to_owned(), choices);
            let format = if layout == "scene" { "lua" } else { layout };
            for (name, old_name) in [
                ("files", "files".to_owned()),
                ("bottom", "bottom".to_owned()),
                ("side", format!("side-{format}")),
                ("preview", format!("preview-{format}")),
            ] {
                if let Some(&size) = old.sizes.get(&old_name) {
                    panels.sizes.insert(panes::key_of(layout, name), size);
                }
            }
        }
        panels
    }
}
