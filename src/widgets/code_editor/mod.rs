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
//! Give it from `Editor::code_editor` while it shows, and the window adds its menus and shortcuts.
//! Places are bytes of the text, without its BOM.
//!
//! This file routes input and gives the order of a frame. The `Buffer` holds the text and all that
//! keeps a place in it. `completion` and `hints` add the methods with which an owner offers help.
//! Every other part is a set of functions on the buffer, or has a state of its own and is lent it.

mod bar;
mod breakpoints;
mod buffer;
mod carets;
mod clipboard;
mod closers;
mod columns;
pub mod commands;
mod completion;
mod folding;
mod formatting;
mod geometry;
mod gutter;
mod hints;
mod indentation;
mod keyboard;
mod large_edit;
mod layout;
mod line_map;
mod lines;
pub(crate) mod marks;
mod motion;
mod paint;
mod pairs;
mod pointer;
mod ranking;
mod right_to_left;
mod search;
mod selections;
mod shift;
mod syntax;
mod trail;
mod tuning;
mod typing;
mod view;
mod wrapping;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::text_edit::TextEditState;
use egui::{
    Context, Event, EventFilter, Id, Key, Modifiers, Popup, Rect, Response, Role, Sense, Ui, Vec2,
    ViewportCommand, WidgetInfo,
};

use self::bar::Bar;
use self::buffer::{Buffer, Reveal};
use self::carets::Occurrences;
use self::clipboard::Copied;
use self::commands::{
    AssistCommand, CaretCommand, CodeCommand, LineCommand, NavigationCommand, SelectionCommand,
    Standing,
};
use self::completion::Completing;
pub use self::completion::Completion;
use self::formatting::Formatting;
pub use self::formatting::{Formatter, Unformatted};
use self::geometry::{Frame, Geometry};
use self::gutter::Gutter;
pub use self::hints::{Hint, Landmark};
use self::keyboard::Stroke;
use self::large_edit::AwaitedBuffer;
pub use self::large_edit::LargeEdit;
use self::motion::Navigate;
use self::paint::Painting;
use self::pointer::{Pointer, Press};
use self::selections::Selection;
pub use self::syntax::{Blocks, Highlighter, Span, Token};
use self::tuning::Tuning;
use self::view::View;
use super::editor::Host;
use super::input_method;
use crate::commands::Command;
use crate::document::text::{Splice, Text};
use crate::document::{Action, Place, Problem, Severity};
use crate::settings::CodeSettings;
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

fn settings_id() -> Id {
    Id::unique("code settings")
}

/// For every code editor of the window.
pub fn apply_settings(context: &Context, settings: CodeSettings) {
    if context.data(|data| data.get_temp(settings_id())) != Some(settings) {
        context.data_mut(|data| data.insert_temp(settings_id(), settings));
        context.request_repaint();
    }
}

