//! The kinds of file that Trowel opens, and how one is told from another.

use std::any::Any;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::document::abilities::Abilities;
use crate::document::disk::{self, Fingerprint};
use crate::document::job::{Job, Waker};
use crate::document::json::{JsonError, Reader, closed_beginning, mentions_key};
use crate::document::project::{self, Project};
use crate::document::{
    AnyDocument, Body, Bytes, Contents, Export, Format, Place, Problem, Signature, Snapshot, Source,
};
use crate::{chart, dialogue, level, script, tr};

static BY_EDITOR: [&[&Format]; 7] = [
    dialogue::FORMATS,
    level::FORMATS,
    chart::FORMATS,
    script::FORMATS,
    script::level::FORMATS,
    &[&script::edit_script::FORMAT],
    &[&project::FORMAT],
];

pub fn all() -> impl Iterator<Item = &'static Format> {
    BY_EDITOR.into_iter().flatten().copied()
}

/// Those that `convert` can write. No file opens as the engine's dialog.
pub fn targets() -> impl Iterator<Item = &'static Format> {
    all().chain([&dialogue::NJIN_DIALOG])
}

/// The formats of the same editor, its main one first.
pub fn related_to(format: &Format) -> &'static [&'static Format] {
    BY_EDITOR
        .into_iter()
        .find(|formats| formats.contains(&format))
        .unwrap_or_default()
}

/// What can be done with a document. One of a format that is not listed here counts as plain text.
pub fn abilities_of(document: &dyn AnyDocument) -> &'static Abilities {
    let document_type = (document as &dyn Any).type_id();
    let mut listed = all().map(|format| format.abilities);
    listed
        .find(|abilities| abilities.document_type == document_type)
        .unwrap_or(script::edit_script::FORMAT.abilities)
}

pub fn by_id(id: &str) -> Option<&'static Format> {
    all().find(|format| format.id == id)
}

pub fn with_extension_of(path: &Path) -> impl Iterator<Item = &'static Format> {
    let named = all().filter(|format| !format.extension.is_empty());
    named.filter(|format| disk::path_has_extension(path, &[format.extension]))
}

/// Trowel would know JSON by its content under any name, but a game goes by the extension.
pub fn may_be_saved_as(format: &Format, path: &Path) -> bool {
    let is_json = |format: &Format| matches!(format.signature, Signature::JsonKeys(_));
    with_extension_of(path).any(|named| named == format)
        || with_extension_of(path).all(|named| is_json(named) && is_json(format))
}

pub struct Opened {
    pub format: &'static Format,
    pub document: Box<dyn AnyDocument>,
    pub fingerprint: Fingerprint,
}

pub fn open(path: &Path) -> Result<Opened, Problem> {
    open_contents(path, read(path)?)
}

pub fn open_contents(path: &Path, contents: Contents) -> Result<Opened, Problem> {
    const LEAST_BYTES_HASHED_ASIDE: usize = 4 << 20;
    let (format, hashed) = (detect(path, &contents)?, contents.clone());
    let aside = (contents.body.bytes().len() >= LEAST_BYTES_HASHED_ASIDE)
        .then(|| Job::spawn(&Waker::none(), move |_| hashed.fingerprint()));
    let mut document = open_as(format, path, contents.clone())?;
    document.finish_import(path);
    Ok(Opened {
        format,
        document,
        fingerprint: aside.map_or_else(|| Ok(contents.fingerprint()), Job::wait)?,
    })
}

/// The first lines of a large chart, to be shown while the whole of it is read. They are never to be
/// edited or saved. `None` for any other file, and for one with a fault, which [`open`] reports.
pub fn open_beginning(path: &Path) -> Option<(&'static Format, Box<dyn AnyDocument>)> {
    const BEGINNING_BYTES: usize = 2 << 20;
    /// More would only show later.
    const ENOUGH_BYTES: usize = 512 << 10;
    /// A smaller file is there whole a frame or two later.
    const LEAST_FILE_BYTES: u64 = 8 << 20;
    let bytes = disk::read_beginning(path, BEGINNING_BYTES, LEAST_FILE_BYTES)?;
    // It may end inside a character.
    let text = str::from_utf8(&bytes)
        .or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()]))
        .ok()?;
    let contents = Contents::from(closed_beginning(text, "judgeLineList", ENOUGH_BYTES)?);
    let format = detect(path, &contents).ok()?;
    chart::FORMATS.contains(&format).then_some(())?;
    Some((format, (format.open)(contents).ok()?))
}

pub fn open_as(
    format: &Format,
    path: &Path,
    contents: Contents,
) -> Result<Box<dyn AnyDocument>, Problem> {
    let mut document = (format.open)(contents)?;
    document.inherit(&|| Project::around(path).map(|project| project.settings));
    document.locate(path);
    Ok(document)
}

pub fn read(path: &Path) -> Result<Contents, Problem> {
    contents_of(
        disk::read_shared(path)?,
        disk::read_side(&disk::resolve(path)),
    )
}

pub fn contents_of(bytes: impl Into<Bytes>, side: Option<Vec<u8>>) -> Result<Contents, Problem> {
    let bytes: Bytes = bytes.into();
    let body = if binary_format(&bytes).is_some() {
        Body::Binary(bytes)
    } else {
        Body::Text(Source::from_bytes(bytes.into_vec())?)
    };
    Ok(Contents {
        body,
        side: side.map(Into::into),
    })
}

fn binary_format(bytes: &[u8]) -> Option<&'static Format> {
    all().find(|format| matches!(format.signature, Signature::Binary { test, .. } if test(bytes)))
}

