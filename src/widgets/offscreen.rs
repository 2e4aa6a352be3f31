//! Drawing egui shapes into pixels with no window.
