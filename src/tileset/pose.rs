//! What a pose does to sides, to squares of pixels and to other poses.

use crate::model::{Pose, Poses, Shape, Side};

/// Where `side` of a tile ends up.
pub fn move_side(pose: Pose, side: Side) -> Side {
    Side::ALL[Shape::square(true).move_side(pose, side.index())]
}

/// Where a bearing ends up. Bearings count eighths of a turn clockwise from north.
pub fn move_bearing(pose: Pose, bearing: u8) -> u8 {
    let mirrored = if pose.mirrored { 8 - bearing } else { bearing };
    (mirrored + 6 * pose.turn) % 8
}

/// The square of edge `size`, given row by row from the north-west, as it lies in `pose`.
pub fn move_square<T: Copy>(pose: Pose, size: usize, square: &[T]) -> Vec<T> {
    let source = |place: usize| {
        let start = (place % size, place / size);
        let (x, y) = (0..pose.turn).fold(start, |(x, y), _| (size - 1 - y, x));
        square[y * size + if pose.mirrored { size - 1 - x } else { x }]
    };
    (0..size * size).map(source).collect()
}

/// `first` and then `second`.
pub fn compose(first: Pose, second: Pose) -> Pose {
    let turn = if second.mirrored {
        4 - first.turn
    } else {
        first.turn
    };
    Pose {
        turn: (turn + second.turn) % 4,
        mirrored: first.mirrored != second.mirrored,
    }
}

/// The distinct outcomes of `poses`, each with the poses that give it, in order of first pose.
pub fn distinct<T: PartialEq>(poses: Poses, outcome: impl Fn(Pose) -> T) -> Vec<(T, Poses)> {
    let mut found: Vec<(T, Poses)> = Vec::new();
    for pose in poses.iter() {
        let outcome = outcome(pose);
        match found.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, alike)) => alike.0 |= Poses::only(pose).0,
            None => found.push((outcome, Poses::only(pose))),
        }
    }
    found
}
