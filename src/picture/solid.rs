//! Draws one 3D option in an isometric view from the south-east, as a stand-in for its module.
//!
//! A place in its cell runs from 0 to 1 along x, y and z.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};

use super::color::{Color, GROUND, INK, PAPER, mentions};
use super::drawing::{Drawing, polygon};
use super::style::{Appearance, Style};
use crate::model::{Model, OptionId, Side};

/// Where a cell is cut along x and z: into its corners, and into a wing with its ridge.
const HALVES: [f32; 3] = [0.0, 0.5, 1.0];
const WING: [f32; 5] = [0.0, 0.13, 0.5, 0.87, 1.0];
/// The corner of a [`Appearance`] that each quarter is, by z and then x.
const CORNERS: [[usize; 2]; 2] = [[3, 0], [2, 1]];
/// The heights of roofs.
const EAVES: f32 = 0.04;
const RIDGE: f32 = 0.5;
const SPIRE: f32 = 1.0;
/// Words in the names of modules that get a shape of their own.
const LAWNS: &[&str] = &["lawn", "grass", "green", "ground", "floor", "field"];
const TREES: &[&str] = &["tree", "bush", "pine"];
const DOORS: &[&str] = &["door", "gate", "arch"];
const SUN: Vec3 = vec3(0.08, 0.66, 0.78);
const GLASS: Color = Color::hex(0x3d5573);
const WOOD: Color = Color::hex(0x553523);

/// How cells map to pixels. All steps are whole, so that an option is rendered once.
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
    pub fn extent(self, [x, y, z]: [u32; 3]) -> UVec2 {
        uvec2(
            2 * self.step * (x + z) + 2,
            self.step * (x + z) + self.storey * y + 2,
        )
    }

    fn point(self, Vec3 { x, y, z }: Vec3) -> Vec2 {
        let (step, storey) = (self.step as f32, self.storey as f32);
        vec2(
            1.0 + 2.0 * step * (1.0 + x - z),
            1.0 + step * (x + z) + storey * (1.0 - y),
        )
    }
}

/// The option number `index`.
pub fn option(style: &Style, index: usize, projection: Projection) -> Drawing<'static> {
    let look = &style.looks[index];
    let mut pen = Pen::new(projection);
    let name = &style.model.rules.tile_of(index as OptionId).name;
    if look.blank {
        return pen.drawing;
    }
    if stands_alone_as(LAWNS, style, index) {
        pen.floor(look.color);
    } else if stands_alone_as(TREES, style, index) {
        pen.tree(look.color);
    } else if (0..4).any(|corner| look.is_solid(corner)) {
        pen.mass(look, name);
    } else if style.has_houses && (0..6).any(|side| look.reaches(side)) {
        pen.wing(look, name);
    } else {
        pen.beams(style, look);
    }
    pen.drawing
}

/// The ground under a cell of the bottom layer.
pub fn ground(style: &Style, projection: Projection) -> Drawing<'static> {
    let color_of = |words| {
        let option =
            (0..style.looks.len()).find(|&option| stands_alone_as(words, style, option))?;
        Some(style.looks[option].color)
    };
    let under_trees = color_of(TREES).map(|color| color.mix(GROUND, 0.5));
    let mut pen = Pen::new(projection);
    pen.floor(color_of(LAWNS).or(under_trees).unwrap_or(GROUND));
    pen.drawing
}

