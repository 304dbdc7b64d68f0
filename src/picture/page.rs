//! Each kind of picture: views with their titles and legends.

use std::ops::Range;

use glam::{UVec2, uvec2};
use rayon::prelude::*;

use super::color::{ALERT, CARD, FAINT_INK, FLOOR, INK};
use super::drawing::Drawing;
use super::format::PictureFormat;
use super::layouts::{Content, SideBySide};
use super::plan::Plan;
use super::room::Room;
use super::style::Style;
use super::view::View;
use super::{flat, render, solid, standin};
use crate::model::{Failure, Layout, Model, Tile};

/// The most seeds on a contact sheet.
pub const MAX_SHEET_SEEDS: usize = 1024;

const MARGIN: u32 = 24;
const MOST_FRAMES: usize = 64;
/// A set with more tiles than this gets no legend.
const MOST_LEGEND_TILES: usize = 32;

/// Draws a solved layout. As a GIF it is an animation of the collapse.
pub fn layout(model: &Model, layout: &Layout, format: PictureFormat) -> Vec<u8> {
    if format == PictureFormat::Gif {
        return animation(model, layout);
    }
    let style = Style::of(model);
    let view = View::new(&style, Room::new(1200, 2048).fine());
    let mut drawing = view.layout(model, layout);
    drawing.trim_top();
    let legend = legend(&style, view.is_solid());
    render::still(&captioned(model, drawing, &legend), format)
}

/// A GIF in which cells appear in the order in which they were settled.
pub fn animation(model: &Model, layout: &Layout) -> Vec<u8> {
    let style = Style::of(model);
    let view = View::new(&style, Room::new(640, 800));
    let step = |cell: usize| layout.steps.get(cell).copied().unwrap_or(0);
    // Recovery leaves gaps in the steps, so frames share out a sample of the cells instead.
    let cells = layout.options.len();
    let mut steps: Vec<_> = (0..cells).step_by(cells / 4096 + 1).map(step).collect();
    steps.sort_unstable();
    let quantiles = steps
        .iter()
        .step_by(steps.len().div_ceil(MOST_FRAMES - 2).max(1));
    let mut limits: Vec<_> = [0]
        .into_iter()
        .chain(quantiles.copied())
        .chain([u32::MAX])
        .collect();
    limits.dedup();
    let legend = legend(&style, view.is_solid());
    render::animation(limits.len(), |frame| {
        let content = |cell| match Content::of(model, &layout.options, &layout.poses, cell) {
            Content::TileOption(..) if step(cell) >= limits[frame] => Content::Undecided,
            content => content,
        };
        captioned(model, view.draw(&content), &legend)
    })
}

/// A contact sheet, and what is on it.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The picture file.
    pub bytes: Vec<u8>,
    /// How many seeds it shows.
    pub seeds: usize,
    /// How many of them have a layout.
    pub solved: usize,
}

/// Draws the first 1,024 of `seeds`, each with its number. `solve` is called for them
/// in parallel, and no layout is kept once it is drawn.
pub fn contact_sheet(
    model: &Model,
    seeds: Range<u32>,
    solve: impl Fn(u32) -> Result<Layout, Failure> + Sync,
    format: PictureFormat,
) -> Sheet {
    let count = seeds.len().min(MAX_SHEET_SEEDS);
    let columns = sheet_columns(count);
    let side = (2000 / columns as u32).clamp(96, 480);
    let style = Style::of(model);
    let view = View::new(&style, Room::new(side, side));
    let font = (side / 20).clamp(11, 16);
    let panel = |seed| {
        let (drawing, color, solved) = match solve(seed) {
            Ok(layout) => (on_card(&view, view.layout(model, &layout)), INK, true),
            Err(failure) => (
                failed(view.draw(&|_| Content::Outside).size, &failure, font),
                ALERT,
                false,
            ),
        };
        let label = Drawing::label(&format!("seed {seed}"), font, color, usize::MAX);
        (label.above(4, drawing), solved)
    };
    let (panels, solved): (Vec<_>, Vec<_>) =
        seeds.clone().into_par_iter().take(count).map(panel).unzip();
    let mut caption = model.size_label();
    if count < seeds.len() {
        caption += &format!(", the first {count} of {} seeds", seeds.len());
    }
    let table = Drawing::table(panels, columns, uvec2(font + 4, font));
    Sheet {
        bytes: render::still(
            &page(table, &caption, &legend(&style, view.is_solid())),
            format,
        ),
        seeds: count,
        solved: solved.into_iter().filter(|&solved| solved).count(),
    }
}

