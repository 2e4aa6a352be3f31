//! What the open tabs hold, saved or not. Games read these in place of the files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use crate::document::ObjectId;
use crate::document::text::Text;
use crate::script::model::SceneFile;

#[derive(Clone)]
pub enum Content {
    Code(Text),
    Scene(Box<SceneFile>),
}

pub struct Draft {
    /// `None` while the document is untitled.
    pub file: Option<PathBuf>,
    id: ObjectId,
    content: Content,
    stamp: ObjectId,
}

pub type SharedDraft = Rc<RefCell<Draft>>;

impl Draft {
    pub fn new(content: Content) -> SharedDraft {
        Rc::new(RefCell::new(Self {
            file: None,
            id: ObjectId::fresh(),
            content,
            stamp: ObjectId::fresh(),
        }))
    }

    /// What its breakpoints and watches are kept under: its file, if it has one.
    pub(crate) fn marked_as(&self) -> PathBuf {
        let untitled = || format!("untitled {:?}", self.id).into();
        self.file.clone().unwrap_or_else(untitled)
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Differs between any two contents, of this draft or of another.
    pub(crate) fn stamp(&self) -> ObjectId {
        self.stamp
    }

    /// Returns the content that it had.
    pub fn replace(&mut self, content: Content) -> Content {
        self.stamp = ObjectId::fresh();
        std::mem::replace(&mut self.content, content)
    }
}

/// The drafts of one window.
#[derive(Default)]
pub struct Drafts(Vec<Weak<RefCell<Draft>>>);

impl Drafts {
    /// Games see the draft until its owner drops it.
    pub(crate) fn publish(&mut self, draft: &SharedDraft) {
        self.0.retain(|listed| listed.strong_count() > 0);
        self.0.push(Rc::downgrade(draft));
    }

    pub fn iter(&self) -> impl Iterator<Item = SharedDraft> {
        self.0.iter().filter_map(Weak::upgrade)
    }

    pub(crate) fn open_scenes(&self) -> BTreeMap<PathBuf, SceneFile> {
        let mut scenes = BTreeMap::new();
        for draft in self.iter() {
            let draft = draft.borrow();
            if let (Some(file), Content::Scene(scene)) = (&draft.file, &draft.content) {
                scenes.insert(file.clone(), SceneFile::clone(scene));
            }
        }
        scenes
    }
}
