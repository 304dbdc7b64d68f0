//! The tile set as VEX arrays.

use indexmap::IndexSet;

use super::bits::{Bits, WORD_TILES};
use super::faces::FaceTable;
use super::literal::{self, array, int_array, text_array};
use super::wrangle::Features;
use super::{EmitError, MAX_PAIR_VALUES};
use crate::model::{
    Attribute, AttributeValues, Model, OptionId, OptionMask, Order, Output, PAINT_WEIGHT_LIMIT,
    Rules, Sample, Side, fit_below, identifier,
};

/// A comment, and the declarations that it explains.
pub(super) struct Table {
    pub(super) about: &'static str,
    pub(super) code: String,
}

#[derive(Default)]
pub(super) struct Tables {
    pub(super) list: Vec<Table>,
    /// How many faces `tile_faces` numbers.
    pub(super) face_count: u32,
    /// Whether each face fits exactly one other, as in every sample.
    pub(super) paired: bool,
}

impl Tables {
    pub(super) fn new(model: &Model, has: &Features) -> Result<Self, EmitError> {
        let (rules, mut tables) = (&*model.rules, Self::default());
        tables.kinds(model, has);
        tables.tiles(model, has);
        if !has.scatter {
            tables.adjacency(rules, has)?;
            tables.restrictions(rules, has);
        }
        tables.looks(rules, has);
        Ok(tables)
    }

    fn add(&mut self, about: &'static str, declarations: impl IntoIterator<Item = String>) {
        let code = declarations.into_iter().collect::<Vec<_>>().join("\n");
        self.list.push(Table { about, code });
    }

    fn kinds(&mut self, model: &Model, has: &Features) {
        let kinds = &model.rules.tiles;
        let names = text_array("kind_names", kinds.iter().map(|kind| &kind.name));
        if !has.weights {
            return self.add("The name of each kind.", [names]);
        }
        let keys = if kinds.iter().all(|kind| identifier(&kind.name) == kind.name) {
            "string kind_keys[] = kind_names;".to_owned()
        } else {
            text_array("kind_keys", kinds.iter().map(|kind| identifier(&kind.name)))
        };
        let weights = int_array("kind_weights", model.settings.weights.iter().copied());
        let about =
            "Each kind's name, that name in sliders and attributes, and its weight in 1024ths.";
        self.add(about, [names, keys, weights]);
    }

    fn tiles(&mut self, model: &Model, has: &Features) {
        let (rules, tiles) = (&model.rules, &model.rules.options);
        self.add(
            "The kind of each tile.",
            [int_array("tile_kinds", tiles.iter().map(|tile| tile.tile))],
        );
        let (mut first_tiles, mut poses) = (
            vec![tiles.len() as u32; rules.tiles.len() + 1],
            vec![0; rules.tiles.len()],
        );
        for (number, tile) in tiles.iter().enumerate().rev() {
            first_tiles[usize::from(tile.tile)] = number as u32;
            poses[usize::from(tile.tile)] |= tile.poses.0;
        }
        if has.counts || rules.sample().is_some() {
            self.add(
                "The first tile of each kind.",
                [int_array("kind_first_tiles", first_tiles)],
            );
        }
        if let Some(sample) = rules.sample() {
            return self.windows(model, sample);
        }
        if has.weights {
            let shares = int_array("tile_shares", tiles.iter().map(|tile| tile.share));
            self.add("Each tile's multiple of its kind's weight.", [shares]);
        }
        let of_tiles = int_array("tile_poses", tiles.iter().map(|tile| tile.poses.0));
        let of_kinds = (!has.scatter).then(|| int_array("kind_poses", poses));
        self.add(
            "Poses: a bit for each quarter turn, and four more for those mirrored.",
            [of_tiles].into_iter().chain(of_kinds),
        );
        if has.sockets {
            self.add(
                "A bit for each open side.",
                [int_array("tile_open", tiles.iter().map(|tile| tile.open))],
            );
        }
    }

