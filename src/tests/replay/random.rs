//! Random tile sets, inputs and sliders. Many have no solution.

use std::fmt::Write;
use std::path::Path;

use crate::geo::{Geometry, PrimitiveKind, Values};
use crate::model::{Model, Setting, Tweaks, identifier};
use crate::scene::Frame;
use crate::tileset;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Dice(ChaCha8Rng);

pub struct Problem {
    pub text: String,
    pub model: Model,
    pub tweaks: Tweaks,
    pub input: Option<Geometry>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// A problem that loads, with sides of at most `longest` cells.
    pub fn problem(&mut self, longest: u32) -> Problem {
        loop {
            let text = match self.below(12) {
                0 | 1 => self.sample(longest),
                2 => self.scatter(longest),
                _ => self.tiles(longest),
            };
            let Ok(model) = tileset::parse_toml(&text, Path::new(".")) else {
                continue;
            };
            let tweaks = self.tweaks(&model);
            let takes_input = !model.rules.is_scatter() && model.rules.controls.input;
            let input = (takes_input && self.one_in(3))
                .then(|| self.input(&model.tweaked(&tweaks).unwrap().0));
            return Problem {
                text,
                model,
                tweaks,
                input,
            };
        }
    }

    fn settings(&mut self, longest: u32, layered: bool) -> String {
        let [x, z] = [(); 2].map(|()| 1 + self.below(longest));
        let size = match layered {
            true => format!(
                "[{}, {}, {}]",
                x.div_ceil(2),
                1 + self.below(3).min(longest / 2),
                z.div_ceil(2)
            ),
            false if self.one_in(4) => x.to_string(),
            false => format!("[{x}, {z}]"),
        };
        let mut text = format!("size = {size}\nseed = {}\n", self.0.next_u32() >> 1);
        self.maybe(&mut text, 3, &["rng = \"houdini\""]);
        self.maybe(
            &mut text,
            3,
            &[
                "wrap = \"x\"",
                "wrap = \"xz\"",
                "wrap = \"z\"",
                "wrap = \"xyz\"",
            ],
        );
        self.maybe(&mut text, 3, &["cell = 2.5", "cell = [4, 3, 0.5]"]);
        if !layered {
            self.maybe(&mut text, 4, &["plane = \"xy\""]);
        }
        text
    }

    fn search_settings(&mut self, text: &mut String) {
        self.maybe(text, 2, &["order = \"entropy\"", "order = \"scanline\""]);
        self.maybe(text, 3, &["ties = \"first\""]);
        self.maybe(
            text,
            6,
            &[
                "input = false",
                "input = false\nsliders = [\"seed\", \"size\"]",
                "sliders = []",
            ],
        );
        // A search with no stated budget takes long to give up, so few are left without.
        if !self.one_in(25) {
            writeln!(text, "budget = {}", self.pick(&[1, 8, 30, 30, 60])).unwrap();
        }
    }

    fn maybe(&mut self, text: &mut String, odds: u32, lines: &[&str]) {
        if self.one_in(odds) {
            writeln!(text, "{}", self.pick(lines)).unwrap();
        }
    }

    fn tiles(&mut self, longest: u32) -> String {
        let layered = self.one_in(4);
        let mut text = self.settings(longest, layered);
        self.search_settings(&mut text);
        let tiles = if longest > 3 && self.one_in(4) {
            8 + self.below(14)
        } else {
            1 + self.below(6)
        };
        self.maybe(&mut text, 2, &["output = \"arms\"", "output = \"curves\""]);
        self.maybe(
            &mut text,
            3,
            &["border = \"-\"", "border = { north = \"a\", west = \"-\" }"],
        );
        self.maybe(&mut text, 3, &["connect = \"a\""]);
        self.maybe(&mut text, 8, &["min_sockets = 1", "min_sockets = 2"]);
        self.maybe(
            &mut text,
            4,
            &[
                "never = [[\"t0\", \"t1\"]]",
                "never = [[\"t0\", \"t0\"], [\"t2\", \"t1\"]]",
            ],
        );
        self.maybe(
            &mut text,
            4,
            &["attrs = { path = \"/kit/{name}\", lod = 2, tint = [0.5, 1, 0], mass = 1.5 }"],
        );
        if self.one_in(4) {
            let y = if layered { "0, " } else { "" };
            let (x, turn, kind) = (self.pick(&[0, 1, -2]), self.below(4), self.below(tiles));
            writeln!(text, "pins = [{{ at = [{x}, {y}0], tile = \"t0\" }}, {{ at = [-1, {y}-1], tile = \"t{kind}\", turn = {turn} }}]").unwrap();
        }
        let palette = self.pick(&[
            &["-", "a"][..],
            &["-", "-", "a"],
            &["-", "a", "b"],
            &["-", "a", "a|b", "b|a"],
        ]);
        for kind in 0..tiles {
            let mut sockets: Vec<_> = (0..4).map(|_| self.pick(palette)).collect();
            if layered {
                sockets.extend([(); 2].map(|()| self.pick(&["-", "-", "a", "w@N"])));
            }
            writeln!(text, "[tiles.t{kind}]\nsockets = \"{}\"", sockets.join(" ")).unwrap();
            self.maybe(
                &mut text,
                2,
                &[
                    "weight = 0.3",
                    "weight = 5",
                    "weight = 0",
                    "weight = 60000",
                    "weight = 2",
                ],
            );
            self.maybe(&mut text, 5, &["rotate = false", "rotate = [0, 180]"]);
            self.maybe(&mut text, 4, &["mirror = true"]);
            self.maybe(&mut text, 4, &["spin = true"]);
            self.maybe(&mut text, 7, &["empty = true", "color = [0.2, 0.4, 0.6]"]);
            self.maybe(
                &mut text,
                2 * tiles,
                &[
                    "count = 1",
                    "count = [2, 5]",
                    "count = [0, 3]",
                    "count = [1, 500]",
                ],
            );
            if layered {
                self.maybe(&mut text, 5, &["layers = [0, 0]", "layers = [1, -1]"]);
            }
        }
        text
    }

