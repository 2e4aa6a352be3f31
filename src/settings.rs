//! What Trowel keeps for one user, outside their files.

use std::path::PathBuf;

/// What the window needs from the machine it runs on. Tests supply their own.
#[derive(Clone, Debug)]
pub struct Environment {
    /// Holds the settings, the last layout, recovery data and copies of the samples.
    pub state_folder: PathBuf,
    /// The `trowel` binary, which also serves as the stage process.
    pub executable: PathBuf,
    pub uses_native_dialogs: bool,
    pub uses_sound_device: bool,
}

impl Environment {
    pub fn of_this_user() -> std::io::Result<Self> {
        let state_folder = std::env::var_os("TROWEL_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(directories::ProjectDirs::from("", "", "Trowel")?.data_local_dir().to_owned()))
            .ok_or_else(|| std::io::Error::other("no home folder is known; set TROWEL_HOME"))?;
        Ok(Self {
            state_folder,
            executable: std::env::current_exe()?,
            uses_native_dialogs: true,
            uses_sound_device: true,
        })
    }
}
