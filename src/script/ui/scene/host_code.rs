//! The code of the selected host function, in place of the canvas. What is typed is an edit to the
//! scene, so the game takes it up and the scene's history undoes it.

use std::time::Duration;

use egui::{Context, Role, Ui, WidgetInfo, vec2};

use crate::document::embedded::EmbeddedText;
use crate::document::job::{Derived, Waker};
use crate::document::text::{Splice, Text};
use crate::document::{Action, Place, Problem};
use crate::script::check::scene::host_syntax_error;
use crate::script::editing::SceneState;
use crate::script::ui::{highlight, hints};
use crate::stage::HOST_PATH_PREFIX;
use crate::tr;
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons, property, shortcut};

/// The game is spared code that is half typed.
const TYPING_PAUSE_SECONDS: f64 = 0.3;
const NAME_WIDTH: f32 = 220.0;

#[derive(Default)]
pub(super) struct HostCodePane {
    open: Option<OpenFunction>,
}

struct OpenFunction {
    name: String,
    code: EmbeddedText,
    editor: CodeEditor,
    syntax_error: Derived<Option<Problem>>,
    /// When the user last typed, on the window's clock.
    typed_at: f64,
}

/// The whole of this line, counted from 1, or of the last one.
fn place_of_line(text: &Text, line: usize) -> Place {
    let rope = text.rope();
    let line = line.clamp(1, rope.len_lines()) - 1;
    let start = rope.line_to_byte(line);
    text.place(
        start
            ..start
                + rope
                    .line(line)
                    .to_string()
                    .trim_end_matches(['\r', '\n'])
                    .len(),
    )
}

impl HostCodePane {
    /// Follows the selection and the scene's text of the function. Returns whether one is open.
    pub fn update(&mut self, state: &SceneState, waker: &Waker) -> bool {
        let Some((name, lines)) = state.host_function() else {
            self.open = None;
            return false;
        };
        let source = lines.join("\n").into();
        self.open.take_if(|open| open.name != name);
        let open = self.open.get_or_insert_with(|| {
            let mut editor = CodeEditor::new(tr!("scene-code-of", name = name), highlight::Lua);
            editor.focus();
            OpenFunction {
                name: name.to_owned(),
                code: EmbeddedText::new(&source),
                editor,
                syntax_error: Derived::default(),
                typed_at: f64::NEG_INFINITY,
            }
        });
        open.code.follow(&source);
        open.syntax_error.update(open.code.version(), waker, || {
            let text = open.code.text().clone();
            move || {
                let fault = host_syntax_error(&text.write())?;
                let line = fault.stack.first().map_or(1, |place| place.line);
                Some(Problem::error(
                    "lua-syntax",
                    place_of_line(&text, line),
                    fault.cause,
                ))
            }
        });
        true
    }

    pub fn editor(&self) -> Option<&CodeEditor> {
        Some(&self.open.as_ref()?.editor)
    }

    pub fn editor_mut(&mut self) -> Option<&mut CodeEditor> {
        Some(&mut self.open.as_mut()?.editor)
    }

    pub fn is_busy(&self) -> bool {
        (self.open.as_ref()).is_some_and(|open| open.syntax_error.is_working())
    }

    pub fn is_being_typed_in(&self, context: &Context) -> bool {
        let Some(open) = &self.open else { return false };
        let pause_left = open.typed_at + TYPING_PAUSE_SECONDS - context.input(|input| input.time);
        if pause_left > 0.0 {
            context.request_repaint_after(Duration::from_secs_f64(pause_left));
        }
        pause_left > 0.0 || shortcut::is_composing(context)
    }

    pub fn cancel_gesture(&mut self) {
        if let Some(open) = &mut self.open {
            open.editor.cancel_gesture();
            open.code.cancel_gesture();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState) {
        let Some(open) = &mut self.open else { return };
        let request = controls::toolbar(ui, |ui| bar_ui(ui, &open.name));
        if let Some(line) = state.take_line_to_show()
            && let Place::Text { bytes, .. } = place_of_line(open.code.text(), line)
        {
            open.editor.reveal(bytes.end..bytes.end);
            open.editor.focus();
        }
        let problems = open.problems(state);
        let actions = (open.editor).show(ui, open.code.text(), open.code.version(), &problems);
        open.perform(actions, state, ui);
        open.assist(ui, state);
        match request {
            Some(BarRequest::Close) => state.select(None),
            Some(BarRequest::Rename(name)) => state.rename_host_function(&name),
            None => {}
        }
    }
}

enum BarRequest {
    Close,
    Rename(String),
}

fn bar_ui(ui: &mut Ui, name: &str) -> Option<BarRequest> {
    let closes = controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("scene-close-code"));
    let field = ui.allocate_ui(vec2(NAME_WIDTH, ROW_HEIGHT), |ui| {
        property::entry_field(ui, ui.scope_id().with("function name"), name)
    });
    let (response, typed) = field.inner;
    let label = tr!("scene-host-name");
    response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, &label));
    response.on_hover_text(label);
    if closes {
        return Some(BarRequest::Close);
    }
    typed.map(BarRequest::Rename)
}

impl OpenFunction {
    /// Completions, signatures and help, as in a script.
    fn assist(&mut self, ui: &Ui, state: &SceneState) {
        let (text, known) = (self.code.text(), state.host_analysis());
        hints::assist_typing(ui, &mut self.editor, text, known.latest(), known.edition());
        self.editor
            .explain_with(|word, _| hints::explanation(text, known.of_code(&text.write()), word));
    }

    /// Its syntax error, or else what the game has run into in it.
    fn problems(&self, state: &SceneState) -> Vec<Problem> {
        if let Some(Ok(Some(error))) = self.syntax_error.latest() {
            return vec![error.clone()];
        }
        let path = format!("{HOST_PATH_PREFIX}{}", self.name);
        let session = state.game.session();
        let marked = session.findings.iter().filter_map(|finding| {
            let line = finding.stack.iter().find(|place| place.path == path)?.line;
            let place = place_of_line(self.code.text(), line);
            Some(Problem {
                severity: finding.severity,
                ..Problem::error(finding.code, place, finding.message.clone())
            })
        });
        marked.collect()
    }

    fn perform(
        &mut self,
        actions: Vec<Action<Vec<Splice>>>,
        state: &mut SceneState,
        context: &Context,
    ) {
        for action in actions {
            state.write_host_function(code_editor::step_label(&action), self.code.perform(action));
            // A number that is being dragged reaches the game at once.
            if !self.editor.is_tuning() {
                self.typed_at = context.input(|input| input.time);
            }
        }
    }
}
