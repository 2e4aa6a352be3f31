//! A project of many small files.

use std::time::{Duration, Instant};

use egui::Event;
use fastrand::Rng;
use trowel::document::job::Waker;
use trowel::document::project::Project;
use trowel::project::index::Index;
use trowel::script::ui::SceneEditor;

use crate::command_line::Folder;
use crate::driver::Driver;
use crate::inputs::dialogue::{sentence, story};
use crate::inputs::{chart, level, script};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "project",
    inputs: &["500 files", "5,000"],
    run,
}];

/// Half of the files are dialogue. The last of all has the only zebra.
fn project(random: &mut Rng, files: usize) -> Folder {
    let folder = Folder::new();
    folder.write(
        "Game.trowel",
        r#"{"trowel_project": 1, "start_scene": "start.scene"}"#,
    );
    folder.write("start.scene", r#"{"trowel_scene": 1, "entities": []}"#);
    for number in 0..files {
        let (extension, text) = match number % 10 {
            0 => ("json", chart::chart(random, 1, 20)),
            1 | 2 => ("json", level::Grids::noisy(random, 32).level()),
            3 | 4 => (
                "lua",
                format!(
                    "-- {}\n{}",
                    sentence(random),
                    script::long_script(random, 100)
                ),
            ),
            _ => ("mortar", story(random, 10)),
        };
        folder.write(
            &format!("part{}/file{number}.{extension}", number / 100),
            text,
        );
    }
    folder.write(
        "zoo/last.mortar",
        "node Start { text: \"A zebra grazes\" }\n",
    );
    folder
}

fn run(random: &mut Rng, size: Size) {
    let folder = project(random, size.pick(500, 5000));
    let search = |driver: &mut Driver, word: &str, wanted: &str| {
        driver.press("Ctrl+A");
        driver.press("Backspace");
        let began = Instant::now();
        driver.frame(vec![Event::Text(word.to_owned())]);
        driver.wait_for_text(wanted);
        began.elapsed()
    };
    let round = |_| {
        let driver = &mut Driver::new(size);
        let (peak, began) = driver.ask_for(&folder.path().join("Game.trowel"));
        driver.wait_until(|driver| driver.app.editor::<SceneEditor>().is_some());
        let (usable, mut early, mut indexed) =
            (began.elapsed(), Default::default(), Default::default());
        let longest_frame = driver.longest_frame(|driver| {
            driver.press("Ctrl+Shift+H");
            early = search(driver, "keeper", "part0/file");
            driver.wait_until(|driver| !driver.app.is_busy());
            indexed = began.elapsed();
        });
        let [common, rare] = [("storm", "part0/file"), ("zebra", "zebra grazes")]
            .map(|(word, row)| search(driver, word, row));
        (
            [usable, indexed, longest_frame, early, common, rare],
            peak.added(),
        )
    };
    let (rounds, memory): (Vec<_>, Vec<_>) = (0..3).map(round).unzip();
    let row =
        |work, index: usize| Row::of_times(work, rounds.iter().map(|round| round[index]).collect());
    row("Open, until its start scene is on screen", 0).report();
    row("Until every file is indexed", 1)
        .with_memory(memory[0])
        .report();
    row("The longest frame meanwhile", 2).report();
    let searches = [
        "straight after opening",
        "once indexed",
        "for a word of the last file",
    ];
    for (index, when) in (3..).zip(
        searches
            .map(|when| format!("First search results, {when}"))
            .iter(),
    ) {
        let found = Row::of_times(when, rounds.iter().map(|round| round[index]).collect());
        found
            .when(size == Size::Large, |row| row.at_most(Figure::P50, 100.0))
            .report();
    }
    folder.time("every file", &["check", "Game.trowel"]);
    checking_again(random, &folder);
}

/// From a write to the disk until the window's list of problems is complete again.
fn checking_again(random: &mut Rng, folder: &Folder) {
    let root = Project::open(folder.path()).expect("a project").root;
    let mut index = Index::start(&root, &Waker::none());
    index.set_checking(true);
    let mut time_writing = |name: &str, text: String| {
        let path = root.join(name);
        let count = |index: &Index| index.entries.get(&path).map_or(0, |file| file.check_count);
        let (before, began) = (count(&index), Instant::now());
        folder.write(name, text);
        while count(&index) == before || index.is_busy() {
            std::thread::sleep(Duration::from_millis(2));
            index.update();
        }
        vec![began.elapsed()]
    };
    let level = level::Grids::noisy(random, 32).level();
    for (work, name, text) in [
        ("Check all in the window", "first.mortar", story(random, 10)),
        (
            "Again after a dialogue is saved",
            "first.mortar",
            story(random, 11),
        ),
        ("Again after a level is added", "added.json", level),
        (
            "Again after a script is saved",
            "part0/file3.lua",
            script::long_script(random, 90),
        ),
    ] {
        Row::of_times(work, time_writing(name, text)).report();
    }
}
