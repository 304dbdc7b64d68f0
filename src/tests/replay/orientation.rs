//! Modules copied to the points meet their neighbours, judged from the geometry alone.

use std::collections::HashMap;

use super::{case, parse, verified_cook};

/// North, east, south, west, up and down. No tile has any symmetry.
const KIT: [(&str, [&str; 6]); 3] = [
    ("p", ["a|b", "c", "-", "-", "w@N", "-"]),
    ("q", ["a|b", "c", "c", "-", "-", "w@E"]),
    ("r", ["c", "a|b", "-", "a|b", "-", "-"]),
];
const NORMALS: [[f64; 3]; 6] = [
    [0., 0., -1.],
    [1., 0., 0.],
    [0., 0., 1.],
    [-1., 0., 0.],
    [0., 1., 0.],
    [0., -1., 0.],
];

/// Marks on the faces of a unit cube: where each is from the centre, and its label.
fn marks(sockets: [&str; 6]) -> Vec<([f64; 3], String)> {
    let mut marks = Vec::new();
    for (side, socket) in sockets.into_iter().enumerate() {
        let on_face = |towards: [f64; 3]| {
            [0, 1, 2].map(|axis| NORMALS[side][axis] / 2.0 + towards[axis] / 4.0)
        };
        if let Some((first, second)) = socket.split_once('|') {
            // Clockwise from above runs towards the next side.
            marks.push((on_face(NORMALS[(side + 3) % 4]), first.to_owned()));
            marks.push((on_face(NORMALS[(side + 1) % 4]), second.to_owned()));
        } else if let Some((label, compass)) = socket.split_once('@') {
            marks.push((
                on_face(NORMALS["NESW".find(compass).unwrap()]),
                label.to_owned(),
            ));
        } else {
            marks.push((on_face([0.0; 3]), socket.to_owned()));
        }
    }
    marks
}

fn rotate([x, y, z, w]: [f64; 4], v: [f64; 3]) -> [f64; 3] {
    let cross = |v: [f64; 3]| {
        [
            y * v[2] - z * v[1],
            z * v[0] - x * v[2],
            x * v[1] - y * v[0],
        ]
    };
    let (once, twice) = (cross(v), cross(cross(v)));
    [0, 1, 2].map(|axis| v[axis] + 2.0 * (w * once[axis] + twice[axis]))
}

#[test]
fn every_mark_inside_the_grid_meets_its_like() {
    for (settings, sides, upright) in [
        ("size = [5, 3, 4]", 6, false),
        ("size = [7, 6]\nplane = \"xy\"", 4, true),
    ] {
        let tile = |(name, sockets): &(&str, [&str; 6])| {
            format!(
                "{name} = {{ sockets = \"{}\", mirror = true }}\n",
                sockets[..sides].join(" ")
            )
        };
        let model = parse(&format!(
            "{settings}\n[tiles]\n{}",
            KIT.iter().map(tile).collect::<String>()
        ));
        let geometry = verified_cook(&model, &case(&[]), None).geometry;
        let attributes = &geometry.point_attributes;
        let mut met = HashMap::<[i64; 3], Vec<String>>::new();
        let mut poses = std::collections::HashSet::new();
        for (point, position) in geometry.positions.iter().enumerate() {
            let orient = [0, 1, 2, 3].map(|axis| attributes["orient"].number(point, axis).unwrap());
            let scale = [0, 1, 2].map(|axis| attributes["scale"].number(point, axis).unwrap());
            poses.insert(format!("{orient:?}{scale:?}"));
            let (_, sockets) = KIT
                .iter()
                .find(|(name, _)| Some(*name) == attributes["name"].text(point))
                .unwrap();
            for ([x, y, z], label) in marks(*sockets)
                .into_iter()
                .filter(|(at, _)| sides == 6 || at[1] == 0.0)
            {
                let local = if upright { [x, -z, y] } else { [x, y, z] };
                let turned = rotate(orient, [0, 1, 2].map(|axis| local[axis] * scale[axis]));
                let world = [0, 1, 2]
                    .map(|axis| ((f64::from(position[axis]) + turned[axis]) * 4.0).round() as i64);
                met.entry(world).or_default().push(label);
            }
        }
        assert_eq!(poses.len(), 8);
        let extent = |axis: usize| {
            let values = || met.keys().map(|at| at[axis]);
            [values().min().unwrap(), values().max().unwrap()]
        };
        let extents = [0, 1, 2].map(extent);
        let inside = |at: &[i64; 3]| {
            (0..if upright { 2 } else { 3 }).all(|axis| !extents[axis].contains(&at[axis]))
        };
        let inner: Vec<_> = met.iter().filter(|(at, _)| inside(at)).collect();
        assert!(inner.len() > 50);
        for (at, labels) in inner {
            assert!(
                labels.len() == 2 && labels[0] == labels[1],
                "{at:?}: {labels:?}"
            );
        }
    }
}
