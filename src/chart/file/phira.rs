//! Spellings that are valid JSON, and mean the same to Trowel, but that Phira refuses or crashes
//! on.

use std::ops::Range;

use crate::chart::model::{Beat, Control, Property};
use crate::document::disk::Fingerprint;
use crate::document::json::{JsonError, Reader, ValueKind};

const INTEGER_KEYS: [&str; 13] = [
    "offset",
    "easingType",
    "easing",
    "bezier",
    "linkgroup",
    "isCover",
    "father",
    "zOrder",
    "Group",
    "above",
    "isFake",
    "type",
    "RPEVersion",
];
const LINE_KEYS: &[(&str, &str)] = &[
    ("Name", "\"Untitled\""),
    ("Texture", "\"line.png\""),
    ("isCover", "1"),
    ("eventLayers", "[]"),
];
/// Enough for a note or an event.
const USUAL_KEY_COUNT: usize = 12;
const META_KEYS: &[(&str, &str)] = &[("offset", "0")];
/// Keys that Phira lets a file leave out, but not set to `null`.
const NOT_NULL_KEYS: &[(&str, &str)] = &[
    ("judgeLineList", "[]"),
    ("zOrder", "0"),
    ("posControl", "[]"),
    ("sizeControl", "[]"),
    ("alphaControl", "[]"),
    ("yControl", "[]"),
    ("easingType", "1"),
    ("easingLeft", "0.0"),
    ("easingRight", "1.0"),
    ("bezier", "0"),
    ("bezierPoints", "[0.0, 0.0, 0.0, 0.0]"),
];
const NOTE_KEYS: &[(&str, &str)] = &[
    ("above", "1"),
    ("alpha", "255"),
    ("isFake", "0"),
    ("size", "1.0"),
    ("speed", "1.0"),
    ("type", "1"),
    ("visibleTime", "999999.0"),
    ("yOffset", "0.0"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A BOM or white space before the first brace.
    Preamble,
    /// `1.0` where a whole number belongs.
    Fraction,
    NegativeBeatPart,
    MissingKey,
    EmptyList,
    RepeatedKey,
}

/// A fault, and the text that mends it.
#[derive(Clone, Debug)]
pub struct Mend {
    pub fault: Fault,
    pub bytes: Range<usize>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Root,
    Line,
    Note,
    Layer,
    Meta,
    ControlKey(Control),
    /// A BPM entry or an event.
    Leaf,
}

/// One key and value of an object.
struct Member {
    key_hash: u64,
    /// Where its value ends.
    end: usize,
    /// Why it has to go, if it does.
    fault: Option<Fault>,
}

struct Scan<'a> {
    text: &'a str,
    mends: Vec<Mend>,
}

/// In the order of the text, which must be a chart that Trowel has read or written.
pub fn faults(text: &str) -> Vec<Mend> {
    let mut scan = Scan {
        text,
        mends: Vec::new(),
    };
    let mut reader = Reader::new(text);
    if reader.offset() > 0 {
        scan.add(Fault::Preamble, 0..reader.offset(), String::new());
    }
    let _ = scan.object(&mut reader, Within::Root);
    scan.mends
        .sort_by_key(|mend| (mend.bytes.start, mend.bytes.end));
    // What lies inside a member that goes needs no mending.
    scan.mends
        .dedup_by(|later, earlier| later.bytes.start < earlier.bytes.end);
    scan.mends
}

pub fn mended(text: &str) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for mend in faults(text) {
        result.extend([&text[copied..mend.bytes.start], &mend.text]);
        copied = mend.bytes.end;
    }
    result + &text[copied..]
}

