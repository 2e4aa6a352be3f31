//! The fields of whatever is selected in the graph.

use egui::{RichText, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use super::form::Form;
use super::{DialogueEditor, Selection, commands, paint};
use crate::dialogue::Change;
use crate::dialogue::board::card::Card;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, Node, Target};
use crate::dialogue::model::side::{Colour, Entry, ListChange, Patch, PatchKind};
use crate::dialogue::model::symbols::{Kind, as_name};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::{ROW_HEIGHT, Theme};

impl DialogueEditor {
    pub(super) fn selection_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some((index, patch)) = self.selected_patch() {
            return self.patch_ui(ui, index, &patch, host);
        }
        if self.selected.len() > 1 {
            return self.many_nodes_ui(ui, host);
        }
        let selected = self
            .selection
            .and_then(|selection| Some((selection, self.board.card(selection.node)?.card.clone())));
        let Some((selection, card)) = selected else {
            return self.node_list_ui(ui);
        };
        ui.push_id(selection.id(), |ui| {
            self.fields_ui(ui, selection, &card.node, host)
        });
        if selection.element.is_none() {
            self.colours_ui(
                ui,
                self.board
                    .card(selection.node)
                    .and_then(|placed| placed.colour),
            );
        }
        self.rows_ui(ui, selection, &card);
    }

    fn fields_ui(&mut self, ui: &mut Ui, selection: Selection, node: &Node, host: &mut Host) {
        let (found, mut caret) = (selection.element.and_then(|id| node.locate(id)), None);
        if let Some((element, text)) =
            found.and_then(|found| Some((found.element, found.element.text()?)))
        {
            let label = tr!(if matches!(element, Element::Choice(_)) {
                "dialogue-field-option"
            } else {
                "dialogue-field-text"
            });
            let action = property::row(ui, &label, |ui, label| {
                let (response, action) =
                    property::text_field(ui, ui.scope_id().with("text"), &text, Lines::Many);
                caret = egui::TextEdit::load_state(ui, response.id)
                    .and_then(|state| state.cursor.char_range())
                    .map(|range| range.primary.index.into());
                response.labelled_by(label);
                action
            });
            self.perform(action, host, |text| Change::SetText {
                node: node.id,
                element: element.id(),
                text,
            });
        }
        let outline = self.outline.clone();
        let names = Names::of(&outline);
        let (mut form, mut copy) = (
            Form {
                caret,
                ..Form::new(&names, &self.dialogue)
            },
            node.clone(),
        );
        match found.map(|found| (found.element, found.parent != node.id)) {
            None => form.node(ui, &mut copy),
            Some((Element::Choice(own), _)) => copy
                .option_mut(own.id)
                .into_iter()
                .for_each(|option| form.option(ui, option)),
            Some((Element::Item(own), is_in_if)) => copy
                .item_mut(own.id)
                .into_iter()
                .for_each(|item| form.item(ui, item, is_in_if)),
        }
        // By its id, since two nodes may have one name.
        if let Some((_, name)) = form
            .renamed
            .take_if(|(symbol, _)| found.is_none() && symbol.name == node.name)
        {
            self.change(
                &Change::Rename {
                    node: node.id,
                    name: as_name(&name, &Kind::Node),
                },
                None,
                host,
            );
        }
        self.submit(form, host, |revision| revision.nodes.push(copy));
    }

    fn rows_ui(&mut self, ui: &mut Ui, selection: Selection, card: &Card) {
        let node = selection.node;
        controls::section_heading(ui, &tr!("dialogue-heading-content"));
        ui.spacing_mut().item_spacing.y = 0.0;
        let title = ListRow {
            label: &card.node.name,
            icon: Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak)),
            is_selected: selection.element.is_none(),
            ..ListRow::default()
        };
        if title.show(ui).clicked() {
            self.select(Some(Selection {
                node,
                element: None,
            }));
        }
        // The last row is the node's own way out.
        controls::visible_rows(ui, card.rows.len() - 1, |ui, index| {
            let row = &card.rows[index];
            let first_line = row
                .text
                .lines()
                .next()
                .filter(|line| !line.trim().is_empty());
            let entry = ListRow {
                label: &first_line.map_or_else(|| tr!("dialogue-row-empty"), str::to_owned),
                icon: Some(paint::symbol(row.kind, Theme::of(ui))),
                detail: row
                    .target
                    .as_ref()
                    .and_then(Target::node)
                    .unwrap_or_default(),
                depth: 1 + (row.indent / 12.0) as usize,
                is_selected: selection.element == Some(row.id),
                is_dimmed: first_line.is_none(),
            };
            if entry.show(ui).clicked() {
                self.select(Some(Selection {
                    node,
                    element: Some(row.id),
                }));
            }
        });
    }

    fn many_nodes_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.label(tr!("dialogue-status-selected", count = self.selected.len()));
        property::row(ui, &tr!("dialogue-field-align"), |ui, _| {
            controls::command_buttons(ui, host, self, commands::ALIGNING)
        });
        self.colours_ui(ui, None);
        ui.horizontal(|ui| {
            controls::command_buttons(
                ui,
                host,
                self,
                &[&commands::GROUP, &commands::DUPLICATE, &commands::DELETE],
            )
        });
    }

    fn patch_ui(&mut self, ui: &mut Ui, index: usize, patch: &Patch, host: &mut Host) {
        let label = tr!(if patch.kind == PatchKind::Group {
            "dialogue-field-group"
        } else {
            "dialogue-field-note"
        });
        let action = property::row(ui, &label, |ui, label| {
            let (response, action) =
                property::text_field(ui, ui.scope_id().with(index), &patch.text, Lines::Many);
            response.labelled_by(label);
            action
        });
        self.retitle_patch(index, patch, action);
        self.colours_ui(ui, patch.look.colour);
        controls::command_buttons(ui, host, self, &[&commands::DELETE]);
    }

    pub(super) fn retitle_patch(
        &mut self,
        index: usize,
        patch: &Patch,
        action: Option<crate::document::Action<String>>,
    ) {
        if let Some(action) = action {
            let entries = |text| {
                vec![Entry::Patch(ListChange::Replace(
                    index,
                    Patch {
                        text,
                        ..patch.clone()
                    }
                    .into(),
                ))]
            };
            self.dialogue
                .perform_on_side(tr!("dialogue-step-text"), action.map(entries));
        }
    }

    fn colours_ui(&mut self, ui: &mut Ui, now: Option<Colour>) {
        use Colour::*;
        let colours = [
            (None, "none"),
            (Some(Red), "red"),
            (Some(Orange), "orange"),
            (Some(Yellow), "yellow"),
            (Some(Green), "green"),
            (Some(Teal), "teal"),
            (Some(Blue), "blue"),
            (Some(Pink), "pink"),
        ];
        property::row(ui, &tr!("dialogue-field-colour"), |ui, _| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (colour, name) in colours {
                let (theme, name) = (Theme::of(ui), tr!(&format!("dialogue-colour-{name}")));
                let (rect, response) =
                    ui.allocate_exact_size(Vec2::new(22.0, ROW_HEIGHT), Sense::click());
                response
                    .widget_info(|| WidgetInfo::selected(Role::Button, true, colour == now, &name));
                let fill = colour.map_or(theme.control, |colour| paint::colour(colour, theme));
                let ring = if colour == now || response.hovered() || response.has_focus() {
                    theme.text_strong
                } else {
                    theme.border_strong
                };
                ui.painter().rect(
                    egui::Rect::from_center_size(rect.center(), Vec2::splat(14.0)),
                    7.0,
                    fill,
                    (1.5, ring),
                    StrokeKind::Outside,
                );
                if response.on_hover_text(name).clicked() {
                    self.set_colour(colour);
                }
            }
        });
    }

    fn node_list_ui(&mut self, ui: &mut Ui) {
        if self.outline.nodes.is_empty() {
            return controls::empty_state(
                ui,
                icons::ICON_ADD_BOX.codepoint,
                &tr!("dialogue-inspector-empty"),
            );
        }
        ui.label(RichText::new(tr!("dialogue-inspector-hint")).color(Theme::of(ui).text_weak));
        ui.spacing_mut().item_spacing.y = 0.0;
        controls::visible_rows(ui, self.outline.nodes.len(), |ui, index| {
            let node = &self.outline.nodes[index];
            let icon = Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak));
            let selection = Selection {
                node: node.id,
                element: None,
            };
            if (ListRow {
                label: &node.name,
                icon,
                ..ListRow::default()
            })
            .show(ui)
            .clicked()
            {
                self.select(Some(selection));
                self.graph.bring_into_view(selection, true);
            }
        });
    }
}
