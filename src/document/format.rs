use super::{AnyDocument, Document, Model, Problem, Source};

/// How a format is told from the others.
#[derive(Debug)]
pub enum Signature {
    /// A JSON object with these top-level keys. With only some of them, the format that has most wins.
    JsonKeys(&'static [&'static str]),
    /// Text, known by its extension or, under another name, by this test.
    Text(fn(&str) -> bool),
}

/// One kind of file. Each is a `static` beside its model, listed in its editor's `FORMATS`.
#[derive(Debug)]
pub struct Format {
    /// As `trowel convert --to` and stored files spell it. The Fluent key `format-<id>` is its name.
    pub id: &'static str,
    pub extension: &'static str,
    pub signature: Signature,
    /// Always `Format::open_as::<TheModel>`.
    pub open: fn(Source) -> Result<Box<dyn AnyDocument>, Problem>,
}

impl Format {
    pub fn open_as<M: Model>(source: Source) -> Result<Box<dyn AnyDocument>, Problem> {
        Ok(Box::new(Document::<M>::open(source)?))
    }

    pub fn name(&self) -> String {
        crate::tr!(&format!("format-{}", self.id))
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
