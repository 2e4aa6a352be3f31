//! The kept stamps: their pictures in the tool bar, and the number keys.

use std::sync::Arc;

use egui::{
    Align2, Context, Key, Modifiers, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::drawing::art::SPACE;
use super::drawing::paint_clip;
use super::drawing::sprites::{self, Sprites};
use super::drawing::view::{NORMAL_ZOOM, View, world_rect};
use crate::commands::CommandState;
use crate::level::editing::{Copied, LevelState, STAMP_SLOTS, StampShelf};
use crate::level::model::Cell;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::shortcut::NUMBER_KEYS;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, fonts};

const STAMP_KEYS: [Key; STAMP_SLOTS] = NUMBER_KEYS;
const TOOLTIP_PICTURE: Vec2 = Vec2::splat(160.0);
/// In points. A stamp whose cells would be smaller is shown by its number alone.
const SMALLEST_PICTURED: f32 = 1.0;

crate::commands! {
    pub(super) enum StampCommand {
        [
            Keep = ("level-keep-stamp", ["Shift+S"], ICON_APPROVAL),
            Opaque = ("level-opaque", ["Shift+O"], ICON_FLIP_TO_FRONT),
        ],
    }
}

impl StampCommand {
    pub(super) fn state(self, state: &LevelState) -> CommandState {
        match self {
            Self::Keep => {
                CommandState::enabled_if(state.has_selection() || state.stamp_in_hand().is_some())
            }
            Self::Opaque => CommandState::Toggle(state.is_opaque()),
        }
    }

    pub(super) fn run(self, state: &mut LevelState, host: &mut Host) {
        match self {
            Self::Keep => match shelf(host).free_slot() {
                Some(slot) => keep(slot, state, shelf(host)),
                None => state.warn(tr!("level-stamps-full")),
            },
            Self::Opaque => state.toggle_opaque(),
        }
    }
}

fn shelf<'a>(host: &'a mut Host) -> &'a mut StampShelf {
    let state_folder = &host.environment.state_folder;
    host.shared
        .get::<StampShelf>()
        .opened(state_folder, host.waker)
}

fn store(slot: usize, stamp: Option<Arc<Copied>>, state: &mut LevelState, shelf: &mut StampShelf) {
    if let Err(cause) = shelf.set(slot, stamp) {
        state.warn(cause);
    }
}

fn keep(slot: usize, state: &mut LevelState, shelf: &mut StampShelf) {
    if let Some(stamp) = state.stamp_to_keep() {
        store(slot, Some(stamp.clone()), state, shelf);
        state.take_up_stamp(stamp);
    }
}

/// A number key takes up its stamp; with Ctrl it keeps the selection, or the stamp in hand, there.
pub(super) fn follow_keys(context: &Context, state: &mut LevelState, host: &mut Host) {
    for (slot, key) in STAMP_KEYS.into_iter().enumerate() {
        let is_pressed = |modifiers| context.input_mut(|input| input.consume_key(modifiers, key));
        if is_pressed(Modifiers::COMMAND) {
            keep(slot, state, shelf(host));
        } else if is_pressed(Modifiers::NONE) {
            match shelf(host).stamp(slot) {
                Some(stamp) => state.take_up_stamp(stamp.clone()),
                None => state.warn(tr!("level-no-stamp", number = slot + 1)),
            }
        }
    }
}

/// For a row that is laid out from the right.
pub(super) fn ui(ui: &mut Ui, state: &mut LevelState, sprites: &mut Sprites, host: &mut Host) {
    let commands = [StampCommand::Keep];
    controls::buttons_for(ui, host, &commands, |command| command.state(state));
    let shelf = shelf(host);
    if let Some(cause) = shelf.take_failure() {
        state.warn(cause);
    }
    for slot in (0..STAMP_SLOTS).rev() {
        // In a narrow tab the number keys still reach those that there is no room for.
        if shelf.stamp(slot).is_some() && ui.available_width() >= ROW_HEIGHT {
            slot_ui(ui, slot, state, sprites, shelf);
        }
    }
}

fn slot_ui(
    ui: &mut Ui,
    slot: usize,
    state: &mut LevelState,
    sprites: &mut Sprites,
    shelf: &mut StampShelf,
) {
    let Some(stamp) = shelf.stamp(slot).cloned() else {
        return;
    };
    let theme = Theme::of(ui);
    let number = slot + 1;
    let [width, height] = stamp.size();
    let label = tr!(
        "level-stamp",
        number = number,
        width = width,
        height = height
    );
    let is_in_hand = state
        .stamp_in_hand()
        .is_some_and(|held| Arc::ptr_eq(&held.clip, &stamp.clip));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_in_hand, &label));
    paint_picture(ui, rect, &stamp, sprites);
    let badge = Align2::RIGHT_BOTTOM.anchor_size(rect.right_bottom(), vec2(9.0, 11.0));
    ui.painter().rect_filled(badge, 2.0, theme.panel);
    ui.painter().text(
        badge.center(),
        Align2::CENTER_CENTER,
        number,
        fonts::strong(9.0),
        theme.text_strong,
    );
    let outline = if is_in_hand || response.hovered() || response.has_focus() {
        (1.5, theme::accent(ui))
    } else {
        (1.0, theme.border_strong)
    };
    ui.painter()
        .rect_stroke(rect, RADIUS, outline, StrokeKind::Outside);
    let response = response.on_hover_ui(|ui| {
        ui.label(&label);
        let (picture, _) = ui.allocate_exact_size(TOOLTIP_PICTURE, Sense::hover());
        paint_picture(ui, picture, &stamp, sprites);
        ui.weak(tr!("level-stamp-hint", number = number));
    });
    response.context_menu(|ui| {
        if ui.button(tr!("level-forget-stamp")).clicked() {
            store(slot, None, state, shelf);
        }
    });
    if response.clicked() {
        state.take_up_stamp(stamp);
    }
}

fn paint_picture(ui: &Ui, rect: Rect, stamp: &Copied, sprites: &mut Sprites) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, RADIUS, sprites::colour(SPACE));
    let origin = Cell::new(0, 0);
    let world = world_rect(stamp.landing_at(origin));
    let view = View::fitting(world, rect.shrink(1.0), NORMAL_ZOOM);
    if view.cell_size() >= SMALLEST_PICTURED {
        let transform = stamp.transform_at(origin);
        paint_clip(&painter, view, sprites, &stamp.clip, transform, 1.0);
    }
}
