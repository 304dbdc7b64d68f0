//! The `wfc_` detail attributes, by which an export explains itself.

use super::Frame;
use crate::geo::{Attributes, Values};
use crate::model::{Layout, Model, OptionId, REPLAY_VERSION};

pub(crate) fn attributes(model: &Model, layout: &Layout) -> Attributes {
    let rules = &model.rules;
    let int = |value: u32| Values::Int {
        width: 1,
        data: vec![value.into()],
    };
    let ints = |values: &[u32]| {
        Values::IntArrays(vec![values.iter().map(|&value| value.into()).collect()])
    };
    let vector = |value: [f32; 3]| Values::Float {
        width: 3,
        data: value.map(f64::from).to_vec(),
    };
    let text = |text: String| Values::Text {
        table: vec![text],
        indices: vec![0],
    };
    let order = layout
        .order
        .iter()
        .flat_map(|decision| [decision.cell.into(), decision.option.into()]);
    let options = (0..layout.options.len()).map(|cell| layout.option(cell).map_or(-1, i64::from));
    let labels = (0..rules.options.len()).map(|option| rules.option_label(option as OptionId));

    let mut attributes = Attributes::default();
    let mut add = |name: &str, values| attributes.insert(name.to_owned(), values);
    add("wfc_ok", int(1));
    add("wfc_failure", text(String::new()));
    add("wfc_replay", int(REPLAY_VERSION));
    add("wfc_rules", text(rules.digest()));
    add(
        "wfc_input",
        int(model.input.as_ref().map_or(0, |input| input.digest())),
    );
    add("wfc_origin", vector(Frame::of(model).origin));
    for (prefix, settings) in [("wfc_", &model.settings), ("wfc_file_", &*model.written)] {
        let mut add = |name: &str, values| add(&format!("{prefix}{name}"), values);
        add("seed", int(settings.seed));
        add("size", ints(&model.grid().written(settings.size.axes())));
        add("cell", vector(settings.cell));
        if rules.is_scatter() {
            add("placements", ints(&settings.placements));
        } else {
            if rules.has_sockets() {
                add("minsock", int(settings.min_sockets));
            }
            add("budget", int(settings.budget));
        }
        if rules.has_weights() {
            add("weights", ints(&settings.weights));
        }
    }
    add("wfc_tiles", Values::TextArrays(vec![labels.collect()]));
    add("wfc_order", Values::IntArrays(vec![order.collect()]));
    add("wfc_layout", Values::IntArrays(vec![options.collect()]));
    attributes
}

/// The detail attribute `name`, if it is an integer array.
pub(super) fn int_array<'a>(detail: &'a Attributes, name: &str) -> Option<&'a [i64]> {
    match detail.get(name)? {
        Values::IntArrays(arrays) => arrays.first().map(Vec::as_slice),
        _ => None,
    }
}

/// The detail attribute `name`, if it is a string array.
pub(super) fn text_array<'a>(detail: &'a Attributes, name: &str) -> Option<&'a [String]> {
    match detail.get(name)? {
        Values::TextArrays(arrays) => arrays.first().map(Vec::as_slice),
        _ => None,
    }
}

/// The detail attribute `name`, if it is a vector.
pub(super) fn vector(detail: &Attributes, name: &str) -> Option<[f32; 3]> {
    let component = |axis| Some(detail.get(name)?.number(0, axis)? as f32);
    Some([component(0)?, component(1)?, component(2)?])
}