/// Somewhat wider than tall, and with a full last row where that is near.
fn sheet_columns(count: usize) -> usize {
    let square = (count as f64).sqrt().ceil().max(1.0) as usize;
    let mut near = square..=square * 3 / 2;
    near.find(|&columns| count.is_multiple_of(columns))
        .unwrap_or(square)
}

/// A solid view needs an outline, to show which label is its own.
fn on_card<'a>(view: &View, drawing: Drawing<'a>) -> Drawing<'a> {
    let mut card = Drawing::new(drawing.size);
    if view.is_solid() {
        card.fill_all(CARD);
    }
    card.place(UVec2::ZERO, drawing);
    card
}

fn failed(size: UVec2, failure: &Failure, font: u32) -> Drawing<'static> {
    let mut panel = Drawing::new(size);
    panel.fill_all(FLOOR.mix(ALERT, 0.08));
    let label = Drawing::label(&failure.kind.to_string(), font, ALERT, usize::MAX);
    panel.place(size.saturating_sub(label.size) / 2, label);
    panel
}

/// Draws two layouts side by side with the marked cells ringed, in 3D layer by layer.
pub fn comparison(model: &Model, comparison: &SideBySide, format: PictureFormat) -> Vec<u8> {
    let style = Style::of(model);
    let plan = Plan::new(&style, Room::new(720, 1536));
    let half = |side: usize| {
        let title = Drawing::label(comparison.titles[side], 18, INK, 48);
        let content = |cell| Content::of(model, comparison.options[side], &[], cell);
        title.above(6, plan.draw(&content, comparison.marked))
    };
    let halves = Drawing::table(vec![half(0), half(1)], 2, uvec2(32, 0));
    let caption = match comparison.marked.len() {
        1 => format!("{}, 1 cell marked", model.size_label()),
        count => format!("{}, {count} cells marked", model.size_label()),
    };
    render::still(&page(halves, &caption, &legend(&style, false)), format)
}

fn captioned<'a>(model: &Model, drawing: Drawing<'a>, legend: &[Drawing<'static>]) -> Drawing<'a> {
    let caption = format!("seed {}, {}", model.settings.seed, model.size_label());
    page(drawing, &caption, legend)
}

fn page<'a>(body: Drawing<'a>, caption: &str, legend: &[Drawing<'static>]) -> Drawing<'a> {
    let legend = in_rows(legend, body.size.x.max(480));
    let caption = Drawing::label(caption, 14, INK, usize::MAX);
    with_margin(body.above(16, caption).above(10, legend))
}

pub fn with_margin(drawing: Drawing) -> Drawing {
    let mut page = Drawing::new(drawing.size + 2 * MARGIN);
    page.place(UVec2::splat(MARGIN), drawing);
    page
}

/// An option of each tile, with its name.
fn legend(style: &Style, is_solid: bool) -> Vec<Drawing<'static>> {
    let rules = &style.model.rules;
    if rules.tiles.len() > MOST_LEGEND_TILES {
        return Vec::new();
    }
    let modules = is_solid.then(|| standin::of_style(style));
    let entry = |(index, tile): (usize, &Tile)| {
        let mut options = (0..rules.options.len())
            .filter(|&option| usize::from(rules.options[option].tile) == index);
        let picture = match &modules {
            Some(modules) => {
                // A wall shows its outside when the east and south are open air.
                let is_hidden =
                    |&option: &usize| [1, 2].map(|corner| style.looks[option].is_solid(corner));
                let pose = rules.options[options.min_by_key(is_hidden)?].pose();
                solid::portrait(style.model, modules[index].as_ref()?, pose, 44)
            }
            None => flat::option(style, options.next()?, 24),
        };
        let [right, height] = picture.size.to_array();
        let mut entry = Drawing::table(vec![picture], 1, UVec2::ZERO);
        let name = Drawing::label(&tile.name, 13, FAINT_INK, 24);
        entry.place(uvec2(right + 7, height / 2 - 9), name);
        Some(entry)
    };
    rules.tiles.iter().enumerate().filter_map(entry).collect()
}

/// In rows of at most `width` pixels.
fn in_rows(entries: &[Drawing<'static>], width: u32) -> Drawing<'static> {
    let (mut rows, mut at) = (Drawing::default(), UVec2::ZERO);
    for entry in entries {
        if at.x + entry.size.x > width {
            at = uvec2(0, at.y + entry.size.y + 8);
        }
        rows.place(at, entry.clone());
        at.x += entry.size.x + 20;
    }
    rows
}
