use fastrand::Rng;
use trowel::document::json::JsonFile;
use trowel::document::{AnyDocument, Model, Place, Problem};

use super::shelf::{Book, Edit, Shelf, open, text};

fn after(source: &str, change: impl FnOnce(&mut Vec<Book>)) -> String {
    let mut shelf = Shelf::parse(source.into()).unwrap();
    change(shelf.root.books.edit());
    shelf.write().unwrap()
}

fn refusal(source: &str) -> Problem {
    Shelf::parse(source.into())
        .err()
        .expect("the source should be refused")
}

#[test]
fn changing_one_value_leaves_every_other_spelling_alone() {
    let source = "\u{feff} {\"x\":1E3,\r\n\t\"books\" :[{\"price\":1.50, \"?\":[ {} ],\"title\":\"\\u00e9\",\"pages\":[1.0,2e0]}]}\r\n";
    assert_eq!(after(source, |_| {}), source);
    assert_eq!(
        after(source, |books| books[0].price = 2.25),
        source.replace("1.50", "2.25")
    );
    assert_eq!(
        after(source, |books| books[0].pages[0] = 7),
        source.replace("[1.0,", "[7.0,")
    );
    assert_eq!(
        after(source, |books| books[0].title = "ü\"".into()),
        source.replace("\\u00e9", "\\u00fc\\\"")
    );
}

