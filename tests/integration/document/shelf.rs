//! A shelf of books: the least that a JSON format needs.

use std::path::Path;

use serde::{Deserialize, Serialize};
use trowel::document::json::{JsonFile, Origin, Tracked};
use trowel::document::{AnyDocument, Document, Model, Problem, Source};
use trowel::json_object;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Book {
    pub origin: Origin,
    pub title: String,
    pub price: f64,
    pub pages: Vec<i32>,
    pub note: Option<String>,
}

json_object!(Book {
    "title" => title: required,
    "price" => price: standard(0.0),
    "pages" => pages: optional(Vec::new()),
    "note" => note: optional(None),
});

impl Book {
    pub fn new(title: &str, price: f64) -> Self {
        Self {
            origin: Origin::fresh(),
            title: title.to_owned(),
            price,
            pages: Vec::new(),
            note: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Root {
    origin: Origin,
    pub books: Tracked<Vec<Book>>,
}

json_object!(Root { "books" => books: standard(Tracked::default()) });

#[derive(Clone)]
pub struct Shelf {
    file: JsonFile,
    pub root: Root,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Edit {
    Insert(usize, Book),
    Remove(usize),
    Replace(usize, Book),
}

impl Model for Shelf {
    type Edit = Edit;

    fn parse(source: Source) -> Result<Self, Problem> {
        JsonFile::read(source).map(|(file, root)| Self { file, root })
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        let books = self.root.books.edit();
        match edit {
            Edit::Insert(index, book) => {
                books.insert(index, book);
                Edit::Remove(index)
            }
            Edit::Remove(index) => Edit::Insert(index, books.remove(index)),
            Edit::Replace(index, book) => {
                Edit::Replace(index, std::mem::replace(&mut books[index], book))
            }
        }
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.file.write(&self.root))
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        Vec::new()
    }
}

pub fn open(text: &str) -> Document<Shelf> {
    Document::open(text.into()).unwrap()
}

pub fn text(document: &dyn AnyDocument) -> String {
    document.snapshot().text().unwrap()
}

pub fn titles(document: &Document<Shelf>) -> String {
    document
        .model()
        .root
        .books
        .iter()
        .map(|book| book.title.as_str())
        .collect()
}

/// The edit that adds a book at the end.
pub fn append(document: &Document<Shelf>, title: &str) -> Edit {
    Edit::Insert(document.model().root.books.len(), Book::new(title, 1.0))
}

pub fn add(document: &mut Document<Shelf>, title: &str) {
    document.apply(format!("Add {title}"), append(document, title));
}
