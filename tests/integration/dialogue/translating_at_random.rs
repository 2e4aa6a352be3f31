//! Whatever is edited, undone, exported, changed outside and imported, each translation stays on
//! its own line and every language takes the same path.
//!
//! Each line has a number that no other has had, which its text and its translations all end with.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use trowel::dialogue::editing::DialogueState;
use trowel::dialogue::locale::lines::Line;
use trowel::dialogue::locale::{Comparison, Story};
use trowel::dialogue::model::outline::{Element, Outline, Target};
use trowel::dialogue::model::rows::Spot;
use trowel::dialogue::model::side::Entry;
use trowel::dialogue::model::symbols::{Kind, Symbol};
use trowel::dialogue::model::translating::{
    Decision, Retranslation, Ruling, Subject, Translation, Verdict,
};
use trowel::dialogue::playback::{Entry as Logged, Playthrough, Prompt};
use trowel::dialogue::{Change, Dialogue, Direction, Restructuring};
use trowel::document::ObjectId;
use trowel::document::text::Splice;
use trowel::formats;

use super::languages::{Folder, open_file};
use super::saved;
use crate::support::number_in;

const LANGUAGES: [&str; 2] = ["de", "fr"];

const STORY: &str = r#"let gold: Number = 0

node Start {
    text: "en w1"
    // A remark.
    text: "en w2"
    choice: [
        "en w3" -> Shop,
        "en w4" -> [
            "en w5" -> break,
            "en w6" -> Road
        ]
    ]
} -> Road

node Shop {
    gold = 5
    text: "en w7"
    text: "en w8"
} -> Road

node Road {
    if gold > 2 {
        text: "en w9"
    } else {
        text: "en w10"
    }
    text: "en w11"
    choice: [
        "en w12" -> Start,
        "en w13" -> return
    ]
}
"#;

fn number_of(text: &str) -> &str {
    text.rsplit(' ').next().unwrap()
}

struct Session {
    random: Rng,
    folder: Folder,
    source: Dialogue,
    numbers_used: usize,
    /// A row of source that has been cut.
    clipboard: Option<String>,
    /// The lines that have been translated into German, by their numbers.
    translated: HashSet<String>,
    log: Vec<String>,
}

impl Session {
    fn new(seed: u64) -> Self {
        let folder = Folder::with(&[
            ("en/s.mortar", STORY),
            ("de/s.mortar", &STORY.replace("\"en ", "\"de ")),
            ("fr/s.mortar", STORY),
        ]);
        let mut source = folder.open();
        // Before the first save there is nothing that an outside edit could be told from.
        folder.save(&mut source);
        Self {
            random: Rng::with_seed(seed),
            source,
            folder,
            numbers_used: 13,
            clipboard: None,
            translated: (1..=13).map(|number| format!("w{number}")).collect(),
            log: vec![format!("seed {seed}")],
        }
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.numbers_used += 1;
        format!("{prefix}{}", self.numbers_used)
    }

