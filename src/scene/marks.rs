//! Geometry cut into marks, each of which belongs to one cell: points, arms or pixels.

use glam::{IVec3, UVec3, Vec3};

use super::frame::Frame;
use crate::geo::{Geometry, Primitive, PrimitiveKind};
use crate::model::{LATTICE_TOLERANCE, OptionId, Output, Rules, Side};

/// The marks of some geometry, whatever the order of its points and primitives.
pub(crate) struct Marks {
    /// By cell, and then by part.
    pub(crate) placed: Vec<Mark>,
    /// What belongs to no cell.
    pub(crate) strays: Vec<Stray>,
}

/// A point, an arm or a pixel in its cell.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) cell: u32,
    /// The side of an arm, the number of a pixel, or 0 for a point.
    pub(crate) part: u16,
    /// Whether a pixel faces down.
    pub(crate) flipped: bool,
    /// How many vertices it has. A point has none.
    vertices: u8,
    /// Its first vertex, or else its point.
    first: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Stray {
    Point(u32),
    Primitive(u32),
}

/// How far a number may be from what was meant.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    pub(crate) absolute: f32,
    pub(crate) relative: f32,
}

impl Tolerance {
    pub(crate) fn allows(self, meant: f64, found: f64) -> bool {
        let slack = f64::from(self.absolute) + f64::from(self.relative) * meant.abs();
        meant == found || (meant - found).abs() <= slack
    }

    /// The same in cells, along each axis of `frame`. Rounding grows with the distance from 0.
    pub(crate) fn in_cells(self, frame: &Frame) -> [f32; 3] {
        let zero = Vec3::from(frame.coordinates([0.0; 3]));
        let lengths = UVec3::from(frame.size.axes()).as_vec3();
        (self.absolute + self.relative * zero.abs().max((lengths - zero).abs())).into()
    }
}

impl Marks {
    /// Cuts up `geometry` as the output of `rules` on the grid of `frame`.
    pub(crate) fn read(
        rules: &Rules,
        frame: &Frame,
        geometry: &Geometry,
        tolerance: Tolerance,
    ) -> Self {
        let mut reader = Reader {
            frame,
            geometry,
            slack: tolerance.in_cells(frame),
            marks: Self {
                placed: Vec::new(),
                strays: Vec::new(),
            },
        };
        match rules.look.output {
            Output::Points => reader.points(),
            Output::Arms | Output::Curves => reader.primitives(Reader::line),
            Output::Pixels => {
                let edge = pixels_per_edge(rules);
                reader.primitives(|reader, quad, first| reader.pixel(quad, first, edge));
            }
        }
        let mut marks = reader.marks;
        (marks.placed).sort_by_key(|mark| (mark.cell, mark.part));
        marks
    }

    /// The marks of each of the first `cells` cells in turn.
    pub(crate) fn by_cell(&self, cells: usize) -> impl Iterator<Item = &[Mark]> {
        let mut rest = &self.placed[..];
        (0..cells as u32).map(move |cell| {
            let count = rest.iter().take_while(|mark| mark.cell == cell).count();
            rest.split_off(..count).unwrap_or_default()
        })
    }
}

impl Mark {
    /// The points that give it its attributes.
    pub(crate) fn points<'a>(&'a self, geometry: &'a Geometry) -> &'a [u32] {
        match usize::from(self.vertices) {
            0 => std::slice::from_ref(&self.first),
            count => &geometry.primitives.vertex_points()[self.first as usize..][..count],
        }
    }
}

/// The parts that each option draws, in order.
pub(crate) fn shapes(rules: &Rules) -> Vec<Vec<u16>> {
    let shape = |number: usize| {
        let option = &rules.options[number];
        match rules.look.output {
            _ if rules.tile_of(number as OptionId).empty => Vec::new(),
            Output::Points => vec![0],
            Output::Arms | Output::Curves => {
                (0..6).filter(|side| option.open >> side & 1 == 1).collect()
            }
            Output::Pixels => (rules.look.pixels[number].iter())
                .flat_map(|pixels| (0..=u16::MAX).zip(&pixels.set))
                .filter_map(|(pixel, &set)| set.then_some(pixel))
                .collect(),
        }
    };
    (0..rules.options.len()).map(shape).collect()
}

/// A part in words, such as `north arm`.
pub(crate) fn part_name(rules: &Rules, part: u16) -> String {
    match rules.look.output {
        Output::Points => "point".to_owned(),
        Output::Arms | Output::Curves => format!("{} arm", Side::ALL[usize::from(part)].name()),
        Output::Pixels => {
            let (part, edge) = (i32::from(part), pixels_per_edge(rules));
            format!("pixel ({}, {})", part % edge, part / edge)
        }
    }
}

pub(crate) fn pixels_per_edge(rules: &Rules) -> i32 {
    let pixels = rules.look.pixels.iter().flatten().next();
    pixels.map_or(1, |pixels| pixels.size as i32)
}

struct Reader<'a> {
    frame: &'a Frame,
    geometry: &'a Geometry,
    slack: [f32; 3],
    marks: Marks,
}