impl Scan<'_> {
    fn add(&mut self, fault: Fault, bytes: Range<usize>, text: String) {
        self.mends.push(Mend { fault, bytes, text });
    }

    /// Returns how many objects there were.
    fn objects(&mut self, reader: &mut Reader, within: Within) -> Result<usize, JsonError> {
        let mut count = 0;
        match reader.peek()? {
            ValueKind::Object => self.object(reader, within)?,
            ValueKind::Array => {
                reader.array(|reader| self.objects(reader, within).map(|_| count += 1))?;
            }
            _ => {
                reader.skip()?;
            }
        }
        Ok(count)
    }

    fn object(&mut self, reader: &mut Reader, within: Within) -> Result<(), JsonError> {
        let mut needed = match within {
            Within::Line => LINE_KEYS.to_vec(),
            Within::Note => NOTE_KEYS.to_vec(),
            Within::Meta => META_KEYS.to_vec(),
            // Phira does not read this one.
            Within::ControlKey(Control::Skew) => Vec::new(),
            Within::ControlKey(control) => {
                vec![("easing", "1"), (control.keys().1, "1.0"), ("x", "0.0")]
            }
            Within::Root | Within::Layer | Within::Leaf => Vec::new(),
        };
        let inside = reader.offset() + 1;
        let mut members = Vec::with_capacity(USUAL_KEY_COUNT);
        reader.object(|reader, key| {
            let default = needed.extract_if(.., |(name, _)| *name == key).next();
            let (is_empty_list, value) =
                reader.spanned(|reader| self.member(reader, within, key))?;
            if &self.text[value.range()] == "null"
                && let Some((_, default)) =
                    default.or(NOT_NULL_KEYS.iter().copied().find(|(name, _)| *name == key))
            {
                self.add(Fault::MissingKey, value.range(), default.to_owned());
            }
            let fault = is_empty_list.then_some(Fault::EmptyList);
            members.push(Member {
                key_hash: Fingerprint::of(key.as_bytes()).value(),
                end: value.range().end,
                fault,
            });
            Ok(())
        })?;
        let rest = &self.text[inside..];
        let lead = &rest[..rest.len() - rest.trim_start().len()];
        if !needed.is_empty() {
            let added: Vec<String> = needed
                .iter()
                .map(|(key, default)| format!("{lead}\"{key}\": {default}"))
                .collect();
            let comma = if rest.trim_start().starts_with('}') {
                ""
            } else {
                ","
            };
            self.add(Fault::MissingKey, inside..inside, added.join(",") + comma);
        }
        mark_repeated_keys(&mut members);
        self.drop_faulty_members(inside, &members);
        Ok(())
    }

    /// Returns whether the value is an empty list of events.
    fn member(
        &mut self,
        reader: &mut Reader,
        within: Within,
        key: &str,
    ) -> Result<bool, JsonError> {
        let is_events = || {
            Property::LAYERED
                .iter()
                .chain(&Property::EXTENDED)
                .any(|property| property.key() == key)
        };
        let inner = match (within, key) {
            (Within::Root, "judgeLineList") => Within::Line,
            (Within::Root, "META") => Within::Meta,
            (Within::Root, "BPMList") => Within::Leaf,
            (Within::Line, "notes") => Within::Note,
            (Within::Line, "eventLayers" | "extended") => Within::Layer,
            (Within::Line, _)
                if let Some(control) = Control::ALL
                    .into_iter()
                    .find(|control| control.keys().0 == key) =>
            {
                Within::ControlKey(control)
            }
            (Within::Leaf, "start" | "end") | (Within::Note, "tint" | "tintHitEffects")
                if reader.peek()? == ValueKind::Array =>
            {
                return reader
                    .array(|reader| self.integer(reader).map(drop))
                    .map(|_| false);
            }
            (Within::Layer, _) if is_events() && reader.peek()? == ValueKind::Array => {
                return Ok(self.objects(reader, Within::Leaf)? == 0);
            }
            (Within::Note | Within::Leaf, "startTime" | "endTime")
                if reader.peek()? == ValueKind::Array =>
            {
                return self.beat(reader).map(|()| false);
            }
            _ if (INTEGER_KEYS.contains(&key) || (within, key) == (Within::Note, "alpha"))
                && reader.peek()? == ValueKind::Number =>
            {
                return self.integer(reader).map(|_| false);
            }
            _ => return reader.skip().map(|_| false),
        };
        self.objects(reader, inner).map(|_| false)
    }

    fn integer(&mut self, reader: &mut Reader) -> Result<i64, JsonError> {
        let (number, span) = reader.spanned(Reader::number)?;
        let whole = number.round() as i64;
        let spelling = &self.text[span.range()];
        if spelling
            .bytes()
            .any(|byte| matches!(byte, b'.' | b'e' | b'E'))
            || spelling == "-0"
        {
            self.add(Fault::Fraction, span.range(), whole.to_string());
        }
        Ok(whole)
    }

    fn beat(&mut self, reader: &mut Reader) -> Result<(), JsonError> {
        let (mends_before, mut parts) = (self.mends.len(), [0; 3]);
        let span = reader.array(|reader| {
            parts = [parts[1], parts[2], self.integer(reader)?];
            Ok(())
        })?;
        if parts[1] < 0 || parts[2] < 0 {
            let beat = Beat(parts.map(|part| part as i32)) + Beat::ZERO;
            self.mends.truncate(mends_before);
            self.add(
                Fault::NegativeBeatPart,
                span.range(),
                format!("{:?}", beat.0),
            );
        }
        Ok(())
    }

    /// Each goes with the comma before it or, while all before it have gone too, with the one
    /// after.
    fn drop_faulty_members(&mut self, inside: usize, members: &[Member]) {
        let (mut start, mut is_leading) = (inside, true);
        for (index, &Member { end, fault, .. }) in members.iter().enumerate() {
            is_leading &= fault.is_some();
            let takes_comma_after = is_leading && index + 1 < members.len();
            let end = if takes_comma_after {
                self.text[end..]
                    .find(',')
                    .map_or(end, |comma| end + comma + 1)
            } else {
                end
            };
            if let Some(fault) = fault {
                self.add(fault, start..end, String::new());
            }
            start = end;
        }
    }
}

/// Trowel and RPE take the last value of a key, so the earlier ones go.
fn mark_repeated_keys(members: &mut [Member]) {
    let is_first = |(index, member): (usize, &Member)| {
        (members[..index].iter()).all(|earlier| earlier.key_hash != member.key_hash)
    };
    if members.len() <= USUAL_KEY_COUNT && members.iter().enumerate().all(is_first) {
        return;
    }
    members.sort_unstable_by_key(|member| (member.key_hash, member.end));
    for index in 1..members.len() {
        if members[index - 1].key_hash == members[index].key_hash {
            members[index - 1].fault = Some(Fault::RepeatedKey);
        }
    }
    members.sort_unstable_by_key(|member| member.end);
}
