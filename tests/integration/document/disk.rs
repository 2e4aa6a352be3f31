use std::fs;

use trowel::document::disk;

use crate::support::Scratch;

#[test]
fn a_reader_never_sees_half_a_save() {
    let scratch = Scratch::default();
    let versions = [vec![b'a'; 300_000], vec![b'b'; 200_000]];
    let path = scratch.write("a", &versions[0]);
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| {
            for round in 0..20 {
                // Wine, like Windows on some drives, cannot replace a file that is being read.
                if let Err(problem) = disk::save(&path, &versions[round % 2]) {
                    assert!(cfg!(windows) && problem.code == "save-in-use", "{problem}");
                }
            }
        });
        while !saver.is_finished() {
            assert!(versions.contains(&fs::read(&path).unwrap()));
        }
    });
    assert_eq!(
        scratch.path("").read_dir().unwrap().count(),
        1,
        "no temporary file is left"
    );
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use crate::support::read;
    let scratch = Scratch::default();
    let (real, link) = (scratch.write("real", "old"), scratch.path("link"));
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    disk::save(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (
            read(&real).as_str(),
            fs::metadata(&real).unwrap().permissions().mode() & 0o777
        ),
        ("new", 0o640)
    );

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(
        disk::save(&link, b"newer")
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(read(&real), "new");
}

#[test]
fn what_cannot_be_read_is_named() {
    let scratch = Scratch::default();
    let huge = scratch.write("huge", "");
    fs::File::options()
        .write(true)
        .open(&huge)
        .unwrap()
        .set_len(disk::MAX_FILE_BYTES + 1)
        .unwrap();
    let cases = [
        (scratch.path(""), "This is a folder"),
        (scratch.path("absent"), "no such file"),
        (huge, "limit of 1 GB"),
        (
            scratch.write("latin1", b"a\nGr\xfc\xdfe"),
            "line 2, column 3: The file is not UTF-8 text: the byte 0xFC",
        ),
    ];
    for (path, expected) in cases {
        let message = disk::read_source(&path).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_does_not_lead_out_by_a_link_through_a_folder_that_is_not_there_yet() {
    let scratch = Scratch::default();
    let inside = disk::resolve(&scratch.write("project/a.txt", ""));
    let folder = scratch.path("project");
    std::os::unix::fs::symlink("missing/../../elsewhere", folder.join("export")).unwrap();
    assert_eq!(
        ["a.txt", "export"].map(|name| disk::named_within(&folder, name)),
        [Some(inside), None]
    );
}
