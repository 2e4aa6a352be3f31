//! Ends the real window at random moments while it is typed into and saved, and checks what is
//! left.
//!
//! `cargo bench --bench kills [-- ROUNDS [SEED]]`, on Linux with `Xvfb` and `xdotool`.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed run")]

#[path = "../tests/integration/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod support;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use egui::Pos2;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use fastrand::Rng;
use support::{Scratch, Window, difference, eventually};
use trowel::document::journal::Recovered;
use trowel::formats;

const MOST_LOST: Duration = Duration::from_secs(2);

struct Subject {
    name: &'static str,
    bytes: Vec<u8>,
    /// What to click to get to a text field, the field last.
    clicks: Vec<Pos2>,
}

impl Subject {
    /// Finds the places in a window with no display.
    fn new(name: &'static str, bytes: Vec<u8>, button: Option<&str>) -> Self {
        let scratch = Scratch::default();
        let mut window = Window::open(&[&scratch.write(name, &bytes)]);
        let mut clicks = Vec::from_iter(button.map(|label| window.node(label).rect().center()));
        for place in clicks.iter() {
            window.click_at(*place);
        }
        window.settle();
        let code = window
            .harness
            .query_by_role(Role::MultilineTextInput)
            .filter(|_| window.document().is_text());
        clicks.push(
            code.unwrap_or_else(|| {
                window
                    .harness
                    .get_by_role_and_label(Role::TextInput, "Name")
            })
            .rect()
            .center(),
        );
        Self {
            name,
            bytes,
            clicks,
        }
    }
}

/// Each about 2 MB, so that a save takes long enough to be hit.
fn subjects() -> Vec<Subject> {
    let padded = |(_, bytes): (&str, &[u8])| [bytes, &[b' '; 2 << 20]].concat();
    let commented =
        |mark: &str| format!("{mark} a line of remarks, all of one length.\n").repeat(50_000);
    let (scratch, chart) = (Scratch::default(), trowel::chart::ui::KIND.sample);
    let files: Vec<_> = chart
        .iter()
        .map(|(name, bytes)| scratch.write(name, bytes))
        .collect();
    support::trowel(&[&"convert", &files[0], &scratch.path("a.pez")]);
    vec![
        Subject::new("a.lua", (commented("--") + "return {}\n").into(), None),
        Subject::new(
            "a.mortar",
            (commented("//") + "node A { text: \"a\" }\n").into(),
            Some("Show Source"),
        ),
        Subject::new(
            "level.json",
            padded(trowel::level::ui::KIND.sample[0]),
            None,
        ),
        Subject::new("chart.json", padded(chart[0]), Some("Song and BPM")),
        Subject::new(
            "a.pez",
            std::fs::read(scratch.path("a.pez")).unwrap(),
            Some("Song and BPM"),
        ),
    ]
}

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Display(String);

impl Display {
    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.0)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Returns once typing reaches the document, which leaves some x's in it.
    fn start(&self, subject: &Subject, path: &Path, state: &Path) -> Killed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trowel"));
        command
            .arg(path)
            .env("DISPLAY", &self.0)
            .env("TROWEL_HOME", state)
            .env_remove("WAYLAND_DISPLAY");
        let trowel = Killed(command.stderr(Stdio::null()).spawn().unwrap());
        let find =
            || Some(self.xdotool("search --onlyvisible --name Trowel")).filter(|id| !id.is_empty());
        let id = eventually("the window shows", find);
        self.xdotool(&format!(
            "windowmove {id} 0 0 windowsize {id} 1280 720 windowfocus {id}"
        ));
        // It is remembered once it has loaded.
        let is_loaded = |session: &String| !session.contains("\"recent_files\": []");
        eventually("the file opens", || {
            std::fs::read_to_string(state.join("session.json"))
                .ok()
                .filter(is_loaded)
        });
        for place in &subject.clicks {
            self.xdotool(&format!(
                "sleep 0.5 mousemove {} {} sleep 0.3 click 1",
                place.x.round(),
                place.y.round()
            ));
        }
        self.xdotool("sleep 0.3 key End x");
        eventually("typing arrives", || {
            self.xdotool(&format!("getwindowname {id}"))
                .starts_with('•')
                .then_some(())
        });
        trowel
    }
}

