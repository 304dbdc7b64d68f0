//! The picture of a tile set: a card for each option.

use glam::{UVec2, uvec2};
use rayon::prelude::*;

use super::color::{CARD, FAINT_INK, INK};
use super::drawing::{CHARACTER_WIDTH, Drawing};
use super::format::PictureFormat;
use super::page::with_margin;
use super::plan::snap;
use super::style::Style;
use super::{flat, render, solid};
use crate::model::{Model, OptionId, Pose, Side};

/// A set with more options than this is drawn small, without its sockets.
const MOST_DETAILED_OPTIONS: usize = 512;

/// Draws every option with its number, name and sockets, or every pattern of a sample. A set with
/// meshes has a card for each tile instead, with its module from above and from two corners.
pub fn options(model: &Model, format: PictureFormat) -> Vec<u8> {
    let style = Style::of(model);
    let rules = &model.rules;
    if style.has_meshes() && rules.sample().is_none() {
        let mut firsts: Vec<_> = (0..rules.options.len()).collect();
        firsts.dedup_by_key(|option| rules.options[*option].tile);
        let cards: Vec<_> = firsts
            .par_iter()
            .map(|&option| module_card(&style, option, firsts.len()))
            .collect();
        let caption =
            "tiles: from above with north at the top, from the south-east, and from the north-west";
        return sheet(cards, 1, caption, format);
    }
    let count = rules
        .sample()
        .map_or(rules.options.len(), |sample| sample.patterns.len());
    let detailed = count <= MOST_DETAILED_OPTIONS;
    let cards: Vec<_> = (0..count)
        .map(|option| card(&style, option, detailed))
        .collect();
    let caption = match rules.sample() {
        Some(_) => "patterns, north at the top",
        None => "options, north at the top",
    };
    // Rows of a multiple of four keep a tile's turns together more often.
    sheet(cards, 4, caption, format)
}

/// The cards in rows of a `multiple`, above their number and `caption`.
fn sheet(cards: Vec<Drawing>, multiple: usize, caption: &str, format: PictureFormat) -> Vec<u8> {
    let (count, room) = (cards.len(), Drawing::largest(&cards).as_vec2());
    let columns = (1.5 * count as f32 * room.y / room.x).sqrt() as usize;
    let columns = columns.max(1).next_multiple_of(multiple);
    let table = Drawing::table(cards, columns, UVec2::splat(20));
    let caption = Drawing::label(&format!("{count} {caption}"), 14, FAINT_INK, usize::MAX);
    render::still(&with_margin(table.above(20, caption)), format)
}

/// One of `count` cards.
fn module_card(style: &Style, option: usize, count: usize) -> Drawing<'static> {
    let rules = &style.model.rules;
    let mut card = card(style, option, count <= MOST_DETAILED_OPTIONS);
    let option = &rules.options[option];
    if let Some(mesh) = (rules.look.module(option.tile)).filter(|_| count <= MOST_DETAILED_OPTIONS)
    {
        let own = option.pose();
        let behind = Pose {
            turn: (own.turn + 2) % 4,
            ..own
        };
        let views = [own, behind].map(|pose| solid::portrait(style.model, mesh, pose, 116));
        let views = Drawing::table(views.into(), 2, uvec2(6, 0));
        card.place(uvec2(card.size.x + 6, 21), views);
    }
    card
}

fn card(style: &Style, option: usize, detailed: bool) -> Drawing<'static> {
    let rules = &style.model.rules;
    let (edge, font, most) = if detailed { (72, 13, 22) } else { (32, 9, 12) };
    if let Some(sample) = rules.sample() {
        let color = |&tile: &u16| style.tile_colors[usize::from(tile)];
        let pattern = flat::mosaic(sample.n, edge, sample.patterns[option].iter().map(color));
        return Drawing::label(&option.to_string(), font, INK, most).above(4, pattern);
    }
    let title = format!("{option} {}", rules.option_label(option as OptionId));
    let title = Drawing::label(
        &title,
        font,
        INK,
        if style.has_meshes() { 2 * most } else { most },
    );
    let picture = flat::option(style, option, snap(style, edge));
    let sockets = &rules.options[option].sockets;
    if sockets.is_empty() || !detailed {
        return title.above(4, picture);
    }

    let longest = rules.options.iter().flat_map(|option| &option.sockets[..4]);
    let longest = longest
        .map(|name| console::measure_text_width(name))
        .max()
        .unwrap_or(0)
        .min(16);
    let beside = (longest as f32 * 11.0 * CHARACTER_WIDTH) as u32 + 12;
    let edge = picture.size.x;
    let mut card = Drawing::new(uvec2(edge + 2 * beside, edge + 44));
    card.fill_all(CARD);
    card.place(uvec2(beside, 22), picture);
    for (side, socket) in sockets.iter().enumerate().take(4) {
        let label = Drawing::label(socket, 11, FAINT_INK, 16);
        let centred = (2 * beside + edge).saturating_sub(label.size.x) / 2;
        let middle = 15 + edge / 2;
        let west = (beside - 5).saturating_sub(label.size.x);
        let places = [
            [centred, 4],
            [beside + edge + 5, middle],
            [centred, edge + 25],
            [west, middle],
        ];
        card.place(places[side].into(), label);
    }
    let mut card = title.above(4, card);
    for (side, socket) in Side::ALL.iter().zip(sockets).skip(4) {
        let text = format!("{:<5}{socket}", side.name());
        card = card.above(2, Drawing::label(&text, 11, FAINT_INK, 26));
    }
    card
}
