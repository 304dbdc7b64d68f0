//! Exports as Houdini might save them, drawn and written here without `scene` or `geo`.

use std::fmt::Write;

use crate::model::{Layout, Model};
use serde_json::{Value, json};

#[derive(Clone, PartialEq)]
pub struct Point {
    pub position: [f64; 3],
    pub color: [f64; 3],
}

/// Coloured polylines, and detail attributes in the form that `.geo` has.
#[derive(Clone, Default)]
pub struct Lines {
    pub points: Vec<Point>,
    pub lines: Vec<Vec<usize>>,
    pub detail: Vec<(&'static str, Value)>,
}

impl Lines {
    /// The arms of an upright, square grid.
    pub fn arms(model: &Model, layout: &Layout) -> Self {
        let (n, mut arms) = (model.settings.size.x as i32, Self::default());
        for (cell, &tile) in (0..).zip(&layout.options) {
            let (x, y) = (f64::from(cell % n - n / 2), f64::from(n / 2 - cell / n));
            let color = model.rules.color_of(tile).map(f64::from);
            for (side, (east, north)) in [(0.0, 0.5), (0.5, 0.0), (0.0, -0.5), (-0.5, 0.0)]
                .into_iter()
                .enumerate()
            {
                if model.rules.options[usize::from(tile)].open >> side & 1 == 1 {
                    arms.lines
                        .push(vec![arms.points.len(), arms.points.len() + 1]);
                    arms.points.extend(
                        [[x, y, 0.0], [x + east, y + north, 0.0]]
                            .map(|position| Point { position, color }),
                    );
                }
            }
        }
        arms
    }

    /// Adds the detail attributes that a cross-check starts from.
    pub fn with_record(mut self, model: &Model, layout: &Layout) -> Self {
        let order = layout
            .order
            .iter()
            .flat_map(|decision| [decision.cell, decision.option.into()]);
        self.detail = vec![
            ("wfc_replay", json!(1)),
            ("wfc_input", json!(0)),
            ("wfc_seed", json!(model.settings.seed)),
            ("wfc_size", json!(model.size_numbers())),
            ("wfc_minsock", json!(model.settings.min_sockets)),
            ("wfc_order", json!(order.collect::<Vec<_>>())),
            ("wfc_layout", json!(layout.options)),
        ];
        self
    }

    pub fn detail(&mut self, name: &str) -> &mut Value {
        &mut self
            .detail
            .iter_mut()
            .find(|(own, _)| *own == name)
            .unwrap()
            .1
    }

    /// Makes one point of those in one place, with the mean of their colours.
    pub fn fuse(&mut self) {
        let old = std::mem::take(&mut self.points);
        for vertex in self.lines.iter_mut().flatten() {
            let position = old[*vertex].position;
            *vertex = self
                .points
                .iter()
                .position(|point| point.position == position)
                .unwrap_or_else(|| {
                    let same: Vec<_> = old
                        .iter()
                        .filter(|point| point.position == position)
                        .collect();
                    let mean = |channel: usize| {
                        same.iter().map(|point| point.color[channel]).sum::<f64>()
                            / same.len() as f64
                    };
                    self.points.push(Point {
                        position,
                        color: [0, 1, 2].map(mean),
                    });
                    self.points.len() - 1
                });
        }
    }

    /// Reverses the points, the primitives and the direction of each.
    pub fn reverse(&mut self) {
        self.points.reverse();
        self.lines.reverse();
        for line in &mut self.lines {
            *line = line
                .iter()
                .rev()
                .map(|point| self.points.len() - 1 - point)
                .collect();
        }
    }

    /// Removes the last arm with its points.
    pub fn pop(&mut self) {
        self.lines.pop();
        self.points.truncate(self.points.len() - 2);
    }

    pub fn obj(&self) -> String {
        let mut text = String::new();
        for Point {
            position: [x, y, z],
            color: [r, g, b],
        } in &self.points
        {
            writeln!(text, "v {x:.4} {y:.4} {z:.4} {r:.3} {g:.3} {b:.3}").unwrap();
        }
        for line in &self.lines {
            let numbers: Vec<_> = line.iter().map(|point| (point + 1).to_string()).collect();
            writeln!(text, "l {}", numbers.join(" ")).unwrap();
        }
        text
    }

