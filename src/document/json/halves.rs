//! Reads a long array of objects on two cores.
//!
//! Where its items start is known only by reading all before them, so a second thread starts from a
//! guess. Its items are taken only if the first thread then arrives at that very place, having read
//! as many objects as was guessed. The result, ids and errors included, is therefore that of
//! reading alone.

use std::thread;

use super::{JsonError, Reader};

/// Less is read in about the time that a thread takes to start.
const LEAST_BYTES: usize = 1 << 19;

impl<'a> Reader<'a> {
    /// For an array that is most of the file, and whose items begin alike.
    pub fn items_in_halves<T: Send>(
        &mut self,
        read: impl Fn(&mut Reader) -> Result<T, JsonError> + Sync,
    ) -> Result<Vec<T>, JsonError> {
        thread::scope(|scope| {
            let (mut items, mut helper, read) = (Vec::new(), None, &read);
            self.array(|reader| {
                let start = reader.offset();
                if items.is_empty() {
                    helper = reader.guess_middle().and_then(|middle| {
                        let ahead = reader.fork();
                        let thread = thread::Builder::new()
                            .spawn_scoped(scope, move || ahead.read_from(middle, read));
                        Some((middle, thread.ok()?))
                    });
                }
                if let Some((_, thread)) = helper.take_if(|(middle, _)| *middle == start)
                    && let Ok(Some(Half {
                        objects_before,
                        items: rest,
                        mut end,
                    })) = thread.join()
                    && objects_before == reader.objects_read
                {
                    items.extend(rest);
                    reader.landmarks.append(&mut end.landmarks);
                    reader.at = end.at;
                    reader.objects_read = end.objects_read;
                    return Ok(());
                }
                read(reader).map(|item| items.push(item))
            })?;
            Ok(items)
        })
    }

    fn fork(&self) -> Self {
        Self {
            landmarks: Vec::new(),
            ..*self
        }
    }

    /// The first place past the middle of what is left that begins as the next item does, up to its
    /// first value.
    fn guess_middle(&self) -> Option<usize> {
        let rest =
            Some(&self.text.as_bytes()[self.at..]).filter(|rest| rest.len() >= LEAST_BYTES)?;
        let opening = &rest[..memchr::memchr(b':', &rest[..256])?];
        Some(
            self.at
                + rest.len() / 2
                + memchr::memmem::find(&rest[rest.len() / 2..], opening)
                    .filter(|_| rest[0] == b'{')?,
        )
    }

    fn read_from<T>(
        mut self,
        start: usize,
        read: impl Fn(&mut Reader) -> Result<T, JsonError>,
    ) -> Option<Half<'a, T>> {
        // Too many if a string holds a brace.
        self.objects_read +=
            memchr::memchr_iter(b'{', &self.text.as_bytes()[self.at..start]).count() as u64;
        self.at = start;
        let (objects_before, mut items) = (self.objects_read, vec![read(&mut self).ok()?]);
        while self.eat(b',') {
            items.push(read(&mut self).ok()?);
        }
        Some(Half {
            objects_before,
            items,
            end: self,
        })
    }
}

struct Half<'a, T> {
    objects_before: u64,
    items: Vec<T>,
    /// A reader that stands after the last of the items.
    end: Reader<'a>,
}

#[cfg(test)]
mod tests {
    use super::{LEAST_BYTES, Reader};

    /// Everything that a caller can learn from reading the array and the object after it.
    fn outcome(text: &str, is_halved: bool) -> String {
        let (mut reader, mut items) = (Reader::new(text), Vec::new());
        let read = |reader: &mut Reader| reader.object(|_, _| Ok(()));
        let whole = reader.object(|reader, key| match key {
            "items" if is_halved => reader.items_in_halves(read).map(|all| items = all),
            "items" => reader
                .array(|reader| read(reader).map(|item| items.push(item)))
                .map(drop),
            _ => read(reader).map(|item| items.push(item)),
        });
        format!("{:?}", whole.map(|_| (items, reader.into_landmarks())))
    }

    #[test]
    fn the_result_is_that_of_reading_alone_whether_the_guess_is_right_or_wrong() {
        let plain = format!(
            r#"{{"name":"{}","inner":{{"a":[{{}}]}}}}"#,
            "a".repeat(LEAST_BYTES / 16)
        );
        let nested = plain.replace(r#"{"a""#, r#"{"name""#);
        let (braced, broken) = (plain.replacen("aa", "{a", 1), plain.replace("[{}]", "[{]"));
        for (first, later) in [
            (&plain, &plain),
            (&nested, &nested),
            (&braced, &plain),
            (&plain, &broken),
        ] {
            let items = [vec![first.as_str(); 15], vec![later.as_str(); 6]]
                .concat()
                .join(" ,\n");
            let text = format!(r#"{{"items":[{items} ],"after":{{}}}}"#);
            assert_eq!(outcome(&text, true), outcome(&text, false));
            assert_eq!(
                outcome(&text[..text.len() - 99], true),
                outcome(&text[..text.len() - 99], false)
            );
        }
    }
}
