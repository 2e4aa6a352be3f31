//! Finds any command, edit script, sample or file by a few letters of its name.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Frame, Id, Key, Modal, ScrollArea, TextEdit, Ui, vec2};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::{Outcome, is_pressed};
use crate::automation::EXAMPLES;
use crate::commands::{Command, CommandState};
use crate::document::Place;
use crate::document::disk::file_name;
use crate::i18n::{FluentArgs, Language};
use crate::project;
use crate::project::index::Index;
use crate::project::templates::{TEMPLATES, Template};
use crate::script::edit_script;
use crate::shell::commands::{self, CommandStates, PaletteCommand};
use crate::shell::file_icon;
use crate::shell::project::cut_warning_ui;
use crate::shell::{automation, kinds, media};
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::editor::{EditorKind, Request};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{icons, shortcut};

const VISIBLE_ROWS: f32 = 14.0;

pub enum Choice {
    Request(Request),
    Sample(&'static EditorKind),
    Template(&'static Template),
    Script { name: String, code: String },
}

enum Target {
    Template(&'static Template),
    Script(String),
    /// A place in one of the project's files.
    Listed(PathBuf, Place),
    Command(&'static Command),
    Sample(&'static EditorKind),
    File(PathBuf),
}

struct Item {
    label: String,
    /// Searched too, and shown where there is no shortcut.
    group: String,
    /// What cannot be run now is listed all the same, so that people learn that it exists.
    state: CommandState,
    target: Target,
}

impl Item {
    fn new(label: String, group: String, target: Target) -> Self {
        Self {
            label,
            group,
            state: CommandState::Enabled,
            target,
        }
    }

    fn english_label(&self) -> Option<String> {
        let english = Language::English;
        match self.target {
            Target::Command(command) => Some(english.message(command.id, None)),
            Target::Sample(kind) => {
                let mut arguments = FluentArgs::new();
                arguments.set("kind", english.message(kind.name, None));
                Some(english.message("open-sample", Some(&arguments)))
            }
            _ => None,
        }
    }

    fn choice(&self) -> Choice {
        match &self.target {
            Target::Template(template) => Choice::Template(template),
            Target::Script(code) => Choice::Script {
                name: self.label.clone(),
                code: code.clone(),
            },
            Target::Listed(path, place) => {
                Choice::Request(Request::Reveal(path.clone(), place.clone()))
            }
            Target::Command(command) => Choice::Request(Request::Run(command)),
            Target::File(path) => Choice::Request(Request::Open(path.clone())),
            Target::Sample(kind) => Choice::Sample(kind),
        }
    }
}

pub struct Palette {
    items: Vec<Item>,
    hint: String,
    query: String,
    /// Indices into `items`, best first.
    matches: Vec<usize>,
    selected: usize,
    /// For a list of the project's files: how many the index had when it was made.
    file_count: Option<usize>,
}

impl Palette {
    fn new(mut items: Vec<Item>, hint: String) -> Self {
        items.sort_by_key(|item| !item.state.is_enabled());
        Self {
            matches: (0..items.len()).collect(),
            items,
            hint,
            query: String::new(),
            selected: 0,
            file_count: None,
        }
    }

    pub(crate) fn of_new_documents() -> Self {
        let item = |(kind, command): (&EditorKind, &'static Command)| {
            Item::new(
                command.label(),
                kind.formats[0].name(),
                Target::Command(command),
            )
        };
        Self::new(
            kinds::new_commands().map(item).collect(),
            tr!("palette-new-hint"),
        )
    }

    pub(crate) fn of_templates() -> Self {
        let item = |template: &'static Template| {
            Item::new(template.name(), String::new(), Target::Template(template))
        };
        Self::new(TEMPLATES.map(item).into(), tr!("template-hint"))
    }

    pub(crate) fn of_files(index: &Index) -> Self {
        Self {
            file_count: Some(index.entries.len()),
            ..Self::new(listed_files(index).collect(), tr!("quick-open-hint"))
        }
    }

    pub(crate) fn of_places(index: &Index, places: &[(PathBuf, Place)]) -> Self {
        Self::new(
            places
                .iter()
                .map(|(path, place)| listed(index, path, place.clone()))
                .collect(),
            tr!("definition-hint"),
        )
    }

    pub(in crate::shell) fn of_everything(states: &CommandStates, index: Option<&Index>) -> Self {
        let workspace = states.workspace;
        let commands = commands::registry(workspace.active_kind())
            .chain(states.code.menus().iter().flat_map(commands::with_menu))
            .filter(|(_, command)| PaletteCommand::of(command).is_none())
            .map(|(menu, command)| Item {
                label: command.label(),
                group: tr!(menu.title),
                state: states.of(command),
                target: Target::Command(command),
            });
        let samples = kinds::all().map(|kind| {
            Item::new(
                tr!("open-sample", kind = tr!(kind.name)),
                String::new(),
                Target::Sample(kind),
            )
        });
        let files = workspace.session.recents().map(|path| {
            Item::new(
                file_name(path),
                path.parent().map(file_name).unwrap_or_default(),
                Target::File(path.clone()),
            )
        });
        let index = index.into_iter();
        let in_project = index
            .clone()
            .flat_map(Index::in_order)
            .filter(|(_, entry)| entry.is_edit_script);
        let in_project = in_project
            .filter_map(|(path, entry)| Some((file_name(path), entry.texts.first()?.1.as_str())));
        let scripts = in_project.chain(EXAMPLES.map(|(name, code)| (name.to_owned(), code)));
        let scripts = scripts
            .filter(|(_, code)| {
                edit_script::subject_of(code) == automation::script_global(workspace)
            })
            .map(|(name, code)| {
                Item::new(
                    edit_script::title_of(code).map_or(name, str::to_owned),
                    tr!("automate-scripts"),
                    Target::Script(code.to_owned()),
                )
            });
        let listed = index
            .flat_map(listed_files)
            .filter(|item| !matches!(&item.target, Target::Listed(path, _) if workspace.session.recent_files.contains(path)));
        Self::new(
            commands
                .chain(scripts)
                .chain(samples)
                .chain(files)
                .chain(listed)
                .collect(),
            tr!("palette-hint"),
        )
    }

    fn search(&mut self) {
        let pattern = Pattern::parse(&self.query, CaseMatching::Ignore, Normalization::Smart);
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut buffer = Vec::new();
        let whole_query = self.query.trim().to_lowercase();
        let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let ranked = self.items.iter().enumerate().filter_map(|(index, item)| {
            let joint = if matches!(item.target, Target::Listed(..)) {
                "/"
            } else {
                " "
            };
            // The manual and most help that one finds are in English.
            let english = item.english_label();
            let in_english = english.as_deref().and_then(&mut score);
            // A command that is asked for by its whole name comes first even if it cannot run, so
            // that Enter does not run a chance match in its place.
            let is_named = english.is_some_and(|english| {
                [&item.label, &english]
                    .iter()
                    .any(|name| name.trim_end_matches('…').to_lowercase() == whole_query)
            });
            let in_group = score(&[&*item.group, &item.label].join(joint)).or(in_english)?;
            let scores = (score(&item.label).or(in_english), in_group);
            // Among equals the shorter name is the closer match: "Save" before "Save All".
            let length = if self.query.is_empty() {
                0
            } else {
                item.label.len()
            };
            Some((
                !is_named,
                !item.state.is_enabled(),
                std::cmp::Reverse(scores),
                length,
                index,
            ))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(.., index)| index).collect();
        self.selected = 0;
    }

    pub fn show(&mut self, context: &Context, index: Option<&Index>) -> Outcome<Choice> {
        if let Some(index) = index.filter(|index| {
            self.file_count
                .is_some_and(|count| count != index.entries.len())
        }) {
            *self = Self {
                query: std::mem::take(&mut self.query),
                ..Self::of_files(index)
            };
            self.search();
        }
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 56.0));
        let frame = Frame::window(&context.global_style()).inner_margin(8);
        let lacks_files = self.file_count.is_some() && index.is_some_and(|index| index.is_cut);
        let shown = Modal::new(id)
            .area(area)
            .frame(frame)
            .show(context, |ui| self.content_ui(ui, lacks_files));
        let chosen = shown
            .inner
            .map(|index| &self.items[index])
            .filter(|item| item.state.is_enabled());
        match chosen {
            Some(item) => Outcome::Chosen(item.choice()),
            None if shown.backdrop_response.clicked() || is_pressed(context, Key::Escape) => {
                Outcome::Cancelled
            }
            None => Outcome::StillOpen,
        }
    }

    fn content_ui(&mut self, ui: &mut Ui, lacks_files: bool) -> Option<usize> {
        ui.set_width((ui.content_rect().width() - 32.0).min(520.0));
        let step =
            i64::from(is_pressed(ui, Key::ArrowDown)) - i64::from(is_pressed(ui, Key::ArrowUp));
        let is_entered = is_pressed(ui, Key::Enter);
        let field = ui.add(
            TextEdit::singleline(&mut self.query)
                .hint_text(&self.hint)
                .margin(8)
                .desired_width(f32::INFINITY),
        );
        super::keep_focus(ui, &field, &self.hint);
        if field.changed() {
            self.search();
        }
        ui.add_space(4.0);
        if lacks_files {
            cut_warning_ui(ui);
        }
        if self.matches.is_empty() {
            ListRow {
                label: &tr!("palette-no-match"),
                is_dimmed: true,
                ..Default::default()
            }
            .show(ui);
            return None;
        }
        self.selected =
            (self.selected as i64 + step).rem_euclid(self.matches.len() as i64) as usize;
        let mut chosen = is_entered.then(|| self.matches[self.selected]);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (VISIBLE_ROWS * ROW_HEIGHT).min(ui.content_rect().height() - 120.0);
        let mut area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        if step != 0 || field.changed() {
            area = area.vertical_scroll_offset(
                (self.selected as f32 * ROW_HEIGHT - height / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, ROW_HEIGHT, self.matches.len(), |ui, rows| {
            for (row, &index) in rows.clone().zip(&self.matches[rows]) {
                let response = item_ui(ui, &self.items[index], row == self.selected);
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen
    }
}

fn listed_files(index: &Index) -> impl Iterator<Item = Item> {
    let can_open = |path: &&PathBuf| project::is_document(path) || media::icon(path).is_some();
    index
        .in_order()
        .into_iter()
        .map(|(path, _)| path)
        .filter(can_open)
        .map(|path| listed(index, path, Place::WholeFile))
}

fn listed(index: &Index, path: &Path, place: Place) -> Item {
    let group = index.project.name_of(path.parent().unwrap_or(path));
    Item::new(
        file_name(path),
        group,
        Target::Listed(path.to_owned(), place),
    )
}

fn item_ui(ui: &mut Ui, item: &Item, is_selected: bool) -> egui::Response {
    let (icon, keys) = match &item.target {
        Target::Command(command) if item.state.is_on() => {
            (icons::ICON_CHECK.codepoint, shortcut::text(ui, command))
        }
        Target::Command(command) => (command.icon, shortcut::text(ui, command)),
        Target::Sample(kind) => (kind.icon, String::new()),
        Target::Template(_) => (icons::ICON_FOLDER_SPECIAL.codepoint, String::new()),
        Target::Script(_) => (icons::ICON_TERMINAL.codepoint, String::new()),
        Target::Listed(path, _) => {
            let (icon, _) = file_icon::of(ui, path);
            (icon, String::new())
        }
        Target::File(_) => (icons::ICON_HISTORY.codepoint, String::new()),
    };
    let detail = if keys.is_empty() { &item.group } else { &keys };
    let icon = Some((icon, Theme::of(ui).text_weak));
    let row = ListRow {
        label: &item.label,
        icon,
        detail,
        is_selected,
        ..Default::default()
    };
    ui.add_enabled(item.state.is_enabled(), |ui: &mut Ui| row.show(ui))
}
