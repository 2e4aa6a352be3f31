//! The condition builder: a list of tests of which all or any must hold. An entry may be such a
//! list itself.

use egui::{Frame, Id, Ui};

use super::picker::Picker;
use super::{Form, cell, more, room, unseen_label};
use crate::dialogue::model::condition::{Condition, Value};
use crate::tr;
use crate::widgets::theme::{RADIUS, Theme};

const IS_TRUE: &str = "dialogue-form-is-true";
const IS_FALSE: &str = "dialogue-form-is-false";

/// How the tests of a list make one condition.
#[derive(Clone, Copy, PartialEq)]
struct Joining {
    is_negated: bool,
    /// They are joined by `&&`, or else by `||`.
    is_all: bool,
}

impl Joining {
    const fn new(is_negated: bool, is_all: bool) -> Self {
        Self { is_negated, is_all }
    }

    fn name(&self) -> String {
        match (self.is_negated, self.is_all) {
            (false, true) => tr!("dialogue-form-all"),
            (false, false) => tr!("dialogue-form-any"),
            (true, true) => tr!("dialogue-form-not-all"),
            (true, false) => tr!("dialogue-form-none"),
        }
    }
}

const JOININGS: [Joining; 4] = [
    Joining::new(false, true),
    Joining::new(false, false),
    Joining::new(true, true),
    Joining::new(true, false),
];

/// What the menu beside a test offers.
#[derive(Clone, Copy)]
enum TestChange {
    CompareWithVariable,
    CompareWithValue,
    /// Gives the tested variable this type.
    Retype(&'static str),
    /// Makes it the first test of a list inside its list.
    Nest,
    Remove,
}

fn is_operand(condition: &Condition) -> bool {
    !matches!(condition, Condition::Not(_) | Condition::Binary(..))
}

fn is_joint(operator: &str) -> bool {
    operator == "&&" || operator == "||"
}

/// The name on the left of one test.
fn tested_variable(test: &Condition) -> Option<String> {
    match test {
        _ if !is_one_test(test) => None,
        Condition::Name(name) => Some(name.clone()),
        Condition::Not(inner) | Condition::Binary(inner, ..) => tested_variable(inner),
        Condition::Literal(_) | Condition::Call(_) => None,
    }
}

fn is_one_test(condition: &Condition) -> bool {
    match condition {
        Condition::Not(inner) => is_operand(inner),
        Condition::Binary(_, operator, _) => !is_joint(operator),
        _ => true,
    }
}

impl Form<'_> {
    pub(super) fn condition(&mut self, ui: &mut Ui, condition: &mut Condition) {
        let (is_negated, mut first) = match condition.clone() {
            Condition::Not(inner) if !is_operand(&inner) => (true, *inner),
            other => (false, other),
        };
        let is_all = !matches!(&first, Condition::Binary(_, operator, _) if operator == "||");
        let mut entries = Vec::new();
        while let Condition::Binary(left, operator, right) = &first
            && operator == if is_all { "&&" } else { "||" }
        {
            entries.push((**right).clone());
            first = (**left).clone();
        }
        entries.push(first);
        entries.reverse();

        let mut joining = Joining { is_negated, is_all };
        let was_untouched = self.action.is_none();
        if entries.len() > 1 || is_negated {
            cell(ui, 160.0, |ui| {
                let label = unseen_label(ui, &tr!("dialogue-form-joint"));
                self.combo(ui, label, &mut joining, JOININGS, Joining::name)
            });
        }
        let has_several = entries.len() > 1;
        let mut removed = None;
        for (index, entry) in entries.iter_mut().enumerate() {
            let row = |ui: &mut Ui| {
                cell(ui, room(ui, 1), |ui| self.entry(ui, entry));
                if self.entry_menu(ui, entry, has_several, joining.is_all) {
                    removed = Some(index);
                }
            };
            ui.push_id(index, |ui| ui.horizontal_top(row));
        }
        if let Some(index) = removed {
            entries.remove(index);
        }
        if self.add_button(ui, "dialogue-form-add-test") {
            entries.push(self.draft.any_test());
        }
        let joint = if joining.is_all { "&&" } else { "||" };
        let joined = entries
            .into_iter()
            .reduce(|left, right| Condition::Binary(left.into(), joint.to_owned(), right.into()));
        if let Some(joined) = joined.filter(|_| was_untouched && self.action.is_some()) {
            *condition = if joining.is_negated {
                Condition::Not(joined.into())
            } else {
                joined
            };
        }
    }

