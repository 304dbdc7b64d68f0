//! Tweak channels: each setting is its file value plus a slider.

use std::collections::BTreeMap;

use super::controls::Slider;
use super::limits::{CELL_RANGE, MAX_BUDGET, MAX_PLACEMENTS, MAX_SEED, MAX_WEIGHT, WEIGHT_ONE};
use super::problem::Model;
use super::tile::identifier;
use super::weights::quantize;
use crate::text;

/// Slider values by channel name. A channel that is left out is 0.
pub type Tweaks = BTreeMap<String, f64>;

/// A slider of the wrangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// Its name, such as `seed_tweak`.
    pub name: String,
    /// What it moves.
    pub setting: Setting,
    /// What it moves, in words. It can hold the artist's text.
    pub label: String,
    /// The setting when the slider is at 0.
    pub default: f64,
    /// The lowest and highest that the setting can be. Beyond them it is clamped.
    pub range: [f64; 2],
}

/// What a channel moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Setting {
    Seed,
    /// Every axis of the size.
    Grid,
    /// One axis of the size: 0 for x, 1 for y and 2 for z.
    Size(usize),
    Cell,
    MinSockets,
    Budget,
    /// The fewest (0) or the most (1) placements of the scatter method.
    Placements(usize),
    /// The weight of a tile.
    Weight(usize),
}

impl Setting {
    /// The word of the `sliders` key that gives it a channel.
    pub(crate) fn slider(self) -> Slider {
        match self {
            Self::Seed => Slider::Seed,
            Self::Grid | Self::Size(_) => Slider::Size,
            Self::Cell => Slider::Cell,
            Self::MinSockets => Slider::MinSockets,
            Self::Budget => Slider::Budget,
            Self::Placements(_) => Slider::Placements,
            Self::Weight(_) => Slider::Weights,
        }
    }
}

impl Channel {
    /// Whether the wrangle reads it with `chi`.
    pub fn is_integer(&self) -> bool {
        !matches!(self.setting, Setting::Cell | Setting::Weight(_))
    }
}

/// Why a tweak cannot be applied.
#[derive(Debug, thiserror::Error, PartialEq)]
pub enum ChannelError {
    /// The wrangle has no such slider.
    #[error("there is no channel `{name}`; the nearest is `{nearest}`")]
    Unknown {
        /// The name given.
        name: String,
        /// The channel with the most similar name.
        nearest: String,
    },
    /// The slider cannot hold the value.
    #[error("`{name}` takes {wanted}, not {value}")]
    Value {
        /// The channel.
        name: String,
        /// What it can hold.
        wanted: &'static str,
        /// The value given.
        value: f64,
    },
}

impl Model {
    /// The wrangle's sliders, in the order in which it reads them.
    pub(crate) fn channels(&self) -> Vec<Channel> {
        let mut channels = self.possible_channels();
        channels.retain(|channel| {
            self.rules
                .controls
                .sliders
                .contains(&channel.setting.slider())
        });
        channels
    }

    /// The channels that the wrangle would have if `sliders` left none out.
    pub(crate) fn possible_channels(&self) -> Vec<Channel> {
        let (rules, settings) = (&self.rules, &self.settings);
        let mut channels = Vec::new();
        let mut add = |name: &str, setting, label: &str, default: f64, range: [f64; 2]| {
            channels.push(Channel {
                name: format!("{name}_tweak"),
                setting,
                label: label.to_owned(),
                default,
                range,
            });
        };
        let seeds = [0.0, MAX_SEED.into()];
        add("seed", Setting::Seed, "Seed", settings.seed.into(), seeds);
        if settings.uniform_size {
            let range = [1.0, self.longest_uniform_side().into()];
            add(
                "grid",
                Setting::Grid,
                "Grid size",
                settings.size.x.into(),
                range,
            );
        } else {
            for (axis, name, label) in [
                (0, "size_x", "Size X"),
                (1, "size_y", "Size Y"),
                (2, "size_z", "Size Z"),
            ] {
                if axis != 1 || rules.shape.layered {
                    let length = settings.size.axes()[axis].into();
                    let range = [
                        1.0,
                        self.longest_side(axis, self.slider_cell_limit()).into(),
                    ];
                    add(name, Setting::Size(axis), label, length, range);
                }
            }
        }
        add(
            "cell",
            Setting::Cell,
            "Cell size",
            settings.cell[0].into(),
            CELL_RANGE.map(f64::from),
        );
        if rules.is_scatter() {
            let ends = [
                ("min_placements", "Fewest placements"),
                ("max_placements", "Most placements"),
            ];
            for (end, (name, label)) in ends.into_iter().enumerate() {
                let range = [0.0, MAX_PLACEMENTS.into()];
                add(
                    name,
                    Setting::Placements(end),
                    label,
                    settings.placements[end].into(),
                    range,
                );
            }
            return channels;
        }
        if rules.has_sockets() {
            let range = [0.0, rules.sides().len() as f64];
            add(
                "minsock",
                Setting::MinSockets,
                "Fewest open sides",
                settings.min_sockets.into(),
                range,
            );
        }
        add(
            "budget",
            Setting::Budget,
            "Work per cell",
            settings.budget.into(),
            [u8::from(self.states_budget()).into(), MAX_BUDGET.into()],
        );
        if !rules.has_weights() {
            return channels;
        }
        let real = |weight: u32| f64::from(weight) / f64::from(WEIGHT_ONE);
        let range = [0.0, real(rules.weight_limit())];
        for (index, tile) in rules.tiles.iter().enumerate() {
            // Houdini's parameter names cannot start with a digit.
            let prefix = if tile.name.starts_with(|first: char| first.is_ascii_digit()) {
                "_"
            } else {
                ""
            };
            let name = format!("{prefix}{}_weight", identifier(&tile.name));
            let label = format!("Weight of {}", tile.name);
            add(
                &name,
                Setting::Weight(index),
                &label,
                real(settings.weights[index]),
                range,
            );
        }
        channels
    }

