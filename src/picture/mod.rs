//! Layouts and tile sets as PNG, SVG, GIF and terminal text.
//!
//! `materials` and `style` read from the sockets what each option shows. `flat` draws that from
//! above, and `standin` makes a mesh of it. `solid` draws meshes, `view` places options on a grid,
//! and `page` adds captions. The result is a `Drawing`, which `render` turns into any format.

mod blocks;
mod catalog;
mod classes;
mod color;
mod drawing;
mod flat;
mod format;
mod layouts;
mod materials;
mod page;
mod plan;
mod render;
mod room;
mod solid;
mod standin;
mod style;
pub mod terminal;
mod view;

pub use catalog::options;
pub use format::PictureFormat;
pub use page::{Sheet, contact_sheet, layout};

pub(crate) use layouts::SideBySide;
pub(crate) use page::{MAX_SHEET_SEEDS, comparison};
pub(crate) use standin::modules;