    fn windows(&mut self, model: &Model, sample: &Sample) {
        let mut weights = model.option_weights();
        self.add(
            "How often each window occurs.",
            [int_array("weights", weights.iter().copied())],
        );
        if model.rules.collapse().order == Order::Entropy {
            fit_below(&mut weights, PAINT_WEIGHT_LIMIT);
            self.add(
                "The same, with room for a logarithm.",
                [int_array("coarse_weights", weights)],
            );
        }
        let mut rows = IndexSet::new();
        let of_windows = sample
            .patterns
            .iter()
            .flat_map(|kinds| kinds.chunks(sample.n));
        let numbers = int_array(
            "window_rows",
            of_windows.map(|row| rows.insert_full(row).0 as u32),
        );
        let kinds = int_array("row_kinds", rows.into_iter().flatten().copied());
        self.add(
            "The rows of each window, and the kinds in each distinct row.",
            [numbers, kinds],
        );
    }

    fn adjacency(&mut self, rules: &Rules, has: &Features) -> Result<(), EmitError> {
        let slots = || {
            (0..rules.options.len() as OptionId)
                .flat_map(|tile| rules.sides().iter().map(move |&side| (tile, side)))
        };
        if has.socket_names {
            let mut names = IndexSet::new();
            let socket = |(tile, side): (OptionId, Side)| {
                names
                    .insert_full(&rules.options[usize::from(tile)].sockets[side.index()])
                    .0 as u32
            };
            let sockets = int_array("tile_sockets", slots().map(socket));
            self.add(
                "The socket on each side of each tile, for messages.",
                [text_array("socket_names", names), sockets],
            );
        }
        if !has.counters {
            let word = |(word, ending): (usize, &&str)| {
                let mask = |(tile, side)| {
                    let fitting = rules.adjacency.fitting(tile, side).ones();
                    let in_word = fitting.filter(|other| other / WORD_TILES == word);
                    in_word.map(|other| 1 << (other % WORD_TILES)).sum::<u32>()
                };
                int_array(&format!("tile_fits{ending}"), slots().map(mask))
            };
            let about = "For each side of each tile, a bit for each tile that fits there.";
            self.add(about, Bits::new(rules).words.iter().enumerate().map(word));
            return Ok(());
        }
        let faces = FaceTable::new(rules);
        (self.face_count, self.paired) = (faces.count, faces.pairs.is_none());
        let of_tiles = int_array(
            "tile_faces",
            slots().map(|(tile, side)| faces.face(tile.into(), side)),
        );
        self.add("The face on each side of each tile.", [of_tiles]);
        match faces.pairs {
            Some(pairs) if pairs.len() > MAX_PAIR_VALUES => {
                return Err(EmitError::Pairs {
                    values: pairs.len(),
                });
            }
            Some(pairs) => self.add(
                "The pairs of faces that fit.",
                [int_array("face_pairs", pairs)],
            ),
            None => {}
        }
        Ok(())
    }

    fn restrictions(&mut self, rules: &Rules, has: &Features) {
        let bans = |masks: Vec<Option<&OptionMask>>| {
            let banned = move |tile| {
                let bit = |(bit, mask): (usize, &Option<&OptionMask>)| {
                    u8::from(mask.is_some_and(|mask| !mask[tile])) << bit
                };
                masks.iter().enumerate().map(bit).sum::<u8>()
            };
            (0..rules.options.len()).map(banned).collect::<Vec<_>>()
        };
        if has.wrap {
            let clashes = (0..rules.options.len() as OptionId).map(|tile| {
                let sides = rules
                    .sides()
                    .iter()
                    .filter(|side| side.step() > 0 && rules.wrap[side.axis()]);
                let clashing = sides.filter(|&&side| !rules.adjacency.fits(tile, side, tile));
                clashing.map(|side| 1 << side.axis()).sum::<u8>()
            });
            let about = "A bit for each wrapped axis along which a tile does not fit itself.";
            self.add(about, [int_array("tile_self_clashes", clashes)]);
        }
        if has.border {
            let borders = (0..6).map(|side| Some(&rules.collapse().border(side)?.options));
            self.add(
                "A bit for each side on which a tile cannot face the border.",
                [int_array("tile_border_bans", bans(borders.collect()))],
            );
        }
        if let Some(ground) = rules.sample().and_then(|sample| sample.ground.as_ref()) {
            let rows = vec![Some(&ground.above), Some(&ground.bottom)];
            self.add(
                "1 for a tile that cannot be above the ground, plus 2 if it cannot be on it.",
                [int_array("tile_ground_bans", bans(rows))],
            );
        }
        if has.layers {
            let layers = (0..rules.tiles.len() as u16)
                .flat_map(|tile| rules.collapse().layers(tile).unwrap_or([0, -1]));
            self.add(
                "The lowest and highest layer of each kind. -1 is the top.",
                [int_array("kind_layers", layers)],
            );
        }
        if !rules.collapse().pins.is_empty() {
            let pins = (rules.collapse().pins.iter()).flat_map(|pin| {
                pin.at
                    .into_iter()
                    .chain([pin.pinned.tile.into(), pin.pinned.poses.0.into()])
            });
            self.add(
                "Each pin's x, y, z, kind and poses. -1 is the last cell.",
                [int_array("file_pins", pins)],
            );
        }
        if has.counts {
            let counted = || {
                rules
                    .collapse()
                    .counts
                    .iter()
                    .map(|count| (count.tile, count))
            };
            self.add(
                "The kinds that have a count, with the fewest and the most of each.",
                [
                    int_array("counted_kinds", counted().map(|(kind, _)| kind)),
                    int_array("count_mins", counted().map(|(_, count)| count.min)),
                    int_array("count_maxes", counted().map(|(_, count)| count.max)),
                ],
            );
        }
    }

