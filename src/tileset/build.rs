//! From a parsed TOML [`File`] to a [`Model`]: the keys that tiles and samples have in common.

use std::sync::Arc;

use super::draft::{Draft, find_tile};
use super::error::{Checked, Span, problem, quote};
use super::file::{File, Key, Method, PinTable, chosen};
use super::reading::Reading;
use super::tiles::{self, Entry};
use super::value::{At, Whole};
use super::{attributes, modules, sample, socket_rules};
use crate::diagnostic::Diagnostic;
use crate::model::{CELL_RANGE, Model, Order, Output, Pin, Pinned, Plane, Poses, Rules, Ties};

const DEFAULT_SIDE: u32 = 16;

pub fn model(file: &File, source: &str, reading: &mut Reading) -> Checked<Model> {
    let entries = file
        .tiles
        .as_ref()
        .map(tiles::entries)
        .transpose()?
        .unwrap_or_default();
    check_keys_apply(file, &entries)?;
    let wrap = read_wrap(file, tiles::sides(file, &entries).len() == 6)?;
    let mut draft = match (&file.tiles, &file.sample) {
        (Some(_), None) => socket_rules::draft(file, &entries, source)?,
        (None, Some(table)) => sample::draft(table, wrap, chosen(&file.output), source, reading)?,
        (Some(_), Some(table)) => {
            return Err(problem(
                &table.span,
                "a set has `[tiles]` or `[sample]`, not both",
                "remove one of them",
            ));
        }
        (None, None) => {
            let help = "add `[tiles]` or `[sample]`; `wfcvex init` writes a file to start from";
            return Err(problem(&(0..0), "there are no tiles", help));
        }
    };
    let Draft {
        rules, collapse, ..
    } = &mut draft;
    rules.wrap = wrap;
    rules.generator = chosen(&file.rng);
    rules.look.output = chosen(&file.output);
    rules.look.plane = chosen(&file.plane);
    rules.look.attributes = attributes::read(&file.attrs, &entries, &rules.tiles)?;
    rules.look.modules = modules::read(file, &entries, &rules.tiles, reading)?;
    rules.controls.input = file.input.as_deref() != Some(&false);
    if let Some(sliders) = &file.sliders {
        rules.controls.sliders = sliders.iter().map(|word| word.value).collect();
    }
    collapse.order = chosen(&file.order);
    collapse.ties = match collapse.order {
        Order::Scanline => Ties::First,
        _ => chosen(&file.ties),
    };
    for pin in file.pins.as_deref().into_iter().flatten() {
        collapse
            .pins
            .push(read_pin(pin, rules, file.sample.is_some())?);
    }
    (collapse.pins).sort_by_key(|pin| (pin.at, pin.pinned.tile, pin.pinned.poses.0));
    draft.is_scatter = chosen(&file.method) == Method::Scatter;
    let mut model = draft.finish(DEFAULT_SIDE)?;
    read_settings(file, &mut model)?;
    model.written = Arc::new(model.settings.clone());
    check_sliders_apply(file, &model)?;
    Ok(model)
}

fn check_sliders_apply(file: &File, model: &Model) -> Checked {
    let channels = model.channels();
    let has_channel = |slider| (channels.iter()).any(|channel| channel.setting.slider() == slider);
    let mut words = file.sliders.as_deref().into_iter().flatten();
    match words.find(|word| !has_channel(word.value)) {
        Some(word) => Err(problem(
            &word.span,
            "this set has no such setting to move",
            "remove it from `sliders`",
        )),
        None => Ok(()),
    }
}

/// A key that would have no effect is refused, so that nobody relies on it.
fn check_keys_apply(file: &File, entries: &[Entry<'_>]) -> Checked {
    let is_scatter = chosen(&file.method) == Method::Scatter;
    let layered = tiles::sides(file, entries).len() == 6;
    let output = chosen(&file.output);
    let on_tiles = |key: fn(&Entry<'_>) -> Option<Span>| entries.iter().find_map(key);
    let layers = ("`layers`", on_tiles(|tile| place(&tile.keys.layers)));
    let scatter = (
        "`method = \"scatter\"`",
        place(&file.method).filter(|_| is_scatter),
    );
    let socket_rules = [
        ("`border`", place(&file.border)),
        ("`connect`", place(&file.connect)),
        ("`never`", place(&file.never)),
        ("`meets`", place(&file.meets)),
        ("`min_sockets`", place(&file.min_sockets)),
    ];
    if file.sample.is_some() {
        let is_network = matches!(output, Output::Arms | Output::Curves);
        let network = ("this output", place(&file.output).filter(|_| is_network));
        let three_numbers = ("a 3D size", place(&file.size).filter(|_| layered));
        let keys = socket_rules
            .iter()
            .chain([&scatter, &network, &three_numbers]);
        refuse(
            keys,
            "a sample",
            "a sample is 2D and has no sockets: its windows are its rules",
        )?;
    }
    if is_scatter {
        let others = [
            ("`pins`", place(&file.pins)),
            ("`order`", place(&file.order)),
            ("`ties`", place(&file.ties)),
            ("`budget`", place(&file.budget)),
            ("`weight`", on_tiles(|tile| place(&tile.keys.weight))),
            ("`count`", on_tiles(|tile| place(&tile.keys.count))),
            ("`spin`", on_tiles(|tile| place(&tile.keys.spin))),
        ];
        let help = "scatter heeds only which sides are open: remove this, or the `method`";
        refuse(socket_rules.iter().chain(&others), scatter.0, help)?;
    } else {
        let placements = ("`placements`", place(&file.placements));
        refuse(
            [&placements],
            "`method = \"collapse\"`",
            "it belongs to `method = \"scatter\"`",
        )?;
    }
    if chosen(&file.order) == Order::Scanline {
        let is_random = chosen(&file.ties) == Ties::Random;
        let random = (
            "`ties = \"random\"`",
            place(&file.ties).filter(|_| is_random),
        );
        refuse(
            [&random],
            "`order = \"scanline\"`",
            "that order always takes the first cell: remove one of them",
        )?;
    }
    if layered {
        let is_upright = chosen(&file.plane) == Plane::Xy;
        let upright = (
            "`plane = \"xy\"`",
            place(&file.plane).filter(|_| is_upright),
        );
        let pixels = (
            "`output = \"pixels\"`",
            place(&file.output).filter(|_| output == Output::Pixels),
        );
        let help = "a size of three numbers, or a tile with six sockets, makes a set 3D";
        refuse([&scatter, &upright, &pixels], "a 3D set", help)
    } else {
        refuse(
            [&layers],
            "a 2D set",
            "give the tiles six sockets to make it 3D",
        )
    }
}

fn place<T>(key: &Key<T>) -> Option<Span> {
    key.as_ref().map(|key| key.span.clone())
}

fn refuse<'a>(
    keys: impl IntoIterator<Item = &'a (&'static str, Option<Span>)>,
    context: &str,
    help: &str,
) -> Checked {
    match keys
        .into_iter()
        .find_map(|(key, span)| Some((key, span.as_ref()?)))
    {
        Some((key, span)) => Err(problem(
            span,
            format!("{key} does not work with {context}"),
            help,
        )),
        None => Ok(()),
    }
}

