//! Reads back the `wfc_` detail attributes that [`super::record`] writes.

use super::frame::Frame;
use super::record::{int_array, text_array, vector};
use crate::geo::{Attributes, Geometry, Values};
use crate::model::{
    CELL_RANGE, MAX_BUDGET, MAX_CELLS, MAX_PLACEMENTS, MAX_SEED, MAX_SIDE, Model, NO_OPTION,
    OptionId, Plane, REPLAY_VERSION, Setting, Size, WEIGHT_ONE,
};

/// What some geometry says of how it was made. Any part can be missing.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(&'a Attributes);

impl<'a> Record<'a> {
    /// The record of `geometry`, if it has any `wfc_` attribute.
    pub(crate) fn of(geometry: &'a Geometry) -> Option<Self> {
        let detail = &geometry.detail_attributes;
        (detail.keys().any(|name| name.starts_with("wfc_"))).then_some(Self(detail))
    }

    /// A record that holds just these attributes.
    pub(crate) fn over(attributes: &'a Attributes) -> Self {
        Self(attributes)
    }

    /// The file's own values, each under the name of the effective one.
    pub(crate) fn file_values(self) -> Attributes {
        let renamed = |(name, values): (&String, &Values)| {
            Some((
                format!("wfc_{}", name.strip_prefix("wfc_file_")?),
                values.clone(),
            ))
        };
        self.0.iter().filter_map(renamed).collect()
    }

    /// Whether replay 1 made it. Later versions also record the file's own values.
    pub(crate) fn is_of_replay_one(self) -> bool {
        REPLAY_VERSION > 1 && self.number("wfc_replay") == Some(1.0) && !self.has("wfc_file_seed")
    }

    pub(crate) fn has(self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn number(self, name: &str) -> Option<f64> {
        self.0.get(name)?.number(0, 0)
    }

    pub(crate) fn text(self, name: &str) -> Option<&'a str> {
        self.0.get(name)?.text(0)
    }

    pub(crate) fn ints(self, name: &str) -> Option<&'a [i64]> {
        int_array(self.0, name)
    }

    /// What each option number stands for, such as `bend:1m`.
    pub(crate) fn labels(self) -> &'a [String] {
        text_array(self.0, "wfc_tiles").unwrap_or_default()
    }

    /// The name of each tile, in order.
    pub(crate) fn tile_names(self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.labels().iter().map(|label| tile_name(label)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Where the grid lies, if it lies in `plane`.
    pub(crate) fn frame(self, plane: Plane) -> Option<Frame> {
        let length = |&length: &i64| {
            u32::try_from(length)
                .ok()
                .filter(|length| (1..=MAX_SIDE).contains(length))
        };
        let lengths: Vec<_> = self
            .ints("wfc_size")?
            .iter()
            .map(length)
            .collect::<Option<_>>()?;
        let (size, layered) = match lengths[..] {
            [x, z] => (Size::new(x, 1, z), false),
            [x, y, z] => (Size::new(x, y, z), true),
            _ => return None,
        };
        (size.cells() <= MAX_CELLS).then_some(Frame {
            origin: vector(self.0, "wfc_origin")?,
            cell: vector(self.0, "wfc_cell")?,
            size,
            plane,
            layered,
        })
    }

    /// `wfc_layout`, if it has a number for each cell of `model`.
    pub(crate) fn layout(self, model: &Model) -> Option<Vec<OptionId>> {
        let options = 0..model.rules.options.len() as i64;
        let option = |option| {
            if options.contains(option) {
                *option as OptionId
            } else {
                NO_OPTION
            }
        };
        (self.ints("wfc_layout"))
            .filter(|layout| layout.len() == model.settings.size.cells())
            .map(|layout| layout.iter().map(option).collect())
    }

    /// The value behind a channel, in the channel's own units.
    pub(crate) fn value(self, setting: Setting) -> Option<f64> {
        let entry = |name, index: usize| Some(*self.ints(name)?.get(index)? as f64);
        match setting {
            Setting::Seed => self.number("wfc_seed"),
            Setting::Grid | Setting::Size(0) => entry("wfc_size", 0),
            Setting::Size(1) => entry("wfc_size", 1),
            Setting::Size(_) => Some(*self.ints("wfc_size")?.last()? as f64),
            Setting::Cell => self.number("wfc_cell"),
            Setting::MinSockets => self.number("wfc_minsock"),
            Setting::Budget => self.number("wfc_budget"),
            Setting::Placements(end) => entry("wfc_placements", end),
            Setting::Weight(tile) => Some(entry("wfc_weights", tile)? / f64::from(WEIGHT_ONE)),
        }
    }

    /// Gives `model` each recorded setting that `wanted` accepts, or names an unusable attribute.
    pub(crate) fn restore(
        self,
        model: &mut Model,
        wanted: impl Fn(Setting) -> bool,
    ) -> Result<(), &'static str> {
        if self.has("wfc_size") && wanted(Setting::Grid) {
            let numbers = self.ints("wfc_size").ok_or("wfc_size")?;
            let numbers: Vec<_> = numbers
                .iter()
                .map(|&n| u32::try_from(n).unwrap_or(0))
                .collect();
            model.set_size(&numbers).map_err(|_| "wfc_size")?;
        }
        if self.has("wfc_cell") && wanted(Setting::Cell) {
            let in_range = |edge: &f32| (CELL_RANGE[0] / 2.0..=CELL_RANGE[1]).contains(edge);
            let cell = vector(self.0, "wfc_cell").filter(|cell| cell.iter().all(in_range));
            model.settings.cell = cell.ok_or("wfc_cell")?;
        }
        let restore = |slot: &mut u32, setting, name, range: [u32; 2]| {
            if self.has(name) && wanted(setting) {
                let unit = if name == "wfc_weights" { WEIGHT_ONE } else { 1 };
                let value = self.value(setting).ok_or(name)? * f64::from(unit);
                if value != f64::from((value as u32).clamp(range[0], range[1])) {
                    return Err(name);
                }
                *slot = value as u32;
            }
            Ok(())
        };
        let (limit, settings) = (model.rules.weight_limit(), &mut model.settings);
        restore(&mut settings.seed, Setting::Seed, "wfc_seed", [0, MAX_SEED])?;
        restore(
            &mut settings.min_sockets,
            Setting::MinSockets,
            "wfc_minsock",
            [0, 6],
        )?;
        restore(
            &mut settings.budget,
            Setting::Budget,
            "wfc_budget",
            [0, MAX_BUDGET],
        )?;
        for (end, slot) in settings.placements.iter_mut().enumerate() {
            restore(
                slot,
                Setting::Placements(end),
                "wfc_placements",
                [0, MAX_PLACEMENTS],
            )?;
        }
        for (tile, slot) in settings.weights.iter_mut().enumerate() {
            restore(slot, Setting::Weight(tile), "wfc_weights", [0, limit])?;
        }
        if settings.placements.is_sorted() {
            Ok(())
        } else {
            Err("wfc_placements")
        }
    }
}

/// The tile's name in a label such as `bend:1m`.
pub(crate) fn tile_name(label: &str) -> &str {
    label.rsplit_once(':').map_or(label, |(name, _)| name)
}
