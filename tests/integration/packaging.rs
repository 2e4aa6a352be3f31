//! The files in `packaging/` must agree with one another and with the program.

use std::path::Path;

use trowel::formats;

use crate::support::{files_below, read};

const DESKTOP_ENTRY: &str = include_str!("../../packaging/linux/trowel.desktop");
const MIME_TYPES: &str = include_str!("../../packaging/linux/mime.xml");
const METAINFO: &str = include_str!("../../packaging/linux/metainfo.xml");
const INSTALLER: &str = include_str!("../../packaging/windows/trowel.nsi");

fn between<'a>(text: &'a str, before: &str, after: char) -> Vec<&'a str> {
    text.split(before)
        .skip(1)
        .map(|rest| rest.split(after).next().unwrap())
        .collect()
}

#[test]
fn linux_and_windows_associate_the_same_extensions_and_trowel_opens_them() {
    let extensions = between(MIME_TYPES, "pattern=\"*.", '"');
    assert_eq!(extensions, ["trowel", "mortar", "mortared", "pez"]);
    assert_eq!(between(INSTALLER, "${ACTION} \"", '"'), extensions);
    for extension in extensions {
        assert!(
            formats::all().any(|format| format.extension == extension),
            "no format has .{extension}"
        );
    }
}

#[test]
fn the_desktop_entry_and_appstream_name_every_media_type() {
    let types = between(MIME_TYPES, "<mime-type type=\"", '"');
    assert_eq!(
        between(DESKTOP_ENTRY, "MimeType=", '\n'),
        [types.join(";") + ";"]
    );
    assert_eq!(between(METAINFO, "<mediatype>", '<'), types);
}

#[test]
fn the_program_does_not_look_for_its_source_folder() {
    for path in files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "rs") {
        assert!(
            !read(&path).contains("CARGO_MANIFEST_DIR"),
            "{} should embed what it needs",
            path.display()
        );
    }
}
