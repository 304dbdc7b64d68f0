//! The usual reasons why a stored wrangle or export no longer fits its tile set.

use super::compiled::CompiledWrangle;
use crate::model::{Model, Ties};
use crate::scene::Record;

/// A sentence for each thing that would make `model` the tile set that `wrangle` was emitted from.
pub(crate) fn advice(model: &Model, wrangle: &CompiledWrangle) -> Vec<String> {
    let Some(record) = wrangle.untweaked().and_then(Record::of) else {
        return Vec::new();
    };
    let mut advice = Vec::from_iter(upgrade_step(model, record).map(|step| format!("It {step}.")));
    let flags = [
        ("seed", model.settings.seed.to_string()),
        ("size", format!("{:?}", model.size_numbers())),
    ];
    for (key, current) in flags {
        let text = |prefix| {
            let name = format!("{prefix}{key}");
            let list = record.ints(&name).map(|numbers| format!("{numbers:?}"));
            list.or_else(|| Some(record.number(&name)?.to_string()))
        };
        if let (Some(emitted), Some(written)) = (text("wfc_"), text("wfc_file_"))
            && emitted != written
            && emitted != current
        {
            advice.push(format!(
                "It was emitted with --{key}. Put `{key} = {emitted}` in the tile set and emit it again, or give that flag here too."
            ));
        }
    }
    advice
}

/// What to say of something with this `record`, if it is of replay 1 and `model` is not upgraded.
pub(super) fn upgrade_step(model: &Model, record: Record<'_>) -> Option<String> {
    let lines = [
        (
            model.rules.collapse().ties == Ties::Random,
            "`ties = \"first\"`",
            "--ties first",
        ),
        (!model.states_budget(), "`budget = 2048`", "--budget 2048"),
    ];
    let (lines, flags): (Vec<_>, Vec<_>) = (lines.into_iter())
        .filter_map(|(is_missing, line, flag)| is_missing.then_some((line, flag)))
        .unzip();
    (record.is_of_replay_one() && !model.rules.is_scatter() && !lines.is_empty()).then(|| {
        format!(
            "was made under replay 1; to keep its layouts, put {} at the top of the tile set, or give {}",
            lines.join(" and "),
            flags.join(" ")
        )
    })
}
