//! Places options on a grid, at a scale that suits its size.

use glam::{UVec2, Vec2, uvec2, vec2};
use tiny_skia::{IntSize, Pixmap};

use super::color::{ALERT, Color, FAINT_INK, FLOOR, PAPER};
use super::drawing::{Drawing, Item, Sprite, polygon};
use super::flat;
use super::layouts::known_option;
use super::render::average_color;
use super::solid::{self, Projection};
use super::style::Style;
use crate::model::{OptionId, Size};

/// Below this many pixels a cell is one colour.
const SMALLEST_TILE: u32 = 4;
/// A view grows past its usual size to give a cell this many pixels.
const CLEAR_TILE: u32 = 12;
const LARGEST_TILE: u32 = 64;
/// More cells than this are not drawn as solids.
const MOST_SOLIDS: usize = 1 << 18;
const MOST_LAYERS: u32 = 64;
const LAYER_GAP: u32 = 12;

/// How long the longer side of a view should be, in pixels.
#[derive(Clone, Copy)]
pub struct Room {
    usual: u32,
    most: u32,
}

impl Room {
    /// The `usual` length, and the `most` that a view of many cells may grow to.
    pub fn new(usual: u32, most: u32) -> Self {
        Self { usual, most }
    }
}

/// What a cell shows.
#[derive(Clone, Copy)]
pub enum Content {
    Outside,
    Undecided,
    TileOption(usize),
}

/// Draws any number of layouts of one model, sharing the options' pictures.
pub struct View<'a> {
    style: &'a Style<'a>,
    scale: Scale,
    /// For each option, and last for an undecided cell or the ground.
    sprites: Vec<Sprite>,
    /// The average colour of each sprite, at the smallest scale.
    colors: Vec<Color>,
}

#[derive(Clone, Copy)]
enum Scale {
    Solids(Projection),
    /// Pixels along a cell's edge.
    Tiles(u32),
    /// A colour for every `stride`th cell, `zoom` pixels across.
    Dots {
        stride: u32,
        zoom: u32,
    },
}

impl<'a> View<'a> {
    /// An isometric view in 3D, unless the grid is too large for one.
    pub fn new(style: &'a Style, room: Room) -> Self {
        let model = style.model;
        let size = model.settings.size;
        let longest = |step| {
            Projection::new(model, step)
                .extent(size.axes())
                .max_element()
        };
        let fitting = |most, room| (1..=most).rev().find(|&step| longest(step) <= room);
        let step = fitting(LARGEST_TILE / 2, room.usual).max(fitting(CLEAR_TILE / 3, room.most));
        match step.filter(|_| model.rules.shape.layered && size.cells() <= MOST_SOLIDS) {
            Some(step) => {
                let projection = Projection::new(model, step);
                let draw = |option| solid::option(style, option, projection);
                Self::with(
                    style,
                    Scale::Solids(projection),
                    draw,
                    solid::ground(style, projection),
                )
            }
            None => Self::flat(style, room),
        }
    }

    /// A view from above, with a panel for each layer, in which no cell hides another.
    pub fn flat(style: &'a Style, room: Room) -> Self {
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
        Self::with(
            style,
            scale,
            |option| flat::option(style, option, edge),
            undecided,
        )
    }

    fn with(
        style: &'a Style,
        scale: Scale,
        draw: impl Fn(usize) -> Drawing<'static>,
        last: Drawing<'static>,
    ) -> Self {
        let rules = &style.model.rules;
        let title = |option: usize| match rules.sample() {
            Some(_) => rules.tile_of(option as OptionId).name.clone(),
            None => rules.option_label(option as OptionId),
        };
        let options =
            (0..rules.options.len()).map(|option| Sprite::new(draw(option), &title(option)));
        let sprites: Vec<_> = options.chain([Sprite::new(last, "")]).collect();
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

    pub fn is_isometric(&self) -> bool {
        matches!(self.scale, Scale::Solids(_))
    }

    /// A whole layout, with a ring round each cell of `marked` unless the view is isometric.
    pub fn layout(&self, options: &[OptionId], marked: &[usize]) -> Drawing<'_> {
        let option = |cell| known_option(self.style.model, options, cell);
        self.draw(
            &|cell| option(cell).map_or(Content::Outside, Content::TileOption),
            marked,
        )
    }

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
                Scale::Solids(_) => unreachable!("solids are not drawn by layer"),
            };
            let marked = marked.iter().map(|&cell| size.coordinates(cell));
            with_marks(drawing, marked.filter(|at| at[1] == y), cell_edge)
        };
        match self.scale {
            Scale::Solids(projection) => self.solids(content, projection),
            _ if !self.style.model.rules.shape.layered => layer(0),
            _ => {
                let count = size.y.min(MOST_LAYERS);
                let panels = (0..count).map(|index| index * size.y / count).map(|y| {
                    let layer = layer(y);
                    let label = format!("y = {y}");
                    match layer.size.x {
                        ..48 => layer,
                        _ => Drawing::label(&label, 12, FAINT_INK, usize::MAX).above(2, layer),
                    }
                });
                Drawing::table(
                    panels.collect(),
                    layer_columns(count) as usize,
                    UVec2::splat(LAYER_GAP),
                )
            }
        }
    }

    fn sprite_number(&self, content: Content) -> Option<usize> {
        match content {
            Content::Outside => None,
            Content::Undecided => Some(self.sprites.len() - 1),
            Content::TileOption(option) => Some(option),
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

    fn solids(&self, content: &dyn Fn(usize) -> Content, projection: Projection) -> Drawing<'_> {
        let size = self.style.model.settings.size;
        let Projection { step, storey } = projection;
        let place = |cell, sprite: usize| {
            let [x, y, z] = size.coordinates(cell);
            let at = uvec2(
                2 * step * (size.z - 1 + x - z),
                step * (x + z) + storey * (size.y - 1 - y),
            );
            Item::Sprite(at, &self.sprites[sprite])
        };
        let bottom = 0..(size.x * size.z) as usize;
        let ground = bottom.filter(|&cell| !matches!(content(cell), Content::Outside));
        let ground = ground.map(|cell| place(cell, self.sprites.len() - 1));
        // Cells are numbered from back to front.
        let solids = (0..size.cells()).filter_map(|cell| match content(cell) {
            Content::TileOption(option) if !self.style.looks[option].blank => {
                Some(place(cell, option))
            }
            _ => None,
        });
        Drawing {
            size: projection.extent(size.axes()),
            items: ground.chain(solids).collect(),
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
