//! A case while the makers work on it.

use super::dice::Dice;
use super::subject::{Scope, Subject};
use crate::geo::{Geometry, Values};
use crate::model::{Setting, Size, Tweaks};
use crate::scene::Frame;

/// One way to vary a case.
pub(super) struct Maker {
    /// What it puts into the input, in words. Empty if it only moves sliders.
    pub(super) feature: &'static str,
    /// The narrowest scope in which it is used.
    pub(super) scope: Scope,
    /// It takes part in one of this many random cases. With 1 it also takes part in every planned one.
    pub(super) odds: usize,
    /// How many kinds of case it has for a subject. Each is cooked at least once.
    pub(super) variants: fn(&Subject<'_>) -> usize,
    /// Changes the draft as one of those variants says.
    pub(super) apply: fn(&mut Draft<'_>, usize, &mut Dice),
}

pub(super) struct Draft<'a> {
    pub(super) subject: &'a Subject<'a>,
    pub(super) tweaks: Tweaks,
    /// The grid on which the points of the input lie.
    pub(super) frame: Frame,
    pub(super) input: Option<Geometry>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(subject: &'a Subject<'a>) -> Self {
        Self {
            subject,
            tweaks: Tweaks::new(),
            frame: subject.frame,
            input: None,
        }
    }

    /// Moves the slider of `setting`, if there is one, so that it adds up to `value`.
    pub(super) fn set(&mut self, setting: Setting, value: f64) {
        if let Some(channel) = self.subject.channel(setting) {
            let tweak = (value - channel.default).clamp(i32::MIN.into(), i32::MAX.into());
            // Other fractions would reach a 32-bit and a 64-bit wrangle as different numbers.
            let fraction = ((tweak * 4096.0).round() / 4096.0) as f32;
            let tweak = if channel.is_integer() {
                tweak
            } else {
                fraction.into()
            };
            self.tweaks.insert(channel.name.clone(), tweak);
        }
    }

    /// Gives the sliders and any input that follows this size, as far as each can take it.
    pub(super) fn resize(&mut self, [x, y, z]: [u32; 3]) {
        self.frame.size = Size::new(x, if self.frame.layered { y } else { 1 }, z);
        // One slider for every axis gives about as many cells.
        let axes = if self.frame.layered { 3.0 } else { 2.0 };
        self.set(
            Setting::Grid,
            (self.frame.size.cells() as f64).powf(1.0 / axes).round(),
        );
        for (axis, length) in [x, y, z].into_iter().enumerate() {
            self.set(Setting::Size(axis), length.into());
        }
    }

    /// Makes the input a point in each of `cells`, in that order.
    pub(super) fn place(&mut self, cells: impl IntoIterator<Item = usize>) {
        let position = |cell| self.frame.near(cell, [0.0; 3]);
        self.input = Some(Geometry {
            positions: cells.into_iter().map(position).collect(),
            ..Geometry::default()
        });
    }

    /// The input, which is the whole grid unless a maker has placed other points.
    pub(super) fn points(&mut self) -> &mut Geometry {
        if self
            .input
            .as_ref()
            .is_none_or(|input| input.positions.is_empty())
        {
            self.place(0..self.frame.size.cells());
        }
        self.input.as_mut().expect("it was just placed")
    }

    /// Gives the points an attribute of `width` floats, from each point's `[column, layer, row]`.
    pub(super) fn add_floats(
        &mut self,
        name: &str,
        width: usize,
        mut value: impl FnMut([f32; 3]) -> f32,
    ) {
        let (frame, points) = (self.frame, self.points());
        let places = (points.positions.iter()).map(|&at| frame.coordinates(at).map(f32::round));
        let data = places.flat_map(|at| std::iter::repeat_n(at, width));
        let data = data.map(|at| value(at).into()).collect();
        (points.point_attributes).insert(name.to_owned(), Values::Float { width, data });
    }

    /// Gives the points `s@name`, from each point's number.
    pub(super) fn add_names(&mut self, name: impl FnMut(usize) -> String) {
        let points = self.points();
        let table: Vec<_> = (0..points.positions.len()).map(name).collect();
        let indices = (0..table.len() as u32).collect();
        (points.point_attributes).insert("name".to_owned(), Values::Text { table, indices });
    }

    /// Turns the float attribute `name` into an integer one.
    pub(super) fn make_whole(&mut self, name: &str) {
        let values = &mut self.points().point_attributes[name];
        if let Values::Float { width, data } = values {
            let (width, data) = (*width, data.iter().map(|&value| value as i64).collect());
            *values = Values::Int { width, data };
        }
    }
}
