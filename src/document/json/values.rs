//! Reading and writing Rust's own types.

use super::{FromJson, JsonError, Old, Reader, Span, ToJson, Writer};
use crate::tr;

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl FromJson for $type {
            #[inline]
            fn read(reader: &mut Reader) -> Result<Self, JsonError> {
                reader.integer()
            }
        }

        impl ToJson for $type {
            fn write(&self, out: &mut Writer, old: Option<Old>) {
                out.integer(i64::from(*self), old);
            }
        }
    )+};
}
integers!(u8, u16, u32, i32, i64);

impl FromJson for f64 {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        reader.number()
    }
}

impl ToJson for f64 {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        out.number(*self, old, false);
    }
}

impl FromJson for bool {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        reader.boolean()
    }
}

impl ToJson for bool {
    fn write(&self, out: &mut Writer, _: Option<Old>) {
        out.raw(if *self { "true" } else { "false" });
    }
}

impl FromJson for String {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        reader.string().map(Into::into)
    }
}

impl ToJson for String {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        out.string(self, old);
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        if reader.null() {
            Ok(None)
        } else {
            T::read(reader).map(Some)
        }
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self {
            Some(value) => value.write(out, old),
            None => out.raw("null"),
        }
    }

    fn span(&self) -> Option<Span> {
        self.as_ref()?.span()
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut items = Vec::new();
        reader.array(|reader| T::read(reader).map(|item| items.push(item)))?;
        items.shrink_to_fit();
        Ok(items)
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        out.array(old, self);
    }
}

impl<T: FromJson + Default + Copy, const N: usize> FromJson for [T; N] {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let (mut items, mut count) = ([T::default(); N], 0);
        let span = reader.array(|reader| {
            let item = T::read(reader)?;
            if let Some(slot) = items.get_mut(count) {
                *slot = item;
            }
            count += 1;
            Ok(())
        })?;
        if count != N {
            let message = tr!("json-wrong-length", expected = N, found = count);
            return Err(JsonError::new(
                span.start as usize,
                "json-wrong-length",
                message,
            ));
        }
        Ok(items)
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        out.array(old, self);
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        (**self).write(out, old);
    }

    fn span(&self) -> Option<Span> {
        (**self).span()
    }
}
