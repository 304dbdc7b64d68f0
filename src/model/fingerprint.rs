//! The digest of the rules that an export carries. Stored exports depend on it, so it never changes.

use super::adjacency::OptionMask;
use super::collapse::Ties;
use super::look::AttributeValues;
use super::rules::Rules;

impl Rules {
    /// The value of `wfc_rules`. It covers all that shapes a layout or its geometry and has no channel.
    pub fn digest(&self) -> String {
        let (collapse, look, mut hash) = (self.collapse(), &self.look, Fnv::default());
        hash.numbers([
            self.is_scatter().into(),
            collapse.order as i64,
            self.generator as i64,
        ]);
        hash.numbers([look.output as i64, look.plane as i64, look.colored.into()]);
        hash.numbers(self.wrap);
        hash.numbers([collapse.network.is_some()]);
        self.hash_options(&mut hash);
        for side in 0..6 {
            let border = collapse.border(side).into_iter();
            hash.masks(border.map(|border| &border.options));
        }
        let mut pins: Vec<_> = (collapse.pins.iter())
            .map(|pin| (pin.at, [pin.pinned.tile.into(), pin.pinned.poses.0.into()]))
            .collect();
        pins.sort_unstable();
        hash.numbers(
            pins.iter()
                .flat_map(|(at, option)| at.iter().chain(option).copied()),
        );
        if let Some(sample) = &collapse.sample {
            hash.numbers(sample.patterns.iter().flatten().copied());
            hash.masks(
                sample
                    .ground
                    .iter()
                    .flat_map(|ground| [&ground.bottom, &ground.above]),
            );
        }
        for attribute in &look.attributes {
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
        if collapse.ties == Ties::Random && !self.is_scatter() {
            hash.numbers([1]);
        }
        format!("{:016x}", hash.0)
    }

    fn hash_options(&self, hash: &mut Fnv) {
        let collapse = self.collapse();
        for ((number, tile), color) in (0..).zip(&self.tiles).zip(&self.look.colors) {
            hash.numbers(tile.name.bytes());
            hash.floats(color);
            hash.numbers([tile.empty, tile.spin]);
            let count = collapse.count(number).into_iter();
            hash.numbers(count.flat_map(|count| [count.min, count.max]));
            hash.numbers(collapse.layers(number).into_iter().flatten());
        }
        for (option, pixels) in self.options.iter().zip(&self.look.pixels) {
            hash.numbers([
                option.tile.into(),
                option.poses.0.into(),
                option.open.into(),
                option.share,
            ]);
            hash.numbers(pixels.iter().flat_map(|pixels| pixels.set.iter().copied()));
        }
        for &side in self.sides() {
            let faces = self.adjacency.faces(side);
            hash.numbers(faces.of_option);
            hash.masks(
                faces
                    .first_option
                    .iter()
                    .map(|&option| self.adjacency.fitting(option, side)),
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

    fn masks<'a>(&mut self, masks: impl Iterator<Item = &'a OptionMask>) {
        for mask in masks {
            self.numbers(mask.ones().map(|option| option as i64));
        }
        self.numbers([-1]);
    }
}
