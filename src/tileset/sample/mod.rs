//! The `[sample]` table: a grid of names, whose windows become the options.

mod example;
mod image;
mod patterns;
mod points;
mod text;
mod variety;

use std::collections::BTreeMap;

use self::example::{Example, Legend};
use super::color;
use super::draft::{self, Draft, Origin};
use super::error::{Checked, Span, problem, shown, unknown};
use super::file::{LegendTable, SampleTable, is_on};
use super::reading::Reading;
use super::value::{At, TextOrTable};
use crate::diagnostic::Diagnostic;
use crate::model::{Output, Pixels, Tile};

/// The patterns of the sample, for a result that wraps on the axes of `wrap`.
pub fn draft(
    table: &At<SampleTable>,
    wrap: [bool; 3],
    output: Output,
    source: &str,
    reading: &mut Reading,
) -> Checked<Draft> {
    let legend = read_legend(table);
    let (mut example, span) = read_example(table, &legend, source, reading)?;
    let (tiles, colored) = name_cells(&mut example, &legend, span)?;
    let mut draft = patterns::draft(&example, tiles, table, wrap[2], span)?;
    reading.warnings.extend(variety::warning(&draft, span));
    let rules = &mut draft.rules;
    rules.look.colored = colored;
    if output == Output::Pixels {
        for (option, pixels) in rules.options.iter().zip(&mut rules.look.pixels) {
            let set = vec![!rules.tiles[usize::from(option.tile)].empty];
            *pixels = Some(Pixels { size: 1, set });
        }
    }
    Ok(draft)
}

/// Each entry in its long form, with the place of its key.
fn read_legend(table: &SampleTable) -> Legend {
    let entries = table.legend.as_deref().into_iter().flatten();
    let entries = entries.map(|(key, entry)| {
        let keys = match &entry.value {
            TextOrTable::Table(keys) => keys.clone(),
            TextOrTable::Text(name) => LegendTable {
                name: Some(entry.holding(name.clone())),
                ..LegendTable::default()
            },
        };
        let is_hex = table.image.is_some();
        (
            if is_hex {
                key.to_ascii_lowercase()
            } else {
                key.value.clone()
            },
            key.holding(keys),
        )
    });
    entries.collect()
}

fn read_example<'a>(
    table: &'a At<SampleTable>,
    legend: &Legend,
    source: &str,
    reading: &mut Reading,
) -> Checked<(Example, &'a Span)> {
    let (name, read): (_, fn(&_) -> _) = match (&table.text, &table.image, &table.geometry) {
        (Some(rows), None, None) => return Ok((text::read(rows, legend, source)?, &rows.span)),
        (None, Some(name), None) => (name, image::read),
        (None, None, Some(name)) => (name, points::read),
        _ => {
            let help = "give it one of `text`, `image` and `geometry`";
            return Err(problem(
                &table.span,
                "a sample has exactly one source",
                help,
            ));
        }
    };
    let path = reading.locate(&name.value);
    let example = read(path.as_path()).map_err(|cause: String| {
        Diagnostic::error(
            format!("cannot use {}: {cause}", shown(&path)),
            name.span.clone(),
        )
    })?;
    let keys = || example.symbols.iter().map(|symbol| symbol.key.as_str());
    if let Some((key, entry)) = legend
        .iter()
        .find(|(key, _)| !keys().any(|own| own == *key))
    {
        let sort = if table.image.is_some() {
            "colour"
        } else {
            "name"
        };
        return Err(unknown(&entry.span, sort, key, keys()));
    }
    Ok((example, &name.span))
}

/// Renumbers the cells by tile. Also returns whether any colour was given.
fn name_cells(
    example: &mut Example,
    legend: &Legend,
    span: &Span,
) -> Checked<(Vec<(Tile, Origin)>, bool)> {
    let mut symbols_of: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (number, symbol) in example.symbols.iter().enumerate() {
        let name = legend
            .get(&symbol.key)
            .and_then(|entry| entry.name.as_deref());
        symbols_of
            .entry(name.unwrap_or(&symbol.key))
            .or_default()
            .push(number);
    }
    let (mut tiles, mut colored) = (Vec::new(), false);
    let mut tile_of = vec![0; example.symbols.len()];
    for (index, (name, numbers)) in symbols_of.into_iter().enumerate() {
        let symbols = || numbers.iter().map(|&number| &example.symbols[number]);
        let entries = || symbols().filter_map(|symbol| legend.get(&symbol.key));
        let span = entries().next().map_or(span, |entry| &entry.span);
        let (mut tile, mut origin) = draft::tile(name, span, index)?;
        let given = entries()
            .find_map(|entry| entry.color.as_ref())
            .map(color::read)
            .transpose()?;
        if let Some(color) = given.or_else(|| symbols().find_map(|symbol| symbol.color)) {
            (origin.color, colored) = (color, true);
        }
        tile.empty = entries().any(|entry| is_on(&entry.empty));
        tiles.push((tile, origin));
        for number in numbers {
            tile_of[number] = index as u16;
        }
    }
    for cell in &mut example.cells {
        *cell = tile_of[usize::from(*cell)];
    }
    Ok((tiles, colored))
}
