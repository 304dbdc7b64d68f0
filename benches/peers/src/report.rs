//! Prints results as Markdown tables.

use std::process::ExitCode;

/// What a figure must be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Report {
    met: usize,
    missed: usize,
}

impl Report {
    pub fn table(&self, title: &str, columns: &[&str]) {
        println!("\n### {title}\n");
        self.row(columns);
        println!("|{}", "---|".repeat(columns.len()));
    }

    pub fn row(&self, cells: &[impl AsRef<str>]) {
        let cells: Vec<_> = cells.iter().map(AsRef::as_ref).collect();
        println!("| {} |", cells.join(" | "));
    }

    /// A table cell that holds `value` beside its target.
    pub fn judge(&mut self, value: f64, target: Target) -> String {
        let (met, bound) = match target {
            Target::AtLeast(least) => (value >= least, format!("at least {least}")),
            Target::AtMost(most) => (value <= most, format!("at most {most}")),
        };
        *(if met { &mut self.met } else { &mut self.missed }) += 1;
        format!(
            "{} ({bound}{})",
            number(value),
            if met { "" } else { ", MISSED" }
        )
    }

    pub fn finish(self) -> ExitCode {
        println!("\n{} targets met, {} missed", self.met, self.missed);
        ExitCode::from(u8::from(self.missed > 0))
    }
}

/// To three significant digits, or to the unit.
pub fn number(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
