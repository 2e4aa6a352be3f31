//! What comes from the system: double-clicked files, a lost device, and input methods.

use std::path::{Path, PathBuf};
use std::thread;

use egui::{Event, ImeEvent};
use trowel::document::job::Waker;
use trowel::shell::native::{Delivery, Mailbox};

use super::{level, rename};
use crate::support::{Scratch, Window, eventually};

fn mailbox(state: &Path) -> Mailbox {
    Mailbox::in_state_folder(state).unwrap()
}

#[test]
fn files_go_to_the_running_window_and_to_the_next_once_that_has_closed() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let paths = vec![scratch.path("谱面 一.pez"), PathBuf::from("here.lua")];
    let mut first = mailbox(&state);
    assert_eq!(first.send(&paths), Delivery::NobodyThere);
    first.listen(Waker::none());
    let mut second = mailbox(&state);
    second.listen(Waker::none());

    let expected = [paths[0].clone(), std::path::absolute("here.lua").unwrap()];
    let deliver_to = |window: &mut Mailbox| {
        thread::scope(|scope| {
            let sender = scope.spawn(|| mailbox(&state).send(&paths));
            let taken = eventually("the files arrive", || {
                Some(window.take_paths()).filter(|taken| !taken.is_empty())
            });
            assert_eq!(taken, expected);
            assert_eq!(sender.join().unwrap(), Delivery::Taken);
        });
    };
    deliver_to(&mut first);
    assert!(!second.claim() && second.take_paths().is_empty());
    drop(first);
    eventually("the lock is free", || second.claim().then_some(()));
    deliver_to(&mut second);
}

#[test]
fn files_for_a_window_that_closes_meanwhile_open_in_a_new_one() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let mut closing = mailbox(&state);
    assert!(closing.claim());
    let mut next = mailbox(&state);
    thread::scope(|scope| {
        let sender = scope.spawn(|| next.send(&[scratch.path("a.lua")]));
        eventually("the letter is there", || {
            let mut entries = walkdir::WalkDir::new(&state).into_iter().flatten();
            entries.find(|entry| entry.path().extension() == Some("letter".as_ref()))
        });
        drop(closing);
        assert_eq!(sender.join().unwrap(), Delivery::NobodyThere);
    });
    assert!(next.claim() && next.take_paths().is_empty());
}

#[test]
fn a_file_that_is_handed_over_before_a_folder_stays_open() {
    let scratch = Scratch::default();
    let file = scratch.write("a.json", level("a"));
    scratch.write("game/b.json", level("b"));
    let mut window = Window::open(&[]);
    let paths = vec![file, scratch.path("game")];
    window.harness.state_mut().open(paths);
    window.frames(2);
    window.settle();
    assert_eq!(window.text(), level("a"));
}

#[test]
#[cfg(unix)]
fn no_other_user_can_reach_the_mailbox() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::default();
    let folder = scratch.path("mailboxes");
    std::fs::create_dir(&folder).unwrap();
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o777)).unwrap();
    mailbox(&scratch.path(""));
    assert_eq!(
        folder.metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
}

#[test]
fn unsaved_work_comes_back_unasked_after_the_device_is_lost() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::with_state_in(&state, &[&path]);
    rename(&mut window, "b");
    let context = window.harness.ctx.clone();
    window.harness.state_mut().close_keeping_journals(&context);
    drop(window);

    let window = eventually("the work is back", || {
        let window = Window::prepared(&state, &[], trowel::shell::App::resume_lost_work);
        window.app().has_unsaved_work().then_some(window)
    });
    assert_eq!(window.text(), level("b"));
    assert!(window.shows("graphics device was lost") && !window.shows("Recover unsaved work?"));
}

#[test]
fn leaving_the_window_ends_a_composition_and_frees_the_shortcuts() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    let composing = Event::Ime(ImeEvent::Preedit {
        text: "guan".into(),
        active_range_chars: None,
    });
    for event in [
        composing,
        Event::WindowFocused(false),
        Event::WindowFocused(true),
    ] {
        window.send_in_one_frame(vec![event]);
    }
    window.save();
    assert_eq!(crate::support::read(&path), level("b"));
}

#[test]
fn settings_are_saved_again_after_one_failure() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[]);
    let file = state.join("settings.json");
    let _ = std::fs::remove_file(&file);
    std::fs::create_dir_all(file.join("in the way")).unwrap();
    window.press("Ctrl+Plus");
    window.wait_until("the failure shows", |window| window.shows("cannot be kept"));
    std::fs::remove_dir_all(&file).unwrap();
    window.press("Ctrl+Plus");
    window.wait_until("the settings are saved", |_| file.is_file());
}

#[test]
fn names_that_windows_cannot_have_are_known() {
    use trowel::document::disk::windows_allows;
    for name in [
        "con",
        "NUL.lua",
        "art/com1.png",
        "aux/a.lua",
        "a./b",
        "a /b",
        "a?",
    ] {
        assert!(!windows_allows(name), "{name}");
    }
    for name in ["console.lua", "art/com.png", "../nullable", "第 1 关.json"] {
        assert!(windows_allows(name), "{name}");
    }
}

#[test]
fn a_file_at_a_very_long_path_is_within_its_folder() {
    use trowel::document::disk::{named_within, resolve};
    let scratch = Scratch::default();
    let name = format!("{}a.lua", "a folder with a long name/".repeat(12));
    scratch.write(&name, "");
    let found = named_within(&scratch.path(""), &name).unwrap();
    assert!(found.starts_with(resolve(&scratch.path(""))) && found.is_file());
}

#[cfg(windows)]
mod held_files {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    use super::*;
    use crate::support::read;

    /// As a virus scanner does: others may read the file, but not replace it.
    fn hold(path: &Path) -> File {
        const SHARE_READ: u32 = 1;
        let mut options = File::options();
        options
            .read(true)
            .share_mode(SHARE_READ)
            .open(path)
            .unwrap()
    }

    #[test]
    fn a_save_waits_for_a_moment_and_leaves_no_copy_if_it_has_to_give_up() {
        let scratch = Scratch::default();
        let path = scratch.write("work/a.json", "old");
        let held = hold(&path);
        let problem = trowel::document::disk::save(&path, b"new").unwrap_err();
        assert_eq!((problem.code, read(&path).as_str()), ("save-in-use", "old"));
        assert_eq!(fs::read_dir(scratch.path("work")).unwrap().count(), 1);

        thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        trowel::document::disk::save(&path, b"new").unwrap();
        assert_eq!(read(&path), "new");
    }
}

#[test]
#[cfg(windows)]
fn a_game_reads_the_unsaved_text_of_a_file_that_it_spells_in_another_case() {
    let scratch = Scratch::default();
    scratch.write("game/scripts/Enemy.lua", "saved");
    let mut files = trowel::stage::files::Files::new(Some(&scratch.path("game")));
    files.set_draft("scripts/Enemy.lua", Some("unsaved"));
    assert_eq!(files.text("Scripts/enemy.lua").unwrap(), "unsaved");
    assert_eq!(files.module("enemy").unwrap(), "scripts/Enemy.lua");
}
