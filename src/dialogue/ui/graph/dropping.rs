//! Where dragged rows would arrive.

use egui::{Pos2, pos2};

use super::paint;
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::{INDENT, Row, RowKind};
use crate::dialogue::model::rows::Spot;
use crate::document::ObjectId;

pub(super) struct Drop {
    pub node: ObjectId,
    pub spot: Spot,
    /// The world point at which the line that marks it begins. It runs to the card's edge.
    pub mark: Pos2,
}

impl Drop {
    /// Between the two rows of this card that are nearest to the world point. Where a block ends
    /// there, the point's distance from the card's left edge tells inside it from after it.
    pub fn on(placed: &Placed, point: Pos2) -> Self {
        let card = &placed.card;
        let corner = paint::bounds(placed).min;
        let is_content = |row: &&Row| row.kind != RowKind::Comment && row.id != placed.id();
        let rows: Vec<&Row> = card.rows.iter().filter(is_content).collect();
        let gap = rows.partition_point(|row| corner.y + row.top + row.height() / 2.0 < point.y);
        let at = |spot, indent: f32, y: f32| Self {
            node: placed.id(),
            spot,
            mark: corner + pos2(indent, y).to_vec2(),
        };
        let Some(above) = rows[..gap].last() else {
            return match rows.first() {
                Some(first) => at(Spot::Before(first.id), 0.0, first.top),
                None => at(Spot::End, 0.0, card.rows.last().map_or(0.0, |row| row.top)),
            };
        };
        let y = above.top + above.height();
        let below = rows.get(gap);
        let is_else = |index: usize| rows[..index].iter().any(|row| row.id == rows[index].id);
        match below {
            Some(below) if below.indent > above.indent => {
                return at(Spot::Before(below.id), below.indent, y);
            }
            _ if above.kind == RowKind::Condition => {
                return at(Spot::Inside(above.id), above.indent + INDENT, y);
            }
            _ => {}
        }
        let least = below.map_or(0.0, |below| {
            below.indent + if is_else(gap) { INDENT } else { 0.0 }
        });
        // The card is narrow, so each level has a wider stretch of it than its indent.
        let pointed = ((point.x - corner.x) / (4.0 * INDENT)).floor() * INDENT;
        let indent = pointed.clamp(least.min(above.indent), above.indent);
        let holder = rows[..gap].iter().rfind(|row| row.indent <= indent);
        at(Spot::After(holder.unwrap_or(above).id), indent, y)
    }
}
