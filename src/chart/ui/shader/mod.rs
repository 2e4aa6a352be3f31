//! The code of the open effect's custom shader. What is typed is an edit to the chart, so the
//! preview plays it at once and the chart's history undoes it.

mod highlight;

use egui::{Button, Frame, Margin, Panel, RichText, Ui};

use self::highlight::Glsl;
use super::toolbar::pane_bar;
use crate::chart::edit::ExtraEdit;
use crate::chart::editing::ChartState;
use crate::chart::shader;
use crate::document::job::Derived;
use crate::document::text::{Splice, Text};
use crate::document::{Action, Place, Problem, Source};
use crate::tr;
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
    /// The chart's text of it, which `text` was last made to agree with.
    source: Source,
    text: Text,
    /// The text before the drag of a number, while that is under way.
    before_drag: Option<Text>,
    /// Differs whenever `text` does.
    version: u64,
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
        open.follow(source);
        open.problems.update(open.version, host.waker, || {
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

    pub(crate) fn drop_drag(&mut self) {
        if let Some(open) = &mut self.open {
            open.editor.cancel_gesture();
            open.before_drag = None;
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let Some(open) = &mut self.open else { return };
        pane_bar(ui, "shader tools", |ui| {
            if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("chart-close-shader")) {
                state.show_code(false);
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
        for action in open.editor.show(ui, &open.text, open.version, problems) {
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
            source: source.clone(),
            text: Text::new(source),
            before_drag: None,
            version: 0,
            editor,
            problems: Derived::default(),
        }
    }

    /// Takes up a change that was not typed here, such as an undo. It is made as one splice, so
    /// that the caret goes to it.
    fn follow(&mut self, source: &Source) {
        if self.source == *source {
            return;
        }
        let (old, new) = (self.source.without_bom(), source.without_bom());
        let is_same = |(a, b): &(char, char)| a == b;
        let front: usize = old
            .chars()
            .zip(new.chars())
            .take_while(is_same)
            .map(|(same, _)| same.len_utf8())
            .sum();
        let backwards = old[front..].chars().rev().zip(new[front..].chars().rev());
        let back: usize = backwards
            .take_while(is_same)
            .map(|(same, _)| same.len_utf8())
            .sum();
        self.text.apply(vec![Splice::new(
            front..old.len() - back,
            &new[front..new.len() - back],
        )]);
        if self.text.write() != **source {
            // Only its BOM has changed.
            self.text = Text::new(source);
        }
        self.source = source.clone();
        self.version += 1;
    }

    fn perform(&mut self, action: Action<Vec<Splice>>, state: &mut ChartState) {
        let label = code_editor::step_label(&action);
        match action {
            // Each step of a drag is described from where it began.
            Action::Preview(_) => {
                self.text = self.before_drag.get_or_insert(self.text.clone()).clone();
            }
            Action::Apply(_) | Action::Merge(..) | Action::Commit | Action::Cancel => {
                self.before_drag = None;
            }
        }
        let action = action.map(|splices| {
            self.text.apply(splices);
            self.source = self.text.write().into();
            self.version += 1;
            let edit = ExtraEdit::Shader {
                file: self.file.clone(),
                text: Some(self.source.to_string()),
            };
            edit.into()
        });
        state.perform(label, action);
    }
}
