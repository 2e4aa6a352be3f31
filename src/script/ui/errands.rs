//! What one tab asks of another's, which may first have to be opened.

use std::path::PathBuf;

use egui::{Context, Id};

use crate::document::disk;
use crate::widgets::editor::{Host, Request};

#[derive(Clone)]
pub enum Errand {
    /// From 1.
    ShowLine(usize),
    ShowHostFunction(String),
    AddStandIn {
        name: String,
        is_function: bool,
    },
}

type Pending = Option<(PathBuf, Errand)>;

fn id() -> Id {
    Id::unique("pending script errand")
}

impl Errand {
    /// Brings the file's tab to the front.
    pub fn send(self, context: &Context, host: &mut Host, file: PathBuf) {
        host.requests.push(Request::Open(file.clone()));
        context.data_mut(|data| data.insert_temp::<Pending>(id(), Some((file, self))));
    }

    pub fn take(context: &Context, host: &Host) -> Option<Self> {
        let is_ours = |(file, _): &mut (PathBuf, Self)| {
            host.path.is_some_and(|path| disk::resolve(path) == *file)
        };
        context
            .data_mut(|data| {
                data.get_temp_mut_or_default::<Pending>(id())
                    .take_if(is_ours)
            })
            .map(|(_, errand)| errand)
    }
}
