//! Expressions whose values are always shown.

use egui::{Align, Id, Layout, Role, Ui, WidgetInfo, vec2};

use super::values::{self, Values};
use crate::script::editing::GameState;
use crate::stage::{Field, FieldKind, Inspection, Section, Watch};
use crate::tr;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property};

/// An expression that is being typed.
struct Entry {
    /// The watch that it is to replace.
    edited: Option<Watch>,
    has_been_shown: bool,
}

#[derive(Default)]
pub(super) struct Watches {
    entry: Option<Entry>,
    /// How many were shown last time. `None` before the first.
    shown_count: Option<usize>,
}

impl Watches {
    pub fn begin_entry(&mut self, edited: Option<Watch>) {
        self.entry = Some(Entry {
            edited,
            has_been_shown: false,
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut GameState, inspection: &Inspection) {
        self.heading_ui(ui);
        let watches = state.watches();
        let count = watches.len();
        values::tightly(ui, |ui| {
            for (index, watch) in watches.into_iter().enumerate() {
                let answer = inspection.watches.get(index);
                let answer = answer.filter(|field| field.name == watch.expression);
                let unanswered =
                    || Field::plain(watch.expression.clone(), String::new(), FieldKind::Other);
                let field = answer.cloned().unwrap_or_else(unanswered);
                ui.push_id(index, |ui| self.row_ui(ui, state, watch, &field));
            }
        });
        // One that is added from the code would otherwise go unseen below the stack's variables.
        if self
            .shown_count
            .replace(count)
            .is_some_and(|shown| shown < count)
        {
            ui.scroll_to_cursor(None);
        }
        self.entry_ui(ui, state);
    }

    fn heading_ui(&mut self, ui: &mut Ui) {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if controls::icon_clicked(ui, icons::ICON_ADD.codepoint, &tr!("script-add-watch")) {
                self.begin_entry(None);
            }
            ui.vertical(|ui| controls::section_heading(ui, &tr!("script-section-watches")));
        });
    }

    fn row_ui(&mut self, ui: &mut Ui, state: &mut GameState, watch: Watch, field: &Field) {
        let values = Values {
            section: Section::Watches,
            scope: state.scope(),
            table: None,
        };
        let (mut edits, mut removes) = (false, false);
        let response = values.row_ui(ui, state, field, |ui| {
            edits = ui.button(tr!("script-edit-watch")).clicked();
            removes = ui.button(tr!("script-remove-watch")).clicked();
        });
        if ui.rect_contains_pointer(response.rect) {
            let rect = response.rect;
            let corner = rect.with_min_x(rect.right() - ROW_HEIGHT);
            let corner = corner.expand2(vec2(0.0, (ROW_HEIGHT - rect.height()) / 2.0));
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(corner));
            ui.painter()
                .rect_filled(corner.intersect(rect), 0, Theme::of(ui).panel);
            let close = icons::ICON_CLOSE.codepoint;
            removes |= controls::icon_clicked(ui, close, &tr!("script-remove-watch"));
        }
        if removes {
            state.change_watch(&watch, "");
        } else if edits || response.clicked() && !values::has_rows(field) {
            self.begin_entry(Some(watch));
        }
    }

    fn entry_ui(&mut self, ui: &mut Ui, state: &mut GameState) {
        let Some(entry) = &mut self.entry else {
            return;
        };
        let old = entry.edited.as_ref().map_or("", |watch| &watch.expression);
        let (response, typed) = property::entry_field(ui, Id::unique("watch entry"), old);
        response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, tr!("script-watch")));
        match (typed, &entry.edited) {
            (Some(typed), Some(watch)) => state.change_watch(watch, &typed),
            (Some(typed), None) => state.add_watch(&typed),
            (None, _) => {}
        }
        if !std::mem::replace(&mut entry.has_been_shown, true) {
            property::begin_entry(&response);
            response.scroll_to_me(None);
        } else if response.lost_focus() {
            self.entry = None;
            return ui.request_repaint();
        }
        ui.weak(tr!("script-watch-hint"));
    }
}
