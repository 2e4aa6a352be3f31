//! The properties of the selection and of the level.

use egui::Ui;

use super::actions::{RowButton, ordered_row};
use super::layers::Part;
use super::{LevelEditor, Selection, coordinates, tile_label};
use crate::document::Action;
use crate::level::play::rules::Rules;
use crate::level::tiles::{BUTTON, KEYS};
use crate::level::wiring::{Group, Trigger};
use crate::level::{Cell, Edit, Layer, ListEdit, MAX_SIDE, Message, Player};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{icons, property};

impl LevelEditor {
    pub(super) fn properties_ui(&mut self, ui: &mut Ui) {
        if let Some(Selection::Player(id)) = self.selection
            && let Some(index) = self
                .level()
                .players
                .iter()
                .position(|player| player.origin.id == id)
        {
            ui.push_id("player", |ui| {
                ui.add_enabled_ui(self.layers.is_open(Part::Players), |ui| {
                    self.player_ui(ui, index)
                })
            });
        }
        if let Some(cell) = self.selected_cell() {
            ui.push_id(("cell", cell), |ui| self.cell_ui(ui, cell));
        }
        ui.push_id("level", |ui| self.level_ui(ui));
        self.lists_ui(ui);
        ui.collapsing(tr!("level-section-rules"), |ui| self.rules_ui(ui));
    }

    fn rules_ui(&mut self, ui: &mut Ui) {
        ui.label(
            egui::RichText::new(tr!("level-rules-caveat"))
                .small()
                .weak(),
        );
        let chosen = rules_form(ui, self.level().rules);
        self.perform("level-step-rules", chosen, Edit::SetRules);
    }

    pub(super) fn perform<T>(
        &mut self,
        step: &str,
        action: Option<Action<T>>,
        to_edit: impl FnOnce(T) -> Edit,
    ) {
        if let Some(action) = action {
            self.document.perform(tr!(step), action.map(to_edit));
        }
    }

    fn level_ui(&mut self, ui: &mut Ui) {
        controls::section_heading(ui, &tr!("level-section-level"));
        let name = property::text(
            ui,
            &tr!("level-name"),
            self.level().name.as_deref().unwrap_or_default(),
        );
        self.perform("level-step-name", name, |name| Edit::SetName(Some(name)));
        let author = property::text(
            ui,
            &tr!("level-author"),
            self.level().author.as_deref().unwrap_or_default(),
        );
        self.perform("level-step-author", author, |author| {
            Edit::SetAuthor(Some(author))
        });

        let (width, height, sides) = (
            self.level().map.width(),
            self.level().map.height(),
            1..=MAX_SIDE as usize,
        );
        let new_width = property::number(ui, &tr!("level-width"), width, 0.1, sides.clone());
        self.perform("level-step-resize", new_width, |width| Edit::Resize {
            width,
            height,
        });
        let new_height = property::number(ui, &tr!("level-height"), height, 0.1, sides);
        self.perform("level-step-resize", new_height, |height| Edit::Resize {
            width,
            height,
        });
    }

