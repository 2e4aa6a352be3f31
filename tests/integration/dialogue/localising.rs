//! Languages side by side, and the table of lines out and back in.

use std::path::{Path, PathBuf};

use trowel::dialogue::locale::import::Import;
use trowel::dialogue::locale::{Project, rows_of};
use trowel::document::versions::Versions;

use super::{CHINESE, ENGLISH, compiled, open};
use crate::support::{Scratch, command_state_folder, corpus, files_below, read};

fn history() -> Versions {
    Versions::in_state_folder(&command_state_folder())
}

struct Folder {
    scratch: Scratch,
    table: PathBuf,
}

impl Folder {
    /// Exports at once. The first file is in the language translated from.
    fn with(files: &[(&str, &str)]) -> (Self, Project) {
        let scratch = Scratch::default();
        let paths: Vec<_> = files
            .iter()
            .map(|(name, text)| scratch.write(name, text))
            .collect();
        let project = Project::around(&paths[0]);
        let table = scratch.path("lines.csv");
        project.export(&table, &history()).unwrap();
        (Self { scratch, table }, project)
    }

    fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{text}");
        self.scratch.write(name, text.replace(old, new));
    }

    fn read(&self, name: &str) -> String {
        read(&self.scratch.path(name))
    }

    fn cells(&self) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_path(&self.table)
            .unwrap();
        reader
            .records()
            .map(|record| record.unwrap().iter().map(str::to_owned).collect())
            .collect()
    }

    fn store(&self, rows: &[Vec<String>], separator: u8) {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .flexible(true)
            .from_path(&self.table)
            .unwrap();
        for row in rows {
            writer.write_record(row).unwrap();
        }
    }
}

