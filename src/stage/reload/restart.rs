//! Finds the changes that a reload could not apply, because the code that they are about has run
//! already or is running still.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use mlua::{Lua, Table};
use serde::{Deserialize, Serialize};

use super::bytecode::Name;
use super::outline::{Outline, SharedOutline};
use crate::stage::scripts::{Callback, Class};
use crate::stage::{Runtime, SourceLine, sandbox};
use crate::tr;

/// Old code is sought again after this many frames, and then ever more rarely, as that takes a walk
/// through all that the game holds.
const FIRST_WAIT_FRAMES: u64 = 60;
const MOST_REASONS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RestartReason {
    pub message: String,
    pub place: Option<SourceLine>,
    /// A file has been supplied, and nothing else has changed since the game began. So playing the
    /// same input again loses nothing.
    pub is_safe_to_replay: bool,
}

impl RestartReason {
    fn new(message: String, place: Option<SourceLine>) -> Self {
        Self {
            message,
            place,
            is_safe_to_replay: false,
        }
    }
}

/// It holds while an entity of the class lives that started before the change.
struct StartChange {
    class: Rc<Class>,
    changed_at: usize,
    reason: RestartReason,
}

#[derive(Default)]
pub(in crate::stage) struct Unapplied {
    starts: Vec<StartChange>,
    refused: Vec<RestartReason>,
    outdated: Vec<RestartReason>,
    /// The frame at which `outdated` is due to be listed, and the wait after that.
    outdated_due: Option<(u64, u64)>,
    /// Files whose code fails when it runs a second time, edited or not.
    pub(super) unrepeatable: BTreeSet<String>,
    /// Files that callbacks have read, and that have changed since.
    pub(super) changed_files: BTreeSet<String>,
    /// Files that callbacks have missed, and that are there now.
    pub(super) supplied_files: BTreeSet<String>,
    /// What `on_start` was given for each language file and key.
    pub(super) texts_at_start: BTreeMap<(String, String), Option<String>>,
    changed_texts: Vec<RestartReason>,
    /// Code, the scene or the prompt has changed the game, which a replay would not repeat.
    pub has_been_changed: bool,
}

impl Unapplied {
    pub(super) fn seek_outdated(&mut self) {
        self.outdated_due = Some((0, FIRST_WAIT_FRAMES));
    }
}

/// A function, as the index of its file and its index in that.
type Place = (usize, usize);

/// Which function calls which, as far as names tell.
struct Calls {
    outlines: Vec<Rc<Outline>>,
    by_name: HashMap<String, Vec<Place>>,
}

impl Calls {
    fn new(outlines: Vec<Rc<Outline>>) -> Self {
        let mut by_name: HashMap<String, Vec<Place>> = HashMap::new();
        for (file, outline) in outlines.iter().enumerate() {
            for (index, Name { name, .. }) in outline.names.iter().enumerate() {
                if !name.is_empty() {
                    by_name.entry(name.clone()).or_default().push((file, index));
                }
            }
        }
        Self { outlines, by_name }
    }

    fn numbered(&self, number: usize) -> Option<Place> {
        self.outlines
            .iter()
            .enumerate()
            .find_map(|(file, outline)| {
                let index = number.checked_sub(outline.first_number)?;
                (index < outline.names.len()).then_some((file, index))
            })
    }

    fn reads(&self, (file, index): Place) -> Vec<Name> {
        self.outlines[file].chunk.prototypes[index].reads()
    }