/// How much of `typed` the text holds. Panics if it differs from the original in any other way.
fn typed_into(original: &str, text: &str, typed: &str) -> usize {
    let (removed, added) = difference(original, text);
    assert!(
        removed.is_empty() && typed.starts_with(added),
        "damaged: {removed:?} became {added:?}, of {typed:?}"
    );
    added.len()
}

/// Gives how long before the end the first lost key was pressed, and whether the file had been
/// saved.
fn round(display: &Display, subject: &Subject, random: &mut Rng) -> (Duration, bool) {
    let scratch = Scratch::default();
    let (path, state) = (
        scratch.write(&format!("work/{}", subject.name), &subject.bytes),
        scratch.path("state"),
    );
    let Ok(formats::Opened {
        format, document, ..
    }) = formats::open(&path)
    else {
        panic!("the input opens")
    };
    let original = document.snapshot().text().unwrap();
    let trowel = display.start(subject, &path, &state);

    let (mut typed, mut times) = (String::from("x"), vec![Instant::now()]);
    let (length, saves_in_ten) = (
        Duration::from_millis(random.u64(100..3200)),
        [0, 1, 4][random.usize(..3)],
    );
    while times[0].elapsed() < length {
        typed.push(random.char('0'..='9'));
        times.push(Instant::now());
        let save = if random.u8(..10) < saves_in_ten {
            " ctrl+s"
        } else {
            ""
        };
        display.xdotool(&format!("key {}{save}", &typed[typed.len() - 1..]));
        sleep(Duration::from_millis(random.u64(..150)));
    }
    if random.bool() {
        display.xdotool("key ctrl+s");
        sleep(Duration::from_millis(random.u64(..120)));
    }
    let ended = Instant::now();
    drop(trowel);

    let saved = typed_into(
        &original,
        &formats::open(&path)
            .unwrap()
            .document
            .snapshot()
            .text()
            .unwrap(),
        &typed,
    );
    let recovered = Recovered::find_all(&state.join("recovery"))
        .pop()
        .map_or(0, |recovered| {
            let mut document = (format.open)(recovered.base(0).unwrap()).unwrap();
            document.replay(&recovered).unwrap();
            typed_into(&original, &document.snapshot().text().unwrap(), &typed)
        });
    assert!(
        recovered == 0 || recovered + 1 >= saved,
        "recovery would bring back less than the file has"
    );
    (
        times
            .get(saved.max(recovered))
            .map_or(Duration::ZERO, |pressed| ended - *pressed),
        saved > 0,
    )
}

fn main() {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let (rounds, random) = (
        numbers.next().unwrap_or(200) as usize,
        &mut Rng::with_seed(numbers.next().unwrap_or(1)),
    );
    let arguments = [
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x720x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ];
    let mut server = Killed(
        Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb"),
    );
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let (display, subjects) = (Display(format!(":{number}")), subjects());

    println!("| File | Kills | After a save | Median loss | Worst loss |\n|---|---|---|---|---|");
    for subject in &subjects {
        let mut results: Vec<_> = (0..rounds.div_ceil(subjects.len()))
            .map(|_| round(&display, subject, random))
            .collect();
        results.sort();
        let (count, saved) = (
            results.len(),
            results.iter().filter(|(_, was_saved)| *was_saved).count(),
        );
        let [median, worst] = [count / 2, count - 1].map(|index| results[index].0);
        println!(
            "| {} | {count} | {saved} | {median:.0?} | {worst:.0?} |",
            subject.name
        );
        assert!(worst <= MOST_LOST);
    }
}
