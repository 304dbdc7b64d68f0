//! What every kind of file comes down to, and the checks that all of them need.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::color::palette;
use super::error::{Checked, Span, problem, quote, unknown};
use super::value::At;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Adjacency, DEFAULT_BUDGET, FREE_NAME, Kind, MAX_TILES, MAX_WEIGHT, Model, Poses, Rules,
    Setting, Settings, Size, Tile, WEIGHT_ONE, quantize,
};

/// The longest name of a tile, socket or attribute, in bytes.
const MAX_NAME_BYTES: usize = 255;

/// Rules that can still be changed, and the origin of each kind.
pub struct Draft {
    pub rules: Rules,
    /// One for each kind.
    pub origins: Vec<Origin>,
}

/// What the file says of a kind beyond [`Kind`].
pub struct Origin {
    /// Where it is named.
    pub span: Span,
    /// After [`weight`].
    pub weight: u32,
}

impl Draft {
    /// Tiles and their allowed pairs, with no further rule.
    pub fn new(kinds: Vec<(Kind, Origin)>, tiles: Vec<Tile>, adjacency: Adjacency) -> Self {
        let (kinds, origins) = kinds.into_iter().unzip();
        let rules = Rules {
            kinds,
            tiles,
            adjacency,
            never: Vec::new(),
            wrap: [false; 3],
            border: Default::default(),
            pins: Vec::new(),
            connect: None,
            sample: None,
            method: Default::default(),
            order: Default::default(),
            generator: Default::default(),
            output: Default::default(),
            plane: Default::default(),
            colored: false,
            attributes: Vec::new(),
        };
        Self { rules, origins }
    }

    /// The model on a grid of `side` cells each way, with the default settings.
    pub fn finish(self, side: u32) -> Checked<Model> {
        let layers = if self.rules.is_3d() { side } else { 1 };
        let settings = Settings {
            size: Size::new(side, layers, side),
            uniform_size: true,
            cell: [1.0; 3],
            seed: 0,
            min_sockets: 0,
            budget: DEFAULT_BUDGET,
            weights: self.origins.iter().map(|origin| origin.weight).collect(),
            placements: [100, 400],
        };
        let model = Model {
            rules: Arc::new(self.rules),
            settings,
            input: None,
        };
        check_channels(&model, &self.origins)?;
        Ok(model)
    }
}

/// Names that share a `weight_` attribute also share a channel, so this finds both.
fn check_channels(model: &Model, origins: &[Origin]) -> Checked {
    let mut owners = FxHashMap::default();
    for channel in model.channels() {
        if let Setting::Weight(kind) = channel.setting
            && let Some(other) = owners.insert(channel.name.clone(), kind)
        {
            let [first, second] = [other, kind].map(|kind| quote(&model.rules.kinds[kind].name));
            let help = match model.rules.sample {
                Some(_) => "give them names in `legend`",
                None => "rename one of them",
            };
            let shared = quote(&channel.name);
            let message = format!("{first} and {second} would share the channel {shared}");
            return Err(problem(&origins[kind].span, message, help));
        }
    }
    Ok(())
}

/// The kind that is number `index` in its set, with nothing but its name given.
pub fn kind(name: &str, span: &Span, index: usize) -> Checked<(Kind, Origin)> {
    check_name("a tile", name, span)?;
    if name == FREE_NAME {
        let message = format!("a tile cannot be called `{FREE_NAME}`");
        return Err(problem(
            span,
            message,
            "that name marks a free cell of the input",
        ));
    }
    let kind = Kind {
        name: name.to_owned(),
        color: palette(index),
        empty: false,
        spin: false,
        count: None,
        layers: None,
    };
    let (span, weight) = (span.clone(), WEIGHT_ONE);
    Ok((kind, Origin { span, weight }))
}

/// An oriented tile with no sockets, pixels or picture.
pub fn tile(kind: usize, poses: Poses, share: u32) -> Tile {
    Tile {
        kind: kind as u16,
        poses,
        share,
        open: 0,
        sockets: Vec::new(),
        pixels: None,
        image: None,
    }
}

/// Refuses what Houdini cannot hold as the name of `owner`, such as "a tile".
pub fn check_name(owner: &str, name: &str, span: &Span) -> Checked {
    let fault = if name.is_empty() {
        "be empty".into()
    } else if name.contains('\0') {
        "hold a NUL character".into()
    } else if name.len() > MAX_NAME_BYTES {
        format!("be longer than {MAX_NAME_BYTES} bytes")
    } else {
        return Ok(());
    };
    let message = format!("the name of {owner} cannot {fault}");
    Err(Diagnostic::error(message, span.clone()))
}

/// Refuses a set that has grown to `count` oriented tiles, if that is too many.
pub fn check_tile_count(count: usize, span: &Span) -> Checked {
    if count <= MAX_TILES {
        return Ok(());
    }
    let message = format!("the set passes the limit of {MAX_TILES} oriented tiles here");
    Err(problem(
        span,
        message,
        "each distinct turn and mirror image of a tile counts",
    ))
}

/// A weight as the model holds it.
pub fn weight(value: f64, span: &Span) -> Checked<u32> {
    if !(0.0..=MAX_WEIGHT.into()).contains(&value) {
        let message = format!("a weight is a number from 0 to {MAX_WEIGHT}");
        return Err(Diagnostic::error(message, span.clone()));
    }
    match quantize(value) {
        0 if value > 0.0 => Err(problem(
            span,
            "this weight is so small that it would round to 0",
            format!("weights go in steps of 1/{WEIGHT_ONE}: raise the others instead"),
        )),
        weight => Ok(weight as u32),
    }
}

/// The number of the kind that a rule names.
pub fn find_kind(rules: &Rules, name: &At<String>) -> Checked<u16> {
    let known = rules.kinds.iter().map(|kind| kind.name.as_str());
    (rules.find_kind(name)).ok_or_else(|| unknown(&name.span, "tile", name, known))
}
