//! Short fingerprints that an export carries. Stored exports depend on them, so they never change.

use super::{AttributeValues, Rules, TileMask};

/// A running digest that 32-bit VEX can compute without overflow, for values up to 2^24.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u32);

impl Digest {
    pub(crate) const FACTOR: u32 = 127;
    pub(crate) const MODULUS: u32 = 16_777_213;

    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = u32>) {
        for value in values {
            self.0 = (self.0 * Self::FACTOR + value + 1) % Self::MODULUS;
        }
    }

    pub(crate) fn value(self) -> u32 {
        self.0
    }
}

impl Rules {
    /// The value of `wfc_rules`. It covers all that shapes a layout or its geometry and has no channel.
    pub fn digest(&self) -> String {
        let mut hash = Fnv::default();
        hash.numbers([self.method as i64, self.order as i64, self.generator as i64]);
        hash.numbers([self.output as i64, self.plane as i64, self.colored.into()]);
        hash.numbers(self.wrap);
        hash.numbers([self.connect.is_some()]);
        self.hash_tiles(&mut hash);
        for border in &self.border {
            hash.masks(border.iter().map(|border| &border.tiles));
        }
        let mut pins: Vec<_> = (self.pins.iter())
            .map(|pin| (pin.at, [pin.tile.kind.into(), pin.tile.poses.0.into()]))
            .collect();
        pins.sort_unstable();
        hash.numbers(
            pins.iter()
                .flat_map(|(at, tile)| at.iter().chain(tile).copied()),
        );
        if let Some(sample) = &self.sample {
            hash.numbers(sample.patterns.iter().flatten().copied());
            hash.masks(
                sample
                    .ground
                    .iter()
                    .flat_map(|ground| [&ground.bottom, &ground.above]),
            );
        }
        for attribute in &self.attributes {
            hash.numbers(attribute.name.bytes());
            match &attribute.values {
                AttributeValues::Int(values) => hash.numbers(values.iter().copied()),
                AttributeValues::Float(values) => hash.floats(values),
                AttributeValues::Vector(values) => hash.floats(values.as_flattened()),
                AttributeValues::Text(values) => {
                    values.iter().for_each(|text| hash.numbers(text.bytes()));
                }
            }
        }
        format!("{:016x}", hash.0)
    }

    fn hash_tiles(&self, hash: &mut Fnv) {
        for kind in &self.kinds {
            hash.numbers(kind.name.bytes());
            hash.floats(&kind.color);
            hash.numbers([kind.empty, kind.spin]);
            hash.numbers(kind.count.iter().flat_map(|count| [count.min, count.max]));
            hash.numbers(kind.layers.into_iter().flatten());
        }
        for tile in &self.tiles {
            hash.numbers([
                tile.kind.into(),
                tile.poses.0.into(),
                tile.open.into(),
                tile.share,
            ]);
            hash.numbers(
                tile.pixels
                    .iter()
                    .flat_map(|pixels| pixels.set.iter().copied()),
            );
        }
        for &side in self.sides() {
            let faces = self.adjacency.faces(side);
            hash.numbers(faces.of_tile);
            hash.masks(
                faces
                    .first_tile
                    .iter()
                    .map(|&tile| self.adjacency.fitting(tile, side)),
            );
        }
    }
}

/// FNV-1a over whole numbers. The standard hashers may change between releases of Rust.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fnv {
    /// Ends each list with a mark, so that a number cannot move between lists unnoticed.
    fn numbers(&mut self, numbers: impl IntoIterator<Item = impl Into<i64>>) {
        for number in numbers.into_iter().map(Into::into).chain([i64::MAX]) {
            self.0 = (self.0 ^ number as u64).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn floats(&mut self, floats: &[f32]) {
        self.numbers(floats.iter().map(|float| float.to_bits()));
    }

    fn masks<'a>(&mut self, masks: impl Iterator<Item = &'a TileMask>) {
        for mask in masks {
            self.numbers(mask.ones().map(|tile| tile as i64));
        }
        self.numbers([-1]);
    }
}
