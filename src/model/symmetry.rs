//! The shape of a cell, and the poses that map it onto itself.

/// A polygon, or a prism over one. Its sides are numbered clockwise from above, then up, then down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The edges of the polygon.
    pub edges: usize,
    /// Whether cells stand on one another, so that they have an up and a down.
    pub layered: bool,
}

impl Shape {
    /// A square, or with layers a cube.
    pub const fn square(layered: bool) -> Self {
        Self { edges: 4, layered }
    }

    /// How many sides a cell has.
    pub const fn sides(self) -> usize {
        self.edges + 2 * self.layered as usize
    }

    /// Where `side` of a tile ends up in `pose`. Mirroring leaves side 0 where it is.
    pub const fn move_side(self, pose: Pose, side: usize) -> usize {
        if side >= self.edges {
            return side;
        }
        let mirrored = if pose.mirrored {
            self.edges - side
        } else {
            side
        };
        (mirrored + self.edges - pose.turn as usize) % self.edges
    }
}

/// A mirroring of east and west, and then quarter turns anticlockwise from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// From 0 to 3. Turn 1 takes north to west.
    pub turn: u8,
    /// Whether it is mirrored before it is turned.
    pub mirrored: bool,
}

impl Pose {
    /// From 0 to 7: unmirrored before mirrored, then by turn.
    pub const fn index(self) -> u8 {
        self.turn + 4 * self.mirrored as u8
    }

    /// The inverse of [`Pose::index`].
    pub const fn from_index(index: u8) -> Self {
        Self {
            turn: index % 4,
            mirrored: index >= 4,
        }
    }
}

/// A set of poses, with bit [`Pose::index`] set for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Poses(pub u8);

impl Poses {
    /// All eight.
    pub const ANY: Self = Self(0xff);

    /// Just `pose`.
    pub const fn only(pose: Pose) -> Self {
        Self(1 << pose.index())
    }

    /// Those with the given turn and mirroring, where each is given.
    pub fn matching(turn: Option<u8>, mirrored: Option<bool>) -> Self {
        let by_turn = turn.map_or(0xff, |turn| 0x11 << (turn % 4));
        let by_mirror = mirrored.map_or(0xff, |mirrored| if mirrored { 0xf0 } else { 0x0f });
        Self(by_turn & by_mirror)
    }

    /// Whether `pose` is among them.
    pub const fn contains(self, pose: Pose) -> bool {
        self.0 >> pose.index() & 1 == 1
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Pose> {
        (0..8)
            .map(Pose::from_index)
            .filter(move |&pose| self.contains(pose))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pose_permutes_the_sides_of_any_polygon() {
        let moved = |edges, layered, turn, mirrored| {
            let (shape, pose) = (Shape { edges, layered }, Pose { turn, mirrored });
            Vec::from_iter((0..shape.sides()).map(|side| shape.move_side(pose, side)))
        };
        assert_eq!(moved(3, false, 1, false), [2, 0, 1]);
        assert_eq!(moved(4, true, 1, true), [3, 2, 1, 0, 4, 5]);
        assert_eq!(moved(6, false, 2, false), [4, 5, 0, 1, 2, 3]);
    }
}
