//! The properties of the selection and of the level.

mod actions;
mod ordered_row;
mod solutions;

use egui::Ui;

use self::actions::actions_ui;
use self::ordered_row::{RowButton, ordered_row};
use super::labels::{coordinates, tile_label};
use crate::document::Action;
use crate::document::list_edit::ListEdit;
use crate::level::editing::{LevelState, Part, Selection, ViewRequest};
use crate::level::model::rules::Rules;
use crate::level::model::tiles::{BUTTON, KEYS};
use crate::level::model::wiring::{Group, Trigger};
use crate::level::model::{Cell, Edit, Layer, MAX_SIDE, Message, Player};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{icons, property};

pub(super) fn ui(ui: &mut Ui, state: &mut LevelState, host: &mut Host) {
    if let Selection::Player(id) = *state.selection()
        && let Some(index) = state
            .level()
            .players
            .iter()
            .position(|player| player.origin.id == id)
    {
        ui.push_id("player", |ui| {
            ui.add_enabled_ui(state.layers.is_open(Part::Players), |ui| {
                player_ui(ui, state, index);
            })
        });
    }
    if let Some(cell) = state.selected_cell() {
        ui.push_id(("cell", cell), |ui| cell_ui(ui, state, cell));
    }
    ui.push_id("level", |ui| level_ui(ui, state));
    ui.push_id("solutions", |ui| solutions::ui(ui, state, host));
    lists_ui(ui, state);
    ui.collapsing(tr!("level-section-rules"), |ui| rules_ui(ui, state));
}

fn rules_ui(ui: &mut Ui, state: &mut LevelState) {
    ui.label(
        egui::RichText::new(tr!("level-rules-caveat"))
            .small()
            .weak(),
    );
    let chosen = rules_form(ui, state.level().rules);
    state.perform("level-step-rules", chosen, Edit::SetRules);
}

fn level_ui(ui: &mut Ui, state: &mut LevelState) {
    controls::section_heading(ui, &tr!("level-section-level"));
    let name = property::text(
        ui,
        &tr!("level-name"),
        state.level().name.as_deref().unwrap_or_default(),
    );
    state.perform("level-step-name", name, |name| Edit::SetName(Some(name)));
    let author = property::text(
        ui,
        &tr!("level-author"),
        state.level().author.as_deref().unwrap_or_default(),
    );
    state.perform("level-step-author", author, |author| {
        Edit::SetAuthor(Some(author))
    });

    let width = state.level().map.width();
    let height = state.level().map.height();
    let before = state.level().map.area();
    let sides = 1..=MAX_SIDE as usize;
    let new_width = property::number(ui, &tr!("level-width"), width, 0.1, sides.clone());
    state.perform("level-step-resize", new_width, |width| Edit::Resize {
        width,
        height,
    });
    let new_height = property::number(ui, &tr!("level-height"), height, 0.1, sides);
    state.perform("level-step-resize", new_height, |height| Edit::Resize {
        width,
        height,
    });
    if state.level().map.area() != before {
        state.request_view(ViewRequest::FollowResize(before));
    }
}

fn player_ui(ui: &mut Ui, state: &mut LevelState, index: usize) {
    let player = state.level().players[index].clone();
    let last = state.level().map.area().last;
    let set = |player| Edit::Players(ListEdit::put(vec![player]));
    let title = tr!("level-player", number = index + 1);
    let is_removed = ordered_row(ui, 0, &tr!("level-remove-player"), |ui| {
        controls::section_heading(ui, &title);
    })
    .is_some();

    let x = property::number(
        ui,
        &tr!("level-player-x"),
        player.x,
        0.05,
        0..=last.x.max(0),
    );
    state.perform("level-step-move-player", x, |x| {
        set(Player {
            x,
            ..player.clone()
        })
    });
    let y = property::number(
        ui,
        &tr!("level-player-y"),
        player.y,
        0.05,
        0..=last.y.max(0),
    );
    state.perform("level-step-move-player", y, |y| {
        set(Player {
            y,
            ..player.clone()
        })
    });

    let carried = player
        .key()
        .map_or(player.inventory.as_deref().unwrap_or_default(), |key| {
            Player::KEYS[key]
        });
    let options = [""].into_iter().chain(Player::KEYS);
    let item = property::choice(ui, &tr!("level-inventory"), &carried, options, |item| {
        item_name(item)
    });
    state.perform("level-step-inventory", item, |item| {
        set(Player {
            inventory: Some(item.into()),
            ..player.clone()
        })
    });
    if is_removed {
        state.remove_player(player.origin.id);
    }
}

