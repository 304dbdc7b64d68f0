//! The data behind `templates/node.py`.

use askama::Template;

use crate::model::{Channel, Model, Setting, identifier};

#[derive(Template)]
#[template(path = "node.py")]
struct Script {
    /// The names of the node, of the tile set and of its tiles, as Python strings.
    node: String,
    name: String,
    tiles: Vec<String>,
    sliders: Vec<Slider>,
    /// Each line of the wrangle as a Python string.
    lines: Vec<String>,
}

/// A slider, with its text as Python strings.
struct Slider {
    name: String,
    label: String,
    is_integer: bool,
    /// The tweaks at the ends of the slider.
    reach: [f64; 2],
}

/// A script for Houdini's Python shell, a shelf button or `hython` that puts `wrangle` in a node.
///
/// The script finds that node again by the names of the tile set and of its tiles.
pub fn python(model: &Model, wrangle: &str) -> String {
    let name = &model.rules.look.name;
    let slider = |channel: &Channel| Slider {
        name: string(&channel.name),
        label: string(&format!("{} ({} +)", channel.label, shown(channel))),
        is_integer: channel.is_integer(),
        reach: reach(channel),
    };
    let script = Script {
        node: string(&format!("wfc_{}", identifier(name))),
        name: string(name),
        tiles: (model.rules.tiles.iter().map(|tile| string(&tile.name))).collect(),
        sliders: model.channels().iter().map(slider).collect(),
        lines: wrangle.lines().map(string).collect(),
    };
    script.render().expect("a string takes any text")
}

fn shown(channel: &Channel) -> f64 {
    (channel.default * 1000.0).round() / 1000.0
}

/// A range worth dragging through. Values beyond it can still be typed.
fn reach(channel: &Channel) -> [f64; 2] {
    let ([low, high], default) = (channel.range, channel.default);
    let useful = match channel.setting {
        Setting::Seed => return [0.0, 1000f64.min(high - default)],
        Setting::MinSockets => high,
        Setting::Cell | Setting::Weight(_) => (4.0 * default).max(default + 4.0),
        _ => (4.0 * default).max(16.0),
    };
    [low - default, useful.min(high) - default]
}

/// An ASCII literal, so that neither the text nor the file's encoding can change the script.
fn string(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '\'' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{:08x}", character as u32),
    });
    format!("'{}'", escaped.collect::<String>())
}
