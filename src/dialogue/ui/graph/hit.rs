//! What lies under the pointer.

use egui::{Pos2, Rect, pos2};

use super::folds::Folds;
use super::paint;
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::RowKind;
use crate::dialogue::editing::{DialogueState, NodePart};
use crate::dialogue::model::side::{Patch, PatchKind};
use crate::document::ObjectId;

/// In screen points.
const PORT_REACH: f32 = 9.0;
const CORNER_REACH: f32 = 14.0;
const SWITCH_SIZE: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) enum Hit {
    Port {
        node: ObjectId,
        exit: ObjectId,
    },
    Card(NodePart),
    /// The comment on this part.
    Comment(NodePart),
    /// A note, or the title of a group.
    Patch(usize),
    PatchCorner(usize),
    /// The arrow that folds and unfolds a group.
    FoldSwitch(usize),
}

impl Hit {
    /// Notes lie over the cards, and groups under them.
    pub fn at(world: Pos2, zoom: f32, state: &DialogueState) -> Option<Self> {
        let folds = super::folds_of(state, zoom);
        let on_patches = |kind: PatchKind| {
            let front_first = state.shown_patches().iter().enumerate().rev();
            front_first
                .filter(|(_, patch)| patch.kind == kind)
                .find_map(|(index, patch)| Self::on_patch(index, patch, &folds, world, zoom))
        };
        // From further away, cards show neither rows nor ports.
        let port_reach = (zoom >= paint::DETAIL_ZOOM).then_some(PORT_REACH / zoom);
        let spot = Rect::from_pos(world).expand(port_reach.unwrap_or(0.0));
        let front_first = paint::cards_in(state.shown_board(), spot).rev();
        let mut near = front_first.filter(|placed| folds.hiding(placed).is_none());
        on_patches(PatchKind::Note)
            .or_else(|| near.find_map(|placed| Self::on_card(placed, world, port_reach)))
            .or_else(|| on_patches(PatchKind::Group))
    }

    fn on_card(placed: &Placed, world: Pos2, port_reach: Option<f32>) -> Option<Self> {
        let node = placed.id();
        let rect = paint::bounds(placed);
        let mut part = NodePart::whole(node);
        if let Some(reach) = port_reach {
            let rows = &placed.card.rows;
            let port = rows.iter().find(|row| {
                row.target.is_some()
                    && pos2(rect.right(), rect.top() + row.port_y()).distance(world) <= reach
            });
            if let Some(row) = port {
                return Some(Self::Port { node, exit: row.id });
            }
            let y = world.y - rect.top();
            if let Some(row) = rows
                .iter()
                .find(|row| (row.top..row.top + row.height()).contains(&y))
            {
                part = NodePart::row(node, row.id);
                if row.kind == RowKind::Comment {
                    return rect.contains(world).then_some(Self::Comment(part));
                }
            }
        }
        rect.contains(world).then_some(Self::Card(part))
    }

    fn on_patch(
        index: usize,
        patch: &Patch,
        folds: &Folds,
        world: Pos2,
        zoom: f32,
    ) -> Option<Self> {
        let rect = folds.patch_place(index, patch)?;
        let is_folded = folds.of_group(index).is_some();
        if !is_folded && rect.contains(world) && (rect.max - world).max_elem() * zoom < CORNER_REACH
        {
            return Some(Self::PatchCorner(index));
        }
        let is_group = patch.kind == PatchKind::Group;
        let handle = if is_group && !is_folded {
            paint::title_strip(rect, zoom)
        } else {
            rect
        };
        let is_on_switch = is_group && (world - handle.min).max_elem() * zoom < SWITCH_SIZE;
        handle.contains(world).then_some(if is_on_switch {
            Self::FoldSwitch(index)
        } else {
            Self::Patch(index)
        })
    }

    pub fn part(self) -> Option<NodePart> {
        match self {
            Self::Port { node, exit } => Some(NodePart::row(node, exit)),
            Self::Card(part) | Self::Comment(part) => Some(part),
            Self::Patch(_) | Self::PatchCorner(_) | Self::FoldSwitch(_) => None,
        }
    }
}