#[test]
fn no_cell_is_a_formula_and_export_then_import_changes_nothing() {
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
    let (folder, project) = Folder::with(&[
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
    let import = Import::plan(&project, &folder.table).unwrap();
    assert_eq!(
        (
            import.changes.len(),
            import.file_count(),
            &import.notices[..]
        ),
        (0, 0, &[][..])
    );

    // The same texts, each in the next line's cell, come in exactly.
    let cells: Vec<String> = rows[1..=texts.len()]
        .iter()
        .map(|row| row[6].clone())
        .collect();
    for line in 0..texts.len() {
        rows[1 + line][6] = cells[(line + 1) % texts.len()].clone();
    }
    folder.store(&rows, b',');
    Import::plan(&project, &folder.table)
        .unwrap()
        .apply(&history())
        .unwrap();
    let words = |text: &str| {
        open(text).outline().nodes[0]
            .elements()
            .iter()
            .map(|found| found.element.text().unwrap().replace('\r', ""))
            .collect::<Vec<_>>()
    };
    let mut expected = words(&source);
    expected.rotate_left(1);
    assert_eq!(words(&folder.read("de/a.mortar")), expected);
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_projects_go_out_and_come_back_unchanged() {
    let corpus = corpus();
    for name in ["mortar/mod", "mortar/preset"] {
        let scratch = Scratch::default();
        let root = corpus.join(name);
        let copy = |path: &PathBuf| {
            scratch.write(
                path.strip_prefix(&root).unwrap().to_str().unwrap(),
                read(path),
            )
        };
        let originals = files_below(&root, "mortar");
        let copies: Vec<_> = originals.iter().map(copy).collect();
        let project = Project::around(&copies[0]);
        let table = scratch.path("lines.csv");
        assert_eq!(project.locales, ["en-US", "zh-Hans"]);
        assert!(project.export(&table, &history()).unwrap() > 20);
        let import = Import::plan(&project, &table).unwrap();
        import.apply(&history()).unwrap();
        assert_eq!((import.changes.len(), import.notices), (0, Vec::new()));
        for (original, copy) in originals.iter().zip(&copies) {
            assert_eq!(read(original), read(copy));
        }
    }
}

#[test]
fn a_table_as_spreadsheets_save_it_gives_the_same_import() {
    for separator in [b',', b';', b'\t'] {
        let (folder, project) =
            Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
        folder.replace("lines.csv", "回家", "回去; 睡觉");
        let mut rows = folder.cells();
        for heading in &mut rows[0] {
            *heading = heading.to_uppercase();
        }
        rows[1..].reverse();
        for row in &mut rows {
            row.swap(0, 2);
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
        let import = Import::plan(&project, &folder.table).unwrap();
        assert_eq!(
            (import.notices.len(), folder.read("zh-Hans/a.mortar")),
            (0, CHINESE.to_owned())
        );
        import.apply(&history()).unwrap();
        assert_eq!(
            folder.read("zh-Hans/a.mortar"),
            CHINESE.replace("回家", "回去; 睡觉")
        );
    }
}

#[test]
fn ids_last_through_edits_and_the_import_flags_what_needs_a_look() {
    let (folder, project) =
        Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
    folder.replace(
        "en/a.mortar",
        "    line: \"Nets, rope, a sleeping cat.\"",
        "    line: \"New.\"\n    line: \"Nets, rope, a sleeping dog.\"",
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
    let import = Import::plan(&project, &folder.table).unwrap();
    let flags: Vec<String> = import
        .changes
        .iter()
        .map(|change| change.flags.join(" "))
        .collect();
    assert_eq!(
        flags,
        [
            "The source has changed to \"Nets, rope, a sleeping dog.\".",
            "Lacks {flame}",
            "Its cues need new positions."
        ]
    );
    assert!(
        matches!(&import.notices[..], [conflict] if conflict.contains("敲敲门")),
        "{:?}",
        import.notices
    );
    import.apply(&history()).unwrap();
    assert!(
        folder.read("zh-Hans/a.mortar").contains("line: \"网，缆绳")
            && folder.read("zh-Hans/a.mortar").contains("敲敲门")
    );

    // The line that only the source has is flagged, and its translation goes in at its place.
    let rows = rows_of(&project.versions(Path::new("a.mortar")).unwrap());
    let missing: Vec<_> = rows
        .iter()
        .filter(|row| row.lines[1].is_none())
        .map(|row| row.any_line().text())
        .collect();
    assert_eq!(missing, ["New."]);
    project.export(&folder.table, &history()).unwrap();
    folder.replace("lines.csv", "\"New.\",\"\"", "\"New.\",\"新的。\"");
    Import::plan(&project, &folder.table)
        .unwrap()
        .apply(&history())
        .unwrap();
    assert!(
        folder
            .read("zh-Hans/a.mortar")
            .contains("Fuel.oil\n    line: \"新的。\"\n    line: \"网，"),
        "{}",
        folder.read("zh-Hans/a.mortar")
    );
}

#[test]
fn a_new_column_makes_a_language_and_a_missing_node_is_copied() {
    let short = &CHINESE[..CHINESE.find(" -> Dawn").unwrap()];
    let (folder, project) = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", short)]);
    let mut rows = folder.cells();
    for row in &mut rows {
        row.push(if row[5] == "Go home" { "Về nhà" } else { "" }.to_owned());
    }
    rows[0][9] = "vi".to_owned();
    rows.last_mut().unwrap()[6] = "天亮了。".to_owned();
    folder.store(&rows, b',');
    Import::plan(&project, &folder.table)
        .unwrap()
        .apply(&history())
        .unwrap();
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
fn a_renamed_language_heading_is_pointed_out() {
    let (folder, project) = Folder::with(&[("en/a.mortar", ENGLISH), ("de/a.mortar", ENGLISH)]);
    let mut rows = folder.cells();
    rows[0][6] = "German text".to_owned();
    rows[1][6] = "anders".to_owned();
    folder.store(&rows, b',');
    let import = Import::plan(&project, &folder.table).unwrap();
    assert!(
        import.changes.is_empty() && import.notices[0].contains("headed \"de\""),
        "{:?}",
        import.notices
    );
}

#[test]
fn a_bad_table_is_refused_with_its_cause_and_a_path_in_it_leads_nowhere() {
    let (folder, project) = Folder::with(&[("en/a.mortar", ENGLISH), ("de/a.mortar", ENGLISH)]);
    let good = read(&folder.table);
    let rows = folder.cells();
    let mut twice = rows.clone();
    twice.push(rows[1].clone());
    twice[1][6] = "anders".into();
    folder.store(&twice, b',');
    let cut = &good[..good.find("Knock").unwrap()];
    for (text, cause) in [
        (&*read(&folder.table), "different texts"),
        ("a,b\n1,2\n", "headings"),
        (cut, "cells, not 9"),
        (
            &good
                .replace("\"Knock\",\"de", "x")
                .replace("\"Knock\",\"\"", "Knock, knock,\"\""),
            "cells, not 9",
        ),
    ] {
        folder.scratch.write("lines.csv", text);
        let message = Import::plan(&project, &folder.table).err().unwrap();
        assert!(
            message.contains("lines.csv") && message.contains(cause),
            "{message}"
        );
    }
    folder.scratch.write(
        "lines.csv",
        "line id,file,en,de\nTITLE,../de/a.mortar,The Dark Lighthouse,Turm\n",
    );
    let import = Import::plan(&project, &folder.table).unwrap();
    assert!(import.changes.is_empty() && import.notices[0].contains("no file"));
}

fn two_translated_files() -> (Folder, Project) {
    let node = |text: &str| format!("node Start {{\n    text: \"{text}\"\n}}\n");
    let [one, two, eins, zwei] = ["One", "Two", "Eins", "Zwei"].map(node);
    let (folder, project) = Folder::with(&[
        ("en/a.mortar", &one),
        ("en/b.mortar", &two),
        ("de/a.mortar", &eins),
        ("de/b.mortar", &zwei),
    ]);
    folder.replace("lines.csv", "Eins", "Uno");
    folder.replace("lines.csv", "Zwei", "Due");
    (folder, project)
}

#[test]
fn an_import_keeps_what_each_file_held_as_an_earlier_version() {
    let (folder, project) = two_translated_files();
    let before = folder.read("de/b.mortar");
    let versions = folder.scratch.versions();
    Import::plan(&project, &folder.table)
        .unwrap()
        .apply(&versions)
        .unwrap();
    assert!(folder.read("de/b.mortar").contains("Due"));
    assert_eq!(
        versions.of(&folder.scratch.path("de/b.mortar"))[1]
            .read()
            .unwrap()
            .0,
        before.as_bytes()
    );
}

#[test]
fn an_import_that_cannot_write_one_file_changes_none() {
    let (folder, project) = two_translated_files();
    let import = Import::plan(&project, &folder.table).unwrap();
    folder.replace("de/b.mortar", "Zwei", "Zwo");
    assert!(
        import
            .apply(&history())
            .unwrap_err()
            .contains("b.mortar: Another program")
    );
    assert!(
        folder.read("de/a.mortar").contains("Eins") && folder.read("de/b.mortar").contains("Zwo")
    );
}
