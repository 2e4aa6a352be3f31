//! Where other programs' files name others: models, sprite sheets, tile maps, and the files
//! around a chart.

use std::path::Path;
use std::sync::LazyLock;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::{Captures, Regex};

use super::abilities::{Base, VisitReference};
use super::encoding::{self, Decoded};

/// What a glTF's `uri` cannot hold as it is.
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');
/// The file's own header, then the length and type of its first chunk, which is the JSON.
const GLB_HEADER_BYTES: usize = 20;

/// How one kind of file writes a name.
#[derive(Clone, Copy)]
enum Spelling {
    Bare,
    Json,
    /// A JSON string with percent escapes.
    Uri,
    /// A JSON string whose name may begin with `/`.
    Rooted,
    Yaml,
    Csv,
    /// An attribute's value, with its quotes.
    Xml,
}

impl Spelling {
    fn read(self, spelt: &str) -> Option<String> {
        let of_json = || serde_json::from_str::<String>(spelt).ok();
        match self {
            Self::Bare => Some(spelt.to_owned()),
            Self::Json => of_json(),
            Self::Uri if spelt.starts_with("\"data:") => None,
            Self::Uri => Some(
                percent_decode_str(&of_json()?)
                    .decode_utf8()
                    .ok()?
                    .into_owned(),
            ),
            Self::Rooted => Some(of_json()?.trim_start_matches('/').to_owned()),
            Self::Yaml => {
                let pair: serde_json::Value =
                    serde_saphyr::from_str(&format!("key: {spelt}")).ok()?;
                Some(pair["key"].as_str()?.to_owned())
            }
            Self::Csv => match spelt.strip_prefix('"') {
                Some(quoted) => Some(quoted.strip_suffix('"')?.replace("\"\"", "\"")),
                None => Some(spelt.to_owned()),
            },
            Self::Xml => {
                let element = format!("<a b={spelt}/>");
                let parsed = roxmltree::Document::parse(&element).ok()?;
                Some(parsed.root_element().attribute("b")?.to_owned())
            }
        }
    }

    /// `spelt` is how the file has the `old` name.
    fn write(self, spelt: &str, old: &str, new: &str) -> String {
        let as_json = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Bare => new.to_owned(),
            Self::Json => as_json(new),
            Self::Uri => as_json(&utf8_percent_encode(new, ESCAPED_IN_URI).to_string()),
            Self::Rooted if spelt.starts_with("\"/") => as_json(&format!("/{new}")),
            Self::Rooted => as_json(new),
            Self::Yaml => {
                // This keeps the quotes and any comment, where the new name allows.
                let in_place = spelt.replacen(old, new, 1);
                if self.read(&in_place).as_deref() == Some(new) {
                    in_place
                } else {
                    as_json(new)
                }
            }
            Self::Csv if spelt.starts_with('"') || new.contains([',', '"']) => {
                format!("\"{}\"", new.replace('"', "\"\""))
            }
            Self::Csv => new.to_owned(),
            Self::Xml => {
                let quote = &spelt[..1];
                let entity = if quote == "'" { "&apos;" } else { "&quot;" };
                let escaped = new
                    .replace('&', "&amp;")
                    .replace('<', "&lt;")
                    .replace(quote, entity);
                format!("{quote}{escaped}{quote}")
            }
        }
    }
}

/// Whether it has the name of a file that tells a player about the chart beside it.
pub(crate) fn may_describe_chart(path: &Path) -> bool {
    Syntax::of(path).is_some_and(|syntax| syntax.base == Base::OwnFolder)
}

/// How to find the names in one kind of file.
pub struct Syntax {
    /// Its group is a name as the file spells it.
    pattern: Regex,
    spelling: Spelling,
    base: Base,
}

impl Syntax {
    fn new(pattern: &str, spelling: Spelling, base: Base) -> Self {
        Self {
            pattern: Regex::new(pattern).expect("the pattern is sound"),
            spelling,
            base,
        }
    }

    fn of_json_keys(keys: &str, spelling: Spelling, base: Base) -> Self {
        Self::new(
            &format!(r#""(?:{keys})"\s*:\s*("(?:[^"\\]|\\.)*")"#),
            spelling,
            base,
        )
    }

    /// For the files of Tiled and LDtk. A property may name a file too, such as the next level.
    pub(crate) fn of_level(is_xml: bool) -> &'static Self {
        static XML: LazyLock<Syntax> = LazyLock::new(|| {
            let pattern = r#"\s(?:source|template|value)\s*=\s*("[^"]*"|'[^']*')"#;
            Syntax::new(pattern, Spelling::Xml, Base::Relative)
        });
        static JSON: LazyLock<Syntax> = LazyLock::new(|| {
            let keys = "image|source|template|value|__value|relPath|externalRelPath|bgRelPath";
            Syntax::of_json_keys(keys, Spelling::Json, Base::Relative)
        });
        if is_xml { &XML } else { &JSON }
    }

