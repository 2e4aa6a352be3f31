//! The inspector's fields for the actions of a cell.

use egui::Ui;

use super::wires::Kind;
use super::{LevelEditor, coordinates, overlay, tile_label};
use crate::document::Action;
use crate::level::wiring::{Effect, Trigger};
use crate::level::{Area, Cell, Edit, Layer, MAX_SIDE};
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

impl LevelEditor {
    pub(super) fn actions_ui(&mut self, ui: &mut Ui, cell: Cell) {
        let trigger = self.level().data.get(cell).unwrap_or_else(Trigger::button);
        for (index, effect) in trigger
            .actions
            .iter()
            .map(|action| &action.effect)
            .enumerate()
        {
            let changed = |change: &dyn Fn(&mut Trigger)| {
                let mut trigger = trigger.clone();
                change(&mut trigger);
                Edit::SetTrigger {
                    cell,
                    trigger: Some(trigger),
                }
            };
            let row = |ui: &mut Ui| {
                let detail = match *effect {
                    Effect::Move { field, .. } => self
                        .level()
                        .field(field)
                        .map_or_else(|| tr!("level-no-field"), coordinates),
                    _ => String::new(),
                };
                let icon = Some((
                    icons::ICON_CABLE.codepoint,
                    Theme::of(ui).hue(overlay::hue_of(effect)),
                ));
                let heading = controls::ListRow {
                    label: &effect.label(),
                    detail: &detail,
                    icon,
                    ..Default::default()
                };
                match ordered_row(ui, index, &tr!("level-remove-action"), |ui| {
                    drop(heading.show(ui))
                }) {
                    Some(RowButton::Earlier) => self.document.apply(
                        tr!("level-earlier"),
                        changed(&|own| own.actions.swap(index - 1, index)),
                    ),
                    Some(RowButton::Remove) => self.document.apply(
                        tr!("level-step-remove-action"),
                        changed(&|own| drop(own.actions.remove(index))),
                    ),
                    None => {}
                }
                self.perform("level-step-action", effect_ui(ui, effect), |new| {
                    changed(&|own| own.actions[index].effect = new.clone())
                });
            };
            ui.push_id(("action", index), row);
        }
        let chosen = ui.menu_button(tr!("level-add-action"), |ui| {
            Kind::ALL
                .into_iter()
                .filter(|kind| ui.button(kind.label(self.level())).clicked())
                .last()
        });
        chosen.response.on_hover_text(tr!("level-add-action-hint"));
        let beside = self.level().map.area().nearest(cell.offset(1, 0));
        match chosen
            .inner
            .flatten()
            .map(|kind| (kind, self.nearest_field(cell)))
        {
            Some((Kind::Move, Some(field))) => self.add_move(cell, field, field.offset(1, 0)),
            Some((Kind::Move, None)) => self.notices.push(tr!("level-wire-needs-field")),
            Some((kind, _)) => self.append_effect(cell, kind.effect_at(self.level(), beside), None),
            None => {}
        }
    }
}

pub enum RowButton {
    Earlier,
    Remove,
}

/// `content` with buttons at its right that move the entry with this index up, and remove it.
pub fn ordered_row(
    ui: &mut Ui,
    index: usize,
    remove_label: &str,
    content: impl FnOnce(&mut Ui),
) -> Option<RowButton> {
    use crate::widgets::theme::ROW_HEIGHT;
    let row = |ui: &mut Ui| {
        let buttons = if index > 0 { 2.0 } else { 1.0 };
        let size = egui::vec2(
            ui.available_width() - buttons * (ROW_HEIGHT + ui.spacing().item_spacing.x),
            ROW_HEIGHT,
        );
        ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_min_size(size);
            content(ui);
        });
        let is_earlier = index > 0
            && controls::icon_clicked(
                ui,
                icons::ICON_ARROW_UPWARD.codepoint,
                &tr!("level-earlier"),
            );
        let is_removed = controls::icon_clicked(ui, icons::ICON_DELETE.codepoint, remove_label);
        is_earlier
            .then_some(RowButton::Earlier)
            .or(is_removed.then_some(RowButton::Remove))
    };
    ui.horizontal_top(row).inner
}
