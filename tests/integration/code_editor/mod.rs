//! Tests of `code_editor`.

mod driver;
mod editing;
mod history;
mod random;
mod searching;
mod selecting;
mod view;
