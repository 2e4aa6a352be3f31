//! A text with its placeholders filled in, and its cues moved to match.

use super::Firing;
use super::player::Player;
use crate::dialogue::model::condition::{Argument, Call, Value};
use crate::dialogue::model::outline::{Branch, Case, Cue, ItemKind, Speech};
use crate::dialogue::model::wording::{Part, call_of};

const TEXT: &Value = &Value::Text(String::new());

fn argument(written: &str) -> Argument {
    let quoted = written
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let value = quoted
        .map(|text| Value::Text(text.to_owned()))
        .or(Value::spelled(written));
    value.map_or_else(|| Argument::Name(written.to_owned()), Argument::Value)
}

impl Player<'_> {
    /// `attached` are the runs that stand before the text with an index, which is never shifted.
    pub(super) fn render(&mut self, speech: &Speech, attached: &[Cue]) -> (String, Vec<Firing>) {
        let mut text = String::new();
        let mut cues = Vec::new();
        // Each placeholder's place among the literal characters, and its length once filled in.
        let mut literal_count = 0;
        let mut shifts = Vec::new();
        for part in &speech.wording.parts {
            match part {
                Part::Literal(literal) => {
                    literal_count += literal.chars().count();
                    text.push_str(literal);
                }
                Part::Placeholder(inner) => match call_of(inner) {
                    Some((name, arguments)) => {
                        let written = format!("{name}({})", arguments.join(", "));
                        let call = Call {
                            name: name.to_owned(),
                            arguments: arguments.into_iter().map(argument).collect(),
                        };
                        text.push_str(&self.call(&call, written, TEXT).to_string());
                    }
                    None => {
                        let Case {
                            text: filled,
                            cues: case_cues,
                            ..
                        } = self.fill(speech, inner.trim());
                        let start = text.chars().count() as f64;
                        cues.extend(
                            case_cues
                                .iter()
                                .map(|cue| self.firing(cue, |index| start + index)),
                        );
                        shifts.push((literal_count as f64, filled.chars().count() as f64));
                        text.push_str(&filled);
                    }
                },
            }
        }
        let shifted = |index: f64| match index.floor() {
            whole if speech.wording.is_interpolated && whole <= literal_count as f64 => {
                whole
                    + shifts
                        .iter()
                        .filter(|(at, _)| *at <= whole)
                        .map(|(_, length)| length)
                        .sum::<f64>()
            }
            _ => index,
        };
        cues.extend(speech.cues.iter().map(|cue| self.firing(cue, shifted)));
        cues.extend(attached.iter().map(|cue| self.firing(cue, |index| index)));
        (text, cues)
    }

    fn firing(&self, cue: &Cue, place: impl Fn(f64) -> f64) -> Firing {
        let (written, actions) = self.names.resolve(cue);
        let index = match cue
            .index_variable
            .as_ref()
            .and_then(|name| self.value_of(name))
        {
            Some(Value::Number(index)) => index,
            _ => written,
        };
        Firing {
            at: place(index),
            event: cue.event.as_ref().map(|event| event.name.clone()),
            actions: actions.to_vec(),
        }
    }

    /// What only the game can fill in is shown as it is written, until it has a stand-in.
    fn fill(&mut self, speech: &Speech, name: &str) -> Case {
        let plain = |text: String| Case {
            text,
            ..Case::default()
        };
        let in_part = speech
            .branches
            .iter()
            .find(|(declared, _)| declared == name)
            .map(|(_, branch)| branch);
        let in_node =
            self.node
                .into_iter()
                .flat_map(|node| &node.items)
                .find_map(|item| match &item.kind {
                    ItemKind::Branch {
                        name: declared,
                        branch,
                    } if declared == name => Some(branch),
                    _ => None,
                });
        let branch = in_part
            .or(in_node)
            .or(self.names.branches.get(name).copied());
        let filled = match branch.filter(|_| self.value_of(name).is_none()) {
            Some(branch) => self.case_of(branch).cloned(),
            None => self.ask(name, TEXT).map(|value| plain(value.to_string())),
        };
        filled.unwrap_or_else(|| plain(format!("{{{name}}}")))
    }

    fn case_of<'b>(&mut self, branch: &'b Branch) -> Option<&'b Case> {
        let Some(written) = &branch.selector else {
            let is_true =
                |case: &&Case| self.ask(&case.name, &Value::Bool(false)) == Some(Value::Bool(true));
            return branch.cases.iter().find(is_true);
        };
        let selector = self.names.selector(written).to_owned();
        let member = self.ask(&selector, TEXT)?.to_string();
        branch
            .cases
            .iter()
            .find(|case| member.rsplit('.').next() == Some(&case.name))
    }
}
