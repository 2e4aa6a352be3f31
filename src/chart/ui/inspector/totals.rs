//! How many notes of each kind the chart has, and how many that are hard on a player.

use egui::style::ScrollAnimation;
use egui::{Align, Button, Ui};

use crate::chart::check::playability::{self, Finding, Hazard};
use crate::chart::editing::selection::ListId;
use crate::chart::editing::{ChartState, Page};
use crate::chart::model::NoteKind;
use crate::chart::playback::Playback;
use crate::document::job::Derived;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;

/// They are counted in the background, and only while they are shown.
#[derive(Default)]
pub(super) struct Totals {
    counts: Derived<Counts>,
    wants_view: bool,
}

#[derive(Default)]
struct Counts {
    taps: usize,
    drags: usize,
    holds: usize,
    flicks: usize,
    fakes: usize,
    findings: Vec<Finding>,
}

impl Counts {
    fn of(playback: &Playback) -> Self {
        let mut counts = Self {
            findings: playability::findings(playback),
            ..Self::default()
        };
        for note in playback
            .lines()
            .iter()
            .flat_map(|played| played.line.notes.iter())
        {
            *match note.kind {
                _ if note.fake != 0 => &mut counts.fakes,
                NoteKind::Tap | NoteKind::Unknown(_) => &mut counts.taps,
                NoteKind::Drag => &mut counts.drags,
                NoteKind::Hold => &mut counts.holds,
                NoteKind::Flick => &mut counts.flicks,
            } += 1;
        }
        counts
    }

    fn findings_of(&self, hazard: Hazard) -> &[Finding] {
        let first = self
            .findings
            .partition_point(|finding| finding.hazard < hazard);
        let end = self
            .findings
            .partition_point(|finding| finding.hazard <= hazard);
        &self.findings[first..end]
    }
}

impl Totals {
    pub(super) fn bring_into_view(&mut self) {
        self.wants_view = true;
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &Host) {
        // The job holds the playback, which would make a frame of a drag copy what it edits.
        if state.playback().is_complete_for(state.chart()) && !state.is_dragging() {
            self.counts.update(state.version(), host.waker, || {
                let playback = state.playback().clone();
                move || Counts::of(&playback)
            });
        }
        controls::section_heading(ui, &tr!("chart-totals"));
        let Some(Ok(counts)) = self.counts.latest() else {
            return;
        };
        ui.label(tr!(
            "chart-totals-notes",
            count = counts.taps + counts.drags + counts.holds + counts.flicks,
            taps = counts.taps,
            drags = counts.drags,
            holds = counts.holds,
            flicks = counts.flicks,
            fakes = counts.fakes
        ));
        controls::section_heading(ui, &tr!("chart-playability-heading"));
        if counts.findings.is_empty() {
            ui.weak(tr!("chart-playability-none"));
        }
        for hazard in Hazard::ALL {
            let findings = counts.findings_of(hazard);
            if findings.is_empty() {
                continue;
            }
            let button = Button::new(hazard.name())
                .right_text(findings.len().to_string())
                .min_size(egui::vec2(ui.available_width(), 0.0))
                .wrap();
            if ui
                .add(button)
                .on_hover_text(tr!("chart-playability-next"))
                .clicked()
            {
                go_to_next(state, findings);
            }
        }
        if std::mem::take(&mut self.wants_view) {
            ui.scroll_to_cursor_animation(Some(Align::Max), ScrollAnimation::none());
        }
    }
}

/// The one after the selected finding, or else the first from the playhead on.
fn go_to_next(state: &mut ChartState, findings: &[Finding]) {
    let now = state.player.seconds();
    let coming = findings.partition_point(|finding| finding.hit < now - 1e-6);
    let is_selected = |finding: &Finding| {
        let line = state.chart().lines.get(finding.note.line);
        line.is_some_and(|line| {
            state
                .objects()
                .contains(ListId::Notes { line: line.id() }, finding.note.id())
        })
    };
    let selected = (findings.iter().enumerate().skip(coming))
        .take_while(|(_, finding)| finding.hit < now + 1e-6)
        .find(|(_, finding)| is_selected(finding));
    let next = &findings[selected.map_or(coming, |(index, _)| index + 1) % findings.len()];
    state.reveal(next.note.id());
    state.player.go_to(next.hit);
    // The button must still be there for the next click.
    state.page = Page::Chart;
}
