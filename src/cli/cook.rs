//! `wfcvex cook`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use super::args::{self, LimitArgs, ReportArgs};
use super::destination::Destination;
use super::print;
use super::status::Status;
use crate::diagnostic::Diagnostic;
use crate::geo::{self, Attributes, Class};
use crate::text::{self, printable};
use crate::vex::{self, ChannelKind, ChannelValue, CookOptions, Node, Precision, Program};

const EXAMPLES: &str = "\
Examples:
  wfcvex cook wfc.vfl                              Count its points and instructions
  wfcvex cook wfc.vfl --set seed_tweak=3 -o a.geo  Save what it makes
  wfcvex cook tint.vfl --input a.geo --run-over points --set tint=1,0.5,0 --json";

/// Run a wrangle in wfcvex's VEX machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Cook {
    /// The wrangle's text
    file: PathBuf,
    /// Set a channel: a number, text for chs, x,y,z for chv, or evenly spaced keys for chramp. Can be repeated
    #[arg(long = "set", value_name = "CHANNEL=VALUE", value_parser = args::assignment)]
    channels: Vec<(String, String)>,
    /// Geometry for input 0
    #[arg(long, value_name = "GEO")]
    input: Option<PathBuf>,
    /// What the code runs once for
    #[arg(long, value_enum, value_name = "CLASS", default_value_t)]
    run_over: RunOver,
    /// The value of @Frame, which also sets @Time at 24 frames a second
    #[arg(long, value_name = "N", value_parser = args::number, default_value = "1", allow_negative_numbers = true)]
    frame: f64,
    /// The node's VEX precision: 32 or 64
    #[arg(long, value_name = "BITS", value_parser = args::precision, default_value = "32")]
    precision: Precision,
    /// The file to write: .bgeo.sc, .bgeo, .geo or .obj
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RunOver {
    #[default]
    Detail,
    Points,
    Prims,
    Vertices,
}

#[derive(Serialize)]
struct Json<'a> {
    points: usize,
    prims: usize,
    ops: u64,
    detail: &'a Attributes,
    printed: &'a str,
    warnings: &'a [String],
    errors: &'a [String],
}

impl Cook {
    pub(super) fn run(self) -> Result<Status> {
        let inputs = self.input.iter().chain([&self.file]);
        let target = self
            .output
            .as_deref()
            .map(|path| Destination::new(path, inputs))
            .transpose()?;
        let target = target
            .map(|file| file.geometry_format(&[]).map(|format| (file, format)))
            .transpose()?;
        let name = print::path(&self.file);
        let source = text::read(&self.file).with_context(|| format!("cannot read {name}"))?;
        let render = |diagnostic: &Diagnostic| diagnostic.render(&name, &source);
        let program = vex::compile(&source, self.precision)
            .map_err(|error| anyhow!(render(&error.diagnostic)))?;
        program
            .warnings()
            .iter()
            .chain(program.unprecedented())
            .for_each(|warning| print::to_stderr(&render(warning)));
        let input = self.input.as_deref().map(geo::read).transpose()?;
        let options = CookOptions {
            channels: &self.channel_values(&program)?,
            input: input.as_ref().map(|file| &file.geometry),
            limits: self.limits.limits(),
        };
        let run_over = match self.run_over {
            RunOver::Detail => Class::Detail,
            _ if input.is_none() => bail!("--run-over needs an --input to run over"),
            RunOver::Points => Class::Point,
            RunOver::Prims => Class::Primitive,
            RunOver::Vertices => Class::Vertex,
        };
        let node = Node {
            run_over,
            frame: Some(self.frame),
        };
        let cooked = program
            .cook_in(node, &options)
            .map_err(|error| anyhow!(render(&error.diagnostic)))?;

        if !self.report.json {
            print::raw(for_terminal(&cooked.printed))?;
        }
        cooked
            .unknowns
            .iter()
            .for_each(|unknown| print::to_stderr(&render(unknown)));
        cooked.warnings.iter().for_each(print::warning);
        cooked
            .errors
            .iter()
            .for_each(|error| print::to_stderr(&format!("error: {}", printable(error))));
        let geometry = &cooked.geometry;
        if let Some((file, format)) = target.filter(|_| cooked.errors.is_empty()) {
            file.write(|out| geo::write(geometry, format, out))?;
        }
        let (points, prims) = (geometry.positions.len(), geometry.primitives.len());
        if self.report.json {
            print::json(&Json {
                points,
                prims,
                ops: cooked.ops,
                detail: &geometry.detail_attributes,
                printed: &cooked.printed,
                warnings: &cooked.warnings,
                errors: &cooked.errors,
            })?;
        } else if !self.report.quiet {
            let counts = [
                (points, "point"),
                (prims, "primitive"),
                (cooked.ops as usize, "instruction"),
            ];
            let line = counts
                .map(|(count, noun)| print::counted(count, noun))
                .join(", ");
            let is_mid_line = !cooked.printed.is_empty() && !cooked.printed.ends_with('\n');
            print::lines(is_mid_line.then_some("").into_iter().chain([line.as_str()]))?;
        }
        Ok(Status::done_if(cooked.errors.is_empty()))
    }

    fn channel_values(&self, program: &Program) -> Result<BTreeMap<String, ChannelValue>> {
        let mut values = BTreeMap::new();
        for (name, text) in &self.channels {
            let numbers: Option<Vec<f64>> = text
                .split(',')
                .map(|number| args::number(number).ok())
                .collect();
            let kind = program
                .channels()
                .iter()
                .find(|channel| channel.name == *name)
                .map(|channel| channel.kind);
            if kind.is_none() {
                // It may yet be read by a name that the wrangle works out.
                let known = program.channels().iter().map(|channel| &channel.name);
                let hint = text::nearest(name, known)
                    .map(|nearest| format!("; the nearest is `{nearest}`"))
                    .unwrap_or_default();
                print::warning(format_args!("the wrangle names no channel `{name}`{hint}"));
            }
            let value = match (kind, numbers.as_deref()) {
                (Some(ChannelKind::Text), _) | (None, None) => ChannelValue::Text(text.clone()),
                (Some(ChannelKind::Int), Some(&[number])) if number.fract() != 0.0 => {
                    bail!("`{name}` takes a whole number, not {text}")
                }
                (_, Some(&[number])) => ChannelValue::Number(number),
                (Some(ChannelKind::Vector | ChannelKind::Ramp) | None, Some(numbers)) => {
                    ChannelValue::Vector(numbers.to_vec())
                }
                _ => bail!("`{name}` takes a number, not `{text}`"),
            };
            if values.insert(name.clone(), value).is_some() {
                bail!("--set gives `{name}` twice");
            }
        }
        Ok(values)
    }
}

/// Keeps the lines and tabs that `printf` wrote, and escapes every other control character.
fn for_terminal(printed: &str) -> String {
    let piece = |piece: &str| {
        let text = piece.trim_end_matches(['\n', '\t']);
        format!("{}{}", printable(text), &piece[text.len()..])
    };
    printed.split_inclusive(['\n', '\t']).map(piece).collect()
}
