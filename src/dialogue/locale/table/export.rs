//! Writing the table.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::workbook::{self, Purpose};
use super::{
    CHECK, CONTEXT, EXTENSIONS, FILE, ID, Import, NOTES, PLACE, STATE, UNGUARDED, Watch, file_name,
    fingerprint, fingerprint_of_notes, heading, text,
};
use crate::dialogue::locale::lines::{Kind, Line, cast_of};
use crate::dialogue::locale::{Project, State, Story, in_file, write};
use crate::dialogue::model::speakers::Cast;
use crate::dialogue::model::translating::Notes;
use crate::document::disk;
use crate::document::writing::{Batch, LinkedFile, Replacing};
use crate::tr;

pub struct Export<'a> {
    pub table: &'a Path,
    /// The language for the first column. It becomes the source if none has been named.
    pub first: Option<&'a str>,
    /// Whether the user has agreed to replace whatever the file holds.
    pub may_replace: bool,
}

/// Writes the table of all files, and the ids of their lines beside them. Returns the number of
/// lines.
pub fn export(
    project: &Project,
    wanted: &Export,
    batch: Batch,
    watch: &Watch,
) -> Result<usize, String> {
    let path = wanted.table;
    if !disk::path_has_extension(path, &EXTENSIONS) {
        return Err(in_file(path, tr!("locale-table-extension")));
    }
    let mut project = project.clone();
    let mut first = 0;
    if let Some(locale) = wanted.first {
        project.suggest_source(locale);
        let unknown = || {
            tr!(
                "locale-unknown-language",
                name = locale,
                all = project.locales.join(", ")
            )
        };
        first = project.index_of(locale).ok_or_else(unknown)?;
    }
    let mut stories = Vec::new();
    let all = project.files();
    // Each file is read and then laid out, and last the table is written.
    let steps = 2 * all.len() + 1;
    for file in all {
        watch.reach(stories.len(), steps)?;
        let story = Story::read(&project, &file)?;
        stories.push((file, story));
    }
    // Notes that were written into the old table go on into the new one.
    let is_there = path.metadata().is_ok_and(|file| file.len() > 0);
    let unseen = Watch {
        cancellation: watch.cancellation.clone(),
        ..Watch::default()
    };
    match is_there.then(|| Import::plan(&project, path, &unseen)) {
        Some(Ok(old)) if wanted.may_replace || old.offers.is_empty() => {
            old.give_notes_to(&mut stories);
        }
        Some(Ok(old)) => {
            return Err(in_file(
                path,
                tr!("locale-table-not-imported", count = old.offers.len()),
            ));
        }
        Some(Err(_)) if !wanted.may_replace => {
            return Err(tr!("cli-unrelated", file = path.display().to_string()));
        }
        Some(Err(_)) | None => {}
    }

    let mut order = Vec::from_iter(0..project.locales.len());
    order[..=first].rotate_right(1);
    let layout = Layout::new(&project, order, &stories);
    let (headings, purposes): (Vec<String>, Vec<Purpose>) = layout.columns().into_iter().unzip();
    let mut rows = vec![headings];
    let mut files = Vec::from_iter(project.pinning()?);
    for (index, (file, story)) in stories.iter().enumerate() {
        watch.reach(stories.len() + index, steps)?;
        let cast = cast_of(&story.source.all);
        files.extend(story.files(|_| true)?);
        rows.extend(
            story
                .source
                .all
                .iter()
                .map(|line| layout.row(file, story, &cast, line)),
        );
    }
    let bytes = match disk::path_has_extension(path, &EXTENSIONS[..1]) {
        true => {
            for check in rows[1..].iter_mut().filter_map(|row| row.last_mut()) {
                check.extend([" ", UNGUARDED]);
            }
            workbook::write(&rows, &purposes)
        }
        false => text::write(&rows),
    };
    files.push(LinkedFile {
        path: path.to_owned(),
        bytes: bytes.map_err(|cause| in_file(path, cause))?,
        replacing: Replacing::Chosen,
        is_document: true,
    });
    watch.reach(steps - 1, steps)?;
    write(batch, files)?;
    Ok(rows.len() - 1)
}

struct Layout<'a> {
    locales: &'a [String],
    /// The indices of the languages, as their columns follow one another.
    order: Vec<usize>,
    notes: Vec<&'a str>,
}

impl<'a> Layout<'a> {
    fn new(project: &'a Project, order: Vec<usize>, stories: &'a [(PathBuf, Story)]) -> Self {
        let notes = stories.iter().flat_map(|(_, story)| story.notes.values());
        let added = notes.flat_map(Notes::keys).map(String::as_str);
        let added = BTreeSet::from_iter(added.filter(|heading| *heading != NOTES));
        Self {
            locales: &project.locales,
            order,
            notes: [NOTES].into_iter().chain(added).collect(),
        }
    }

    fn translations(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&index| index > 0)
    }

    fn columns(&self) -> Vec<(String, Purpose)> {
        let context = |name: &str| (name.to_owned(), Purpose::Context);
        let words = |name: &str| (name.to_owned(), Purpose::Words);
        let state = |index: usize| (format!("{}{STATE}", self.locales[index]), Purpose::State);
        ([ID, FILE].into_iter().chain(PLACE).map(context))
            .chain(
                self.order
                    .iter()
                    .map(|&index| words(heading(&self.locales[index]))),
            )
            .chain(self.translations().map(state))
            .chain(CONTEXT.map(context))
            .chain(self.notes.iter().map(|heading| words(heading)))
            .chain([(CHECK.to_owned(), Purpose::Check)])
            .collect()
    }

    fn row(&self, file: &Path, story: &Story, cast: &Cast, line: &Line) -> Vec<String> {
        let kind = match line.kind {
            Kind::Text => "text",
            Kind::Option => "option",
            Kind::Constant => "constant",
            Kind::Case => "case",
        };
        let texts = Vec::from_iter(self.order.iter().map(|&index| match index.checked_sub(1) {
            Some(index) => story.translations[index].text_for(line).to_owned(),
            None => line.text.clone(),
        }));
        let state = |index: usize| story.translations[index - 1].state(line);
        let old_sources = self.translations().filter_map(|index| match state(index) {
            State::Outdated(old) if !old.is_empty() => {
                Some(format!("{}: {old}", self.locales[index]))
            }
            _ => None,
        });
        let cues = line.cues.iter().map(|cue| match cue.index {
            Some(index) => format!("{cue} at {index}"),
            None => cue.to_string(),
        });
        let (speaker, _) = line.speaker_and_words(cast);
        let notes = story.notes.get(&line.id).cloned().unwrap_or_default();
        let checks = self.order.iter().zip(&texts).map(|(&index, text)| {
            format!("{}:{}", heading(&self.locales[index]), fingerprint(text))
        });
        let of_notes =
            (!notes.is_empty()).then(|| format!("{NOTES}:{}", fingerprint_of_notes(&notes)));
        let check = Vec::from_iter(checks.chain(of_notes)).join(" ");

        let mut row = Vec::from(
            [&line.id, &file_name(file), &line.owner, kind, &line.when].map(str::to_owned),
        );
        row.extend(texts);
        row.extend(
            self.translations()
                .map(|index| state(index).word().to_owned()),
        );
        row.push(speaker.to_owned());
        row.push(Vec::from_iter(old_sources).join("\n"));
        row.push(Vec::from_iter(cues).join(" | "));
        row.push(line.comment.clone());
        row.extend(
            self.notes
                .iter()
                .map(|heading| notes.get(*heading).cloned().unwrap_or_default()),
        );
        row.push(check);
        row
    }
}
