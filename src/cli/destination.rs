//! An output file, which is replaced whole or not at all.

use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::{interrupt, print};
use crate::geo::OutputFormat;

/// How many symbolic links are followed, which is as many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) struct Destination<'a> {
    pub(super) path: &'a Path,
}

impl<'a> Destination<'a> {
    /// Refuses a `path` that is one of the command's `inputs`, or that plainly cannot be written.
    pub(super) fn new<'i>(
        path: &'a Path,
        inputs: impl IntoIterator<Item = &'i PathBuf>,
    ) -> Result<Self> {
        let shown = print::path(path);
        if let Ok(target) = path.canonicalize() {
            if inputs
                .into_iter()
                .any(|input| input.canonicalize().is_ok_and(|input| input == target))
            {
                bail!("{shown} is an input of this command, so it is not overwritten");
            } else if target.is_dir() {
                bail!("cannot write {shown}: it is a folder");
            }
        } else if !folder_of(path).is_dir() {
            bail!(
                "cannot write {shown}: there is no folder {}",
                print::path(folder_of(path))
            );
        }
        Ok(Self { path })
    }

    /// The geometry format that the file's ending names. `also` lists any other endings that would do.
    pub(super) fn geometry_format(&self, also: &[&str]) -> Result<OutputFormat> {
        OutputFormat::from_path(self.path).with_context(|| {
            let endings = [&OutputFormat::ENDINGS.map(|(ending, _)| ending)[..], also].concat();
            format!(
                "cannot write {}: end the name with one of {}",
                print::path(self.path),
                endings.join(", ")
            )
        })
    }

    pub(super) fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write(|out| out.write_all(bytes.as_ref()))
    }

    /// Replaces the file with what `fill` writes. It keeps its permissions, and a link stays a link.
    pub(super) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.is_stdout() {
            return print::to_stdout(fill);
        }
        let replace = || {
            if self.is_device() {
                return fill(&mut OpenOptions::new().append(true).open(self.path)?);
            }
            let permissions = fs::metadata(self.path).ok().map(|file| file.permissions());
            if permissions.as_ref().is_some_and(Permissions::readonly) {
                return Err(io::Error::other("it is read-only"));
            }
            let target = follow_links(self.path)?;
            // The system removes this file however the process ends, as when memory runs out.
            let mut draft = tempfile::tempfile_in(folder_of(&target))?;
            fill(&mut draft)?;
            draft.rewind()?;
            interrupt::put_off(|| {
                let file = copied_beside(&target, draft)?;
                if let Some(permissions) = permissions {
                    file.as_file().set_permissions(permissions)?;
                }
                file.persist(&target)?;
                Ok(())
            })
        };
        self.reported(replace())
    }

    /// Writes the file only if there is none.
    pub(super) fn create(&self, text: &str) -> Result<()> {
        if self.is_stream() {
            return self.write_bytes(text);
        }
        let create =
            || Ok(copied_beside(self.path, text.as_bytes())?.persist_noclobber(self.path)?);
        match interrupt::put_off(create) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!(
                    "{} already exists, so it is not overwritten; name another file with -o",
                    print::path(self.path)
                )
            }
            result => self.reported(result.map(drop)),
        }
    }

    pub(super) fn is_stream(&self) -> bool {
        self.is_stdout() || self.is_device()
    }

    pub(super) fn is_stdout(&self) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1"]
            .iter()
            .any(|name| self.path == Path::new(name))
    }

    /// Whether it is a pipe, a device or an open descriptor, none of which can be replaced.
    fn is_device(&self) -> bool {
        ["/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|place| self.path.starts_with(place))
            || fs::metadata(self.path).is_ok_and(|file| !file.is_file())
    }

    fn reported<T>(&self, result: io::Result<T>) -> Result<T> {
        result.with_context(|| format!("cannot write {}", print::path(self.path)))
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link whose file does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn copied_beside(target: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // Opened as any new file is, so that the user's umask sets its permissions.
    let open = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new()
        .prefix(".wfcvex-")
        .make_in(folder_of(target), open)?;
    io::copy(&mut contents, file.as_file_mut())?;
    // A network drive may report only now that it is full.
    file.as_file().sync_data()?;
    Ok(file)
}
