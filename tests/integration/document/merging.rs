use fastrand::Rng;
use trowel::document::difference::{Difference, Mark};
use trowel::document::merge::merge;
use trowel::document::text::Text;

use super::shelf::open;

#[test]
fn changes_to_lines_apart_are_merged_and_undone_and_changes_to_one_line_are_not() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (bom, newline) = (
            ["", "\u{feff}"][random.usize(..2)],
            ["\n", "\r\n"][random.usize(..2)],
        );
        let [mut base, mut ours, mut theirs, mut both] = [bom; 4].map(String::from);
        for number in 0..12 {
            let line = format!("dòng {number}\n");
            let changed = [
                String::new(),
                format!("好 {number}\n"),
                format!("{line}ß {number}\n"),
            ][random.usize(..3)]
            .clone();
            let [is_ours, is_theirs] =
                [[true, false], [false, true], [true, true], [false, false]][random.usize(..4)];
            for (text, is_changed) in [
                (&mut base, false),
                (&mut ours, is_ours),
                (&mut theirs, is_theirs),
                (&mut both, is_ours || is_theirs),
            ] {
                *text += &format!(
                    "{}gap {number}\n",
                    if is_changed { &changed } else { &line }
                )
                .replace('\n', newline);
            }
        }
        let mut text = Text::new(&ours.as_str().into());
        let undo = text.apply(merge(&base, &ours, &theirs).unwrap());
        assert_eq!(text.write(), both, "seed {seed}");
        text.apply(undo);
        assert_eq!(text.write(), ours, "seed {seed}");
        assert_eq!(
            merge(
                &base,
                &ours.replace("gap 3", "mine"),
                &theirs.replace("gap 3", "yours")
            ),
            None
        );
    }
}

#[test]
fn json_differs_by_its_values_whatever_the_layout() {
    let rows = |old: &str, new: &str| {
        let [old, new] =
            [old, new].map(|text| trowel::document::AnyDocument::snapshot(&open(text)));
        Difference::between(&*old, &*new, false).unwrap().rows
    };
    let old = r#"{"books":[{"title":"a","x":1},{"title":"b"}],"cells":[1,2,1]}"#;
    let row = |mark, text: &str| (mark, text.to_owned());
    assert_eq!(
        rows(
            old,
            r#"{"cells":[2,2,1],"books":[{"title":"new"},{"title":"a","x":1},{"title":"b"}]}"#
        ),
        [
            row(Mark::Heading, "books › 0"),
            row(Mark::OnlyNew, r#"{"title":"new"}"#),
            row(Mark::Heading, "cells › 0"),
            row(Mark::OnlyOld, "1"),
            row(Mark::OnlyNew, "2"),
        ]
    );
    let [(Mark::Heading, remark)] = &rows(
        old,
        &old.replace(":1}", ": 1.0 }")
            .replace("\"a\"", "\"\\u0061\""),
    )[..] else {
        panic!()
    };
    assert!(remark.starts_with("The content is the same"));
}
