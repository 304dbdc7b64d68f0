//! Compares geometry with a layout, cell by cell.

use std::sync::OnceLock;

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::attributes::{self, INSTANCING};
use super::source::Source;
use super::values::{same, same_type, show};
use crate::geo::{Geometry, PrimitiveKind, Values};
use crate::model::{Layout, Model, Output};
use crate::scene::{self, Frame, Mark, Marks, Record, Stray, part_name, shapes};
use crate::text;
use crate::verify::differences::Differences;
use crate::verify::reference::Reference;

/// What each cell should hold.
pub(super) struct Expected<'a> {
    model: &'a Model,
    layout: &'a Layout,
    input: Option<&'a Geometry>,
    source: Source,
    shapes: Vec<Vec<u16>>,
    built: OnceLock<Geometry>,
}

/// The first thing that is wrong in a cell.
#[derive(Clone, Copy)]
enum Fault<'a> {
    Missing(u16),
    Extra(u16),
    Doubled(u16),
    Flipped(u16),
    Recolored(u16),
    Moved {
        point: u32,
    },
    Attribute {
        name: &'a str,
        meant: u32,
        point: u32,
    },
}

type Faults<'a> = Vec<(usize, Fault<'a>)>;

impl<'a> Expected<'a> {
    pub(super) fn new(reference: &'a Reference<'_>, layout: &'a Layout, source: Source) -> Self {
        let expected = Self {
            model: &reference.model,
            layout,
            input: reference.input,
            source,
            shapes: shapes(&reference.model.rules),
            built: OnceLock::new(),
        };
        if reference.model.rules.look.output == Output::Points {
            expected.built();
        }
        expected
    }

    pub(super) fn bounds(&self) -> Option<[f32; 6]> {
        self.built().bounds()
    }

    /// `marks` were cut from `geometry` in `frame`.
    pub(super) fn compare(&self, geometry: &Geometry, marks: &Marks, frame: &Frame) -> Differences {
        let mut differences = Differences::default();
        let mut faults = self.wrong_parts(marks);
        let of_attributes = match self.model.rules.look.output {
            Output::Points => self.wrong_points(geometry, marks, frame, &mut differences),
            _ => self.wrong_colors(geometry, marks, &faults, &mut differences),
        };
        faults.extend(of_attributes);
        faults.sort_by_key(|&(cell, _)| cell);
        faults.dedup_by_key(|&mut (cell, _)| cell);
        for (cell, fault) in faults {
            differences.add_cell(cell, || self.describe(cell, fault, geometry));
        }
        differences
            .others
            .extend(describe_strays(&marks.strays, geometry));
        if self.model.rules.look.output == Output::Points && !geometry.primitives.is_empty() {
            let count = geometry.primitives.len();
            (differences.others).push(format!(
                "there are {count} primitives, where only points belong"
            ));
        } else if self.source.is_machine() && differences.is_same() {
            differences.others.extend(self.other_construction(geometry));
        }
        let output = self.model.rules.look.output;
        (differences.others).extend(attributes::compare(
            [self.built(), geometry],
            self.input,
            output,
            self.source,
        ));
        differences
    }

    fn built(&self) -> &Geometry {
        self.built.get_or_init(|| {
            // An export may have lost the input's attributes, but not those that change the copies.
            let bare = (self.input.filter(|_| !self.source.is_machine())).map(|input| Geometry {
                positions: input.positions.clone(),
                point_attributes: (input.point_attributes.iter())
                    .filter(|(name, _)| INSTANCING.contains(&name.as_str()))
                    .map(|(name, values)| (name.clone(), values.clone()))
                    .collect(),
                ..Geometry::default()
            });
            scene::build(self.model, self.layout, bare.as_ref().or(self.input))
        })
    }