    fn any_change(&mut self, outline: &Outline) -> Option<Change> {
        let found = self.random.choice(&outline.nodes)?;
        let (node, other) = (found.id, self.random.choice(&outline.nodes)?.name.clone());
        let part = self
            .random
            .choice(found.elements())
            .map(|found| found.element);
        let (exit, _) = self.random.choice(found.exits())?;
        let text = self.fresh("en w");
        Some(match self.random.u8(..17) {
            0 => Change::AddNode {
                name: self.fresh("Node"),
                from: Some((node, exit)),
            },
            1 if found.name != "Start" => Change::RemoveAll(vec![node]),
            2 if found.name != "Start" => Change::Rename {
                node,
                name: self.fresh("Node"),
            },
            3 => Change::Connect {
                node,
                exit,
                target: Target::Node(other),
            },
            4 => Change::AddText {
                node,
                after: part
                    .filter(|part| matches!(part, Element::Item(_)))
                    .map(Element::id),
                text,
            },
            5 => Change::AddOption {
                node,
                after: part
                    .filter(|part| matches!(part, Element::Choice(_)))
                    .map(Element::id),
                text,
            },
            6 => Change::Remove {
                node,
                element: part?.id(),
            },
            7 => Change::SetText {
                node,
                element: part?.id(),
                text: format!("again {}", part?.text().filter(|text| !text.is_empty())?),
            },
            8 => {
                let (kind, name) = (Kind::Value, outline.definitions.first()?.name.clone());
                Change::RenameSymbol(Symbol { kind, name }, self.fresh("gold"))
            }
            9 => Change::Nest {
                node,
                option: part?.id(),
                text,
            },
            10..16 => {
                Change::Restructure(self.any_restructuring(outline, node, part?.id(), exit)?)
            }
            _ => Change::Move {
                node,
                element: part?.id(),
                direction: self.random.choice([Direction::Up, Direction::Down])?,
            },
        })
    }

    fn any_restructuring(
        &mut self,
        outline: &Outline,
        node: ObjectId,
        row: ObjectId,
        exit: ObjectId,
    ) -> Option<Restructuring> {
        let other = self.random.choice(&outline.nodes)?;
        let is_start = other.name == "Start";
        let anchor = self
            .random
            .choice(other.elements())
            .map(|found| found.element.id());
        let name = self.fresh("Node");
        Some(match self.random.u8(..7) {
            0 => Restructuring::Split { node, row, name },
            1 if !is_start => Restructuring::Merge {
                first: node,
                second: other.id,
            },
            2 if !is_start => Restructuring::Bypass(vec![other.id]),
            3 => Restructuring::InsertNode { node, exit, name },
            _ => Restructuring::MoveRows {
                rows: vec![row],
                node: other.id,
                spot: anchor.map_or(Spot::End, Spot::After),
            },
        })
    }

    /// Typing in the source: a row is cut, pasted or written over, or a number changes.
    fn any_splice(&mut self, text: &str) -> Option<Splice> {
        let (at, _) = self
            .random
            .choice(Vec::from_iter(text.match_indices("    text: \"")))?;
        let start = text[..at].rfind('\n')? + 1;
        let row = start..at + text[at..].find('\n')? + 1;
        if text[row.clone()].contains("\"\"") || text[row.clone()].matches('"').count() != 2 {
            return None;
        }
        Some(match self.random.u8(..4) {
            0 => {
                self.clipboard = Some(text[row.clone()].to_owned());
                Splice::new(row, "")
            }
            1 => {
                let cut = self.clipboard.take()?;
                let number = format!(" {}", number_of(cut.trim_end()));
                (!text.contains(&number)).then(|| Splice::new(start..start, cut))?
            }
            2 => Splice::new(row, format!("    text: \"{}\"\n", self.fresh("en w"))),
            _ => {
                let sign = self.random.choice([" = ", " > "])?;
                let at = text.rfind(sign)? + sign.len();
                Splice::new(at..at + 1, self.random.u8(..9).to_string())
            }
        })
    }

    fn edit(&mut self, dialogue: Option<&mut Dialogue>) {
        let (outline, text) = match &dialogue {
            Some(dialogue) => (dialogue.outline(), saved(dialogue)),
            None => (self.source.outline(), saved(&self.source)),
        };
        if self.random.bool() {
            let change = self.any_change(&outline);
            self.log.push(format!("{change:?}"));
            let dialogue = dialogue.unwrap_or(&mut self.source);
            // A change that is refused is one more thing that can happen.
            let _ = change.map(|change| dialogue.apply(&change, None));
        } else if let Some(splice) = self.any_splice(&text) {
            self.log.push(format!("{splice:?}"));
            let document = dialogue.unwrap_or(&mut self.source).document_mut();
            // A row that is written over is deleted first. Otherwise it would be the same,
            // reworded.
            let start = splice.bytes.start;
            let both = vec![
                Splice::new(splice.bytes, ""),
                Splice::new(start..start, splice.text),
            ];
            document.splice(String::new(), both);
        }
    }

