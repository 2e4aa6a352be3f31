//! Keeps up with a loose chart's folder, and switches between the charts of a package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{ComboBox, Ui};

use super::ChartEditor;
use crate::chart::edit::Edit;
use crate::chart::surroundings::Found;
use crate::document::job::Job;
use crate::document::{AnyDocument as _, Problem, Severity};
use crate::tr;
use crate::widgets::editor::Host;

#[derive(Default)]
pub struct SurroundingsWork {
    /// Where the chart was when its folder was last read. `None` if the folder has changed since.
    read_at: Option<Option<PathBuf>>,
    reading: Option<Job<Found>>,
    /// What the chart was last given. Undoing a reload brings back a chart that was given something
    /// older.
    given: Arc<Found>,
    /// Another chart of the package, which is being parsed.
    opening: Option<(String, Job<Result<(), Problem>>)>,
}

impl SurroundingsWork {
    pub fn notice_folder_change(&mut self) {
        self.read_at = None;
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || self.opening.is_some()
    }
}

impl ChartEditor {
    pub(super) fn update_surroundings(&mut self, host: &mut Host) {
        if self.document.is_mid_gesture() {
            return;
        }
        if self.chart().package.is_some() {
            self.finish_opening_chart(host);
        } else {
            self.follow_folder(host);
        }
        self.catch_up();
    }

    fn follow_folder(&mut self, host: &Host) {
        let work = &mut self.surroundings;
        if let Some(found) = Job::take_finished(&mut work.reading) {
            work.given = found.map_or_else(
                |_| self.document.model().surroundings.found.clone(),
                Arc::new,
            );
            self.document
                .follow_outside(|chart| chart.take_in(work.given.clone()));
        }
        let chart = self.document.model();
        let path = host.path.or(chart.surroundings.source.as_deref());
        let is_current = work
            .read_at
            .as_ref()
            .is_some_and(|read_at| read_at.as_deref() == path)
            && Arc::ptr_eq(&work.given, &chart.surroundings.found);
        if !is_current && work.reading.is_none() {
            let path = work.read_at.insert(path.map(Path::to_owned)).clone();
            let chart = chart.clone();
            work.reading = Some(Job::spawn(host.waker, move |_| {
                chart.look_around(path.as_deref())
            }));
        }
    }

    /// The charts of the package, if it has several.
    pub(super) fn chart_choices(&self) -> Vec<String> {
        let package = self
            .chart()
            .package
            .as_ref()
            .filter(|_| self.chart().may_share_files());
        package
            .iter()
            .flat_map(|package| package.chart_names())
            .map(str::to_owned)
            .collect()
    }

    pub(super) fn open_next_chart(&mut self, host: &Host) {
        let names = self.chart_choices();
        if let Some(index) = names
            .iter()
            .position(|name| *name == self.chart().surroundings.name)
        {
            self.open_chart(names[(index + 1) % names.len()].clone(), host);
        }
    }

    fn open_chart(&mut self, name: String, host: &Host) {
        let Some(package) = self.chart().package.clone() else {
            return;
        };
        let entry = name.clone();
        self.surroundings.opening = Some((
            name,
            Job::spawn(host.waker, move |_| package.read_chart(&entry).map(drop)),
        ));
    }

    fn finish_opening_chart(&mut self, host: &mut Host) {
        let Some(outcome) = self
            .surroundings
            .opening
            .as_ref()
            .and_then(|(_, job)| job.poll())
        else {
            return;
        };
        let Some((name, _)) = self.surroundings.opening.take() else {
            return;
        };
        if let Err(problem) = outcome.flatten() {
            return host.toast(Severity::Error, problem.message);
        }
        self.settle();
        let was_saved = !self.document.is_dirty();
        self.document.apply(
            tr!("chart-step-open-chart", name = &name),
            Edit::OpenChart(name),
        );
        if was_saved {
            // Looking at another chart changes nothing in the file.
            self.document.mark_saved(Some(self.document.state()));
        }
    }

    /// For above the list of lines. Shows nothing unless the package has several charts.
    pub(super) fn chart_switch_ui(&mut self, ui: &mut Ui, host: &Host) {
        let names = self.chart_choices();
        if names.is_empty() {
            return;
        }
        let open = self.chart().surroundings.name.clone();
        let list = ComboBox::from_id_salt("open chart")
            .width(ui.available_width())
            .truncate()
            .selected_text(&open)
            .show_ui(ui, |ui| {
                for name in names {
                    if ui.selectable_label(name == open, &name).clicked() && name != open {
                        self.open_chart(name, host);
                    }
                }
            });
        let label = tr!("chart-switch");
        list.response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, &label));
        list.response.on_hover_text(label);
        ui.add_space(4.0);
    }
}
