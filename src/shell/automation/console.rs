//! The page of the bottom panel where Lua is typed, and where any edit script's output shows.

use egui::{Context, Frame, Label, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder};

use super::{AutomationCommand, complete};
use crate::automation::EXAMPLES;
use crate::commands::CommandState;
use crate::document::{AnyDocument, Document, Severity};
use crate::script::edit_script::{self, EditScript};
use crate::script::ui::highlight::Lua;
use crate::tr;
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::theme::Theme;
use crate::widgets::{controls, shortcut};

const LINE_HEIGHT: f32 = 18.0;
const MOST_LINES: usize = 10_000;
const MOST_LINE_BYTES: usize = 2000;

struct OutputLine {
    /// `None` for what the script itself has printed.
    severity: Option<Severity>,
    text: String,
}

pub struct Console {
    text: Document<EditScript>,
    code: CodeEditor,
    /// How many steps the text had when it was last run. Undo in the console goes no further back,
    /// and then means the document.
    steps_at_run: usize,
    output: Vec<OutputLine>,
}

impl Default for Console {
    fn default() -> Self {
        let text = Document::open("".into()).expect("any text opens");
        Self {
            text,
            code: CodeEditor::new(tr!("automate-code"), Lua),
            steps_at_run: 0,
            output: Vec::new(),
        }
    }
}

impl Console {
    pub fn text(&self) -> String {
        self.text.model().as_ref().rope().to_string()
    }

    /// Forgets the last run.
    pub fn begin(&mut self) {
        self.output.clear();
        self.steps_at_run = self.text.steps_done();
    }

    pub fn say(&mut self, severity: Option<Severity>, text: &str) {
        let lines = text
            .split('\n')
            .map(|line| line[..line.floor_char_boundary(MOST_LINE_BYTES)].replace('\t', "    "));
        self.output
            .extend(lines.map(|text| OutputLine { severity, text }));
        if self.output.len() > 2 * MOST_LINES {
            self.output.drain(..self.output.len() - MOST_LINES);
        }
    }

    /// Returns whether there was typing to take back.
    pub fn undo(&mut self) -> bool {
        let can_undo = self.text.steps_done() > self.steps_at_run;
        if can_undo {
            self.text.undo();
        }
        can_undo
    }

    /// Returns whether there was typing to bring back.
    pub fn redo(&mut self) -> bool {
        let can_redo = self.text.steps_done() < self.text.step_count();
        if can_redo {
            self.text.redo();
        }
        can_redo
    }

    pub fn code_editor(&mut self) -> &mut CodeEditor {
        &mut self.code
    }

    pub fn focus(&mut self) {
        self.code.focus();
    }

    pub fn has_focus(&self, context: &Context) -> bool {
        self.code.has_focus() && context.egui_wants_keyboard_input()
    }

    fn examples_ui(&mut self, ui: &mut Ui, global: &str) {
        for (_, code) in EXAMPLES {
            let is_fitting = edit_script::subject_of(code) == Some(global);
            if ui
                .add_enabled(
                    is_fitting,
                    egui::Button::new(edit_script::title_of(code).unwrap_or_default()),
                )
                .clicked()
            {
                let whole = 0..self.text.model().as_ref().rope().len_bytes();
                self.text.apply(
                    String::new(),
                    vec![crate::document::text::Splice::new(whole, code)],
                );
                self.code.reveal(0..0);
                self.code.focus();
            }
        }
    }

    fn output_ui(&self, ui: &mut Ui, global: &str) {
        if self.output.is_empty() {
            let keys = shortcut::text(ui, AutomationCommand::Run.command());
            let advice = tr!("automate-advice", global = global, shortcut = keys);
            ui.weak(controls::with_quotes(&advice));
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        let area = ScrollArea::both()
            .id_salt("automate output")
            .stick_to_bottom(true)
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        area.show_rows(ui, LINE_HEIGHT, self.output.len(), |ui, visible| {
            for line in &self.output[visible] {
                ui.horizontal(|ui| line.show(ui));
            }
        });
    }

    /// The code at the left, and `buttons` above the output at the right. Gives the command whose
    /// button was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        global: &str,
        buttons: &[(AutomationCommand, CommandState)],
    ) -> Option<AutomationCommand> {
        let (left, right) = ui
            .available_rect_before_wrap()
            .split_left_right_at_fraction(0.56);
        ui.painter().rect_filled(left, 0.0, Theme::of(ui).canvas);
        let child = |ui: &mut Ui, rect: Rect| {
            let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
            child.shrink_clip_rect(rect);
            child
        };
        let text = self.text.model().as_ref();
        for action in self
            .code
            .show(&mut child(ui, left), text, self.text.version(), &[])
        {
            self.text.perform(code_editor::step_label(&action), action);
        }
        complete(&mut self.code, global);

        let ui = &mut child(ui, right);
        let mut clicked = None;
        controls::toolbar(ui, |ui| {
            for &(command, state) in buttons {
                if controls::command_icon_button(ui, command.command(), state).clicked() {
                    clicked = Some(command);
                }
            }
            ui.menu_button(tr!("automate-examples"), |ui| self.examples_ui(ui, global));
        });
        Frame::new()
            .inner_margin(Margin::symmetric(8, 4))
            .show(ui, |ui| self.output_ui(ui, global));
        clicked
    }
}

impl OutputLine {
    fn show(&self, ui: &mut Ui) {
        let mut text = RichText::new(&self.text);
        match self.severity {
            Some(severity) => {
                let (icon, colour) = Theme::of(ui).severity(severity);
                ui.label(controls::icon(icon).color(colour));
            }
            None => text = text.monospace(),
        }
        ui.add(Label::new(text).extend().selectable(true))
            .on_hover_text(&self.text);
    }
}
