//! A source code editor that lays out only the visible lines.
//!
//! Keep one [`CodeEditor`] for a document, and pass what it returns to the document in the same
//! frame:
//!
//! ```text
//! for action in code.show(ui, document.model().text(), document.version(), host.problems) {
//!     document.perform(code_editor::step_label(&action), action);
//! }
//! ```
//!
//! List [`commands::NavigationCommand`] and [`commands::LineCommand`] in your menu, and hand on
//! their commands to [`CodeEditor::run_command`]. Places are bytes of the text, without its BOM.

mod bar;
mod buffer;
mod columns;
pub mod commands;
mod completion;
mod editing;
mod folding;
mod geometry;
mod gutter;
mod hints;
mod keyboard;
mod line_map;
mod marks;
mod motion;
mod paint;
mod pointer;
mod search;
mod syntax;
mod tuning;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::containers::scroll_area::{DragScroll, ScrollSource};
use egui::output::IMEOutput;
use egui::text_edit::TextEditState;
use egui::{
    EventFilter, IMEPurpose, Id, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo,
};

use self::bar::Bar;
use self::buffer::{Buffer, Reveal, Selection};
use self::completion::Completing;
pub use self::completion::Completion;
use self::geometry::Geometry;
pub use self::hints::{Hint, Landmark};
use self::motion::Navigate;
use self::pointer::Pointer;
use self::search::Search;
pub use self::syntax::{Highlighter, Span, Token};
use crate::document::text::{Splice, Text};
use crate::document::{Action, Problem};
use crate::tr;

/// Assistive technology is given this much of the text each frame: all of it, or from the top of
/// the view.
const ACCESSIBLE_BYTES: usize = 32 << 10;

/// What the history panel calls an action of the code editor.
pub fn step_label(action: &Action<Vec<Splice>>) -> String {
    if matches!(action, Action::Merge(..)) {
        tr!("code-step-typing")
    } else {
        tr!("code-step-edit")
    }
}

/// The view of one text: caret, scrolling, search and caches. The document owns the text and its
/// history.
pub struct CodeEditor {
    id: Id,
    name: String,
    buffer: Buffer,
    search: Search,
    bar: Bar,
    pointer: Pointer,
    completing: Option<Completing>,
    /// What an input method has composed and not yet committed.
    preedit: String,
    scroll: Vec2,
    /// The widest line that has been in view, which is as far as the view scrolls sideways.
    widest_columns: usize,
    /// Kept until the next frame, when the text that it refers to is at hand.
    range_to_reveal: Option<Range<usize>>,
    wants_focus: bool,
    has_focus: bool,
    caret_rect: Option<Rect>,
    /// A click on the gutter sets a breakpoint.
    pub has_breakpoints: bool,
    /// The line, from 0, at which a program stands.
    current_line: Option<usize>,
    line_to_show: Option<usize>,
    /// The byte under a pointer that is over text, and the widget for its tooltip.
    pointed_at: Option<(usize, Response)>,
    wants_definition: bool,
    /// The buffer's revision and the caret just after the user last typed.
    typed_at: Option<(u64, usize)>,
    wants_outline: bool,
    tuning: Option<tuning::Tuning>,
}

impl CodeEditor {
    /// `name` is what a screen reader, or a test, knows it by.
    pub fn new(name: String, highlighter: impl Highlighter) -> Self {
        static EDITORS: AtomicU64 = AtomicU64::new(0);
        let id = Id::unique(("code editor", EDITORS.fetch_add(1, Ordering::Relaxed)));
        Self {
            id,
            name,
            buffer: Buffer::new(highlighter, id.value()),
            search: Search::default(),
            bar: Bar::default(),
            pointer: Pointer::default(),
            completing: None,
            preedit: String::new(),
            scroll: Vec2::ZERO,
            widest_columns: 0,
            range_to_reveal: None,
            wants_focus: false,
            has_focus: false,
            caret_rect: None,
            has_breakpoints: false,
            current_line: None,
            line_to_show: None,
            pointed_at: None,
            wants_definition: false,
            typed_at: None,
            wants_outline: false,
            tuning: None,
        }
    }