    fn wrong_parts(&self, marks: &Marks) -> Faults<'static> {
        let fault = |cell, marks: &[Mark]| {
            let shape = self
                .layout
                .option(cell)
                .map_or(&[][..], |option| &self.shapes[usize::from(option)]);
            let matching = marks
                .iter()
                .zip(shape)
                .take_while(|&(mark, &part)| mark.part == part)
                .count();
            match (
                marks.get(matching).map(|mark| mark.part),
                shape.get(matching),
            ) {
                (None, None) => (marks.iter())
                    .find(|mark| mark.flipped && self.source.is_machine())
                    .map(|mark| Fault::Flipped(mark.part)),
                (Some(part), _) if shape[..matching].last() == Some(&part) => {
                    Some(Fault::Doubled(part))
                }
                (Some(part), Some(&meant)) if meant < part => Some(Fault::Missing(meant)),
                (Some(part), _) => Some(Fault::Extra(part)),
                (None, Some(&meant)) => Some(Fault::Missing(meant)),
            }
        };
        (marks.by_cell(self.layout.options.len()).enumerate())
            .filter_map(|(cell, marks)| Some((cell, fault(cell, marks)?)))
            .collect()
    }

    /// The point attribute `name` of `geometry`. Where it is not there, says what that means.
    fn attribute<'g>(
        &self,
        geometry: &'g Geometry,
        name: &str,
        differences: &mut Differences,
    ) -> Option<&'g Values> {
        let found = geometry.point_attributes.get(name);
        if found.is_none() && !geometry.positions.is_empty() {
            // Another tool's points owe us nothing, and some formats drop what they like.
            let is_ours = self.source.is_machine() || Record::of(geometry).is_some();
            if is_ours {
                (differences.others).push(format!("the point attribute `{name}` is missing"));
            } else {
                differences.not_compared.push(name.to_owned());
            }
        }
        found
    }

    fn wrong_points(
        &self,
        geometry: &Geometry,
        marks: &Marks,
        frame: &Frame,
        differences: &mut Differences,
    ) -> Faults<'_> {
        let (built, tolerance) = (self.built(), self.source.tolerance());
        let mut point_of_cell = vec![u32::MAX; self.layout.options.len()];
        for mark in &marks.placed {
            point_of_cell[mark.cell as usize] = mark.points(geometry)[0];
        }
        let Values::Int { data: cells, .. } = &built.point_attributes["cell"] else {
            unreachable!("`cell` is an integer");
        };
        let pairs = || {
            let pair =
                |(meant, &cell): (u32, &i64)| (cell as usize, meant, point_of_cell[cell as usize]);
            (0..)
                .zip(cells)
                .map(pair)
                .filter(|&(_, _, point)| point != u32::MAX)
        };
        let mut columns = Vec::new();
        for (name, expected) in built
            .point_attributes
            .iter()
            .filter(|(_, values)| **values != Values::Skipped)
        {
            match self.attribute(geometry, name, differences) {
                Some(found) if same_type(expected, found, self.source) => {
                    columns.push((name, expected, found))
                }
                Some(_) => (differences.others)
                    .push(format!("the point attribute `{name}` has the wrong type")),
                None => {}
            }
        }
        let wrong_values = |&(name, expected, found): &(&'_ String, &Values, &Values)| {
            let name = built
                .point_attributes
                .get_key_value(name)
                .expect("it came from there")
                .0;
            pairs()
                .filter(|&(_, meant, point)| {
                    !same(
                        name,
                        (expected, meant as usize),
                        (found, point as usize),
                        tolerance,
                    )
                })
                .map(|(cell, meant, point)| (cell, Fault::Attribute { name, meant, point }))
                .collect::<Vec<_>>()
        };
        let mut faults: Faults<'_> = columns.par_iter().flat_map_iter(wrong_values).collect();
        let (own, slack) = (Frame::of(self.model), tolerance.in_cells(frame));
        let has_moved = |&(_, meant, point): &(usize, u32, u32)| {
            let meant = Vec3::from(own.coordinates(built.positions[meant as usize]));
            let found = Vec3::from(frame.coordinates(geometry.positions[point as usize]));
            (meant - found).abs().cmpgt(slack.into()).any()
        };
        faults.extend(
            pairs()
                .filter(has_moved)
                .map(|(cell, _, point)| (cell, Fault::Moved { point })),
        );
        faults
    }

    /// Leaves out the cells of `known` faults.
    fn wrong_colors(
        &self,
        geometry: &Geometry,
        marks: &Marks,
        known: &Faults<'_>,
        differences: &mut Differences,
    ) -> Faults<'static> {
        let Some(colors) = self.attribute(geometry, "Cd", differences) else {
            return Vec::new();
        };
        let is_8_bit = matches!(self.source, Source::Export(format) if format.has_8_bit_color());
        let slack = if is_8_bit {
            1.01 / 255.0
        } else {
            self.source.tolerance().absolute
        };
        let meant = |mark: &Mark| {
            let color = self
                .model
                .rules
                .color_of(self.layout.option(mark.cell as usize)?);
            Some(if is_8_bit {
                color.map(|channel| channel.clamp(0.0, 1.0))
            } else {
                color
            })
        };
        let is_between = |point: u32, [low, high]: [[f32; 3]; 2]| {
            (0..3).all(|channel| {
                (colors.number(point as usize, channel)).is_some_and(|found| {
                    (low[channel] - slack..=high[channel] + slack).contains(&(found as f32))
                })
            })
        };
        let uses = || {
            let colored = marks
                .placed
                .iter()
                .filter_map(|mark| Some((mark, meant(mark)?)));
            colored.flat_map(|(mark, color)| {
                mark.points(geometry)
                    .iter()
                    .map(move |&point| (mark, color, point))
            })
        };
        let mut is_known = vec![false; self.layout.options.len()];
        known.iter().for_each(|&(cell, _)| is_known[cell] = true);
        let mut suspects: FxHashMap<_, _> = uses()
            .filter(|&(mark, color, point)| {
                !is_known[mark.cell as usize] && !is_between(point, [color; 2])
            })
            .map(|(_, color, point)| (point, [color; 2]))
            .collect();
        if suspects.is_empty() {
            return Vec::new();
        }
        // A fused point has the colour of one of its cells, or a blend of them.
        for (_, color, point) in uses() {
            if let Some([low, high]) = suspects.get_mut(&point) {
                *low = Vec3::from(*low).min(color.into()).into();
                *high = Vec3::from(*high).max(color.into()).into();
            }
        }
        uses()
            .filter(|(_, _, point)| {
                suspects
                    .get(point)
                    .is_some_and(|&range| !is_between(*point, range))
            })
            .map(|(mark, _, _)| (mark.cell as usize, Fault::Recolored(mark.part)))
            .collect()
    }

    /// What the nodes after a wrangle would notice, though every cell looks right.
    fn other_construction(&self, geometry: &Geometry) -> Vec<String> {
        let counts = |geometry: &Geometry| {
            let open = geometry
                .primitives
                .iter()
                .filter(|line| line.kind == PrimitiveKind::Open)
                .count();
            [
                geometry.positions.len(),
                open,
                geometry.primitives.len() - open,
            ]
        };
        let (expected, found) = (counts(self.built()), counts(geometry));
        let counts = (["points", "polylines", "polygons"].into_iter().enumerate())
            .filter(|&(at, _)| expected[at] != found[at])
            .map(|(at, what)| format!("there are {} {what}, not {}", found[at], expected[at]));
        let counts: Vec<_> = counts.collect();
        // Later nodes go by point and primitive numbers, which only our own wrangles promise.
        let is_renumbered = counts.is_empty()
            && self.source == Source::Machine { recorded: true }
            && !self.is_in_order(geometry);
        match is_renumbered {
            true => vec!["the points or primitives are in another order".to_owned()],
            false => counts,
        }
    }

    fn is_in_order(&self, geometry: &Geometry) -> bool {
        let (built, frame) = (self.built(), Frame::of(self.model));
        let slack = Vec3::from(self.source.tolerance().in_cells(&frame)) * Vec3::from(frame.cell);
        let is_near = |(&meant, &found)| {
            Vec3::from(meant).abs_diff_eq(Vec3::from(found), slack.max_element())
        };
        built.primitives == geometry.primitives
            && built.positions.iter().zip(&geometry.positions).all(is_near)
    }

    fn describe(&self, cell: usize, fault: Fault<'_>, geometry: &Geometry) -> String {
        let rules = &*self.model.rules;
        let part = |part| part_name(rules, part);
        let fault = match fault {
            Fault::Missing(missing) => format!("the {} is missing", part(missing)),
            Fault::Extra(extra) => format!("there is an extra {}", part(extra)),
            Fault::Doubled(doubled) => format!("the {} is doubled", part(doubled)),
            Fault::Flipped(flipped) => format!("the {} faces the wrong way", part(flipped)),
            Fault::Recolored(recolored) => format!("the {} has another colour", part(recolored)),
            Fault::Moved { point } => {
                format!("the point has moved to {}", position(geometry, point))
            }
            Fault::Attribute { name, meant, point } => {
                let found = show(&geometry.point_attributes[name], point as usize);
                let expected = show(&self.built().point_attributes[name], meant as usize);
                format!("`{name}` is {found}, not {expected}")
            }
        };
        let option = self
            .layout
            .option(cell)
            .map(|option| format!("`{}`", rules.option_label(option)));
        let option = option.as_deref().unwrap_or("outside the region");
        format!("{}, {option}: {fault}", self.model.cell_label(cell))
    }
}

pub(in crate::verify) fn describe_strays(strays: &[Stray], geometry: &Geometry) -> Option<String> {
    let describe = |stray: &Stray| match *stray {
        Stray::Point(point) => format!("point {point} at {}", position(geometry, point)),
        Stray::Primitive(number) => match geometry.primitives.get(number as usize).points.first() {
            Some(&point) => format!("primitive {number} at {}", position(geometry, point)),
            None => format!("primitive {number}"),
        },
    };
    let subject = text::and_more([describe(strays.first()?)], strays.len()).join(" ");
    let verb = if strays.len() == 1 { "is" } else { "are" };
    Some(format!("{subject} {verb} no part of any cell"))
}

fn position(geometry: &Geometry, point: u32) -> String {
    let [x, y, z] = geometry.positions[point as usize];
    format!("({x}, {y}, {z})")
}
