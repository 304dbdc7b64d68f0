//! Draws one option from above.

use glam::{UVec2, Vec2, vec2};
use tiny_skia::{ColorU8, Pixmap};

use super::color::{Color, FLOOR, INK, PAPER};
use super::drawing::{Drawing, Item, arc, polygon, polyline};
use super::materials::BACKGROUND;
use super::solid;
use super::style::{Appearance, Style};
use crate::model::{Image, Pixels, Side};

/// As shares of the option's edge.
const LINE_WIDTH: f32 = 0.26;
const MIDPOINTS: [Vec2; 4] = [
    vec2(0.5, 0.0),
    vec2(1.0, 0.5),
    vec2(0.5, 1.0),
    vec2(0.0, 0.5),
];
/// Each lies clockwise from the midpoint with the same number.
const CORNERS: [Vec2; 4] = [
    vec2(1.0, 0.0),
    vec2(1.0, 1.0),
    vec2(0.0, 1.0),
    vec2(0.0, 0.0),
];
const CENTRE: Vec2 = vec2(0.5, 0.5);

/// The option number `index`, `edge` pixels across.
pub fn option(style: &Style, index: usize, edge: u32) -> Drawing<'static> {
    let look = &style.model.rules.look;
    let mut pen = Pen {
        drawing: Drawing::new(UVec2::splat(edge)),
        edge: edge as f32,
        style,
        look: &style.looks[index],
    };
    let option = &style.model.rules.options[index];
    if let Some(mesh) = look.module(option.tile).filter(|_| !pen.look.blank) {
        pen.drawing.fill_all(FLOOR);
        let plan = solid::plan(style.model, mesh, option.pose(), edge);
        pen.drawing.place(UVec2::ZERO, plan);
    } else if let Some(image) = &look.images[index] {
        pen.image(image);
    } else if let Some(pixels) = &look.pixels[index] {
        pen.pixels(pixels);
    } else if pen.look.edges.is_empty() {
        pen.drawing.fill_all(pen.look.color);
    } else {
        pen.areas();
        pen.lines();
        pen.marks();
    }
    pen.drawing
}

/// A square of `colors`, row by row.
pub fn mosaic(across: usize, edge: u32, colors: impl Iterator<Item = Color>) -> Drawing<'static> {
    let mut drawing = Drawing::new(UVec2::splat(edge));
    let line = |index: usize| (index * edge as usize / across) as f32;
    for (index, color) in colors.enumerate() {
        let at = [index % across, index / across];
        let [from, to] = [0, 1].map(|end| Vec2::from(at.map(|at| line(at + end))));
        drawing.rectangle(from, to - from, color);
    }
    drawing
}

struct Pen<'a> {
    drawing: Drawing<'static>,
    edge: f32,
    style: &'a Style<'a>,
    look: &'a Appearance,
}

impl Pen<'_> {
    fn at(&self, point: Vec2) -> Vec2 {
        point * self.edge
    }

    fn image(&mut self, image: &Image) {
        let Some(mut pixmap) = Pixmap::new(image.size as u32, image.size as u32) else {
            return;
        };
        for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(&image.rgba) {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        self.drawing.items.push(Item::Image(pixmap.into()));
    }

    fn pixels(&mut self, pixels: &Pixels) {
        let color = |&set: &bool| if set { self.look.color } else { FLOOR };
        self.drawing = mosaic(pixels.size, self.edge as u32, pixels.set.iter().map(color));
    }

    fn areas(&mut self) {
        let look = self.look;
        let color = |material| self.style.area_color(look, material);
        let corners = [0, 1, 2, 3].map(|corner| look.corner(corner));
        let halves = corners.as_flattened();
        let count = |material: &&usize| halves.iter().filter(|other| other == material).count();
        let base = *halves.iter().max_by_key(count).unwrap_or(&BACKGROUND);
        self.drawing.fill_all(color(base));

        for (index, [before, after]) in corners.into_iter().enumerate() {
            let points = [
                MIDPOINTS[index],
                CORNERS[index],
                MIDPOINTS[(index + 1) % 4],
                CENTRE,
            ];
            let [from, corner, to, centre] = points.map(|point| self.at(point));
            if before != after {
                for (material, end) in [(before, from), (after, to)] {
                    if material != base {
                        self.drawing
                            .fill(polygon(&[end, corner, centre]), color(material));
                    }
                }
            } else if before != base {
                let neighbours = [corners[(index + 3) % 4][1], corners[(index + 1) % 4][0]];
                if neighbours.contains(&before) || self.style.model.rules.shape.layered {
                    self.drawing
                        .rectangle(corner.min(centre), self.at(CENTRE), color(before));
                } else {
                    let mut path = polyline(&[to, corner, from]);
                    arc(&mut path, from, centre, to);
                    self.drawing.fill(path, color(before));
                }
            }
        }
    }

    fn lines(&mut self) {
        let mut materials: Vec<_> = (0..4).filter_map(|side| self.look.line(side)).collect();
        materials.sort_unstable();
        materials.dedup();
        let alone = materials.len() == 1;
        for material in materials {
            let sides = (0..4).filter(|&side| self.look.line(side) == Some(material));
            let ends: Vec<_> = sides.clone().map(|side| self.at(MIDPOINTS[side])).collect();
            let color = self.style.line_color(self.look, material);
            let (centre, width) = (self.at(CENTRE), LINE_WIDTH * self.edge);
            let mut path = polyline(&ends[..1]);
            match ends[..] {
                [from, to] if sides.sum::<usize>() % 2 == 1 => arc(&mut path, from, centre, to),
                _ => {
                    path.line_to(centre.x, centre.y);
                    for end in &ends[1..] {
                        path.line_to(end.x, end.y);
                        path.line_to(centre.x, centre.y);
                    }
                }
            }
            self.drawing.stroke(path, width, color);
            if ends.len() == 1 && alone {
                self.drawing.disc(centre, 0.85 * width, color);
            }
        }
    }

    /// What neither areas nor lines show: a module with no sockets, a way up or down, a badge.
    fn marks(&mut self) {
        let look = self.look;
        let centre = self.at(CENTRE);
        let vertical = [Side::Up, Side::Down].map(|side| look.line(side.index()));
        if let Some(material) = vertical.into_iter().flatten().next() {
            self.drawing.disc(
                centre,
                0.26 * self.edge,
                self.style.line_color(look, material),
            );
            self.drawing.disc(centre, 0.12 * self.edge, FLOOR);
        } else if self.style.stands_alone(look) {
            let corners = CORNERS.map(|corner| self.at(0.22 + 0.56 * corner));
            let color = match self.style.model.rules.look.colored {
                true => FLOOR.mix(look.color, 0.75),
                false => FLOOR.mix(INK, 0.12).mix(look.color, 0.1),
            };
            self.drawing.fill(polygon(&corners), color);
            self.drawing
                .stroke(polygon(&corners), 0.2 * self.edge, color);
        }
        if let Some(color) = look.badge {
            self.drawing.disc(centre, 0.3 * self.edge, PAPER);
            self.drawing.disc(centre, 0.24 * self.edge, color);
        }
    }
}