    /// `None` for a kind of file that names no others.
    pub fn of(path: &Path) -> Option<&'static Self> {
        use Base::{OwnFolder, Relative};
        static GLTF: LazyLock<Syntax> =
            LazyLock::new(|| Syntax::of_json_keys("uri", Spelling::Uri, Relative));
        /// Aseprite's sheets, and Tiled's maps and tilesets under that extension.
        static SHEET: LazyLock<Syntax> = LazyLock::new(|| {
            Syntax::of_json_keys("image|source|template|relPath", Spelling::Json, Relative)
        });
        static OBJ: LazyLock<Syntax> = LazyLock::new(|| {
            Syntax::new(r"(?mR)^[ \t]*mtllib[ \t]+(.*\S)", Spelling::Bare, Relative)
        });
        /// Options such as `-s 1 1 1` may come before the name.
        static MTL: LazyLock<Syntax> = LazyLock::new(|| {
            let pattern = r"(?mR)^[ \t]*(?:map_\w+|bump|disp|decal|norm)[ \t]+(?:-.*[ \t])?(.*\S)";
            Syntax::new(pattern, Spelling::Bare, Relative)
        });
        static EXTRA: LazyLock<Syntax> =
            LazyLock::new(|| Syntax::of_json_keys("shader|path", Spelling::Rooted, OwnFolder));
        static INFO_TXT: LazyLock<Syntax> = LazyLock::new(|| {
            Syntax::new(
                r"(?mR)^(?:Chart|Song|Music|Picture|Image):[ \t]*(.*\S)",
                Spelling::Bare,
                OwnFolder,
            )
        });
        /// A value is in double quotes, or else runs on through the indented lines below it.
        static INFO_YML: LazyLock<Syntax> = LazyLock::new(|| {
            let key = r#"(?mR)^[ \t]*"?(?:chart|music|illustration|unlockVideo)"?:[ \t]*"#;
            Syntax::new(
                &format!(r#"{key}("(?:[^"\\]|\\.)*"|.*(?:\r?\n[ \t]+.*)*)"#),
                Spelling::Yaml,
                OwnFolder,
            )
        });
        static INFO_CSV: LazyLock<Syntax> = LazyLock::new(|| {
            Syntax::new(r#"("(?:[^"]|"")*"|[^,\r\n]+)"#, Spelling::Csv, OwnFolder)
        });

        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Some(match (path.file_name()?.to_str(), extension.as_str()) {
            (Some("extra.json"), _) => &EXTRA,
            (Some("info.txt"), _) => &INFO_TXT,
            (Some("info.yml"), _) => &INFO_YML,
            (Some("info.csv"), _) => &INFO_CSV,
            (_, "gltf" | "glb") => &GLTF,
            (_, "json") => &SHEET,
            (_, "tsj" | "tj" | "ldtkl") => Self::of_level(false),
            (_, "tsx" | "tx") => Self::of_level(true),
            (_, "obj") => &OBJ,
            (_, "mtl") => &MTL,
            _ => return None,
        })
    }

    /// Gives the file with the names that `visit` has changed, and every other byte as it was.
    /// `None` if it cannot be written so.
    pub(crate) fn visit(&self, bytes: &[u8], visit: &mut VisitReference) -> Option<Vec<u8>> {
        if bytes.starts_with(b"glTF") {
            return self.in_glb(bytes, visit);
        }
        let old = Decoded::new(bytes, encoding::detect(bytes));
        let new = Decoded {
            text: self.in_text(&old.text, visit),
            ..old.clone()
        };
        (old.to_bytes() == bytes).then(|| new.to_bytes())
    }

    pub(crate) fn in_text(&self, text: &str, visit: &mut VisitReference) -> String {
        let rewrite = |found: &Captures| {
            let whole = found.get_match();
            let Some(spelt) = found.get(1) else {
                return whole.as_str().to_owned();
            };
            let Some(old) = self.spelling.read(spelt.as_str()) else {
                return whole.as_str().to_owned();
            };
            let mut name = old.clone();
            visit(self.base, &mut name);
            if name == old {
                return whole.as_str().to_owned();
            }
            let respelt = self.spelling.write(spelt.as_str(), &old, &name);
            [
                &text[whole.start()..spelt.start()],
                &respelt,
                &text[spelt.end()..whole.end()],
            ]
            .concat()
        };
        self.pattern.replace_all(text, rewrite).into_owned()
    }

    fn in_glb(&self, bytes: &[u8], visit: &mut VisitReference) -> Option<Vec<u8>> {
        let (header, rest) = bytes.split_at_checked(GLB_HEADER_BYTES)?;
        let json_length = u32::from_le_bytes(header[12..16].try_into().ok()?);
        let (old_json, later_chunks) = rest.split_at_checked(json_length as usize)?;
        let mut json = self
            .in_text(str::from_utf8(old_json).ok()?, visit)
            .into_bytes();
        if json == old_json {
            return Some(bytes.to_vec());
        }
        json.resize(json.len().next_multiple_of(4), b' ');
        let mut glb = [header, &json, later_chunks].concat();
        let whole_length = u32::try_from(glb.len()).ok()?;
        glb[8..12].copy_from_slice(&whole_length.to_le_bytes());
        glb[12..16].copy_from_slice(&u32::try_from(json.len()).ok()?.to_le_bytes());
        Some(glb)
    }
}
