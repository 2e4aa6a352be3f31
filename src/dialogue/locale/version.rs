//! One dialogue in one language: its file as it was read, and the files that a change makes of it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ledger::Ledger;
use super::{comments, in_file};
use crate::dialogue::check::is_about_syntax;
use crate::dialogue::file::compiled::Compiled;
use crate::dialogue::file::editable::Editable;
use crate::dialogue::file::source::Script;
use crate::dialogue::file::{self, compiler};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::{Entry, Side};
use crate::dialogue::playback::saved;
use crate::dialogue::{COMPILED, export};
use crate::document::disk::{self, Fingerprint};
use crate::document::writing::{LinkedFile, Replacing};
use crate::document::{Model, ObjectId, Problem, Source, lines_path, side_path};
use crate::tr;

/// The content of a dialogue in either format.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one for each file")]
pub enum Body {
    Source(Script),
    Compiled(Compiled),
}

impl Body {
    fn parse(path: &Path, source: Source) -> Result<Self, Problem> {
        match disk::path_has_extension(path, &[COMPILED.extension]) {
            true => Compiled::parse(source).map(Self::Compiled),
            false => Script::parse(source).map(Self::Source),
        }
    }

    pub(super) fn outline(&self) -> Outline {
        match self {
            Self::Source(script) => script.outline(),
            Self::Compiled(compiled) => compiled.outline(),
        }
    }

    pub(super) fn text(&self) -> Result<String, Problem> {
        match self {
            Self::Source(script) => script.write(),
            Self::Compiled(compiled) => compiled.write(),
        }
    }

    /// While there is one, the outline lacks whatever could not be read.
    pub(super) fn syntax_error(&self) -> Option<Problem> {
        let Self::Source(script) = self else {
            return None;
        };
        if compiler::has_sound_syntax(script.text()) {
            return None;
        }
        let problems = compiler::problems(script.text());
        problems.into_iter().find(is_about_syntax)
    }

    fn json(&self) -> Option<String> {
        match self {
            Self::Source(script) => compiler::export(script.text()).json,
            Self::Compiled(_) => None,
        }
    }

    /// Makes it say what `new` says, and leaves all other bytes alone. A declaration that it
    /// already has keeps its id in `new`. Cues that are new to it are written as `source` has them.
    fn revised(&self, new: &Outline, source: Option<&Self>) -> Option<Self> {
        Some(match self {
            Self::Source(old) => {
                let mut script = revised(old, new)?;
                match source {
                    Some(Self::Source(source)) => script.spell_cues_like(&[old, source]),
                    Some(Self::Compiled(_)) | None => script.spell_cues_like(&[old]),
                }
                comments::write(&mut script, new);
                Self::Source(script)
            }
            Self::Compiled(compiled) => Self::Compiled(revised(compiled, new)?),
        })
    }
}

fn revised<M: Editable>(content: &M, new: &Outline) -> Option<M> {
    let old = content.outline();
    let old_nodes = HashMap::<_, _>::from_iter(old.nodes.iter().map(|node| (node.id, node)));
    let old_definitions =
        HashMap::<_, _>::from_iter(old.definitions.iter().map(|found| (found.id, found)));
    let mut edits = Vec::new();
    for new in &new.definitions {
        if let Some(old) = old_definitions.get(&new.id).filter(|old| **old != new) {
            edits.push(content.revise_definition(old, new)?);
        }
    }
    for new in &new.nodes {
        if let Some(old) = old_nodes.get(&new.id).filter(|old| **old != new) {
            edits.push(
                content
                    .revise_node(old, new)
                    .or_else(|| content.replace_node(new))?,
            );
        }
    }
    let mut content = content.clone();
    content.apply(M::join(edits));

    let mut removed = HashSet::<ObjectId>::from_iter(old_nodes.keys().copied());
    removed.extend(old_definitions.keys());
    for declaration in super::signs::declarations(new) {
        removed.remove(&declaration.id());
    }
    content.apply(content.remove_declarations(&removed)?);
    for added in (new.definitions.iter()).filter(|new| !old_definitions.contains_key(&new.id)) {
        content.apply(content.add_definition(added)?);
    }
    let mut added = Vec::new();
    for node in &new.nodes {
        if !old_nodes.contains_key(&node.id) {
            added.push(&**node);
        } else if !added.is_empty() {
            content.apply(content.add_nodes_before(&std::mem::take(&mut added), node.id)?);
        }
    }
    if !added.is_empty() {
        content.apply(content.add_nodes(&added)?);
    }
    Some(content)
}

