//! Telling what kind of sound a file holds from its first bytes.

/// Phira looks for a song among the files with these extensions.
pub const SONG_EXTENSIONS: &[&str] = &["mp3", "ogg", "wav", "flac", "aac"];

/// A kind of sound file that is common, and that neither Phira nor Trowel decodes.
pub(super) struct Foreign {
    pub name: &'static str,
    extension: &'static str,
}

pub(super) fn foreign_kind(bytes: &[u8]) -> Option<Foreign> {
    const ASF_HEADER: &[u8] = b"\x30\x26\xB2\x75\x8E\x66\xCF\x11";
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    // Text can hold any of these letters, so a byte that text lacks is part of each mark.
    let (name, extension) =
        if has(0, b"\0\0") && has(4, b"ftyp") && !has(8, b"avif") && !has(8, b"heic") {
            ("M4A", "m4a")
        } else if has(0, b"FORM")
            && has(8, b"AIF")
            && bytes[12..].iter().take(8).any(|byte| *byte == 0)
        {
            ("AIFF", "aiff")
        } else if has(0, b"caff\0") {
            ("CAF", "caf")
        } else if has(0, ASF_HEADER) {
            ("WMA", "wma")
        } else {
            return None;
        };
    Some(Foreign { name, extension })
}

/// The extension that suits a sound file. One that cannot be played has one too, so that it is
/// taken for a song and the message about it can say what it is.
pub fn song_extension(bytes: &[u8]) -> Option<&'static str> {
    let is_aac = |bytes: &[u8]| matches!(bytes, [0xFF, 0xF0 | 0xF1 | 0xF8 | 0xF9, ..]);
    match bytes {
        [b'O', b'g', b'g', b'S', 0, ..] => Some("ogg"),
        [b'f', b'L', b'a', b'C', 0 | 0x80, ..] => Some("flac"),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'A',
            b'V',
            b'E',
            ..,
        ] => Some("wav"),
        [0x1A, 0x45, 0xDF, 0xA3, ..] => Some("mka"),
        [b'I', b'D', b'3', 2..=4, ..] if after_id3_tag(bytes).is_some_and(is_aac) => Some("aac"),
        [b'I', b'D', b'3', 2..=4, ..] | [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..] => {
            Some("mp3")
        }
        _ if is_aac(bytes) => Some("aac"),
        _ => foreign_kind(bytes).map(|kind| kind.extension),
    }
}

/// The tag's header ends with the length of the rest, seven bits to a byte.
fn after_id3_tag(bytes: &[u8]) -> Option<&[u8]> {
    let length = bytes
        .get(6..10)?
        .iter()
        .fold(0, |length, byte| length << 7 | usize::from(byte & 0x7F));
    bytes.get(10 + length..)
}
