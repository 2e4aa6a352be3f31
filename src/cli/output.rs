//! Writing the files that a subcommand makes.

use std::path::Path;

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::{Failure, describe};
use crate::document::AnyDocument;
use crate::document::abilities::Grain;
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Cause, Replacing, WriteError};
use crate::project::named_files;
use crate::{settings, tr};

/// The choice that every subcommand with an output offers.
#[derive(clap::Args)]
pub struct Force {
    #[arg(long = "force", help = tr!("help-force"))]
    pub is_given: bool,
}

impl Force {
    pub fn rule(&self) -> Replacing {
        if self.is_given {
            Replacing::Anything
        } else {
            Replacing::OwnOutput
        }
    }
}

/// It keeps earlier versions where the window does.
pub fn batch() -> Batch {
    match settings::state_folder() {
        Ok(folder) => Batch::new(&Versions::in_state_folder(&folder)),
        Err(_) => Batch::without_history(),
    }
}

pub fn write(batch: Batch) -> Result<(), Failure> {
    if let Some(warning) = batch.write()? {
        eprintln!("{warning}");
    }
    Ok(())
}

/// After a document was written to `destination`, says what came along and what did not.
pub(crate) fn report_move(
    document: &dyn AnyDocument,
    source: &Path,
    destination: &Path,
    copied: &[String],
) {
    for name in copied {
        eprintln!("{}", tr!("cli-copied", name = name));
    }
    for name in named_files::left_behind(document, source, destination) {
        eprintln!("{}", tr!("cli-left-behind", name = name));
    }
    if let Some(problem) = document.side_problem() {
        eprintln!("{}", describe(source, problem));
    }
}

pub(crate) fn png_of(picture: &RgbaImage, grain: Grain) -> Result<Vec<u8>, Failure> {
    let (compression, filter) = match grain {
        Grain::Smooth => (CompressionType::Fast, FilterType::Adaptive),
        // The fast compressor does not look for repeats, and a filter would hide them.
        Grain::Tiled => (CompressionType::Level(2), FilterType::NoFilter),
    };
    let mut png = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, filter))
        .map_err(Failure::unusable)?;
    Ok(png)
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match &error.cause {
            Cause::Unrelated => Self::Unusable(tr!(
                "cli-unrelated",
                file = error.path.display().to_string()
            )),
            Cause::ChangedOnDisk => Self::unusable(error),
            Cause::Failed(problem) => Self::of_file(&error.path, problem),
        }
    }
}
