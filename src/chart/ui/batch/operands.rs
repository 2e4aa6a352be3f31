//! The ways in which a batch edit can change a field, and the values that each asks for.

use egui::Ui;

use super::live_text_row;
use crate::chart::editing::batch::{Operation, Spread};
use crate::chart::editing::fields::{Datum, FieldKind};
use crate::chart::model::{Beat, Event, WHITE};
use crate::chart::ui::inspector::described::{FieldRows, spelling};
use crate::document::Action;
use crate::tr;
use crate::widgets::{property, typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Set,
    Add,
    Multiply,
    Ramp,
    Cycle,
    Scatter,
}

impl Method {
    pub(super) fn all_for(kind: FieldKind) -> &'static [Self] {
        use Method::*;
        match kind {
            _ if is_typed(kind) => &[Set, Add, Multiply, Ramp, Cycle, Scatter],
            FieldKind::Colour { .. } => &[Set, Ramp, Cycle, Scatter],
            _ => &[Set, Cycle, Scatter],
        }
    }

    pub(super) fn label(&self) -> String {
        tr!(&format!("chart-batch-{self:?}").to_lowercase())
    }
}

/// Whether its values are numbers or beats, which are typed and can be added.
pub(super) fn is_typed(kind: FieldKind) -> bool {
    matches!(
        kind,
        FieldKind::Number(_) | FieldKind::Beat | FieldKind::Length
    )
}

/// Numbers and beats are kept as typed, so that each key can show in the chart.
enum Operand {
    Typed(String),
    Picked(Datum),
}

/// A method, and what the user has given it.
pub(super) struct Operands {
    pub method: Method,
    kind: FieldKind,
    /// One value, the two ends of a range, or a list. A typed list is one text.
    values: Vec<Operand>,
    pub easing: i32,
    pub spread: Spread,
    pub seed: u32,
    wants_focus: bool,
}

impl Operands {
    /// They start from `ends`, the values that the first and the last object have now.
    pub(super) fn new(method: Method, kind: FieldKind, ends: [Datum; 2], spread: Spread) -> Self {
        let operand = |value: Datum| match value {
            _ if is_typed(kind) => Operand::Typed(spelling(&value)),
            Datum::Colour(None) if method == Method::Ramp => {
                Operand::Picked(Datum::Colour(Some(WHITE)))
            }
            _ => Operand::Picked(value),
        };
        let [first, last] = ends.map(operand);
        let values = match method {
            Method::Add => vec![Operand::Typed("0".to_owned())],
            Method::Multiply => vec![Operand::Typed("1".to_owned())],
            Method::Set => vec![first],
            Method::Cycle if is_typed(kind) => vec![first],
            Method::Ramp | Method::Cycle | Method::Scatter => vec![first, last],
        };
        Self {
            method,
            kind,
            values,
            easing: Event::LINEAR,
            spread,
            seed: 1,
            wants_focus: true,
        }
    }

    /// Whether the values are picked one by one, and there may be any number of them.
    fn is_picked_list(&self) -> bool {
        matches!(self.method, Method::Cycle | Method::Scatter) && !is_typed(self.kind)
    }

    fn label_of(&self, index: usize) -> String {
        match (self.method, index) {
            _ if self.is_picked_list() => tr!("chart-batch-nth-value", number = index + 1),
            (Method::Set, _) => tr!("chart-batch-value"),
            (Method::Add, _) => tr!("chart-batch-amount"),
            (Method::Multiply, _) => tr!("chart-batch-factor"),
            (Method::Cycle, _) => tr!("chart-batch-values"),
            (Method::Ramp | Method::Scatter, 0) => tr!("chart-batch-from"),
            (Method::Ramp | Method::Scatter, _) => tr!("chart-batch-to"),
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, rows: &FieldRows) {
        for index in 0..self.values.len() {
            let label = self.label_of(index);
            match &mut self.values[index] {
                Operand::Typed(text) => {
                    let field = live_text_row(ui, &label, text, "");
                    // A dialog's first frame only measures it, and cannot take the focus.
                    if self.wants_focus && index == 0 {
                        self.wants_focus = !field.has_focus();
                        field.request_focus();
                    }
                }
                Operand::Picked(value) => {
                    if let Some(Action::Apply(new) | Action::Preview(new) | Action::Merge(_, new)) =
                        rows.row(ui, None, &label, self.kind, Some(value))
                    {
                        *value = new;
                    }
                }
            }
        }
        if self.is_picked_list() {
            property::row(ui, "", |ui, _| self.list_buttons(ui));
        }
    }

    fn list_buttons(&mut self, ui: &mut Ui) {
        if ui.button(tr!("chart-batch-more")).clicked()
            && let Some(Operand::Picked(last)) = self.values.last()
        {
            self.values.push(Operand::Picked(last.clone()));
        }
        let fewer = egui::Button::new(tr!("chart-batch-fewer"));
        if ui.add_enabled(self.values.len() > 2, fewer).clicked() {
            self.values.pop();
        }
    }

    fn parse(&self, text: &str) -> Result<Datum, String> {
        if matches!(self.kind, FieldKind::Number(_)) {
            return typed::number(text).map(Datum::Number);
        }
        // The sign is that of the whole, so that -1:1/2 is a beat and a half earlier.
        let folded = typed::fold_width(text);
        let beats = match folded.trim().strip_prefix('-') {
            Some(size) => Beat::parse(size).map(|size| Beat::ZERO - size),
            None => Beat::parse(&folded),
        };
        let beats = beats.ok_or_else(|| tr!("chart-bad-beat", text = text.trim()))?;
        Ok(Datum::Beats(beats))
    }

    /// The error says what is wrong with the text.
    pub(super) fn operation(&self) -> Result<Operation, String> {
        let mut values = Vec::new();
        for operand in &self.values {
            match operand {
                Operand::Picked(value) => values.push(value.clone()),
                Operand::Typed(text) if text.trim().is_empty() => {}
                Operand::Typed(list) if self.method == Method::Cycle => {
                    let list = typed::fold_width(list);
                    for word in list.split([' ', ',', ';']).filter(|word| !word.is_empty()) {
                        values.push(self.parse(word)?);
                    }
                }
                Operand::Typed(text) => values.push(self.parse(text)?),
            }
        }
        let seed = self.seed;
        Ok(match (self.method, &values[..]) {
            (Method::Set | Method::Add, [value]) => Operation::Set(value.clone()),
            (Method::Multiply, [factor]) => Operation::Multiply(factor.clone()),
            (Method::Cycle, [_, ..]) => Operation::Cycle(values),
            (Method::Scatter, _) if self.is_picked_list() => Operation::Draw {
                among: values,
                seed,
            },
            (Method::Scatter, [from, to]) => Operation::Scatter {
                ends: [from.clone(), to.clone()],
                seed,
            },
            (Method::Ramp, [from, to]) => Operation::Ramp {
                ends: [from.clone(), to.clone()],
                easing: self.easing,
                spread: self.spread,
            },
            _ => return Err(tr!("chart-batch-blank")),
        })
    }
}