fn cell_ui(ui: &mut Ui, state: &mut LevelState, cell: Cell) {
    controls::section_heading(ui, &tr!("level-section-cell", x = cell.x, y = cell.y));
    let tile = state.level().map.get(cell).exact_top();
    property::read_only(ui, &tr!("level-layer-map"), &tile_label(Layer::Map, tile));
    for (index, &id) in state
        .level()
        .decoration
        .get(cell)
        .exact_ids()
        .iter()
        .enumerate()
    {
        let label = tile_label(Layer::Decoration, id);
        ui.push_id(index, |ui| {
            property::read_only(ui, &tr!("level-layer-decoration"), &label);
        });
    }
    ui.add_enabled_ui(state.layers.is_open(Part::Wiring), |ui| {
        if tile == i64::from(BUTTON) {
            group_ui(ui, state, cell);
        }
        actions_ui(ui, state, cell);
    });
    let here = state
        .level()
        .intro
        .iter()
        .enumerate()
        .filter(|(_, message)| message.cell() == cell);
    for (index, message) in here
        .map(|(index, message)| (index, message.clone()))
        .collect::<Vec<_>>()
    {
        ui.add_enabled_ui(state.layers.is_open(Part::Intro), |ui| {
            message_ui(ui, state, index, message);
        });
    }
}

fn message_ui(ui: &mut Ui, state: &mut LevelState, index: usize, message: Message) {
    let id = message.origin.id;
    let mut text = None;
    let field = |ui: &mut Ui| {
        property::row(
            ui,
            &tr!("level-message", number = index + 1),
            |ui, label| {
                let (response, action) = property::text_field(
                    ui,
                    ui.scope_id().with("text"),
                    &message.text,
                    property::Lines::Few,
                );
                // The focus waits until the click that made the message is over, since that click
                // would take it away again.
                let is_quiet =
                    ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released());
                if state
                    .message_to_type
                    .take_if(|wanted| *wanted == id && is_quiet)
                    .is_some()
                {
                    response.request_focus();
                }
                if state.message_to_type.is_some() {
                    ui.request_repaint();
                }
                response.labelled_by(label);
                text = action;
            },
        );
    };
    let removal = Edit::Intro(ListEdit::remove(vec![id]));
    match ordered_row(ui, index, &tr!("level-remove-message"), field) {
        Some(RowButton::Remove) => state
            .document
            .apply(tr!("level-step-remove-message"), removal),
        Some(RowButton::Earlier) => {
            let insertion = Edit::Intro(ListEdit::insert(index - 1, message));
            state
                .document
                .apply(tr!("level-earlier"), Edit::Group(vec![removal, insertion]));
        }
        None => state.perform("level-step-message", text, |text| {
            Edit::Intro(ListEdit::put(vec![Message { text, ..message }]))
        }),
    }
}