/// Content decides. The name only settles which language a plain text is in, or that it should have
/// been JSON.
pub fn detect(path: &Path, contents: &Contents) -> Result<&'static Format, Problem> {
    let unknown = || Problem::error("unknown-kind", Place::WholeFile, tr!("unknown-kind"));
    let source = match &contents.body {
        Body::Text(source) => source,
        Body::Binary(bytes) => return binary_format(bytes).ok_or_else(unknown),
    };
    let text = source.without_bom().trim_start();
    let recognises =
        |format: &&Format| matches!(format.signature, Signature::Text(test) if test(text));
    // Of two formats with one extension the later is the special case.
    let named = with_extension_of(path)
        .skip(1)
        .find(recognises)
        .or(with_extension_of(path).next());
    let named_text = named.filter(|format| matches!(format.signature, Signature::Text(_)));
    if let Some(level) = named.filter(|format| script::level::FORMATS.contains(format)) {
        return Ok(level);
    }
    if text.starts_with('{') {
        // Source that happens to start with a brace is the user's to mend, and was perhaps saved by
        // Trowel.
        return detect_json(source).or_else(|problem| named_text.ok_or(problem));
    }
    if let Some(format) = named_text {
        return Ok(format);
    }
    if text.is_empty() {
        return Err(Problem::empty_file());
    }
    let recognised = all().find(recognises);
    match (recognised, named) {
        (Some(format), _) => Ok(format),
        (
            None,
            Some(Format {
                signature: Signature::JsonKeys(_),
                ..
            }),
        ) => detect_json(source),
        (None, _) => Err(unknown()),
    }
}

/// A quick guess from a file's name and, where that is not enough, from its two ends. It is good
/// enough to choose an icon by.
pub fn guess(path: &Path) -> Option<&'static Format> {
    let named = Vec::from_iter(with_extension_of(path));
    if named.len() < 2 {
        return named.first().copied();
    }
    let ends = ends_of(path)?;
    let is_likely = |format: &&Format| match format.signature {
        Signature::JsonKeys(keys) => {
            let is_there = |key: &&&str| mentions_key(ends.as_bytes(), key);
            keys.iter().filter(is_there).count() >= keys.len().min(2)
        }
        Signature::Text(test) => test(&ends),
        Signature::Binary { .. } => false,
    };
    // Of two text formats with one extension, the later is the special case.
    match named[0].signature {
        Signature::Text(_) => named.iter().copied().rfind(is_likely).or(Some(named[0])),
        Signature::JsonKeys(_) | Signature::Binary { .. } => named.iter().copied().find(is_likely),
    }
}

fn ends_of(path: &Path) -> Option<String> {
    const END_BYTES: u64 = 8192;
    // Opening a pipe would wait for good.
    let length = path.metadata().ok().filter(|it| it.is_file())?.len();
    let mut file = File::open(path).ok()?;
    let mut bytes = Vec::new();
    for start in [0, length.saturating_sub(END_BYTES).max(END_BYTES)] {
        file.seek(SeekFrom::Start(start)).ok()?;
        (&file).take(END_BYTES).read_to_end(&mut bytes).ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn detect_json(source: &Source) -> Result<&'static Format, Problem> {
    let json_formats = all().filter_map(|format| match format.signature {
        Signature::JsonKeys(keys) => Some((format, keys, 0u32)),
        _ => None,
    });
    let mut candidates: Vec<_> = json_formats.collect();
    let mut certain = None;
    let unknown = || {
        Problem::error(
            "unknown-kind",
            Place::in_text(source, 0..0),
            tr!("unknown-json-kind"),
        )
    };
    if !source.without_bom().trim_start().starts_with('{') {
        return Err(Reader::new(source)
            .skip()
            .map_or_else(|error| error.into_problem(source), |_| unknown()));
    }
    let scan = Reader::new(source).object(|reader, key| {
        for (format, keys, seen_bits) in &mut candidates {
            *seen_bits |= keys
                .iter()
                .position(|wanted| *wanted == key)
                .map_or(0, |index| 1 << index);
            if seen_bits.count_ones() as usize == keys.len() {
                // Stop here: the value that follows may be most of a large file.
                certain = Some(*format);
                return Err(JsonError::new(reader.offset(), "detected", String::new()));
            }
        }
        Ok(())
    });
    if let Some(format) = certain {
        return Ok(format);
    }
    scan.map_err(|error| error.into_problem(source))?;
    let likeliest = candidates
        .into_iter()
        .filter(|(.., seen)| *seen != 0)
        .rev()
        .max_by_key(|(.., seen)| seen.count_ones());
    likeliest.map(|(format, ..)| format).ok_or_else(unknown)
}

/// As [`convert`], where the result is to be written at `destination`.
pub fn convert_to(
    snapshot: &dyn Snapshot,
    format: &Format,
    target: &Format,
    source: Option<&Path>,
    destination: &Path,
) -> crate::document::PlacedExport {
    let placed = snapshot.exported_to(target, source, destination);
    placed.unwrap_or_else(|| Ok((convert(snapshot, format, target, source)?, Vec::new())))
}

/// The document in `target`, which may be its own format.
pub fn convert(
    snapshot: &dyn Snapshot,
    format: &Format,
    target: &Format,
    path: Option<&Path>,
) -> Result<Export, Vec<Problem>> {
    snapshot.exported(target, path).unwrap_or_else(|| {
        if format == target {
            return snapshot
                .shared_bytes()
                .map(|bytes| Export {
                    bytes,
                    losses: Vec::new(),
                })
                .map_err(|problem| vec![problem]);
        }
        Err(vec![Problem::error(
            "no-route",
            Place::WholeFile,
            tr!("no-route", from = format.name(), to = target.name()),
        )])
    })
}
