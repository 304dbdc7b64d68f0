//! Places the flat pictures of options on a grid, at a scale that suits its size.

use glam::{UVec2, Vec2, uvec2, vec2};
use tiny_skia::{IntSize, Pixmap};

use super::color::{ALERT, Color, FAINT_INK, FLOOR, PAPER};
use super::drawing::{Drawing, Item, Sprite, polygon};
use super::flat;
use super::layouts::Content;
use super::render::average_color;
use super::room::Room;
use super::style::Style;
use crate::model::{OptionId, Size};

/// Below this many pixels a cell is one colour.
const SMALLEST_TILE: u32 = 4;
/// A view grows past its usual size to give a cell this many pixels.
const CLEAR_TILE: u32 = 12;
const LARGEST_TILE: u32 = 64;
const MOST_LAYERS: u32 = 64;
const LAYER_GAP: u32 = 12;

/// A view from above, with a panel for each layer, in which no cell hides another.
pub struct Plan<'a> {
    style: &'a Style<'a>,
    scale: Scale,
    /// For each option, and last for an undecided cell.
    sprites: Vec<Sprite>,
    /// The average colour of each sprite, at the smallest scale.
    colors: Vec<Color>,
}

#[derive(Clone, Copy)]
enum Scale {
    /// Pixels along a cell's edge.
    Tiles(u32),
    /// A colour for every `stride`th cell, `zoom` pixels across.
    Dots { stride: u32, zoom: u32 },
}

impl<'a> Plan<'a> {
    pub fn new(style: &'a Style, room: Room) -> Self {
        let Size { x, y, z } = style.model.settings.size;
        let layers = y.min(MOST_LAYERS);
        let columns = layer_columns(layers);
        let cells = (x * columns).max(z * layers.div_ceil(columns));
        let edge = (room.usual / cells).max(CLEAR_TILE.min(room.most / cells));
        let (scale, edge) = match snap(style, edge.min(LARGEST_TILE)) {
            edge @ SMALLEST_TILE.. => (Scale::Tiles(edge), edge),
            zoom => {
                let (stride, zoom) = (cells.div_ceil(room.most), zoom.max(1));
                (Scale::Dots { stride, zoom }, CLEAR_TILE)
            }
        };
        let mut undecided = Drawing::new(UVec2::splat(edge));
        undecided.fill_all(FLOOR.mix(PAPER, 0.6));
        undecided.disc(
            Vec2::splat(edge as f32 / 2.0),
            edge as f32 * 0.07,
            FLOOR.mix(FAINT_INK, 0.3),
        );
        let rules = &style.model.rules;
        let title = |option: usize| match rules.sample() {
            Some(_) => rules.tile_of(option as OptionId).name.clone(),
            None => rules.option_label(option as OptionId),
        };
        let options = (0..rules.options.len())
            .map(|option| Sprite::new(flat::option(style, option, edge), &title(option)));
        let sprites: Vec<_> = options.chain([Sprite::new(undecided, "")]).collect();
        let colors = match scale {
            Scale::Dots { .. } => sprites.iter().map(average_color).collect(),
            _ => Vec::new(),
        };
        Self {
            style,
            scale,
            sprites,
            colors,
        }
    }

