//! Text as outlines, from a font that is compiled in so that pictures are the same everywhere.

use std::sync::LazyLock;

use glam::{Vec2, vec2};
use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, OutlineBuilder};

use crate::picture::drawing::CHARACTER_WIDTH;

static FACE: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the built-in font is valid")
});

/// The outline of `text`, whose baseline starts at `at`.
pub fn outline(text: &str, at: Vec2, size: f32) -> Option<Path> {
    let mut pen = Pen {
        path: PathBuilder::new(),
        origin: at,
        scale: size / f32::from(FACE.units_per_em()),
    };
    for character in text.chars() {
        FACE.outline_glyph(FACE.glyph_index(character).unwrap_or_default(), &mut pen);
        let columns = console::measure_text_width(character.encode_utf8(&mut [0; 4]));
        pen.origin.x += columns as f32 * size * CHARACTER_WIDTH;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    origin: Vec2,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> [f32; 2] {
        (self.origin + vec2(x, -y) * self.scale).into()
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