    fn entry(&mut self, ui: &mut Ui, entry: &mut Condition) {
        if is_one_test(entry) {
            return self.test(ui, entry);
        }
        let frame = Frame::new()
            .stroke((1.0, Theme::of(ui).border_strong))
            .corner_radius(RADIUS)
            .inner_margin(4);
        frame.show(ui, |ui| self.condition(ui, entry));
    }

    /// Returns whether the entry is to be removed.
    fn entry_menu(
        &mut self,
        ui: &mut Ui,
        entry: &mut Condition,
        has_others: bool,
        is_all: bool,
    ) -> bool {
        let mut offered = Vec::new();
        if let Condition::Binary(_, operator, right) = &*entry
            && !is_joint(operator)
        {
            offered.push(if matches!(**right, Condition::Literal(_)) {
                (
                    TestChange::CompareWithVariable,
                    "dialogue-form-with-variable",
                )
            } else {
                (TestChange::CompareWithValue, "dialogue-form-with-value")
            });
        }
        let variable = tested_variable(entry).filter(|name| {
            let declared = self.names.values.get(&**name);
            declared.is_some_and(|declared| !declared.is_constant)
        });
        match variable.as_deref().map(|name| self.type_of(name)) {
            Some("Boolean") => offered.push((TestChange::Retype("Number"), "dialogue-make-number")),
            Some("Number") => {
                offered.push((TestChange::Retype("Boolean"), "dialogue-make-boolean"));
            }
            _ => {}
        }
        let (inner_joint, nest_key) = if is_all {
            ("||", "dialogue-form-or")
        } else {
            ("&&", "dialogue-form-and")
        };
        if is_one_test(entry) {
            offered.push((TestChange::Nest, nest_key));
        }
        if has_others {
            offered.push((TestChange::Remove, "dialogue-form-remove"));
        }
        let Some(change) = more(ui, &offered) else {
            return false;
        };
        self.changed();
        match change {
            TestChange::CompareWithVariable => {
                if let Condition::Binary(left, _, right) = entry {
                    right.clone_from(left);
                }
            }
            TestChange::CompareWithValue => {
                if let Condition::Binary(left, _, right) = entry {
                    **right = self.comparand_for(left);
                }
            }
            TestChange::Retype(type_name) => {
                let name = variable.unwrap_or_default();
                self.draft.retype(&name, type_name);
                *entry = match self.names.default_of(type_name) {
                    Value::Bool(_) => Condition::Name(name),
                    zero => Condition::Binary(
                        Condition::Name(name).into(),
                        ">".to_owned(),
                        Condition::Literal(zero).into(),
                    ),
                };
            }
            TestChange::Nest => {
                let second = self.draft.any_test();
                *entry =
                    Condition::Binary(entry.clone().into(), inner_joint.to_owned(), second.into());
            }
            TestChange::Remove => return true,
        }
        false
    }

    fn type_of_operand(&self, operand: &Condition) -> String {
        let result = self
            .names
            .call_in(operand)
            .and_then(|call| self.names.functions.get(&*call.name)?.returns.as_deref());
        match operand {
            Condition::Name(name) => result.unwrap_or(self.type_of(name)),
            Condition::Literal(Value::Number(_)) => "Number",
            _ => result.unwrap_or("Boolean"),
        }
        .to_owned()
    }

