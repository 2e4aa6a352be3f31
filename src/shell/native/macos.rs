//! Takes files from Finder, and holds up Quit while there is unsaved work.
//!
//! macOS sends both to the application's delegate. That is winit's, which answers neither, and
//! whose class exists only once eframe is running, by when the first file has been sent. So the
//! answers are added to `NSObject`, from which the delegate inherits them.

#![expect(
    unsafe_code,
    reason = "methods are added through the Objective-C runtime"
)]

use std::ffi::CStr;
use std::mem::transmute;

use objc2::runtime::{AnyObject, Imp, NSObject, Sel};
use objc2::{ClassType, ffi, sel};
use objc2_foundation::{NSArray, NSURL};

use super::requests::{self, SystemRequest};

/// The values of `NSApplicationTerminateReply`.
const TERMINATE_CANCEL: usize = 0;
const TERMINATE_NOW: usize = 1;

type ShouldTerminate = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> usize;
type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

pub(super) fn answer_the_system() {
    // SAFETY: each function has the signature that its type encoding and AppKit's protocol state.
    unsafe {
        let answer = transmute::<ShouldTerminate, Imp>(should_terminate);
        add_method(sel!(applicationShouldTerminate:), answer, c"Q@:@");
        let answer = transmute::<OpenUrls, Imp>(open_urls);
        add_method(sel!(application:openURLs:), answer, c"v@:@@");
    }
}

unsafe fn add_method(selector: Sel, function: Imp, type_encoding: &CStr) {
    let class = std::ptr::from_ref(NSObject::class()).cast_mut();
    // SAFETY: the caller vouches for the signature. An existing method is never replaced.
    unsafe { ffi::class_addMethod(class, selector, function, type_encoding.as_ptr()) };
}

extern "C-unwind" fn should_terminate(_delegate: &AnyObject, _: Sel, _app: &AnyObject) -> usize {
    if requests::may_end_now() {
        TERMINATE_NOW
    } else {
        TERMINATE_CANCEL
    }
}

extern "C-unwind" fn open_urls(
    _delegate: &AnyObject,
    _: Sel,
    _app: &AnyObject,
    urls: &NSArray<NSURL>,
) {
    for url in urls.to_vec() {
        if let Some(path) = url.to_file_path() {
            requests::make(SystemRequest::Open(path));
        }
    }
}
