//! Hiding lines, and showing some of them alone. It is a way of looking, and changes nothing in the
//! chart.

use std::collections::HashSet;

use crate::chart::model::Chart;
use crate::document::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Hide,
    /// While any line is solo, only the solo lines are shown.
    Solo,
}

#[derive(Clone, Default)]
pub(crate) struct Visibility {
    hidden: HashSet<ObjectId>,
    solo: HashSet<ObjectId>,
}

impl Visibility {
    pub(crate) fn is_shown(&self, line: ObjectId) -> bool {
        if self.solo.is_empty() {
            !self.hidden.contains(&line)
        } else {
            self.solo.contains(&line)
        }
    }

    pub(crate) fn shows_all(&self) -> bool {
        self.hidden.is_empty() && self.solo.is_empty()
    }

    pub fn is_on(&self, switch: Switch, line: ObjectId) -> bool {
        match switch {
            Switch::Hide => self.hidden.contains(&line),
            Switch::Solo => self.solo.contains(&line),
        }
    }

    /// Turns the switch on for all of these lines or, if it already is, off.
    pub(crate) fn toggle(&mut self, switch: Switch, lines: &[ObjectId]) {
        let switched = match switch {
            Switch::Hide => &mut self.hidden,
            Switch::Solo => &mut self.solo,
        };
        if lines.iter().all(|line| switched.contains(line)) {
            switched.retain(|line| !lines.contains(line));
        } else {
            switched.extend(lines);
        }
    }

    /// A solo on a line that is gone would hide all the others for good.
    pub(super) fn forget_missing(&mut self, chart: &Chart) {
        self.solo.retain(|line| chart.line_index(*line).is_some());
    }
}