    /// Fills `ui`. Problems with a place in the text are drawn; they may be a few edits behind.
    #[must_use = "the document must perform these"]
    pub fn show(
        &mut self,
        ui: &mut Ui,
        text: &Text,
        version: u64,
        problems: &[Problem],
    ) -> Vec<Action<Vec<Splice>>> {
        self.sync(text, version);
        if let Some(seconds) =
            self.buffer
                .marks
                .update(problems, text.rope(), ui.input(|input| input.time))
        {
            ui.request_repaint_after_secs(seconds);
        }
        let keys_went_to_bar = self.bar_has_focus(ui);
        ui.push_id(self.id, |ui| {
            self.bar_ui(ui);
            self.text_ui(ui, keys_went_to_bar);
        });
        self.has_focus = ui.memory(|memory| memory.has_focus(self.id)) || self.bar_has_focus(ui);
        let actions = self.buffer.take_actions();
        if !actions.is_empty() || self.wants_focus {
            ui.request_repaint();
        }
        actions
    }

    /// Selects these bytes and brings them into view at the next frame. Leaves the keyboard where
    /// it is.
    pub fn reveal(&mut self, bytes: Range<usize>) {
        self.range_to_reveal = Some(bytes);
    }

    /// Marks the line, from 0, at which a program stands, and brings it into view. The caret and
    /// the keyboard stay where they are, since the user may be typing or playing.
    pub(crate) fn stand_at(&mut self, line: Option<usize>) {
        self.line_to_show = line.filter(|_| self.current_line != line);
        self.current_line = line;
    }

    /// Takes the keyboard at the next frame.
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Whether the text or its find bar had the keyboard when last shown.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Forgets a drag under way.
    pub(crate) fn cancel_gesture(&mut self) {
        self.pointer = Pointer::default();
    }

    pub fn caret(&self) -> usize {
        self.buffer.selection.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.buffer.selection.range()
    }

    /// Where the caret was on screen when last shown, if it was in view.
    pub fn caret_rect(&self) -> Option<Rect> {
        self.caret_rect
    }

    /// For the status bar: the caret's place, the size of the selection and the line ending.
    pub fn status(&self) -> Vec<String> {
        let text = self.buffer.text();
        let selection = self.selection();
        let mut items = vec![text.place(self.caret()..self.caret()).to_string()];
        if !selection.is_empty() {
            items.push(tr!(
                "code-selected",
                count = text.rope().byte_slice(selection).len_chars()
            ));
        }
        items.push(if text.newline() == "\n" { "LF" } else { "CRLF" }.to_owned());
        items
    }

    fn sync(&mut self, text: &Text, version: u64) {
        let top_line = self
            .buffer
            .hidden()
            .line_in(geometry::line_at_offset(self.scroll.y));
        let lines_added_above = self.buffer.sync(text, version, top_line);
        self.scroll.y += lines_added_above as f32 * geometry::LINE_HEIGHT;
        if let Some(bytes) = self.range_to_reveal.take() {
            self.buffer.select(Selection {
                anchor: bytes.end,
                caret: bytes.start,
            });
            self.buffer.reveal = Some(Reveal::Centred);
        }
    }

