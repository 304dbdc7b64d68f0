//! Whether the file's own values are still those that an export was made from.

use crate::model::{Model, Settings, WEIGHT_ONE};
use crate::scene::Record;

/// How the values in an export's record stand to the file's.
#[derive(Default)]
pub(super) struct Drift {
    /// A line for each value of the file that has moved since the export's wrangle was emitted.
    pub(super) moved: Vec<String>,
    /// The values that differ where the record does not say whether the file or a slider moved.
    pub(super) unexplained: Vec<String>,
}

/// Fails with the name of an attribute that cannot be used.
pub(super) fn drift(record: Record<'_>, model: &Model) -> Result<Drift, &'static str> {
    let recorded = |record: Record<'_>| {
        let mut model = model.clone();
        model.settings = (*model.written).clone();
        record.restore(&mut model, |_| true)?;
        Ok(shown(&model, &model.settings))
    };
    let file_values = record.file_values();
    let (then, used) = (recorded(Record::over(&file_values))?, recorded(record)?);
    let now = shown(model, &model.written);
    let mut drift = Drift::default();
    for (((key, now), (_, then)), (_, used)) in now.into_iter().zip(then).zip(used) {
        // The export is what the file gives, whatever the file said before.
        if used == now {
            continue;
        }
        if file_values.is_empty() {
            drift
                .unexplained
                .push(format!("{key} is {used} (the file has {now})"));
        } else if then != now {
            drift.moved.push(format!(
                "the file's {key} has moved from {then} to {now} since the export was made"
            ));
        }
    }
    Ok(drift)
}

/// Each key, with its value as a file would give it.
fn shown(model: &Model, settings: &Settings) -> Vec<(String, String)> {
    let cell = match settings.cell {
        [x, y, z] if x == y && y == z => x.to_string(),
        [x, y, z] => format!("[{x}, {y}, {z}]"),
    };
    let budget = match settings.budget {
        0 => "none".to_owned(),
        budget => budget.to_string(),
    };
    let keys = [
        ("seed", settings.seed.to_string()),
        (
            "size",
            format!("{:?}", model.grid().written(settings.size.axes())),
        ),
        ("cell", cell),
        ("min_sockets", settings.min_sockets.to_string()),
        ("budget", budget),
        ("placements", format!("{:?}", settings.placements)),
    ];
    let weights = model
        .rules
        .tiles
        .iter()
        .zip(&settings.weights)
        .map(|(tile, &weight)| {
            // Four places tell all 1024ths apart.
            let weight = (f64::from(weight) / f64::from(WEIGHT_ONE) * 1e4).round() / 1e4;
            (format!("`weight` of `{}`", tile.name), weight.to_string())
        });
    (keys
        .into_iter()
        .map(|(key, value)| (format!("`{key}`"), value)))
    .chain(weights)
    .collect()
}