/// The view of one text: carets, scrolling, search and caches. The document owns the text and its
/// history.
pub struct CodeEditor {
    id: Id,
    name: String,
    buffer: Buffer,
    awaited_buffer: Option<AwaitedBuffer>,
    view: View,
    bar: Bar,
    pointer: Pointer,
    copied: Arc<Copied>,
    occurrences: Occurrences,
    tuning: Tuning,
    formatting: Formatting,
    completing: Option<Completing>,
    /// What an input method has composed and not yet committed.
    preedit: String,
    /// Kept until the next frame, when the text that they refer to is at hand.
    range_to_reveal: Option<Range<usize>>,
    commands_to_run: Vec<CodeCommand>,
    /// The owner's commands in the context menu, and the one that has just been chosen.
    owners_commands: &'static [&'static Command],
    chosen_for_owner: Option<&'static Command>,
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
            awaited_buffer: None,
            view: View::default(),
            bar: Bar::new(id),
            pointer: Pointer::default(),
            copied: Arc::default(),
            occurrences: Occurrences::default(),
            tuning: Tuning::default(),
            formatting: Formatting::default(),
            completing: None,
            preedit: String::new(),
            range_to_reveal: None,
            commands_to_run: Vec::new(),
            owners_commands: &[],
            chosen_for_owner: None,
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
        }
    }

    /// Leaves commands on more than this many lines or carets to its owner, who must then call
    /// [`Self::take_large_edit`].
    pub fn with_most_at_once(mut self, most: usize) -> Self {
        self.buffer.most_at_once = most;
        self
    }

    /// Call once the document has performed the actions of this frame.
    pub fn take_large_edit(&mut self) -> Option<LargeEdit> {
        let (edit, awaited) = large_edit::take_from(&mut self.buffer)?;
        self.awaited_buffer = Some(awaited);
        Some(edit)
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
        self.buffer.settings = ui
            .data(|data| data.get_temp(settings_id()))
            .unwrap_or_default();
        self.sync(text, version);
        let now = ui.input(|input| input.time);
        if let Some(seconds) = self.buffer.marks.update(problems, text.rope(), now) {
            ui.request_repaint_after_secs(seconds);
        }
        self.formatting.apply(&mut self.buffer);
        for command in std::mem::take(&mut self.commands_to_run) {
            self.run(command, ui);
        }
        let keys_went_to_bar = self.bar.has_focus(ui);
        ui.push_id(self.id, |ui| {
            self.wants_focus |= self.bar.ui(ui, &mut self.buffer);
            self.text_ui(ui, keys_went_to_bar);
        });
        self.has_focus = ui.memory(|memory| memory.has_focus(self.id)) || self.bar.has_focus(ui);
        let actions = self.buffer.take_actions();
        if !actions.is_empty() || self.wants_focus {
            ui.request_repaint();
        }
        actions
    }

    #[must_use = "the document must perform these"]
    pub fn run_command(
        &mut self,
        command: CodeCommand,
        context: &Context,
        text: &Text,
        version: u64,
    ) -> Vec<Action<Vec<Splice>>> {
        self.sync(text, version);
        self.run(command, context);
        self.buffer.take_actions()
    }

    /// Runs the command at the next frame.
    pub(crate) fn request(&mut self, command: CodeCommand) {
        self.commands_to_run.push(command);
    }

    /// The window runs the one that is chosen.
    pub fn add_to_context_menu(&mut self, commands: &'static [&'static Command]) {
        self.owners_commands = commands;
    }

    /// Does what needs the window. The shell calls it once a frame.
    pub(crate) fn update(&mut self, host: &mut Host) {
        if let Some(command) = self.chosen_for_owner.take() {
            host.run(command);
        }
        if let Some(problem) = self.formatting.advance(&mut self.buffer, host) {
            host.toast(
                Severity::Warning,
                tr!("code-format-failed", cause = problem.to_string()),
            );
            if let Place::Text { line, .. } = problem.place {
                self.line_to_show = Some(line.saturating_sub(1));
            }
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        let rules = self.buffer.syntax.rules();
        Standing {
            has_focus: self.has_focus,
            is_formatting: !self.formatting.is_idle(),
            can_format: rules.formatter.is_some(),
            has_definitions: rules.has_definitions,
            has_several_carets: self.buffer.selections().are_several(),
            wraps: self.view.wraps(&self.buffer),
        }
    }

    /// Selects these bytes and brings them into view at the next frame. Leaves the keyboard where
    /// it is.
    pub fn reveal(&mut self, bytes: Range<usize>) {
        self.range_to_reveal = Some(bytes);
    }

    /// Marks the line, from 0, at which a program stands, and brings it into view. The caret and
    /// the keyboard stay where they are, since the user may be typing or playing.
    pub(crate) fn stand_at(&mut self, line: Option<usize>) {
        if std::mem::replace(&mut self.current_line, line) != line {
            self.line_to_show = line;
        }
    }

    /// The line of each breakpoint, from 0, with its condition. Breakpoints move with the text.
    pub fn breakpoints(&self) -> Vec<(usize, String)> {
        self.buffer.breakpoints.list(self.buffer.rope())
    }

    /// An empty condition always stops the program, and `None` removes the line's breakpoint.
    pub(crate) fn set_breakpoint(&mut self, line: usize, condition: Option<String>) {
        let rope = self.buffer.rope().clone();
        self.buffer.breakpoints.set(&rope, line, condition);
    }

    /// On the first line from this one on that has code.
    pub(crate) fn toggle_breakpoint(&mut self, line: usize) {
        gutter::toggle_breakpoint(&mut self.buffer, line);
    }

    /// Whether a number is being dragged or a colour picked, so that each change should show at
    /// once.
    pub(crate) fn is_tuning(&self) -> bool {
        !self.tuning.is_idle()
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

    /// The primary one, which the view follows.
    pub fn caret(&self) -> usize {
        self.buffer.selection().caret
    }

    /// From 0.
    pub(crate) fn caret_line(&self) -> usize {
        self.buffer.rope().byte_to_line(self.caret())
    }

    /// That of the primary caret.
    pub fn selection(&self) -> Range<usize> {
        self.buffer.selection().range()
    }

    /// That of each caret, in order.
    pub fn selections(&self) -> impl Iterator<Item = Range<usize>> {
        self.buffer
            .selections()
            .all()
            .iter()
            .map(|selection| selection.range())
    }

    /// Where the caret was on screen when last shown, if it was in view.
    pub fn caret_rect(&self) -> Option<Rect> {
        self.caret_rect
    }

    /// For the status bar: the caret's place, the size of the selection and the line ending.
    pub fn status(&self) -> Vec<String> {
        let text = self.buffer.text();
        let mut items = vec![text.place(self.caret()..self.caret()).to_string()];
        let selections = self.buffer.selections();
        if selections.are_several() {
            items.push(tr!("code-carets", count = selections.all().len()));
        } else if !self.selection().is_empty() {
            let count = text.rope().byte_slice(self.selection()).len_chars();
            items.push(tr!("code-selected", count = count));
        }
        items.push(if text.newline() == "\n" { "LF" } else { "CRLF" }.to_owned());
        items
    }

    /// Takes on the document's text, as [`Self::show`] does first.
    pub(crate) fn sync(&mut self, text: &Text, version: u64) {
        let awaited = self.awaited_buffer.take();
        self.awaited_buffer = awaited.and_then(|awaited| awaited.replace(&mut self.buffer, text));
        self.buffer.sync(text, version);
        if let Some(bytes) = self.range_to_reveal.take() {
            self.buffer
                .select(Selection::at(bytes.end).moved_to(bytes.start, true));
            self.buffer.reveal = Some(Reveal::Centred);
        }
    }

    fn run(&mut self, command: CodeCommand, context: &Context) {
        context.request_repaint();
        match command {
            CodeCommand::Navigation(command) => self.navigate(command),
            CodeCommand::Assist(AssistCommand::Complete) => self.begin_completing(true),
            CodeCommand::Assist(AssistCommand::Format) => self.formatting = Formatting::Wanted,
            CodeCommand::Carets(command) => self.change_carets(command),
            CodeCommand::Lines(command) => self.change_lines(command),
            CodeCommand::Selection(command) => self.use_selection(command, context),
        }
        let opens_outline = command == CodeCommand::Navigation(NavigationCommand::Outline);
        self.wants_focus = matches!(command, CodeCommand::Carets(_))
            || !(self.bar.claims_focus(context) || opens_outline);
    }

    fn navigate(&mut self, command: NavigationCommand) {
        let buffer = &mut self.buffer;
        match command {
            NavigationCommand::Find => self.bar.open_find(buffer, false),
            NavigationCommand::Replace => self.bar.open_find(buffer, true),
            NavigationCommand::FindNext => self.bar.find_again(buffer, true),
            NavigationCommand::FindPrevious => self.bar.find_again(buffer, false),
            NavigationCommand::GoToLine => self.bar.open_go_to_line(),
            NavigationCommand::GoToBracket => {
                if let Some([_, partner]) = buffer.brackets() {
                    buffer.move_to(partner, false);
                    buffer.reveal = Some(Reveal::Centred);
                }
            }
            NavigationCommand::GoToDefinition => self.wants_definition = true,
            NavigationCommand::Outline => self.wants_outline = true,
            NavigationCommand::Fold => {
                let line = buffer.rope().byte_to_line(buffer.selection().caret);
                if let Some(head) = folding::head_of_block(buffer.rope(), line) {
                    gutter::toggle_fold(buffer, Some(head));
                }
            }
            NavigationCommand::FoldAll => {
                buffer.operate(buffer.size_of_search(), |buffer| {
                    gutter::toggle_fold(buffer, None);
                });
            }
            NavigationCommand::Wrap => self.view.toggle_wrapping(buffer),
        }
    }

    fn change_carets(&mut self, command: CaretCommand) {
        let buffer = &mut self.buffer;
        match command {
            CaretCommand::AddNext => self.occurrences.select_next(buffer),
            CaretCommand::AddAll => self.occurrences.select_all(buffer),
            CaretCommand::AddAbove => carets::add_in_next_row(buffer, true),
            CaretCommand::AddBelow => carets::add_in_next_row(buffer, false),
            CaretCommand::AddAtLineEnds => buffer.operate_on_selection(carets::add_at_line_ends),
            CaretCommand::RemoveLast => {
                buffer.select(buffer.selections().without(buffer.selection()));
            }
        }
    }

    fn change_lines(&mut self, command: LineCommand) {
        self.buffer
            .operate_on_selection(move |buffer| match command {
                LineCommand::ToggleComment => lines::toggle_comment(buffer),
                LineCommand::Indent => lines::indent(buffer),
                LineCommand::Outdent => lines::outdent(buffer),
                LineCommand::DuplicateLines => lines::duplicate(buffer),
                LineCommand::DeleteLines => lines::delete(buffer),
                LineCommand::MoveLinesUp => lines::move_by_one(buffer, true),
                LineCommand::MoveLinesDown => lines::move_by_one(buffer, false),
            });
    }

    fn use_selection(&mut self, command: SelectionCommand, context: &Context) {
        let buffer = &mut self.buffer;
        match command {
            SelectionCommand::Copy => {
                context.copy_text(Arc::make_mut(&mut self.copied).copy(buffer));
            }
            SelectionCommand::Cut => context.copy_text(Arc::make_mut(&mut self.copied).cut(buffer)),
            SelectionCommand::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            SelectionCommand::SelectAll => {
                buffer.select(Selection::of(0..buffer.rope().len_bytes()));
                buffer.reveal = None;
            }
        }
    }

    fn gutter(&self) -> Gutter {
        Gutter {
            has_breakpoints: self.has_breakpoints,
            current_line: self.current_line,
        }
    }

    fn text_ui(&mut self, ui: &mut Ui, keys_went_to_bar: bool) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, self.id, Sense::click_and_drag());
        let frame = self.view.fit(ui, rect, &mut self.buffer);
        self.handle_pointer(ui, &response, &frame);
        self.hold_focus(ui, &response);
        if ui.memory(|memory| memory.has_focus(self.id)) && !keys_went_to_bar {
            self.handle_keyboard(ui, &frame);
        } else {
            self.preedit.clear();
        }
        response.context_menu(|ui| {
            let chosen = commands::context_menu_ui(ui, self.standing(), self.owners_commands);
            match chosen.map(CodeCommand::of) {
                Some(Some(command)) => self.run(command, ui),
                Some(None) => self.chosen_for_owner = chosen,
                None => {}
            }
        });

        let frame = self.view.fit(ui, rect, &mut self.buffer);
        let geometry = self.settle_view(&frame);
        let painting = Painting {
            ui,
            geometry: &geometry,
            response: &response,
            gutter: self.gutter(),
            matches: self.bar.matches(&self.buffer),
            preedit: &self.preedit,
        };
        self.caret_rect = painting.paint(&mut self.buffer);
        self.view.scroll_bars_ui(ui, &frame, &mut self.buffer);

        let pointer = response.hover_pos().filter(|at| frame.text.contains(*at));
        let pointed_at = pointer.and_then(|at| geometry.byte_under(&mut self.buffer.layout, at));
        self.pointed_at = pointed_at.map(|byte| (byte, response.clone()));
        if pointer.is_some() {
            ui.set_cursor_icon(self.tuning.cursor_icon(ui, &mut self.buffer, pointed_at));
        }
        self.tuning.patches_ui(ui, &geometry, &mut self.buffer);
        self.describe(ui, &response, &geometry);
        self.completion_ui(ui, &response);
    }

    fn handle_pointer(&mut self, ui: &Ui, response: &Response, frame: &Frame) {
        let gutter = self.gutter();
        let buffer = &mut self.buffer;
        let geometry = self.view.geometry(frame, buffer);
        if gutter.handle(ui, response, &geometry, buffer) {
            return;
        }
        if self.tuning.handle(ui, response, &geometry, buffer) {
            return self.focus();
        }
        if let Some(press) = self
            .pointer
            .handle(ui, response, &geometry, buffer, &mut self.view)
        {
            self.wants_focus = true;
            self.wants_definition |= press == Press::Definition;
            if !std::mem::take(&mut self.preedit).is_empty() {
                ui.memory_mut(|memory| memory.interrupt_ime());
            }
        }
    }

    fn handle_keyboard(&mut self, ui: &Ui, frame: &Frame) {
        let mut follows_command = false;
        for event in ui.input(|input| input.events.clone()) {
            let revision = self.buffer.revision;
            // On macOS, a shortcut with Option also arrives as the character that it would type.
            let is_echo = std::mem::take(&mut follows_command);
            match event {
                Event::Ime(event) => {
                    keyboard::handle_ime(event, &mut self.preedit, &mut self.buffer);
                }
                // While it composes, the keys are the input method's.
                _ if !self.preedit.is_empty() => {}
                Event::Text(text) if !is_echo => {
                    self.buffer
                        .operate_on_selection(move |buffer| typing::type_text(buffer, &text));
                    if !self.buffer.has_waiting() {
                        self.begin_completing(false);
                        self.typed_at = Some((self.buffer.revision, self.caret()));
                    }
                }
                Event::Paste(text) => self.copied.clone().paste(&mut self.buffer, text),
                Event::Copy => self.use_selection(SelectionCommand::Copy, ui),
                Event::Cut => self.use_selection(SelectionCommand::Cut, ui),
                Event::Key {
                    key,
                    modifiers,
                    pressed: true,
                    ..
                } => follows_command = self.handle_key(ui, key, modifiers, frame),
                _ => {}
            }
            if self.buffer.revision != revision {
                // A button that is still down would select again over the edit.
                self.cancel_gesture();
            }
        }
    }

    /// Returns whether the key was a command's.
    fn handle_key(&mut self, ui: &Ui, key: Key, modifiers: Modifiers, frame: &Frame) -> bool {
        if self.completion_takes(key, modifiers) || key == Key::Escape && Popup::is_any_open(ui) {
            return false;
        }
        let command = commands::for_key(ui, key, modifiers);
        match command {
            Some(command) if self.standing().state_of(command).is_enabled() => {
                self.run(command, ui);
            }
            Some(_) => {}
            None if key == Key::Escape && self.bar.is_open() => self.bar.close(),
            None => {
                Stroke::new(key, modifiers, ui.os()).apply(&mut self.buffer, &mut self.view, frame);
            }
        }
        command.is_some()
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

    /// Opens the folds over the carets, and scrolls to whatever is to be shown.
    fn settle_view(&mut self, frame: &Frame) -> Geometry {
        let buffer = &mut self.buffer;
        let rope = buffer.rope().clone();
        let line_to_show = self
            .line_to_show
            .take()
            .map(|line| line.min(rope.len_lines() - 1));
        buffer.layout.folds.unfold(&rope, line_to_show.into_iter());
        if !buffer.layout.folds.is_empty() {
            let selections = buffer.selections().clone();
            let lines = selections
                .all()
                .iter()
                .map(|selection| rope.byte_to_line(selection.caret));
            buffer.layout.folds.unfold(&rope, lines);
        }
        let caret = buffer.selection().caret;
        let composed_columns = buffer.layout.grid().advance(0, &self.preedit);
        if let Some(reveal) = buffer.reveal.take() {
            self.view
                .reveal(frame, buffer, caret, composed_columns, reveal);
        }
        if let Some(line) = line_to_show {
            self.view
                .reveal(frame, buffer, rope.line_to_byte(line), 0, Reveal::Centred);
        }
        let caret_column = buffer.layout.shown_column_of(caret) + composed_columns;
        self.view.settle(frame, buffer, caret_column)
    }

    /// Tells the input method where the caret is, and assistive technology what the text is.
    fn describe(&self, ui: &Ui, response: &Response, geometry: &Geometry) {
        if response.has_focus() {
            let corner = Rect::from_min_size(geometry.frame.text.min, Vec2::ZERO);
            input_method::place_candidates(ui, self.caret_rect.unwrap_or(corner));
        }
        response.widget_info(|| {
            let rope = self.buffer.rope();
            let is_whole = rope.len_bytes() <= ACCESSIBLE_BYTES;
            let start = if is_whole {
                0
            } else {
                rope.snap(self.buffer.view_top)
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
