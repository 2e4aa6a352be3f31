//! What every kind of document shares: history, lossless JSON, text, saving, recovery, watching and
//! background work.

pub mod abilities;
mod any;
pub(crate) mod aside;
pub mod asset_references;
pub mod buffer;
pub mod bytes;
mod contents;
pub mod difference;
pub mod disk;
pub(crate) mod embedded;
pub mod encoding;
pub mod file_order;
mod format;
mod history;
mod identity;
pub mod job;
pub mod journal;
pub mod json;
pub mod list_edit;
pub(crate) mod losses;
pub mod merge;
mod model;
pub(crate) mod pipe;
mod problem;
pub mod progress;
pub mod project;
pub mod query;
pub mod scripting;
mod source;
pub mod spot;
pub mod stored;
pub mod text;
pub mod versions;
pub mod watch;
pub mod writing;

pub use any::{AnyDocument, Snapshot, StateId};
pub use bytes::Bytes;
pub use contents::{Body, Contents, lines_path, side_path, side_paths};
pub use format::{Format, Signature};
pub use history::{Action, Document};
pub use identity::ObjectId;
pub use model::{Companion, Export, Model, PlacedExport};
pub use problem::{Place, Problem, Severity};
pub use source::Source;
pub(crate) use source::newline_of;
