//! The fields of the selected events, the current line and the chart.

mod chart;
mod controls;
mod easing;
mod event;
mod line;
pub(super) mod note;
pub(super) mod picked;

use egui::{Button, Id, Ui, vec2};

use super::ChartEditor;
use crate::chart::model::Beat;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property;
use crate::widgets::theme::ROW_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Event,
    Line,
    Chart,
}

impl ChartEditor {
    pub(super) fn pages_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let notes = self.selection.note_count();
        let has_events = self.selection.len() > notes;
        let is_about_notes = !has_events && (notes > 0 || self.view == Some(super::View::Notes));
        let first = if is_about_notes { "chart-page-note" } else { "chart-page-event" };
        let pages = [(Page::Event, first), (Page::Line, "chart-page-line"), (Page::Chart, "chart-page-chart")];
        ui.horizontal(|ui| {
            let size = vec2(column_width(ui, pages.len()), ROW_HEIGHT);
            ui.spacing_mut().button_padding.x = 2.0;
            for (page, key) in pages {
                if ui.add_sized(size, Button::selectable(self.page == page, tr!(key)).truncate()).clicked() {
                    self.page = page;
                }
            }
        });
        match self.page {
            Page::Event if is_about_notes => self.note_page(ui, host),
            Page::Event => {
                self.event_page(ui, host);
                if notes > 0 {
                    self.note_page(ui, host);
                }
            }
            Page::Line => self.line_page(ui, host),
            Page::Chart => self.chart_page(ui, host),
        }
    }
}

/// Of each of `count` fields that share the rest of a row.
fn column_width(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x).floor().max(8.0)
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
            let change = |value: V| Box::new(move |target: &mut T| set(target, value.clone())) as Change<T>;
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

fn beat_field(ui: &mut Ui, host: &mut Host, label: Id, beat: Beat) -> Option<Beat> {
    let (response, text) = property::entry_field(ui, ui.scope_id().with("beat"), &beat.to_string());
    response.labelled_by(label).on_hover_text(tr!("chart-beat-help"));
    let text = text?;
    let beat = Beat::parse(&text).filter(|beat| *beat >= Beat::ZERO);
    if beat.is_none() {
        host.toast(Severity::Warning, tr!("chart-bad-beat", text = text));
    }
    beat
}

/// Several numbers in one row. Gives the index of the one that changed with its value.
fn numbers<const N: usize>(
    ui: &mut Ui,
    label: &str,
    values: [f64; N],
    limits: [f64; 2],
) -> Option<Action<(usize, f64)>> {
    property::row(ui, label, |ui, label| {
        let (width, mut asked) = (column_width(ui, N), None);
        for (index, value) in values.into_iter().enumerate() {
            // A field grows to fit all of a long number, so each is kept to its own column.
            let (rect, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), egui::Sense::hover());
            let mut column = ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(rect));
            column.shrink_clip_rect(rect);
            let action = property::number_field(&mut column, label, width, value, 0.01, limits[0]..=limits[1]);
            asked = action.map(|action| action.map(|value| (index, value))).or(asked);
        }
        asked
    })
}
