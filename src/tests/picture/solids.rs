//! Meshes and stand-ins.

use std::sync::Arc;

use crate::model::{Layout, Material, Mesh, Model, Pose, Surface, Texture};
use crate::picture::{self, PictureFormat};
use glam::{Vec2, Vec3, vec2, vec3};

use super::pixels::Pixels;
use super::{filled, model, solved};

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

/// A level square that reaches `reach` from its `centre`.
fn square(centre: Vec3, reach: f32, color: [f32; 3]) -> Surface {
    let uvs = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];
    let position =
        |[u, v]: [f32; 2]| (centre + reach * vec3(2.0 * u - 1.0, 0.0, 2.0 * v - 1.0)).into();
    Surface {
        positions: uvs.map(position).into(),
        normals: vec![[0.0, 1.0, 0.0]; 4],
        uvs: uvs.into(),
        colors: vec![[1.0; 3]; 4],
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        material: Material {
            color,
            ..Material::default()
        },
    }
}

/// A row of cells, with a tile for each of `modules`. A legend would add to the colours, so there
/// are too many tiles for one.
fn row(modules: Vec<Vec<Surface>>) -> (Model, Layout) {
    let tiles = (10..50)
        .map(|name| format!("t{name} = {{ sockets = '-', mirror = true, color = '#808080' }}\n"));
    let set = model(&format!("cell = 1\n[tiles]\n{}", String::from_iter(tiles)));
    let (mut model, layout) = filled(set, &[modules.len() as u32, 1]);
    let modules = modules
        .into_iter()
        .map(|surfaces| Some(Mesh { surfaces }.into()));
    Arc::make_mut(&mut model.rules).look.modules = modules.collect();
    (model, layout)
}

fn drawn((model, layout): &(Model, Layout)) -> Pixels {
    Pixels::of_png(&picture::layout(model, layout, PictureFormat::Png))
}

/// The pixels that are all of one primary colour.
fn places(pixels: &Pixels, primary: usize) -> Vec<Vec2> {
    let is_pure = |rgb: [u8; 3]| {
        (0..3).all(|part| {
            if part == primary {
                rgb[part] > 100
            } else {
                rgb[part] < 30
            }
        })
    };
    let found = (0..pixels.rgb.len()).filter(|&at| is_pure(pixels.rgb[at]));
    (found.map(|at| vec2((at % pixels.width) as f32, (at / pixels.width) as f32))).collect()
}

/// Which way blue lies from red, as -1, 0 or 1 to the right and downwards.
fn blue_from_red(pixels: &Pixels) -> [i32; 2] {
    let [red, blue] = [0, 2].map(|primary| {
        let places = places(pixels, primary);
        assert!(places.len() > 200);
        places.iter().sum::<Vec2>() / places.len() as f32
    });
    (blue - red).normalize().round().as_ivec2().into()
}

/// A floor whose texture is red in the north-west and blue in the north-east.
fn painted() -> (Model, Layout) {
    let mut floor = square(Vec3::ZERO, 0.5, [1.0; 3]);
    floor.material.texture = Some(Arc::new(Texture {
        width: 2,
        height: 2,
        rgba: vec![[255, 0, 0, 255], [0, 0, 255, 255], [255; 4], [255; 4]],
    }));
    row(vec![vec![floor]])
}

#[test]
fn a_textured_module_is_drawn_in_its_cells_pose() {
    let mut level = painted();
    // East is down to the right, and north is up to the right.
    for (index, way) in [
        (0, [1, 1]),
        (1, [1, -1]),
        (2, [-1, -1]),
        (4, [-1, -1]),
        (5, [-1, 1]),
    ] {
        level.1.poses = vec![Pose::from_index(index)];
        let [right, down] = way;
        let pixels = drawn(&level);
        assert_eq!(blue_from_red(&pixels)[0], right, "pose {index}");
        let lowest = |primary| places(&pixels, primary).last().unwrap().y;
        assert_eq!(
            (lowest(2) - lowest(0)).signum() as i32,
            down,
            "pose {index}"
        );
    }
}

#[test]
fn every_kind_of_picture_shows_the_modules() {
    let (model, layout) = painted();
    let sheet = picture::contact_sheet(&model, 0..2, |_| Ok(layout.clone()), PictureFormat::Png);
    assert_eq!(blue_from_red(&Pixels::of_png(&sheet.bytes))[0], 1);
    let frames = Pixels::of_gif(&picture::layout(&model, &layout, PictureFormat::Gif));
    assert!(places(&frames[0], 0).is_empty());
    assert_eq!(blue_from_red(frames.last().unwrap())[0], 1);
    let pair = super::side_by_side(&layout, &layout, &[]);
    let plans = picture::comparison(&model, &pair, PictureFormat::Png);
    assert_eq!(blue_from_red(&Pixels::of_png(&plans)), [1, 0]);
    let cards = picture::options(&model, PictureFormat::Png);
    assert_eq!(blue_from_red(&Pixels::of_png(&cards)), [1, 0]);
    let svg = String::from_utf8(picture::layout(&model, &layout, PictureFormat::Svg)).unwrap();
    assert_eq!(svg.matches("<image").count(), 1);
}

