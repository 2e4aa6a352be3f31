//! The fields of a node, and of each kind of thing in it.

use std::mem::discriminant;
use std::sync::Arc;

use egui::{Id, Ui};

use super::picker::Picker;
use super::{Form, cell, more, room};
use crate::dialogue::editing::Candidate;
use crate::dialogue::model::condition::{Argument, Condition, Value, member_of};
use crate::dialogue::model::outline::{
    Choice, Definition, DefinitionKind, Index, Item, ItemKind, Node, Operand, Run, Speech, Target,
};
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::{controls, property};

/// The id of the list of nodes that an option, or the end of a node, may lead to.
pub(crate) fn target_picker_id(exit: ObjectId) -> Id {
    Id::unique(("dialogue target", exit))
}

/// When a `run` fires.
#[derive(Clone, Copy, PartialEq)]
enum RunTime {
    Alone,
    AtFixedIndex,
    AtVariableIndex,
}

impl RunTime {
    const ALL: [Self; 3] = [Self::Alone, Self::AtFixedIndex, Self::AtVariableIndex];

    fn name(self) -> String {
        match self {
            Self::Alone => tr!("dialogue-form-run-alone"),
            Self::AtFixedIndex => tr!("dialogue-form-fixed-index"),
            Self::AtVariableIndex => tr!("dialogue-form-variable-index"),
        }
    }
}

