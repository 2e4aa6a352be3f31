// Windows then opens no console: not on a double click, and not for the stage or an edit script.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use trowel::cli::{Arguments, Task};
use trowel::shell::native::{self, Opening};

/// The systems' own allocators are slower for scripts and checks, and give each frame's vertices
/// back only to fault them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    #[cfg(windows)]
    join_parent_console();
    let Arguments {
        paths,
        new_window,
        task,
    } = Arguments::read();
    match task {
        Some(task @ Task::Stage) => task.run(),
        Some(task) => {
            give_large_blocks_back_at_once();
            task.run()
        }
        None if new_window => native::run(&paths, Opening::InNewWindow),
        None => native::run(&paths, Opening::AsTabs),
    }
}

/// A command has no next frame to keep them for, and its peak of memory is then a tenth lower.
fn give_large_blocks_back_at_once() {
    const LEAST_KIBIBYTES: std::ffi::c_long = 8 << 10;
    let option = mimalloc::sys::mi_option_arena_purge_immediate_size;
    mimalloc::option_set(option, LEAST_KIBIBYTES);
}

/// Lets the program print to the terminal that started it, if one did.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the console is reached through the Windows API")]
fn join_parent_console() {
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };
    // SAFETY: the calls only move this process's own standard handles, and no other thread exists
    // yet.
    unsafe {
        let inherited = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .map(|id| (id, GetStdHandle(id)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching may replace all three, and so undo a `> file`.
        for (id, handle) in inherited {
            if !handle.is_null() {
                SetStdHandle(id, handle);
            }
        }
    }
}