fn read_wrap(file: &File, layered: bool) -> Checked<[bool; 3]> {
    let mut wrap = [false; 3];
    let Some(axes) = &file.wrap else {
        return Ok(wrap);
    };
    let is_upright = chosen(&file.plane) == Plane::Xy;
    for letter in axes.trim().chars() {
        let axis = match letter.to_ascii_lowercase() {
            'x' => 0,
            'y' if layered => 1,
            // The rows of an upright grid run along Y, so either letter names them.
            'y' if is_upright => 2,
            'z' => 2,
            _ => {
                let all = if layered { "xyz" } else { "xz" };
                let message = format!("the grid has no axis {}", quote(&letter.to_string()));
                return Err(problem(
                    &axes.span,
                    message,
                    format!("write `\"{all}\"`, or some of those letters"),
                ));
            }
        };
        wrap[axis] = true;
    }
    Ok(wrap)
}

fn read_pin(pin: &PinTable, rules: &Rules, is_sample: bool) -> Checked<Pin> {
    let at = match (pin.at.as_slice(), rules.shape.layered) {
        ([x, z], false) => [x.0, 0, z.0],
        ([x, y, z], true) => [x.0, y.0, z.0],
        (_, layered) => {
            let shape = if layered { "[x, y, z]" } else { "[x, z]" };
            return Err(Diagnostic::error(
                format!("a cell of this set is `{shape}`"),
                pin.at.span.clone(),
            ));
        }
    };
    let pinned = Pinned {
        tile: find_tile(rules, &pin.tile)?,
        poses: Poses::matching(
            pin.turn.as_deref().map(|turn| turn.0 as u8),
            pin.mirrored.as_deref().copied(),
        ),
    };
    if let Some(span) = place(&pin.turn).or(place(&pin.mirrored)) {
        if is_sample {
            return Err(problem(
                &span,
                "the tiles of a sample do not turn",
                "pin it by name alone",
            ));
        }
        if !rules.options.iter().any(|option| pinned.admits(option)) {
            let message = format!("{} cannot stand this way", quote(&pin.tile));
            return Err(problem(
                &span,
                message,
                "allow it with the tile's `rotate` or `mirror`",
            ));
        }
    }
    Ok(Pin { at, pinned })
}

fn read_settings(file: &File, model: &mut Model) -> Checked {
    if let Some(size) = &file.size {
        let numbers: Vec<u32> = size.as_slice().iter().map(|side| side.0 as u32).collect();
        (model.set_size(&numbers))
            .map_err(|error| Diagnostic::error(error.to_string(), size.span.clone()))?;
    }
    let settings = &mut model.settings;
    if let Some(cell) = &file.cell {
        settings.cell = read_cell(&cell.holding(cell.as_slice()))?;
    }
    if let Some(placements) = &file.placements {
        settings.placements = tiles::range(placements)?.map(i32::unsigned_abs);
    }
    replace(&mut settings.seed, &file.seed);
    replace(&mut settings.budget, &file.budget);
    replace(&mut settings.min_sockets, &file.min_sockets);
    match &file.min_sockets {
        Some(least) if least.0 as usize > model.rules.sides().len() => Err(Diagnostic::error(
            "a 2D tile has only 4 sides",
            least.span.clone(),
        )),
        _ => Ok(()),
    }
}

fn replace<const MIN: i32, const MAX: i32>(setting: &mut u32, key: &Key<Whole<MIN, MAX>>) {
    *setting = key.as_deref().map_or(*setting, |number| number.0 as u32);
}

fn read_cell(cell: &At<&[f64]>) -> Checked<[f32; 3]> {
    let [least, most] = CELL_RANGE;
    let edges = match *cell.value {
        [edge] => Some([edge as f32; 3]),
        [x, y, z] => Some([x as f32, y as f32, z as f32]),
        _ => None,
    };
    let message = format!("`cell` is one number or `[x, y, z]`, each from {least} to {most}");
    edges
        .filter(|edges| edges.iter().all(|edge| (least..=most).contains(edge)))
        .ok_or_else(|| Diagnostic::error(message, cell.span.clone()))
}
