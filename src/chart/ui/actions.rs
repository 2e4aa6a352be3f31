//! Changes to the chart that a command, a menu or a click asks for.

use super::ChartEditor;
use super::inspector::Page;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Line, LineSettings, Link};
use crate::chart::selection::ListId;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;

impl ChartEditor {
    /// It holds the value that the lane has there, for a beat or until the next event.
    pub(super) fn add_event(&mut self, lane: Lane, start: Beat, host: &mut Host) {
        let Some(played) = self.played_line() else { return };
        let (line, start) = (played.line.id(), start.max(Beat::ZERO));
        let events = played.line.events(lane);
        if events.iter().any(|event| (event.start_time..event.end_time).contains(&start)) {
            let message = tr!("chart-no-room", property = lane.property.label(), beat = start.to_string());
            return host.toast(Severity::Note, message);
        }
        let later_starts = events.iter().map(|event| event.start_time).filter(|other| *other > start);
        let end = later_starts.fold(start + Beat::whole(1), Beat::min);
        let value =
            played.track(lane).map_or(lane.property.neutral(), |track| track.value(played.tempo.seconds(start)));
        let event = Event::new(start, end, value.clone(), value);
        let id = event.origin.id;
        self.perform(tr!("chart-step-add-event"), Action::Apply(Edit::put_events(line, lane, vec![event])));
        self.select_event(line, lane, id);
    }

    pub(super) fn delete_selection(&mut self) {
        let label = tr!("chart-step-delete", count = self.selection.len());
        self.perform(label, Action::Apply(self.selection.removal()));
    }

    /// Selects the event beside the one selected in the current lane or, with none, the one at the playhead.
    pub(super) fn select_neighbour(&mut self, by: isize) {
        let Some(played) = self.played_line() else { return };
        let Some(track) = played.track(self.lane) else { return };
        let (line, lane, segments) = (played.line.id(), self.lane, track.segments());
        let id = |index: usize| track.event(&segments[index]).origin.id;
        let selected =
            (0..segments.len()).find(|&index| self.selection.contains(ListId::Events { line, lane }, id(index)));
        let beside = selected.map(|index| index.saturating_add_signed(by).min(segments.len() - 1));
        let index = beside.unwrap_or_else(|| track.index_at(self.player.seconds() + 1e-9));
        let (event, start) = (id(index), segments[index].start);
        self.select_event(line, lane, event);
        self.go_to(start);
    }

    /// At the end, so that no other line's number changes.
    pub(super) fn add_line(&mut self) {
        let (index, group) = (self.chart().lines.len(), self.chart().groups.first());
        let group = group.map_or(Link::Index(0), |group| Link::To(group.id));
        let line = Line::new(LineSettings { group, ..LineSettings::default() });
        self.perform(tr!("chart-step-add-line"), Action::Apply(Edit::insert_lines(index, [line])));
        self.choose_line(index);
        self.page = Page::Line;
    }

    pub(super) fn delete_line(&mut self) {
        if let Some((id, _)) = self.line {
            self.perform(tr!("chart-step-delete-line"), Action::Apply(Edit::remove_lines(vec![id])));
        }
    }

    /// The line at `upper` with the one after it.
    pub(super) fn swap_lines(&mut self, upper: usize) {
        if let Some([first, second]) = self.chart().lines.get(upper..upper + 2) {
            self.perform(tr!("chart-step-move-line"), Action::Apply(Edit::OrderLines(vec![second.id(), first.id()])));
            self.wants_line_in_view = true;
        }
    }
}
