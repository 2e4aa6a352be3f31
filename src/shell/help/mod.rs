//! Help: the manual in a window of its own, so that its steps can be followed beside the work.
//!
//! It draws the Markdown of `docs/`, which `build.rs` embeds, so the manual always matches the
//! program and needs no browser.

mod manual;
mod markdown;
mod page;

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{
    CentralPanel, Context, Frame, Id, Key, Modifiers, Panel, PointerButton, ScrollArea, TextEdit,
    Ui, UiBuilder, ViewportBuilder, ViewportCommand, ViewportId, vec2,
};

use self::manual::Bookmark;
pub use self::manual::anchor_of;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::EditorKind;
use crate::widgets::icons;
use crate::widgets::theme::Theme;

const CONTENTS_WIDTH: f32 = 240.0;
const WIDEST_PAGE: f32 = 860.0;

#[derive(Default)]
pub struct Help {
    /// Empty while the window is closed. That window draws in frames of its own, which need it too.
    reader: Arc<Mutex<Option<Reader>>>,
}

impl Help {
    /// Opens the page for that editor, or the front page.
    pub fn open(&mut self, kind: Option<&EditorKind>, context: &Context) {
        let target = manual::page_named(kind.map(|kind| kind.manual_page)).top();
        let mut reader = self.reader.lock();
        match &mut *reader {
            Some(reader) => reader.go_to(target),
            None => *reader = Some(Reader::new(target)),
        }
        context.send_viewport_cmd_to(viewport(), ViewportCommand::Minimized(false));
        context.send_viewport_cmd_to(viewport(), ViewportCommand::Focus);
    }

    pub fn show(&self, context: &Context) {
        if self.reader.lock().is_none() {
            return;
        }
        let window = ViewportBuilder::default()
            .with_title(tr!("manual-title"))
            .with_app_id("trowel")
            .with_inner_size([1000.0, 660.0])
            .with_min_inner_size([560.0, 320.0]);
        let reader = self.reader.clone();
        context.show_viewport_deferred(viewport(), window, move |ui, _| {
            let mut reader = reader.lock();
            if is_asked_to_close(ui) {
                *reader = None;
                ui.request_repaint_of(ViewportId::ROOT);
            }
            if let Some(reader) = &mut *reader {
                reader.show(ui);
            }
        });
    }
}

fn viewport() -> ViewportId {
    ViewportId::from_hash_of("help")
}

fn is_asked_to_close(ui: &Ui) -> bool {
    let is_typing = ui.text_edit_focused();
    ui.input_mut(|input| {
        input.viewport().close_requested()
            || input.consume_key(Modifiers::COMMAND, Key::W)
            || !is_typing && input.key_pressed(Key::Escape)
    })
}

struct Reader {
    here: Bookmark,
    /// Whether the page has yet to be scrolled to `here`.
    has_just_arrived: bool,
    /// The pages that Back returns to, latest last.
    earlier: Vec<Bookmark>,
    query: String,
    /// The headings of the sections that hold the query.
    found: Vec<(String, Bookmark)>,
}

impl Reader {
    fn new(here: Bookmark) -> Self {
        Self {
            here,
            has_just_arrived: true,
            earlier: Vec::new(),
            query: String::new(),
            found: Vec::new(),
        }
    }

    fn go_to(&mut self, target: Bookmark) {
        self.earlier.push(std::mem::replace(&mut self.here, target));
        self.has_just_arrived = true;
    }

