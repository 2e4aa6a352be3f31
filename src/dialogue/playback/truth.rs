//! Whether a condition holds, also where some of its operands may be anything.

use crate::dialogue::model::condition::{Condition, Value};
use crate::dialogue::model::outline::{Item, ItemKind};

pub enum Answer {
    Is(Value),
    /// Nobody has set it, so every test of it fails.
    Unset,
    Anything,
}

/// Gives the value of a name or a call. It is also given a value of the kind that the condition
/// expects there.
pub type LookUp<'a> = dyn FnMut(&Condition, &Value) -> Answer + 'a;

/// `None` if it depends on something that may be anything. Every operand is looked up, whatever the
/// others say.
pub(crate) fn truth(condition: &Condition, look_up: &mut LookUp) -> Option<bool> {
    match condition {
        Condition::Not(inner) => truth(inner, look_up).map(|holds| !holds),
        Condition::Binary(left, operator, right) if operator == "&&" || operator == "||" => {
            let decisive = Some(operator == "||");
            let left = truth(left, look_up);
            let right = truth(right, look_up);
            if left == decisive || right == decisive {
                decisive
            } else {
                left.and(right)
            }
        }
        Condition::Binary(left, operator, right) => {
            let like = |other: &Condition| match other {
                Condition::Literal(value) => value.clone(),
                _ => Value::Number(0.0),
            };
            match (
                answer(left, &like(right), look_up),
                answer(right, &like(left), look_up),
            ) {
                (Answer::Is(left), Answer::Is(right)) => Some(compare(&left, operator, &right)),
                (Answer::Anything, _) | (_, Answer::Anything) => None,
                _ => Some(false),
            }
        }
        operand => match (answer(operand, &Value::Bool(false), look_up), operand) {
            (Answer::Anything, _) => None,
            (Answer::Is(Value::Number(number)), Condition::Call(_)) => Some(number != 0.0),
            (Answer::Is(Value::Text(text)), Condition::Call(_)) => Some(!text.is_empty()),
            (answer, _) => Some(matches!(answer, Answer::Is(Value::Bool(true)))),
        },
    }
}

fn answer(operand: &Condition, like: &Value, look_up: &mut LookUp) -> Answer {
    match operand {
        Condition::Literal(value) => Answer::Is(value.clone()),
        Condition::Name(_) | Condition::Call(_) => look_up(operand, like),
        _ => {
            truth(operand, look_up).map_or(Answer::Anything, |holds| Answer::Is(Value::Bool(holds)))
        }
    }
}

fn compare(left: &Value, operator: &str, right: &Value) -> bool {
    match (left, operator, right) {
        (_, "==", _) => left == right || left.to_string() == right.to_string(),
        (_, "!=", _) => !compare(left, "==", right),
        (Value::Number(left), "<", Value::Number(right)) => left < right,
        (Value::Number(left), "<=", Value::Number(right)) => left <= right,
        (Value::Number(left), ">", Value::Number(right)) => left > right,
        (Value::Number(left), ">=", Value::Number(right)) => left >= right,
        _ => false,
    }
}

/// The names and calls in a condition, from left to right.
pub(crate) fn operands(condition: &Condition) -> Vec<&Condition> {
    let mut found = Vec::new();
    let mut waiting = vec![condition];
    while let Some(next) = waiting.pop() {
        match next {
            Condition::Not(inner) => waiting.push(inner),
            Condition::Binary(left, _, right) => waiting.extend([&**right, left]),
            Condition::Literal(_) => {}
            operand => found.push(operand),
        }
    }
    found
}

/// The reference runtime's memory of the latest condition that did not start with `!`, and of its
/// result.
#[derive(Clone, Copy, Default)]
pub struct Remembered<'a>(pub Option<(&'a Condition, bool)>);

impl<'a> Remembered<'a> {
    /// Passes an `if` of a node whose condition comes to `holds`. Returns whether the runtime takes
    /// the other way.
    pub(crate) fn misleads(
        &mut self,
        condition: &'a Condition,
        then: &[Item],
        otherwise: &[Item],
        holds: bool,
    ) -> bool {
        let tests_more = |item: &Item| matches!(item.kind, ItemKind::If { .. });
        if then.iter().chain(otherwise).any(tests_more) {
            // What it remembers after nested blocks is not modelled, so nothing is claimed.
            self.0 = None;
            return false;
        }
        let is_compiled =
            |item: &Item| matches!(item.kind, ItemKind::Speech(_) | ItemKind::Assign { .. });
        let has_then = then.iter().any(is_compiled);
        match (self.0, condition) {
            _ if !has_then && !otherwise.iter().any(is_compiled) => false,
            (Some((known, result)), _) if known == condition => result != holds,
            (Some((known, result)), Condition::Not(inner)) if *known == **inner => {
                has_then && result == holds
            }
            (_, Condition::Not(_)) => false,
            _ => {
                self.0 = has_then.then_some((condition, holds)).or(self.0);
                false
            }
        }
    }
}