    /// With a ring round each cell of `marked`.
    pub fn draw(&self, content: &dyn Fn(usize) -> Content, marked: &[usize]) -> Drawing<'_> {
        let size = self.style.model.settings.size;
        let layer = |y| {
            let content = |x, z| content(size.cell([x, y, z]));
            let (drawing, cell_edge) = match self.scale {
                Scale::Dots { stride, zoom } => (
                    self.dots(content, stride, zoom),
                    zoom as f32 / stride as f32,
                ),
                Scale::Tiles(edge) => (self.options(content, edge), edge as f32),
            };
            let marked = marked.iter().map(|&cell| size.coordinates(cell));
            with_marks(drawing, marked.filter(|at| at[1] == y), cell_edge)
        };
        if !self.style.model.rules.shape.layered {
            return layer(0);
        }
        let count = size.y.min(MOST_LAYERS);
        let panels = (0..count).map(|index| index * size.y / count).map(|y| {
            let layer = layer(y);
            let label = format!("y = {y}");
            match layer.size.x {
                ..48 => layer,
                _ => Drawing::label(&label, 12, FAINT_INK, usize::MAX).above(2, layer),
            }
        });
        let columns = layer_columns(count) as usize;
        Drawing::table(panels.collect(), columns, UVec2::splat(LAYER_GAP))
    }

    fn sprite_number(&self, content: Content) -> Option<usize> {
        match content {
            Content::Outside => None,
            Content::Undecided => Some(self.sprites.len() - 1),
            Content::TileOption(option, _) => Some(option),
        }
    }

    fn options(&self, content: impl Fn(u32, u32) -> Content, edge: u32) -> Drawing<'_> {
        let size = self.style.model.settings.size;
        let row = |z| {
            let cell = |x| {
                let sprite = &self.sprites[self.sprite_number(content(x, z))?];
                Some(Item::Sprite(uvec2(x * edge, 0), sprite))
            };
            Drawing {
                size: uvec2(size.x, 1) * edge,
                items: (0..size.x).filter_map(cell).collect(),
            }
        };
        Drawing::table((0..size.z).map(row).collect(), 1, UVec2::ZERO)
    }

    fn dots(&self, content: impl Fn(u32, u32) -> Content, stride: u32, zoom: u32) -> Drawing<'_> {
        let size = self.style.model.settings.size;
        let [width, height] = [size.x, size.z].map(|cells| cells.div_ceil(stride));
        let mut pixels = Vec::with_capacity(4 * (width * height) as usize);
        for (x, z) in (0..height).flat_map(|z| (0..width).map(move |x| (x, z))) {
            let sprite = self.sprite_number(content(x * stride, z * stride));
            pixels.extend(sprite.map_or(PAPER, |sprite| self.colors[sprite]).opaque());
        }
        let image = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(pixels, size));
        Drawing {
            size: uvec2(width, height) * zoom,
            items: Vec::from_iter(image.map(|image| Item::Image(image.into()))),
        }
    }
}

fn layer_columns(layers: u32) -> u32 {
    f64::from(layers).sqrt().ceil() as u32
}

/// The largest edge up to `edge` at which an option's own pixels all come out the same size.
pub fn snap(style: &Style, edge: u32) -> u32 {
    let look = &style.model.rules.look;
    let own = look
        .images
        .iter()
        .zip(&look.pixels)
        .find_map(|(image, pixels)| {
            let image = image.as_ref().map(|image| image.size);
            image.or(pixels.as_ref().map(|pixels| pixels.size))
        });
    // An even edge puts the middle of an option between pixels.
    let unit = own.map_or(2, |own| own.max(1) as u32);
    if edge >= unit.max(SMALLEST_TILE) {
        edge / unit * unit
    } else {
        edge
    }
}

/// Rings the cells at `marked`. Rings stay large enough to see, so tiny cells share one.
fn with_marks<'a>(
    layer: Drawing<'a>,
    marked: impl Iterator<Item = [u32; 3]>,
    cell_edge: f32,
) -> Drawing<'a> {
    let edge = cell_edge * (CLEAR_TILE as f32 / cell_edge).ceil();
    let slot = |cell: u32| ((cell as f32 + 0.5) * cell_edge / edge) as u32;
    let slots: std::collections::BTreeSet<_> = marked.map(|[x, _, z]| [x, z].map(slot)).collect();
    let mut drawing = Drawing::table(vec![layer], 1, UVec2::ZERO);
    let width = (edge / 12.0).max(2.0);
    for slot in slots {
        let near = UVec2::from(slot).as_vec2() * edge + width / 2.0;
        let far = (near + edge - width).min(drawing.size.as_vec2() - width / 2.0);
        let ring = polygon(&[near, vec2(far.x, near.y), far, vec2(near.x, far.y)]);
        drawing.stroke(ring, width, ALERT);
    }
    drawing
}
