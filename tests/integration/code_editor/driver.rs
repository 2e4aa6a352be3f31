//! A code editor on a real document, in a small language, driven by input events.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use egui::{Event, ImeEvent, Modifiers, OutputCommand, PointerButton, Pos2, Ui, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use trowel::document::text::{Splice, Text};
use trowel::document::{AnyDocument, Document, Model, Problem, Source};
use trowel::script::ui::highlight::Lua;
use trowel::settings::CodeSettings;
use trowel::widgets::code_editor::{self, CodeEditor, Highlighter, Span, Token};
use trowel::widgets::{shortcut, theme};

#[derive(Clone)]
pub struct Plain(pub Text);

impl Model for Plain {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self(Text::new(&source)))
    }

    fn apply(&mut self, edit: Vec<Splice>) -> Vec<Splice> {
        self.0.apply(edit)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.0.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        Vec::new()
    }
}

/// Has `--` comments, strings that may span lines, and blocks. Counts the lines that it is asked to
/// read.
struct Toy(Arc<AtomicUsize>);

impl Highlighter for Toy {
    /// Whether a string is open.
    type State = bool;

    const LINE_COMMENT: &'static str = "--";

    fn highlight(&self, line: &str, in_string: &mut bool, spans: &mut Vec<Span>) {
        self.0.fetch_add(1, Ordering::Relaxed);
        let mut at = 0;
        while let Some(first) = line[at..].chars().next() {
            let rest = &line[at..];
            let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let (length, token) = if *in_string || first == '"' {
                let opening = usize::from(!*in_string);
                let closing = rest[opening..].find('"');
                *in_string = closing.is_none();
                (
                    closing.map_or(rest.len(), |closing| opening + closing + 1),
                    Some(Token::String),
                )
            } else if rest.starts_with("--") {
                (rest.len(), Some(Token::Comment))
            } else {
                let is_keyword = ["if", "then", "end", "local", "function"].contains(&word);
                (
                    word.len().max(first.len_utf8()),
                    is_keyword.then_some(Token::Keyword),
                )
            };
            spans.extend(token.map(|token| Span {
                bytes: at..at + length,
                token,
            }));
            at += length;
        }
    }

    fn opens_block(&self, code: &str) -> bool {
        code.ends_with("then") || code.ends_with('{')
    }

    fn closes_block(&self, code: &str) -> bool {
        code == "end" || code.starts_with('}')
    }
}

pub struct Page {
    pub document: Document<Plain>,
    pub code: CodeEditor,
    pub problems: Vec<Problem>,
    has_theme: bool,
}

fn page_ui(ui: &mut Ui, page: &mut Page) {
    // Fonts arrive one frame after they are set.
    if !std::mem::replace(&mut page.has_theme, true) {
        return theme::install(ui);
    }
    for action in page.code.show(
        ui,
        &page.document.model().0,
        page.document.version(),
        &page.problems,
    ) {
        page.document
            .perform(code_editor::step_label(&action), action);
    }
}

pub struct Driver {
    pub harness: Harness<'static, Page>,
    pub lines_highlighted: Arc<AtomicUsize>,
    pub clipboard: String,
}

impl Driver {
    pub fn new(marked: &str) -> Self {
        Self::themed(marked, egui::Theme::Dark)
    }

    pub fn themed(marked: &str, theme: egui::Theme) -> Self {
        let lines_highlighted = Arc::default();
        let toy = Toy(Arc::clone(&lines_highlighted));
        Self {
            lines_highlighted,
            ..Self::in_language(marked, theme, toy)
        }
    }

    pub fn lua(marked: &str) -> Self {
        Self::in_language(marked, egui::Theme::Dark, Lua)
    }

    /// In `marked`, `|` is the caret, or a pair of them the selection.
    fn in_language(marked: &str, theme: egui::Theme, language: impl Highlighter) -> Self {
        let page = Page {
            document: Document::open(marked.replace('|', "").into()).unwrap(),
            code: CodeEditor::new("Source".to_owned(), language),
            problems: Vec::new(),
            has_theme: false,
        };
        let builder = Harness::builder()
            .with_size(vec2(700.0, 450.0))
            .with_step_dt(1.0 / 60.0)
            .with_theme(theme);
        let builder = builder
            .with_os(egui::os::OperatingSystem::Nix)
            .with_max_steps(100);
        let harness = builder.build_ui_state(page_ui, page);
        let mut driver = Self {
            harness,
            lines_highlighted: Arc::default(),
            clipboard: String::new(),
        };
        let marks: Vec<usize> = marked
            .match_indices('|')
            .enumerate()
            .map(|(count, (at, _))| at - count)
            .collect();
        if let (Some(&start), Some(&end)) = (marks.first(), marks.last()) {
            driver.page().code.reveal(start..end);
        }
        driver.page().code.focus();
        driver.harness.run();
        driver
    }

