//! Making a chart, choosing its song, pictures and sounds, and exporting it.

use std::path::PathBuf;

use super::{StateCommand, report};
use crate::audio::SONG_EXTENSIONS;
use crate::chart::assets::Assets;
use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::editing::ChartState;
use crate::chart::editing::files::FileUse;
use crate::chart::ui::surroundings::Surroundings;
use crate::chart::{OFFICIAL, PEZ, RPE};
use crate::commands::{Command, CommandState};
use crate::document::job::Job;
use crate::document::{AnyDocument, Problem, Severity, Source, disk};
use crate::tr;
use crate::widgets::editor::{Host, PICTURE_EXTENSIONS, Request, Wanted};

crate::commands! {
    /// The shell runs these.
    pub(crate) enum NewCommand {
        [
            Blank = ("chart-new", [], ICON_TIMELINE),
            FromSong = ("chart-new-from-song", [], ICON_MUSIC_NOTE),
        ],
    }
}

crate::commands! {
    pub(crate) enum FileCommand {
        [
            OpenNextChart = ("chart-open-next", [], ICON_SWAP_HORIZ),
            ChooseSong = ("chart-pick-song", [], ICON_AUDIO_FILE),
            ChooseBackground = ("chart-pick-background", [], ICON_IMAGE),
            ChooseTexture = ("chart-pick-texture", [], ICON_TEXTURE),
            ChooseHitSound = ("chart-pick-hit-sound", [], ICON_AUDIO_FILE),
            ExportPackage = ("chart-export-pez", ["Ctrl+E"], ICON_FOLDER_ZIP),
            ExportJson = ("chart-export-rpe", [], ICON_DATA_OBJECT),
            ExportOfficial = ("chart-export-official", [], ICON_IOS_SHARE),
        ],
    }
}

impl StateCommand for FileCommand {
    fn state(self, state: &ChartState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::OpenNextChart => state.chart().may_share_files(),
            Self::ChooseTexture => state.line().is_some(),
            Self::ChooseHitSound => state.objects().note_count() > 0,
            Self::ChooseSong
            | Self::ChooseBackground
            | Self::ExportPackage
            | Self::ExportJson
            | Self::ExportOfficial => true,
        })
    }
}

impl FileCommand {
    /// What the file that it asks the user for is wanted as.
    pub(crate) fn file_use(self) -> Option<FileUse> {
        match self {
            Self::ChooseSong => Some(FileUse::Song),
            Self::ChooseBackground => Some(FileUse::Background),
            Self::ChooseTexture => Some(FileUse::Texture),
            Self::ChooseHitSound => Some(FileUse::HitSound),
            Self::OpenNextChart | Self::ExportPackage | Self::ExportJson | Self::ExportOfficial => {
                None
            }
        }
    }

    pub(crate) fn run(self, state: &ChartState, host: &mut Host, surroundings: &mut Surroundings) {
        let ask_for = |extensions| ask_for_file(self.command(), extensions, state, host);
        let is_untouched = host.path.is_none()
            && state.document().step_count() == 0
            && state.chart().meta.song.is_empty();
        let request = match self {
            Self::OpenNextChart => return surroundings.open_next_chart(state, host),
            // A chart that has only just been made has nothing to lose by starting again from its
            // song.
            Self::ChooseSong if is_untouched => Request::Run(NewCommand::FromSong.command()),
            Self::ChooseSong | Self::ChooseHitSound => ask_for(SONG_EXTENSIONS),
            Self::ChooseBackground | Self::ChooseTexture => ask_for(PICTURE_EXTENSIONS),
            Self::ExportPackage => Request::Export(&PEZ),
            Self::ExportJson => Request::Export(&RPE),
            Self::ExportOfficial => Request::Export(&OFFICIAL),
        };
        host.requests.push(request);
    }
}

/// A chart with no folder has nowhere to keep the file, and the user is told so.
pub(super) fn ask_for_file(
    command: &'static Command,
    extensions: &[&'static str],
    state: &ChartState,
    host: &Host,
) -> Request {
    if Assets::of(state.chart(), host.path) == Assets::Nowhere {
        Request::Toast(Severity::Note, tr!("chart-adopt-unsaved"))
    } else {
        Request::Path(command, Wanted::File(extensions.to_vec()))
    }
}

/// Takes a chosen file into the chart's folder or package in the background, and then uses it.
#[derive(Default)]
pub(crate) struct FileChooser {
    job: Option<Job<Result<AdoptedFile, Problem>>>,
}

struct AdoptedFile {
    purpose: FileUse,
    name: String,
    addition: Edit,
}

impl FileChooser {
    pub(crate) fn adopt(
        &mut self,
        purpose: FileUse,
        file: PathBuf,
        state: &ChartState,
        host: &Host,
    ) {
        let assets = Assets::of(state.chart(), host.path);
        self.job = Some(Job::spawn(host.waker, move |_| {
            let (name, mut addition) = assets.adopt(&file)?;
            if purpose == FileUse::Shader {
                let text = Source::from_bytes(disk::read_bytes(&file)?)?;
                let (file, text) = (name.clone(), Some(text.to_string()));
                addition = ExtraEdit::Shader { file, text }.into();
            }
            Ok(AdoptedFile {
                purpose,
                name,
                addition,
            })
        }));
    }

    pub(crate) fn update(&mut self, state: &mut ChartState, host: &mut Host) {
        match Job::take_finished(&mut self.job).map(Result::flatten) {
            Some(Ok(file)) => report(
                host,
                state.use_file(file.purpose, &file.name, file.addition),
            ),
            Some(Err(problem)) => host.toast(Severity::Error, problem.message),
            None => {}
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}
