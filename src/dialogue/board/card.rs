//! A node as the rows of its card. Sizes are in world units and need no fonts, so layout can run on
//! any thread.

use std::ops::Range;
use std::sync::Arc;

use crate::dialogue::file::printer;
use crate::dialogue::model::outline::{Choice, Item, ItemKind, Node, Target};
use crate::document::ObjectId;
use crate::tr;

pub const WIDTH: f32 = 248.0;
pub(crate) const HEADER_HEIGHT: f32 = 28.0;
/// The strip at the top of a group, which holds its name and by which it is dragged.
pub(crate) const GROUP_TITLE_HEIGHT: f32 = 28.0;
pub(crate) const LINE_HEIGHT: f32 = 16.0;
pub(crate) const ROW_PADDING: f32 = 4.0;
/// From the card's edge to a row's text, past its icon.
pub(crate) const TEXT_INSET: f32 = 28.0;
pub(crate) const INDENT: f32 = 12.0;
const MAX_LINES: usize = 5;
const MAX_COMMENT_LINES: usize = 3;

pub struct Card {
    pub node: Arc<Node>,
    pub rows: Vec<Row>,
    pub height: f32,
}

pub struct Row {
    /// The id of the item or option. The row of `next` has the id of the node, and a comment that
    /// of what it is about.
    pub id: ObjectId,
    pub kind: RowKind,
    pub text: String,
    /// An option's condition, or a text's cues, on a line of its own.
    pub note: Option<String>,
    /// The characters of `text` that have a cue before them.
    pub cues: Vec<usize>,
    /// The bytes of `text` that are filled in when it is played.
    pub placeholders: Vec<Range<usize>>,
    /// Where the row leads. A row that has a target is drawn with a port.
    pub target: Option<Target>,
    pub indent: f32,
    pub top: f32,
    pub lines: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Text,
    Line,
    Choice,
    Condition,
    Assign,
    Run,
    Branch,
    Unknown,
    Comment,
    Next,
}

impl RowKind {
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Self::Text | Self::Line | Self::Choice)
    }
}

impl Row {
    pub fn height(&self) -> f32 {
        (self.lines + usize::from(self.note.is_some())) as f32 * LINE_HEIGHT + 2.0 * ROW_PADDING
    }

    pub(crate) fn text_width(&self) -> f32 {
        WIDTH
            - TEXT_INSET
            - self.indent
            - if self.kind == RowKind::Choice {
                24.0
            } else {
                12.0
            }
    }

    /// How far the row's port is below the top of the card.
    pub(crate) fn port_y(&self) -> f32 {
        self.top + ROW_PADDING + LINE_HEIGHT / 2.0
    }
}

impl Card {
    pub fn new(node: &Arc<Node>) -> Self {
        let mut card = Self {
            node: node.clone(),
            // Rows are large, and a list that grew by doubling would leave much of its room unused.
            rows: Vec::with_capacity(node.elements().len() + node.comments.len() + 1),
            height: HEADER_HEIGHT + ROW_PADDING,
        };
        card.comment(node.id, 0);
        card.items(&node.items, 0);
        if node.next == Target::End && !node.can_reach_its_end() {
            card.height += ROW_PADDING;
            return card;
        }
        let next = node
            .next
            .node()
            .map_or_else(|| tr!("dialogue-row-end"), str::to_owned);
        card.push(node.id, RowKind::Next, 0, next, None).target = Some(node.next.clone());
        card
    }

    pub fn row(&self, id: ObjectId) -> Option<&Row> {
        let mut rows = self.rows.iter();
        rows.find(|row| row.id == id && row.kind != RowKind::Comment)
            .or_else(|| self.comment_row(id))
    }

    pub(crate) fn comment_row(&self, id: ObjectId) -> Option<&Row> {
        let mut rows = self.rows.iter();
        rows.find(|row| row.id == id && row.kind == RowKind::Comment)
    }

    fn comment(&mut self, id: ObjectId, depth: usize) {
        if let Some(text) = self.node.comments.get(&id).cloned() {
            self.push(id, RowKind::Comment, depth, text, None);
        }
    }

    fn push(
        &mut self,
        id: ObjectId,
        kind: RowKind,
        depth: usize,
        text: String,
        note: Option<String>,
    ) -> &mut Row {
        let indent = INDENT * depth.min(6) as f32;
        let mut row = Row {
            id,
            kind,
            text,
            note,
            cues: Vec::new(),
            placeholders: Vec::new(),
            target: None,
            indent,
            top: self.height,
            lines: 1,
        };
        if kind.is_typed() {
            row.lines = estimated_lines(row.text.trim_end(), row.text_width(), prose_advance);
        } else if kind == RowKind::Condition {
            row.lines = estimated_lines(&row.text, row.text_width(), code_advance);
        } else if kind == RowKind::Comment {
            row.lines = estimated_lines(row.text.trim_end(), row.text_width(), prose_advance)
                .min(MAX_COMMENT_LINES);
        }
        self.height += row.height();
        self.rows.push_mut(row)
    }

