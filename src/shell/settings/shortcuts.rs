//! The shortcut sheet: every command with its keys, to search and to change.

use egui::{
    Align, Button, Context, Event, Key, KeyboardShortcut, Label, Layout, RichText, Role,
    ScrollArea, TextEdit, Ui, WidgetInfo, vec2,
};

use super::presets;
use crate::commands::Command;
use crate::document::Severity;
use crate::i18n::Language;
use crate::settings::Rebindings;
use crate::shell::{commands, kinds, text_file};
use crate::tr;
use crate::widgets::editor::{ClipboardCommand, EditorKind};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{code_editor, controls, icons, property, shortcut};

/// Fluent keys of what is not a command: its name, and how it is done.
const GESTURES: [(&str, &str); 5] = [
    ("gesture-pan", "gesture-pan-how"),
    ("gesture-zoom", "gesture-zoom-how"),
    ("gesture-cancel", "gesture-cancel-how"),
    ("gesture-next-control", "gesture-next-control-how"),
    ("gesture-leave-control", "gesture-cancel-how"),
];

#[derive(Default)]
pub struct ShortcutSheet {
    query: String,
    has_been_shown: bool,
    /// The shortcut that the next key press becomes: of which command, and which in its list.
    recording: Option<(&'static Command, usize)>,
}

/// The commands of one editor, or those of the window itself.
struct Group {
    title: String,
    kind: Option<&'static EditorKind>,
    commands: Vec<&'static Command>,
}

fn groups() -> impl Iterator<Item = Group> {
    let of_window = Group {
        title: tr!("shortcuts-everywhere"),
        kind: None,
        commands: commands::registry(None)
            .map(|(_, command)| command)
            .collect(),
    };
    let of_editors = kinds::with_menus().map(|kind| Group {
        title: tr!(kind.name),
        kind: Some(kind),
        commands: kind.menus.iter().flat_map(|menu| menu.commands()).collect(),
    });
    let of_code = Group {
        title: tr!("code-menu"),
        // Its keys are heard only in code, so those of an editor's canvas are no rivals.
        kind: Some(&text_file::KIND),
        commands: code_editor::commands::listed().collect(),
    };
    [of_window, of_code].into_iter().chain(of_editors)
}

/// Each shortcut that is live beside the commands of `kind`. The window's own commands meet those
/// of every editor.
fn neighbours(
    kind: Option<&'static EditorKind>,
    rebindings: &Rebindings,
) -> Vec<(KeyboardShortcut, &'static Command)> {
    let is_live = |other: &&EditorKind| kind.is_none_or(|kind| std::ptr::eq(kind, *other));
    let kinds = kinds::with_menus()
        .chain([&text_file::KIND])
        .filter(is_live);
    let of_editors = kinds
        .flat_map(|kind| commands::registry(Some(kind)))
        .map(|(_, command)| command);
    let of_code = code_editor::commands::listed().filter(|_| is_live(&&text_file::KIND));
    of_editors
        .chain(of_code)
        .flat_map(|command| {
            shortcut::bound(rebindings, command)
                .into_iter()
                .map(move |keys| (keys, command))
        })
        .collect()
}

fn rebind(rebindings: &mut Rebindings, command: &Command, shortcuts: &[KeyboardShortcut]) {
    rebindings.remove(command.id);
    if shortcut::bound(rebindings, command) != shortcuts {
        rebindings.insert(
            command.id.to_owned(),
            shortcuts.iter().map(shortcut::spell).collect(),
        );
    }
}

impl ShortcutSheet {
    /// Before anything is drawn, so that no control acts on the press.
    pub(crate) fn listen(&mut self, context: &Context, rebindings: &mut Rebindings) {
        let Some((command, index)) = self.recording else {
            return;
        };
        let is_typed = |event: &mut Event| matches!(event, Event::Key { .. } | Event::Text(_));
        let events: Vec<Event> =
            context.input_mut(|input| input.events.extract_if(.., is_typed).collect());
        // The system keeps the clipboard's keys, and Tab and Escape are how one gets about.
        let pressed = events.iter().find_map(shortcut::pressed);
        let is_plain =
            |key| pressed.is_some_and(|keys| keys.logical_key == key && keys.modifiers.is_none());
        if is_plain(Key::Escape)
            || is_plain(Key::Tab)
            || context.input(|input| input.pointer.any_pressed())
        {
            self.recording = None;
        } else if let Some(pressed) = pressed {
            let mut shortcuts = shortcut::bound(rebindings, command);
            if !shortcuts.contains(&pressed) {
                shortcuts.splice(
                    index.min(shortcuts.len())..(index + 1).min(shortcuts.len()),
                    [pressed],
                );
                rebind(rebindings, command, &shortcuts);
            }
            self.recording = None;
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, rebindings: &mut Rebindings) {
        self.search_ui(ui, rebindings);
        presets::choice_ui(ui, rebindings);
        let words: Vec<String> = self
            .query
            .to_lowercase()
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        let is_wanted = |texts: &[&str]| {
            let text = texts.join(" ").to_lowercase();
            words.iter().all(|word| text.contains(word))
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.set_width(ui.available_width() - 12.0);
            let mut is_empty = true;
            for Group {
                title,
                kind,
                mut commands,
            } in groups()
            {
                commands.retain(|command| {
                    let shortcuts = shortcut::bound(rebindings, command);
                    let keys =
                        Vec::from_iter(shortcuts.iter().map(|keys| shortcut::describe(ui, keys)))
                            .join(" ");
                    is_wanted(&[
                        &title,
                        &command.label(),
                        &Language::English.message(command.id, None),
                        &keys,
                    ])
                });
                if !commands.is_empty() {
                    is_empty = false;
                    controls::section_heading(ui, &title);
                    let neighbours = neighbours(kind, rebindings);
                    for command in commands {
                        ui.push_id((&title, command.id), |ui| {
                            self.row_ui(ui, command, rebindings, &neighbours);
                        });
                    }
                }
            }
            let gestures = GESTURES.map(|(name, how)| (tr!(name), tr!(how)));
            for (index, (name, how)) in gestures
                .iter()
                .filter(|(name, how)| is_wanted(&[name, how]))
                .enumerate()
            {
                is_empty = false;
                if index == 0 {
                    controls::section_heading(ui, &tr!("shortcuts-gestures"));
                }
                property::read_only(ui, name, how);
            }
            if is_empty {
                controls::empty_state(ui, icons::ICON_SEARCH.codepoint, &tr!("palette-no-match"));
            }
            controls::reveal_focus(ui);
        });
    }

