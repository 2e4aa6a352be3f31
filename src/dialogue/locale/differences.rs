//! Where a translation differs from its source in more than words and the positions of cues.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::xxh3_64;

use super::identity::gaps;
use super::ledger::Kept;
use super::lines::{Lines, Said};
use super::merge;
use super::renames::{Renames, subject_of};
use super::signs::declarations;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::{Cue, Definition, Node, Outline};
use crate::dialogue::model::translating::Subject;
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;
use crate::tr;

/// A message quotes this many lines of each side.
const MAX_QUOTED: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub subject: Subject,
    /// The lines of Mortar that only the translation has, and those that it would get from the
    /// source.
    pub local: Vec<String>,
    pub source: Vec<String>,
    pub is_kept: bool,
    /// The declaration in the translation, if it has one.
    pub(super) declaration: Option<ObjectId>,
    pub(super) fingerprint: String,
}

impl Difference {
    pub(super) fn of_missing_file() -> Self {
        Self {
            subject: Subject::WholeFile,
            local: Vec::new(),
            source: Vec::new(),
            is_kept: false,
            declaration: None,
            fingerprint: String::new(),
        }
    }

    pub(super) fn as_kept(&self) -> Kept {
        Kept {
            subject: self.subject.clone(),
            fingerprint: self.fingerprint.clone(),
        }
    }

    pub fn name(&self) -> String {
        match &self.subject {
            Subject::WholeFile => tr!("locale-whole-file"),
            Subject::Node(name) | Subject::Definition(name) => name.clone(),
        }
    }

    /// One sentence about the translation into `locale`.
    pub fn message(&self, locale: &str, source: &str) -> String {
        let quoted = |lines: &[String]| {
            let more = if lines.len() > MAX_QUOTED { " …" } else { "" };
            let joined = lines[..lines.len().min(MAX_QUOTED)].join("; ");
            // A line that opens a block or a list is no statement of its own.
            joined.replace("{; ", "{ ").replace("[; ", "[ ") + more
        };
        let key = match (self.declaration, &self.local[..], &self.source[..]) {
            _ if self.subject == Subject::WholeFile => "locale-differs-no-file",
            (None, ..) => "locale-differs-undeclared",
            (_, [], _) => "locale-differs-lacks",
            (_, _, []) => "locale-differs-adds",
            (_, local, source) if local == source => "locale-differs-order",
            _ => "locale-differs-instead",
        };
        tr!(
            key,
            name = self.name(),
            locale = locale,
            source = source,
            local = quoted(&self.local),
            wanted = quoted(&self.source)
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Declared<'a> {
    Node(&'a Node),
    Definition(&'a Definition),
}

fn by_id(outline: &Outline) -> HashMap<ObjectId, Declared<'_>> {
    let nodes = (outline.nodes.iter()).map(|node| (node.id, Declared::Node(node)));
    let definitions = outline.definitions.iter();
    (nodes.chain(definitions.map(|found| (found.id, Declared::Definition(found))))).collect()
}

/// A line of Mortar at a time, without what is only layout.
fn printed(declared: Option<&Declared>) -> Vec<String> {
    let text = match declared {
        Some(Declared::Node(node)) => Printed::node(node).text,
        Some(Declared::Definition(definition)) => Printed::definition(definition).text,
        None => String::new(),
    };
    let bare = |line: &str| line.trim().trim_end_matches(',').to_owned();
    text.lines().map(bare).collect()
}

/// The lines that only the first has, and those that only the second has.
fn unshared(local: &[String], source: &[String]) -> [Vec<String>; 2] {
    let gaps = gaps(local, source, |_, _| {});
    let only_own = gaps.iter().flat_map(|gap| &gap.old).map(|&at| &local[at]);
    let only_source = gaps.iter().flat_map(|gap| &gap.new).map(|&at| &source[at]);
    [only_own.cloned().collect(), only_source.cloned().collect()]
}

/// With each line's id for its words and all cues at the start, so that translating changes
/// nothing.
fn skeleton(lines: &Lines) -> Lines {
    let at_start = |cue: &Cue| Cue {
        index: cue.index.and(Some(0.0)),
        ..cue.clone()
    };
    let words = lines.all.iter().map(|line| {
        let wording = Wording::plain(&line.id);
        let cues = line.cues.iter().map(at_start).collect();
        (line.spot(), Said { wording, cues })
    });
    lines.saying(&words.collect())
}

/// In the order of the source, and then what only the translation declares.
pub(super) fn between(source: &Lines, local: &Lines, kept: &[Kept]) -> Vec<Difference> {
    let renames = Renames::default().with_those_told_by_lines(local, source);
    let renamed = renames.applied_to(local);
    let aligned = merge::in_line(source, &renamed, &|_| true);
    let [as_it_is, as_renamed, in_line] =
        [local, &renamed, &aligned].map(|lines| by_id(&lines.outline));
    let mut subjects = Vec::new();
    let mut old_names = BTreeMap::new();
    let is_extra = |id: ObjectId| !in_line.contains_key(&id);
    let extra = declarations(&local.outline).filter(|found| is_extra(found.id()));
    for declaration in declarations(&local.outline) {
        old_names.insert(declaration.id(), declaration.declares());
    }
    for declaration in declarations(&aligned.outline).chain(extra) {
        let (id, symbol) = (declaration.id(), declaration.declares());
        let is_renamed = old_names.get(&id).is_some_and(|old| *old != symbol);
        if is_renamed || as_renamed.get(&id) != in_line.get(&id) {
            subjects.push((id, subject_of(&symbol), is_renamed));
        }
    }
    if subjects.is_empty() {
        return Vec::new();
    }
    let skeletons = [&renamed, &aligned].map(skeleton);
    let [own_skeleton, source_skeleton] = [0, 1].map(|side| by_id(&skeletons[side].outline));
    let differences = subjects
        .into_iter()
        .filter_map(|(id, subject, is_renamed)| {
            let shown = if is_renamed { &as_it_is } else { &as_renamed };
            let [local, source] = unshared(&printed(shown.get(&id)), &printed(in_line.get(&id)));
            let bare = unshared(
                &printed(own_skeleton.get(&id)),
                &printed(source_skeleton.get(&id)),
            );
            let hash = xxh3_64(format!("{is_renamed}{bare:?}").as_bytes());
            let mut difference = Difference {
                subject,
                local,
                source,
                is_kept: false,
                declaration: as_it_is.contains_key(&id).then_some(id),
                fingerprint: format!("{hash:016x}"),
            };
            difference.is_kept = kept.contains(&difference.as_kept());
            let is_seen = !(difference.local.is_empty() && difference.source.is_empty());
            is_seen.then_some(difference)
        });
    differences.collect()
}
