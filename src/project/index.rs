//! What is in a project's files, kept up to date by a thread: first their names, then their words,
//! then their problems.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::foreign::{is_foreign, open_found};
use super::survey::{Difference, Survey};
use super::ties::{Bearing, Ties, Touched};
use super::{check, is_document};
use crate::document::job::{Job, Waker, guarded};
use crate::document::project::{Project, file_in};
use crate::document::stillness::Stillness;
use crate::document::{AnyDocument, Place, Problem, disk};
use crate::formats;
use crate::script::edit_script::EditScript;

/// Lets the events of one save or checkout arrive.
const SETTLING_TIME: Duration = Duration::from_millis(80);
/// How often the window hears of progress.
const REPORT_TIME: Duration = Duration::from_millis(100);

pub type Texts = Arc<[(Place, String)]>;

#[derive(Default)]
pub struct Entry {
    pub texts: Texts,
    /// The names that it declares.
    pub definitions: Vec<(String, Place)>,
    pub is_edit_script: bool,
    pub problems: Vec<Problem>,
    /// How often it has been checked.
    pub check_count: u64,
}

enum Order {
    DiskChanged,
    /// What a tab holds, which counts in place of its file.
    Draft(PathBuf, Option<Box<dyn AnyDocument>>),
    Check(bool),
    Stop,
}

/// How the project and its list of files have changed.
struct Listed {
    project: Project,
    added: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    problems: Vec<(PathBuf, Problem)>,
    is_cut: bool,
}

enum Report {
    Listed(Box<Listed>),
    Read(PathBuf, Entry),
    Checked(PathBuf, Vec<Problem>),
    /// After this many orders of the window's, so many files are left.
    Progress(u64, usize),
}

pub struct Index {
    pub project: Project,
    pub entries: BTreeMap<PathBuf, Entry>,
    /// The problems of the project as a whole, which no one file's check finds.
    pub problems: Vec<(PathBuf, Problem)>,
    /// Whether the project has more files than are listed.
    pub is_cut: bool,
    /// These grow with each change to the texts and to the problems.
    pub text_version: u64,
    pub problem_version: u64,
    pub files_left: usize,
    is_checking: bool,
    orders: (Sender<Order>, u64),
    reports: (Receiver<Report>, Option<u64>),
    _worker: Job<()>,
}

impl Index {
    /// The entries as they are shown to the user.
    pub(crate) fn in_order(&self) -> Vec<(&PathBuf, &Entry)> {
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by(|(one, _), (other, _)| crate::document::file_order::compare(one, other));
        entries
    }

    pub fn start(root: &Path, waker: &Waker) -> Self {
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let project = Project {
            root: root.to_owned(),
            ..Project::default()
        };
        let events = orders.clone();
        let (workers_project, workers_waker) = (project.clone(), waker.clone());
        let worker = Job::spawn(waker, move |_| {
            let survey = Survey::new(
                workers_project,
                Waker::new(move || drop(events.send(Order::DiskChanged))),
            );
            Worker::new(survey).run(&inbox, &outbox, &workers_waker);
        });
        Self {
            project,
            entries: BTreeMap::new(),
            problems: Vec::new(),
            is_cut: false,
            text_version: 0,
            problem_version: 0,
            files_left: 0,
            is_checking: false,
            orders: (orders, 0),
            reports: (reports, None),
            _worker: worker,
        }
    }

    fn order(&mut self, order: Order) {
        self.orders.1 += u64::from(self.orders.0.send(order).is_ok());
    }

    pub fn set_draft(&mut self, path: &Path, document: Option<&dyn AnyDocument>) {
        self.order(Order::Draft(
            path.to_owned(),
            document.map(AnyDocument::fork),
        ));
    }

