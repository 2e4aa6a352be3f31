//! Text in files that do not say which encoding they are in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::source::BOM;

pub fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but only after weighing every byte in every encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// A file's text, with what is needed to write it back the same way.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoded {
    /// The text, without any BOM.
    pub text: String,
    pub encoding: &'static Encoding,
    pub has_bom: bool,
}

impl Decoded {
    pub fn utf8(text: String) -> Self {
        Self {
            text,
            encoding: UTF_8,
            has_bom: false,
        }
    }

    /// A BOM overrides `encoding`.
    pub fn new(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (text, encoding, _) = encoding.decode(bytes);
        Self {
            text: text.into_owned(),
            encoding,
            has_bom: Encoding::for_bom(bytes).is_some(),
        }
    }

    /// In UTF-8 if the text has come to hold something that its own encoding cannot.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let text = if self.has_bom {
            format!("{BOM}{}", self.text)
        } else {
            self.text.clone()
        };
        encode(&text, self.encoding)
    }
}

/// In UTF-8 if `encoding` cannot hold the text.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, is_lossy) = encoding.encode(text);
    if is_lossy {
        text.into()
    } else {
        bytes.into_owned()
    }
}