fn group_ui(ui: &mut Ui, state: &mut LevelState, cell: Cell) {
    let trigger = state.level().data.get(cell).unwrap_or(Trigger {
        group: Group::Absent,
        ..Trigger::button()
    });
    let set = |group| Edit::SetTrigger {
        cell,
        trigger: Some(Trigger {
            group,
            ..trigger.clone()
        }),
    };
    let switch = match trigger.group {
        switch @ Group::Switch { .. } => switch,
        _ => Group::Switch {
            number: state.switch_group,
            is_ready: true,
        },
    };
    let name = |group: &Group| match group {
        Group::Absent => tr!("level-group-absent"),
        Group::Button => tr!("level-group-button"),
        Group::Switch { .. } => tr!("level-group-switch"),
    };
    let kind = property::choice(
        ui,
        &tr!("level-group"),
        &trigger.group,
        [Group::Button, switch],
        name,
    );
    state.perform("level-step-group", kind, set);
    if let Group::Switch { number, is_ready } = trigger.group {
        let new_number = property::number(ui, &tr!("level-group-number"), number, 0.05, 0..);
        state.perform("level-step-group", new_number, |number| {
            set(Group::Switch { number, is_ready })
        });
        let toggled = property::toggle(ui, &tr!("level-group-ready"), is_ready);
        state.perform("level-step-group", toggled, |is_ready| {
            set(Group::Switch { number, is_ready })
        });
    }
}

/// The players and the messages. A click on one selects it and scrolls to it.
fn lists_ui(ui: &mut Ui, state: &mut LevelState) {
    let level = state.level();
    let theme = Theme::of(ui);
    let mut clicked = None;
    let mut row = |ui: &mut Ui, label: &str, icon, cell: Cell, selection: Selection| {
        let row = ListRow {
            label,
            icon: Some(icon),
            detail: &coordinates(cell),
            is_selected: *state.selection() == selection,
            ..ListRow::default()
        };
        if row.show(ui).clicked() {
            clicked = Some((selection, cell));
        }
    };
    controls::section_heading(ui, &tr!("level-section-players"));
    if level.players.is_empty() {
        ui.weak(tr!("level-no-players"));
    }
    controls::visible_rows(ui, level.players.len(), |ui, index| {
        let player = &level.players[index];
        let icon = (icons::ICON_MOOD.codepoint, theme.hue(Hue::Yellow));
        let label = tr!("level-player", number = index + 1);
        row(
            ui,
            &label,
            icon,
            player.cell(),
            Selection::Player(player.origin.id),
        );
    });
    if !level.intro.is_empty() {
        controls::section_heading(ui, &tr!("level-section-intro"));
    }
    controls::visible_rows(ui, level.intro.len(), |ui, index| {
        let message = &level.intro[index];
        let icon = (icons::ICON_CHAT_BUBBLE.codepoint, theme.hue(Hue::Blue));
        let first_line = message.text.lines().next();
        let label = first_line.map_or_else(|| tr!("level-message", number = index + 1), Into::into);
        row(
            ui,
            &label,
            icon,
            message.cell(),
            Selection::Cell(message.cell()),
        );
    });
    if let Some((selection, cell)) = clicked {
        state.select(selection);
        state.request_view(ViewRequest::Show(cell));
    }
}

fn item_name(item: &str) -> String {
    match Player::KEYS.iter().position(|&key| key == item) {
        Some(index) => Layer::Map.name_of(KEYS.start() + index as i32),
        None if item.is_empty() => tr!("level-empty-hand"),
        None => item.to_owned(),
    }
}

/// A list to choose from for each rule. The project's settings show it too.
pub(crate) fn rules_form(ui: &mut Ui, rules: Rules) -> Option<Action<Rules>> {
    let mut chosen = None;
    for (setting, values) in rules.settings() {
        let name = |wanted: &Rules| {
            let found = values.iter().find(|(candidate, _)| candidate == wanted);
            let value = found.map_or("", |(_, value)| value);
            tr!(&format!("level-rule-{setting}-{value}"))
        };
        let label = tr!(&format!("level-rule-{setting}"));
        let options = values.iter().map(|&(candidate, _)| candidate);
        chosen = chosen.or(property::choice(ui, &label, &rules, options, name));
    }
    chosen
}
