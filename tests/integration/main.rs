//! All integration tests, in one binary so that they link once.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod audio;
mod automation;
mod bridge;
mod chart;
mod cli;
mod code_editor;
mod conventions;
mod dialogue;
mod document;
mod ffmpeg;
mod level;
mod manual;
mod maps;
mod overwriting;
mod packaging;
mod partial_drawing;
mod project;
mod readers;
mod release;
mod script;
mod shell;
mod stage;
pub mod support;
