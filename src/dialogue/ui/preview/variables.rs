//! What each variable starts as, and stand-ins for what the game supplies.

use egui::text::LayoutJob;
use egui::{FontId, Label, RichText, TextFormat, Ui};

use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, ItemKind};
use crate::dialogue::ui::form::{self, Form};
use crate::tr;
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{controls, property};

/// Of the rows that one step has passed, only so many of the last are searched for assignments.
const MAX_ROWS_SEARCHED: usize = 24;

struct Row<'a> {
    name: String,
    /// Empty for a stand-in, which has no declaration.
    type_name: &'a str,
    default: Value,
}

pub(super) fn show(ui: &mut Ui, state: &mut DialogueState) {
    let outline = state.outline().clone();
    let names = Names::of(&outline);
    let variables = names
        .values
        .iter()
        .filter(|(_, declared)| !declared.is_constant);
    let mut declared: Vec<Row> = variables
        .filter_map(|(name, declared)| {
            Some(Row {
                name: (*name).to_owned(),
                type_name: declared.type_name,
                default: names.initial(name)?,
            })
        })
        .collect();
    declared.sort_by(|a, b| a.name.cmp(&b.name));
    let asked: Vec<Row> = state
        .scene()
        .asked
        .iter()
        .map(|(name, blank)| Row {
            name: name.clone(),
            type_name: "",
            default: blank.clone(),
        })
        .collect();
    if declared.is_empty() && asked.is_empty() {
        ui.label(RichText::new(tr!("dialogue-play-no-state")).color(Theme::of(ui).text_weak));
    }
    // These values are never written as source, so its limits do not hold for them.
    let mut form = Form::new(&names, false);
    for (title, rows) in [
        ("dialogue-play-starts-as", declared),
        ("dialogue-play-stand-ins", asked),
    ] {
        if !rows.is_empty() {
            controls::section_heading(ui, &tr!(title));
        }
        for row in rows {
            row_ui(ui, row, &mut form, state);
        }
    }
    if !state.reading().values().is_empty() && ui.button(tr!("dialogue-play-reset")).clicked() {
        state.reset_starting_values();
    }
}

/// The variables that the story has set so far, in two lines at most. Those that the latest step
/// has set come first and stand out.
pub(super) fn strip_ui(ui: &mut Ui, state: &DialogueState) {
    let theme = Theme::of(ui);
    let scene = state.scene();
    let passed = scene.step.passed.iter().rev().take(MAX_ROWS_SEARCHED);
    let latest: Vec<&String> = passed
        .filter_map(
            |&(node, row)| match state.board().card(node)?.card.node.locate(row)?.element {
                Element::Item(item) if let ItemKind::Assign { name, .. } = &item.kind => Some(name),
                Element::Item(_) | Element::Choice(_) => None,
            },
        )
        .collect();
    let mut assigned: Vec<_> = scene.assigned.iter().collect();
    assigned.sort_by_key(|(name, _)| !latest.contains(name));
    let mut job = LayoutJob::default();
    for (name, value) in assigned {
        let colour = if latest.contains(&name) {
            theme.hue(Hue::Teal)
        } else {
            theme.text_weak
        };
        let gap = if job.is_empty() { "" } else { "   " };
        // The spaces inside an entry do not break.
        let entry = format!("{gap}{name}\u{a0}=\u{a0}{value}");
        job.append(
            &entry,
            0.0,
            TextFormat::simple(FontId::proportional(11.0), colour),
        );
    }
    job.wrap.max_rows = 2;
    job.wrap.max_width = ui.available_width();
    ui.add(Label::new(ui.painter().layout_job(job)).selectable(false));
}

fn row_ui(ui: &mut Ui, row: Row, form: &mut Form, state: &mut DialogueState) {
    let mut value = state
        .reading()
        .values()
        .get(&row.name)
        .unwrap_or(&row.default)
        .clone();
    let assigned = state.scene().assigned.get(&row.name);
    let now = assigned
        .map(|now| tr!("dialogue-play-now", value = now.to_string()))
        .unwrap_or_default();
    let is_changed = property::row(ui, &row.name, |ui, label| {
        let is_changed = form::cell(ui, ui.available_width() * 0.6, |ui| {
            form.value(ui, label, row.type_name, &mut value)
        });
        ui.add(Label::new(RichText::new(now).color(Theme::of(ui).hue(Hue::Teal))).truncate());
        is_changed
    });
    if is_changed {
        state.set_starting_value(row.name, value);
    }
}
