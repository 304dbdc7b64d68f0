//! The tile set as VEX arrays. A rule's tables are in its own file.

use indexmap::IndexSet;

use super::array::Array;
use super::bits::WORD_BITS;
use super::plan::Plan;
use crate::model::{
    Attribute, AttributeValues, OptionId, Output, PAINT_WEIGHT_LIMIT, Sample, Side, fit_below,
    identifier,
};

/// A comment, and the declarations that it explains.
pub(super) struct Table {
    pub(super) about: &'static str,
    pub(super) arrays: Vec<Array>,
}

#[derive(Default)]
pub(super) struct Tables {
    pub(super) list: Vec<Table>,
}

impl Tables {
    pub(super) fn new(plan: &Plan<'_>) -> Self {
        let mut tables = Self::default();
        tables.tiles(plan);
        tables.options(plan);
        tables.sides(plan);
        if !plan.has.scatter {
            tables.weights(plan);
            tables.adjacency(plan);
        }
        if let Some(sample) = plan.rules.sample() {
            tables.windows(plan, sample);
        }
        match plan.rules.look.output {
            Output::Points => tables.point_attributes(plan),
            Output::Pixels if plan.has.pixel_table => tables.pixels(plan),
            _ => {}
        }
        tables
    }

    fn add(&mut self, about: &'static str, arrays: impl IntoIterator<Item = Array>) {
        let arrays = arrays.into_iter().collect();
        self.list.push(Table { about, arrays });
    }

    fn tiles(&mut self, Plan { rules, has, .. }: &Plan<'_>) {
        let names = || rules.tiles.iter().map(|tile| &tile.name);
        self.add(
            "The name of each tile.",
            [Array::texts("tile_names", names())],
        );
        if has.weight_sliders || has.paint {
            let keys = Array::texts("tile_keys", names().map(|name| identifier(name)));
            let keys = keys.or_copy_of(&self.list[0].arrays[0]);
            self.add("That name in sliders and attributes.", [keys]);
        }
        if has.empty_tiles {
            let empty = Array::ints("tile_empty", rules.tiles.iter().map(|tile| tile.empty));
            self.add("Whether each tile makes no geometry.", [empty]);
        }
        if rules.look.colored || rules.look.output != Output::Points {
            self.add(
                "The colour of each tile.",
                [Array::vectors("tile_colors", &rules.look.colors)],
            );
        }
    }

    fn options(&mut self, Plan { rules, has, .. }: &Plan<'_>) {
        let options = || rules.options.iter();
        if has.turns {
            let tiles = Array::ints("option_tiles", options().map(|option| option.tile));
            self.add("The tile of each option.", [tiles]);
        }
        if has.poses {
            let mut of_tiles = vec![0; rules.tiles.len()];
            options().for_each(|option| of_tiles[usize::from(option.tile)] |= option.poses.0);
            let of_options = Array::ints("option_poses", options().map(|option| option.poses.0));
            self.add(
                "Poses: a bit for each quarter turn, and four more for those mirrored.",
                [of_options]
                    .into_iter()
                    .chain(has.input.then(|| Array::ints("tile_poses", of_tiles))),
            );
        }
        if has.sockets {
            let open = Array::ints("option_open", options().map(|option| option.open));
            self.add("A bit for each open side.", [open]);
        }
    }

    fn sides(&mut self, Plan { rules, has, .. }: &Plan<'_>) {
        let (sides, output) = (|| rules.sides().iter(), rules.look.output);
        if has.recovery {
            self.add(
                "The name of each side.",
                [Array::texts("side_names", sides().map(|side| side.name()))],
            );
        }
        if has.recovery || has.scatter || has.counters || output == Output::Curves {
            let opposites = Array::ints("opposites", sides().map(|side| side.opposite() as u8));
            self.add("The side by which a neighbour looks back.", [opposites]);
        }
        if matches!(output, Output::Arms | Output::Curves) {
            let reach = |side: &Side| {
                let mut along = [0.0; 3];
                along[side.axis()] = 0.5 * side.step() as f32;
                rules.look.plane.world(along)
            };
            let reaches = Array::vectors("side_reaches", &Vec::from_iter(sides().map(reach)));
            self.add(
                "From the centre of a cell to each side, in cells.",
                [reaches],
            );
        }
    }

