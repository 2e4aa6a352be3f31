//! Fields for every construct of the language. A form changes a copy of a node or a definition, and
//! the editor then stores the copy, so no field needs to know either file format.

mod calls;
mod condition;
mod cues;
mod definition;
mod items;
pub(super) mod picker;
mod timeline;

use egui::{Align, Checkbox, ComboBox, Id, Layout, Popup, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use self::picker::{Candidate, Picker};
use super::DialogueEditor;
use crate::commands::CommandState;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, DefinitionKind};
use crate::dialogue::model::symbols::Symbol;
use crate::dialogue::{Change, Dialogue, Revision};
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons};

pub(super) use self::items::target_picker_id;

pub(super) struct Form<'a> {
    pub names: &'a Names<'a>,
    /// Source cannot say all that a compiled file can.
    pub is_source: bool,
    /// What the user did this frame.
    pub action: Option<Action<()>>,
    /// What has to be declared or changed along with the copy.
    pub revision: Revision,
    pub renamed: Option<(Symbol, String)>,
    pub looked_up: Option<Symbol>,
    /// In the selected text, in characters, once its field has been used.
    pub caret: Option<usize>,
}

/// An accessible name for a field that has no label beside it.
pub(super) fn unseen_label(ui: &Ui, text: &str) -> Id {
    let response = ui.interact(
        Rect::from_pos(ui.cursor().min),
        ui.next_auto_id().with(text),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response.id
}

/// A part of a row.
pub(super) fn cell<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(24.0), ROW_HEIGHT);
    let sized = |ui: &mut Ui| {
        ui.set_width(size.x);
        (
            ui.spacing_mut().combo_width,
            ui.spacing_mut().interact_size.y,
        ) = (size.x, ROW_HEIGHT);
        content(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), sized)
        .inner
}

/// The width that is left in a row after this many buttons.
pub(super) fn room(ui: &Ui, buttons: usize) -> f32 {
    ui.available_width() - buttons as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.x)
}

pub(super) fn button(ui: &mut Ui, icon: egui_material_icons::MaterialIcon, key: &str) -> bool {
    controls::icon_clicked(ui, icon.codepoint, &tr!(key))
}

