//! A pack's tab: a tool bar, and a card for each level.

mod card;
mod grid;
mod name_dialog;
pub(super) mod playing;

use std::path::PathBuf;

use egui::{Align, Context, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use self::grid::{Grid, GridEvent};
use self::name_dialog::NameDialog;
use super::KIND;
use super::drawing::sprites::Sprites;
use super::tile_images::TileImages;
use crate::commands::{CommandState, Menu};
use crate::document::Severity;
use crate::level::pack::{Catalogue, Entry, Handover, PlayThrough, Step};
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{EditorKind, Host, Request};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, lessons};

/// A pack is no document. This only gives its tab a menu, an icon and an accent.
pub static PACK_KIND: EditorKind = EditorKind {
    name: "level-pack-kind",
    manual_page: "level-packs.md",
    icon: playing::PlayThroughCommand::ShowPack.command().icon,
    menus: &[&MENU],
    ..KIND
};

const HINT: &str = "level-pack-hint";

static MENU: Menu = Menu {
    title: "level-pack-menu",
    groups: &[PackCommand::SECTIONS],
};

crate::commands! {
    pub enum PackCommand {
        [
            Open = ("level-pack-open", ["Enter"], ICON_EDIT),
            PlayThrough = ("level-pack-play", ["Space"], ICON_PLAYLIST_PLAY),
        ],
        [
            Add = ("level-pack-add", ["N"], ICON_ADD),
            Duplicate = ("level-pack-duplicate", ["Ctrl+D"], ICON_CONTENT_COPY),
            Rename = ("level-pack-rename", ["F2"], ICON_DRIVE_FILE_RENAME_OUTLINE),
            Trash = ("level-pack-trash", ["Delete", "Backspace"], ICON_DELETE),
        ],
        [
            Earlier = ("level-pack-earlier", ["Ctrl+ArrowLeft"], ICON_ARROW_BACK),
            Later = ("level-pack-later", ["Ctrl+ArrowRight"], ICON_ARROW_FORWARD),
            Sort = ("level-pack-sort", [], ICON_SORT),
        ],
    }
}

/// What the view wants done to the pack's files.
pub enum Wish {
    Step(Step),
    Trash(PathBuf),
}

pub struct PackView {
    pub catalogue: Catalogue,
    /// The window takes this.
    pub wish: Option<Wish>,
    /// Set by the window while it is changing the files, when the catalogue is behind them.
    pub is_locked: bool,
    grid: Grid,
    dialog: Option<NameDialog>,
    tile_images: TileImages,
    sprites: Sprites,
}

impl PackView {
    pub fn new(catalogue: Catalogue) -> Self {
        Self {
            catalogue,
            wish: None,
            is_locked: false,
            grid: Grid::default(),
            dialog: None,
            tile_images: TileImages::default(),
            sprites: Sprites::default(),
        }
    }

    fn selected(&self) -> Option<&Entry> {
        self.catalogue.entries().get(self.catalogue.selected()?)
    }

    fn unrated_count(&self) -> usize {
        let entries = self.catalogue.entries().iter();
        entries
            .filter(|entry| self.catalogue.rating(entry).is_none())
            .count()
    }

    pub fn command_state(&self, command: PackCommand) -> CommandState {
        let (index, count) = (self.catalogue.selected(), self.catalogue.entries().len());
        CommandState::enabled_if(match command {
            PackCommand::Add => self.catalogue.failure().is_none(),
            PackCommand::Open
            | PackCommand::PlayThrough
            | PackCommand::Rename
            | PackCommand::Trash => index.is_some(),
            PackCommand::Duplicate => self.selected().and_then(Entry::level).is_some(),
            PackCommand::Earlier => index.is_some_and(|index| index > 0),
            PackCommand::Later => index.is_some_and(|index| index + 1 < count),
            PackCommand::Sort => count > 1 && self.unrated_count() == 0,
        })
    }

    pub fn run(&mut self, command: PackCommand, host: &mut Host) {
        if self.is_locked || self.wish.is_some() || !self.command_state(command).is_enabled() {
            return;
        }
        let index = self.catalogue.selected().unwrap_or_default();
        let path = self.selected().map(|entry| entry.path.clone());
        let catalogue = &self.catalogue;
        match command {
            PackCommand::Open => host.requests.extend(path.map(Request::Open)),
            PackCommand::PlayThrough => play_through(catalogue, index, host),
            PackCommand::Add => self.dialog = Some(NameDialog::for_new(catalogue)),
            PackCommand::Duplicate => self.ask_for(catalogue.duplicating(index)),
            PackCommand::Rename => self.dialog = self.selected().map(NameDialog::for_entry),
            PackCommand::Trash => self.wish = path.map(Wish::Trash),
            PackCommand::Earlier => self.ask_for(catalogue.moving(index, index - 1)),
            PackCommand::Later => self.ask_for(catalogue.moving(index, index + 1)),
            PackCommand::Sort => self.ask_for(catalogue.sorting_by_difficulty()),
        }
    }