    fn save(&mut self) {
        self.log.push("save".to_owned());
        self.folder.save(&mut self.source);
    }

    fn decide(&mut self, decision: Decision) {
        self.log.push(format!("{decision:?}"));
        self.source
            .edit_side(String::new(), vec![Entry::Decision(decision)], None);
    }

    fn story(&self) -> Story {
        Comparison::of(&self.source.draft(), &self.folder.source, None)
            .unwrap()
            .story
    }

    fn translate_in_place(&mut self) -> Option<()> {
        let story = self.story();
        let line = self
            .random
            .choice(&story.source.all)
            .filter(|line| !line.text.is_empty())?;
        let after = Some(Translation {
            text: format!("fr {}", number_of(&line.text)),
            from: line.text.clone(),
            ..Translation::default()
        });
        self.decide(Decision::Line(Box::new(Retranslation {
            file: None,
            locale: "fr".to_owned(),
            line: line.id.clone(),
            spot: line.spot(),
            before: story.translations[1].translation(&line.id),
            after,
        })));
        Some(())
    }

    /// Another program changes the source, and the differences are then brought in line.
    fn edit_source_outside(&mut self) {
        self.save();
        self.log.push("outside:".to_owned());
        let mut copy = self.folder.open();
        for _ in 0..self.random.u8(1..4) {
            self.edit(Some(&mut copy));
        }
        std::fs::write(&self.folder.source, saved(&copy)).unwrap();
        let fresh = formats::open(&self.folder.source).unwrap().document;
        self.source.document_mut().reload(fresh);
        if self.random.bool() {
            self.import();
        }
        self.assert_on_own_lines();
        for locale in LANGUAGES {
            self.decide(Decision::Difference(Ruling {
                locale: locale.to_owned(),
                subject: Subject::WholeFile,
                before: Verdict::Undecided,
                after: Verdict::BringInLine,
            }));
        }
        self.save();
        // A line that was reworded and moved outside cannot be told from a new one.
        let german = self.folder.read("de/s.mortar");
        let source = saved(&self.source);
        self.translated.retain(|number| {
            german.contains(&format!("de {number}\"")) || !source.contains(&format!(" {number}\""))
        });
    }

    fn edit_translation_outside(&mut self) {
        self.log.push("outside in de".to_owned());
        let text = self.folder.read("de/s.mortar");
        if let Some((at, _)) = self
            .random
            .choice(Vec::from_iter(text.match_indices("de w")))
        {
            self.folder
                .scratch
                .write("de/s.mortar", [&text[..at], "ja ", &text[at..]].concat());
        }
    }

    fn export(&mut self) {
        self.save();
        self.log.push("export".to_owned());
        self.folder.export();
        let mut rows = self.folder.cells();
        for row in rows[1..].iter_mut().filter(|row| !row[5].is_empty()) {
            for (column, locale) in (6..).zip(LANGUAGES) {
                if self.random.bool() {
                    row[column] =
                        format!("t{} {locale} {}", self.random.u8(..), number_of(&row[5]));
                }
            }
        }
        self.random.shuffle(&mut rows[1..]);
        self.folder.store(&rows, b';');
    }

    fn import(&mut self) {
        if self.folder.table.exists() {
            self.log.push("import".to_owned());
            self.folder.import();
        }
    }

    /// As the window does it: an undo step of the source, which is then saved.
    fn import_as_edit(&mut self) {
        if !self.folder.table.exists() {
            self.export();
        }
        self.save();
        self.log.push("import as an edit".to_owned());
        let (plan, draft) = (self.folder.plan(), self.source.draft());
        let imported = plan.as_edit(&draft, self.folder.batch(), &Default::default());
        let mut state = DialogueState::new(std::mem::replace(&mut self.source, self.folder.open()));
        assert!(state.import(imported.unwrap()));
        self.source = state.into_dialogue();
        self.save();
    }

