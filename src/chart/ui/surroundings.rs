//! Keeps up with a loose chart's folder, and switches between the charts of a package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{ComboBox, Role, Ui, WidgetInfo};

use crate::chart::editing::ChartState;
use crate::chart::model::{Chart, Found};
use crate::document::job::Job;
use crate::document::{Problem, Severity};
use crate::tr;
use crate::widgets::editor::Host;

#[derive(Default)]
pub(crate) struct Surroundings {
    /// Where the chart was when its folder was last read. `None` if the folder has changed since.
    read_at: Option<Option<PathBuf>>,
    reading: Option<Job<Found>>,
    /// What the chart was last given. Undoing a reload brings back a chart that was given something
    /// older.
    given: Arc<Found>,
    /// Parses another chart of the package, and gives its name.
    opening: Option<Job<Result<String, Problem>>>,
}

impl Surroundings {
    pub(crate) fn notice_folder_change(&mut self) {
        self.read_at = None;
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.reading.is_some() || self.opening.is_some()
    }

    /// Once a frame: reads the folder of a loose chart again if that is due.
    pub(crate) fn follow_folder(&mut self, state: &mut ChartState, host: &Host) {
        if state.is_dragging() || state.chart().package.is_some() {
            return;
        }
        if let Some(found) = Job::take_finished(&mut self.reading) {
            self.given = found.map_or_else(|_| state.chart().surroundings.found.clone(), Arc::new);
            state
                .document_mut()
                .follow_outside(|chart| chart.take_in(self.given.clone()));
            state.catch_up();
            state.follow_edited_extra();
        }
        let chart = state.chart();
        let path = host.path.or(chart.surroundings.source.as_deref());
        let is_current = self
            .read_at
            .as_ref()
            .is_some_and(|read_at| read_at.as_deref() == path)
            && Arc::ptr_eq(&self.given, &chart.surroundings.found);
        if !is_current && self.reading.is_none() {
            let path = self.read_at.insert(path.map(Path::to_owned)).clone();
            let chart = chart.clone();
            self.reading = Some(Job::spawn(host.waker, move |_| {
                chart.look_around(path.as_deref())
            }));
        }
    }

    pub(crate) fn open_next_chart(&mut self, state: &ChartState, host: &Host) {
        let chart = state.chart();
        let names = chart_names(chart);
        if let Some(index) = names
            .iter()
            .position(|name| *name == chart.surroundings.name)
        {
            self.start_opening(names[(index + 1) % names.len()], chart, host);
        }
    }

    fn start_opening(&mut self, name: &str, chart: &Chart, host: &Host) {
        let Some(package) = chart.package.clone() else {
            return;
        };
        let name = name.to_owned();
        self.opening = Some(Job::spawn(host.waker, move |_| {
            package.read_chart(&name)?;
            Ok(name)
        }));
    }

    /// Once a frame: gives the name of the chart that the user chose, once it can be opened at
    /// once.
    pub(crate) fn take_ready_chart(
        &mut self,
        state: &ChartState,
        host: &mut Host,
    ) -> Option<String> {
        if state.is_dragging() {
            return None;
        }
        match Job::take_finished(&mut self.opening)?.flatten() {
            Ok(name) => Some(name),
            Err(problem) => {
                host.toast(Severity::Error, problem.message);
                None
            }
        }
    }

    /// Shows nothing unless the package has several charts.
    pub(crate) fn chart_switch_ui(&mut self, ui: &mut Ui, state: &ChartState, host: &Host) {
        let chart = state.chart();
        let names = chart_names(chart);
        if names.is_empty() {
            return;
        }
        let open = chart.surroundings.name.as_str();
        let list = ComboBox::from_id_salt("open chart")
            .width(ui.available_width())
            .truncate()
            .selected_text(open)
            .show_ui(ui, |ui| {
                for name in names {
                    if ui.selectable_label(name == open, name).clicked() && name != open {
                        self.start_opening(name, chart, host);
                    }
                }
            });
        let label = tr!("chart-switch");
        list.response
            .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, &label));
        list.response.on_hover_text(label);
        ui.add_space(4.0);
    }
}

/// The charts of the package, if it has several.
fn chart_names(chart: &Chart) -> Vec<&str> {
    let package = chart.package.iter().filter(|_| chart.may_share_files());
    package.flat_map(|package| package.chart_names()).collect()
}
