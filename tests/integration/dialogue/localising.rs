//! The table of lines, out and back in.

use std::path::PathBuf;

use trowel::dialogue::locale::table::Import;
use trowel::dialogue::{Change, Dialogue};

use super::languages::{Folder, texts};
use super::{CHINESE, ENGLISH, compiled, node, open};
use crate::support::{corpus, files_below, read, trowel};

fn lighthouse() -> Folder {
    Folder::exported(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)])
}

fn counting() -> Folder {
    let source = texts(&["One", "Two", "Three"]);
    Folder::exported(&[("en/s.mortar", &source), ("de/s.mortar", &source)])
}

const GERMAN: [(&str, &str); 3] = [("One", "Eins"), ("Two", "Zwei"), ("Three", "Drei")];

/// As the first release wrote it for `counting`, with a column added for German.
const OLD_TABLE: &str = "line id,file,node,kind,when,en,fr,de,cues,check
Start-530324,s.mortar,Start,text,,One,Un,Eins,,en:b84e82ae fr:1ddb35a1
Start-b5518e,s.mortar,Start,text,,Two,Deux,Zwei,,en:c7900867 fr:4a28990f
Start-5c85ae,s.mortar,Start,text,,Three,Trois,Drei,,en:29a4c895 fr:96545ad6
";

fn old_side_file(texts: [&str; 3]) -> String {
    let ids = ["Start-530324", "Start-b5518e", "Start-5c85ae"]
        .into_iter()
        .zip(texts);
    let lines = Vec::from_iter(ids.map(|(id, text)| serde_json::json!({ "id": id, "text": text })));
    serde_json::json!({ "version": 1, "lines": { "Start": lines } }).to_string()
}

fn assert_changes_nothing(import: &Import) {
    let offers = Vec::from_iter(import.offers.iter().map(|offer| &offer.new));
    assert!(
        offers.is_empty() && import.left_out.is_empty(),
        "{offers:?} {:?}",
        import.left_out
    );
}

fn words_of(dialogue: &Dialogue) -> Vec<String> {
    let outline = dialogue.outline();
    let elements = outline.nodes[0].elements().into_iter();
    elements
        .map(|found| found.element.text().unwrap().replace('\r', ""))
        .collect()
}

#[test]
fn no_cell_is_a_formula_and_awkward_texts_come_back_exactly() {
    let texts = [
        "- dash",
        "=1+1",
        "'quoted",
        "'=x",
        "+x",
        "@x",
        " =x",
        "\\tx",
        "007",
        "1/2",
        "TRUE",
        "a,b;c",
        "two\\nlines",
        "cr\\r\\nlf",
        "say \\\"hi\\\"",
        "＝中",
    ];
    let source: String = texts
        .iter()
        .map(|text| format!("  text: \"{text}\"\n"))
        .collect();
    let source = format!("node A {{\n{source}}}\n");
    let mut folder = Folder::exported(&[
        ("en/a.mortar", &source),
        ("de/a.mortar", &source),
        ("en/b.mortared", &compiled(&source)),
    ]);
    assert!(read(&folder.table).starts_with('\u{feff}'));
    let mut rows = folder.cells();
    assert_eq!(rows.len(), 1 + 2 * texts.len());
    assert!(!rows.iter().flatten().any(|cell| {
        cell.trim_start().starts_with(['=', '+', '-', '@', '＝']) || cell.starts_with('\t')
    }));
    assert_changes_nothing(&folder.plan());

    // The same texts, each as the translation of the line before.
    for line in 0..texts.len() {
        rows[1 + line][6] = rows[1 + (line + 1) % texts.len()][5].clone();
    }
    folder.store(&rows, b',');
    let mut import = folder.plan();
    for offer in &mut import.offers {
        offer.is_ticked = true;
    }
    import.apply(folder.batch()).unwrap();
    let mut expected = words_of(&open(&source));
    expected.rotate_left(1);
    assert_eq!(words_of(&open(&folder.read("de/a.mortar"))), expected);

    folder.table.set_extension("xlsx");
    folder.export();
    assert_changes_nothing(&folder.plan());
}