    fn sample(&mut self, longest: u32) -> String {
        let mut text = self.settings(longest, false);
        self.search_settings(&mut text);
        self.maybe(&mut text, 3, &["output = \"pixels\""]);
        writeln!(text, "[sample]\nn = {}", self.pick(&[1, 2, 2, 3])).unwrap();
        for flag in ["rotate = true", "mirror = true", "wrap = true"] {
            self.maybe(&mut text, 2, &[flag]);
        }
        self.maybe(&mut text, 6, &["ground = true"]);
        let (width, letters) = (
            3 + self.below(4),
            self.pick(&[&['a', 'a', 'b'][..], &['a', 'a', 'a', 'b', 'c']]),
        );
        let rows: Vec<String> = (0..3 + self.below(4))
            .map(|_| (0..width).map(|_| self.pick(letters)).collect())
            .collect();
        text + &format!("text = \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
    }

    fn scatter(&mut self, longest: u32) -> String {
        let mut text = self.settings(longest, false);
        self.maybe(&mut text, 2, &["output = \"arms\"", "output = \"curves\""]);
        text += "method = \"scatter\"\nplacements = [0, 60]\n[tiles]\n";
        for kind in 0..1 + self.below(4) {
            let sockets = [(); 4].map(|()| self.pick(&["-", "a"]));
            writeln!(text, "t{kind} = \"{}\"", sockets.join(" ")).unwrap();
        }
        text
    }

    fn tweaks(&mut self, model: &Model) -> Tweaks {
        let mut tweaks = Tweaks::new();
        for channel in model.channels() {
            let values: &[f64] = match channel.setting {
                Setting::Seed => &[1.0, -5.0, 2e9, -2e9],
                Setting::Weight(_) => &[0.37, -1.0, 3.0, 1e9],
                Setting::Cell => &[0.25, 3.0],
                Setting::Placements(_) => &[-40.0, 70.0],
                _ => &[-1.0, -100.0, 1.0],
            };
            if self.one_in(8) {
                tweaks.insert(channel.name, self.pick(values));
            }
        }
        tweaks
    }

    /// Points in no order, with holes, pins, paint and attributes of their own.
    fn input(&mut self, model: &Model) -> Geometry {
        let (frame, tiles) = (Frame::of(model), &model.rules.tiles);
        let holes = self.pick(&[4, 12, 1000]);
        let mut cells: Vec<_> = (0..frame.size.cells())
            .filter(|&cell| cell == 0 || !self.one_in(holes))
            .collect();
        cells.sort_by_cached_key(|_| self.0.next_u32());
        let mut geometry = Geometry {
            positions: cells
                .iter()
                .map(|&cell| frame.near(cell, [3.0, 0.0, -2.0]))
                .collect(),
            ..Geometry::default()
        };
        let mut numbers =
            |values: &[f64]| cells.iter().map(|_| self.pick(values)).collect::<Vec<_>>();
        let float = |data| Values::Float { width: 1, data };
        let whole = |data: Vec<f64>| Values::Int {
            width: 1,
            data: data.iter().map(|&value| value as i64).collect(),
        };
        let mut optional = vec![
            ("height".to_owned(), float(numbers(&[0.5, 2.0]))),
            ("rot".to_owned(), float(numbers(&[1.0]))),
            ("turn".to_owned(), whole(numbers(&[-1.0, 0.0, 0.0, 6.0]))),
            (
                format!("weight_{}", identifier(&tiles[0].name)),
                float(numbers(&[0.0, 1.0, 1.0, 0.25, 700.0])),
            ),
            (
                format!("weight_{}", identifier(&tiles[tiles.len() - 1].name)),
                whole(numbers(&[1.0, 3.0])),
            ),
        ];
        let table: Vec<_> = tiles
            .iter()
            .map(|kind| kind.name.clone())
            .chain([String::new()])
            .collect();
        let name = |_| {
            if self.one_in(9) {
                self.below(tiles.len() as u32)
            } else {
                tiles.len() as u32
            }
        };
        optional.push((
            "name".to_owned(),
            Values::Text {
                table,
                indices: cells.iter().map(name).collect(),
            },
        ));
        geometry
            .point_attributes
            .extend(optional.into_iter().filter(|_| self.one_in(2)));
        if cells.len() > 2 && self.one_in(4) {
            geometry.primitives.push(PrimitiveKind::Closed, [0, 1, 2]);
        }
        geometry
    }
}