    fn player_ui(&mut self, ui: &mut Ui, index: usize) {
        let (player, last) = (
            self.level().players[index].clone(),
            self.level().map.area().last,
        );
        let set = |player| Edit::Players(ListEdit::Set(player));
        let title = tr!("level-player", number = index + 1);
        let is_removed = ordered_row(ui, 0, &tr!("level-remove-player"), |ui| {
            controls::section_heading(ui, &title)
        })
        .is_some();

        let x = property::number(
            ui,
            &tr!("level-player-x"),
            player.x,
            0.05,
            0..=last.x.max(0),
        );
        self.perform("level-step-move-player", x, |x| {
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
        self.perform("level-step-move-player", y, |y| {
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
        self.perform("level-step-inventory", item, |item| {
            set(Player {
                inventory: Some(item.into()),
                ..player.clone()
            })
        });
        if is_removed {
            self.document.apply(
                tr!("level-step-remove-player"),
                Edit::Players(ListEdit::Remove(player.origin.id)),
            );
        }
    }

    fn cell_ui(&mut self, ui: &mut Ui, cell: Cell) {
        controls::section_heading(ui, &tr!("level-section-cell", x = cell.x, y = cell.y));
        let tile = self.level().map.get(cell).top();
        property::read_only(ui, &tr!("level-layer-map"), &tile_label(Layer::Map, tile));
        for (index, &id) in self.level().decoration.get(cell).ids().iter().enumerate() {
            let label = tile_label(Layer::Decoration, id);
            ui.push_id(index, |ui| {
                property::read_only(ui, &tr!("level-layer-decoration"), &label)
            });
        }
        ui.add_enabled_ui(self.layers.is_open(Part::Wiring), |ui| {
            if tile == BUTTON {
                self.group_ui(ui, cell);
            }
            self.actions_ui(ui, cell);
        });
        let here = self
            .level()
            .intro
            .iter()
            .enumerate()
            .filter(|(_, message)| message.cell() == cell);
        for (index, message) in here
            .map(|(index, message)| (index, message.clone()))
            .collect::<Vec<_>>()
        {
            ui.add_enabled_ui(self.layers.is_open(Part::Intro), |ui| {
                self.message_ui(ui, index, message)
            });
        }
    }

    fn message_ui(&mut self, ui: &mut Ui, index: usize, message: Message) {
        let (id, mut text) = (message.origin.id, None);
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
                    // Not before the click that made it is over, or that would take the focus away
                    // again.
                    let is_quiet = ui
                        .input(|input| !input.pointer.any_down() && !input.pointer.any_released());
                    if self
                        .message_to_type
                        .take_if(|own| *own == id && is_quiet)
                        .is_some()
                    {
                        response.request_focus();
                    }
                    if self.message_to_type.is_some() {
                        ui.request_repaint();
                    }
                    response.labelled_by(label);
                    text = action;
                },
            );
        };
        let removal = Edit::Intro(ListEdit::Remove(id));
        match ordered_row(ui, index, &tr!("level-remove-message"), field) {
            Some(RowButton::Remove) => self
                .document
                .apply(tr!("level-step-remove-message"), removal),
            Some(RowButton::Earlier) => {
                let insertion = Edit::Intro(ListEdit::Insert {
                    index: index - 1,
                    item: message,
                });
                self.document
                    .apply(tr!("level-earlier"), Edit::Group(vec![removal, insertion]));
            }
            None => self.perform("level-step-message", text, |text| {
                Edit::Intro(ListEdit::Set(Message { text, ..message }))
            }),
        }
    }

    fn group_ui(&mut self, ui: &mut Ui, cell: Cell) {
        let trigger = self.level().data.get(cell).unwrap_or(Trigger {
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
                number: 0,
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
        self.perform("level-step-group", kind, set);
        if let Group::Switch { number, is_ready } = trigger.group {
            let new_number = property::number(ui, &tr!("level-group-number"), number, 0.05, 0..);
            self.perform("level-step-group", new_number, |number| {
                set(Group::Switch { number, is_ready })
            });
            let toggled = property::toggle(ui, &tr!("level-group-ready"), is_ready);
            self.perform("level-step-group", toggled, |is_ready| {
                set(Group::Switch { number, is_ready })
            });
        }
    }

    /// Players and messages; a click on one goes there.
    fn lists_ui(&mut self, ui: &mut Ui) {
        let (level, theme) = (self.document.model(), Theme::of(ui));
        let mut chosen = None;
        let mut row = |ui: &mut Ui, label: &str, icon, cell: Cell, selection: Selection| {
            let (detail, is_selected) = (coordinates(cell), self.selection == Some(selection));
            let row = ListRow {
                label,
                icon: Some(icon),
                detail: &detail,
                is_selected,
                ..ListRow::default()
            };
            if row.show(ui).clicked() {
                chosen = Some((selection, cell));
            }
        };
        controls::section_heading(ui, &tr!("level-section-players"));
        if level.players.is_empty() {
            ui.weak(tr!("level-no-players"));
        }
        controls::visible_rows(ui, level.players.len(), |ui, index| {
            let (player, icon) = (
                &level.players[index],
                (icons::ICON_MOOD.codepoint, theme.hue(Hue::Yellow)),
            );
            row(
                ui,
                &tr!("level-player", number = index + 1),
                icon,
                player.cell(),
                Selection::Player(player.origin.id),
            );
        });
        if !level.intro.is_empty() {
            controls::section_heading(ui, &tr!("level-section-intro"));
        }
        controls::visible_rows(ui, level.intro.len(), |ui, index| {
            let (message, icon) = (
                &level.intro[index],
                (icons::ICON_CHAT_BUBBLE.codepoint, theme.hue(Hue::Blue)),
            );
            let label = message
                .text
                .lines()
                .next()
                .map_or_else(|| tr!("level-message", number = index + 1), Into::into);
            row(
                ui,
                &label,
                icon,
                message.cell(),
                Selection::Cell(message.cell()),
            );
        });
        if let Some((selection, cell)) = chosen {
            self.select(Some(selection));
            self.scroll_to(cell);
        }
    }
}

fn item_name(item: &str) -> String {
    match Player::KEYS.iter().position(|&key| key == item) {
        Some(index) => Layer::Map.name_of(KEYS.start() + index as i32),
        None if item.is_empty() => tr!("level-empty-hand"),
        None => item.to_owned(),
    }
}

pub fn rules_form(ui: &mut Ui, rules: Rules) -> Option<crate::document::Action<Rules>> {
    let choices = rules
        .settings()
        .into_iter()
        .filter_map(|(setting, values)| {
            let name = |wanted: &Rules| {
                let value = values
                    .iter()
                    .find(|(own, _)| own == wanted)
                    .map_or("", |(_, value)| value);
                tr!(&format!("level-rule-{setting}-{value}"))
            };
            property::choice(
                ui,
                &tr!(&format!("level-rule-{setting}")),
                &rules,
                values.iter().map(|own| own.0),
                name,
            )
        });
    choices.fold(None, |earlier, chosen| earlier.or(Some(chosen)))
}
