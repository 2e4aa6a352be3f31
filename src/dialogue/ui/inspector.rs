//! The fields of the selected node, and of the text or option selected in it.

use egui::{ComboBox, RichText, ScrollArea, Ui};

use super::{DialogueEditor, Selection, commands, paint};
use crate::dialogue::Change;
use crate::dialogue::card::RowKind;
use crate::dialogue::outline::{Element, Item, ItemKind, Target};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::{ROW_HEIGHT, Theme};

fn target_name(target: &Target) -> String {
    match target {
        Target::End => tr!("dialogue-target-end"),
        Target::Break => tr!("dialogue-target-break"),
        Target::Node(name) => name.clone(),
    }
}

impl DialogueEditor {
    pub(super) fn selection_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let selected =
            self.selection.and_then(|selection| Some((selection, self.board.card(selection.node)?.card.clone())));
        let Some((selection, card)) = selected else { return self.node_list_ui(ui) };
        let node = selection.node;
        match selection.element.and_then(|id| card.node.locate(id)) {
            Some(found) => self.element_ui(ui, node, found.element, host),
            None => {
                let name = property::row(ui, &tr!("dialogue-field-name"), |ui, label| {
                    let (response, name) = property::entry_field(ui, ui.scope_id().with(node), &card.node.name);
                    response.labelled_by(label);
                    name
                });
                if let Some(name) = name {
                    self.change(&Change::Rename { node, name: name.trim().to_owned() }, None, host);
                }
                self.target_ui(ui, &tr!("dialogue-field-next"), (node, node), &card.node.next, host);
            }
        }
        controls::section_heading(ui, &tr!("dialogue-heading-content"));
        ui.horizontal(|ui| {
            use commands::*;
            ui.spacing_mut().item_spacing.x = 4.0;
            controls::command_buttons(
                ui,
                host,
                self,
                &[&ADD_TEXT, &ADD_OPTION, &ADD_NESTED, &MOVE_UP, &MOVE_DOWN, &DELETE],
            );
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let title = ListRow {
            label: &card.node.name,
            icon: Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak)),
            is_selected: selection.element.is_none(),
            ..ListRow::default()
        };
        if title.show(ui).clicked() {
            self.select(Some(Selection { node, element: None }));
        }
        for row in card.rows.iter().filter(|row| row.kind != RowKind::Next) {
            let entry = ListRow {
                label: row.text.lines().next().unwrap_or_default(),
                icon: Some(paint::symbol(row.kind, Theme::of(ui))),
                detail: row.target.as_ref().and_then(Target::node).unwrap_or_default(),
                depth: 1 + (row.indent / 12.0) as usize,
                is_selected: selection.element == Some(row.id),
                is_dimmed: false,
            };
            if entry.show(ui).clicked() {
                self.select(Some(Selection { node, element: Some(row.id) }));
            }
        }
    }

    fn element_ui(&mut self, ui: &mut Ui, node: ObjectId, element: Element, host: &mut Host) {
        let id = element.id();
        if let Some(text) = element.text() {
            let is_option = matches!(element, Element::Choice(_));
            let label = if is_option { tr!("dialogue-field-option") } else { tr!("dialogue-field-text") };
            let action = property::row(ui, &label, |ui, label| {
                let (response, action) = property::text_field(ui, ui.scope_id().with(id), &text, Lines::Many);
                response.labelled_by(label);
                action
            });
            self.perform(action, host, |text| Change::SetText { node, element: id, text });
        }
        match element {
            Element::Choice(option) => {
                if option.nested.is_empty() {
                    self.target_ui(ui, &tr!("dialogue-field-target"), (node, id), &option.target, host);
                }
                if let Some(condition) = &option.condition {
                    property::read_only(ui, &tr!("dialogue-field-condition"), &condition.to_string());
                }
            }
            Element::Item(Item { kind: ItemKind::Speech(speech), .. }) => {
                let action = property::toggle(ui, &tr!("dialogue-field-interpolated"), speech.wording.is_interpolated);
                self.perform(action, host, |is_on| Change::SetInterpolated { node, item: id, is_on });
                for (number, cue) in speech.cues.iter().enumerate() {
                    let at = |index: f64| tr!("dialogue-field-cue", index = index.to_string());
                    let label = cue.index.map_or_else(|| tr!("dialogue-field-named-cue"), at);
                    ui.push_id(number, |ui| property::read_only(ui, &label, &cue.to_string()));
                }
            }
            Element::Item(_) => {
                drop(ui.label(RichText::new(tr!("dialogue-edit-in-source")).color(Theme::of(ui).text_weak)))
            }
        }
    }

    fn target_ui(
        &mut self,
        ui: &mut Ui,
        label: &str,
        (node, exit): (ObjectId, ObjectId),
        now: &Target,
        host: &mut Host,
    ) {
        let fixed: &[Target] = if exit == node { &[Target::End] } else { &[Target::End, Target::Break] };
        let mut chosen = None;
        // Not `property::choice`, which lays out every entry: there may be thousands of nodes.
        let list = |ui: &mut Ui, range: std::ops::Range<usize>| {
            for index in range {
                let named = || Target::Node(self.outline.nodes[index - fixed.len()].name.clone());
                let target = fixed.get(index).cloned().unwrap_or_else(named);
                let row = ListRow { label: &target_name(&target), is_selected: target == *now, ..ListRow::default() };
                if row.show(ui).clicked() && target != *now {
                    chosen = Some(target);
                }
            }
        };
        property::row(ui, label, |ui, label| {
            let combo =
                ComboBox::from_id_salt("target").selected_text(target_name(now)).truncate().height(f32::INFINITY);
            let count = fixed.len() + self.outline.nodes.len();
            let shown =
                combo.show_ui(ui, |ui| ScrollArea::vertical().max_height(240.0).show_rows(ui, ROW_HEIGHT, count, list));
            shown.response.labelled_by(label);
        });
        if let Some(target) = chosen {
            self.change(&Change::Connect { node, exit, target }, None, host);
        }
    }

    fn node_list_ui(&mut self, ui: &mut Ui) {
        if self.outline.nodes.is_empty() {
            return controls::empty_state(ui, icons::ICON_ADD_BOX.codepoint, &tr!("dialogue-inspector-empty"));
        }
        ui.label(RichText::new(tr!("dialogue-inspector-hint")).color(Theme::of(ui).text_weak));
        ui.spacing_mut().item_spacing.y = 0.0;
        let count = self.outline.nodes.len();
        let first = (((ui.clip_rect().top() - ui.cursor().top()) / ROW_HEIGHT) as usize).min(count);
        let end = (first + 2 + (ui.clip_rect().height() / ROW_HEIGHT) as usize).min(count);
        ui.add_space(first as f32 * ROW_HEIGHT);
        for index in first..end {
            let node = &self.outline.nodes[index];
            let icon = Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak));
            let selection = Selection { node: node.id, element: None };
            if (ListRow { label: &node.name, icon, ..ListRow::default() }).show(ui).clicked() {
                self.select(Some(selection));
                self.graph.bring_into_view(selection, true);
            }
        }
        ui.add_space((count - end) as f32 * ROW_HEIGHT);
    }
}