    fn items(&mut self, items: &[Item], depth: usize) {
        for Item { id, kind } in items {
            self.comment(*id, depth);
            let (kind, text, note) = match kind {
                ItemKind::Speech(speech) => {
                    let cues: Vec<String> = speech.cues.iter().map(ToString::to_string).collect();
                    let kind = if speech.is_line {
                        RowKind::Line
                    } else {
                        RowKind::Text
                    };
                    let row = self.push(
                        *id,
                        kind,
                        depth,
                        speech.wording.typed(),
                        (!cues.is_empty()).then(|| cues.join("  ")),
                    );
                    row.placeholders = speech.wording.placeholder_bytes();
                    if !cues.is_empty() {
                        let places = speech.wording.cue_places();
                        row.cues = speech
                            .cues
                            .iter()
                            .filter_map(|cue| places.get(cue.index? as usize).copied())
                            .collect();
                    }
                    continue;
                }
                ItemKind::Choice(options) => {
                    self.options(options, depth);
                    continue;
                }
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    self.push(
                        *id,
                        RowKind::Condition,
                        depth,
                        format!("if {condition}"),
                        None,
                    );
                    self.items(then, depth + 1);
                    if !otherwise.is_empty() {
                        self.push(*id, RowKind::Condition, depth, "else".to_owned(), None);
                        self.items(otherwise, depth + 1);
                    }
                    continue;
                }
                ItemKind::Assign { name, value } => (
                    RowKind::Assign,
                    format!("{name} = {}", printer::operand(value)),
                    None,
                ),
                ItemKind::Run(run) => (RowKind::Run, printer::run(run), None),
                ItemKind::Branch { name, .. } => (RowKind::Branch, format!("{name}: branch"), None),
                ItemKind::Unknown(source) => (RowKind::Unknown, source.clone(), None),
            };
            self.push(*id, kind, depth, text, note);
        }
    }

    fn options(&mut self, options: &[Choice], depth: usize) {
        for option in options {
            self.comment(option.id, depth);
            let note = option
                .condition
                .as_ref()
                .map(|condition| format!("when {condition}"));
            let row = self.push(option.id, RowKind::Choice, depth, option.text.clone(), note);
            row.target = option.nested.is_empty().then(|| option.target.clone());
            self.options(&option.nested, depth + 1);
        }
    }
}

/// The width of a character of the cards' prose, which is Inter at 12 points.
fn prose_advance(character: char) -> f32 {
    /// In tenths of a point, from the space on.
    const ASCII: [u8; 95] = [
        34, 33, 48, 76, 77, 98, 77, 27, 43, 43, 60, 79, 34, 55, 33, 43, 75, 56, 73, 76, 77, 73, 75,
        69, 74, 75, 33, 34, 79, 79, 79, 61, 112, 81, 78, 87, 86, 72, 70, 89, 89, 32, 65, 78, 68,
        107, 90, 91, 76, 91, 77, 77, 77, 89, 81, 114, 77, 80, 75, 43, 43, 43, 56, 54, 60, 68, 74,
        67, 74, 70, 43, 73, 71, 28, 28, 65, 28, 104, 70, 72, 73, 73, 45, 63, 44, 70, 67, 98, 65,
        67, 65, 43, 39, 43, 79,
    ];
    match character {
        ' '..='~' => f32::from(ASCII[character as usize - 32]) / 10.0,
        '‘' | '’' => 2.4,
        '“' | '”' => 4.6,
        '…' => 9.9,
        '\u{2000}'.. => 12.0,
        _ => 7.4,
    }
}

/// As [`prose_advance`], for code, which is JetBrains Mono at 10.5 points.
fn code_advance(character: char) -> f32 {
    if character < '\u{2000}' { 6.3 } else { 10.5 }
}

/// Wraps as the painter does. That has a little more room, so it rarely needs more lines.
fn estimated_lines(text: &str, width: f32, advance: fn(char) -> f32) -> usize {
    let mut lines = 0;
    for paragraph in text.split('\n').take(MAX_LINES) {
        let mut used = 0.0;
        lines += 1;
        for word in
            paragraph.split_inclusive(|character: char| character == ' ' || character >= '\u{2e80}')
        {
            let length: f32 = word.chars().map(advance).sum();
            // The space after a line's last word takes no room.
            let space = if word.ends_with(' ') {
                advance(' ')
            } else {
                0.0
            };
            if used > 0.0 && used + length - space > width {
                lines += 1;
                used = 0.0;
            }
            lines += (length / width) as usize;
            used += length % width;
        }
    }
    lines.min(MAX_LINES)
}
