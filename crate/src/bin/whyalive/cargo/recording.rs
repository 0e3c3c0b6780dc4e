//! The folder in which the wrapper leaves what it recorded of one build, and which the next question finds again.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::route::Route;

/// The wrapper tells Cargo that what it compiled depends on this variable, with a value that is new each time.
/// So Cargo calls it fresh only beside the same recording, and never takes it for the user's own build.
pub const ID_VARIABLE: &str = "WHYALIVE_RECORDING";

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub folder: PathBuf,
    /// Of the target.
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub id: String,
    pub route: Route,
    /// When Cargo's output was written, once the build has succeeded.
    pub built_at: Option<SystemTime>,
}

impl Place {
    /// The input for `whyalive`.
    pub fn file(&self, route: Route) -> PathBuf {
        self.folder.join(format!("{}.{}", self.name, route.extension()))
    }

    /// `None` if there is none, or its input is gone.
    pub fn read(&self) -> Option<Recording> {
        let recording: Recording = serde_json::from_slice(&fs::read(self.description()).ok()?).ok()?;
        let is_still_to_copy = recording.route == Route::Relocations && recording.built_at.is_none();
        (is_still_to_copy || self.file(recording.route).exists()).then_some(recording)
    }

    pub fn write(&self, recording: &Recording) -> io::Result<()> {
        fs::write(self.description(), serde_json::to_vec(recording)?)
    }

    /// Deletes the file and never empties it, since another question may be reading it.
    pub fn clear(&self, route: Route) -> io::Result<()> {
        for file in [self.description(), self.file(route)] {
            if file.exists() {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }

    fn description(&self) -> PathBuf {
        self.folder.join("recording.json")
    }
}
