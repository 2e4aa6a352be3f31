//! The kinds of file that Trowel opens, and how one is told from another.

use std::path::Path;

use crate::document::disk::{self, Fingerprint};
use crate::document::json::{JsonError, Reader};
use crate::document::{AnyDocument, Format, Place, Problem, Signature, Source};
use crate::{chart, dialogue, level, script, tr};

pub fn all() -> impl Iterator<Item = &'static Format> {
    [dialogue::FORMATS, level::FORMATS, chart::FORMATS, script::FORMATS].into_iter().flatten().copied()
}

pub fn by_id(id: &str) -> Option<&'static Format> {
    all().find(|format| format.id == id)
}

pub fn with_extension_of(path: &Path) -> impl Iterator<Item = &'static Format> {
    all().filter(|format| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension)))
}

pub struct Opened {
    pub format: &'static Format,
    pub document: Box<dyn AnyDocument>,
    pub fingerprint: Fingerprint,
}

pub fn open(path: &Path) -> Result<Opened, Problem> {
    open_source(path, disk::read_source(path)?)
}

pub fn open_source(path: &Path, source: Source) -> Result<Opened, Problem> {
    let format = detect(path, &source)?;
    let fingerprint = Fingerprint::of(source.as_bytes());
    Ok(Opened { format, document: (format.open)(source)?, fingerprint })
}

/// Content decides. The name only settles which language a plain text is in, or that it should have been JSON.
pub fn detect(path: &Path, source: &Source) -> Result<&'static Format, Problem> {
    let text = source.without_bom().trim_start();
    let named = with_extension_of(path).next();
    let named_text = named.filter(|format| matches!(format.signature, Signature::Text(_)));
    if text.starts_with('{') {
        // Source that happens to start with a brace is the user's to mend, and was perhaps saved by Trowel.
        return detect_json(source).or_else(|problem| named_text.ok_or(problem));
    }
    if let Some(format) = named_text {
        return Ok(format);
    }
    if text.is_empty() {
        return Err(Problem::empty_file());
    }
    let recognised = all().find(|format| matches!(format.signature, Signature::Text(test) if test(text)));
    match (recognised, named) {
        (Some(format), _) => Ok(format),
        (None, Some(_)) => detect_json(source),
        (None, None) => Err(Problem::error("unknown-kind", Place::WholeFile, tr!("unknown-kind"))),
    }
}

fn detect_json(source: &Source) -> Result<&'static Format, Problem> {
    let json_formats = all().filter_map(|format| match format.signature {
        Signature::JsonKeys(keys) => Some((format, keys, 0u32)),
        Signature::Text(_) => None,
    });
    let mut candidates: Vec<_> = json_formats.collect();
    let mut certain = None;
    let unknown = || Problem::error("unknown-kind", Place::in_text(source, 0..0), tr!("unknown-json-kind"));
    if !source.without_bom().trim_start().starts_with('{') {
        return Err(Reader::new(source).skip().map_or_else(|error| error.into_problem(source), |_| unknown()));
    }
    let scan = Reader::new(source).object(|reader, key| {
        for (format, keys, seen_bits) in &mut candidates {
            *seen_bits |= keys.iter().position(|wanted| *wanted == key).map_or(0, |index| 1 << index);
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
    let likeliest = candidates.into_iter().filter(|(.., seen)| *seen != 0).max_by_key(|(.., seen)| seen.count_ones());
    likeliest.map(|(format, ..)| format).ok_or_else(unknown)
}
