//! Draws one 3D tile in an isometric view from the south-east, as a stand-in for its module.

use super::color::{Color, GROUND, PAPER};
use super::drawing::{Drawing, Point, polygon};
use super::style::{Look, Style};
use crate::model::{Model, Side, TileId};

/// A place in a cell, from 0 to 1 along x, y and z.
type Place = [f32; 3];

/// The `[x, z]` at which each quarter of a cell starts, numbered like the corners of a [`Look`].
const QUARTERS: [[f32; 2]; 4] = [[0.5, 0.0], [0.5, 0.5], [0.0, 0.5], [0.0, 0.0]];
const BACK_TO_FRONT: [usize; 4] = [3, 0, 2, 1];
/// The height of a roof at its eaves and at its top.
const ROOF: [f32; 2] = [0.05, 0.5];
const GLASS: Color = Color::hex(0x3d5573);
const WOOD: Color = Color::hex(0x6b4630);

/// How cells map to pixels. All steps are whole, so that a tile is rendered once.
#[derive(Clone, Copy)]
pub struct Projection {
    /// A step east goes twice this far right and this far down. A step south goes left instead.
    pub step: u32,
    /// A step up goes this far up.
    pub storey: u32,
}

impl Projection {
    pub fn new(model: &Model, step: u32) -> Self {
        let [width, height, _] = model.settings.cell;
        let storey = 2.45 * step as f32 * (height / width).clamp(0.4, 2.0);
        Self {
            step,
            storey: storey.round() as u32,
        }
    }

    /// The size of the picture of `[x, y, z]` cells, with a pixel to spare all round.
    pub fn extent(self, [x, y, z]: [u32; 3]) -> [u32; 2] {
        [
            2 * self.step * (x + z) + 2,
            self.step * (x + z) + self.storey * y + 2,
        ]
    }

    fn point(self, [x, y, z]: Place) -> Point {
        let (step, storey) = (self.step as f32, self.storey as f32);
        [
            1.0 + 2.0 * step * (1.0 + x - z),
            1.0 + step * (x + z) + storey * (1.0 - y),
        ]
    }
}

/// The oriented tile number `index`.
pub fn tile(style: &Style, index: usize, projection: Projection) -> Drawing<'static> {
    let look = &style.looks[index];
    let mut pen = Pen::new(projection);
    if look.blank {
        return pen.drawing;
    }
    if (0..4).any(|corner| look.is_solid(corner)) {
        pen.mass(look);
        if look.reaches(Side::Up.index()) {
            pen.opening(look, &style.model.rules.kind_of(index as TileId).name);
        }
    } else {
        pen.beams(style, look);
    }
    pen.drawing
}

/// The ground under a cell of the bottom layer.
pub fn ground(projection: Projection) -> Drawing<'static> {
    let mut pen = Pen::new(projection);
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let corners = corners.map(|[x, z]| projection.point([x, 0.0, z]));
    pen.drawing.fill(polygon(&corners), GROUND);
    pen.drawing
        .stroke(polygon(&corners), 1.0, GROUND.mix(PAPER, 0.3));
    pen.drawing
}

struct Pen {
    drawing: Drawing<'static>,
    projection: Projection,
}

impl Pen {
    fn new(projection: Projection) -> Self {
        Self {
            drawing: Drawing::new(projection.extent([1; 3])),
            projection,
        }
    }

    /// The solid quarters. With nothing above, they are a roof that slopes down to the open air.
    fn mass(&mut self, look: &Look) {
        let is_roof = !look.reaches(Side::Up.index());
        let height = |x: f32, z: f32| {
            let touches = |[left, back]: [f32; 2]| {
                (left..=left + 0.5).contains(&x) && (back..=back + 0.5).contains(&z)
            };
            let inside = (0..4).all(|corner| look.is_solid(corner) || !touches(QUARTERS[corner]));
            if is_roof {
                ROOF[usize::from(inside)]
            } else {
                1.0
            }
        };
        for corner in BACK_TO_FRONT
            .into_iter()
            .filter(|&corner| look.is_solid(corner))
        {
            let [x, z] = QUARTERS[corner];
            let top = [[x, z], [x + 0.5, z], [x + 0.5, z + 0.5], [x, z + 0.5]];
            self.prism(top.map(|[x, z]| [x, height(x, z), z]), 0.0, look.color);
        }
    }

