//! The fields of the selected events, the current line, the chart and its settings in Phira.

mod chart;
mod controls;
mod easing;
mod event;
mod fields;
mod line;
pub(super) mod note;
mod phira;
pub(super) mod selected_events;

use egui::{Button, Color32, TextStyle, Ui, vec2};

use self::fields::column_width;
use super::ChartEditor;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Selection,
    Line,
    Chart,
    Phira,
}

impl ChartEditor {
    pub(super) fn pages_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let notes = self.selection.note_count();
        let has_events = self.selection.len() > notes;
        let is_about_notes = !has_events && (notes > 0 || self.view == Some(super::View::Notes));
        let first = if is_about_notes {
            "chart-page-note"
        } else {
            "chart-page-event"
        };
        let pages = [
            (Page::Selection, first),
            (Page::Line, "chart-page-line"),
            (Page::Chart, "chart-page-chart"),
            (Page::Phira, "chart-page-phira"),
        ];
        ui.horizontal(|ui| {
            // Each gets the room that its name needs, and an equal share of what is left.
            let font = TextStyle::Button.resolve(ui.style());
            let width_of = |key| {
                ui.painter()
                    .layout_no_wrap(tr!(key), font.clone(), Color32::PLACEHOLDER)
                    .size()
                    .x
            };
            let widths = pages.map(|(_, key)| width_of(key));
            let spare =
                column_width(ui, pages.len()) - widths.iter().sum::<f32>() / pages.len() as f32;
            ui.spacing_mut().button_padding.x = 2.0;
            for ((page, key), width) in pages.into_iter().zip(widths) {
                let size = vec2((width + spare).max(8.0), ROW_HEIGHT);
                if ui
                    .add_sized(
                        size,
                        Button::selectable(self.page == page, tr!(key)).truncate(),
                    )
                    .clicked()
                {
                    self.page = page;
                }
            }
        });
        match self.page {
            Page::Selection if is_about_notes => self.note_page(ui, host),
            Page::Selection => {
                self.event_page(ui, host);
                if notes > 0 {
                    self.note_page(ui, host);
                }
            }
            Page::Line => self.line_page(ui, host),
            Page::Chart => self.chart_page(ui, host),
            Page::Phira => self.phira_page(ui),
        }
    }
}

/// What a page asks for in one frame: a change to a `T`, named for the field that made it.
struct Form<'a, T> {
    ui: &'a mut Ui,
    asked: Option<(String, Action<Change<T>>)>,
}

type Change<T> = Box<dyn Fn(&mut T)>;

impl<'a, T> Form<'a, T> {
    fn new(ui: &'a mut Ui) -> Self {
        Self { ui, asked: None }
    }

    /// `key` names the label that `show` is given.
    fn field<V: Clone + 'static>(
        &mut self,
        key: &str,
        show: impl FnOnce(&mut Ui, &str) -> Option<Action<V>>,
        set: impl Fn(&mut T, V) + 'static,
    ) {
        let label = tr!(key);
        if let Some(action) = show(self.ui, &label) {
            let change =
                |value: V| Box::new(move |target: &mut T| set(target, value.clone())) as Change<T>;
            self.asked = Some((tr!("chart-step-change", field = label), action.map(change)));
        }
    }
}

/// `original` with the change made.
fn changed<T: Clone>(original: &T, change: &Change<T>) -> T {
    let mut copy = original.clone();
    change(&mut copy);
    copy
}
