//! What every kind of file comes down to, and the checks that all of them need.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::color::palette;
use super::error::{Checked, Span, problem, quote, unknown};
use super::value::At;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Adjacency, Collapse, Controls, FREE_NAME, Generator, Look, MAX_OPTIONS, MAX_WEIGHT, Method,
    Model, Poses, Rules, Setting, Settings, Shape, Size, Tile, TileOption, WEIGHT_ONE, quantize,
};

/// The longest name of a tile, socket or attribute, in bytes.
pub const MAX_NAME_BYTES: usize = 255;

/// Rules that can still be changed, and the origin of each tile.
pub struct Draft {
    pub rules: Rules,
    /// What becomes [`Rules::method`], unless tiles are scattered.
    pub collapse: Collapse,
    pub is_scatter: bool,
    /// One for each tile.
    pub origins: Vec<Origin>,
}

/// What the file says of a tile beyond [`Tile`].
pub struct Origin {
    /// Where it is named.
    pub span: Span,
    /// After [`weight`].
    pub weight: u32,
    /// Linear RGB.
    pub color: [f32; 3],
}

impl Draft {
    /// Tiles and their allowed pairs, with no further rule.
    pub fn new(
        shape: Shape,
        tiles: Vec<(Tile, Origin)>,
        options: Vec<TileOption>,
        adjacency: Adjacency,
    ) -> Self {
        let (tiles, origins): (_, Vec<Origin>) = tiles.into_iter().unzip();
        let look = Look {
            colors: origins.iter().map(|origin| origin.color).collect(),
            pixels: vec![None; options.len()],
            images: vec![None; options.len()],
            ..Look::default()
        };
        let rules = Rules {
            shape,
            wrap: [false; 3],
            tiles,
            options,
            adjacency,
            method: Method::Scatter,
            generator: Generator::default(),
            look,
            controls: Controls::default(),
        };
        Self {
            rules,
            collapse: Collapse::default(),
            is_scatter: false,
            origins,
        }
    }

    /// The model on a grid of `side` cells each way, with the default settings.
    pub fn finish(mut self, side: u32) -> Checked<Model> {
        if !self.is_scatter {
            self.rules.method = Method::Collapse(Box::new(self.collapse));
        }
        let layers = if self.rules.shape.layered { side } else { 1 };
        let settings = Settings {
            size: Size::new(side, layers, side),
            uniform_size: true,
            cell: [1.0; 3],
            seed: 0,
            min_sockets: 0,
            budget: 0,
            weights: self.origins.iter().map(|origin| origin.weight).collect(),
            placements: [100, 400],
        };
        let model = Model {
            rules: Arc::new(self.rules),
            written: Arc::new(settings.clone()),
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
    for channel in model.possible_channels() {
        if let Setting::Weight(tile) = channel.setting
            && let Some(other) = owners.insert(channel.name.clone(), tile)
        {
            let [first, second] = [other, tile].map(|tile| quote(&model.rules.tiles[tile].name));
            let help = match model.rules.sample() {
                Some(_) => "give them names in `legend`",
                None => "rename one of them",
            };
            let shared = quote(&channel.name);
            let message = format!("{first} and {second} would share the channel {shared}");
            return Err(problem(&origins[tile].span, message, help));
        }
    }
    Ok(())
}

/// The tile that is number `index` in its set, with nothing but its name given.
pub fn tile(name: &str, span: &Span, index: usize) -> Checked<(Tile, Origin)> {
    check_name("a tile", name, span)?;
    if name == FREE_NAME {
        let message = format!("a tile cannot be called `{FREE_NAME}`");
        return Err(problem(
            span,
            message,
            "that name marks a free cell of the input",
        ));
    }
    let tile = Tile {
        name: name.to_owned(),
        empty: false,
        spin: false,
    };
    let (span, weight, color) = (span.clone(), WEIGHT_ONE, palette(index));
    Ok((
        tile,
        Origin {
            span,
            weight,
            color,
        },
    ))
}

/// An option with no sockets.
pub fn option(tile: usize, poses: Poses, share: u32) -> TileOption {
    TileOption {
        tile: tile as u16,
        poses,
        share,
        open: 0,
        sockets: Vec::new(),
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

/// Refuses a set that has grown to `count` options, if that is too many.
pub fn check_option_count(count: usize, span: &Span) -> Checked {
    if count <= MAX_OPTIONS {
        return Ok(());
    }
    let message = format!("the set passes the limit of {MAX_OPTIONS} options here");
    Err(problem(
        span,
        message,
        "each distinct turn and mirror image of a tile is one option",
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

/// The number of the tile that a rule names.
pub fn find_tile(rules: &Rules, name: &At<String>) -> Checked<u16> {
    let known = rules.tiles.iter().map(|tile| tile.name.as_str());
    (rules.find_tile(name)).ok_or_else(|| unknown(&name.span, "tile", name, known))
}