    fn step(&mut self) {
        match self.random.u8(..22) {
            0..8 => self.edit(None),
            8..11 => {
                self.log.push("undo".to_owned());
                self.source.document_mut().undo();
            }
            11 => {
                self.log.push("redo".to_owned());
                self.source.document_mut().redo();
            }
            12 => _ = self.translate_in_place(),
            13 => self.edit_source_outside(),
            14 => self.edit_translation_outside(),
            15 => self.export(),
            16 => {
                self.save();
                self.import();
            }
            17 => {
                self.save();
                self.log.push("reopen".to_owned());
                self.source = self.folder.open();
            }
            18..20 => self.import_as_edit(),
            _ => self.save(),
        }
    }

    fn report(&self) -> String {
        let files =
            ["en", "de", "fr"].map(|locale| self.folder.read(&format!("{locale}/s.mortar")));
        format!(
            "{}\n{}\n{}",
            self.log.join("\n"),
            saved(&self.source),
            files.join("\n")
        )
    }

    fn assert_on_own_lines(&self) -> Story {
        let story = self.story();
        for language in &story.translations {
            for line in &story.source.all {
                let text = language.text_for(line);
                let is_own = text.is_empty() || number_of(text) == number_of(&line.text);
                assert!(is_own, "`{text}` is on `{}`\n{}", line.text, self.report());
            }
        }
        story
    }

    fn check(&mut self) {
        let story = self.assert_on_own_lines();
        let mut outlines = Vec::new();
        for (language, locale) in story.translations.iter().zip(LANGUAGES) {
            assert_eq!(language.differences(&story.source), [], "{}", self.report());
            outlines.push(language.lines.outline.clone());
            if !self.source.document().is_dirty() {
                outlines.push(
                    open_file(&self.folder.scratch.path(&format!("{locale}/s.mortar"))).outline(),
                );
            }
        }
        let is_lost = |line: &&Line| {
            self.translated.contains(number_of(&line.text))
                && !line.text.contains("again")
                && story.translations[0].text_for(line).is_empty()
        };
        assert_eq!(
            story.source.all.iter().find(is_lost),
            None,
            "{}",
            self.report()
        );
        let seed = self.random.u64(..);
        let expected = path_through(&story.source.outline, seed);
        for outline in &outlines {
            assert_eq!(path_through(outline, seed), expected, "{}", self.report());
        }
    }
}

/// The numbers of all that is read and offered, and the nodes on the way.
fn path_through(outline: &Arc<Outline>, seed: u64) -> Vec<String> {
    let mut random = Rng::with_seed(seed);
    let mut playthrough = Playthrough::default();
    let mut met = Vec::new();
    for _ in 0..8 {
        playthrough.skip_to_choice();
        let scene = playthrough.run(outline);
        met.extend(scene.log.iter().map(|entry| match entry {
            Logged::Page(text) | Logged::Chosen(text) | Logged::Ran(text) => {
                number_of(text).to_owned()
            }
        }));
        met.extend(
            scene
                .path()
                .iter()
                .map(|id| outline.node(*id).unwrap().name.clone()),
        );
        let Prompt::Choose(offers) = &scene.prompt else {
            break;
        };
        met.extend(offers.iter().map(|offer| number_of(&offer.text).to_owned()));
        playthrough.choose(&scene, random.choice(offers).unwrap());
    }
    met
}

#[test]
fn translations_stay_on_their_lines_and_all_languages_take_the_same_path() {
    let first = number_in("TROWEL_SEED").unwrap_or(0);
    for seed in first..first + number_in("TROWEL_STORIES").unwrap_or(10) {
        let mut session = Session::new(seed);
        for _ in 0..40 {
            session.step();
            session.check();
        }
    }
}
