//! Fields for every construct of the language. A form changes a copy of a node or a definition, and
//! the editor then stores the copy, so no field needs to know either file format.

mod calls;
mod condition;
mod cues;
mod definition;
mod items;
mod picker;
mod sound;
mod timeline;

use egui::{Align, Checkbox, Event, Id, Layout, Popup, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use self::picker::Picker;
use crate::commands::CommandState;
use crate::dialogue::editing::{DialogueState, Draft, stand_ins};
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, Node};
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::document::Action;
use crate::tr;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons};

pub(super) use self::items::target_picker_id;
pub(super) use self::sound::{SoundCommand, SoundPicker};

pub(super) struct Form<'a> {
    names: &'a Names<'a>,
    /// Source cannot say all that a compiled file can.
    is_source: bool,
    /// What the user did this frame.
    action: Option<Action<()>>,
    /// What has to be declared or changed along with the copy.
    draft: Draft<'a>,
    renamed: Option<(Symbol, String)>,
    looked_up: Option<Symbol>,
    /// The copy has gained an empty text, which the user will want to type.
    has_new_text: bool,
    /// In the selected text, in characters, once its field has been used.
    caret: Option<usize>,
}

/// Gives the keyboard to a text field, with the caret after `value` or all of that selected.
pub(super) fn focus(ui: &Ui, id: Id, value: &str, selects_all: bool) {
    let end = value.chars().count();
    property::select(ui, id, if selects_all { 0..end } else { end..end });
    ui.memory_mut(|memory| memory.request_focus(id));
    drop_shortcut_keys(ui);
}

/// Keeps the letter of the shortcut that opened a field from becoming its first character.
fn drop_shortcut_keys(ui: &Ui) {
    let is_key = |event: &Event| matches!(event, Event::Text(_) | Event::Key { .. });
    ui.input_mut(|input| input.events.retain(|event| !is_key(event)));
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
        ui.spacing_mut().combo_width = size.x;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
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

/// A button that opens a menu of `entries`, each with the Fluent key of its label. Returns the one
/// chosen.
fn more<T: Copy>(ui: &mut Ui, entries: &[(T, &str)]) -> Option<T> {
    let response = controls::icon_button(
        ui,
        icons::ICON_MORE_VERT.codepoint,
        &tr!("dialogue-form-more"),
        CommandState::Enabled,
    );
    let mut chosen = None;
    Popup::menu(&response).show(|ui| {
        for &(entry, key) in entries {
            if ui.button(tr!(key)).clicked() {
                chosen = Some(entry);
            }
        }
    });
    chosen
}

impl<'a> Form<'a> {
    pub fn new(names: &'a Names<'a>, is_source: bool) -> Self {
        Self {
            names,
            is_source,
            action: None,
            draft: Draft::new(names, "dialogue-step-edit"),
            renamed: None,
            looked_up: None,
            has_new_text: false,
            caret: None,
        }
    }

    /// Says where in the selected text a placeholder is to be inserted.
    pub(crate) fn with_caret(self, caret: Option<usize>) -> Self {
        Self { caret, ..self }
    }

    /// Does what the user asked of the form.
    pub fn submit(self, state: &mut DialogueState) {
        if self.looked_up.is_some() {
            state.attention.uses = self.looked_up;
        }
        if let Some((symbol, name)) = self.renamed {
            state.rename_symbol(symbol, &name);
        } else if let Some(action) = self.action {
            stand_ins::submit(state, self.draft, action);
        }
    }

    /// As [`Self::submit`], for a form that has worked on this copy of a definition.
    pub(crate) fn submit_definition(mut self, copy: Definition, state: &mut DialogueState) {
        self.draft.revision.definitions.push(copy);
        self.submit(state);
    }

    /// As [`Self::submit`], for a form that has worked on this copy of a node.
    pub(crate) fn submit_node(mut self, copy: Node, state: &mut DialogueState) {
        let node = copy.id;
        if let Some((_, name)) = self
            .renamed
            .take_if(|(symbol, _)| symbol.kind == Kind::Node)
        {
            state.rename_node(node, &name);
        }
        self.draft.revision.nodes.push(copy);
        if self.has_new_text {
            let change = stand_ins::adopt(state, self.draft);
            state.add_rows(node, &change);
        } else {
            self.submit(state);
        }
    }

    /// Puts what a field asks for into `slot`. Returns whether that may have changed.
    fn take<T>(&mut self, action: Option<Action<T>>, slot: &mut T) -> bool {
        let Some(action) = action else {
            return false;
        };
        self.action = Some(action.map(|value| *slot = value));
        true
    }

    fn set<T>(&mut self, slot: &mut T, value: T) {
        self.take(Some(Action::Apply(value)), slot);
    }

    fn changed(&mut self) {
        self.action = Some(Action::Apply(()));
    }

    fn add_button(&mut self, ui: &mut Ui, key: &str) -> bool {
        let is_clicked = ui
            .add(egui::Button::new(format!("+ {}", tr!(key))).frame_when_inactive(false))
            .clicked();
        if is_clicked && self.action.is_none() {
            self.changed();
        }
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
                    if button(ui, icons::ICON_CLOSE, "dialogue-form-remove") {
                        removed = Some(index);
                    }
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
        let entered = property::entry(ui, label, name);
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
            if let Some(name) = entered {
                self.renamed = Some((symbol.clone(), name.trim().to_owned()));
            }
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
        let chosen = property::choice_field(ui, label, slot, options, name);
        self.take(chosen, slot)
    }

    pub fn value(&mut self, ui: &mut Ui, label: Id, type_name: &str, value: &mut Value) -> bool {
        let members = self.names.members(type_name);
        match value {
            Value::Bool(is_true) => {
                let mut edited = *is_true;
                let word = is_true.to_string();
                let is_changed = ui
                    .add(Checkbox::new(&mut edited, word))
                    .labelled_by(label)
                    .changed();
                self.take(is_changed.then_some(Action::Apply(edited)), is_true)
            }
            Value::Number(number) => self.number(ui, label, number, 0.1),
            Value::Text(text) if members.is_empty() => {
                // An argument, such as a file's name, has no type here and takes one line.
                let lines = if type_name == "String" || text.contains('\n') {
                    Lines::Few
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

    /// A variable of this type, or of any. A new name is declared.
    fn variable(
        &mut self,
        ui: &mut Ui,
        label: Id,
        name: &mut String,
        type_name: Option<&str>,
    ) -> bool {
        let candidates = || {
            self.draft
                .variables(|other, _| type_name.is_none_or(|wanted| other == wanted))
        };
        let Some(picked) = Picker::new(ui, label, name).creating().show(ui, candidates) else {
            return false;
        };
        self.draft
            .declare_variable(&picked, type_name.unwrap_or("Boolean"));
        self.take(Some(Action::Apply(picked)), name)
    }

    fn type_of(&self, variable: &str) -> &'a str {
        self.names
            .values
            .get(variable)
            .map_or("Boolean", |declared| declared.type_name)
    }
}