    /// Checking takes long, so it goes on only while somebody looks at the problems.
    pub fn set_checking(&mut self, is_checking: bool) {
        if std::mem::replace(&mut self.is_checking, is_checking) != is_checking {
            self.order(Order::Check(is_checking));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.files_left > 0 || self.reports.1 != Some(self.orders.1)
    }

    /// Takes in what the thread has found.
    pub fn update(&mut self) {
        for report in self.reports.0.try_iter() {
            self.text_version += u64::from(matches!(report, Report::Listed(..) | Report::Read(..)));
            self.problem_version +=
                u64::from(matches!(report, Report::Listed(..) | Report::Checked(..)));
            match report {
                Report::Listed(listed) => {
                    let Listed {
                        project,
                        added,
                        removed,
                        problems,
                        is_cut,
                    } = *listed;
                    for path in &removed {
                        self.entries.remove(path);
                    }
                    // They are in order, so this costs no search for each.
                    self.entries.append(
                        &mut added
                            .into_iter()
                            .map(|path| (path, Entry::default()))
                            .collect(),
                    );
                    self.project = project;
                    self.problems = problems;
                    self.is_cut = is_cut;
                }
                Report::Read(path, read) => {
                    if let Some(entry) = self.entries.get_mut(&path) {
                        *entry = Entry {
                            problems: std::mem::take(&mut entry.problems),
                            check_count: entry.check_count,
                            ..read
                        };
                    }
                }
                Report::Checked(path, problems) => {
                    if let Some(entry) = self.entries.get_mut(&path) {
                        entry.problems = problems;
                        entry.check_count += 1;
                    }
                }
                Report::Progress(orders, files_left) => {
                    self.reports.1 = Some(orders);
                    self.files_left = files_left;
                }
            }
        }
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.order(Order::Stop);
    }
}

struct Worker {
    survey: Survey,
    drafts: HashMap<PathBuf, Box<dyn AnyDocument>>,
    unread: BTreeSet<PathBuf>,
    unchecked: BTreeSet<PathBuf>,
    /// Those that a change may or may not concern.
    doubted: BTreeSet<PathBuf>,
    /// Lasts until the disk changes or the work is done.
    stillness: Stillness,
    /// Of each file that has been checked.
    ties: HashMap<PathBuf, Ties>,
}

impl Worker {
    fn new(survey: Survey) -> Self {
        Self {
            survey,
            drafts: HashMap::new(),
            unread: BTreeSet::new(),
            unchecked: BTreeSet::new(),
            doubted: BTreeSet::new(),
            stillness: Stillness::default(),
            ties: HashMap::new(),
        }
    }

    fn run(
        mut self,
        inbox: &Receiver<Order>,
        outbox: &Sender<Report>,
        waker: &Waker,
    ) -> Option<()> {
        let (mut orders, mut is_checking, mut listing_due) = (0, false, Some(Instant::now()));
        let (mut reported_at, mut was_idle) = (Instant::now(), true);
        loop {
            if listing_due.take_if(|due| *due <= Instant::now()).is_some() {
                if let Some(listed) = self.follow_disk() {
                    outbox.send(Report::Listed(listed.into())).ok()?;
                }
                if self.survey.has_new_folders() {
                    listing_due = Some(Instant::now() + SETTLING_TIME);
                }
            } else if let Some(path) = self.unread.pop_first() {
                outbox
                    .send(self.stillness.assume(|| self.read(path)))
                    .ok()?;
            } else if let Some(path) = is_checking.then(|| self.unchecked.pop_first()).flatten() {
                let stillness = self.stillness.clone();
                let problems = guarded(|| stillness.assume(|| self.check(&path)))
                    .flatten()
                    .unwrap_or_else(|fault| vec![fault]);
                outbox.send(Report::Checked(path, problems)).ok()?;
            } else if let Some(path) = is_checking.then(|| self.doubted.pop_first()).flatten() {
                self.settle_doubt(path);
            }
            let to_check = self.unchecked.len() + self.doubted.len();
            let left = self.unread.len() + if is_checking { to_check } else { 0 };
            if left == 0 {
                self.stillness = Stillness::default();
            }
            // The window hears at once that work has begun, as it does that work has ended.
            if left == 0 || was_idle || reported_at.elapsed() >= REPORT_TIME {
                outbox.send(Report::Progress(orders, left)).ok()?;
                waker.wake();
                reported_at = Instant::now();
            }
            was_idle = left == 0;
            let rest = listing_due.map_or(Duration::MAX, |due| {
                due.saturating_duration_since(Instant::now())
            });
            let first = inbox
                .recv_timeout(if left > 0 { Duration::ZERO } else { rest })
                .ok();
            for order in first.into_iter().chain(inbox.try_iter()) {
                orders += u64::from(!matches!(order, Order::DiskChanged));
                match order {
                    Order::DiskChanged => {
                        listing_due = listing_due.or(Some(Instant::now() + SETTLING_TIME));
                    }
                    Order::Draft(path, document) => {
                        self.touch(&path);
                        self.drafts.remove(&path);
                        self.drafts
                            .extend(document.map(|document| (path, document)));
                    }
                    Order::Check(is_on) => is_checking = is_on,
                    Order::Stop => return None,
                }
            }
        }
    }

