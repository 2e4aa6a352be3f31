//! The problems of a project, file by file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::foreign::open_found;
use super::listing::{Listing, cut_warning};
use crate::dialogue::locale::language_folder;
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::project::Project;
use crate::document::stillness::Stillness;
use crate::document::{AnyDocument, Place, Problem, disk, job};
use crate::level::model::rules::Rules;
use crate::script::LUA;
use crate::{formats, tr};

pub(crate) fn of_document(document: &dyn AnyDocument, path: &Path) -> Vec<Problem> {
    document
        .side_problem()
        .cloned()
        .into_iter()
        .chain(document.snapshot().problems_alone(path))
        .collect()
}

/// The problems of each file, found on all cores. `None` for one that is no document of ours, and
/// `Err` for one that cannot be read.
pub(crate) fn of_files(
    files: &[&PathBuf],
    stillness: &Stillness,
) -> Vec<Option<Result<Vec<Problem>, Problem>>> {
    let is_script = |&index: &usize| disk::path_has_extension(files[index], &[LUA.extension]);
    let (scripts, others): (Vec<usize>, Vec<usize>) = (0..files.len()).partition(is_script);
    // The check of any script waits until all have been read and solved together. So one begins with
    // that, and the other cores have the other files meanwhile.
    let (first, later) = scripts.split_at(scripts.len().min(1));
    let order = [first, &others[..], later].concat();
    let mut results = job::map_on_all_cores(&order, |&index| {
        let path = files[index];
        let check = || {
            let opened = open_found(path).transpose()?;
            Some(opened.map(|opened| of_document(&*opened.document, path)))
        };
        (index, stillness.assume(check))
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The folder and the code of a dialogue's language, if that folder is inside the project.
pub(crate) fn language_of<'a>(project: &Project, path: &'a Path) -> Option<(&'a Path, &'a str)> {
    let is_dialogue =
        formats::with_extension_of(path).any(|format| [&SOURCE, &COMPILED].contains(&format));
    let folder =
        language_folder(path).filter(|folder| is_dialogue && !project.root.starts_with(folder))?;
    Some((folder, folder.file_name()?.to_str()?))
}

/// What no one file can see. They belong to the project file.
pub(crate) fn of_whole(project: &Project, listing: &Listing) -> Vec<Problem> {
    let settings = &project.settings;
    let error = |code, message| Problem::error(code, Place::WholeFile, message);
    let mut problems = Vec::from_iter(
        listing
            .gaps
            .iter()
            .map(|gap| error("file-unreadable", gap.clone())),
    );
    if listing.is_cut {
        problems.push(error("project-too-many-files", cut_warning()));
    }
    if let Err(cause) = Rules::from_settings(&settings.rules) {
        problems.push(error(
            "project-bad-value",
            tr!("project-bad-value", path = "rules", cause = cause),
        ));
    }
    problems.extend(super::export::chart_format(project).err());

    let in_languages = listing.files.iter().filter_map(|path| {
        let (folder, name) = language_of(project, path)
            .filter(|(_, name)| settings.locales.iter().any(|locale| locale == name))?;
        Some((
            folder.parent()?,
            path.strip_prefix(folder).ok()?.with_extension(""),
            name,
        ))
    });
    let present: BTreeSet<(&Path, PathBuf, &str)> = in_languages.collect();
    let dialogues: BTreeSet<_> = present
        .iter()
        .map(|(above, file, _)| (*above, file))
        .collect();
    for (locale, (above, file)) in settings
        .locales
        .iter()
        .flat_map(|locale| dialogues.iter().map(move |both| (locale, both)))
    {
        if !present.contains(&(above, (*file).clone(), locale)) {
            let path = project.name_of(
                &above
                    .join(locale)
                    .join(file)
                    .with_added_extension(SOURCE.extension),
            );
            problems.push(error(
                "project-missing-file",
                tr!("project-missing-translation", path = path),
            ));
        }
    }
    problems
}