    /// The functions that code in this file may mean by a name: the likeliest kind that there is.
    fn meant_by(&self, read: &Name, from: usize) -> Vec<Place> {
        let named = self.by_name.get(&read.name).map_or(&[][..], Vec::as_slice);
        let owner_of = |(file, index): Place| &self.outlines[file].names[index].owner;
        let is_file_of_owner = |(file, _): Place| {
            let stem = std::path::Path::new(&self.outlines[file].path).file_stem();
            stem.is_some_and(|stem| stem.eq_ignore_ascii_case(&read.owner))
        };
        let likelihoods: [&dyn Fn(Place) -> bool; 5] = [
            &|place| place.0 == from && *owner_of(place) == read.owner,
            &|place| !read.owner.is_empty() && *owner_of(place) == read.owner,
            &is_file_of_owner,
            &|place| place.0 == from && read.owner == "self",
            &|place| !["", "njin"].contains(&&*read.owner) && !owner_of(place).is_empty(),
        ];
        let kinds = likelihoods.iter().map(|is_likely| {
            let places = named.iter().copied().filter(|place| is_likely(*place));
            places.collect::<Vec<_>>()
        });
        kinds
            .into_iter()
            .find(|kind| !kind.is_empty())
            .unwrap_or_default()
    }

    fn reached_from(&self, class: &Class, callbacks: &[Callback]) -> BTreeSet<Place> {
        let numbers = callbacks.iter().filter_map(|which| class.number_of(*which));
        let mut waiting: Vec<Place> = numbers.filter_map(|number| self.numbered(number)).collect();
        let mut reached = BTreeSet::new();
        while let Some(place) = waiting.pop() {
            if reached.insert(place) {
                for read in self.reads(place) {
                    waiting.extend(self.meant_by(&read, place.0));
                }
            }
        }
        reached
    }

    /// The edits of code that only `on_start` runs, and of values that such code reads. `edits`
    /// holds the date of each edited value, by its name.
    fn start_changes(&self, class: &Rc<Class>, edits: &HashMap<String, usize>) -> Vec<StartChange> {
        use Callback::{FixedUpdate, Render, Start, Ui, Update};
        let in_frames = self.reached_from(class, &[FixedUpdate, Update, Render, Ui]);
        let mut changes = Vec::new();
        for place @ (file, index) in self.reached_from(class, &[Start]) {
            let reads = self.reads(place);
            let makes_objects = reads.iter().any(|read| read.name == "setmetatable");
            if in_frames.contains(&place) && !makes_objects {
                continue;
            }
            let outline = &self.outlines[file];
            let (prototype, lineage) = (&outline.chunk.prototypes[index], outline.lineages[index]);
            let mut add = |message, changed_at| {
                let place = SourceLine {
                    path: outline.path.clone(),
                    line: prototype.lines[0],
                };
                changes.push(StartChange {
                    class: class.clone(),
                    changed_at,
                    reason: RestartReason::new(message, Some(place)),
                });
            };
            if lineage.first_fingerprint != Some(prototype.fingerprint) {
                let name = &outline.names[index].name;
                add(tr!("restart-has-run", name = name), lineage.changed_at);
            }
            for Name { name, .. } in &reads {
                if let Some(changed_at) = edits.get(name) {
                    add(tr!("restart-value-was-read", name = name), *changed_at);
                }
            }
        }
        changes
    }
}

impl Runtime {
    /// After a reload.
    pub(super) fn find_unapplied(&self, lua: &Lua) -> mlua::Result<()> {
        let (mut outlines, mut edits, mut refused) = (Vec::new(), HashMap::new(), Vec::new());
        for file in sandbox::helpers(lua)?.get::<Vec<Table>>("files")? {
            outlines.extend(SharedOutline::in_table(&file.get("version")?));
            for (key, edit) in file.get::<HashMap<String, Table>>("edits")? {
                edits.insert(plain_name(&key).to_owned(), edit.get("at")?);
            }
            let path: String = file.get("path")?;
            for key in file.get::<BTreeMap<String, bool>>("refused")?.into_keys() {
                let message = match plain_name(&key) {
                    "" => tr!("restart-registered", path = &path),
                    name => tr!("restart-list-changed", name = name, path = &path),
                };
                refused.push(RestartReason::new(message, None));
            }
        }
        let calls = Calls::new(outlines);
        let mut classes: Vec<_> = self.scripts.borrow().classes.values().cloned().collect();
        classes.sort_by(|a, b| a.path.cmp(&b.path));

        let unapplied = &mut *self.unapplied.borrow_mut();
        let starts = classes
            .iter()
            .map(|class| calls.start_changes(class, &edits));
        unapplied.starts = starts.flatten().collect();
        unapplied.refused = refused;
        unapplied.changed_texts.clear();
        for ((language, key), text) in &unapplied.texts_at_start {
            if self.world.borrow_mut().assets.translate(language, key) != *text {
                let message = tr!("restart-value-was-read", name = key);
                (unapplied.changed_texts).push(RestartReason::new(message, None));
            }
        }
        Ok(())
    }