/// Whether an option is a module that joins nothing, with one of `words` in its name.
fn stands_alone_as(words: &[&str], style: &Style, option: usize) -> bool {
    let look = &style.looks[option];
    let name = &style.model.rules.tile_of(option as OptionId).name;
    mentions(name, words) && !look.blank && !(0..6).any(|side| look.reaches(side))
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

    fn floor(&mut self, color: Color) {
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let corners = corners.map(|[x, z]| self.projection.point(vec3(x, 0.0, z)));
        self.drawing.fill(polygon(&corners), color);
        self.drawing
            .stroke(polygon(&corners), 1.05, color.mix(PAPER, 0.14));
    }

    fn tree(&mut self, color: Color) {
        self.block(vec3(0.45, 0.0, 0.45), vec3(0.55, 0.3, 0.55), WOOD);
        for (reach, base, tip) in [(0.26, 0.3, 1.0), (0.18, 0.68, 1.2)] {
            let [near, far] = [0.5 - reach, 0.5 + reach];
            let [west, south, east] = [
                vec3(near, base, far),
                vec3(far, base, far),
                vec3(far, base, near),
            ];
            self.face(&[west, south, vec3(0.5, tip, 0.5)], color.mix(INK, 0.1));
            self.face(&[south, east, vec3(0.5, tip, 0.5)], color);
        }
    }

    /// The solid quarters. With nothing above, they are a roof that slopes down to the open air.
    fn mass(&mut self, look: &Appearance, name: &str) {
        let is_solid = |x: usize, z: usize| look.is_solid(CORNERS[z][x]);
        let touching = |cut: usize| cut.saturating_sub(1)..=cut.min(1);
        let roof = |x, z| match touching(x).all(|x| touching(z).all(|z| is_solid(x, z))) {
            true => RIDGE,
            false => EAVES,
        };
        if !look.reaches(Side::Up.index()) {
            return self.relief(&HALVES, is_solid, roof, look.color);
        }
        self.relief(&HALVES, is_solid, |_, _| 1.0, look.color);
        match [0, 1, 2, 3].map(|corner| look.is_solid(corner)) {
            [false, false, true, true] => self.opening(Side::East, 0.5, name),
            [true, false, false, true] => self.opening(Side::South, 0.5, name),
            _ => {}
        }
    }

    /// A piece of a house that is one cell wide or, with nothing above, of its roof.
    fn wing(&mut self, look: &Appearance, name: &str) {
        let [north, east, south, west] = [0, 1, 2, 3].map(|side| look.reaches(side));
        let is_solid = |x, z| match (x, z) {
            (1..=2, 1..=2) => true,
            (1..=2, 0) => north,
            (1..=2, _) => south,
            (0, 1..=2) => west,
            (_, 1..=2) => east,
            _ => false,
        };
        let roof = |x, z| match (x, z) {
            (2, 2) if !(north || east || south || west) => SPIRE,
            (2, 2) => RIDGE,
            (2, ..2) if north => RIDGE,
            (2, 3..) if south => RIDGE,
            (..2, 2) if west => RIDGE,
            (3.., 2) if east => RIDGE,
            _ => EAVES,
        };
        if !look.reaches(Side::Up.index()) {
            return self.relief(&WING, is_solid, roof, look.color);
        }
        self.relief(&WING, is_solid, |_, _| 1.0, look.color);
        for side in [Side::East, Side::South] {
            if !look.reaches(side.index()) {
                self.opening(side, WING[3], name);
            }
        }
    }

    /// The solid squares between `cuts`, from back to front, with a `height` at each crossing.
    fn relief(
        &mut self,
        cuts: &[f32],
        is_solid: impl Fn(usize, usize) -> bool,
        height: impl Fn(usize, usize) -> f32,
        color: Color,
    ) {
        let squares = 0..cuts.len() - 1;
        for (x, z) in squares
            .clone()
            .flat_map(|z| squares.clone().map(move |x| (x, z)))
        {
            if !is_solid(x, z) {
                continue;
            }
            let top = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
            let is_open = |(x, z)| x == squares.end || z == squares.end || !is_solid(x, z);
            let walls = [top[1], top[3]].map(is_open);
            self.prism(
                top.map(|(x, z)| vec3(cuts[x], height(x, z), cuts[z])),
                0.0,
                walls,
                color,
            );
        }
    }

    /// A window, or a door where the name says so, in the wall at `depth` that faces `side`.
    fn opening(&mut self, side: Side, depth: f32, name: &str) {
        let is_door = mentions(name, DOORS);
        let (bottom, color) = if is_door { (0.0, WOOD) } else { (0.33, GLASS) };
        let corners = [[0.66, bottom], [0.34, bottom], [0.34, 0.76], [0.66, 0.76]];
        let place = |[along, y]: [f32; 2]| match side {
            Side::East => vec3(depth, y, along),
            _ => vec3(1.0 - along, y, depth),
        };
        self.face(&corners.map(place), color);
    }

    /// A beam from the centre to each side that is not open air, or a block where there is none.
    fn beams(&mut self, style: &Style, look: &Appearance) {
        let Some(first) = (0..6).find(|&side| look.reaches(side)) else {
            return self.block(vec3(0.25, 0.0, 0.25), vec3(0.75, 0.5, 0.75), look.color);
        };
        let color = |side| {
            look.line(side)
                .map_or(look.color, |line| style.line_color(look, line))
        };
        let (near, far) = (0.37, 0.63);
        let beam = |pen: &mut Self, side: Side| {
            let (mut from, mut to) = (Vec3::splat(near), Vec3::splat(far));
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
        self.block(
            Vec3::splat(near),
            Vec3::splat(far),
            look.badge.unwrap_or(color(first)),
        );
        for side in [Side::East, Side::South, Side::Up] {
            beam(self, side);
        }
    }

    fn block(&mut self, from: Vec3, to: Vec3, color: Color) {
        let ([x0, y0, z0], [x1, y1, z1]) = (from.to_array(), to.to_array());
        self.prism(
            [
                vec3(x0, y1, z0),
                vec3(x1, y1, z0),
                vec3(x1, y1, z1),
                vec3(x0, y1, z1),
            ],
            y0,
            [true; 2],
            color,
        );
    }

    /// `top`, whose corners run clockwise from the north-west, and the east and south `walls`
    /// under it.
    fn prism(&mut self, top: [Vec3; 4], floor: f32, walls: [bool; 2], color: Color) {
        let [north_west, north_east, south_east, south_west] = top;
        let foot = |corner: Vec3| corner.with_y(floor);
        for (shown, (left, right)) in walls
            .into_iter()
            .zip([(south_east, north_east), (south_west, south_east)])
        {
            if shown {
                self.face(&[foot(left), foot(right), right, left], color);
            }
        }
        if top.iter().all(|corner| corner.y == north_west.y) {
            return self.face(&[north_west, south_west, south_east, north_east], color);
        }
        // A hip or a valley runs along the diagonal whose ends differ in height.
        let halves = if north_west.y != south_east.y {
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
    fn face(&mut self, corners: &[Vec3], color: Color) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let light = normal.normalize().dot(SUN);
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
