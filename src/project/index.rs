//! What is in a project's files, kept up to date by a thread: first their names, then their words, then their problems.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use super::{check, definitions, is_document, list, texts};
use crate::document::job::{Job, Waker, guarded};
use crate::document::project::{Project, file_in};
use crate::document::watch::FolderWatcher;
use crate::document::{AnyDocument, Place, Problem, side_path};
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
}

enum Order {
    DiskChanged,
    /// What a tab holds, which counts in place of its file.
    Draft(PathBuf, Option<Box<dyn AnyDocument>>),
    Check(bool),
    Stop,
}

enum Report {
    Listed(Box<Project>, Vec<PathBuf>, Vec<(PathBuf, Problem)>),
    Read(PathBuf, Entry),
    Checked(PathBuf, Vec<Problem>),
    /// After this many orders of the window's, so many files are left.
    Progress(u64, usize),
}

pub struct Index {
    pub project: Project,
    pub entries: BTreeMap<PathBuf, Entry>,
    /// Those of no one file.
    pub problems: Vec<(PathBuf, Problem)>,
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
    pub fn start(root: &Path, waker: &Waker) -> Self {
        let ((orders, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let (project, events) = (Project { root: root.to_owned(), ..Project::default() }, orders.clone());
        let (own, own_waker) = (project.clone(), waker.clone());
        let worker = Job::spawn(waker, move |_| {
            let watcher = FolderWatcher::new(Waker::new(move || drop(events.send(Order::DiskChanged)))).ok();
            Worker { project: own, watcher, ..Worker::default() }.run(&inbox, &outbox, &own_waker);
        });
        Self {
            project,
            entries: BTreeMap::new(),
            problems: Vec::new(),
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
        self.order(Order::Draft(path.to_owned(), document.map(AnyDocument::fork)));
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
            self.problem_version += u64::from(matches!(report, Report::Listed(..) | Report::Checked(..)));
            match report {
                Report::Listed(project, files, problems) => {
                    let mut old = std::mem::take(&mut self.entries);
                    self.entries = files
                        .into_iter()
                        .map(|path| old.remove_entry(&path).unwrap_or((path, Entry::default())))
                        .collect();
                    (self.project, self.problems) = (*project, problems);
                }
                Report::Read(path, read) => {
                    if let Some(entry) = self.entries.get_mut(&path) {
                        *entry = Entry { problems: std::mem::take(&mut entry.problems), ..read };
                    }
                }
                Report::Checked(path, problems) => {
                    if let Some(entry) = self.entries.get_mut(&path) {
                        entry.problems = problems;
                    }
                }
                Report::Progress(orders, files_left) => (self.reports.1, self.files_left) = (Some(orders), files_left),
            }
        }
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.order(Order::Stop);
    }
}

/// Of a file and its side file.
type Stamp = [Option<(u64, SystemTime)>; 2];

#[derive(Default)]
struct Worker {
    project: Project,
    watcher: Option<FolderWatcher>,
    folders: Vec<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    drafts: HashMap<PathBuf, Box<dyn AnyDocument>>,
    unread: BTreeSet<PathBuf>,
    unchecked: BTreeSet<PathBuf>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Order>, outbox: &Sender<Report>, waker: &Waker) -> Option<()> {
        let (mut orders, mut is_checking, mut listing_due) = (0, false, Some(Instant::now()));
        let mut reported_at = Instant::now() - REPORT_TIME;
        loop {
            if listing_due.take_if(|due| *due <= Instant::now()).is_some() {
                let folders = self.folders.len();
                outbox.send(self.list()).ok()?;
                // What came into a new folder before it was watched has sent no event.
                listing_due = (self.folders.len() > folders).then(|| Instant::now() + SETTLING_TIME);
            } else if let Some(path) = self.unread.pop_first() {
                outbox.send(self.read(path)).ok()?;
            } else if let Some(path) = is_checking.then(|| self.unchecked.pop_first()).flatten() {
                let problems = guarded(|| self.open(&path).map(|own| check::of_document(&*own, &path))).flatten();
                let problems =
                    problems.unwrap_or_else(|fault| Vec::from_iter((fault.code != "unknown-kind").then_some(fault)));
                outbox.send(Report::Checked(path, problems)).ok()?;
            }
            let left = self.unread.len() + if is_checking { self.unchecked.len() } else { 0 };
            if left == 0 || reported_at.elapsed() >= REPORT_TIME {
                outbox.send(Report::Progress(orders, left)).ok()?;
                waker.wake();
                reported_at = Instant::now();
            }
            let rest = listing_due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = inbox.recv_timeout(if left > 0 { Duration::ZERO } else { rest }).ok();
            for order in first.into_iter().chain(inbox.try_iter()) {
                orders += u64::from(!matches!(order, Order::DiskChanged));
                match order {
                    Order::DiskChanged => listing_due = listing_due.or(Some(Instant::now() + SETTLING_TIME)),
                    Order::Draft(path, document) => {
                        self.touch(&path);
                        self.drafts.remove(&path);
                        self.drafts.extend(document.map(|document| (path, document)));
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

    fn list(&mut self) -> Report {
        let root = self.project.root.clone();
        let (project, own_file) =
            (Project::open(&root).unwrap_or(Project { root: root.clone(), ..Project::default() }), file_in(&root));
        self.watcher.as_mut().map(FolderWatcher::take_changes);
        let listing = list(&project);
        self.watcher
            .iter_mut()
            .for_each(|watcher| watcher.watch_only(&listing.folders.iter().map(PathBuf::as_path).collect()));

        let stamp = |path: &Path| path.metadata().and_then(|own| Ok((own.len(), own.modified()?))).ok();
        let stamps = listing.files.iter().map(|path| (path.clone(), [stamp(path), stamp(&side_path(path))]));
        let stamps: BTreeMap<PathBuf, Stamp> = stamps.collect();
        let changed: Vec<&PathBuf> =
            stamps.iter().filter(|(path, own)| self.stamps.get(*path) != Some(own)).map(|(path, _)| path).collect();
        changed.iter().for_each(|path| self.touch(path));
        // A file's problems depend on which others there are, a script's on its scene, and a translation's on its source.
        let is_all = project != self.project || stamps.keys().ne(self.stamps.keys());
        let has_scene = changed.iter().any(|path| path.extension().is_some_and(|own| own == "scene"));
        let names: BTreeSet<_> = changed.iter().map(|path| path.file_name()).collect();
        let is_affected = |path: &&PathBuf| {
            is_all || names.contains(&path.file_name()) || has_scene && path.extension().is_some_and(|own| own == "lua")
        };
        self.unchecked.extend(stamps.keys().filter(is_affected).filter(|path| is_document(path)).cloned());

        let own_file = own_file.unwrap_or(root);
        let problems =
            check::of_whole(&project, &listing).into_iter().map(|problem| (own_file.clone(), problem)).collect();
        (self.project, self.stamps, self.folders) = (project.clone(), stamps, listing.folders);
        Report::Listed(project.into(), listing.files, problems)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn AnyDocument>, Problem> {
        self.drafts.get(path).map_or_else(|| formats::open(path).map(|own| own.document), |draft| Ok(draft.fork()))
    }

    fn read(&self, path: PathBuf) -> Report {
        let (mut found, mut entry) = (Vec::new(), Entry::default());
        // Why a file does not open is among its problems.
        let _ = guarded(|| {
            let document = self.open(&path).ok()?;
            entry.definitions = definitions::of(&*document);
            entry.is_edit_script = document.model::<EditScript>().is_some();
            texts::visit(document, &mut |place, text| found.extend((!text.is_empty()).then(|| (place, text.clone()))))
                .ok()
        });
        Report::Read(path, Entry { texts: found.into(), ..entry })
    }
}