    fn looks(&mut self, rules: &Rules, has: &Features) {
        let kinds = &rules.tiles;
        if has.empty_kinds {
            self.add(
                "Whether each kind emits nothing.",
                [int_array("kind_empty", kinds.iter().map(|kind| kind.empty))],
            );
        }
        if rules.look.colored || rules.look.output != Output::Points {
            let colors: Vec<_> = rules
                .look
                .colors
                .iter()
                .map(|color| literal::tuple(color))
                .collect();
            self.add(
                "The colour of each kind.",
                [array("vector", "kind_colors", &colors)],
            );
        }
        if rules.look.output == Output::Pixels {
            let (mut firsts, mut set) = (vec![0], Vec::new());
            for pixels in &rules.look.pixels {
                let pixels = pixels.iter().flat_map(|pixels| &pixels.set);
                set.extend(
                    (0u32..)
                        .zip(pixels)
                        .filter_map(|(pixel, &is_set)| is_set.then_some(pixel)),
                );
                firsts.push(set.len() as u32);
            }
            let about =
                "The set pixels of every tile, counted row by row, and where each tile's begin.";
            self.add(
                about,
                [
                    int_array("set_pixels", set),
                    int_array("tile_first_pixels", firsts),
                ],
            );
        }
        if rules.look.output == Output::Points {
            self.point_attributes(rules, has);
        }
    }

    fn point_attributes(&mut self, rules: &Rules, has: &Features) {
        let orients: Vec<_> = (0..4)
            .map(|turn| literal::tuple(&rules.look.plane.orient(turn)))
            .collect();
        let scales = [1.0, -1.0].map(|x| literal::tuple(&[x, 1.0, 1.0]));
        let about = "The quaternion of each turn, and the scale without and with mirroring.";
        self.add(
            about,
            [
                array("vector4", "turn_orients", &orients),
                array("vector", "mirror_scales", &scales),
            ],
        );
        if has.spin {
            let spins = int_array("kind_spins", rules.tiles.iter().map(|kind| kind.spin));
            self.add(
                "Whether each kind takes one of its look-alike poses at random.",
                [spins],
            );
        }
        let declare = |attribute: &Attribute| {
            let name = format!("attr_{}", attribute.name);
            match &attribute.values {
                AttributeValues::Int(values) => int_array(&name, values.iter().copied()),
                AttributeValues::Float(values) => array(
                    "float",
                    &name,
                    &values
                        .iter()
                        .copied()
                        .map(literal::float)
                        .collect::<Vec<_>>(),
                ),
                AttributeValues::Vector(values) => array(
                    "vector",
                    &name,
                    &values
                        .iter()
                        .map(|value| literal::tuple(value))
                        .collect::<Vec<_>>(),
                ),
                AttributeValues::Text(values) => text_array(&name, values),
            }
        };
        if !rules.look.attributes.is_empty() {
            self.add(
                "Your own attributes, for each kind.",
                rules.look.attributes.iter().map(declare),
            );
        }
    }
}