    fn touch(&mut self, path: &Path) {
        if is_document(path) {
            self.unread.insert(path.to_owned());
            self.unchecked.insert(path.to_owned());
        }
    }

    /// Gives what the window must know, if files have come or gone or the project has changed.
    fn follow_disk(&mut self) -> Option<Listed> {
        let difference = self.survey.update();
        if difference == Difference::default() {
            return None;
        }
        self.stillness = Stillness::default();
        for path in difference.added.iter().chain(&difference.changed) {
            self.touch(path);
        }
        for path in &difference.removed {
            self.ties.remove(path);
            self.doubted.remove(path);
        }
        let (project, listing) = (self.survey.project(), self.survey.listing());
        let touched = Touched::by(&difference, project, listing);
        for (path, ties) in &self.ties {
            match touched.bearing_on(path, ties) {
                Bearing::None => {}
                Bearing::Possible => _ = self.doubted.insert(path.clone()),
                Bearing::Certain => _ = self.unchecked.insert(path.clone()),
            }
        }
        let Difference {
            added,
            removed,
            is_of_whole,
            ..
        } = difference;
        if !is_of_whole && added.is_empty() && removed.is_empty() {
            return None;
        }
        let project_file = file_in(&project.root).unwrap_or(project.root.clone());
        let problems = check::of_whole(project, listing)
            .into_iter()
            .map(|problem| (project_file.clone(), problem));
        Some(Listed {
            project: project.clone(),
            added,
            removed,
            problems: problems.collect(),
            is_cut: listing.is_cut,
        })
    }

    /// `None` for a file that is no document of ours.
    fn open(&self, path: &Path) -> Result<Option<Box<dyn AnyDocument>>, Problem> {
        let is_foreign_on_disk =
            || disk::read_bytes(path).is_ok_and(|bytes| is_foreign(path, &bytes));
        match self.drafts.get(path) {
            // A tab shows another program's JSON as text to be mended.
            Some(draft) if draft.is_text() && is_foreign_on_disk() => Ok(None),
            Some(draft) => Ok(Some(draft.fork())),
            None => Ok(open_found(path)?.map(|opened| opened.document)),
        }
    }

    fn settle_doubt(&mut self, path: PathBuf) {
        let hold = || (self.ties.get(&path)).is_some_and(|ties| ties.still_hold(&path));
        if !guarded(|| self.stillness.assume(hold)).unwrap_or(false) {
            self.unchecked.insert(path);
        }
    }

    fn check(&mut self, path: &Path) -> Result<Vec<Problem>, Problem> {
        self.doubted.remove(path);
        // Why a file does not open may lie in any other.
        self.ties.insert(path.to_owned(), Ties::Listing);
        let Some(document) = self.open(path)? else {
            self.ties.insert(path.to_owned(), Ties::Nothing);
            return Ok(Vec::new());
        };
        let (problems, ties) = Ties::check(&*document, path);
        self.ties.insert(path.to_owned(), ties);
        Ok(problems)
    }

    fn read(&self, path: PathBuf) -> Report {
        let (mut found, mut entry) = (Vec::new(), Entry::default());
        // Why a file does not open is among its problems.
        let _ = guarded(|| {
            let document = self.open(&path).ok()??;
            let abilities = formats::abilities_of(&*document);
            entry.definitions = (abilities.definitions)(&*document);
            entry.is_edit_script = document.model::<EditScript>().is_some();
            (abilities.visit_texts)(document, &mut |place, text| {
                found.extend((!text.is_empty()).then(|| (place, text.clone())));
            })
            .ok()
        });
        Report::Read(
            path,
            Entry {
                texts: found.into(),
                ..entry
            },
        )
    }
}