/// A file that may be written, with what it held when it was read.
#[derive(Clone)]
struct Seen {
    path: PathBuf,
    /// `None` if there was no such file.
    fingerprint: Option<Fingerprint>,
}

impl Seen {
    fn read(path: PathBuf) -> Result<(Self, Option<Vec<u8>>), String> {
        let bytes = path.exists().then(|| disk::read_bytes(&path)).transpose();
        let bytes = bytes.map_err(|problem| in_file(&path, problem))?;
        let fingerprint = bytes.as_deref().map(Fingerprint::of);
        Ok((Self { path, fingerprint }, bytes))
    }

    fn require_unchanged(&self) -> Result<(), String> {
        let (now, _) = Self::read(self.path.clone())?;
        (now.fingerprint == self.fingerprint)
            .then_some(())
            .ok_or_else(|| in_file(&self.path, tr!("save-changed-on-disk")))
    }

    /// Gives `None` if the file holds these bytes already.
    fn holding(&self, bytes: Vec<u8>) -> Option<LinkedFile> {
        (self.fingerprint != Some(Fingerprint::of(&bytes))).then(|| LinkedFile {
            path: self.path.clone(),
            bytes,
            replacing: (self.fingerprint).map_or(Replacing::Nothing, Replacing::Unchanged),
            is_document: false,
        })
    }
}

#[derive(Clone)]
pub(super) struct Version {
    /// `None` if there is no such file.
    pub body: Option<Body>,
    pub outline: Arc<Outline>,
    /// `None` if it cannot be read, in which case it is never written.
    pub side: Option<Side>,
    pub ledger: Ledger,
    file: Seen,
    side_file: Seen,
    ledger_file: Seen,
}

/// What a translation's files take from the source, beyond its lines.
pub(super) struct Lead<'a> {
    pub source: &'a Version,
    /// The entry nodes of the source's file, where it is open and may have others by now.
    pub former_entries: &'a HashSet<String>,
}

impl Lead<'_> {
    /// What gives a translation the source's entry nodes. It keeps those that only it has.
    fn entry_marks(&self, side: &Side, outline: &Outline) -> Vec<Entry> {
        let wanted = self.source.entry_names();
        let marks = outline.nodes.iter().filter_map(|node| {
            let was_entry = side.is_entry(node.id);
            let is_entry = wanted.contains(&node.name)
                || was_entry && !self.former_entries.contains(&node.name);
            (is_entry != was_entry).then_some(Entry::EntryNode(node.id, is_entry))
        });
        marks.collect()
    }
}

impl Version {
    /// Nothing is read that is outside `root`.
    pub fn read(root: &Path, path: &Path) -> Result<Self, String> {
        let read = |path: PathBuf| {
            disk::require_within(root, &path).map_err(|problem| in_file(&path, problem))?;
            Seen::read(path)
        };
        let (file, bytes) = read(path.to_owned())?;
        let (side_file, side) = read(side_path(path))?;
        let (ledger_file, ledger) = read(lines_path(path))?;
        let body = bytes.map(|bytes| Body::parse(path, Source::from_bytes(bytes)?));
        let body = body.transpose().map_err(|problem| in_file(path, problem))?;
        let outline = body.as_ref().map(Body::outline).unwrap_or_default();
        let side = side.map_or(Some(Side::default()), |bytes| {
            file::side::read(&bytes, &outline).ok()
        });
        let ledger = match (ledger, &side) {
            _ if body.is_none() => Ledger::default(),
            (Some(bytes), _) => Ledger::parse(&bytes).map_err(|error| {
                let cause = error.to_string();
                in_file(
                    &ledger_file.path,
                    tr!("locale-ids-unreadable", cause = cause),
                )
            })?,
            (None, Some(side)) => Ledger::from_side(side, &outline),
            (None, None) => Ledger::default(),
        };
        Ok(Self {
            body,
            outline: outline.into(),
            side,
            ledger,
            file,
            side_file,
            ledger_file,
        })
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.fingerprint.is_some()
    }

