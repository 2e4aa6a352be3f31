//! Holds up a shutdown of Windows while there is unsaved work. winit passes no such message on.

#![expect(unsafe_code, reason = "the message comes through the Windows API")]

use eframe::wgpu::rwh::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Shutdown::{ShutdownBlockReasonCreate, ShutdownBlockReasonDestroy};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::WM_QUERYENDSESSION;

use super::requests;
use crate::tr;

pub(super) fn answer_the_system(window: &impl HasWindowHandle) {
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw())
    {
        // SAFETY: the window is alive and belongs to this thread, and the procedure keeps no data.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(take_message), 0, 0) };
    }
}

unsafe extern "system" fn take_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _subclass_id: usize,
    _data: usize,
) -> LRESULT {
    if message == WM_QUERYENDSESSION {
        if !requests::may_end_now() {
            let reason = tr!("shutdown-unsaved-work");
            let reason: Vec<u16> = reason.encode_utf16().chain([0]).collect();
            // SAFETY: the text ends in a zero, and Windows copies it.
            unsafe { ShutdownBlockReasonCreate(window, reason.as_ptr()) };
            return 0;
        }
        // SAFETY: Windows has just called this for that window.
        unsafe { ShutdownBlockReasonDestroy(window) };
    }
    // SAFETY: the message goes on as it came.
    unsafe { DefSubclassProc(window, message, first, second) }
}
