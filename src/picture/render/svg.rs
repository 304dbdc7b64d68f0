//! Writes SVG, with each sprite defined once.

use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, Vec2};
use indexmap::IndexSet;
use quick_xml::escape::escape;
use tiny_skia::{Path, PathSegment};

use crate::picture::color::{Color, PAPER};
use crate::picture::drawing::{Drawing, Item, Sprite};

pub fn document(drawing: &Drawing) -> String {
    let mut writer = Writer::default();
    writer.document(drawing).expect("a string takes any text");
    writer.out
}

#[derive(Default)]
struct Writer {
    out: String,
    /// The sprites defined so far.
    sprites: IndexSet<*const Sprite, rustc_hash::FxBuildHasher>,
}

impl Writer {
    fn document(&mut self, drawing: &Drawing) -> fmt::Result {
        let [width, height] = drawing.size.to_array();
        writeln!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round" font-family="Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace" xml:space="preserve">"#
        )?;
        writeln!(
            self.out,
            r#"<rect width="{width}" height="{height}" fill="{PAPER}"/>"#
        )?;
        self.items(drawing)?;
        writeln!(self.out, "</svg>")
    }

    fn items(&mut self, drawing: &Drawing) -> fmt::Result {
        drawing
            .items
            .iter()
            .try_for_each(|item| self.item(item, drawing.size))
    }

    fn item(&mut self, item: &Item, size: UVec2) -> fmt::Result {
        let [width, height] = size.to_array();
        let out = &mut self.out;
        match item {
            Item::Rectangle {
                at: Vec2 { x, y },
                size:
                    Vec2 {
                        x: width,
                        y: height,
                    },
                color,
            } => writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}" shape-rendering="crispEdges"/>"#
            ),
            Item::Fill(path, color) => {
                writeln!(out, r#"<path d="{}" fill="{color}"/>"#, Data(path))
            }
            Item::Stroke(path, width, color) => writeln!(
                out,
                r#"<path d="{}" fill="none" stroke="{color}" stroke-width="{width:.2}"/>"#,
                Data(path)
            ),
            Item::Text {
                at: Vec2 { x, y },
                size,
                color,
                text,
            } => writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}">{}</text>"#,
                xml_text(text)
            ),
            Item::Image(image) => writeln!(
                out,
                r#"<image width="{width}" height="{height}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
                BASE64_STANDARD.encode(image.encode_png().map_err(|_| fmt::Error)?)
            ),
            Item::Sprite(UVec2 { x, y }, sprite) => {
                let id = self.define(sprite)?;
                writeln!(self.out, r##"<use href="#t{id}" x="{x}" y="{y}"/>"##)
            }
            Item::Drawing(UVec2 { x: 0, y: 0 }, part) => self.items(part),
            Item::Drawing(UVec2 { x, y }, part) => {
                writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
                self.items(part)?;
                writeln!(self.out, "</g>")
            }
        }
    }

    /// The number of `sprite`, which is defined here if it is new.
    fn define(&mut self, sprite: &Sprite) -> Result<usize, fmt::Error> {
        let (id, is_new) = self.sprites.insert_full(sprite);
        if is_new {
            writeln!(
                self.out,
                r#"<defs><g id="t{id}"><title>{}</title>"#,
                xml_text(&sprite.title)
            )?;
            self.items(&sprite.drawing)?;
            writeln!(self.out, "</g></defs>")?;
        }
        Ok(id)
    }
}

/// Control characters are already gone. XML forbids two more.
fn xml_text(text: &str) -> String {
    escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A path's `d` attribute.
struct Data<'a>(&'a Path);

impl Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for segment in self.0.segments() {
            let (command, points) = match segment {
                PathSegment::MoveTo(to) => ('M', vec![to]),
                PathSegment::LineTo(to) => ('L', vec![to]),
                PathSegment::QuadTo(handle, to) => ('Q', vec![handle, to]),
                PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
                PathSegment::Close => ('Z', vec![]),
            };
            f.write_char(command)?;
            for (index, point) in points.iter().enumerate() {
                let [x, y] = [point.x, point.y].map(|value| (value * 100.0).round() / 100.0);
                write!(f, "{}{x},{y}", if index == 0 { "" } else { " " })?;
            }
        }
        Ok(())
    }
}
