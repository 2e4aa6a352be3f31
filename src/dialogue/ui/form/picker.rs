//! Choosing one of many names by typing a part of it.

use egui::{Atom, Button, Id, Key, Popup, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2};

use crate::dialogue::editing::Candidate;
use crate::dialogue::model::condition::is_name;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::dialog::is_pressed;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

/// What has been typed into an open list, and the index of the entry that Enter would pick.
#[derive(Clone, Default)]
struct Search {
    typed: String,
    chosen: usize,
}

pub(super) struct Picker {
    id: Id,
    label: Id,
    current: String,
    can_create: bool,
    is_for_option: bool,
}

impl Picker {
    pub fn new(ui: &Ui, label: Id, current: &str) -> Self {
        Self {
            id: ui.scope_id().with(("picker", label)),
            label,
            current: current.to_owned(),
            can_create: false,
            is_for_option: false,
        }
    }

    /// Also offers a typed name that is not among the candidates.
    pub(crate) fn creating(self) -> Self {
        Self {
            can_create: true,
            ..self
        }
    }

    /// For an option's condition, where Mortar takes a name and nothing more.
    pub(crate) fn for_option(self) -> Self {
        Self {
            is_for_option: true,
            ..self.creating()
        }
    }

    /// For a list that a command opens.
    pub(crate) fn known_as(self, id: Id) -> Self {
        Self { id, ..self }
    }

    pub fn show(self, ui: &mut Ui, candidates: impl FnOnce() -> Vec<Candidate>) -> Option<String> {
        let arrow = controls::icon(icons::ICON_UNFOLD_MORE.codepoint).size(13.0);
        let button = Button::new((&self.current, Atom::grow(), arrow)).truncate();
        let response = ui
            .add_sized(vec2(ui.available_width(), ROW_HEIGHT), button)
            .labelled_by(self.label);
        let popup = Popup::menu(&response)
            .id(self.id)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup
            .width(response.rect.width().max(220.0))
            .show(|ui| self.list_ui(ui, candidates()));
        if shown.is_none() {
            ui.data_mut(|data| data.remove::<Search>(self.id));
        }
        shown?.inner.filter(|picked| *picked != self.current)
    }

    fn list_ui(&self, ui: &mut Ui, mut candidates: Vec<Candidate>) -> Option<String> {
        let kept: Option<Search> = ui.data(|data| data.get_temp(self.id));
        if kept.is_none() {
            super::drop_shortcut_keys(ui);
        }
        let Search {
            mut typed,
            mut chosen,
        } = kept.unwrap_or_default();
        let [is_down, is_up, is_entered] =
            [Key::ArrowDown, Key::ArrowUp, Key::Enter].map(|key| is_pressed(ui, key));
        let hint = tr!(if self.can_create {
            "dialogue-form-search-or-new"
        } else {
            "dialogue-form-search"
        });
        let field = ui.add(
            TextEdit::singleline(&mut typed)
                .hint_text(&hint)
                .margin(vec2(8.0, 4.0))
                .desired_width(ui.available_width()),
        );
        ui.ctx()
            .accesskit_node_builder(field.id, |node| node.set_label(hint));
        if !field.has_focus() {
            field.request_focus();
        }
        let wanted = typed.trim();
        let lower = typed.trim().to_lowercase();
        candidates
            .retain(|candidate| lower.is_empty() || candidate.name.to_lowercase().contains(&lower));
        candidates.sort_by_key(|candidate| candidate.name != wanted);
        if self.can_create
            && is_name(wanted)
            && candidates.first().is_none_or(|first| first.name != wanted)
        {
            candidates.push(Candidate::new(wanted, &tr!("dialogue-form-new")));
        }
        chosen = if field.changed() {
            0
        } else {
            (chosen + usize::from(is_down)).saturating_sub(usize::from(is_up))
        };
        chosen = chosen.min(candidates.len().saturating_sub(1));
        let mut picked = candidates.get(chosen).filter(|_| is_entered);
        ui.spacing_mut().item_spacing.y = 0.0;
        if candidates.is_empty() {
            ui.colored_label(
                Theme::of(ui).text_weak,
                tr!(
                    if self.is_for_option && wanted.contains(['<', '>', '=', '!', '&', '|']) {
                        "dialogue-option-test"
                    } else if self.can_create {
                        "dialogue-name-invalid"
                    } else {
                        "dialogue-search-nothing"
                    }
                ),
            );
        }
        let mut area = ScrollArea::vertical()
            .max_height(10.0 * ROW_HEIGHT)
            .min_scrolled_height(10.0 * ROW_HEIGHT);
        if is_down || is_up {
            area = area.vertical_scroll_offset(chosen.saturating_sub(5) as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, candidates.len(), |ui, range| {
            for (candidate, index) in candidates[range.clone()].iter().zip(range) {
                let row = ListRow {
                    label: &candidate.name,
                    detail: &candidate.detail,
                    is_selected: index == chosen,
                    ..ListRow::default()
                };
                picked = picked.or(row.show(ui).clicked().then_some(candidate));
            }
        });
        if picked.is_some() {
            field.surrender_focus();
            ui.close();
        }
        let picked = picked.map(|candidate| candidate.name.clone());
        ui.data_mut(|data| data.insert_temp(self.id, Search { typed, chosen }));
        picked
    }
}
