//! The tables of everything that a file declares besides nodes, one for each kind.

use std::collections::HashMap;

use egui::{Frame, Label, Margin, RichText, ScrollArea, Ui, UiBuilder};

use super::form::{self, Form};
use crate::dialogue::Change;
use crate::dialogue::editing::{DialogueState, WantedDefinition};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Category, Definition};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{fonts, icons};

const MAX_WIDTH: f32 = 860.0;

#[derive(Default)]
pub(super) struct DefinitionsPanel {
    /// The one that was last scrolled to, which has a coloured border.
    marked: Option<ObjectId>,
    /// Rows differ in height, so one that is out of view stands in with the height that it last
    /// had.
    heights: HashMap<ObjectId, f32>,
}

impl DefinitionsPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &mut DialogueState) {
        let outline = state.outline().clone();
        let names = Names::of(&outline);
        let wanted = state.attention.definition.take();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(12).show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(MAX_WIDTH));
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                for category in Category::ALL {
                    heading_ui(ui, category, state);
                    for definition in &outline.definitions {
                        if definition.kind.category() == category {
                            self.row_ui(ui, definition, &names, wanted, state);
                        }
                    }
                    ui.add_space(12.0);
                }
            });
        });
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        definition: &Definition,
        names: &Names,
        wanted: Option<WantedDefinition>,
        state: &mut DialogueState,
    ) {
        let top = ui.cursor().top();
        let view = ui.clip_rect().expand(4.0 * ROW_HEIGHT);
        let measured = self.heights.get(&definition.id).copied();
        let height = measured.unwrap_or(ROW_HEIGHT + 12.0);
        let is_in_view = top + height >= view.top() && top <= view.bottom();
        // To scroll to one row, the true height of every other must be known.
        let is_to_be_measured = wanted.is_some() && measured.is_none();
        let wanted = wanted.filter(|wanted| wanted.id == definition.id);
        if !is_in_view && wanted.is_none() && !is_to_be_measured {
            return ui.add_space(height);
        }
        let mut form = Form::new(names, state.is_source());
        let mut copy = definition.clone();
        let border = if self.marked == Some(definition.id) {
            theme::accent(ui)
        } else {
            Theme::of(ui).border
        };
        let frame = Frame::new()
            .fill(Theme::of(ui).panel)
            .stroke((1.0, border))
            .corner_radius(RADIUS)
            .inner_margin(Margin::same(3));
        let row = |ui: &mut Ui| {
            let width = (ui.available_width() * 0.3).clamp(120.0, 240.0);
            form::cell(ui, width, |ui| {
                let label =
                    form::unseen_label(ui, &tr!("dialogue-table-name", name = &definition.name));
                let field = form.symbol(ui, label, definition.symbol());
                if wanted.is_some_and(|wanted| wanted.is_new) {
                    form::focus(ui, field, &definition.name, true);
                }
            });
            form::cell(ui, form::room(ui, 1), |ui| {
                form.definition(ui, form::unseen_label(ui, &definition.name), &mut copy);
            });
            form::button(ui, icons::ICON_DELETE, "dialogue-delete")
        };
        let builder = UiBuilder::new().scope_id(ui.scope_id().with(definition.id));
        let shown = ui.scope_builder(builder, |ui| {
            frame.show(ui, |ui| ui.horizontal_top(row).inner).inner
        });
        self.heights.insert(definition.id, ui.cursor().top() - top);
        if wanted.is_some() {
            shown.response.scroll_to_me(None);
            self.marked = Some(definition.id);
        }
        let is_deleted = shown.inner;
        if is_deleted {
            state.change(&Change::RemoveAll(vec![definition.id]), None);
        }
        form.submit_definition(copy, state);
    }
}

fn heading_ui(ui: &mut Ui, category: Category, state: &mut DialogueState) {
    let theme = Theme::of(ui);
    let word = category.word();
    ui.horizontal(|ui| {
        let title = RichText::new(tr!(&format!("dialogue-table-{word}")));
        ui.label(title.font(fonts::strong(13.0)).color(theme.text_strong));
        if form::button(ui, icons::ICON_ADD, &format!("dialogue-table-add-{word}")) {
            state.add_definition(category);
        }
        let hint = RichText::new(tr!(&format!("dialogue-table-hint-{word}")));
        ui.add(Label::new(hint.small().color(theme.text_weak)).truncate());
    });
}