impl Reader<'_> {
    fn points(&mut self) {
        // The points of an input stay where they are, a little off the lattice.
        self.slack = self.slack.map(|slack| slack + LATTICE_TOLERANCE);
        self.marks.placed.reserve(self.geometry.positions.len());
        for point in 0..self.geometry.positions.len() as u32 {
            let at = self.snap(point, [0.0; 3], [1.0; 3]);
            if at.and_then(|at| self.place(at, 0, point, 0)).is_none() {
                self.marks.strays.push(Stray::Point(point));
            }
        }
    }

    /// `read` takes a primitive and its first vertex, and fails unless it placed the whole of it.
    fn primitives(&mut self, read: impl Fn(&mut Self, Primitive<'_>, u32) -> Option<()>) {
        let geometry = self.geometry;
        self.marks.placed.reserve(geometry.primitives.len());
        let mut first = 0;
        for (number, primitive) in geometry.primitives.iter().enumerate() {
            if read(self, primitive, first).is_none() {
                self.marks.strays.push(Stray::Primitive(number as u32));
            }
            first += primitive.points.len() as u32;
        }
        let mut used = vec![false; geometry.positions.len()];
        for &point in geometry.primitives.vertex_points() {
            used[point as usize] = true;
        }
        let unused = (0..used.len() as u32).filter(|&point| !used[point as usize]);
        self.marks.strays.extend(unused.map(Stray::Point));
    }

    fn line(&mut self, line: Primitive<'_>, first: u32) -> Option<()> {
        // A format with no polylines stores a segment as a polygon.
        let is_line = line.kind == PrimitiveKind::Open || line.points.len() == 2;
        let height = if self.frame.layered { -0.5 } else { 0.0 };
        let halves = |reader: &Self, point| reader.snap(point, [0.0, height, 0.0], [2.0; 3]);
        let mut from = halves(self, *line.points.first()?);
        let mut whole = is_line && line.points.len() >= 2;
        for (vertex, &point) in (first..).zip(&line.points[1..]).filter(|_| is_line) {
            let to = halves(self, point);
            whole &=
                (from.zip(to)).is_some_and(|(from, to)| self.segment(from, to, vertex).is_some());
            from = to;
        }
        whole.then_some(())
    }

    /// A segment, in half cells, runs from a centre to a side or to the next centre.
    fn segment(&mut self, from: [i32; 3], to: [i32; 3], vertex: u32) -> Option<()> {
        let (side, length) = match (IVec3::from(to) - IVec3::from(from)).to_array() {
            [x, 0, 0] => (if x > 0 { Side::East } else { Side::West }, x.abs()),
            [0, 0, z] => (if z > 0 { Side::South } else { Side::North }, z.abs()),
            [0, y, 0] if self.frame.layered => (if y > 0 { Side::Up } else { Side::Down }, y.abs()),
            _ => return None,
        };
        let centre = |[x, y, z]: [i32; 3]| ((x | y | z) & 1 == 0).then_some([x / 2, y / 2, z / 2]);
        let (forward, back) = (side.index() as u16, side.opposite().index() as u16);
        match (length, centre(from), centre(to)) {
            (1, Some(from), None) => self.place(from, forward, vertex, 2),
            (1, None, Some(to)) => self.place(to, back, vertex, 2),
            (2, Some(from), Some(to)) => {
                let near_half = self.place(from, forward, vertex, 1);
                self.place(to, back, vertex + 1, 1).and(near_half)
            }
            _ => None,
        }
    }

    fn pixel(&mut self, quad: Primitive<'_>, first: u32, edge: i32) -> Option<()> {
        let (PrimitiveKind::Closed, &[a, b, c, d]) = (quad.kind, quad.points) else {
            return None;
        };
        let steps = [edge as f32, 1.0, edge as f32];
        let snap = |point| self.snap(point, [0.5, 0.0, 0.5], steps);
        let corners = [snap(a)?, snap(b)?, snap(c)?, snap(d)?];
        let start = (0..4).min_by_key(|&corner| corners[corner])?;
        let [x, y, z] = corners[start];
        let (east, far, south) = ([x + 1, y, z], [x + 1, y, z + 1], [x, y, z + 1]);
        let onward = [1, 2, 3].map(|step| corners[(start + step) % 4]);
        let flipped = onward == [south, far, east];
        if !flipped && onward != [east, far, south] {
            return None;
        }
        let part = z.rem_euclid(edge) * edge + x.rem_euclid(edge);
        let at = [x.div_euclid(edge), y, z.div_euclid(edge)];
        self.place(at, part as u16, first, 4)?;
        self.marks.placed.last_mut()?.flipped = flipped;
        Some(())
    }

    /// Where `point` is on a lattice of `steps` to the cell, whose zero is `shift` before a pivot.
    fn snap(&self, point: u32, shift: [f32; 3], steps: [f32; 3]) -> Option<[i32; 3]> {
        let exact = (self.frame).coordinates(self.geometry.positions[point as usize]);
        let steps = Vec3::from(steps);
        let exact = (Vec3::from(exact) + Vec3::from(shift)) * steps;
        // Truncating is far quicker than rounding, and nothing below -1 is on the grid.
        let snapped = (exact + 1.5).clamp(Vec3::ZERO, Vec3::splat(1e9)).as_ivec3() - 1;
        let slack = (Vec3::from(self.slack) * steps).min(Vec3::splat(0.25));
        ((exact - snapped.as_vec3()).abs().cmple(slack).all()).then_some(snapped.into())
    }

    fn place(&mut self, at: [i32; 3], part: u16, first: u32, vertices: u8) -> Option<()> {
        let (at, size) = (at.map(|index| index as u32), self.frame.size);
        (at[0] < size.x && at[1] < size.y && at[2] < size.z).then(|| {
            self.marks.placed.push(Mark {
                cell: size.cell(at) as u32,
                part,
                flipped: false,
                vertices,
                first,
            });
        })
    }
}
