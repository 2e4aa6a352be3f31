//! What a format can do beyond opening and saving. Search, renaming, export, `render` and edit
//! scripts all go through this, so none of them knows any one format.

use std::any::TypeId;
use std::path::Path;
use std::sync::LazyLock;

use image::RgbaImage;
use regex::{Captures, Regex};

use super::json::{Change, Node};
use super::merge::merge;
use super::project::Settings;
use super::scripting::Scripting;
use super::source::BOM;
use super::{AnyDocument, Document, Format, Model, Place, Problem};

/// Each function is given a document of the format's own model. Those that visit give it back with
/// any changes as undo steps.
#[derive(Debug)]
pub struct Abilities {
    /// The type of the `Document` that the format opens as.
    pub document_type: TypeId,
    /// The words that search finds and replace may change. An error says why a change cannot be
    /// made.
    pub visit_texts: fn(Boxed, &mut VisitText) -> Result<Boxed, String>,
    /// The strings that may name other files.
    pub visit_references: fn(Boxed, &mut VisitReference) -> Boxed,
    /// The names that it declares, for going to them from another file.
    pub definitions: fn(&dyn AnyDocument) -> Vec<(String, Place)>,
    /// What a project's export turns it into. `None` if it is exported as it is.
    pub exported_as: fn(&Settings) -> Option<&'static Format>,
    /// Whether a project's export lists its warnings, because they mean that it may not be playable.
    pub warns_on_export: bool,
    /// Draws it with no window, given its path and a time in seconds.
    pub draw: Option<Draw>,
    pub scripting: Option<Scripting>,
}

pub type Draw = fn(Boxed, &Path, f64) -> Result<Drawing, DrawError>;

pub type Boxed = Box<dyn AnyDocument>;

/// Given each text and where it is, it may change the text. The whole of a source file is one text,
/// at [`Place::WholeFile`].
pub type VisitText<'a> = dyn FnMut(Place, &mut String) + 'a;

/// Given each string that may name a file, it may change that.
pub type VisitReference<'a> = dyn FnMut(Base, &mut String) + 'a;

/// What a file's name is relative to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    OwnFolder,
    /// The file's own folder, which a name may leave by `..`.
    Relative,
    /// A dialogue's folder, or the `assets` in it.
    DialogueFolder,
    AssetRoot,
    /// The name of a Lua module, spelt with dots as `require` takes it.
    Module,
}

/// What a picture is made of, which decides how it is best compressed.
#[derive(Clone, Copy)]
pub enum Grain {
    /// Its pixels are like their neighbours.
    Smooth,
    /// The same few runs of pixels come again and again.
    Tiled,
}

pub struct Drawing {
    pub picture: RgbaImage,
    pub grain: Grain,
    /// Why something is missing from the picture.
    pub gaps: Vec<Problem>,
}

impl From<RgbaImage> for Drawing {
    fn from(picture: RgbaImage) -> Self {
        Self {
            picture,
            grain: Grain::Smooth,
            gaps: Vec::new(),
        }
    }
}

pub enum DrawError {
    /// With these errors in the document, any picture would be a guess.
    Content(Vec<Problem>),
    /// The machine could not draw.
    Graphics(String),
}

impl DrawError {
    pub fn graphics(cause: impl ToString) -> Self {
        Self::Graphics(cause.to_string())
    }

    pub(crate) fn refuse_over(errors: Vec<Problem>) -> Result<(), Self> {
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Self::Content(errors))
        }
    }
}

impl Abilities {
    /// What any model can do: if it is plain text, that is searched and its quoted strings may name
    /// files beside it. A format starts from this and replaces what it knows better.
    pub const fn plain<M: Model>() -> Self {
        Self {
            document_type: TypeId::of::<Document<M>>(),
            visit_texts: |document, visit| {
                Ok(visit_source(document, &mut |text| {
                    visit(Place::WholeFile, text);
                }))
            },
            visit_references: |document, visit| {
                visit_literals(document, Base::OwnFolder, Base::OwnFolder, visit)
            },
            definitions: |_| Vec::new(),
            exported_as: |_| None,
            warns_on_export: false,
            draw: None,
            scripting: None,
        }
    }
}

/// For the functions of [`Abilities`], which are only ever given their own format's documents.
pub fn typed<M: Model>(document: Boxed) -> Document<M> {
    document
        .into_typed()
        .ok()
        .expect("a format is given its own documents")
}

