//! The page of the bottom panel where Lua is typed, and where any edit script's output shows.

use egui::{Context, Frame, Label, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder};

use super::{CANCEL, KEEP, RUN, complete};
use crate::automation::EXAMPLES;
use crate::document::{AnyDocument, Document, Severity};
use crate::script::edit_script::{self, EditScript};
use crate::script::ui::highlight::Lua;
use crate::shell::App;
use crate::tr;
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::editor::Request;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons, shortcut};

const LINE_HEIGHT: f32 = 18.0;
const MOST_LINES: usize = 10_000;
const MOST_LINE_BYTES: usize = 2000;

pub struct Console {
    text: Document<EditScript>,
    pub code: CodeEditor,
    /// Of the text when it was last run. Undo in the console goes no further back, and then means
    /// the document.
    pub steps_at_run: usize,
    output: Vec<(Option<Severity>, String)>,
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
        (self.output, self.steps_at_run) = (Vec::new(), self.text.steps_done());
    }

    pub fn say(&mut self, severity: Option<Severity>, text: &str) {
        let lines = text
            .split('\n')
            .map(|line| line[..line.floor_char_boundary(MOST_LINE_BYTES)].replace('\t', "    "));
        self.output.extend(lines.map(|line| (severity, line)));
        if self.output.len() > 2 * MOST_LINES {
            self.output.drain(..self.output.len() - MOST_LINES);
        }
    }

    /// Returns whether it was the console's to do.
    pub fn undo_or_redo(&mut self, is_redo: bool, context: &Context) -> bool {
        let (done, count) = (self.text.steps_done(), self.text.step_count());
        let is_own = self.has_focus(context)
            && if is_redo {
                done < count
            } else {
                done > self.steps_at_run
            };
        is_own
            .then(|| {
                if is_redo {
                    self.text.redo()
                } else {
                    self.text.undo()
                }
            })
            .is_some()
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
        let theme = Theme::of(ui);
        Frame::new()
            .inner_margin(Margin::symmetric(8, 4))
            .show(ui, |ui| {
                if self.output.is_empty() {
                    return drop(ui.weak(tr!(
                        "automate-advice",
                        global = global,
                        shortcut = shortcut::text(ui, &RUN)
                    )));
                }
                (
                    ui.spacing_mut().item_spacing.y,
                    ui.spacing_mut().interact_size.y,
                ) = (0.0, LINE_HEIGHT);
                let area = ScrollArea::both()
                    .id_salt("automate output")
                    .stick_to_bottom(true)
                    .min_scrolled_height(0.0);
                area.auto_shrink(false).show_rows(
                    ui,
                    LINE_HEIGHT,
                    self.output.len(),
                    |ui, visible| {
                        for (severity, line) in &self.output[visible] {
                            ui.horizontal(|ui| {
                                let (icon, colour) =
                                    severity.map_or(("", theme.text), |own| theme.severity(own));
                                severity
                                    .is_some()
                                    .then(|| ui.label(controls::icon(icon).color(colour)));
                                let text = if severity.is_some() {
                                    RichText::new(line)
                                } else {
                                    RichText::new(line).monospace()
                                };
                                ui.add(Label::new(text).extend().selectable(true))
                                    .on_hover_text(line);
                            });
                        }
                    },
                );
            });
    }
}

impl App {
    pub(in crate::shell) fn automate_ui(&mut self, ui: &mut Ui) {
        let Some(global) = self.script_global() else {
            return controls::empty_state(
                ui,
                icons::ICON_TERMINAL.codepoint,
                &tr!("automate-empty"),
            );
        };
        let (left, right) = ui
            .available_rect_before_wrap()
            .split_left_right_at_fraction(0.56);
        ui.painter().rect_filled(left, 0.0, Theme::of(ui).canvas);
        let child = |ui: &mut Ui, rect: Rect| {
            let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
            child.shrink_clip_rect(rect);
            child
        };
        let (console, text_ui) = (&mut self.automation.console, &mut child(ui, left));
        for action in console.code.show(
            text_ui,
            console.text.model().as_ref(),
            console.text.version(),
            &[],
        ) {
            console
                .text
                .perform(code_editor::step_label(&action), action);
        }
        complete(&mut console.code, global);

        let ui = &mut child(ui, right);
        controls::toolbar(ui, |ui| {
            for command in [&RUN, &CANCEL, &KEEP] {
                if controls::command_icon_button(ui, command, self.command_state(command)).clicked()
                {
                    self.workspace.services.requests.push(Request::Run(command));
                }
            }
            ui.menu_button(tr!("automate-examples"), |ui| {
                self.automation.console.examples_ui(ui, global)
            });
        });
        self.automation.console.output_ui(ui, global);
    }
}
