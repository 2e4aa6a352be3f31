//! The Lua functions that stand in for a game's C++.

use std::sync::Arc;

use serde_json::Value;

use super::{SceneState, Selection};
use crate::document::job::Derived;
use crate::document::json::Change;
use crate::document::{Action, AnyDocument};
use crate::script::check::analysis::Analysis;
use crate::script::check::analysis::help::is_name;
use crate::script::editing::TabContext;
use crate::script::model::HOST_FUNCTIONS;
use crate::script::model::edits::{path, set};
use crate::stage::HOST_PATH_PREFIX;
use crate::tr;

const NEW_FUNCTION: [&str; 3] = ["function()", "  ", "end"];
/// Put before a function's code, this makes it a script that knows the `host` table.
const PRELUDE: &str = concat!(include_str!("../../../../assets/host.lua"), "\nreturn ");

/// What is known of the selected host function. Its code comes last in what was analysed.
#[derive(Default)]
pub(crate) struct HostAnalysis {
    job: Derived<Option<Arc<Analysis>>>,
    /// The latest that could be made, which may be of an earlier text.
    latest: Option<Arc<Analysis>>,
    /// Changes with `latest`.
    edition: u64,
    /// That of a large game is slow to free, so it is left to the next job.
    outdated: Vec<Arc<Analysis>>,
}

impl HostAnalysis {
    pub fn latest(&self) -> Option<&Analysis> {
        self.latest.as_deref()
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// The latest, if it is of this code.
    pub fn of_code(&self, code: &str) -> Option<&Analysis> {
        self.latest()
            .filter(|analysis| analysis.code().strip_prefix(PRELUDE) == Some(code))
    }

    pub(super) fn is_working(&self) -> bool {
        self.job.is_working()
    }
}

impl SceneState {
    pub(crate) fn host_analysis(&self) -> &HostAnalysis {
        &self.host_analysis
    }

    pub(super) fn analyse_host_function(&mut self, tab: &TabContext) {
        let Some((name, lines)) = self.host_function() else {
            self.host_analysis = HostAnalysis::default();
            return;
        };
        let (path, code) = (format!("{HOST_PATH_PREFIX}{name}"), lines.join("\n"));
        // Both only grow, so their sum changes whenever either does.
        let version = self.document.version() + self.selection_version;
        let known = &mut self.host_analysis;
        let outdated = &mut known.outdated;
        let has_arrived = known.job.update(version, tab.waker, || {
            let gather_surroundings = self.game.game().surroundings(&tab.games.drafts);
            let outdated = std::mem::take(outdated);
            move || {
                drop(outdated);
                let script = format!("{PRELUDE}{code}");
                Analysis::of(&script, &path, gather_surroundings()).map(Arc::new)
            }
        });
        if has_arrived && let Some(Ok(Some(analysis))) = known.job.latest() {
            known
                .outdated
                .extend(known.latest.replace(analysis.clone()));
            known.edition += 1;
        }
    }

    /// The name and the lines of the selected one.
    pub(crate) fn host_function(&self) -> Option<(&str, &[String])> {
        let Selection::HostFunction(name) = &self.selection else {
            return None;
        };
        Some((name, self.scene().host_functions.get(name)?))
    }

    /// Shows its code, at this line counted from 1.
    pub(crate) fn open_host_function(&mut self, name: &str, line: Option<usize>) {
        self.set_selection(Selection::HostFunction(name.to_owned()));
        self.line_to_show = line;
    }

    pub(crate) fn take_line_to_show(&mut self) -> Option<usize> {
        self.line_to_show.take()
    }

    pub(crate) fn add_host_function(&mut self) {
        let name = (1..)
            .map(|number| format!("game.function{number}"))
            .find(|name| !self.scene().host_functions.contains_key(name))
            .unwrap_or_default();
        let function = set(path([HOST_FUNCTIONS, &name]), NEW_FUNCTION.to_vec());
        self.apply(tr!("scene-new-host-function"), Ok(vec![function]));
        self.open_host_function(&name, Some(2));
    }

    pub(crate) fn remove_host_function(&mut self) {
        if let Some((name, _)) = self.host_function() {
            let removal = Change::Remove(path([HOST_FUNCTIONS, name]));
            let label = tr!("scene-remove", name = name);
            self.apply(label, Ok(vec![removal]));
        }
    }

    pub(crate) fn rename_host_function(&mut self, new: &str) {
        let new = new.trim();
        let Some((old, lines)) = self.host_function().filter(|(old, _)| *old != new) else {
            return;
        };
        if !new.split('.').all(is_name) || self.scene().host_functions.contains_key(new) {
            return self.refuse(tr!("scene-host-name-unfit"));
        }
        let changes = vec![
            Change::Remove(path([HOST_FUNCTIONS, old])),
            set(path([HOST_FUNCTIONS, new]), lines),
        ];
        let label = tr!("scene-step-change", name = old);
        self.apply(label, Ok(changes));
        self.open_host_function(new, None);
    }

    /// Gives the selected one this code.
    pub(crate) fn write_host_function(&mut self, label: String, action: Action<String>) {
        let Some((name, _)) = self.host_function() else {
            return;
        };
        let function = path([HOST_FUNCTIONS, name]);
        let action = action.map(|code| vec![set(function, code.split('\n').collect::<Value>())]);
        self.document.perform(label, action);
    }
}