    fn search_ui(&mut self, ui: &mut Ui, rebindings: &mut Rebindings) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                if ui
                    .add_enabled(
                        !rebindings.is_empty(),
                        Button::new(tr!("shortcuts-reset-all")),
                    )
                    .clicked()
                {
                    rebindings.clear();
                }
                let hint = tr!("shortcuts-search");
                let field = TextEdit::singleline(&mut self.query)
                    .hint_text(&hint)
                    .margin(vec2(8.0, 4.0));
                let field = ui.add(field.desired_width(ui.available_width()));
                ui.accesskit_node_builder(field.id, |node| node.set_label(hint));
                if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_been_shown, true) {
                    field.request_focus();
                }
            },
        );
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        command: &'static Command,
        rebindings: &mut Rebindings,
        neighbours: &[(KeyboardShortcut, &'static Command)],
    ) {
        let shortcuts = shortcut::bound(rebindings, command);
        ui.horizontal(|ui| {
            let name_size = vec2((ui.available_width() * 0.4).round(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(name_size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(name_size);
                ui.add(Label::new(command.label()).truncate());
            });
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.add_enabled_ui(ClipboardCommand::of(command).is_none(), |ui| {
                ui.horizontal_wrapped(|ui| self.keys_ui(ui, command, &shortcuts, rebindings));
            });
        });
        for keys in &shortcuts {
            let mut rivals = Vec::from_iter(
                neighbours
                    .iter()
                    .filter(|(other_keys, other)| other_keys == keys && *other != command)
                    .map(|(_, other)| other.label()),
            );
            rivals.sort();
            rivals.dedup();
            if !rivals.is_empty() {
                let warning = tr!(
                    "shortcuts-conflict",
                    keys = shortcut::describe(ui, keys),
                    others = rivals.join(", ")
                );
                let (icon, colour) = Theme::of(ui).severity(Severity::Warning);
                ui.horizontal(|ui| {
                    ui.label(controls::icon(icon).color(colour));
                    ui.add(Label::new(RichText::new(warning).small().color(colour)).wrap());
                });
            }
        }
    }

    fn keys_ui(
        &mut self,
        ui: &mut Ui,
        command: &'static Command,
        shortcuts: &[KeyboardShortcut],
        rebindings: &mut Rebindings,
    ) {
        let name = command.label();
        let tool = |ui: &mut Ui, icon: &str, key: &str| {
            controls::icon_clicked(ui, icon, &tr!(key, command = name.as_str()))
        };
        for index in 0..=shortcuts.len() {
            let is_recording = self.recording == Some((command, index));
            let text = match shortcuts.get(index) {
                _ if is_recording => tr!("shortcuts-press"),
                Some(keys) => shortcut::describe(ui, keys),
                None => {
                    if tool(ui, icons::ICON_ADD.codepoint, "shortcuts-add") {
                        self.recording = Some((command, index));
                    }
                    continue;
                }
            };
            let label = tr!(
                "shortcuts-change",
                command = name.as_str(),
                keys = text.as_str()
            );
            let button = ui
                .add(Button::new(text).selected(is_recording))
                .on_hover_text(&label);
            button.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &label));
            if button.clicked() {
                self.recording = Some((command, index));
            }
        }
        if !shortcuts.is_empty() && tool(ui, icons::ICON_BACKSPACE.codepoint, "shortcuts-remove") {
            rebind(rebindings, command, &shortcuts[..shortcuts.len() - 1]);
        }
        if rebindings.contains_key(command.id)
            && tool(ui, icons::ICON_RESTART_ALT.codepoint, "shortcuts-reset")
        {
            rebindings.remove(command.id);
        }
    }
}