    /// A window, or a door where the name says so, in a straight wall that faces the viewer.
    fn opening(&mut self, look: &Look, name: &str) {
        let faces_east = match [0, 1, 2, 3].map(|corner| look.is_solid(corner)) {
            [false, false, true, true] => true,
            [true, false, false, true] => false,
            _ => return,
        };
        let is_door = ["door", "gate", "arch"]
            .iter()
            .any(|word| name.contains(word));
        let (bottom, color) = if is_door { (0.0, WOOD) } else { (0.33, GLASS) };
        let corners = [[0.68, bottom], [0.32, bottom], [0.32, 0.76], [0.68, 0.76]];
        if faces_east {
            self.face(&corners.map(|[along, y]| [0.5, y, along]), color);
        } else {
            self.face(&corners.map(|[along, y]| [1.0 - along, y, 0.5]), color);
        }
    }

    /// A beam from the centre to each side that is not open air, or a block where there is none.
    fn beams(&mut self, style: &Style, look: &Look) {
        let Some(first) = (0..6).find(|&side| look.reaches(side)) else {
            return self.block([0.25, 0.0, 0.25], [0.75, 0.5, 0.75], look.color);
        };
        let color = |side| {
            look.line(side)
                .map_or(look.color, |line| style.line_color(look, line))
        };
        let (near, far) = (0.37, 0.63);
        let beam = |pen: &mut Self, side: Side| {
            let (mut from, mut to) = ([near; 3], [far; 3]);
            (from[side.axis()], to[side.axis()]) = if side.step() < 0 {
                (0.0, near)
            } else {
                (far, 1.0)
            };
            if look.reaches(side.index()) {
                pen.block(from, to, color(side.index()));
            }
        };
        for side in [Side::Down, Side::North, Side::West] {
            beam(self, side);
        }
        self.block([near; 3], [far; 3], look.badge.unwrap_or(color(first)));
        for side in [Side::East, Side::South, Side::Up] {
            beam(self, side);
        }
    }

    fn block(&mut self, [x0, y0, z0]: Place, [x1, y1, z1]: Place, color: Color) {
        self.prism(
            [[x0, y1, z0], [x1, y1, z0], [x1, y1, z1], [x0, y1, z1]],
            y0,
            color,
        );
    }

    /// The visible faces under `top`, whose corners run clockwise from the north-west.
    fn prism(&mut self, top: [Place; 4], floor: f32, color: Color) {
        let [north_west, north_east, south_east, south_west] = top;
        let foot = |[x, _, z]: Place| [x, floor, z];
        for (left, right) in [(south_east, north_east), (south_west, south_east)] {
            self.face(&[foot(left), foot(right), right, left], color);
        }
        if top.iter().all(|corner| corner[1] == north_west[1]) {
            return self.face(&[north_west, south_west, south_east, north_east], color);
        }
        // A hip or a valley runs along the diagonal whose ends differ in height.
        let halves = if north_west[1] != south_east[1] {
            [
                [north_west, south_east, north_east],
                [north_west, south_west, south_east],
            ]
        } else {
            [
                [north_west, south_west, north_east],
                [north_east, south_west, south_east],
            ]
        };
        for half in halves {
            self.face(&half, color);
        }
    }

    /// A flat face whose corners run anticlockwise as seen from outside, lit from above and the south.
    fn face(&mut self, corners: &[Place], color: Color) {
        let edge = |to: usize| [0, 1, 2].map(|axis| corners[to][axis] - corners[0][axis]);
        let (a, b) = (edge(1), edge(2));
        let [x, y, z] = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
        let light = (0.08 * x + 0.66 * y + 0.78 * z) / (x * x + y * y + z * z).sqrt();
        let shade = 0.48 * (1.0 - light.clamp(-0.3, 1.0));
        let color = color.mix(Color::hex(0x2a2038), shade);
        let points: Vec<_> = corners
            .iter()
            .map(|&place| self.projection.point(place))
            .collect();
        self.drawing.fill(polygon(&points), color);
        // Smoothed edges would otherwise let what is behind show through where faces meet.
        self.drawing.stroke(polygon(&points), 1.05, color);
    }
}