    fn ask_for(&mut self, step: Step) {
        if !step.is_empty() && !self.is_locked {
            self.wish = Some(Wish::Step(step));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.tile_images.update(ui.ctx(), &mut self.sprites, host);
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        if self.catalogue.entries().is_empty() {
            self.empty_ui(ui);
        } else {
            hint_ui(ui);
            self.cards_ui(ui, host);
        }
        self.dialog_ui(ui.ctx());
    }

    fn toolbar_ui(&self, ui: &mut Ui, host: &mut Host) {
        use PackCommand::*;
        for group in [
            &[Open, PlayThrough][..],
            &[Add, Duplicate, Rename, Trash],
            &[Earlier, Later, Sort],
        ] {
            controls::buttons_for(ui, host, group, |command| self.command_state(command));
            controls::toolbar_separator(ui);
        }
        let room = egui::vec2(ui.available_size_before_wrap().x, ui.min_rect().height());
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(self.summary()).weak()).truncate())
                .on_hover_text(tr!("level-rules-caveat"));
        });
    }

    fn summary(&self) -> String {
        let entries = self.catalogue.entries();
        let count = entries.len();
        let left = self.unrated_count();
        if count == 0 {
            return String::new();
        } else if left > 0 {
            return tr!("level-pack-rating", count = count, left = left);
        }
        let length_of = |entry| self.catalogue.rating(entry)?.ok()?.length;
        let lengths = Vec::from_iter(entries.iter().filter_map(length_of));
        tr!(
            "level-pack-summary",
            count = count,
            solved = lengths.len(),
            moves = lengths.iter().sum::<usize>()
        )
    }

    fn empty_ui(&self, ui: &mut Ui) {
        let (icon, advice) = match self.catalogue.failure() {
            Some(cause) => (
                icons::ICON_ERROR.codepoint,
                tr!("level-pack-unreadable", cause = cause),
            ),
            None if self.catalogue.is_reading() => return,
            None => (PACK_KIND.icon, tr!("level-pack-empty")),
        };
        controls::empty_state(ui, icon, &advice);
    }

    fn cards_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (response, event) = (self.grid).ui(
            ui,
            &mut self.catalogue,
            &mut self.sprites,
            host.has_keyboard,
        );
        response.context_menu(|ui| {
            controls::menu_items_for(ui, host, PackCommand::IN_ORDER, |command| {
                self.command_state(command)
            });
        });
        match event {
            Some(GridEvent::Open) => host.run(PackCommand::Open),
            Some(GridEvent::Move { from, to }) => {
                lessons::learn(ui, HINT);
                self.ask_for(self.catalogue.moving(from, to));
            }
            None => {}
        }
    }

    fn dialog_ui(&mut self, context: &Context) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        match dialog.show(context, &self.catalogue) {
            Outcome::StillOpen => return,
            Outcome::Cancelled => {}
            Outcome::Chosen(step) => self.ask_for(step),
        }
        self.dialog = None;
        context.request_repaint();
    }
}

fn play_through(catalogue: &Catalogue, start: usize, host: &mut Host) {
    match PlayThrough::new(catalogue, start) {
        Some(playing) => {
            let first = playing.current().to_owned();
            host.requests.push(Request::Open(first));
            host.shared.get::<Handover>().0 = Some(playing);
        }
        None => host.toast(Severity::Warning, tr!("level-pack-nothing-to-play")),
    }
}

fn hint_ui(ui: &mut Ui) {
    if lessons::is_learnt(ui, HINT) {
        return;
    }
    let frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(Margin {
        right: 32,
        ..Margin::symmetric(8, 4)
    });
    let panel = Panel::bottom("pack hint").resizable(false).frame(frame);
    let bar = panel.show(ui, |ui| {
        ui.add(Label::new(RichText::new(tr!(HINT)).size(12.0).weak()).wrap());
    });
    let size = egui::Vec2::splat(ROW_HEIGHT);
    let button = egui::Align2::RIGHT_CENTER.align_size_within_rect(size, bar.response.rect);
    lessons::dismiss_ui(ui, button, HINT);
}
