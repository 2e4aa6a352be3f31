//! The manual as it is built into the program: its pages, their order, links and search.

use std::sync::LazyLock;

use super::markdown::{self, Block};
use crate::i18n::Language;

/// Each page and picture, by its path in the repository.
static FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/manual.rs"));

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let pages = FILES.iter().filter(|(path, _)| path.ends_with(".md"));
    pages
        .map(|&(path, bytes)| Page::new(path, &String::from_utf8_lossy(bytes)))
        .collect()
});

const FRONT_PAGE: &str = "README.md";

pub struct Page {
    pub path: &'static str,
    pub title: String,
    pub blocks: Vec<Block>,
}

/// A page, and the block of it to begin reading at.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub page: &'static Page,
    pub block: usize,
}

impl Page {
    fn new(path: &'static str, source: &str) -> Self {
        let blocks = markdown::parse(source);
        let title = blocks.iter().find_map(Block::heading).unwrap_or_default();
        Self {
            path,
            title,
            blocks,
        }
    }

    fn at(path: &str) -> Option<&'static Self> {
        PAGES.iter().find(|page| page.path == path)
    }

    pub fn top(&'static self) -> Bookmark {
        Bookmark {
            page: self,
            block: 0,
        }
    }

    /// `None` if the link leads out of the manual.
    pub fn follow(&'static self, link: &str) -> Option<Bookmark> {
        let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if name.is_empty() {
            self
        } else {
            Self::at(&self.path_beside(name))?
        };
        if anchor.is_empty() {
            return Some(page.top());
        }
        let is_target = |block: &Block| block.heading().is_some_and(|it| anchor_of(&it) == anchor);
        let block = page.blocks.iter().position(is_target).unwrap_or(0);
        Some(Bookmark { page, block })
    }

    pub fn picture(&self, link: &str) -> Option<&'static [u8]> {
        let wanted = self.path_beside(link);
        let &(_, bytes) = FILES.iter().find(|(path, _)| *path == wanted)?;
        Some(bytes)
    }

    fn path_beside(&self, relative: &str) -> String {
        let mut parts = Vec::from_iter(self.path.split('/'));
        parts.pop();
        for part in relative.split('/') {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        parts.join("/")
    }

    /// This page in the window's language, if there is such a one.
    fn translation(&self) -> Option<&'static Self> {
        let tag = Language::current().tag();
        Self::at(&match self.path.strip_prefix("docs/") {
            Some(name) => format!("docs/{tag}/{name}"),
            None => self.path.replace(".md", &format!(".{tag}.md")),
        })
    }

    fn is_translation(&self) -> bool {
        let tags = Language::ALL.map(Language::tag);
        (self.path.split(['/', '.'])).any(|part| tags.contains(&part))
    }
}

/// What a link calls a heading, by the rule of the sites that show Markdown.
pub fn anchor_of(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.replace(
        |letter: char| !letter.is_alphanumeric() && !"-_".contains(letter),
        "",
    )
}

fn front_page() -> &'static Page {
    Page::at(FRONT_PAGE).expect("the build lists the README")
}

/// The page of that name in `docs/`, or else the front page, in the window's language if it can be.
pub fn page_named(name: Option<&str>) -> &'static Page {
    let page = name.and_then(|name| Page::at(&format!("docs/{name}")));
    let page = page.unwrap_or_else(front_page);
    page.translation().unwrap_or(page)
}

/// Every page with its depth, as the README's table lists them: the first link of a row leads, and
/// the others are below it. A translation stands before its original, since it may be only a part.
pub fn contents() -> Vec<(usize, &'static Page)> {
    let front = front_page();
    let mut listed = vec![(0, front)];
    for block in &front.blocks {
        let Block::Table(rows) = block else { continue };
        for row in rows {
            let links = row.iter().flat_map(|cell| cell.links());
            let pages = links.filter_map(|link| Some(front.follow(link)?.page));
            for (index, page) in pages.enumerate() {
                let is_listed = listed.iter().any(|(_, known)| known.path == page.path);
                if !is_listed && !page.is_translation() {
                    listed.push((index.min(1), page));
                }
            }
        }
    }
    let with_translation = |(depth, page): (usize, &'static Page)| {
        let both = page.translation().into_iter().chain([page]);
        both.map(move |page| (depth, page))
    };
    listed.into_iter().flat_map(with_translation).collect()
}

/// The sections that hold all the words, with their headings. Those whose heading holds them come
/// first.
pub fn search(words: &str) -> Vec<(String, Bookmark)> {
    let words = words.to_lowercase();
    let holds_all = |text: &str| {
        let text = text.to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    let mut found = Vec::new();
    for (_, page) in contents() {
        let mut block = 0;
        for section in page.blocks.chunk_by(|_, next| next.heading().is_none()) {
            let text = Vec::from_iter(section.iter().map(Block::words)).join(" ");
            if holds_all(&text) {
                let heading = section[0].heading().unwrap_or_default();
                found.push((heading, Bookmark { page, block }));
            }
            block += section.len();
        }
    }
    found.sort_by_key(|(heading, _)| !holds_all(heading));
    found
}