/// A button that lists the entries whose Fluent key is given, and returns the key of the one
/// chosen.
fn more(ui: &mut Ui, keys: &[Option<&'static str>]) -> Option<&'static str> {
    let response = controls::icon_button(
        ui,
        icons::ICON_MORE_VERT.codepoint,
        &tr!("dialogue-form-more"),
        CommandState::Enabled,
    );
    let entries = |ui: &mut Ui| {
        keys.iter()
            .flatten()
            .copied()
            .filter(|key| ui.button(tr!(key)).clicked())
            .last()
    };
    Popup::menu(&response).show(entries)?.inner
}

impl<'a> Form<'a> {
    pub fn new(names: &'a Names<'a>, dialogue: &Dialogue) -> Self {
        let (is_source, revision) = (
            matches!(dialogue, Dialogue::Source(_)),
            Revision::new("dialogue-step-edit"),
        );
        Self {
            names,
            is_source,
            action: None,
            revision,
            renamed: None,
            looked_up: None,
            caret: None,
        }
    }

    /// Returns whether `slot` may have changed.
    fn take<T>(&mut self, action: Option<Action<T>>, slot: &mut T) -> bool {
        action
            .map(|action| self.action = Some(action.map(|value| *slot = value)))
            .is_some()
    }

    fn set<T>(&mut self, slot: &mut T, value: T) {
        self.take(Some(Action::Apply(value)), slot);
    }

    fn changed(&mut self) {
        self.action = Some(Action::Apply(()));
    }

    fn declare(&mut self, name: &str, kind: DefinitionKind) {
        self.revision
            .definitions
            .push(Definition::new(name.to_owned(), kind));
    }

    /// One of `stem`, `stem2` and so on that no definition has.
    pub fn unused_name(&self, stem: &str) -> String {
        let all = self
            .names
            .outline
            .definitions
            .iter()
            .map(|own| &own.name)
            .chain(self.revision.definitions.iter().map(|own| &own.name));
        crate::dialogue::model::outline::numbered(stem, &|name| all.clone().any(|own| own == name))
    }

    fn add_button(&mut self, ui: &mut Ui, key: &str) -> bool {
        let is_clicked = ui
            .add(egui::Button::new(format!("+ {}", tr!(key))).frame_when_inactive(false))
            .clicked();
        self.action = self
            .action
            .take()
            .or(is_clicked.then_some(Action::Apply(())));
        is_clicked
    }

    /// A row for each entry, with a button that removes it.
    fn list<T>(
        &mut self,
        ui: &mut Ui,
        list: &mut Vec<T>,
        mut row: impl FnMut(&mut Self, &mut Ui, &mut T),
    ) {
        let mut removed = None;
        for (index, entry) in list.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                ui.horizontal_top(|ui| {
                    cell(ui, room(ui, 1), |ui| row(self, ui, entry));
                    removed = removed
                        .or(button(ui, icons::ICON_CLOSE, "dialogue-form-remove").then_some(index));
                })
            });
        }
        if let Some(index) = removed {
            list.remove(index);
            self.changed();
        }
    }

    fn text(&mut self, ui: &mut Ui, label: Id, text: &mut String, lines: Lines) -> bool {
        let (response, action) = property::text_field(ui, ui.scope_id().with(label), text, lines);
        response.labelled_by(label);
        self.take(action, text)
    }

    /// A name that nothing refers to, such as a parameter's.
    fn local_name(&mut self, ui: &mut Ui, label: Id, name: &mut String) {
        let (response, entered) = property::entry_field(ui, ui.scope_id().with(label), name);
        response.labelled_by(label);
        self.take(
            entered.map(|name| Action::Apply(name.trim().to_owned())),
            name,
        );
    }

    /// A name that is renamed wherever it is used. Returns the id of its field.
    pub fn symbol(&mut self, ui: &mut Ui, label: Id, symbol: Symbol) -> Id {
        let field = ui.scope_id().with("symbol");
        ui.horizontal_top(|ui| {
            let (response, entered) = cell(ui, room(ui, 1), |ui| {
                property::entry_field(ui, field, &symbol.name)
            });
            response.labelled_by(label);
            self.renamed = self
                .renamed
                .take()
                .or(entered.map(|name| (symbol.clone(), name.trim().to_owned())));
            if button(ui, icons::ICON_MANAGE_SEARCH, "dialogue-find-uses") {
                self.looked_up = Some(symbol);
            }
        });
        field
    }

    /// Source has no way to write a negative number.
    fn number(&mut self, ui: &mut Ui, label: Id, number: &mut f64, speed: f64) -> bool {
        let least = if self.is_source { 0.0 } else { f64::MIN };
        let action =
            property::number_field(ui, label, ui.available_width(), *number, speed, least..);
        self.take(action, number)
    }

    fn toggle(&mut self, ui: &mut Ui, key: &str, is_on: &mut bool) -> bool {
        let action = property::toggle(ui, &tr!(key), *is_on);
        self.take(action, is_on)
    }

    fn combo<T: PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: Id,
        slot: &mut T,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> String,
    ) -> bool {
        let list = ComboBox::from_id_salt(label)
            .selected_text(name(slot))
            .truncate()
            .show_ui(ui, |ui| {
                options
                    .into_iter()
                    .filter(|own| {
                        ui.selectable_label(own == slot, name(own)).clicked() && own != slot
                    })
                    .last()
            });
        list.response.labelled_by(label);
        self.take(list.inner.flatten().map(Action::Apply), slot)
    }

    pub fn value(&mut self, ui: &mut Ui, label: Id, type_name: &str, value: &mut Value) -> bool {
        let members = self.names.members(type_name);
        match value {
            Value::Bool(is_true) => {
                let (mut edited, word) = (*is_true, is_true.to_string());
                let is_changed = ui
                    .add(Checkbox::new(&mut edited, word))
                    .labelled_by(label)
                    .changed();
                self.take(is_changed.then_some(Action::Apply(edited)), is_true)
            }
            Value::Number(number) => self.number(ui, label, number, 0.1),
            Value::Text(text) if members.is_empty() => {
                // In an argument, such as a file's name, Enter confirms.
                let lines = if type_name == "String" || text.contains('\n') {
                    Lines::Many
                } else {
                    Lines::One
                };
                self.text(ui, label, text, lines)
            }
            Value::Text(text) => self.combo(ui, label, text, members, |member| {
                member.rsplit('.').next().unwrap_or_default().to_owned()
            }),
        }
    }

    fn type_name(
        &mut self,
        ui: &mut Ui,
        label: Id,
        type_name: &mut String,
        can_be_none: bool,
    ) -> bool {
        let mut enums: Vec<&str> = self.names.enums.keys().copied().collect();
        enums.sort_unstable();
        let all = can_be_none
            .then_some("")
            .into_iter()
            .chain(["Boolean", "Number", "String"])
            .chain(enums);
        let name = |name: &String| {
            if name.is_empty() {
                tr!("dialogue-form-nothing")
            } else {
                name.clone()
            }
        };
        self.combo(ui, label, type_name, all.map(str::to_owned), name)
    }

    fn variables(&self, is_wanted: impl Fn(&str, bool) -> bool) -> Vec<Candidate> {
        let wanted = self
            .names
            .values
            .iter()
            .filter(|(_, own)| is_wanted(own.type_name, own.is_constant));
        let mut all: Vec<_> = wanted
            .map(|(name, own)| Candidate::new(name, own.type_name))
            .collect();
        all.sort();
        all
    }

    /// A variable of this type, or of any. A new name is declared.
    fn variable(
        &mut self,
        ui: &mut Ui,
        label: Id,
        name: &mut String,
        type_name: Option<&str>,
    ) -> bool {
        let candidates = || self.variables(|own, _| type_name.is_none_or(|wanted| own == wanted));
        let Some(picked) = Picker::new(ui, label, name).creating().show(ui, candidates) else {
            return false;
        };
        self.declare_variable(&picked, type_name.unwrap_or("Boolean"));
        self.take(Some(Action::Apply(picked)), name)
    }

    fn declare_variable(&mut self, name: &str, type_name: &str) {
        if !self.names.values.contains_key(name) {
            self.declare(
                name,
                DefinitionKind::Variable {
                    type_name: type_name.to_owned(),
                    value: Some(self.names.default_of(type_name)),
                },
            );
        }
    }

    /// The first variable of this type, which is declared if there is none.
    pub fn any_variable(&mut self, type_name: &str, stem: &str) -> String {
        let first = self
            .variables(|own, is_constant| own == type_name && !is_constant)
            .into_iter()
            .next();
        let name = first.map_or_else(|| self.unused_name(stem), |first| first.name);
        self.declare_variable(&name, type_name);
        name
    }

    fn type_of(&self, variable: &str) -> &'a str {
        self.names
            .values
            .get(variable)
            .map_or("Boolean", |declared| declared.type_name)
    }
}

impl DialogueEditor {
    /// Does what the user asked of a form. `add_copy` adds the changed copy to the revision.
    pub(super) fn submit(
        &mut self,
        mut form: Form,
        host: &mut Host,
        add_copy: impl FnOnce(&mut Revision),
    ) {
        if let Some(symbol) = form.looked_up {
            self.search.look_up(symbol);
        }
        if let Some((symbol, name)) = form.renamed {
            self.rename(symbol, name, host);
        } else if let Some(action) = form.action {
            add_copy(&mut form.revision);
            let change = Change::Revise(form.revision);
            self.act(action.map(|()| &change), host);
        }
    }
}
