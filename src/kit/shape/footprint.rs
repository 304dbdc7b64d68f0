//! The floor of a cell: a polygon about the origin, in X and Z.

use glam::Vec2;

/// The outline of a cell from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footprint {
    /// A rectangle of this extent.
    Square(Vec2),
    /// A hexagon with a point to the north, of this width across the flats.
    Hex(f32),
    /// A hexagon with a side to the north, of this width across the flats.
    HexFlat(f32),
}

/// One side of a [`Footprint`].
#[derive(Clone, Copy)]
pub struct Edge {
    /// The direction in which it faces.
    pub outward: Vec2,
    /// How far it is from the centre.
    pub distance: f32,
    pub length: f32,
}

impl Footprint {
    /// The length against which tolerances are set.
    pub fn width(self) -> f32 {
        match self {
            Self::Square(extent) => extent.min_element(),
            Self::Hex(width) | Self::HexFlat(width) => width,
        }
    }

    /// The sides in the order of a tile's sockets, which is clockwise from above.
    pub fn edges(self) -> Vec<Edge> {
        let (count, first_bearing) = match self {
            Self::Square(_) => (4u8, 0.0),
            Self::Hex(_) => (6, 30.0),
            Self::HexFlat(_) => (6, 0.0),
        };
        let edge = |side: u8| {
            let bearing: f32 = first_bearing + 360.0 * f32::from(side) / f32::from(count);
            let (depth, length) = match self {
                Self::Square(extent) if side.is_multiple_of(2) => (extent.y, extent.x),
                Self::Square(extent) => (extent.x, extent.y),
                Self::Hex(width) | Self::HexFlat(width) => (width, width / 3f32.sqrt()),
            };
            let (sine, cosine) = bearing.to_radians().sin_cos();
            Edge {
                outward: Vec2::new(sine, -cosine),
                distance: depth / 2.0,
                length,
            }
        };
        (0..count).map(edge).collect()
    }
}