    pub fn page(&mut self) -> &mut Page {
        self.harness.state_mut()
    }

    pub fn code(&self) -> &CodeEditor {
        &self.harness.state().code
    }

    pub fn text(&self) -> String {
        self.harness.state().document.model().0.write()
    }

    pub fn marked(&self) -> String {
        let mut text = self.text();
        for selection in Vec::from_iter(self.code().selections()).into_iter().rev() {
            if !selection.is_empty() {
                text.insert(selection.end, '|');
            }
            text.insert(selection.start, '|');
        }
        text
    }

    /// The others get their defaults.
    pub fn set(&mut self, change: impl FnOnce(&mut CodeSettings)) -> &mut Self {
        let mut settings = CodeSettings::default();
        change(&mut settings);
        code_editor::apply_settings(&self.harness.ctx, settings);
        self.send([]).send([])
    }

    /// All in one frame.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        self
    }

    /// Shortcuts with spaces between them.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for keys in keys.split(' ') {
            self.send(key_events(keys)).send([]);
        }
        self
    }

    /// A line break is the Enter key.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            if character == '\n' {
                self.send(key_events("Enter"));
            } else {
                self.send([Event::Text(character.into())]);
            }
        }
        self
    }

    pub fn compose(&mut self, text: &str) -> &mut Self {
        self.send([Event::Ime(ImeEvent::Preedit {
            text: text.into(),
            active_range_chars: None,
        })])
    }

    pub fn undo(&mut self) -> &mut Self {
        self.page().document.undo();
        self.send([])
    }

    pub fn redo(&mut self) -> &mut Self {
        self.page().document.redo();
        self.send([])
    }

    pub fn reload(&mut self, text: &str) -> &mut Self {
        self.page()
            .document
            .reload(Box::new(Document::<Plain>::open(text.into()).unwrap()));
        self.send([])
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool, modifiers: Modifiers) -> &mut Self {
        self.send([Event::PointerMoved(pos)]);
        self.send([Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        }])
    }

    pub fn click(&mut self, position: Pos2) -> &mut Self {
        self.button(position, true, Modifiers::NONE)
            .button(position, false, Modifiers::NONE)
    }

    pub fn click_on(&mut self, label: &str) -> &mut Self {
        self.click(self.harness.get_by_label(label).rect().center())
            .send([])
            .send([])
    }

    /// Where the caret is, to aim the pointer at later.
    pub fn caret_position(&self) -> Pos2 {
        self.code()
            .caret_rect()
            .expect("the caret is in view")
            .center()
    }

    /// Every piece of text in the last frame.
    pub fn drawn(&self) -> Vec<&egui::epaint::TextShape> {
        let shapes = self.harness.output().shapes.iter();
        shapes
            .filter_map(|clipped| {
                if let egui::Shape::Text(text) = &clipped.shape {
                    Some(text)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn find_drawn(&self, text: &str) -> Option<&egui::epaint::TextShape> {
        self.drawn()
            .into_iter()
            .find(|shape| shape.galley.text() == text)
    }
}

pub fn key_events(keys: &str) -> [Event; 2] {
    let shortcut = shortcut::parse(keys).unwrap();
    let key = shortcut.logical_key;
    let modifiers = Modifiers {
        ctrl: shortcut.modifiers.command,
        ..shortcut.modifiers
    };
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

/// Each case is a marked text, keys, and the marked text that they must give.
#[track_caller]
pub fn assert_keys(cases: &[(&str, &str, &str)]) {
    for (before, keys, after) in cases {
        assert_eq!(
            Driver::new(before).press(keys).marked(),
            *after,
            "{keys} on {before:?}"
        );
    }
}

pub fn numbered_lines(count: usize) -> String {
    (1..=count)
        .map(|number| format!("line{number}\n"))
        .collect()
}