#[test]
fn a_table_may_come_back_in_the_other_format_and_over_several_sheets() {
    let source = texts(&["- Go", "'=x", "Three"]);
    let mut folder = Folder::exported(&[("en/s.mortar", &source), ("de/s.mortar", &source)]);
    folder.fill("de", &[("'- Go", "'- Geh"), ("Three", "Drei")]);
    let rows = folder.cells();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me").unwrap();
    for lines in [&rows[1..3], &rows[3..]] {
        let sheet = workbook.add_worksheet();
        for (cells, row) in rows[..1].iter().chain(lines).zip(2..) {
            sheet.write_row(row, 1, cells).unwrap();
        }
    }
    folder.table.set_extension("xlsx");
    workbook.save(&folder.table).unwrap();
    assert_eq!(folder.import().offers.len(), 2);
    assert_eq!(folder.read("de/s.mortar"), texts(&["- Geh", "'=x", "Drei"]));

    folder.export();
    let mut workbook: calamine::Xlsx<_> = calamine::open_workbook(&folder.table).unwrap();
    let sheet = calamine::Reader::worksheet_range(&mut workbook, "Lines").unwrap();
    let rows = sheet
        .rows()
        .map(|row| row.iter().map(ToString::to_string).collect());
    folder.table.set_extension("csv");
    folder.store(&Vec::from_iter(rows), b',');
    assert_eq!(folder.column("en")[1], "'=x");
    assert_changes_nothing(&folder.plan());
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_projects_go_out_and_come_back_unchanged_and_a_save_changes_no_translation() {
    for name in ["mortar/mod", "mortar/preset", "mortar/language"] {
        let root = corpus().join(name);
        let below = |path: &PathBuf| {
            path.strip_prefix(&root)
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned()
        };
        let originals = files_below(&root, "mortar");
        let originals = Vec::from_iter(originals.iter().map(|path| (below(path), read(path))));
        let files = Vec::from_iter(originals.iter().map(|(name, text)| (&**name, &**text)));
        let mut folder = Folder::with(&files);
        for extension in ["csv", "xlsx"] {
            folder.table.set_extension(extension);
            assert!(folder.export() > 20);
            assert_changes_nothing(&folder.import());
        }
        for (name, _) in &files {
            folder.source = folder.scratch.path(name);
            folder.save(&mut folder.open());
        }
        for (name, text) in files {
            assert_eq!(folder.read(name), text);
        }
    }
}

#[test]
fn a_table_as_spreadsheets_save_it_gives_the_same_import() {
    for separator in [b',', b';', b'\t'] {
        let folder = lighthouse();
        folder.replace("lines.csv", "回家", "回去; 睡觉");
        let mut rows = folder.cells();
        for heading in &mut rows[0] {
            *heading = heading.to_uppercase();
        }
        rows[1..].reverse();
        for row in &mut rows {
            row.swap(0, 2);
            row.swap(5, 6);
        }
        rows.splice(
            0..0,
            [
                vec!["Lighthouse, second pass".to_owned()],
                vec![String::new(); 9],
            ],
        );
        rows.insert(6, vec![String::new(); 9]);
        folder.store(&rows, separator);
        assert!(folder.import().left_out.is_empty());
        assert_eq!(
            folder.read("zh-Hans/a.mortar"),
            CHINESE.replace("回家", "回去; 睡觉")
        );
    }
}

#[test]
fn the_encodings_that_excel_writes_are_read_and_lost_letters_are_not_taken_in() {
    let edited = |folder: &Folder| {
        read(&folder.table)
            .replace("回家", "回去")
            .replace('\u{feff}', "")
    };
    for is_gbk in [true, false] {
        let folder = lighthouse();
        let text = edited(&folder);
        let bytes = match is_gbk {
            true => encoding_rs::GBK.encode(&text).0.into_owned(),
            false => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        };
        folder.scratch.write("lines.csv", bytes);
        folder.import();
        assert_eq!(
            folder.read("zh-Hans/a.mortar"),
            CHINESE.replace("回家", "回去")
        );
    }
    let folder = lighthouse();
    folder.scratch.write(
        "lines.csv",
        edited(&folder).replace(|letter: char| !letter.is_ascii(), "?"),
    );
    let import = folder.import();
    assert!(import.offers.len() > 20 && import.ticked().count() == 0);
    assert_eq!(folder.read("zh-Hans/a.mortar"), CHINESE);
}

#[test]
fn a_mangled_or_doubtful_cell_starts_unticked() {
    for (text, doubt) in [
        ("#NAME?", "number, a date or an error"),
        (" Eins", "spaces have changed"),
        ("02-Jan", "number, a date or an error"),
        ("GrÃ¶ÃŸe", "wrong encoding"),
        ("Gr??e", "Letters seem to have been lost"),
        ("{name}", "The source has no {name}"),
    ] {
        let folder = counting();
        folder.fill("de", &[("One", text), ("Two", "Zwei? Größe?")]);
        let import = folder.import();
        assert!(
            import.offers[0].doubts[0].contains(doubt),
            "{:?}",
            import.offers[0].doubts
        );
        assert_eq!(
            folder.read("de/s.mortar"),
            texts(&["One", "Zwei? Größe?", "Three"])
        );
    }
}

#[test]
fn a_column_that_was_sorted_alone_is_not_taken_in() {
    for column in [0, 5, 6] {
        let folder = counting();
        folder.fill("de", &GERMAN);
        folder.import();
        folder.export();
        let mut rows = folder.cells();
        let (upper, lower) = rows.split_at_mut(2);
        std::mem::swap(&mut upper[1][column], &mut lower[0][column]);
        folder.store(&rows, b',');
        let import = folder.plan();
        assert!(!import.offers.is_empty() || column == 0);
        assert_eq!(import.ticked().count(), 0);
    }
}

#[test]
fn ids_last_through_outside_edits_and_the_import_says_what_needs_a_look() {
    let folder = lighthouse();
    let (old, new) = ("a sleeping cat.\"", "a sleeping dog.\"");
    folder.replace("en/a.mortar", old, new);
    folder.replace(
        "en/a.mortar",
        "    line: \"Nets",
        "    line: \"New.\"\n    line: \"Nets",
    );
    folder.replace("zh-Hans/a.mortar", "敲门", "敲敲门");
    for (old, new) in [
        ("渔网，", "网，"),
        ("天亮时", "黎明，"),
        ("你举起{flame}", "你举起火"),
        ("\"敲门\"", "\"叩门\""),
    ] {
        folder.replace("lines.csv", old, new);
    }
    let import = folder.import();
    let said = import.offers.iter().map(|offer| {
        (
            offer.is_ticked,
            [&offer.doubts[..], &offer.remarks].concat().join(" "),
        )
    });
    let expected = [
        (
            false,
            "This line has also been changed in the dialogue since the export.",
        ),
        (
            true,
            "The source has changed since the export, so this will count as outdated.",
        ),
        (false, "Lacks {flame}"),
        (true, "Check the positions of its cues."),
    ];
    assert_eq!(
        Vec::from_iter(said),
        expected.map(|(is_ticked, text)| (is_ticked, text.to_owned()))
    );

    // The line that only the source has goes in at its place.
    folder.export();
    let states = folder.column("zh-Hans state");
    assert_eq!(
        Vec::from_iter(states.iter().filter(|state| *state != "done")),
        ["missing", "outdated"]
    );
    assert!(
        folder
            .column("source was")
            .contains(&"zh-Hans: Nets, rope, a sleeping cat.".to_owned())
    );
    folder.fill("zh-Hans", &[("New.", "新的。")]);
    folder.fill("zh-Hans state", &[("Nets, rope, a sleeping dog.", "done")]);
    folder.import();
    let chinese = folder.read("zh-Hans/a.mortar");
    assert!(
        chinese.contains("Fuel.oil\n    line: \"新的。\"\n    line: \"网，"),
        "{chinese}"
    );
    assert!(folder.states().iter().all(|state| *state == "done"));
}

#[test]
fn a_node_that_is_renamed_while_the_table_is_out_gets_its_translation() {
    for is_outside in [false, true] {
        let folder = counting();
        if is_outside {
            folder.replace("en/s.mortar", "Start", "Gate");
        } else {
            let mut dialogue = folder.open();
            let (node, name) = (node(&dialogue.outline(), "Start"), "Gate".to_owned());
            dialogue
                .apply(&Change::Rename { node, name }, None)
                .unwrap();
            folder.save(&mut dialogue);
        }
        for round in [&GERMAN[..1], &GERMAN[1..]] {
            folder.fill("de", round);
            assert!(folder.import().left_out.is_empty());
            folder.export();
        }
        let name = if is_outside { "Start" } else { "Gate" };
        assert_eq!(
            folder.read("de/s.mortar"),
            texts(&["Eins", "Zwei", "Drei"]).replace("Start", name)
        );
        assert_eq!(
            folder.problems("de/s.mortar").len(),
            usize::from(is_outside)
        );
    }
}

#[test]
fn a_table_of_the_first_release_goes_to_the_right_lines() {
    let french = ["Un", "Deux", "Trois"];
    let folder_with = |english: &[&str]| {
        Folder::with(&[
            ("en/s.mortar", &texts(english)),
            ("fr/s.mortar", &texts(&french)),
            ("fr/s.mortar.trowel-data", &old_side_file(french)),
            ("lines.csv", OLD_TABLE),
        ])
    };
    let cut_and_added = folder_with(&["Two", "Three", "Four"]);
    cut_and_added.scratch.write(
        "en/s.mortar.trowel-data",
        old_side_file(["One", "Two", "Three"]),
    );
    assert!(cut_and_added.import().left_out[0].contains("Row 2"));
    assert_eq!(
        cut_and_added.read("de/s.mortar"),
        texts(&["Zwei", "Drei", "Four"])
    );

    let without_ids = folder_with(&["Zero", "One more", "Two", "Three"]);
    without_ids.import();
    assert_eq!(
        without_ids.read("de/s.mortar"),
        texts(&["Zero", "Eins", "Zwei", "Drei"])
    );
    assert_eq!(
        without_ids.states(),
        ["missing", "outdated", "done", "done"]
    );
    assert_eq!(without_ids.read("fr/s.mortar"), texts(&french));
}

#[test]
fn a_new_column_makes_a_language_and_a_missing_node_is_copied() {
    let short = &CHINESE[..CHINESE.find(" -> Dawn").unwrap()];
    let folder = Folder::exported(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", short)]);
    folder.fill("vi", &[("Go home", "Về nhà")]);
    folder.fill(
        "zh-Hans",
        &[(folder.column("en").last().unwrap(), "天亮了。")],
    );
    folder.import();
    assert_eq!(
        folder.read("vi/a.mortar"),
        ENGLISH.replace("Go home", "Về nhà")
    );
    assert!(
        folder
            .read("zh-Hans/a.mortar")
            .contains("node Dawn {\n    text: \"天亮了。\"")
    );
}

#[test]
fn the_table_names_speakers_and_keeps_notes_and_a_translators_own_column() {
    let source = texts(&["Mara: Hello.", "Rain."]);
    let folder = Folder::exported(&[("en/s.mortar", &source), ("de/s.mortar", &source)]);
    assert_eq!(
        [folder.column("speaker"), folder.column("de state")],
        [["Mara", ""], ["missing"; 2]]
    );
    folder.fill("notes", &[("Rain.", "Noun or verb?")]);
    folder.fill("Take", &[("Mara: Hello.", "second")]);
    assert_eq!(folder.import().noted(), 2);
    std::fs::remove_file(&folder.table).unwrap();
    folder.export();
    assert_eq!(
        [folder.column("notes"), folder.column("Take")],
        [["", "Noun or verb?"], ["second", ""]]
    );
    folder.fill("notes", &[("Rain.", "")]);
    folder.export();
    assert_eq!(
        [folder.column("notes"), folder.column("Take")],
        [["", ""], ["second", ""]]
    );
}

#[test]
fn a_renamed_language_heading_is_pointed_out() {
    let folder = counting();
    folder.fill("de", &GERMAN);
    folder.replace("lines.csv", ",de,", ",German text,");
    let import = folder.plan();
    assert!(import.offers.is_empty() && import.left_out[0].contains("headed \"de\""));
}

#[test]
fn a_bad_table_is_refused_with_its_cause_and_a_path_in_it_leads_nowhere() {
    let folder = counting();
    let good = read(&folder.table);
    let mut twice = folder.cells();
    twice.push(twice[1].clone());
    twice[1][6] = "anders".into();
    folder.store(&twice, b',');
    for (text, cause) in [
        (&*read(&folder.table), "different texts"),
        ("a,b\n1,2\n", "headings"),
        ("PK\x03\x04 and no more", "workbook"),
        (&good[..good.find("Two").unwrap()], "cells, not 14"),
        (&good.replace("\"Two\"", "Two, two"), "cells, not 14"),
    ] {
        folder.scratch.write("lines.csv", text);
        let message = Import::plan(&folder.project(), &folder.table, &Default::default())
            .err()
            .unwrap();
        assert!(
            message.contains("lines.csv") && message.contains(cause),
            "{message}"
        );
    }
    folder.scratch.write(
        "lines.csv",
        "line id,file,en,de\nA,../de/s.mortar,One,Eins\n",
    );
    let import = folder.plan();
    assert!(import.offers.is_empty() && import.left_out[0].contains("no file"));
}

fn two_translated_files() -> Folder {
    let [one, two, eins, zwei] = ["One", "Two", "Eins", "Zwei"].map(|text| texts(&[text]));
    let folder = Folder::exported(&[
        ("en/a.mortar", &one),
        ("en/b.mortar", &two),
        ("de/a.mortar", &eins),
        ("de/b.mortar", &zwei),
    ]);
    folder.fill("de", &[("One", "Uno"), ("Two", "Due")]);
    folder
}

#[test]
fn an_import_keeps_what_each_file_held_as_an_earlier_version() {
    let folder = two_translated_files();
    let before = folder.read("de/b.mortar");
    folder.import();
    assert!(folder.read("de/b.mortar").contains("Due"));
    let versions = folder
        .scratch
        .versions()
        .of(&folder.scratch.path("de/b.mortar"));
    assert_eq!(versions[1].read().unwrap().0, before.as_bytes());
}

#[test]
fn an_import_that_cannot_write_one_file_changes_none() {
    let folder = two_translated_files();
    let import = folder.plan();
    folder.replace("de/b.mortar", "Zwei", "Zwo");
    assert!(
        import
            .apply(folder.batch())
            .unwrap_err()
            .contains("b.mortar: Another program")
    );
    assert!(
        folder.read("de/a.mortar").contains("Eins") && folder.read("de/b.mortar").contains("Zwo")
    );
}

#[test]
fn the_command_line_exports_from_any_path_and_imports_the_sound_lines() {
    let source = texts(&["One", "Two", "Three"]);
    let project = ("Game.trowel", "{\"trowel_project\": 1}");
    let folder = Folder::with(&[
        ("story/en/s.mortar", &source),
        ("story/de/s.mortar", &source),
        project,
    ]);
    let (table, root) = (&folder.table, folder.scratch.path(""));
    for path in ["story/de/s.mortar", "story", "Game.trowel", ""] {
        let exported = trowel(&[
            &"lines",
            &"export",
            &folder.scratch.path(path),
            &"-o",
            table,
        ]);
        assert_eq!(exported.code, 0, "{}", exported.stderr);
        assert_eq!(folder.cells()[0][5..7], ["en", "de"]);
    }
    folder.fill("de", &[("One", "Eins"), ("Two", "????")]);
    let refused = trowel(&[&"lines", &"export", &root, &"-o", table]);
    assert!(
        refused.code == 2 && refused.stderr.contains("--force"),
        "{}",
        refused.stderr
    );

    let tried = trowel(&[&"lines", &"import", &root, table, &"--dry-run"]);
    assert_eq!((tried.code, folder.read("story/de/s.mortar")), (1, source));
    let imported = trowel(&[&"lines", &"import", &root, table]);
    assert!(
        imported.code == 1 && imported.stderr.contains("Row 3 is left out"),
        "{}",
        imported.stderr
    );
    assert!(imported.stdout.ends_with(": Eins\n") && imported.stdout == tried.stdout);
    folder.fill("de", &GERMAN);
    assert_eq!(trowel(&[&"lines", &"import", &root, table]).code, 0);
    assert_eq!(
        folder.read("story/de/s.mortar"),
        texts(&["Eins", "Zwei", "Drei"])
    );

    assert_eq!(
        trowel(&[&"lines", &"export", &root, &"-o", table, &"--source", &"de"]).code,
        0
    );
    assert_eq!(folder.cells()[0][5..7], ["de", "en"]);
    for (name, source) in [("lines.pdf", "en"), ("new.csv", "vi")] {
        let table = folder.scratch.path(name);
        assert_eq!(
            trowel(&[
                &"lines",
                &"export",
                &root,
                &"-o",
                &table,
                &"--source",
                &source
            ])
            .code,
            2
        );
    }
}

#[test]
fn a_row_whose_line_was_deleted_is_named_by_its_words() {
    let source = texts(&["Hello.", "You cross the yard."]);
    let folder = Folder::exported(&[("en/s.mortar", &source), ("de/s.mortar", &source)]);
    folder.fill("de", &[("You cross the yard.", "Du gehst über den Hof.")]);
    folder.scratch.write("en/s.mortar", texts(&["Hello."]));
    let left_out = folder.plan().left_out;
    assert!(left_out[0].contains("You cross the yard."), "{left_out:?}");
}
