//! Taking what is dragged from the file tree or from the list of entities.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Area, CursorIcon, DragAndDrop, Frame, Id, Order, Pos2, Rect, StrokeKind, Ui, vec2};

use crate::document::ObjectId;
use crate::script::editing::SceneState;
use crate::script::editing::scene::assets::{Asset, Target};
use crate::widgets::editor::DraggedFile;
use crate::widgets::theme::{self, RADIUS};

/// The payload of a drag that began in the list of entities.
pub(super) struct DraggedEntities {
    /// The identity of the tab's state.
    pub scene: ObjectId,
    /// The one under the pointer comes last.
    pub ids: Vec<ObjectId>,
}

/// A drag whose pointer is over some part of the tab.
pub(super) struct Held<T> {
    pub payload: Arc<T>,
    pub at: Pos2,
    pub is_released: bool,
}

pub(super) fn held_over<T: Any + Send + Sync>(ui: &Ui, rect: Rect) -> Option<Held<T>> {
    let payload = DragAndDrop::payload::<T>(ui).filter(|_| ui.rect_contains_pointer(rect))?;
    Some(Held {
        payload,
        at: ui.input(|input| input.pointer.interact_pos())?,
        is_released: ui.input(|input| input.pointer.primary_released()),
    })
}

/// The indices of this tab's entities that are held over `rect`.
pub(super) fn entities_over(ui: &Ui, rect: Rect, state: &SceneState) -> Option<Held<Vec<usize>>> {
    let held = held_over::<DraggedEntities>(ui, rect)?;
    let indices = state.file().indices_of(&held.payload.ids);
    (held.payload.scene == state.identity && !indices.is_empty()).then(|| Held {
        payload: indices.into(),
        at: held.at,
        is_released: held.is_released,
    })
}

/// Says beside the pointer what letting go would do, or why it would not.
pub(super) fn show_outlook(ui: &Ui, at: Pos2, outlook: Result<&str, &str>) {
    if outlook.is_err() {
        ui.set_cursor_icon(CursorIcon::NoDrop);
    }
    let (Ok(text) | Err(text)) = outlook;
    Area::new(Id::unique("scene drop outlook"))
        .order(Order::Tooltip)
        .interactable(false)
        .fixed_pos(at + vec2(16.0, 20.0))
        .show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(280.0);
                ui.label(text);
            });
        });
}

pub(super) fn paint_target(ui: &Ui, rect: Rect) {
    let stroke = (1.5, theme::accent(ui));
    ui.painter()
        .rect_stroke(rect, RADIUS, stroke, StrokeKind::Inside);
}

/// Takes files for a panel.
#[derive(Default)]
pub(super) struct FileDrop {
    /// The file that was last held over it, so that it is not read again in each frame.
    seen: Option<(PathBuf, Result<Asset, String>)>,
}

impl FileDrop {
    /// `aim` is given the file and the pointer. It gives what the file would be dropped on, and the
    /// rectangle to mark for that. Returns whether a file was taken.
    pub fn ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        state: &mut SceneState,
        aim: impl FnOnce(&SceneState, &Asset, Pos2) -> (Target, Rect),
    ) -> bool {
        let Some(held) = held_over::<DraggedFile>(ui, rect) else {
            self.seen = None;
            return false;
        };
        let DraggedFile(file) = &*held.payload;
        self.seen.take_if(|(seen, _)| seen != file);
        let (_, asset) = (self.seen).get_or_insert_with(|| (file.clone(), state.asset_at(file)));
        let plan = asset.clone().and_then(|asset| {
            let (target, mark) = aim(state, &asset, held.at);
            Ok((state.plan_drop(&asset, target)?, mark))
        });
        match plan {
            Ok((plan, _)) if held.is_released => {
                state.carry_out(plan);
                return true;
            }
            Err(cause) if held.is_released => state.refuse(cause),
            Ok((plan, mark)) => {
                paint_target(ui, mark.intersect(rect));
                show_outlook(ui, held.at, Ok(&plan.description));
            }
            Err(cause) => show_outlook(ui, held.at, Err(&cause)),
        }
        false
    }
}