#[test]
fn the_nearer_module_hides_the_other_whichever_cell_it_is_in() {
    // Both reach into the middle of the row, where the lower lies wholly under the higher.
    for (red_is_first, x) in [(true, 0.5), (false, -0.5)] {
        let mut modules = vec![
            vec![square(vec3(x, 0.05, 0.0), 0.45, RED)],
            vec![square(vec3(-x, 0.0, 0.0), 0.2, BLUE)],
        ];
        modules.rotate_left(usize::from(!red_is_first));
        let pixels = drawn(&row(modules));
        assert!(places(&pixels, 0).len() > 1000 && places(&pixels, 2).is_empty());
    }
}

#[test]
fn a_face_hides_its_reversed_double_and_a_lone_back_shows() {
    let mut back = square(Vec3::ZERO, 0.4, BLUE);
    back.triangles
        .iter_mut()
        .for_each(|corners| corners.reverse());
    assert!(places(&drawn(&row(vec![vec![back.clone()]])), 2).len() > 1000);
    let mut level = row(vec![vec![back, square(Vec3::ZERO, 0.4, RED)]]);
    for pose in [0, 4] {
        level.1.poses = vec![Pose::from_index(pose)];
        assert!(places(&drawn(&level), 2).is_empty());
    }
}

#[test]
fn a_module_casts_a_shadow_on_its_neighbour_and_has_smooth_edges() {
    let reds = |height| {
        let pixels = drawn(&row(vec![
            vec![square(vec3(0.6, height, 0.6), 0.15, BLUE)],
            vec![square(Vec3::ZERO, 0.5, RED)],
        ]));
        let reds = pixels
            .rgb
            .iter()
            .filter(|[_, green, blue]| (*green, *blue) == (0, 0));
        let smoothed = pixels
            .rgb
            .iter()
            .any(|&[red, green, _]| red > 200 && (20..90).contains(&green));
        assert!(smoothed);
        reds.filter(|[red, ..]| (100..200).contains(red)).count()
    };
    assert_eq!(reds(-0.1), 0);
    assert!(reds(0.8) > 300);
}

#[test]
fn a_module_far_larger_than_its_cell_gives_a_bounded_picture() {
    for reach in [30.0, 1e6] {
        let (model, layout) = row(vec![vec![square(Vec3::ZERO, reach, RED)]]);
        let cards = Pixels::of_png(&picture::options(&model, PictureFormat::Png));
        for pixels in [drawn(&(model, layout)), cards] {
            assert!(!places(&pixels, 0).is_empty() && pixels.rgb.len() < 6_000_000);
        }
    }
}

#[test]
fn renaming_changes_only_the_labels() {
    for (size, vertical) in [("[5, 5]", ""), ("[4, 2, 4]", " - -")] {
        let svg = |names: [&str; 4]| {
            let [air, roof, tree, water] = names;
            let (model, layout) = solved(model(&format!(
                "size = {size}\n[tiles]\n{air} = '-'\n{roof} = '{water} - {water} -{vertical}'\n{tree} = '-'"
            )));
            String::from_utf8(picture::layout(&model, &layout, PictureFormat::Svg)).unwrap()
        };
        let renamed = [(">air", ">aaa"), (">roof", ">bbbb"), (">tree", ">cccc")]
            .iter()
            .fold(svg(["air", "roof", "tree", "water"]), |svg, (old, new)| {
                svg.replace(old, new)
            });
        assert!(renamed == svg(["aaa", "bbbb", "cccc", "ddddd"]), "{size}");
    }
}

#[test]
fn a_stand_in_reaches_the_sides_that_its_sockets_name() {
    let model = model(
        "size = [2, 2, 2]\ncell = [4, 2, 4]\n[tiles]
        a = { sockets = '-', empty = true }
        bend = 'pipe pipe - - - -'
        corner = '- - -|room room|- room room'",
    );
    let bounds = |module: &Option<Arc<Mesh>>| module.as_ref()?.bounds();
    let found: Vec<_> = picture::modules(&model).iter().map(bounds).collect();
    assert_eq!(found[0], None);
    let (low, high) = found[1].unwrap();
    assert!((low.z, high.x) == (-2.0, 2.0) && low.x > -1.0 && high.z < 1.0);
    assert_eq!(found[2], Some((vec3(-2.0, 0.0, 0.0), vec3(0.0, 2.0, 2.0))));
}