#[test]
fn a_moved_or_copied_object_keeps_its_own_bytes() {
    let (a, b) = (
        r#"{"title":"a", "x":1.0}"#,
        r#"{ "y": null, "title": "b" }"#,
    );
    let source = format!(r#"{{"books": [{a}, {b}]}}"#);
    assert_eq!(
        after(&source, |books| books.swap(0, 1)),
        format!(r#"{{"books": [{b}, {a}]}}"#)
    );
    let copy = |books: &mut Vec<Book>| {
        books.push(Book {
            origin: books[0].origin.copied(),
            ..books[0].clone()
        });
    };
    assert_eq!(
        after(&source, copy),
        format!(r#"{{"books": [{a}, {b}, {a}]}}"#)
    );
}

#[test]
fn a_new_object_takes_a_siblings_layout_but_not_its_unknown_keys() {
    let source = "{\n\t\"books\": [\n\t\t{ \"price\": 3, \"secret\": 1, \"title\": \"a\", \"note\": \"n\" }\n\t]\n}";
    let expected = source.replace(
        "\"n\" }",
        "\"n\" },\n\t\t{ \"price\": 4, \"title\": \"b\" }",
    );
    assert_eq!(
        after(source, |books| books.push(Book::new("b", 4.0))),
        expected
    );
}

#[test]
fn with_no_sibling_a_new_object_follows_the_files_style() {
    let add = |books: &mut Vec<Book>| {
        books.push(Book {
            pages: vec![1, 2],
            ..Book::new("a", 0.6)
        });
    };
    assert_eq!(
        after(r#"{"books":[]}"#, add),
        r#"{"books":[{"title":"a","price":0.6,"pages":[1,2]}]}"#
    );
    let rpe_lines = [
        "{",
        "   \"a\" : [ 1 ],",
        "   \"books\" : [",
        "      {",
        "         \"pages\" : [ 1, 2 ],",
        "         \"price\" : 0.59999999999999998,",
        "         \"title\" : \"a\"",
        "      }",
        "   ],",
        "   \"z\" : 0",
        "}",
    ];
    assert_eq!(
        after("{\r\n   \"a\" : [ 1 ],\r\n   \"z\" : 0\r\n}", add),
        rpe_lines.join("\r\n")
    );
}

#[test]
fn an_optional_key_goes_when_it_is_emptied_but_not_when_it_was_empty() {
    let source = r#"{"books":[{"pages":[1],"title":"a"},{"pages":[],"note":null,"title":"b"}]}"#;
    assert_eq!(
        after(source, |books| books[0].pages.clear()),
        source.replace(r#""pages":[1],"#, "")
    );
}

#[test]
fn of_a_repeated_key_the_last_counts() {
    let source = r#"{"books":[{"title":"a","note":"x","title":"b","note":"y"}]}"#;
    let change = |books: &mut Vec<Book>| {
        books[0].title.push('!');
        books[0].note = None;
    };
    assert_eq!(
        after(source, change),
        r#"{"books":[{"title":"a","note":"x","title":"b!","note":null}]}"#
    );
}

#[test]
fn bad_json_is_refused_with_place_and_cause() {
    let cases = [
        (
            "{\"books\": [\n  {\"title\": \"好\", \"price\": \"9\"}]}",
            "json-unexpected",
            (2, 27),
            "In `price`: Expected a number",
        ),
        (
            "{\"books\": [{\"title\": \"a\"},]}",
            "json-unexpected",
            (1, 27),
            "found `]`",
        ),
        (
            "{\"books\": [{\"title\": \"a",
            "json-truncated",
            (1, 24),
            "closing quote",
        ),
        ("{\"x\": tru", "json-truncated", (1, 10), "ends early"),
        ("{\"books\": [{}]}", "json-missing-key", (1, 12), "`title`"),
        (
            "{\"books\": [{\"pages\": [1.5]}]}",
            "json-unexpected",
            (1, 23),
            "whole number",
        ),
        (
            "{\"books\": [{\"pages\": [1e12]}]}",
            "json-out-of-range",
            (1, 23),
            "1e12",
        ),
        (
            "{\"books\": [{\"price\": 1e999}]}",
            "json-out-of-range",
            (1, 22),
            "1e999",
        ),
        ("{\"x\": \"a\\qb\"}", "json-bad-string", (1, 7), "escape"),
        (
            "\u{feff}{} {}",
            "json-unexpected",
            (1, 4),
            "end of the file",
        ),
    ];
    for (source, code, expected_place, cause) in cases {
        let problem = refusal(source);
        let Place::Text { line, column, .. } = problem.place else {
            panic!("{problem}")
        };
        assert_eq!(
            (problem.code, (line, column)),
            (code, expected_place),
            "{source}: {problem}"
        );
        assert!(problem.message.contains(cause), "{source}: {problem}");
    }
    assert_eq!(
        refusal(&format!("{{\"x\":{}", "[".repeat(100_000))).code,
        "json-too-deep"
    );
}

fn space(random: &mut Rng) -> &'static str {
    random
        .choice(["", "", " ", "\n", "\r\n\t", "           "])
        .unwrap()
}

fn join(random: &mut Rng, open: char, items: Vec<String>, close: char) -> String {
    let items: Vec<String> = items
        .iter()
        .map(|item| format!("{}{item}{}", space(random), space(random)))
        .collect();
    format!("{open}{}{}{close}", items.join(","), space(random))
}

fn random_source(random: &mut Rng) -> String {
    let book = |random: &mut Rng| {
        let pages = (0..random.usize(..4))
            .map(|_| {
                random
                    .choice(["1", "2.0", "30e-1", "-0"])
                    .unwrap()
                    .to_owned()
            })
            .collect();
        let mut members = vec![
            (
                "price",
                random
                    .choice(["1", "1.50", "2E1", "-0.0"])
                    .unwrap()
                    .to_owned(),
            ),
            ("pages", join(random, '[', pages, ']')),
            (
                "note",
                random
                    .choice(["null", "\"\"", "\"\\ud83d\\ude31\""])
                    .unwrap()
                    .to_owned(),
            ),
            (
                "unknown",
                format!(
                    "[{{\"a\":\"]}}\\\"\"}},\"{}\"]",
                    "x".repeat(random.usize(..2) * 1100)
                ),
            ),
        ];
        members.retain(|_| random.bool());
        members.push(("title", "\"中\\n\"".to_owned()));
        random.shuffle(&mut members);
        let members = members
            .iter()
            .map(|(key, value)| format!("\"{key}\"{}:{}{value}", space(random), space(random)))
            .collect();
        join(random, '{', members, '}')
    };
    let books = (0..random.usize(..5)).map(|_| book(random)).collect();
    let books = format!("\"books\":{}", join(random, '[', books, ']'));
    join(random, '{', vec![books], '}')
}

#[test]
fn random_edits_reload_equal_and_undo_to_the_original_bytes() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let source = random_source(random);
        let mut document = open(&source);
        for _ in 0..12 {
            let books = document.model().root.books.to_vec();
            let (somewhere, gap) = (
                random.usize(..books.len().max(1)),
                random.usize(..=books.len()),
            );
            let edit = match (random.u8(..4), books.get(somewhere).cloned()) {
                (0, _) | (_, None) => Edit::Insert(gap, Book::new("ệ\t", random.f64())),
                (1, Some(book)) => Edit::Insert(
                    gap,
                    Book {
                        origin: book.origin.copied(),
                        ..book
                    },
                ),
                (2, _) => Edit::Remove(somewhere),
                (_, Some(book)) => {
                    let (pages, note) = (
                        vec![random.i32(..); random.usize(..3)],
                        random.bool().then(String::new),
                    );
                    Edit::Replace(
                        somewhere,
                        Book {
                            price: f64::from(random.u8(..3)),
                            pages,
                            note,
                            ..book
                        },
                    )
                }
            };
            document.apply(String::new(), edit);
            let saved = text(&document);
            serde_json::from_str::<serde_json::Value>(&saved).unwrap();
            assert_eq!(
                open(&saved).model().root,
                document.model().root,
                "seed {seed}"
            );
        }
        for _ in 0..12 {
            document.undo();
        }
        assert_eq!(text(&document), source, "seed {seed}");
    }
}

#[test]
fn the_reader_accepts_exactly_what_serde_json_accepts() {
    let mut accepted = 0;
    for seed in 0..4000 {
        let random = &mut Rng::with_seed(seed);
        let mut characters: Vec<char> = random_source(random).replace("xx", "").chars().collect();
        let at = random.usize(..characters.len());
        let junk = random
            .choice("{}[]\",:\\-+.eE019 tn\u{1}é".chars().collect::<Vec<_>>())
            .unwrap();
        match random.u8(..3) {
            0 => characters.truncate(at),
            1 => characters[at] = junk,
            _ => characters.insert(at, junk),
        }
        let source: String = characters.into_iter().collect();
        let ours = JsonFile::read_with(source.as_str().into(), |reader| reader.skip()).is_ok();
        assert_eq!(
            ours,
            serde_json::from_str::<serde::de::IgnoredAny>(&source).is_ok(),
            "{source}"
        );
        accepted += usize::from(ours);
    }
    assert!(
        (400..3600).contains(&accepted),
        "the damage should leave some sources valid: {accepted}"
    );
}
