//! Where Petri keeps things on this system.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folders for what a player stores.
#[derive(Clone, Debug)]
pub struct UserFolders {
    /// For settings.
    #[cfg(feature = "game")]
    pub config: PathBuf,
    /// For boards, progress and the player's own patterns.
    pub data: PathBuf,
    /// For what lasts only while a game runs. Other programs use it too.
    pub runtime: PathBuf,
}

impl UserFolders {
    /// The platform's usual folders, unless there is no home folder to find them from.
    pub fn usual() -> Option<Self> {
        let system = etcetera::base_strategy::choose_native_strategy().ok()?;
        // On macOS the folder for preferences is reserved for property lists.
        #[cfg(feature = "game")]
        let config = if cfg!(target_os = "macos") { system.data_dir() } else { system.config_dir() };
        let runtime = system.runtime_dir().unwrap_or_else(|| system.cache_dir());
        Some(Self {
            #[cfg(feature = "game")]
            config: config.join("petri"),
            data: system.data_dir().join("petri"),
            runtime,
        })
    }

    /// The folder of the player's own `.rule` files.
    pub fn rules(&self) -> PathBuf {
        self.data.join("rules")
    }

    /// The folder for what scripts keep from one run to the next.
    pub fn script_data(&self) -> PathBuf {
        self.data.join("script-data")
    }

    /// The folder of the player's own patterns.
    pub fn patterns(&self) -> PathBuf {
        self.data.join("patterns")
    }
}

#[cfg(feature = "game")]
impl UserFolders {
    /// Everything in one folder.
    pub fn inside(folder: &std::path::Path) -> Self {
        Self { config: folder.into(), data: folder.into(), runtime: folder.into() }
    }

    /// The folder of boards that are saved unasked.
    pub fn boards(&self) -> PathBuf {
        self.data.join("boards")
    }

    /// The folder of the player's own scripts.
    pub fn scripts(&self) -> PathBuf {
        self.data.join("scripts")
    }

    /// The folder of the logs of crashes.
    pub fn logs(&self) -> PathBuf {
        self.data.join("logs")
    }
}