    /// Source cannot compare with a string, only with a variable or a constant that holds one.
    fn comparand_for(&self, left: &Condition) -> Condition {
        match self.type_of_operand(left).as_str() {
            "String" if self.is_source => left.clone(),
            type_name => Condition::Literal(self.names.default_of(type_name)),
        }
    }

    fn test(&mut self, ui: &mut Ui, test: &mut Condition) {
        let (mut left, mut operator, mut right) = match test.clone() {
            Condition::Binary(left, operator, right) => (*left, operator, Some(*right)),
            Condition::Not(inner) => (*inner, IS_FALSE.to_owned(), None),
            operand => (operand, IS_TRUE.to_owned(), None),
        };
        ui.horizontal_top(|ui| {
            let width = ui.available_width();
            let old_type = self.type_of_operand(&left);
            let share = if right.is_some() {
                (width - 64.0) * 0.55
            } else {
                width - 92.0
            };
            cell(ui, share, |ui| {
                self.operand(
                    ui,
                    unseen_label(ui, &tr!("dialogue-form-tested")),
                    &mut left,
                );
            });
            let type_name = self.type_of_operand(&left);
            if type_name != old_type {
                operator = if type_name == "Boolean" {
                    IS_TRUE
                } else {
                    "=="
                }
                .to_owned();
                right = None;
            }
            let is_declared =
                !matches!(&left, Condition::Name(name) if !self.names.values.contains_key(&**name));
            let all = [IS_TRUE, IS_FALSE, "==", "!=", "<", "<=", ">", ">="];
            let fitting = match type_name.as_str() {
                _ if !is_declared => &all[..],
                "Boolean" => &all[..4],
                "Number" => &all[2..],
                _ => &all[2..4],
            };
            let operators = fitting.iter().map(|&operator| operator.to_owned());
            let name = |operator: &String| match operator.as_str() {
                IS_TRUE | IS_FALSE => tr!(operator),
                _ => operator.clone(),
            };
            cell(
                ui,
                if right.is_some() {
                    56.0
                } else {
                    ui.available_width()
                },
                |ui| {
                    self.combo(
                        ui,
                        unseen_label(ui, &tr!("dialogue-form-operator")),
                        &mut operator,
                        operators,
                        name,
                    )
                },
            );
            if let Some(right) = &mut right {
                cell(ui, ui.available_width(), |ui| {
                    match (unseen_label(ui, &tr!("dialogue-form-comparand")), right) {
                        (label, Condition::Literal(value)) => {
                            self.value(ui, label, &type_name, value);
                        }
                        (label, other) => self.operand(ui, label, other),
                    }
                });
            }
        });
        for (side, operand) in [&mut left].into_iter().chain(&mut right).enumerate() {
            if let Condition::Call(call) = operand {
                ui.push_id(side, |ui| self.arguments(ui, call));
            }
        }
        *test = match operator.as_str() {
            IS_TRUE => left,
            IS_FALSE => Condition::Not(left.into()),
            _ => {
                let right = right.unwrap_or_else(|| self.comparand_for(&left));
                Condition::Binary(left.into(), operator, right.into())
            }
        };
    }

    /// A variable, or a function that has a result.
    fn operand(&mut self, ui: &mut Ui, label: Id, operand: &mut Condition) {
        let shown = if let Condition::Call(call) = &*operand {
            format!("{}()", call.name)
        } else {
            operand.to_string()
        };
        let candidates = || {
            [
                self.draft.variables(|_, _| true),
                self.draft.functions(|function| function.returns.is_some()),
            ]
            .concat()
        };
        let Some(name) = Picker::new(ui, label, &shown)
            .creating()
            .show(ui, candidates)
        else {
            return;
        };
        let picked = if self.names.functions.contains_key(&*name) {
            Condition::Call(self.draft.call_of(&name, None))
        } else {
            self.draft
                .declare_variable(&name, &self.type_of_operand(operand));
            Condition::Name(name)
        };
        self.set(operand, picked);
    }
}
