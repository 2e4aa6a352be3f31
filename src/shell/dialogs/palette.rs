//! Finds any command, sample or recent file by a few letters of its name.

use std::path::PathBuf;

use egui::{Align2, Context, Frame, Id, Key, Modal, ScrollArea, TextEdit, Ui, vec2};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::{Outcome, is_pressed};
use crate::commands::Command;
use crate::shell::tab::file_name;
use crate::shell::{App, commands, kinds};
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::editor::{EditorKind, Request};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{icons, shortcut};

const VISIBLE_ROWS: f32 = 14.0;

pub enum Choice {
    Request(Request),
    Sample(&'static EditorKind),
}

enum Target {
    Command(&'static Command),
    Sample(&'static EditorKind),
    File(PathBuf),
}

struct Item {
    label: String,
    /// Searched too, and shown where there is no shortcut.
    group: String,
    is_on: bool,
    target: Target,
}

pub struct Palette {
    items: Vec<Item>,
    hint: String,
    query: String,
    /// Indices into `items`, best first.
    matches: Vec<usize>,
    selected: usize,
}

impl Palette {
    fn new(items: Vec<Item>, hint: String) -> Self {
        Self { matches: (0..items.len()).collect(), items, hint, query: String::new(), selected: 0 }
    }

    pub fn of_new_documents() -> Self {
        let item = |(kind, command): (&EditorKind, &'static Command)| Item {
            label: command.label(),
            group: kind.formats[0].name(),
            is_on: false,
            target: Target::Command(command),
        };
        Self::new(kinds::new_commands().map(item).collect(), tr!("palette-new-hint"))
    }

    pub fn of_everything(app: &App) -> Self {
        let available = commands::registry(app.active_kind())
            .filter(|(_, command)| app.command_state(command).is_enabled() && **command != commands::PALETTE)
            .map(|(menu, command)| Item {
                label: command.label(),
                group: tr!(menu.title),
                is_on: app.command_state(command).is_on(),
                target: Target::Command(command),
            });
        let samples = kinds::all().map(|kind| Item {
            label: tr!("open-sample", kind = tr!(kind.name)),
            group: String::new(),
            is_on: false,
            target: Target::Sample(kind),
        });
        let files = app.session.recent_files.iter().map(|path| Item {
            label: file_name(path),
            group: path.parent().map(file_name).unwrap_or_default(),
            is_on: false,
            target: Target::File(path.clone()),
        });
        Self::new(available.chain(samples).chain(files).collect(), tr!("palette-hint"))
    }

    fn search(&mut self) {
        let pattern = Pattern::parse(&self.query, CaseMatching::Ignore, Normalization::Smart);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let ranked = self.items.iter().enumerate().filter_map(|(index, item)| {
            let scores = (score(&item.label), score(&format!("{} {}", item.group, item.label))?);
            // Among equals the shorter name is the closer match: "Save" before "Save All".
            Some((std::cmp::Reverse(scores), if self.query.is_empty() { 0 } else { item.label.len() }, index))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(.., index)| index).collect();
        self.selected = 0;
    }

    pub fn show(&mut self, context: &Context) -> Outcome<Choice> {
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 56.0));
        let frame = Frame::window(&context.global_style()).inner_margin(8);
        let shown = Modal::new(id).area(area).frame(frame).show(context, |ui| self.content_ui(ui));
        match shown.inner.map(|index| &self.items[index].target) {
            Some(Target::Command(command)) => Outcome::Chosen(Choice::Request(Request::Run(command))),
            Some(Target::File(path)) => Outcome::Chosen(Choice::Request(Request::Open(path.clone()))),
            Some(Target::Sample(kind)) => Outcome::Chosen(Choice::Sample(kind)),
            None if shown.backdrop_response.clicked() || is_pressed(context, Key::Escape) => Outcome::Cancelled,
            None => Outcome::StillOpen,
        }
    }

    fn content_ui(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(520.0);
        let step = i64::from(is_pressed(ui, Key::ArrowDown)) - i64::from(is_pressed(ui, Key::ArrowUp));
        let is_entered = is_pressed(ui, Key::Enter);
        let field =
            ui.add(TextEdit::singleline(&mut self.query).hint_text(&self.hint).margin(8).desired_width(f32::INFINITY));
        super::keep_focus(ui, &field, &self.hint);
        if field.changed() {
            self.search();
        }
        ui.add_space(4.0);
        if self.matches.is_empty() {
            ListRow { label: &tr!("palette-no-match"), is_dimmed: true, ..Default::default() }.show(ui);
            return None;
        }
        self.selected = (self.selected as i64 + step).rem_euclid(self.matches.len() as i64) as usize;
        let mut chosen = is_entered.then(|| self.matches[self.selected]);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = VISIBLE_ROWS * ROW_HEIGHT;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (row, &index) in self.matches.iter().enumerate() {
                let response = item_ui(ui, &self.items[index], row == self.selected);
                if row == self.selected && (step != 0 || field.changed()) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen
    }
}

fn item_ui(ui: &mut Ui, item: &Item, is_selected: bool) -> egui::Response {
    let (icon, keys) = match item.target {
        Target::Command(command) if item.is_on => (icons::ICON_CHECK.codepoint, shortcut::text(ui, command)),
        Target::Command(command) => (command.icon, shortcut::text(ui, command)),
        Target::Sample(kind) => (kind.icon, String::new()),
        Target::File(_) => (icons::ICON_HISTORY.codepoint, String::new()),
    };
    let detail = if keys.is_empty() { &item.group } else { &keys };
    let icon = Some((icon, Theme::of(ui).text_weak));
    ListRow { label: &item.label, icon, detail, is_selected, ..Default::default() }.show(ui)
}
