//! What is gathered while one tile set loads.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;

pub struct Reading {
    /// Where the paths in the tile set start.
    pub folder: PathBuf,
    /// A preset's own files.
    pub built_in: &'static [(&'static str, &'static str)],
    /// The files read so far.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl Reading {
    pub fn of(path: &Path) -> Self {
        Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            built_in: &[],
            files: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Where a file that the tile set names is. The caller goes on to read it.
    pub fn locate(&mut self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.folder.join(name);
        self.files.push(path.clone());
        path
    }
}
