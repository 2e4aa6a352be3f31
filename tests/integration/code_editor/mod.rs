//! Tests of `code_editor`.

mod carets;
mod closing;
mod driver;
mod editing;
mod formatting;
mod history;
mod random;
mod right_to_left;
mod searching;
mod selecting;
mod view;
mod window;
mod wrapping;
