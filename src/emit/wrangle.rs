//! The data behind `templates/wrangle.vfl`.

use askama::Template;

use super::bits::{self, Bits};
use super::tables::Tables;
use super::{EmitError, chacha, literal};
use crate::model::{
    self, AttributeValues, Channel, Digest, Generator, Model, Order, Output, Plane, Rules, Setting,
    Settings,
};

/// The name of each axis, and the cells across it.
const AXES: [(&str, &str); 3] = [
    ("x", "size_y * size_z"),
    ("y", "size_x * size_z"),
    ("z", "size_x * size_y"),
];
/// With more kinds than this, the header gives their weight sliders one line together.
const LISTED_WEIGHTS: usize = 12;
/// Socket names serve only messages, so a large set goes without them.
const NAMED_SOCKETS: usize = 512;

#[derive(Template)]
#[template(path = "wrangle.vfl")]
pub(super) struct Wrangle<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    written: &'a Settings,
    has: Features,
    self_check: Option<u32>,
    summary: String,
    channels: Vec<Channel>,
    channel_list: Vec<String>,
    slider_cell_limit: usize,
    slider_side_limits: [u32; 3],
    tables: Tables,
    bits: Bits,
    tally_count: usize,
    pixel_size: usize,
}

/// The parts that a wrangle needs. It holds no others.
pub(super) struct Features {
    pub(super) border: bool,
    chacha: bool,
    pub(super) counts: bool,
    pub(super) empty_kinds: bool,
    entropy: bool,
    ground: bool,
    pub(super) layers: bool,
    network: bool,
    numbered_kinds: bool,
    sample: bool,
    pub(super) scatter: bool,
    pub(super) socket_names: bool,
    pub(super) sockets: bool,
    pub(super) spin: bool,
    tallies: bool,
    /// Whether the cells can all be alike at the start, so that it pays to look.
    uniform_start: bool,
    upright: bool,
    vector_attributes: bool,
    pub(super) counters: bool,
    pub(super) weights: bool,
    pub(super) wrap: bool,
}

impl<'a> Wrangle<'a> {
    pub(super) fn new(model: &'a Model, self_check: Option<u32>) -> Result<Self, EmitError> {
        let rules = &*model.rules;
        let has = Features::of(rules);
        let counted = rules.collapse().counts.len();
        let tally_count = counted + usize::from(has.network);
        let channels = model.channels();
        let size: Vec<_> = model.size_numbers().iter().map(u32::to_string).collect();
        let noun = if has.sample { "patterns" } else { "tiles" };
        Ok(Self {
            rules,
            settings: &model.settings,
            written: &model.written,
            self_check,
            summary: format!(
                "{} {noun} on a grid of {}",
                rules.options.len(),
                size.join(" x ")
            ),
            channel_list: channel_list(&channels, rules),
            channels,
            slider_cell_limit: model.slider_cell_limit(),
            slider_side_limits: [0, 1, 2].map(|axis| model.slider_side_limit(axis)),
            tables: Tables::new(model, &has)?,
            bits: Bits::new(rules),
            tally_count,
            pixel_size: (rules.look.pixels.iter())
                .find_map(|pixels| Some(pixels.as_ref()?.size))
                .unwrap_or(1),
            has,
        })
    }
}

impl Features {
    fn of(rules: &Rules) -> Self {
        let any_kind = |test: fn(&model::Tile) -> bool| rules.tiles.iter().any(test);
        let (counts, network) = (
            !rules.collapse().counts.is_empty(),
            rules.collapse().network.is_some(),
        );
        Self {
            border: !rules.collapse().borders.is_empty(),
            chacha: rules.generator == Generator::ChaCha8,
            counts,
            empty_kinds: any_kind(|kind| kind.empty),
            entropy: rules.collapse().order == Order::Entropy,
            ground: rules.sample().is_some_and(|sample| sample.ground.is_some()),
            layers: !rules.collapse().layers.is_empty(),
            network,
            numbered_kinds: any_kind(|kind| {
                kind.name.starts_with(|first: char| first.is_ascii_digit())
            }),
            sample: rules.sample().is_some(),
            scatter: rules.is_scatter(),
            socket_names: rules.has_sockets()
                && rules.options.len() * rules.sides().len() <= NAMED_SOCKETS,
            sockets: rules.has_sockets(),
            spin: any_kind(|kind| kind.spin),
            tallies: counts || network,
            uniform_start: !counts
                && !network
                && rules.sample().is_none()
                && rules.collapse().borders.is_empty(),
            upright: rules.look.plane == Plane::Xy,
            vector_attributes: (rules.look.attributes.iter())
                .any(|attribute| matches!(attribute.values, AttributeValues::Vector(_))),
            counters: rules.options.len() > bits::MAX_TILES,
            weights: rules.has_weights(),
            wrap: rules.wrap.contains(&true),
        }
    }
}

/// The expression for an integer setting with its slider applied.
fn tweaked(channel: &Channel) -> String {
    let Channel {
        name,
        default,
        range: [low, high],
        ..
    } = channel;
    format!("wfc_tweak(tweaked, \"{name}\", chi(\"{name}\"), {default}, {low}, {high})")
}

/// The header's lines. They go into a comment, so they never hold a tile's name as it was typed.
fn channel_list(channels: &[Channel], rules: &Rules) -> Vec<String> {
    let mut rows = Vec::new();
    for channel in channels {
        let (name, default) = (channel.name.as_str(), channel.default as f32);
        match channel.setting {
            Setting::Weight(0) if rules.tiles.len() > LISTED_WEIGHTS => {
                rows.push(("<tile>_weight_tweak", "Weight of each tile".to_owned()));
            }
            Setting::Weight(_) if rules.tiles.len() > LISTED_WEIGHTS => {}
            Setting::Weight(_) => rows.push((
                name,
                format!("Weight: {}", (default * 1000.0).round() / 1000.0),
            )),
            Setting::Cell => rows.push((name, format!("{}: {default}", channel.label))),
            _ => rows.push((name, format!("{}: {}", channel.label, channel.default))),
        }
    }
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    rows.iter()
        .map(|(name, about)| format!("{name:width$}  {about}"))
        .collect()
}
