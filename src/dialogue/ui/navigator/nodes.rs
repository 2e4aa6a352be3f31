//! The outline: every node, under the group or the chapter that it is in.

use std::collections::HashSet;

use egui::{Key, ScrollArea, TextEdit, Ui, vec2};

use crate::dialogue::editing::{Approach, DialogueState, NodePart, folding};
use crate::dialogue::model::side::PatchKind;
use crate::dialogue::ui::look;
use crate::document::ObjectId;
use crate::i18n::Language;
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::icons;
use crate::widgets::theme::{Hue, ROW_HEIGHT, Theme};

/// A click this far into a heading is on its arrow.
const ARROW_WIDTH: f32 = 28.0;

#[derive(Default)]
pub(super) struct NodeList {
    filter: String,
    /// The headings that show their nodes, by title.
    open: HashSet<String>,
    lines: Vec<Line>,
    made_for: Option<Basis>,
    /// The selected node, once it has been scrolled to.
    followed: Option<ObjectId>,
}

/// What the lines are made from. Typing in a text changes none of it, unless there are groups.
#[derive(Clone, Copy, PartialEq)]
struct Basis {
    link_count: u64,
    /// Any edit may move a card into a group.
    version_with_groups: Option<u64>,
    /// Of the title of a section that has none of its own.
    language: Language,
}

impl Basis {
    fn of(state: &DialogueState) -> Self {
        let mut patches = state.side().patches.iter();
        let has_groups = patches.any(|patch| patch.kind == PatchKind::Group);
        Self {
            link_count: state.board().link_count,
            version_with_groups: has_groups.then(|| state.version()),
            language: Language::current(),
        }
    }
}

enum Line {
    Heading { title: String, nodes: Vec<ObjectId> },
    Node { id: ObjectId, depth: usize },
}

impl NodeList {
    pub fn show(&mut self, ui: &mut Ui, state: &mut DialogueState) {
        let is_entered = self.filter_ui(ui);
        let selected = state.selection().part().map(|part| part.node);
        let wanted = selected.filter(|_| selected != self.followed);
        self.followed = selected;
        if state.is_arranging() {
            self.made_for = None;
            return;
        }
        if self.made_for != Some(Basis::of(state)) || wanted.is_some() {
            self.make_lines(state, wanted);
        }
        let first = self.lines.iter().find_map(|line| match line {
            Line::Node { id, .. } => Some(*id),
            Line::Heading { .. } => None,
        });
        if let Some(first) = first.filter(|_| is_entered) {
            state.go_to(NodePart::whole(first), Approach::Read);
            // The filter has done its work, and the whole outline shows where that node is.
            self.filter.clear();
            self.followed = None;
            ui.request_repaint();
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_wanted = |line: &Line| matches!(line, Line::Node { id, .. } if Some(*id) == wanted);
        let wanted = wanted.and_then(|_| self.lines.iter().position(is_wanted));
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, self.lines.len(), |ui, range| {
            if let Some(index) = wanted {
                let down = (index as f32 - range.start as f32) * ROW_HEIGHT;
                let corner = ui.cursor().min + vec2(0.0, down);
                let row = egui::Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT));
                ui.scroll_to_rect(row, None);
            }
            for index in range {
                self.line_ui(ui, index, state);
            }
        });
    }

    /// Returns whether Enter was pressed in it.
    fn filter_ui(&mut self, ui: &mut Ui) -> bool {
        let hint = tr!("dialogue-outline-filter");
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(&hint)
            .margin(vec2(8.0, 4.0));
        let response = ui.add(field.desired_width(ui.available_width()));
        ui.ctx()
            .accesskit_node_builder(response.id, |node| node.set_label(hint));
        if response.changed() {
            self.made_for = None;
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The heading that has `revealed` is opened.
    fn make_lines(&mut self, state: &DialogueState, revealed: Option<ObjectId>) {
        let cards = &state.board().cards;
        let filter = self.filter.trim().to_lowercase();
        let passes = |index: &usize| {
            filter.is_empty()
                || cards[*index]
                    .card
                    .node
                    .name
                    .to_lowercase()
                    .contains(&filter)
        };
        self.made_for = Some(Basis::of(state));
        self.lines.clear();
        let sections = folding::sections(state.board(), state.side());
        let has_headings = sections.len() > 1;
        for section in sections {
            let passing = section.cards.iter().copied().filter(passes);
            let nodes: Vec<ObjectId> = passing.map(|index| cards[index].id()).collect();
            let title = section.label();
            if revealed.is_some_and(|node| nodes.contains(&node)) {
                self.open.insert(title.clone());
            }
            let is_open = !has_headings || self.is_open(&title);
            let depth = usize::from(has_headings);
            let shown = nodes.iter().filter(|_| is_open);
            let shown: Vec<Line> = shown.map(|&id| Line::Node { id, depth }).collect();
            if has_headings && !nodes.is_empty() {
                self.lines.push(Line::Heading { title, nodes });
            }
            self.lines.extend(shown);
        }
    }

    fn is_open(&self, title: &str) -> bool {
        !self.filter.trim().is_empty() || self.open.contains(title)
    }

    fn line_ui(&mut self, ui: &mut Ui, index: usize, state: &mut DialogueState) {
        let (title, nodes) = match &self.lines[index] {
            &Line::Node { id, depth } => return node_ui(ui, id, depth, state),
            Line::Heading { title, nodes } => (title, nodes),
        };
        let arrow = if self.is_open(title) {
            icons::ICON_KEYBOARD_ARROW_DOWN
        } else {
            icons::ICON_KEYBOARD_ARROW_RIGHT
        };
        let row = ListRow {
            label: title,
            icon: Some((arrow.codepoint, Theme::of(ui).text_weak)),
            detail: &nodes.len().to_string(),
            ..ListRow::default()
        };
        let response = row.show(ui);
        if !response.clicked() {
            return;
        }
        let pointer = response.interact_pointer_pos();
        let is_on_name = pointer.is_some_and(|at| at.x > response.rect.left() + ARROW_WIDTH);
        if is_on_name {
            folding::frame(state, nodes.clone());
        }
        if is_on_name || !self.open.remove(title) {
            self.open.insert(title.clone());
        }
        self.made_for = None;
        ui.request_repaint();
    }
}

fn node_ui(ui: &mut Ui, id: ObjectId, depth: usize, state: &mut DialogueState) {
    let Some(placed) = state.board().card(id) else {
        return;
    };
    let theme = Theme::of(ui);
    let is_unreached = state.survey().unreached.contains(&id);
    let icon = if state.scene().node == Some(id) {
        (icons::ICON_PLAY_ARROW.codepoint, theme.hue(Hue::Green))
    } else {
        let colour = placed
            .colour
            .map_or(theme.text_weak, |colour| look::colour(colour, theme));
        look::reach_icon(state.side().is_entry(id), is_unreached, theme)
            .unwrap_or((icons::ICON_CHAT_BUBBLE.codepoint, colour))
    };
    let row = ListRow {
        label: placed.short_name(),
        icon: Some(icon),
        depth,
        is_selected: state.selection().has_node(id),
        is_dimmed: is_unreached,
        ..ListRow::default()
    };
    if row.show(ui).clicked() {
        state.go_to(NodePart::whole(id), Approach::Read);
    }
}
