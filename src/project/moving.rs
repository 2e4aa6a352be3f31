//! Renames or moves a file or a folder, with the references to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::asset_references::Syntax;
use super::foreign::is_foreign;
use super::listing::{Listing, cut_warning};
use super::plan::{Drafts, Plan};
use super::references::{self, Base};
use super::{is_document, list};
use crate::dialogue::SOURCE;
use crate::dialogue::export::path_beside;
use crate::dialogue::locale::{self, language_folder};
use crate::document::abilities::visit_source;
use crate::document::aside::patiently;
use crate::document::job::Cancellation;
use crate::document::project::{Project, is_project_file};
use crate::document::{disk, side_paths};
use crate::stage::asset_root_of;
use crate::tr;

#[derive(Clone)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Move {
    /// Why it cannot be made.
    pub fn refusal(&self) -> Option<String> {
        // Where letter case means nothing, the new spelling of a name exists already.
        let is_respelt = self.to != self.from
            && !self.to.is_symlink()
            && disk::resolve(&self.to) == disk::resolve(&self.from);
        if (side_paths(&self.to).iter())
            .chain([&self.to])
            .any(|path| path.symlink_metadata().is_ok())
            && !is_respelt
        {
            return Some(tr!("files-name-taken"));
        }
        self.to
            .starts_with(&self.from)
            .then(|| tr!("files-into-itself"))
    }

    pub fn applied_to(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.from)
            .map_or(path.to_owned(), |below| {
                self.to.iter().chain(below).collect()
            })
    }

    /// Within the folder of a dialogue's source language, the other languages follow, since their
    /// files are paired by their paths.
    fn with_translations(&self) -> Result<Moves, String> {
        let mut moves = vec![self.clone()];
        if let Some(folder) = language_folder(&self.from)
            && let Ok(from) = self.from.strip_prefix(folder)
            && let Ok(to) = self.to.strip_prefix(folder)
            && let languages = locale::Project::around(&self.from)
            && languages.own_index() == 0
            && !languages.files().is_empty()
        {
            for locale in &languages.locales[1..] {
                let [from, to] = [from, to].map(|path| folder.with_file_name(locale).join(path));
                let following = Self { from, to };
                if !following.from.exists() {
                    continue;
                }
                if let Some(cause) = following.refusal() {
                    return Err(tr!(
                        "files-language-refused",
                        locale = locale,
                        cause = cause
                    ));
                }
                moves.push(following);
            }
        }
        Ok(Moves(moves))
    }

    /// Each old and new path: of the file, of Trowel's own files about it, and of what was compiled
    /// from it.
    fn renames(&self) -> Vec<(PathBuf, PathBuf)> {
        let mut renames = vec![(self.from.clone(), self.to.clone())];
        let sides = side_paths(&self.from).into_iter().zip(side_paths(&self.to));
        renames.extend(sides.filter(|(from, _)| from.exists()));
        if [&self.from, &self.to].map(|path| disk::path_has_extension(path, &[SOURCE.extension]))
            == [true; 2]
        {
            let (from, to) = (path_beside(&self.from), path_beside(&self.to));
            let is_free = to.symlink_metadata().is_err();
            renames.extend((from.is_file() && is_free).then_some((from, to)));
        }
        renames
    }

    /// Moves the file with all that belongs to it, or nothing. It replaces nothing.
    pub fn make(&self) -> io::Result<Moves> {
        self.refusal()
            .map_or(Ok(()), |refusal| Err(io::Error::other(refusal)))?;
        let moves = self.with_translations().map_err(io::Error::other)?;
        for Self { to, .. } in &moves.0 {
            to.parent().map(fs::create_dir_all).transpose()?;
        }
        let renames = Vec::from_iter(moves.0.iter().flat_map(Self::renames));
        for (done, (from, to)) in renames.iter().enumerate() {
            patiently(|| fs::rename(from, to)).inspect_err(|_| {
                for (from, to) in &renames[..done] {
                    drop(patiently(|| fs::rename(to, from)));
                }
            })?;
        }
        Ok(moves)
    }

    /// A word that every reference to it holds. A folder and an `init.lua` have none.
    fn telling_word(&self) -> Option<&[u8]> {
        let stem = self.from.file_stem()?.as_encoded_bytes();
        // A quote may be escaped where the name is written.
        let word = stem.split(|byte| b"'\"".contains(byte)).next()?;
        (self.from.is_file() && !self.from.ends_with("init.lua")).then_some(word)
    }
}

/// Moves that take effect together, such as a dialogue's in each of its languages, or those of
/// two levels that swap names.
#[derive(Clone)]
pub struct Moves(pub Vec<Move>);