    /// The problem that the wrangle solves with its sliders at `tweaks`, and the channels it clamps.
    pub fn tweaked(&self, tweaks: &Tweaks) -> Result<(Self, Vec<String>), ChannelError> {
        let channels = self.channels();
        check(&channels, tweaks)?;
        let mut model = self.clone();
        let mut clamped = Vec::new();
        for channel in channels {
            if let Some(&tweak) = tweaks.get(&channel.name)
                && !model.apply(&channel, tweak, self.slider_cell_limit())
            {
                clamped.push(channel.name);
            }
        }
        let [fewest, most] = &mut model.settings.placements;
        if *most < *fewest {
            *most = *fewest;
            clamped.push("max_placements_tweak".to_owned());
        }
        if let Some(input) = &self.input {
            (model.settings.size, model.settings.cell) = (input.size, input.cell);
        }
        clamped.dedup();
        Ok((model, clamped))
    }

    /// The most cells that sliders can ask for. Far more would look like a hang in Houdini.
    pub(crate) fn slider_cell_limit(&self) -> usize {
        let affordable = (1 << 20).min((1 << 24) / self.rules.options.len().max(1));
        affordable
            .min(self.rules.wrangle_cell_limit())
            .max(self.settings.size.cells())
    }

    /// The most cells along `axis` that its slider can ask for. Thin grids make `connect` slow.
    pub(crate) fn slider_side_limit(&self, axis: usize) -> u32 {
        self.settings.size.axes()[axis].max(4096)
    }

    fn longest_uniform_side(&self) -> u32 {
        let dimensions = if self.rules.shape.layered { 3 } else { 2 };
        let limit = self.slider_cell_limit();
        (1..)
            .take_while(|side: &usize| side.pow(dimensions) <= limit)
            .count() as u32
    }

    fn longest_side(&self, axis: usize, cell_limit: usize) -> u32 {
        let size = self.settings.size;
        let across = size.cells() / size.axes()[axis] as usize;
        self.slider_side_limit(axis)
            .min((cell_limit / across) as u32)
    }

    /// Returns whether the tweak was in range.
    fn apply(&mut self, channel: &Channel, tweak: f64, cell_limit: usize) -> bool {
        let [low, mut high] = channel.range;
        if let Setting::Size(axis) = channel.setting {
            // The axes before this one may have used up the room.
            high = self.longest_side(axis, cell_limit).into();
        }
        let wanted = channel.default + tweak;
        let value = wanted.clamp(low, high) as u32;
        let settings = &mut self.settings;
        match channel.setting {
            Setting::Seed => settings.seed = value,
            Setting::Grid => {
                (settings.size.x, settings.size.z) = (value, value);
                settings.size.y = if self.rules.shape.layered { value } else { 1 };
            }
            Setting::Size(0) => settings.size.x = value,
            Setting::Size(1) => settings.size.y = value,
            Setting::Size(_) => settings.size.z = value,
            Setting::MinSockets => settings.min_sockets = value,
            Setting::Budget => settings.budget = value,
            Setting::Placements(end) => settings.placements[end] = value,
            Setting::Cell => {
                let wanted = settings.cell.map(|edge| edge + tweak as f32);
                settings.cell = wanted.map(|edge| edge.clamp(CELL_RANGE[0], CELL_RANGE[1]));
                return settings.cell == wanted;
            }
            Setting::Weight(tile) => {
                let reach = 2.0 * MAX_WEIGHT as f32;
                let change = quantize((tweak as f32).clamp(-reach, reach).into());
                let wanted = i64::from(settings.weights[tile]) + change;
                settings.weights[tile] = wanted.clamp(0, quantize(high)) as u32;
                return i64::from(settings.weights[tile]) == wanted;
            }
        }
        f64::from(value) == wanted
    }
}

fn check(channels: &[Channel], tweaks: &Tweaks) -> Result<(), ChannelError> {
    for (name, &value) in tweaks {
        let Some(channel) = channels.iter().find(|channel| &channel.name == name) else {
            let names = channels.iter().map(|channel| &channel.name);
            let nearest = text::nearest(name, names);
            return Err(ChannelError::Unknown {
                name: name.clone(),
                nearest: nearest.cloned().unwrap_or_default(),
            });
        };
        let (fits, wanted) = if channel.is_integer() {
            (
                f64::from(value as i32) == value,
                "a whole number of 32 bits",
            )
        } else {
            ((value as f32).is_finite(), "a finite number")
        };
        if !fits {
            let name = name.clone();
            return Err(ChannelError::Value {
                name,
                wanted,
                value,
            });
        }
    }
    Ok(())
}