    fn list_outdated(&self, lua: &Lua) -> mlua::Result<Vec<RestartReason>> {
        lua.expire_registry_values();
        let mut reasons = Vec::new();
        for found in self.own_work::<Vec<Table>>(lua, "outdated_functions", ())? {
            let path: String = found.get("path")?;
            let place = found.get::<Option<usize>>("line")?.map(|line| SourceLine {
                path: path.clone(),
                line,
            });
            let message = match &place {
                None => tr!("restart-function-removed", path = path),
                Some(place) if found.get("is_waiting")? => {
                    tr!("restart-coroutine", place = place.to_string())
                }
                Some(place) => tr!("restart-function-outdated", place = place.to_string()),
            };
            reasons.push(RestartReason::new(message, place));
        }
        reasons.sort_by(|a, b| a.message.cmp(&b.message));
        Ok(reasons)
    }

    /// Why the game is not what a restart would make it.
    pub(in crate::stage) fn restart_reasons(&self, lua: &Lua) -> Vec<RestartReason> {
        let frame = self.world.borrow().clock.frame_count;
        let due = self.unapplied.borrow().outdated_due;
        if let Some((_, wait)) = due.filter(|(due, _)| *due <= frame && !self.is_in_lua.get()) {
            let outdated = self.list_outdated(lua).unwrap_or_default();
            sandbox::limit_memory(lua, 0);
            let unapplied = &mut *self.unapplied.borrow_mut();
            unapplied.outdated_due = (!outdated.is_empty()).then_some((frame + wait, wait * 2));
            unapplied.outdated = outdated;
        }

        let unapplied = self.unapplied.borrow();
        let instances = self.instances();
        let holds = |change: &&StartChange| {
            instances.iter().any(|instance| {
                let started_at = instance.started_at.get();
                Rc::ptr_eq(&instance.class, &change.class)
                    && started_at.is_some_and(|date| date < change.changed_at)
            })
        };
        let starts = unapplied.starts.iter().filter(holds);
        let supplied = unapplied.supplied_files.iter().map(|path| RestartReason {
            is_safe_to_replay: !unapplied.has_been_changed,
            ..RestartReason::new(tr!("restart-file-supplied", path = path), None)
        });
        let changed = (unapplied.changed_files.iter())
            .map(|path| RestartReason::new(tr!("restart-file-was-read", path = path), None));
        let unrepeatable = (unapplied.unrepeatable.iter())
            .map(|path| RestartReason::new(tr!("restart-unrepeatable", path = path), None));
        let listed = [
            &unapplied.refused,
            &unapplied.outdated,
            &unapplied.changed_texts,
        ];
        let mut said = BTreeSet::new();
        supplied
            .chain(starts.map(|change| change.reason.clone()))
            .chain(listed.into_iter().flatten().cloned())
            .chain(changed)
            .chain(unrepeatable)
            .filter(|reason| said.insert(reason.message.clone()))
            .take(MOST_REASONS)
            .collect()
    }
}

/// What the code calls the variable or global that `loading.lua` keeps under this key.
fn plain_name(key: &str) -> &str {
    let name = key.strip_prefix("_G.").unwrap_or(key);
    name.split(['#', '(']).next().unwrap_or(name)
}
