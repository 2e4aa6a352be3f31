use super::abilities::Abilities;
use super::{AnyDocument, Contents, Document, Model, Problem};

/// How a format is told from the others.
#[derive(Debug)]
pub enum Signature {
    /// A JSON object with these top-level keys. With only some of them, the format that has most
    /// wins.
    JsonKeys(&'static [&'static str]),
    /// Text, known by its extension or, under another name, by this test.
    Text(fn(&str) -> bool),
    /// Known by its first bytes. File dialogs offer these extensions.
    Binary {
        test: fn(&[u8]) -> bool,
        extensions: &'static [&'static str],
    },
}

/// One kind of file. Each is a `static` beside its model, listed in its editor's `FORMATS`.
#[derive(Debug)]
pub struct Format {
    /// As `trowel convert --to` and stored files spell it. The Fluent key `format-<id>` is its
    /// name.
    pub id: &'static str,
    pub extension: &'static str,
    pub signature: Signature,
    /// Always `Format::open_as::<TheModel>`.
    pub open: fn(Contents) -> Result<Box<dyn AnyDocument>, Problem>,
    pub abilities: &'static Abilities,
}

impl Format {
    pub(crate) fn open_as<M: Model>(contents: Contents) -> Result<Box<dyn AnyDocument>, Problem> {
        Ok(Box::new(Document::<M>::load(contents)?))
    }

    /// The extensions that a file dialog offers for this format.
    pub fn extensions(&'static self) -> &'static [&'static str] {
        match self.signature {
            Signature::Binary { extensions, .. } => extensions,
            _ => std::slice::from_ref(&self.extension),
        }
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
