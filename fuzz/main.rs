//! A libFuzzer target over one of our readers. `fuzz/run` builds and starts it.

#![no_main]
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a finding")]

#[path = "../tests/integration/readers/exercise.rs"]
mod exercise;

use std::sync::LazyLock;

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("TROWEL_READER").expect("fuzz/run sets it"));

libfuzzer_sys::fuzz_target!(init: {
    // libFuzzer's own hook would also end the run on a panic that Trowel catches. One that escapes
    // still does.
    let _ = std::panic::take_hook();
}, |bytes: &[u8]| exercise::exercise(&READER, bytes));