impl Moves {
    /// The changes keep the paths that their files have before the move. It is refused if the
    /// project is too large for all of its references to be found.
    pub fn plan(
        &self,
        project: &Project,
        mut drafts: Drafts,
        cancellation: &Cancellation,
    ) -> Result<Plan, String> {
        let listing = list(project);
        if listing.is_cut {
            return Err(tr!("files-rename-unlisted", cause = cut_warning()));
        }
        let mut moves = Self(Vec::new());
        for one in &self.0 {
            moves.0.extend(one.with_translations()?.0);
        }
        let mut plan = Plan::default();
        plan.remarks.extend(
            listing
                .gaps
                .iter()
                .map(|gap| (project.root.clone(), gap.clone())),
        );
        let referrers = listing
            .files
            .iter()
            .filter(|path| is_document(path) || Syntax::of(path).is_some());
        let words: Option<Vec<&[u8]>> = moves.0.iter().map(Move::telling_word).collect();
        for path in referrers.take_while(|_| !cancellation.is_requested()) {
            moves.plan_file(path, words.as_deref(), &listing, &mut drafts, &mut plan);
        }
        Ok(plan)
    }

    /// Makes all of them or none. Gives what each single step moved, in order.
    pub fn make(&self) -> Result<Vec<Self>, String> {
        let steps = self.in_turn();
        let mut made = Vec::new();
        for (done, step) in steps.iter().enumerate() {
            made.push(step.make().map_err(|error| {
                for Move { from, to } in steps[..done].iter().rev().cloned() {
                    drop(Move { from: to, to: from }.make());
                }
                format!("{}: {error}", disk::file_name(&step.from))
            })?);
        }
        Ok(made)
    }

    /// Ordered so that each finds its new name free. In a circle, one file first steps aside.
    fn in_turn(&self) -> Vec<Move> {
        let mut left = BTreeMap::from_iter(self.0.iter().map(|one| (&one.from, one)));
        let mut steps = Vec::new();
        while let Some((start, first)) = left.pop_first() {
            let mut chain = vec![first.clone()];
            let mut end = &first.to;
            while let Some(next) = left.remove(end) {
                chain.push(next.clone());
                end = &next.to;
            }
            if end == start && chain.len() > 1 {
                // It keeps its extension, so that after a crash it is still found.
                let aside = (start.with_extension("moving"))
                    .with_added_extension(start.extension().unwrap_or_default());
                steps.push(Move {
                    from: std::mem::replace(&mut chain[0].from, aside.clone()),
                    to: aside,
                });
            }
            steps.extend(chain.into_iter().rev());
        }
        steps
    }

    fn moving(&self, path: &Path) -> Option<&Move> {
        self.0.iter().find(|one| path.starts_with(&one.from))
    }

    pub fn applied_to(&self, path: &Path) -> PathBuf {
        self.moving(path)
            .map_or_else(|| path.to_owned(), |one| one.applied_to(path))
    }

    /// The codes of the languages that followed.
    pub(crate) fn languages(&self) -> Vec<String> {
        let folders = self.0[1..].iter().map(|one| language_folder(&one.from));
        folders.flatten().map(disk::file_name).collect()
    }

    fn plan_file(
        &self,
        path: &Path,
        words: Option<&[&[u8]]>,
        listing: &Listing,
        drafts: &mut Drafts,
        plan: &mut Plan,
    ) {
        let bytes = disk::read_bytes(path);
        let is_asset =
            !is_document(path) || bytes.as_ref().is_ok_and(|bytes| is_foreign(path, bytes));
        let has_draft = drafts.contains_key(path);
        // Most documents need not be parsed: they hold none of the names, even as JSON's escapes,
        // and they stay in their folder.
        let is_unconcerned = |(bytes, words): (&Vec<u8>, &[&[u8]])| {
            let holds = |word: &[u8]| memchr::memmem::find(bytes, word).is_some();
            let leaves = |one: &Move| one.from == path && one.from.parent() != one.to.parent();
            !holds(b"\\u") && !words.iter().any(|word| holds(word)) && !self.0.iter().any(leaves)
        };
        if !is_asset && !has_draft && bytes.as_ref().ok().zip(words).is_some_and(is_unconcerned) {
            return;
        }
        let mut referrer = Referrer::new(self, path, listing);
        let is_text_tab = is_asset && drafts.get(path).is_some_and(|draft| draft.is_text());
        match (bytes, Syntax::of(path)) {
            // A tab of plain text does not know how its kind of file spells the names of others.
            (_, Some(syntax)) if is_text_tab => plan.rewrite(path, drafts, |document, changes| {
                Ok(visit_source(document, &mut |text| {
                    *text = syntax.in_text(text, &mut |base, name| {
                        referrer.follow(base, name, changes);
                    });
                }))
            }),
            _ if has_draft || !is_asset => plan.rewrite(path, drafts, |document, changes| {
                // The older chart formats name no files. An import has its names from an info file,
                // which follows itself.
                if document.imported_as().is_some() {
                    return Ok(document);
                }
                Ok(references::visit(document, &mut |base, name| {
                    referrer.follow(base, name, changes);
                }))
            }),
            (Ok(bytes), Some(syntax)) => {
                plan.rewrite_asset(path, &bytes, syntax, |base, name, changes| {
                    referrer.follow(base, name, changes);
                });
            }
            (Err(problem), _) => plan.remarks.push((path.to_owned(), problem.to_string())),
            (Ok(_), None) => {}
        }
        referrer.out_of_reach.dedup();
        for name in referrer.out_of_reach {
            plan.remarks
                .push((path.to_owned(), tr!("files-out-of-reach", name = name)));
        }
    }
}

