//! A page of Markdown as a flat list of blocks, which is all the structure that the manual has.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub enum Block {
    /// Level 1 is the page's title.
    Heading(u8, Text),
    Paragraph(Indent, Text),
    Code(Indent, String),
    Picture {
        indent: Indent,
        link: String,
        description: String,
    },
    /// The first row is the head.
    Table(Vec<Vec<Text>>),
}

/// Where a block stands within lists.
#[derive(Default)]
pub struct Indent {
    pub depth: usize,
    /// The bullet or number, for the first block of an item.
    pub marker: Option<String>,
}

#[derive(Default)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Default)]
pub struct Span {
    pub words: String,
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

impl Text {
    pub fn words(&self) -> String {
        self.0.iter().map(|span| span.words.as_str()).collect()
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| span.link.as_deref())
    }
}

impl Block {
    pub fn heading(&self) -> Option<String> {
        match self {
            Self::Heading(_, text) => Some(text.words()),
            _ => None,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Heading(_, text) | Self::Paragraph(_, text) => text.words(),
            Self::Code(_, words)
            | Self::Picture {
                description: words, ..
            } => words.clone(),
            Self::Table(rows) => Vec::from_iter(rows.iter().flatten().map(Text::words)).join(" "),
        }
    }
}

pub fn parse(source: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.begin(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(words) => reader.add(&words, false),
            Event::Code(words) => reader.add(&words, true),
            Event::SoftBreak if !reader.ends_in_chinese() => reader.add(" ", false),
            Event::HardBreak => reader.add("\n", false),
            _ => {}
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: Text,
    /// How the next words are to look.
    style: Span,
    /// The next number of each list that is open, if it has numbers.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    rows: Vec<Vec<Text>>,
}

impl Reader {
    fn add(&mut self, words: &str, is_code: bool) {
        self.text.0.push(Span {
            words: words.to_owned(),
            is_code,
            ..self.style.clone()
        });
    }

    /// Chinese has no spaces, so the end of a line in the file stands for nothing.
    fn ends_in_chinese(&self) -> bool {
        let last = self.text.0.last();
        last.is_some_and(|span| span.words.ends_with(|letter| letter >= '\u{3000}'))
    }

    fn take_text(&mut self) -> Text {
        std::mem::take(&mut self.text)
    }

    fn take_indent(&mut self) -> Indent {
        Indent {
            depth: self.lists.len(),
            marker: self.marker.take(),
        }
    }

    /// The items of a tight list hold their words with no paragraph around them.
    fn end_paragraph(&mut self) {
        let text = self.take_text();
        if !text.words().trim().is_empty() {
            let indent = self.take_indent();
            self.blocks.push(Block::Paragraph(indent, text));
        }
    }

    fn begin(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_emphasised = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.into_string()),
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.style.link = Some(dest_url.into_string());
            }
            Tag::List(first_number) => {
                self.end_paragraph();
                self.lists.push(first_number);
            }
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    Some(None) | None => "•".to_owned(),
                });
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        let block = match tag {
            TagEnd::Heading(level) => Block::Heading(level as u8, self.take_text()),
            TagEnd::CodeBlock => {
                let code = self.take_text().words();
                Block::Code(self.take_indent(), code.trim_end().to_owned())
            }
            TagEnd::Image => Block::Picture {
                indent: self.take_indent(),
                link: self.style.link.take().unwrap_or_default(),
                description: self.take_text().words(),
            },
            TagEnd::Table => Block::Table(std::mem::take(&mut self.rows)),
            _ => return self.end_within_block(tag),
        };
        self.blocks.push(block);
    }

    fn end_within_block(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_emphasised = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::TableCell => {
                let cell = self.take_text();
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            _ => self.end_paragraph(),
        }
    }
}