    fn weights(&mut self, plan: &Plan<'_>) {
        let Plan {
            model, rules, has, ..
        } = plan;
        if rules.has_weights() {
            let own = Array::ints("tile_weights", model.settings.weights.iter().copied());
            let written = Array::ints("file_weights", model.written.weights.iter().copied());
            let written = has.file_weights.then(|| written.or_copy_of(&own));
            self.add(
                "The weight of each tile, in 1024ths.",
                [own].into_iter().chain(written),
            );
        }
        if has.weight_sliders {
            if plan.common_share.is_none() {
                let shares = Array::ints(
                    "option_shares",
                    rules.options.iter().map(|option| option.share),
                );
                self.add("Each option's multiple of its tile's weight.", [shares]);
            }
            return;
        }
        let mut weights = model.option_weights();
        if has.weighted {
            self.add(
                "The weight of each option.",
                [Array::ints("weights", weights.iter().copied())],
            );
        }
        if has.coarse_weights {
            fit_below(&mut weights, PAINT_WEIGHT_LIMIT);
            let about = "Weights with room for a factor or a logarithm.";
            self.add(about, [Array::ints("coarse_weights", weights)]);
        }
    }

    fn adjacency(&mut self, plan: &Plan<'_>) {
        let Plan {
            rules, has, faces, ..
        } = plan;
        let slots = || {
            (0..rules.options.len())
                .flat_map(|option| rules.sides().iter().map(move |&side| (option, side)))
        };
        if has.socket_names {
            let mut names = IndexSet::new();
            let sockets =
                slots().map(|(option, side)| &rules.options[option].sockets[side.index()]);
            let sockets = Array::ints(
                "option_sockets",
                sockets.map(|name| names.insert_full(name.replace('@', " marked ")).0 as u32),
            );
            let about = "The socket on each side of each option, for messages.";
            self.add(about, [Array::texts("socket_names", names), sockets]);
        }
        if has.counters {
            let own = Array::ints(
                "option_faces",
                slots().map(|(option, side)| faces.face(option, side)),
            );
            self.add("The face on each side of each option.", [own]);
            if let Some(pairs) = &faces.pairs {
                self.add(
                    "The pairs of faces that fit.",
                    [Array::ints("face_pairs", pairs.iter().copied())],
                );
            }
            return;
        }
        let words = |(option, side): (usize, Side)| {
            let mut words = vec![0u32; plan.bits.words.len()];
            for other in rules.adjacency.fitting(option as OptionId, side).ones() {
                words[other / WORD_BITS] |= 1 << (other % WORD_BITS);
            }
            words
        };
        let mut distinct = IndexSet::new();
        let places = slots()
            .flat_map(words)
            .map(|word| distinct.insert_full(word).0 as u32);
        let places = Array::ints("option_fits", places);
        let about = "Sets of options as bits, and the set that fits each side of each option.";
        self.add(about, [Array::ints("fitting", distinct), places]);
    }

    fn windows(&mut self, Plan { rules, has, .. }: &Plan<'_>, sample: &Sample) {
        if has.margins {
            let first = |tile| rules.options.iter().position(|option| option.tile == tile);
            let firsts = (0..rules.tiles.len() as u16).map(|tile| first(tile).unwrap_or(0) as u32);
            self.add(
                "The first option of each tile.",
                [Array::ints("tile_first_options", firsts)],
            );
        }
        if has.margins || has.pins {
            let mut rows = IndexSet::new();
            let of_windows = sample
                .patterns
                .iter()
                .flat_map(|tiles| tiles.chunks(sample.n));
            let numbers = Array::ints(
                "window_rows",
                of_windows.map(|row| rows.insert_full(row).0 as u32),
            );
            let tiles = Array::ints("row_tiles", rows.into_iter().flatten().copied());
            self.add(
                "The rows of each window, and the tiles in each distinct row.",
                [numbers, tiles],
            );
        }
    }

    fn pixels(&mut self, Plan { rules, .. }: &Plan<'_>) {
        let (mut firsts, mut set) = (vec![0], Vec::new());
        for pixels in &rules.look.pixels {
            let pixels = (0u32..).zip(pixels.iter().flat_map(|pixels| &pixels.set));
            set.extend(pixels.filter_map(|(pixel, &is_set)| is_set.then_some(pixel)));
            firsts.push(set.len() as u32);
        }
        self.add(
            "The set pixels of every option, counted row by row, and where each option's begin.",
            [
                Array::ints("set_pixels", set),
                Array::ints("option_first_pixels", firsts),
            ],
        );
    }

    fn point_attributes(&mut self, Plan { rules, has, .. }: &Plan<'_>) {
        if has.spin {
            let spins = Array::ints("tile_spins", rules.tiles.iter().map(|tile| tile.spin));
            self.add(
                "Whether each tile takes one of its look-alike poses at random.",
                [spins],
            );
        }
        let declare = |Attribute { name, values }: &Attribute| {
            let name = &format!("attr_{name}");
            match values {
                AttributeValues::Int(values) => Array::ints(name, values.iter().copied()),
                AttributeValues::Float(values) => Array::floats(name, values),
                AttributeValues::Vector(values) => Array::vectors(name, values),
                AttributeValues::Text(values) => Array::texts(name, values),
            }
        };
        if !rules.look.attributes.is_empty() {
            self.add(
                "Your own attributes, for each tile.",
                rules.look.attributes.iter().map(declare),
            );
        }
    }
}
