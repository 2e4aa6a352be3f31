//! A disk that is full, a folder that is read-only or gone, and a process that ends in the middle.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::{level, rename};
use crate::support::{Scratch, Window, confined, eventually, read, trowel, trowel_command};

/// A write that makes a file longer than 32 KB fails, as on a full disk.
const SMALL_FILES_ONLY: &str = "trap '' XFSZ; ulimit -f 64; exec";
/// Root may write anywhere, unless it gives that up.
const NO_PRIVILEGE: &str = "exec $([ $(id -u) != 0 ] || echo setpriv --bounding-set=-dac_override --inh-caps=-dac_override)";

fn assert_save_fails(window: &mut Window, path: &Path, cause: &str) {
    let before = fs::read(path).ok();
    window.save();
    assert!(window.shows(&format!("Not saved. {cause}")), "{cause}");
    assert!(window.document().is_dirty() && fs::read(path).ok() == before);
    window.press("Ctrl+Q");
    assert!(window.shows("Don't Save") && !window.app().is_quitting());
    window.press("Escape");
}

#[test]
fn a_full_disk_leaves_the_old_file_whole_and_a_later_save_works() {
    confined(SMALL_FILES_ONLY, || {
        let scratch = Scratch::default();
        let path = scratch.write("a.json", level("a") + &" ".repeat(32_600));
        let mut window = Window::open(&[&path]);
        rename(&mut window, &"long ".repeat(40));
        assert_save_fails(&mut window, &path, "The file could not be written");
        assert_eq!(
            scratch.path("").read_dir().unwrap().count(),
            1,
            "no temporary file is left"
        );
        rename(&mut window, "b");
        window.save();
        assert!(!window.document().is_dirty() && read(&path).trim() == level("b"));
    });
}

#[test]
fn a_disk_with_room_for_the_file_but_not_its_side_file_leaves_both_as_they_were() {
    confined(SMALL_FILES_ONLY, || {
        let scratch = Scratch::default();
        let path = scratch.write("a.json", trowel::chart::ui::KIND.blank);
        let before = read(&path);
        let code = "chart.META.name = 'new' chart.bookmarks[1] = { startTime = 1, name = ('x'):rep(40000) }";
        let outcome = trowel(&[&"edit", &path, &"-e", &code]);
        assert!(
            outcome.code == 2 && outcome.stderr.contains("a.json.trowel-data"),
            "{}",
            outcome.stderr
        );
        assert_eq!(
            (read(&path), scratch.path("").read_dir().unwrap().count()),
            (before, 1)
        );
    });
}

#[test]
fn a_read_only_folder_is_named() {
    confined(NO_PRIVILEGE, || {
        let scratch = Scratch::default();
        let path = scratch.write("locked/a.json", level("a"));
        let set_mode = |mode| {
            fs::set_permissions(scratch.path("locked"), fs::Permissions::from_mode(mode)).unwrap();
        };
        let mut window = Window::open(&[&path]);
        rename(&mut window, "b");
        set_mode(0o555);
        assert_save_fails(
            &mut window,
            &path,
            &format!("The folder {} may not", scratch.path("locked").display()),
        );
        set_mode(0o755);
        window.save();
        assert_eq!(read(&path), level("b"));
    });
}

#[test]
fn work_whose_folder_has_gone_is_saved_elsewhere() {
    let scratch = Scratch::default();
    let path = scratch.write("gone/a.json", level("a"));
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    fs::remove_dir_all(scratch.path("gone")).unwrap();
    window.wait_until("it says so", |window| window.shows("deleted or moved"));
    assert_save_fails(
        &mut window,
        &path,
        &format!("The folder {} does not", scratch.path("gone").display()),
    );
    window.click("Save As…");
    window.enter_path(&scratch.path("b.json"));
    assert!(!window.document().is_dirty() && read(&scratch.path("b.json")) == level("b"));
}

#[test]
fn a_process_that_ends_during_a_save_leaves_the_file_wholly_old_or_wholly_new() {
    let scratch = Scratch::default();
    let random = &mut fastrand::Rng::with_seed(1);
    let versions = ["a", "b"].map(|name| format!("-- {}\n", name.repeat(2 << 20)));
    let source = scratch.write("in.lua", &versions[1]);
    let target = scratch.path("out/a.lua");
    let mut interrupted = 0;
    for _ in 0..20 {
        scratch.write("out/a.lua", &versions[0]);
        let mut saver = trowel_command()
            .args(["convert", "--force"])
            .args([&source, &target])
            .spawn()
            .unwrap();
        let descriptors = format!("/proc/{}/fd", saver.id());
        let is_writing = || {
            let mut open = fs::read_dir(&descriptors).into_iter().flatten().flatten();
            open.any(|descriptor| {
                fs::read_link(descriptor.path())
                    .is_ok_and(|file| file.starts_with(scratch.path("out")) && file != target)
            })
        };
        while !is_writing() && saver.try_wait().unwrap().is_none() {}
        // This picks the moment of the kill. The test must pass whenever that is.
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..3000)));
        saver.kill().unwrap();
        interrupted +=
            usize::from(!eventually("it has ended", || saver.try_wait().unwrap()).success());
        assert!(versions.contains(&read(&target)));
    }
    assert!(interrupted > 0);
}
