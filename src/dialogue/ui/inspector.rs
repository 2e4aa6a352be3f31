//! The fields of whatever is selected on the graph. All that it shows is in the state, so it has no
//! struct.

use egui::{Rect, RichText, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use super::form::Form;
use super::{look, prose};
use crate::commands::CommandState;
use crate::dialogue::board::card::{Card, RowKind};
use crate::dialogue::editing::{
    Alignment, Approach, DialogueState, NodePart, Selection, reshaping,
};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, Node, Target};
use crate::dialogue::model::side::{Colour, PatchKind};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::{ROW_HEIGHT, Theme};

crate::commands! {
    pub(super) enum AlignCommand {
        [
            Left = ("dialogue-align-left", [], ICON_ALIGN_HORIZONTAL_LEFT),
            Top = ("dialogue-align-top", [], ICON_ALIGN_VERTICAL_TOP),
            Bottom = ("dialogue-align-bottom", [], ICON_ALIGN_VERTICAL_BOTTOM),
            SpreadAcross = ("dialogue-spread-across", [], ICON_HORIZONTAL_DISTRIBUTE),
            SpreadDown = ("dialogue-spread-down", [], ICON_VERTICAL_DISTRIBUTE),
        ],
    }
}

impl AlignCommand {
    const ALL: [Self; 5] = [
        Self::Left,
        Self::Top,
        Self::Bottom,
        Self::SpreadAcross,
        Self::SpreadDown,
    ];

    pub fn run(self, state: &mut DialogueState) {
        let alignment = match self {
            Self::Left => Alignment::Left,
            Self::Top => Alignment::Top,
            Self::Bottom => Alignment::Bottom,
            Self::SpreadAcross => Alignment::SpreadAcross,
            Self::SpreadDown => Alignment::SpreadDown,
        };
        state.align(self.command().id, alignment);
    }
}

/// The state of every [`AlignCommand`].
pub(super) fn align_state(state: &DialogueState, is_graph_shown: bool) -> CommandState {
    CommandState::enabled_if(
        is_graph_shown && state.focus().is_none() && state.selection().node_count() > 1,
    )
}

/// Each with the end of the Fluent key of its name.
const COLOURS: [(Option<Colour>, &str); 8] = [
    (None, "none"),
    (Some(Colour::Red), "red"),
    (Some(Colour::Orange), "orange"),
    (Some(Colour::Yellow), "yellow"),
    (Some(Colour::Green), "green"),
    (Some(Colour::Teal), "teal"),
    (Some(Colour::Blue), "blue"),
    (Some(Colour::Pink), "pink"),
];

pub(super) fn show(ui: &mut Ui, state: &mut DialogueState, host: &mut Host, is_graph_shown: bool) {
    ui.spacing_mut().item_spacing.x = 4.0;
    match *state.selection() {
        Selection::Nothing => node_list_ui(ui, state),
        Selection::Part(part) => part_ui(ui, part, state),
        Selection::Patch(index) => patch_ui(ui, index, state),
        Selection::Rows(ref rows) => {
            ui.label(tr!("dialogue-rows-selected", count = rows.len()));
            ui.label(RichText::new(tr!("dialogue-rows-hint")).color(Theme::of(ui).text_weak));
        }
        Selection::Nodes(ref nodes) => {
            ui.label(tr!("dialogue-status-selected", count = nodes.len()));
            property::row(ui, &tr!("dialogue-field-align"), |ui, _| {
                controls::buttons_for(ui, host, &AlignCommand::ALL, |_| {
                    align_state(state, is_graph_shown)
                });
            });
            colours_ui(ui, None, state);
        }
    }
}

fn part_ui(ui: &mut Ui, part: NodePart, state: &mut DialogueState) {
    let Some(placed) = state.board().card(part.node).cloned() else {
        return node_list_ui(ui, state);
    };
    ui.push_id(part.id(), |ui| {
        fields_ui(ui, &placed.card.node, part.element, state);
    });
    if part.element.is_none() {
        let is_entry = state.side().is_entry(part.node);
        if property::toggle(ui, &tr!("dialogue-field-entry"), is_entry).is_some() {
            reshaping::toggle_entry(state);
        }
        colours_ui(ui, placed.colour, state);
    }
    rows_ui(ui, part, &placed.card, state);
}

fn comment_ui(ui: &mut Ui, part: NodePart, node: &Node, state: &mut DialogueState) {
    let text = node.comment_on(part.id()).unwrap_or_default();
    property::row(ui, &tr!("dialogue-field-comment"), |ui, label| {
        let (response, typed) =
            property::text_field(ui, ui.scope_id().with("comment"), text, Lines::Few);
        response.labelled_by(label);
        if let Some(typed) = typed {
            reshaping::set_comment(state, part, typed);
        }
    });
}

/// The field for the words of a text or an option. Returns where its caret is, in characters.
fn words_ui(
    ui: &mut Ui,
    node: ObjectId,
    element: Element,
    state: &mut DialogueState,
) -> Option<usize> {
    element.text()?;
    let label = match element {
        Element::Choice(_) => tr!("dialogue-field-option"),
        Element::Item(_) => tr!("dialogue-field-text"),
    };
    property::row(ui, &label, |ui, label| {
        let field = ui.scope_id().with("text");
        prose::field(ui, field, node, element, state).labelled_by(label);
        prose::caret_of(ui, field)
    })
}

