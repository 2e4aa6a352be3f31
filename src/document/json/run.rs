//! Reads a run of objects that are laid out alike, such as a list of events.
//!
//! Nearly all of such an object's text is that of the one before it: the keys, the indentation and
//! most of the values. Comparing text is much quicker than parsing it, so only the values that
//! differ are parsed. Anything else that differs, and any error, sends the object the plain way.

use super::reader::LANDMARK_BYTES;
use super::{JsonError, Origin, Reader};
use crate::document::ObjectId;

/// Serves the objects of one array. `T` holds what has been read of the latest.
#[derive(Default)]
pub struct Run<'a, T> {
    pub values: T,
    /// Empty if the latest object is no guide to the next.
    members: Vec<Member<'a>>,
    /// From its last value to its closing brace.
    end: &'a str,
}

struct Member<'a> {
    /// All the text since the value before, or since the object began.
    lead: &'a str,
    key: &'a str,
    /// With the byte after it, which tells `1` from `12`.
    value: &'a [u8],
}

impl<'a, T: Default> Run<'a, T> {
    /// Leaves in [`Self::values`] what `member` makes of a default `T` when it is called with each
    /// key of the next object. For each key it must set fields that no other key sets.
    #[inline]
    pub fn read(
        &mut self,
        reader: &mut Reader<'a>,
        member: impl Fn(&mut Reader, &str, &mut T) -> Result<(), JsonError>,
    ) -> Result<Origin, JsonError> {
        let start = reader.offset();
        let mut trial = reader.ahead();
        let is_alike = !self.members.is_empty()
            && self.read_differences(&mut trial, &member).is_some()
            && is_flat_and_small(trial.objects_read, trial.at - start);
        if !is_alike {
            return self.read_all(reader, member);
        }
        let id = ObjectId::loaded(reader.objects_read);
        reader.objects_read += 1;
        reader.at = trial.at;
        let bytes = reader.span_from(start);
        Ok(Origin { id, bytes })
    }

    #[inline]
    fn read_differences(
        &mut self,
        reader: &mut Reader<'a>,
        member: impl Fn(&mut Reader, &str, &mut T) -> Result<(), JsonError>,
    ) -> Option<()> {
        let text = reader.text.as_bytes();
        reader.depth += 1;
        for Member { lead, key, value } in &mut self.members {
            let rest = text[reader.at..].strip_prefix(lead.as_bytes())?;
            reader.at += lead.len();
            if rest.starts_with(value) {
                reader.at += value.len() - 1;
                continue;
            }
            let start = reader.at;
            // A `null` may stand for the default, where this would keep the value before.
            if reader.offset() != start || reader.null() {
                return None;
            }
            member(reader, key, &mut self.values).ok()?;
            if reader.at == start {
                reader.skip().ok()?;
            }
            *value = text.get(start..=reader.at)?;
        }
        text[reader.at..].strip_prefix(self.end.as_bytes())?;
        reader.at += self.end.len();
        Some(())
    }

    fn read_all(
        &mut self,
        reader: &mut Reader<'a>,
        member: impl Fn(&mut Reader, &str, &mut T) -> Result<(), JsonError>,
    ) -> Result<Origin, JsonError> {
        let (text, start, objects_before) = (reader.text, reader.offset(), reader.objects_read);
        let (mut done, mut is_guide) = (start, true);
        self.values = T::default();
        self.members.clear();
        let origin = reader.object(|reader, key| {
            let value_start = reader.at;
            member(reader, key, &mut self.values)?;
            if reader.at == value_start {
                reader.skip()?;
            }
            let lead = &text[done..value_start];
            done = reader.at;
            // Of a repeated key only the later value counts, whichever of them changes.
            is_guide = is_guide
                && done - start < LANDMARK_BYTES
                && self.members.iter().all(|earlier| earlier.key != key);
            let key = lead.split('"').nth(1).filter(|spelt| *spelt == key);
            match key.zip(text.as_bytes().get(value_start..=done)) {
                Some((key, value)) if is_guide => self.members.push(Member { lead, key, value }),
                _ => is_guide = false,
            }
            Ok(())
        })?;
        self.end = &text[done..reader.at];
        let inner_objects = reader.objects_read - objects_before - 1;
        if !(is_guide && is_flat_and_small(inner_objects, reader.at - start)) {
            self.members.clear();
        }
        Ok(origin)
    }
}

/// Inner objects are counted for their ids, and large containers are noted as landmarks. Only the
/// plain way does either.
fn is_flat_and_small(inner_objects: u64, bytes: usize) -> bool {
    inner_objects == 0 && bytes < LANDMARK_BYTES
}

#[cfg(test)]
mod tests {
    use super::{JsonError, LANDMARK_BYTES, Reader, Run};

    type Values = [Option<f64>; 2];

    fn member(reader: &mut Reader, key: &str, values: &mut Values) -> Result<(), JsonError> {
        match ["a", "b"].iter().position(|known| *known == key) {
            Some(index) if !reader.null() => reader.number().map(|it| values[index] = Some(it)),
            _ => Ok(()),
        }
    }

    /// Everything that a caller can learn from reading the array.
    fn outcome(text: &str, is_run: bool) -> String {
        let (mut reader, mut run, mut items) = (Reader::new(text), Run::default(), Vec::new());
        let whole = reader.array(|reader| {
            let origin = if is_run {
                run.read(reader, member)?
            } else {
                run.values = Values::default();
                reader.object(|reader, key| member(reader, key, &mut run.values))?
            };
            items.push((origin, run.values));
            Ok(())
        });
        format!("{:?}", (whole, items, reader.into_landmarks()))
    }

    #[test]
    fn a_run_reads_as_its_objects_do_alone() {
        let random = &mut fastrand::Rng::with_seed(1);
        let long = format!("[{}1]", " ".repeat(LANDMARK_BYTES));
        let keys = ["a", "b", "c", "d", "a", r"\u0061", r#"c\"d"#];
        let usual = ["1", "12", "1.5", "-1", " 1", "1 ", "null"];
        let rare = ["{}", r#"{"a":1}"#, "[1]", r#""灯""#, "1e999", "", &long];
        for _ in 0..4000 {
            let mut members = Vec::from_iter(keys[..3].iter().map(|key| (*key, "1")));
            let mut objects = Vec::new();
            for _ in 0..8 {
                let index = random.usize(..members.len());
                match random.usize(..12) {
                    0 => members[index].0 = keys[random.usize(..keys.len())],
                    1 => members[index].1 = rare[random.usize(..rare.len())],
                    2 => members.push(("d", "1")),
                    3 => members.truncate(index + 1),
                    _ => members[index].1 = usual[random.usize(..usual.len())],
                }
                let spelt = members.iter().map(|(key, it)| format!(r#""{key}": {it}"#));
                objects.push(format!("{{{}}}", Vec::from_iter(spelt).join(",")));
            }
            let text = format!("[{}]", objects.join(", "));
            let cut = &text[..text.floor_char_boundary(random.usize(..text.len()))];
            for text in [&text[..], cut] {
                assert_eq!(outcome(text, true), outcome(text, false), "{text}");
            }
        }
    }
}
