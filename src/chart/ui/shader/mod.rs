//! The code of the open effect's custom shader. What is typed is an edit to the chart, so the
//! preview plays it at once and the chart's history undoes it.

mod highlight;

use egui::{Button, Frame, Margin, Panel, RichText, Ui};

use self::highlight::Glsl;
use super::toolbar::pane_bar;
use crate::chart::edit::ExtraEdit;
use crate::chart::editing::ChartState;
use crate::chart::shader;
use crate::commands::CommandState;
use crate::document::embedded::EmbeddedText;
use crate::document::job::Derived;
use crate::document::text::Splice;
use crate::document::{Action, Place, Problem, Source};
use crate::tr;
use crate::widgets::code_editor::commands::{CodeCommand, NavigationCommand};
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

#[derive(Default)]
pub(crate) struct ShaderPane {
    open: Option<OpenShader>,
}

struct OpenShader {
    file: String,
    code: EmbeddedText,
    editor: CodeEditor,
    problems: Derived<Vec<Problem>>,
}

impl ShaderPane {
    /// Once a frame: follows the open effect and its text. Returns whether there is code to show.
    pub(crate) fn update(&mut self, state: &ChartState, host: &Host) -> bool {
        let shows_code = state.open_effect().is_some_and(|open| open.shows_code);
        let file = state
            .effect()
            .filter(|_| shows_code)
            .and_then(|effect| effect.shader_file());
        let source = file.as_ref().and_then(|file| state.chart().shader(file));
        let Some((file, source)) = file.as_ref().zip(source) else {
            self.open = None;
            return false;
        };
        self.open.take_if(|open| open.file != *file);
        let open = self
            .open
            .get_or_insert_with(|| OpenShader::new(file, source));
        open.code.follow(source);
        open.problems.update(open.code.version(), host.waker, || {
            let source = source.clone();
            move || shader::problems(source.without_bom())
        });
        true
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|open| open.problems.is_working())
    }

    pub(crate) fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        Some(&mut self.open.as_mut()?.editor)
    }

    pub(crate) fn drop_drag(&mut self) {
        if let Some(open) = &mut self.open {
            open.editor.cancel_gesture();
            open.code.cancel_gesture();
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let Some(open) = &mut self.open else { return };
        pane_bar(ui, "shader tools", |ui| {
            if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("chart-close-shader")) {
                state.show_code(false);
            }
            let find = NavigationCommand::Find;
            if controls::command_icon_button(ui, find.command(), CommandState::Enabled).clicked() {
                open.editor.request(CodeCommand::Navigation(find));
            }
            ui.label(&open.file);
        });
        let latest = open.problems.latest().and_then(Result::ok);
        let problems = latest.map_or(&[][..], Vec::as_slice);
        let frame = Frame::new()
            .fill(Theme::of(ui).panel)
            .inner_margin(Margin::symmetric(4, 4));
        let verdict = Panel::bottom("shader verdict")
            .resizable(false)
            .frame(frame);
        if let Some(Place::Text { bytes, .. }) =
            verdict.show(ui, |ui| verdict_ui(ui, problems)).inner
        {
            open.editor.reveal(bytes);
            open.editor.focus();
        }
        for action in open
            .editor
            .show(ui, open.code.text(), open.code.version(), problems)
        {
            open.perform(action, state);
        }
    }
}

/// The first problem in words. Gives its place if it is clicked.
fn verdict_ui(ui: &mut Ui, problems: &[Problem]) -> Option<Place> {
    let theme = Theme::of(ui);
    let Some(problem) = problems.first() else {
        ui.label(
            RichText::new(tr!("chart-shader-compiles"))
                .small()
                .color(theme.text_weak),
        );
        return None;
    };
    let text = RichText::new(problem.to_string())
        .small()
        .color(theme.severity_colour(problem.severity));
    let button = ui.add(Button::new(text).frame(false).wrap());
    button.clicked().then(|| problem.place.clone())
}

impl OpenShader {
    fn new(file: &str, source: &Source) -> Self {
        let mut editor = CodeEditor::new(tr!("chart-shader-code"), Glsl);
        editor.focus();
        Self {
            file: file.to_owned(),
            code: EmbeddedText::new(source),
            editor,
            problems: Derived::default(),
        }
    }

    fn perform(&mut self, action: Action<Vec<Splice>>, state: &mut ChartState) {
        let label = code_editor::step_label(&action);
        let action = self.code.perform(action).map(|text| {
            let edit = ExtraEdit::Shader {
                file: self.file.clone(),
                text: Some(text),
            };
            edit.into()
        });
        state.perform(label, action);
    }
}
