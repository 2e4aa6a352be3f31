//! Any other text file, such as a game's `lang/en.json`. Only the window opens these, so a check of
//! a folder still passes over them.

mod highlight;

use std::path::Path;

pub use self::highlight::Json;
use self::highlight::Plain;
use super::commands::FileCommand;
use super::plain_text::{Language, PlainText};
use super::unparsed;
use crate::document::abilities::Abilities;
use crate::document::disk::{self, path_has_extension};
use crate::document::json::Reader;
use crate::document::text::{Splice, Text};
use crate::document::{Body, Contents, Format, Model, Place, Problem, Signature, Source};
use crate::project::foreign;
use crate::widgets::editor::EditorKind;
use crate::widgets::icons;
use crate::widgets::theme::Hue;
use crate::{formats, tr};

static TEXT: Format = Format {
    id: "text",
    extension: "txt",
    signature: Signature::Text(|_| false),
    open: Format::open_as::<TextFile<false>>,
    abilities: &Abilities::plain::<TextFile<false>>(),
};

static JSON: Format = Format {
    id: "json",
    extension: "json",
    signature: Signature::Text(|_| false),
    open: Format::open_as::<TextFile<true>>,
    abilities: &Abilities::plain::<TextFile<true>>(),
};

pub static FORMATS: &[&Format] = &[&TEXT, &JSON];

/// What file dialogs offer. A file with any other name opens too. The first may hold a document, and
/// the others never do, even if they quote some Lua.
pub const EXTENSIONS: &[&str] = &[
    "txt", "bat", "c", "cfg", "cmake", "cpp", "csv", "frag", "ftl", "glsl", "h", "hpp", "html",
    "ini", "js", "md", "mtl", "obj", "po", "py", "sh", "toml", "ts", "tsj", "tsv", "tsx", "vert",
    "xml", "yaml", "yml",
];

const JSON_EXTENSIONS: &[&str] = &["json", "tsj", "ldtkl", "gltf"];

/// Not among [`super::kinds::all`], since it has no sample and no place on the welcome page.
pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "format-text",
    summary: "text-file-inspector",
    manual_page: "code-editor.md",
    sample_picture: &[],
    icon: icons::ICON_DESCRIPTION.codepoint,
    accent: Hue::Blue,
    new_command: FileCommand::New.command(),
    new_from_file: None,
    menus: &[],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    is_in_subfolder: |_| false,
    create: |document| match document.into_typed::<TextFile<true>>() {
        Ok(json) => Box::new(PlainText::<TextFile<true>>::new(Box::new(json), Json)),
        Err(text) => Box::new(PlainText::<TextFile<false>>::new(text, Plain)),
    },
};

pub fn has_known_extension(path: &Path) -> bool {
    path_has_extension(path, EXTENSIONS)
}

/// Whether a tab in this format stays in it whatever its file is named and comes to hold.
pub fn takes_any_content(format: &Format) -> bool {
    FORMATS.contains(&format) || *format == unparsed::FORMAT
}

/// As [`formats::read`], but says so if the file is not text at all.
pub fn read(path: &Path) -> Result<Contents, Problem> {
    const BYTES_SAMPLED: usize = 8 << 10;
    let bytes = disk::read_shared(path)?;
    let has_bom = encoding_rs::Encoding::for_bom(&bytes).is_some();
    let has_zeros = bytes[..bytes.len().min(BYTES_SAMPLED)].contains(&0);
    // A document that a crash has filled with zeros is damaged, which is told otherwise.
    let is_binary = has_zeros && !has_bom && formats::with_extension_of(path).next().is_none();
    match formats::contents_of(bytes, disk::read_side(&disk::resolve(path))) {
        Ok(contents) if matches!(contents.body, Body::Binary(_)) => Ok(contents),
        _ if is_binary => Err(Problem::error(
            "file-not-text",
            Place::WholeFile,
            tr!("file-not-text"),
        )),
        contents => contents,
    }
}

/// Whether its name settles that it is text, whatever it looks like.
pub fn is_never_a_document(path: &Path, contents: &Contents) -> bool {
    matches!(contents.body, Body::Text(_)) && path_has_extension(path, &EXTENSIONS[1..])
}

/// For a file that does not open as a document: whether it was never meant to be one.
pub fn is_no_damaged_document(path: &Path, contents: &Contents) -> bool {
    let Body::Text(source) = &contents.body else {
        return false;
    };
    let is_named_json = path_has_extension(path, &["json"]);
    if !is_named_json && formats::with_extension_of(path).next().is_some() {
        return false;
    }
    let text = source.without_bom().trim_start();
    if text.starts_with('{') {
        return !foreign::is_ours(source);
    }
    match formats::detect(path, contents) {
        Ok(_) => false,
        // An empty `.json` may be a document that a crash has emptied, and its page offers the
        // earlier versions.
        Err(_) => !(is_named_json && foreign::is_ours(source)),
    }
}

pub fn format_for(path: &Path) -> &'static Format {
    if path_has_extension(path, JSON_EXTENSIONS) {
        &JSON
    } else {
        &TEXT
    }
}

#[derive(Clone)]
struct TextFile<const IS_JSON: bool>(Text);

impl<const IS_JSON: bool> AsRef<Text> for TextFile<IS_JSON> {
    fn as_ref(&self) -> &Text {
        &self.0
    }
}

impl<const IS_JSON: bool> Model for TextFile<IS_JSON> {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self(Text::new(&source)))
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.0.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.0.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        if !IS_JSON {
            return Vec::new();
        }
        let text = String::from(self.0.rope());
        let mut reader = Reader::new(&text);
        let error = reader.skip().and_then(|_| reader.end()).err();
        Vec::from_iter(error.map(|error| error.into_problem(&text)))
    }
}

impl<const IS_JSON: bool> Language for TextFile<IS_JSON> {
    const PREVIEW_ADVICE: &str = "text-file-preview";
    const INSPECTOR_ADVICE: &str = "text-file-inspector";
}
