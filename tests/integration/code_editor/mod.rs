//! Tests of `code_editor`.
