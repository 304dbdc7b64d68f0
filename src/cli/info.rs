//! `wfcvex info`.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::args::ReportArgs;
use crate::geo::{self, FileFormat, Summary};

/// Summarise a geometry file: .bgeo.sc, .bgeo, .geo, OBJ, PLY or CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wfcvex info out.bgeo.sc\n  wfcvex info out.obj --json")]
pub(super) struct Info {
    /// The file, which is recognised by its bytes
    file: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    format: FileFormat,
    houdini_version: Option<&'a str>,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Info {
    pub(super) fn run(self) -> Result<Status> {
        let file = geo::read(&self.file)?;
        let (format, houdini_version) = (file.format, file.houdini_version.as_deref());
        let summary = &Summary::of(&file.geometry);
        let text = || {
            let writer = houdini_version.map(|version| format!(", from Houdini {version}"));
            let mut lines = vec![format!(
                "{:<22}{format}{}",
                "format",
                writer.unwrap_or_default()
            )];
            lines.extend(summary.to_string().lines().map(str::to_owned));
            lines
        };
        self.report.show(
            || Json {
                format,
                houdini_version,
                summary,
            },
            text,
        )?;
        Ok(Status::Done)
    }
}