    /// With colours in 8 bits, and each segment as a face.
    pub fn ply(&self) -> String {
        let (points, faces) = (self.points.len(), self.lines.len());
        let mut text = format!("ply\nformat ascii 1.0\nelement vertex {points}\n");
        text += "property float x\nproperty float y\nproperty float z\n";
        text += "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        text +=
            &format!("element face {faces}\nproperty list uchar int vertex_indices\nend_header\n");
        for Point {
            position: [x, y, z],
            color,
        } in &self.points
        {
            let [r, g, b] = color.map(|channel| (channel * 255.0) as u8);
            writeln!(text, "{x} {y} {z} {r} {g} {b}").unwrap();
        }
        for line in &self.lines {
            writeln!(text, "2 {} {}", line[0], line[1]).unwrap();
        }
        text
    }

    pub fn geo(&self) -> String {
        let header =
            |name: &str, kind: &str| json!(["scope", "public", "type", kind, "name", name]);
        let vectors = |name, value: fn(&Point) -> [f64; 3]| {
            let tuples: Vec<_> = self.points.iter().map(value).collect();
            json!([
                header(name, "numeric"),
                [
                    "size",
                    3,
                    "storage",
                    "fpreal32",
                    "values",
                    ["size", 3, "storage", "fpreal32", "tuples", tuples]
                ]
            ])
        };
        let detail = self.detail.iter().map(|(name, value)| match value {
            Value::Array(_) => json!([
                header(name, "arraydata"),
                ["size", 1, "storage", "int32", "values", [value]]
            ]),
            _ => json!([
                header(name, "numeric"),
                [
                    "size",
                    1,
                    "storage",
                    "int32",
                    "values",
                    ["size", 1, "storage", "int32", "arrays", [[value]]]
                ]
            ]),
        });
        let mut vertices = 0..;
        let lines = self.lines.iter().map(|line| {
            let own: Vec<u32> = vertices.by_ref().take(line.len()).collect();
            json!([["type", "Poly"], ["vertex", own, "closed", false]])
        });
        let points = [
            vectors("P", |point| point.position),
            vectors("Cd", |point| point.color),
            vectors("N", |_| [0.0, 0.0, 1.0]),
        ];
        let indices = self.lines.concat();
        json!([
            "fileversion",
            "20.5.278",
            "pointcount",
            self.points.len(),
            "vertexcount",
            indices.len(),
            "primitivecount",
            self.lines.len(),
            "topology",
            ["pointref", ["indices", indices]],
            "attributes",
            [
                "pointattributes",
                points,
                "globalattributes",
                detail.collect::<Vec<_>>()
            ],
            "primitives",
            lines.collect::<Vec<_>>(),
        ])
        .to_string()
    }
}

/// A point for Copy to Points.
#[derive(Clone)]
pub struct Module {
    pub position: [f64; 3],
    pub name: String,
    pub orient: [f64; 4],
    pub scale: [f64; 3],
}

/// The points of a grid on the ground, whose cells are of size 1.
pub fn modules(model: &Model, layout: &Layout) -> Vec<Module> {
    let size = model.settings.size;
    let filled =
        (0..layout.options.len()).filter(|&cell| !model.rules.tile_of(layout.options[cell]).empty);
    let module = |cell: usize| {
        let ([x, y, z], pose) = (
            size.coordinates(cell).map(f64::from),
            layout.pose(&model.rules, cell).unwrap(),
        );
        let (sine, cosine) = (f64::from(pose.turn) * std::f64::consts::FRAC_PI_4).sin_cos();
        Module {
            position: [
                x - f64::from(size.x - 1) / 2.0,
                y,
                z - f64::from(size.z - 1) / 2.0,
            ],
            name: model.rules.tile_of(layout.options[cell]).name.clone(),
            orient: [0.0, sine, 0.0, cosine],
            scale: [if pose.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0],
        }
    };
    filled.map(module).collect()
}

/// As SideFX Labs' exporter writes it, with the first `columns` of P, name, orient and scale.
pub fn csv(modules: &[Module], columns: usize) -> String {
    let tuple = |numbers: &[f64]| {
        let numbers: Vec<_> = numbers
            .iter()
            .map(|number| format!("{number:.5}"))
            .collect();
        format!("\"({})\"", numbers.join(", "))
    };
    let row = |module: &Module| {
        [
            tuple(&module.position),
            module.name.clone(),
            tuple(&module.orient),
            tuple(&module.scale),
        ]
    };
    let rows = [["P", "name", "orient", "scale"].map(str::to_owned)]
        .into_iter()
        .chain(modules.iter().map(row));
    rows.map(|row| row[..columns].join(",") + "\n").collect()
}