    fn go_back(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            // Each page keeps how far it was scrolled, which is where the reader left it.
            self.has_just_arrived = earlier.page.path == self.here.page.path;
            self.here = earlier;
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        if ui.input_mut(|input| {
            input.consume_key(Modifiers::ALT, Key::ArrowLeft)
                || input.pointer.button_pressed(PointerButton::Extra1)
        }) {
            self.go_back();
        }
        Panel::left("contents")
            .exact_size(CONTENTS_WIDTH.min(ui.available_width() * 0.3))
            .resizable(false)
            .frame(Frame::new().fill(theme.panel).inner_margin(8))
            .show(ui, |ui| {
                ui.horizontal(|ui| self.search_bar_ui(ui));
                ui.add_space(4.0);
                let list = ScrollArea::vertical().auto_shrink(false);
                list.show(ui, |ui| self.list_ui(ui));
            });
        CentralPanel::no_frame()
            .frame(Frame::new().fill(theme.canvas))
            .show(ui, |ui| self.page_ui(ui));
    }

    fn search_bar_ui(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(!self.earlier.is_empty(), |ui| {
            if controls::icon_clicked(ui, icons::ICON_ARROW_BACK.codepoint, &tr!("manual-back")) {
                self.go_back();
            }
        });
        let (id, hint) = (Id::unique("manual-search"), tr!("manual-search"));
        let field = TextEdit::singleline(&mut self.query)
            .id(id)
            .hint_text(&hint)
            .margin(vec2(8.0, 4.0));
        let field = ui.add(field.desired_width(ui.available_width()));
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_label(hint));
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            field.request_focus();
        }
        if field.changed() {
            self.found = manual::search(&self.query);
        }
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(&(_, first)) = self.found.first()
        {
            self.go_to(first);
        }
    }

    /// The contents, or what was found.
    fn list_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut chosen = None;
        if self.query.trim().is_empty() {
            for (depth, page) in manual::contents() {
                let is_selected = page.path == self.here.page.path;
                let row = ListRow {
                    label: &page.title,
                    depth,
                    is_selected,
                    ..Default::default()
                };
                let row = row.show(ui);
                if is_selected && self.has_just_arrived {
                    row.scroll_to_me(None);
                }
                chosen = chosen.or(row.clicked().then(|| page.top()));
            }
        } else if self.found.is_empty() {
            let advice = tr!("manual-nothing-found");
            controls::empty_state(ui, icons::ICON_SEARCH.codepoint, &advice);
        } else {
            for (heading, target) in &self.found {
                let row = ListRow {
                    label: heading,
                    detail: &target.page.title,
                    is_selected: target.page.path == self.here.page.path
                        && target.block == self.here.block,
                    ..Default::default()
                };
                chosen = chosen.or(row.show(ui).clicked().then_some(*target));
            }
        }
        if let Some(chosen) = chosen {
            self.go_to(chosen);
        }
    }

    fn page_ui(&mut self, ui: &mut Ui) {
        let Bookmark { page, block } = self.here;
        let wanted = std::mem::take(&mut self.has_just_arrived).then_some(block);
        let scroll_step = scroll_by_keys(ui);
        let area = ScrollArea::vertical().id_salt(page.path).auto_shrink(false);
        area.animated(false).show(ui, |ui| {
            if scroll_step != 0.0 {
                ui.scroll_with_delta(vec2(0.0, scroll_step));
            }
            let room = ui.available_rect_before_wrap();
            let margin = ((room.width() - WIDEST_PAGE) / 2.0).max(24.0);
            let column = UiBuilder::new().max_rect(room.shrink2(vec2(margin, 0.0)));
            ui.scope_builder(column, |ui| {
                ui.add_space(24.0);
                if let Some(target) = page::show(ui, page, wanted) {
                    self.go_to(target);
                    ui.request_repaint();
                }
                ui.add_space(48.0);
            });
        });
    }
}

/// In points, upwards.
fn scroll_by_keys(ui: &Ui) -> f32 {
    const LINES: f32 = 60.0;
    let screenful = ui.available_height() - LINES;
    let steps = [
        (Key::PageUp, screenful),
        (Key::PageDown, -screenful),
        (Key::ArrowUp, LINES),
        (Key::ArrowDown, -LINES),
    ];
    ui.input(|input| {
        let pressed = steps.iter().filter(|(key, _)| input.key_pressed(*key));
        pressed.map(|(_, step)| step).sum()
    })
}
