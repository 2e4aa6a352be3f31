//! The inspector's fields for the actions of a cell.

use egui::Ui;

use super::ordered_row::{RowButton, ordered_row};
use crate::document::Action;
use crate::level::editing::{LevelState, WireKind};
use crate::level::model::wiring::{Effect, Trigger};
use crate::level::model::{Area, Cell, Edit, Layer, MAX_SIDE};
use crate::level::ui::drawing::overlay;
use crate::level::ui::labels::{coordinates, tile_label};
use crate::tr;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons, property};

/// Two numbers in one row.
fn pair_ui(ui: &mut Ui, key: &str, pair: [i32; 2], least: i32) -> Option<Action<[i32; 2]>> {
    property::row(ui, &tr!(key), |ui, label| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let first = property::number_field(ui, label, width, pair[0], 0.05, least..=MAX_SIDE);
        let second = property::number_field(ui, label, width, pair[1], 0.05, least..=MAX_SIDE);
        first
            .map(|action| action.map(|first| [first, pair[1]]))
            .or(second.map(|action| action.map(|second| [pair[0], second])))
    })
}

fn effect_ui(ui: &mut Ui, effect: &Effect) -> Option<Action<Effect>> {
    let target = effect.target()?;
    let aimed = |first: Cell, [width, height]: [i32; 2]| {
        let mut effect = effect.clone();
        effect.aim_at(Area {
            first,
            last: first.offset(width - 1, height - 1),
        });
        effect
    };
    let place = pair_ui(
        ui,
        "level-action-place",
        [target.first.x, target.first.y],
        0,
    );
    let place = place.map(|action| action.map(|[x, y]| aimed(Cell::new(x, y), target.size())));
    let more = match *effect {
        Effect::Teleport { .. } | Effect::Range { .. } => {
            pair_ui(ui, "level-action-size", target.size(), 1)
                .map(|action| action.map(|size| aimed(target.first, size)))
        }
        Effect::Replace { only_if, id, at } => {
            let name = |id: &Option<i32>| {
                id.map_or_else(
                    || tr!("level-action-any-tile"),
                    |id| tile_label(Layer::Map, id),
                )
            };
            let new = property::choice(
                ui,
                &tr!("level-action-becomes"),
                &id,
                Layer::Map.listed_ids(),
                |&id| name(&Some(id)),
            );
            let condition = property::choice(
                ui,
                &tr!("level-action-only-if"),
                &only_if,
                [None].into_iter().chain(Layer::Map.listed_ids().map(Some)),
                name,
            );
            let new = new.map(|action| action.map(|id| Effect::Replace { only_if, id, at }));
            new.or(condition.map(|action| action.map(|only_if| Effect::Replace { only_if, id, at })))
        }
        _ => None,
    };
    place.or(more)
}

pub(super) fn actions_ui(ui: &mut Ui, state: &mut LevelState, cell: Cell) {
    let trigger = state.level().data.get(cell).unwrap_or_else(Trigger::button);
    for index in 0..trigger.actions.len() {
        ui.push_id(("action", index), |ui| {
            action_ui(ui, state, cell, &trigger, index);
        });
    }
    let menu = ui.menu_button(tr!("level-add-action"), |ui| {
        for kind in WireKind::ALL {
            if ui.button(kind.label(state.level())).clicked() {
                state.add_default_action(cell, kind);
            }
        }
    });
    menu.response.on_hover_text(tr!("level-add-action-hint"));
}

fn action_ui(ui: &mut Ui, state: &mut LevelState, cell: Cell, trigger: &Trigger, index: usize) {
    let effect = &trigger.actions[index].effect;
    let detail = match *effect {
        Effect::Move { field, .. } => state
            .level()
            .field(field)
            .map_or_else(|| tr!("level-no-field"), coordinates),
        _ => String::new(),
    };
    let colour = Theme::of(ui).hue(overlay::hue_of(effect));
    let heading = controls::ListRow {
        label: &effect.label(),
        detail: &detail,
        icon: Some((icons::ICON_CABLE.codepoint, colour)),
        ..Default::default()
    };
    let button = ordered_row(ui, index, &tr!("level-remove-action"), |ui| {
        heading.show(ui);
    });
    let set = |trigger| Edit::SetTrigger {
        cell,
        trigger: Some(trigger),
    };
    if let Some(button) = button {
        let mut changed = trigger.clone();
        let step = match button {
            RowButton::Earlier => {
                changed.actions.swap(index - 1, index);
                tr!("level-earlier")
            }
            RowButton::Remove => {
                changed.actions.remove(index);
                tr!("level-step-remove-action")
            }
        };
        state.document.apply(step, set(changed));
    }
    state.perform("level-step-action", effect_ui(ui, effect), |effect| {
        let mut changed = trigger.clone();
        changed.actions[index].effect = effect;
        set(changed)
    });
}