impl Form<'_> {
    pub fn node(&mut self, ui: &mut Ui, node: &mut Node) {
        let symbol = Symbol {
            kind: Kind::Node,
            name: node.name.clone(),
        };
        property::row(ui, &tr!("dialogue-field-name"), |ui, label| {
            self.symbol(ui, label, symbol)
        });
        self.target(ui, "dialogue-field-next", node.id, &mut node.next);
        if self.is_source {
            return;
        }
        self.list(ui, &mut node.variables, |form, ui, variable| {
            let symbol = variable.symbol();
            let label = property::row(ui, &tr!("dialogue-kind-variable"), |ui, label| {
                form.symbol(ui, label, symbol);
                label
            });
            form.definition(ui, label, Arc::make_mut(variable));
        });
        if self.add_button(ui, "dialogue-form-node-variable") {
            let name = crate::dialogue::model::outline::numbered("local", &|name| {
                self.names.values.contains_key(name)
            });
            node.variables.push(
                Definition::new(
                    name,
                    DefinitionKind::Variable {
                        type_name: "Boolean".into(),
                        value: None,
                    },
                )
                .into(),
            );
        }
    }

    fn target(&mut self, ui: &mut Ui, key: &str, exit: ObjectId, target: &mut Target) {
        let end = tr!("dialogue-target-end");
        let go_on = tr!("dialogue-target-break");
        let fixed = if key == "dialogue-field-next" {
            vec![&end]
        } else {
            vec![&end, &go_on]
        };
        let nodes = self.names.outline.nodes.iter().map(|node| &node.name);
        let candidates = || {
            fixed
                .into_iter()
                .chain(nodes)
                .map(|name| Candidate::new(name, ""))
                .collect()
        };
        let shown = target
            .node()
            .unwrap_or(if *target == Target::End { &end } else { &go_on });
        let picker = |ui: &mut Ui, label| {
            Picker::new(ui, label, shown)
                .creating()
                .known_as(target_picker_id(exit))
                .show(ui, candidates)
        };
        match property::row(ui, &tr!(key), picker) {
            Some(picked) if picked == end => self.set(target, Target::End),
            Some(picked) if picked == go_on => self.set(target, Target::Break),
            Some(name) => {
                if self.names.node(&name).is_none() {
                    self.draft.revision.nodes.push(Node::empty(name.clone()));
                }
                self.set(target, Target::Node(name));
            }
            None => {}
        }
    }

    pub fn option(&mut self, ui: &mut Ui, option: &mut Choice) {
        if option.nested.is_empty() {
            self.target(ui, "dialogue-field-target", option.id, &mut option.target);
        }
        let always = tr!("dialogue-form-always");
        let shown = match &option.condition {
            Some(Condition::Call(call)) => call.name.clone(),
            other => other.as_ref().map_or(always.clone(), Condition::to_string),
        };
        let candidates = || {
            let tests = self
                .draft
                .functions(|function| function.returns.as_deref() == Some("Boolean"));
            [
                vec![Candidate::new(&always, "")],
                tests,
                self.draft.variables(|type_name, _| type_name == "Boolean"),
            ]
            .concat()
        };
        // A new name becomes a function, since that is all that the reference runtime looks for
        // here.
        match property::row(ui, &tr!("dialogue-field-condition"), |ui, label| {
            Picker::new(ui, label, &shown)
                .for_option()
                .show(ui, candidates)
        }) {
            Some(picked) if picked == always => self.set(&mut option.condition, None),
            Some(name) if self.names.values.contains_key(&*name) => {
                self.set(&mut option.condition, Some(Condition::Name(name)));
            }
            Some(name) => {
                let call = self.draft.call_of(&name, Some("Boolean"));
                self.set(&mut option.condition, Some(Condition::Call(call)));
            }
            None => {}
        }
        if let Some(Condition::Call(call)) = &mut option.condition {
            self.arguments(ui, call);
        }
    }

    pub fn item(&mut self, ui: &mut Ui, item: &mut Item, is_in_if: bool) {
        match &mut item.kind {
            ItemKind::Speech(speech) => self.speech(ui, speech, is_in_if),
            ItemKind::If {
                condition,
                otherwise,
                ..
            } => {
                controls::section_heading(ui, &tr!("dialogue-heading-condition"));
                self.condition(ui, condition);
                if otherwise.is_empty() && self.add_button(ui, "dialogue-form-add-else") {
                    otherwise.push(Item::new(ItemKind::Speech(Speech::plain(""))));
                    self.has_new_text = true;
                }
            }
            ItemKind::Assign { name, value } => {
                self.assignment(ui, name, value);
                ui.label(
                    egui::RichText::new(tr!("dialogue-form-assignment-hint"))
                        .small()
                        .weak(),
                );
            }
            ItemKind::Run(run) => self.run(ui, run),
            ItemKind::Branch { name, branch } => {
                let symbol = Symbol {
                    kind: Kind::Value,
                    name: name.clone(),
                };
                property::row(ui, &tr!("dialogue-kind-branch"), |ui, label| {
                    self.symbol(ui, label, symbol)
                });
                self.branch(ui, branch);
            }
            ItemKind::Unknown(_) if self.is_source => {
                ui.weak(tr!("dialogue-form-unreadable"));
            }
            ItemKind::Unknown(_) => {
                ui.weak(tr!("dialogue-form-unknown"));
            }
            ItemKind::Choice(_) => {}
        }
    }

    fn speech(&mut self, ui: &mut Ui, speech: &mut Speech, is_in_if: bool) {
        let name = |is_line: &bool| {
            tr!(if *is_line {
                "dialogue-form-as-line"
            } else {
                "dialogue-form-as-text"
            })
        };
        property::row(ui, &tr!("dialogue-form-shown-as"), |ui, label| {
            self.combo(ui, label, &mut speech.is_line, [false, true], name)
        });
        let mut is_interpolated = speech.wording.is_interpolated;
        let mut typed = speech.wording.typed();
        let candidates = || self.draft.placeholders();
        let (is_toggled, picked) =
            property::row(ui, &tr!("dialogue-field-interpolated"), |ui, label| {
                let is_toggled = ui
                    .add(egui::Checkbox::without_text(&mut is_interpolated))
                    .labelled_by(label)
                    .changed();
                let label = super::unseen_label(ui, &tr!("dialogue-form-insert"));
                (
                    is_toggled,
                    Picker::new(ui, label, &tr!("dialogue-form-insert"))
                        .creating()
                        .show(ui, candidates),
                )
            });
        if let Some(name) = &picked {
            let at = self
                .caret
                .and_then(|caret| typed.char_indices().nth(caret))
                .map_or(typed.len(), |(at, _)| at);
            typed.insert_str(at, &format!("{{{name}}}"));
            is_interpolated = true;
        }
        if is_toggled || picked.is_some() {
            speech.reword(Wording::from_typed(&typed, is_interpolated));
            self.changed();
        }
        for (name, branch) in &mut speech.branches {
            controls::section_heading(ui, &format!("{{{name}}}"));
            ui.push_id(&*name, |ui| self.branch(ui, branch));
        }
        controls::section_heading(ui, &tr!("dialogue-heading-cues"));
        if is_in_if && self.is_source && speech.cues.is_empty() {
            ui.weak(controls::with_quotes(&tr!("dialogue-lost-cues")));
        } else {
            self.cues(ui, &speech.wording, &mut speech.cues, true);
        }
    }

    /// What a new assignment gives a variable of this type.
    fn first_assigned(&self, type_name: &str) -> Operand {
        Operand::Value(match self.names.default_of(type_name) {
            Value::Bool(_) => Value::Bool(true),
            other => other,
        })
    }

    fn assignment(&mut self, ui: &mut Ui, name: &mut String, operand: &mut Operand) {
        if property::row(ui, &tr!("dialogue-kind-variable"), |ui, label| {
            self.variable(ui, label, name, None)
        }) {
            *operand = self.first_assigned(self.type_of(name));
        }
        let type_name = self.type_of(name);
        let mut new_type = type_name.to_owned();
        if self.names.values.contains_key(&**name)
            && property::row(ui, &tr!("dialogue-field-type"), |ui, label| {
                self.type_name(ui, label, &mut new_type, false)
            })
        {
            self.draft.retype(name, &new_type);
            *operand = self.first_assigned(&new_type);
        }
        // A compiled file keeps only the spelling, so a name that is no variable's is a string or a
        // member.
        let is_variable = match &*operand {
            Operand::Name(other) => {
                self.names.values.contains_key(&**other)
                    || self.is_source && member_of(other).is_none()
            }
            Operand::Value(_) => false,
        };
        property::row(ui, &tr!("dialogue-form-becomes"), |ui, label| {
            cell(ui, room(ui, 1), |ui| match operand {
                Operand::Name(other) if is_variable => {
                    self.variable(ui, label, other, Some(type_name))
                }
                Operand::Value(value) => {
                    // The variable may have got another type since this was written.
                    let default = self.names.default_of(type_name);
                    let fits = discriminant(value) == discriminant(&default)
                        || !self.names.values.contains_key(&**name);
                    let mut shown = if fits { value.clone() } else { default };
                    let is_changed = self.value(ui, label, type_name, &mut shown);
                    if is_changed {
                        *value = shown;
                    }
                    is_changed
                }
                Operand::Name(spelling) => {
                    let mut value = Value::Text(spelling.clone());
                    let is_changed = self.value(ui, label, type_name, &mut value);
                    if is_changed {
                        *spelling = value.to_string();
                    }
                    is_changed
                }
            });
            if is_variable {
                if more(ui, &[((), "dialogue-form-from-value")]).is_some() {
                    self.set(operand, Operand::Value(self.names.default_of(type_name)));
                }
            } else if more(ui, &[((), "dialogue-form-from-variable")]).is_some() {
                self.set(operand, Operand::Name(name.clone()));
            }
        });
    }

    fn run(&mut self, ui: &mut Ui, run: &mut Run) {
        property::row(ui, &tr!("dialogue-form-runs"), |ui, label| {
            self.run_target(ui, label, run, true);
        });
        let mut time = match run.index {
            None => RunTime::Alone,
            Some(Index::Value(_)) => RunTime::AtFixedIndex,
            Some(Index::Variable(_)) => RunTime::AtVariableIndex,
        };
        if property::row(ui, &tr!("dialogue-form-run-when"), |ui, label| {
            self.combo(ui, label, &mut time, RunTime::ALL, |time| time.name())
        }) {
            run.index = match time {
                RunTime::Alone => None,
                RunTime::AtFixedIndex => Some(Index::Value(0.0)),
                RunTime::AtVariableIndex => Some(Index::Variable(
                    self.draft.any_variable("Number", "position"),
                )),
            };
        }
        if let Some(index) = &mut run.index {
            property::row(ui, &tr!("dialogue-form-index"), |ui, label| match index {
                Index::Value(index) => self.number(ui, label, index, 0.05),
                Index::Variable(name) => self.variable(ui, label, name, Some("Number")),
            });
        }
        if !self.is_source {
            self.toggle(ui, "dialogue-form-now", &mut run.ignores_duration);
            if run.is_timeline || self.names.timelines.contains_key(&*run.name) {
                self.toggle(ui, "dialogue-form-run-timeline", &mut run.is_timeline);
            }
        }
        self.loose_arguments(ui, &mut run.arguments);
        if self.add_button(ui, "dialogue-form-argument") {
            run.arguments
                .push(Argument::Value(Value::Text(String::new())));
        }
    }
}