/// One file that may name others, as it stands before and after a move.
struct Referrer<'a> {
    moving: &'a Moves,
    listing: &'a Listing,
    path: &'a Path,
    asset_root: PathBuf,
    new_path: PathBuf,
    new_asset_root: PathBuf,
    /// The names of files that it has no way to name afterwards.
    out_of_reach: Vec<String>,
}

impl<'a> Referrer<'a> {
    fn new(moving: &'a Moves, path: &'a Path, listing: &'a Listing) -> Self {
        let asset_root = asset_root_of(path);
        let new_path = moving.applied_to(path);
        let new_asset_root = if Project::around(path).is_some() {
            moving.applied_to(&asset_root)
        } else {
            asset_root_of(&new_path)
        };
        Self {
            moving,
            listing,
            path,
            asset_root,
            new_path,
            new_asset_root,
            out_of_reach: Vec::new(),
        }
    }

    fn exists(&self, named: &Path) -> bool {
        // An ignored file is not listed, and may be named and moved all the same.
        let is_in_project = || {
            named
                .ancestors()
                .any(|above| self.listing.folders.contains(above))
        };
        // Only a project file names folders. Elsewhere a word such as "art" is just a word.
        let may_be_folder = is_project_file(self.path) && self.moving.moving(named).is_some();
        self.listing.files.contains(named)
            || is_in_project() && named.is_file()
            || may_be_folder && named.is_dir()
    }

    fn will_exist(&self, named: &Path) -> bool {
        let back = self.moving.0.iter().map(|one| Move {
            from: one.to.clone(),
            to: one.from.clone(),
        });
        let back = Moves(back.collect());
        let is_vacated = self.moving.moving(named).is_some() && back.moving(named).is_none();
        !is_vacated && self.exists(&back.applied_to(named))
    }

    /// Makes `name` lead after the move to the file that it leads to now.
    fn follow(&mut self, base: Base, name: &mut String, changes: &mut Vec<[String; 2]>) {
        let Some(named) = references::resolve(
            base,
            name,
            self.path,
            |file| self.exists(file),
            &self.asset_root,
        ) else {
            return;
        };
        let target = self.moving.applied_to(&named);
        let afterwards = references::resolve(
            base,
            name,
            &self.new_path,
            |file| self.will_exist(file),
            &self.new_asset_root,
        );
        if afterwards.as_ref() == Some(&target) {
            return;
        }
        match references::name_for(base, &target, &self.new_path, &self.new_asset_root) {
            Some(new) => changes.push([std::mem::replace(name, new.clone()), new]),
            None => self.out_of_reach.push(name.clone()),
        }
    }
}

/// Sends the file and its side files to the trash.
pub(crate) fn send_to_trash(path: &Path) -> Result<(), String> {
    let all = Vec::from_iter(side_paths(path).into_iter().chain([path.to_owned()]));
    #[cfg_attr(not(target_os = "macos"), expect(unused_mut))]
    let mut trash = trash::TrashContext::new();
    // The other way is to script Finder, for which macOS would ask the user's permission.
    #[cfg(target_os = "macos")]
    trash::macos::TrashContextExtMacos::set_delete_method(
        &mut trash,
        trash::macos::DeleteMethod::NsFileManager,
    );
    trash
        .delete_all(all.iter().filter(|file| file.symlink_metadata().is_ok()))
        .map_err(|error| error.to_string())
}
