//! A sample that is a flat grid of points with `s@name`, as SideFX Labs makes them.

use std::path::Path;

use super::example::{Example, Symbol};
use crate::geo::{self, ReadError};

pub fn read(path: &Path) -> Result<Example, String> {
    let file = geo::read(path).map_err(|error| match error {
        ReadError::Io { error, .. } => error.to_string(),
        ReadError::Parse { error, .. } => error.to_string(),
    })?;
    let (positions, point_attributes) = (file.geometry.positions, file.geometry.point_attributes);
    let names = point_attributes
        .get("name")
        .filter(|names| names.text(0).is_some());
    let names = names.ok_or("it has no points with a string attribute `name`")?;
    let (width, points) = arrange(&positions)?;
    let name = |point: usize| names.text(point).unwrap_or_default();
    if let Some(point) = (0..positions.len()).find(|&point| name(point).is_empty()) {
        return Err(format!("point {point} has an empty name"));
    }
    let color = |point: usize| {
        let part = |part| {
            point_attributes
                .get("Cd")?
                .number(point, part)
                .filter(|part| part.is_finite())
        };
        Some([part(0)?, part(1)?, part(2)?].map(|part| part.clamp(0.0, 1.0) as f32))
    };
    Example::new(
        width,
        points.iter().map(|&point| name(point)),
        |name, cell| Symbol {
            key: name.to_owned(),
            color: color(points[cell]),
        },
    )
}

/// The width of the grid, and the point in each cell, row by row from the north-west.
fn arrange(positions: &[[f32; 3]]) -> Result<(usize, Vec<usize>), String> {
    if !positions.as_flattened().iter().all(|part| part.is_finite()) {
        return Err("a point's position is not finite".into());
    }
    let [x, y, z] = [0, 1, 2].map(|axis| Axis::sorted(positions, axis));
    // Text formats keep about six digits, so a larger number is less exact.
    let extent = x.extent().max(y.extent()).max(z.extent());
    let reach = x.reach().max(y.reach()).max(z.reach());
    let slack = extent * 1e-4 + reach * 2e-6;
    let [x, y, z] = [x.lines(slack)?, y.lines(slack)?, z.lines(slack)?];
    let (columns, rows) = match (x.count, y.count, z.count) {
        (_, 1, _) => (x, z),
        (_, _, 1) => (x, y.reversed()),
        (1, _, _) => (z.reversed(), y.reversed()),
        _ => return Err("its points do not lie in the XZ, XY or YZ plane".into()),
    };
    let (width, height, count) = (columns.count, rows.count, positions.len());
    if width * height > count {
        return Err(format!(
            "its {count} points leave holes in a grid of {width} x {height}"
        ));
    }
    let mut points = vec![None; width * height];
    for (point, position) in positions.iter().enumerate() {
        let cell = rows.line(position) * width + columns.line(position);
        if let Some(other) = points[cell].replace(point) {
            return Err(format!("points {other} and {point} are in the same place"));
        }
    }
    Ok((width, points.into_iter().flatten().collect()))
}

/// The coordinates of all points along one axis, in order.
struct Axis {
    axis: usize,
    coordinates: Vec<f64>,
}

/// Evenly spaced rows or columns.
struct Lines {
    axis: usize,
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    fn sorted(positions: &[[f32; 3]], axis: usize) -> Self {
        let mut coordinates: Vec<f64> = positions
            .iter()
            .map(|position| position[axis].into())
            .collect();
        coordinates.sort_unstable_by(f64::total_cmp);
        Self { axis, coordinates }
    }

    fn extent(&self) -> f64 {
        self.coordinates[self.coordinates.len() - 1] - self.coordinates[0]
    }

    fn reach(&self) -> f64 {
        self.coordinates[0].abs() + self.extent()
    }

    /// Coordinates within `slack` of each other are one line.
    fn lines(self, slack: f64) -> Result<Lines, String> {
        let gaps = self
            .coordinates
            .windows(2)
            .filter(|pair| pair[1] - pair[0] > slack)
            .count();
        let (axis, first) = (self.axis, self.coordinates[0]);
        let step = if gaps == 0 {
            f64::INFINITY
        } else {
            self.extent() / gaps as f64
        };
        let mut steps = self
            .coordinates
            .iter()
            .map(|coordinate| (coordinate - first) / step);
        if steps.any(|steps| (steps - steps.round()).abs() > 0.05) {
            return Err(format!(
                "its points are not evenly spaced along {}",
                ["X", "Y", "Z"][axis]
            ));
        }
        Ok(Lines {
            axis,
            first,
            step,
            count: gaps + 1,
        })
    }
}

impl Lines {
    fn line(&self, position: &[f32; 3]) -> usize {
        ((f64::from(position[self.axis]) - self.first) / self.step).round() as usize
    }

    fn reversed(self) -> Self {
        if self.count == 1 {
            return self;
        }
        Self {
            first: self.first + self.step * (self.count - 1) as f64,
            step: -self.step,
            ..self
        }
    }
}