fn fields_ui(ui: &mut Ui, node: &Node, element: Option<ObjectId>, state: &mut DialogueState) {
    let found = element.and_then(|id| node.locate(id));
    let caret = found.and_then(|found| words_ui(ui, node.id, found.element, state));
    // After the words of a row, and after the name and the way out of a node.
    let comment = state.is_source().then_some(NodePart {
        node: node.id,
        element,
    });
    if let Some(part) = comment.filter(|_| element.is_some()) {
        comment_ui(ui, part, node, state);
    }
    let outline = state.outline().clone();
    let names = Names::of(&outline);
    let mut form = Form::new(&names, state.is_source()).with_caret(caret);
    let mut copy = node.clone();
    if let Some(found) = found {
        let id = found.element.id();
        if let Some(option) = copy.option_mut(id) {
            form.option(ui, option);
        } else if let Some(item) = copy.item_mut(id) {
            form.item(ui, item, found.parent != node.id);
        }
    } else {
        form.node(ui, &mut copy);
    }
    form.submit_node(copy, state);
    if let Some(part) = comment.filter(|_| element.is_none()) {
        comment_ui(ui, part, node, state);
    }
}

fn rows_ui(ui: &mut Ui, selected: NodePart, card: &Card, state: &mut DialogueState) {
    controls::section_heading(ui, &tr!("dialogue-heading-content"));
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = ListRow {
        label: &card.node.name,
        icon: Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak)),
        is_selected: selected.element.is_none(),
        ..ListRow::default()
    };
    if title.show(ui).clicked() {
        state.select(NodePart::whole(selected.node));
    }
    // The way out of the node and the comments are among the fields above.
    let rows = card.rows.iter();
    let rows: Vec<_> = rows
        .filter(|row| !matches!(row.kind, RowKind::Next | RowKind::Comment))
        .collect();
    controls::visible_rows(ui, rows.len(), |ui, index| {
        let row = rows[index];
        let first_line = row
            .text
            .lines()
            .next()
            .filter(|line| !line.trim().is_empty());
        let entry = ListRow {
            label: &first_line.map_or_else(|| tr!("dialogue-row-empty"), str::to_owned),
            icon: Some(look::row_icon(row.kind, Theme::of(ui))),
            detail: row
                .target
                .as_ref()
                .and_then(Target::node)
                .unwrap_or_default(),
            depth: 1 + (row.indent / 12.0) as usize,
            is_selected: selected.element == Some(row.id),
            is_dimmed: first_line.is_none(),
        };
        if entry.show(ui).clicked() {
            state.select(NodePart::row(selected.node, row.id));
        }
    });
}

fn patch_ui(ui: &mut Ui, index: usize, state: &mut DialogueState) {
    let Some(patch) = state.selected_patch().cloned() else {
        return node_list_ui(ui, state);
    };
    let label = match patch.kind {
        PatchKind::Group => tr!("dialogue-field-group"),
        PatchKind::Note => tr!("dialogue-field-note"),
    };
    property::row(ui, &label, |ui, label| {
        let (response, typed) =
            property::text_field(ui, ui.scope_id().with(index), &patch.text, Lines::Few);
        response.labelled_by(label);
        if let Some(typed) = typed {
            state.set_patch_text(typed);
        }
    });
    colours_ui(ui, patch.look.colour, state);
}

fn colours_ui(ui: &mut Ui, current: Option<Colour>, state: &mut DialogueState) {
    let theme = Theme::of(ui);
    property::row(ui, &tr!("dialogue-field-colour"), |ui, _| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (colour, name) in COLOURS {
            let name = tr!(&format!("dialogue-colour-{name}"));
            let (rect, response) =
                ui.allocate_exact_size(Vec2::new(22.0, ROW_HEIGHT), Sense::click());
            response
                .widget_info(|| WidgetInfo::selected(Role::Button, true, colour == current, &name));
            let fill = colour.map_or(theme.control, |colour| look::colour(colour, theme));
            let ring = if colour == current || response.hovered() || response.has_focus() {
                theme.text_strong
            } else {
                theme.border_strong
            };
            let dot = Rect::from_center_size(rect.center(), Vec2::splat(14.0));
            ui.painter()
                .rect(dot, 7.0, fill, (1.5, ring), StrokeKind::Outside);
            if response.on_hover_text(name).clicked() {
                state.set_colour(colour);
            }
        }
    });
}

fn node_list_ui(ui: &mut Ui, state: &mut DialogueState) {
    let outline = state.outline().clone();
    if outline.nodes.is_empty() {
        return controls::empty_state(
            ui,
            icons::ICON_ADD_BOX.codepoint,
            &tr!("dialogue-inspector-empty"),
        );
    }
    ui.label(RichText::new(tr!("dialogue-inspector-hint")).color(Theme::of(ui).text_weak));
    ui.spacing_mut().item_spacing.y = 0.0;
    controls::visible_rows(ui, outline.nodes.len(), |ui, index| {
        let node = &outline.nodes[index];
        let entry = ListRow {
            label: &node.name,
            icon: Some((icons::ICON_ACCOUNT_TREE.codepoint, Theme::of(ui).text_weak)),
            ..ListRow::default()
        };
        if entry.show(ui).clicked() {
            state.go_to(NodePart::whole(node.id), Approach::Read);
        }
    });
}
