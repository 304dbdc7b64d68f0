//! What the makers know of the wrangle that they make cases for.

use std::ops::Range;
use std::sync::OnceLock;

use super::oracle::Oracle;
use crate::geo::Geometry;
use crate::model::{Channel, Model, Plane, Setting, Size};
use crate::scene::{Frame, Record};
use crate::verify::compiled::CompiledWrangle;

/// How many hard inputs are looked for.
pub(super) const TANGLES: usize = 8;

/// How much can be asked of a wrangle. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::verify) enum Scope {
    /// The seed and the size of a cell, which leave the problem as it is.
    Seeds,
    /// Sliders near their defaults.
    Sliders,
    /// Any slider value, and the inputs that every replay version reads alike.
    PlainInputs,
    /// Every input, bad ones too.
    Everything,
}

pub(in crate::verify) struct Subject<'a> {
    pub(in crate::verify) scope: Scope,
    /// The channels that may be moved.
    pub(in crate::verify) channels: Vec<Channel>,
    /// The values that the seed's slider may take, if not all may.
    pub(in crate::verify) seed_tweaks: Option<Range<i64>>,
    /// The input of every case, in place of made-up ones.
    pub(in crate::verify) given: Option<&'a Geometry>,
    pub(super) reads_input: bool,
    /// The grid with every slider at 0.
    pub(super) frame: Frame,
    pub(super) tiles: Vec<String>,
    pub(super) oracle: Oracle<'a>,
    /// The hard inputs, which are costly to find and so are found once.
    pub(super) tangles: [OnceLock<Geometry>; TANGLES],
}

impl<'a> Subject<'a> {
    pub(in crate::verify) fn of_model(model: &'a Model) -> Self {
        Self {
            scope: Scope::Everything,
            channels: model.channels(),
            seed_tweaks: None,
            given: None,
            reads_input: model.rules.controls.input,
            frame: Frame::of(model),
            tiles: (model.rules.tiles.iter())
                .map(|tile| tile.name.clone())
                .collect(),
            oracle: Oracle::Solver(model),
            tangles: Default::default(),
        }
    }

    /// Goes by the wrangle's record. One that has none gets no inputs, as its grid is unknown.
    pub(in crate::verify) fn of_wrangle(
        wrangle: &'a CompiledWrangle,
        channels: Vec<Channel>,
    ) -> Self {
        let record = wrangle.untweaked().and_then(Record::of);
        let frame = record.and_then(|record| {
            let mut frame = record.frame(Plane::Xz)?;
            // Only an upright grid starts above the ground.
            if frame.origin[1] > 0.0 {
                frame.plane = Plane::Xy;
            }
            Some(frame)
        });
        let side = (channels.iter()).find(|channel| channel.setting == Setting::Grid);
        let side = side.map_or(1, |channel| channel.default as u32).max(1);
        let tiles = record.map(Record::tile_names).unwrap_or_default();
        Self {
            scope: Scope::Everything,
            channels,
            seed_tweaks: None,
            given: None,
            reads_input: frame.is_some() && !tiles.is_empty(),
            frame: frame.unwrap_or(Frame {
                origin: [0.0; 3],
                cell: [1.0; 3],
                size: Size::new(side, 1, side),
                plane: Plane::Xz,
                layered: false,
            }),
            tiles: tiles.into_iter().map(str::to_owned).collect(),
            oracle: Oracle::Wrangle(wrangle),
            tangles: Default::default(),
        }
    }

    pub(super) fn channel(&self, setting: Setting) -> Option<&Channel> {
        self.channels
            .iter()
            .find(|channel| channel.setting == setting)
    }

    pub(super) fn takes_made_up_input(&self) -> bool {
        self.reads_input && self.given.is_none() && self.scope >= Scope::PlainInputs
    }

    /// Whether sliders can make the grid smaller.
    pub(super) fn can_resize(&self) -> bool {
        self.channel(Setting::Grid)
            .or(self.channel(Setting::Size(0)))
            .is_some()
    }
}