/// Does nothing to a document that is not text.
pub(crate) fn visit_source(mut document: Boxed, visit: &mut dyn FnMut(&mut String)) -> Boxed {
    if !document.is_text() {
        return document;
    }
    if let Ok(old) = document.snapshot().text() {
        let old = old.strip_prefix(BOM).unwrap_or(&old);
        let mut new = old.to_owned();
        visit(&mut new);
        if new != old
            && let Some(splices) = merge(old, old, &new)
        {
            document.splice(String::new(), splices);
        }
    }
    document
}

/// What the text between two quotes stands for. It may escape quotes and backslashes, and give
/// characters by their numbers as Lua does. Any other escape stands for nothing that is in a path.
fn unescaped(written: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(written.len());
    let mut rest = written;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        rest = if let Some(after) = escape.strip_prefix(['\\', '"', '\'']) {
            bytes.push(escape.as_bytes()[0]);
            after
        } else if let Some(digits) = escape.strip_prefix('x') {
            bytes.push(u8::from_str_radix(digits.get(..2)?, 16).ok()?);
            &digits[2..]
        } else if let Some(inner) = escape.strip_prefix("u{") {
            let (digits, after) = inner.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            bytes.extend(character.to_string().bytes());
            after
        } else {
            let length = escape
                .bytes()
                .take(3)
                .take_while(u8::is_ascii_digit)
                .count();
            bytes.push(escape[..length].parse().ok()?);
            &escape[length..]
        };
    }
    bytes.extend(rest.bytes());
    String::from_utf8(bytes).ok()
}

/// Visits the quoted strings of a source file that [`unescaped`] reads, and those in Lua's long
/// brackets. One that follows `require` is relative to `required`.
pub(crate) fn visit_literals(
    document: Boxed,
    base: Base,
    required: Base,
    visit: &mut VisitReference,
) -> Boxed {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
        let bracketed = r#"\[=*\[([^\]"'\n]*)\]=*\]"#;
        // A comment in long brackets is matched only to be passed over.
        Regex::new(&format!(
            r"--\[=*\[|(\brequire\s*\(?\s*)?({quoted}|{bracketed})"
        ))
        .expect("the pattern is sound")
    });
    let mut rewrite = |found: &Captures| {
        let call = found.get(1).map_or("", |call| call.as_str());
        let (quote, old) = match (found.get(2).map(|it| it.as_str()), found.get(3)) {
            (None, _) => ("", None),
            (Some(_), Some(bracketed)) => ("\"", Some(bracketed.as_str().to_owned())),
            (Some(quoted), None) => (&quoted[..1], unescaped(&quoted[1..quoted.len() - 1])),
        };
        let Some(old) = old else {
            return found[0].to_owned();
        };
        let mut name = old.clone();
        visit(if call.is_empty() { base } else { required }, &mut name);
        if name == old {
            return found[0].to_owned();
        }
        let name = name
            .replace('\\', "\\\\")
            .replace(quote, &format!("\\{quote}"))
            .replace('\n', "\\n")
            .replace('\r', "\\r");
        format!("{call}{quote}{name}{quote}")
    };
    visit_source(document, &mut |text| {
        *text = LITERAL.replace_all(text, &mut rewrite).into_owned();
    })
}

/// Visits the strings of a JSON tree for whose path `may_name_a_file` holds.
pub(crate) fn visit_json_strings<M: Model<Edit = Vec<Change>>>(
    document: Boxed,
    root: fn(&M) -> &Node,
    may_name_a_file: fn(&[String]) -> bool,
    visit: &mut dyn FnMut(&mut String),
) -> Boxed {
    let mut document = typed::<M>(document);
    let mut changes = Vec::new();
    let mut waiting = vec![(Vec::<String>::new(), root(document.model()))];
    while let Some((path, node)) = waiting.pop() {
        let below = |step: String| [&path[..], &[step]].concat();
        match node {
            Node::List(items) => {
                waiting.extend(
                    items
                        .iter()
                        .enumerate()
                        .map(|(index, item)| (below(index.to_string()), item)),
                );
            }
            Node::Object(_, members) => {
                waiting.extend(
                    members
                        .iter()
                        .map(|(key, member)| (below(key.clone()), member)),
                );
            }
            Node::Text(old) if !path.is_empty() && may_name_a_file(&path) => {
                let mut name = old.clone();
                visit(&mut name);
                if name != *old {
                    changes.push(Change::Set(path, Node::Text(name)));
                }
            }
            _ => {}
        }
    }
    if !changes.is_empty() {
        document.apply(String::new(), changes);
    }
    Box::new(document)
}