    pub(crate) fn has_ledger(&self) -> bool {
        self.ledger_file.fingerprint.is_some()
    }

    /// Refuses if the dialogue has changed since it was read.
    pub(crate) fn require_unchanged(&self) -> Result<(), String> {
        self.file.require_unchanged()
    }

    pub(crate) fn entry_names(&self) -> HashSet<String> {
        let is_entry = |node| self.side.as_ref().is_some_and(|side| side.is_entry(node));
        let entries = self.outline.nodes.iter().filter(|node| is_entry(node.id));
        entries.map(|node| node.name.clone()).collect()
    }

    fn is_compiled_on_save(&self) -> bool {
        self.side.as_ref().is_some_and(|side| side.export.on_save)
    }

    pub(crate) fn with_body(&mut self, body: Body) {
        self.outline = body.outline().into();
        self.body = Some(body);
    }

    pub(crate) fn ledger_file(&self, ledger: &Ledger) -> Result<Option<LinkedFile>, String> {
        Ok(self.ledger_file.holding(ledger.to_bytes()?))
    }

    /// The side file once the dialogue says `outline`, if that has to change.
    fn side_file_for(&self, outline: &Outline, lead: Option<&Lead>) -> Option<LinkedFile> {
        let mut side = self.side.clone()?;
        let before = file::side::write(&side, &self.outline).filter(|_| self.has_file());
        let mut entries = saved::following(&side.playthroughs, None, &self.outline, outline);
        entries.extend(
            lead.into_iter()
                .flat_map(|lead| lead.entry_marks(&side, outline)),
        );
        for entry in entries {
            entry.apply(&mut side);
        }
        let after = file::side::write(&side, outline);
        if after == before {
            return None;
        }
        self.side_file.holding(after.or_else(file::side::blank)?)
    }

    /// The files that change if the dialogue is to say `new`: itself, its side file and, if it or
    /// its source is compiled on saving and nobody has edited that, its `.mortared`.
    pub(crate) fn files_saying(
        &self,
        new: &Outline,
        lead: Option<&Lead>,
    ) -> Result<Vec<LinkedFile>, String> {
        let is_same =
            new.nodes == self.outline.nodes && new.definitions == self.outline.definitions;
        let Some(old) = self.body.as_ref().filter(|_| !is_same || !self.has_file()) else {
            return Ok(Vec::from_iter(self.side_file_for(&self.outline, lead)));
        };
        let source = lead.map(|lead| lead.source);
        let body = old
            .revised(new, source.and_then(|source| source.body.as_ref()))
            .ok_or_else(|| in_file(self.path(), tr!("locale-not-rewritten")))?;
        let text = body
            .text()
            .map_err(|problem| in_file(self.path(), problem))?;
        let document = self.file.holding(text.into_bytes());
        let mut files = Vec::from_iter(document.map(|file| LinkedFile {
            is_document: true,
            ..file
        }));
        files.extend(self.side_file_for(&body.outline(), lead));
        if (self.is_compiled_on_save() || source.is_some_and(Self::is_compiled_on_save))
            && let Some(json) = body.json()
            && let path = export::path_beside(self.path())
            && !path.is_symlink()
            && let Ok((compiled, bytes)) = Seen::read(path)
        {
            let is_own_output = |json: String| export::holds(&compiled.path, json.as_bytes());
            if bytes.is_none() || old.json().is_some_and(is_own_output) {
                files.extend(compiled.holding(json.into_bytes()));
            }
        }
        Ok(files)
    }
}
