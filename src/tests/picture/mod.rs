//! Pictures and terminal drawings, checked by decoding them.

mod files;
mod pixels;
mod solids;
mod terminal;

use crate::model::{Layout, Model};
use crate::picture::SideBySide;
use crate::{solver, tileset};

const PIPES: &str = r##"
size = [6, 4]
[tiles]
bend = { sockets = "pipe pipe - -", color = "#ff8000" }
straight = { sockets = "pipe - pipe -", color = "#0080ff" }
tee = { sockets = "pipe pipe pipe -", color = "#00ff80" }
"##;

/// A name that would be markup in SVG and a command in a terminal.
const AWKWARD: &str = r#"
size = 3
[tiles]
"</text><b a='1'>&\u001b[2J道" = "a<b"
"#;

fn model(toml: &str) -> Model {
    tileset::parse_toml(toml, ".".as_ref()).unwrap()
}

fn preset(name: &str) -> Model {
    tileset::load(name, &Default::default()).unwrap().model
}

fn solved(model: Model) -> (Model, Layout) {
    let layout = solver::solve(&model).unwrap();
    (model, layout)
}

/// `model` at another size, filled with its tiles in turn.
fn filled(mut model: Model, size: &[u32]) -> (Model, Layout) {
    model.set_size(size).unwrap();
    let tiles = (0..model.rules.options.len() as u16).cycle();
    let layout = Layout {
        options: tiles.take(model.settings.size.cells()).collect(),
        ..Layout::default()
    };
    (model, layout)
}

fn side_by_side<'a>(left: &'a Layout, right: &'a Layout, marked: &'a [usize]) -> SideBySide<'a> {
    SideBySide {
        titles: ["expected", "actual"],
        options: [&left.options, &right.options],
        marked,
    }
}
