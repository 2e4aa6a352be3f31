//! Tests of `stage`.