    fn text_ui(&mut self, ui: &mut Ui, keys_went_to_bar: bool) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, self.id, Sense::click_and_drag());
        let geometry = self.geometry(ui, rect);
        if !(self.handle_gutter(ui, &response, &geometry)
            || self.handle_tuning(ui, &response, &geometry))
        {
            self.handle_pointer(ui, &response, &geometry);
        }
        self.hold_focus(ui, &response);
        if ui.memory(|memory| memory.has_focus(self.id)) && !keys_went_to_bar {
            self.handle_keyboard(ui, geometry.page_lines());
        } else {
            self.preedit.clear();
        }
        response.context_menu(|ui| self.context_menu_ui(ui));

        let caret_line = self.buffer.rope().byte_to_line(self.caret());
        if let Some(line) = self.line_to_show {
            self.buffer.unfold(line);
        }
        self.buffer.unfold(caret_line);
        let unscrolled = self.geometry(ui, rect);
        let content_size = self.settle_scroll(&unscrolled);
        ui.spacing_mut().scroll.fade.strength = 0.0;
        let area = ScrollArea::both()
            .auto_shrink(false)
            .animated(false)
            .scroll_offset(self.scroll);
        let area = area.scroll_source(ScrollSource {
            drag: DragScroll::Never,
            ..ScrollSource::default()
        });
        let geometry = self.geometry(ui, rect);
        self.paint(ui, &geometry, &response);
        self.scroll = area
            .show(ui, |ui| ui.set_min_size(content_size))
            .state
            .clamped_offset();
        if self.scroll != geometry.scroll {
            ui.request_repaint();
        }

        if response
            .hover_pos()
            .is_some_and(|position| geometry.text.contains(position))
        {
            ui.set_cursor_icon(self.cursor_icon(ui));
        }
        self.swatches_ui(ui, &geometry);
        self.describe(ui, &response, &geometry);
        self.completion_ui(ui, &response);
    }

    fn geometry(&mut self, ui: &Ui, rect: Rect) -> Geometry {
        Geometry::new(
            ui,
            rect,
            self.scroll,
            self.buffer.rope().len_lines(),
            self.buffer.hidden(),
        )
    }

    fn hold_focus(&mut self, ui: &Ui, response: &Response) {
        // Asking again would interrupt an input method.
        if std::mem::take(&mut self.wants_focus) && !ui.memory(|memory| memory.has_focus(self.id)) {
            response.request_focus();
            ui.request_repaint();
        }
        let keys = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(self.id, keys));
        // `Context::text_edit_focused` knows a text field by this state.
        if TextEditState::load(ui, self.id).is_none() {
            TextEditState::default().store(ui, self.id);
        }
    }

    /// Brings the caret into view if that is wanted, keeps the view on the text, and returns the
    /// size of it all.
    fn settle_scroll(&mut self, geometry: &Geometry) -> Vec2 {
        let rope = self.buffer.rope().clone();
        let column = self.buffer.column_of(self.caret()) + columns::width(&self.preedit);
        if let Some(reveal) = self.buffer.reveal.take() {
            self.scroll = geometry.scroll_to_show(rope.byte_to_line(self.caret()), column, reveal);
        }
        if let Some(line) = self.line_to_show.take() {
            self.scroll = geometry.scroll_to_show(line, 0, Reveal::Centred);
        }
        let scrolled = Geometry {
            scroll: self.scroll,
            ..geometry.clone()
        };
        let lines = scrolled.visible_lines();
        let widest = lines
            .map(|line| self.buffer.columns.rough_width(&rope, line))
            .fold(column, usize::max);
        self.widest_columns = if self.scroll.x > 0.0 {
            self.widest_columns.max(widest)
        } else {
            widest
        };
        let size = geometry.content_size(self.widest_columns);
        self.scroll = self
            .scroll
            .min(size - geometry.whole.size())
            .max(Vec2::ZERO);
        size
    }

    /// Tells the input method where the caret is, and assistive technology what the text is.
    fn describe(&self, ui: &Ui, response: &Response, geometry: &Geometry) {
        if response.has_focus() {
            // Some systems put their candidate window beside `rect`, so that is the caret too.
            let rect = self
                .caret_rect
                .unwrap_or(Rect::from_min_size(geometry.text.min, Vec2::ZERO));
            let purpose = IMEPurpose::Normal;
            let ime = IMEOutput {
                purpose,
                rect,
                cursor_rect: rect,
                should_interrupt_composition: false,
            };
            ui.output_mut(|output| output.ime = Some(ime));
        }
        response.widget_info(|| {
            let rope = self.buffer.rope();
            let is_whole = rope.len_bytes() <= ACCESSIBLE_BYTES;
            let start = if is_whole {
                0
            } else {
                rope.line_to_byte(geometry.top_line())
            };
            let value = rope
                .text(start..rope.snap(start + ACCESSIBLE_BYTES))
                .into_owned();
            let info = WidgetInfo::labeled(Role::MultilineTextInput, ui.is_enabled(), &self.name);
            WidgetInfo {
                current_text_value: Some(value),
                ..info
            }
        });
    }
}
