//! Modules in their places, as polygons and as GLB.

use std::sync::Arc;

use crate::geo::{self, Class, Geometry, OutputFormat, TypeInfo, Values};
use crate::model::{Layout, Material, Mesh, Model, NO_OPTION, Pose, Surface, Texture};
use crate::scene::{self, Level};
use crate::{picture, solver, tileset};
use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

/// A red flag that faces east and leans north, unturned, then turned once, then mirrored.
fn flags() -> (Model, Vec<Option<Arc<Mesh>>>, Layout) {
    let set = "size = [3, 1]\ncell = 10\n[tiles]\n'a flag' = { sockets = '-', mirror = true }";
    let flag = Surface {
        positions: vec![[1.0, 0.0, 0.0], [1.0, 0.0, -2.0], [1.0, 3.0, 0.0]],
        normals: vec![[1.0, 0.0, 0.0]; 3],
        uvs: vec![[0.0, 0.25], [0.5, 0.25], [0.0, 0.0]],
        colors: vec![[1.0; 3]; 3],
        triangles: vec![[0, 1, 2]],
        material: Material {
            texture: Some(Arc::new(Texture {
                width: 1,
                height: 1,
                rgba: vec![[255, 0, 0, 255]],
            })),
            ..Material::default()
        },
    };
    let layout = Layout {
        options: vec![0; 3],
        poses: [0, 1, 4].map(Pose::from_index).into(),
        ..Layout::default()
    };
    let mesh = Mesh {
        surfaces: vec![flag],
    };
    (
        tileset::parse_toml(set, ".".as_ref()).unwrap(),
        vec![Some(mesh.into())],
        layout,
    )
}

fn vector(values: &Values, element: usize) -> Vec3 {
    Vec3::from([0, 1, 2].map(|part| values.number(element, part).unwrap() as f32))
}

fn corners(geometry: &Geometry, primitive: usize) -> [Vec3; 3] {
    let points = geometry.primitives.get(primitive).points;
    [0, 1, 2].map(|corner| geometry.positions[points[corner] as usize].into())
}

#[test]
fn copies_are_turned_and_mirrored_and_run_clockwise() {
    let (model, modules, layout) = flags();
    let level = Level::of(&model, &modules, &layout);
    let geometry = scene::assemble(&level, OutputFormat::Bgeo).unwrap();
    let expected = [
        ([[-9., 0., 0.], [-9., 3., 0.], [-9., 0., -2.]], Vec3::X),
        ([[0., 0., -1.], [0., 3., -1.], [-2., 0., -1.]], Vec3::NEG_Z),
        ([[9., 0., 0.], [9., 0., -2.], [9., 3., 0.]], Vec3::NEG_X),
    ];
    let on_vertex = |name: &str, vertex| vector(&geometry.vertex_attributes[name], vertex);
    for (copy, (positions, normal)) in expected.into_iter().enumerate() {
        assert_eq!(corners(&geometry, copy), positions.map(Vec3::from));
        assert_eq!(on_vertex("N", 3 * copy), normal);
        assert_eq!(on_vertex("uv", 3 * copy), vec3(0.0, 0.75, 0.0));
        assert!(on_vertex("Cd", 3 * copy).abs_diff_eq(Vec3::X, 1e-6));
        assert_eq!(
            geometry.primitive_attributes["name"].text(copy),
            Some("a flag")
        );
    }
    assert_eq!(
        geometry.type_info.get(Class::Vertex, "N"),
        Some(TypeInfo::Normal)
    );
}

#[test]
fn obj_runs_anticlockwise_and_keeps_normals_uvs_and_names() {
    let (model, modules, _) = flags();
    let geometry =
        scene::assemble(&Level::of_modules(&model, &modules), OutputFormat::Obj).unwrap();
    let mut bytes = Vec::new();
    geo::write(&geometry, OutputFormat::Obj, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let lines: Vec<_> = text
        .lines()
        .skip_while(|line| !line.starts_with("vt"))
        .collect();
    let expected = [
        "vt 0 0.75",
        "vt 0 1",
        "vt 0.5 0.75",
        "vn 1 0 0",
        "g",
        "g a_flag",
        "f 1/1/1 2/3/1 3/2/1",
    ];
    assert_eq!(lines, expected);
    assert!(text.contains("\nv 1 0 0 1 0 0\n"), "{text}");
}

#[test]
fn every_presets_level_is_what_copy_to_points_would_make() {
    for preset in tileset::presets() {
        let mut model = tileset::load(preset.name, &Default::default())
            .unwrap()
            .model;
        Arc::make_mut(&mut model.rules).look.output = Default::default();
        let (layout, modules) = (solver::solve(&model).unwrap(), picture::modules(&model));
        let assembled = |level| scene::assemble(&level, OutputFormat::Bgeo).unwrap();
        let kit = assembled(Level::of_modules(&model, &modules));
        let level = assembled(Level::of(&model, &modules, &layout));
        let points = scene::build(&model, &layout, None);
        let (on_points, mut next) = (&points.point_attributes, 0..);
        for (point, &position) in points.positions.iter().enumerate() {
            let w = on_points["orient"].number(point, 3).unwrap() as f32;
            let orient = Quat::from_vec4(vector(&on_points["orient"], point).extend(w));
            let scale = vector(&on_points["scale"], point);
            let name = on_points["name"].text(point);
            let own = (0..kit.primitives.len())
                .filter(|&at| kit.primitive_attributes["name"].text(at) == name);
            for (source, copy) in own.zip(&mut next) {
                let centre = corners(&kit, source).iter().sum::<Vec3>() / 3.0;
                let [a, b, c] = corners(&level, copy);
                let expected = orient * (centre * scale) + Vec3::from(position);
                assert!(
                    expected.abs_diff_eq((a + b + c) / 3.0, 1e-3),
                    "{}",
                    preset.name
                );
                let normal = vector(&level.vertex_attributes["N"], 3 * copy);
                assert!((c - a).cross(b - a).dot(normal) > 0.0, "{}", preset.name);
            }
        }
        assert_eq!(next.start, level.primitives.len());
        assert!(next.start > 0);
    }
}

/// The JSON of a level's GLB, and its buffer.
fn glb(level: &Level) -> (Value, Vec<u8>) {
    let mut bytes = Vec::new();
    scene::glb(level, &mut bytes).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize;
    assert_eq!((&bytes[..4], word(2)), (&b"glTF"[..], bytes.len()));
    let (text, rest) = bytes[20..].split_at(word(3));
    (
        serde_json::from_slice(text).unwrap(),
        rest.get(8..).unwrap_or_default().into(),
    )
}

#[test]
fn a_glb_stores_a_module_once_and_places_it_by_nodes() {
    let (model, modules, mut layout) = flags();
    let (file, buffer) = glb(&Level::of(&model, &modules, &layout));
    for list in ["meshes", "materials", "images"] {
        assert_eq!(file[list].as_array().unwrap().len(), 1);
    }
    let nodes = &file["nodes"];
    assert_eq!(nodes[0]["translation"], json!([-10.0, 0.0, 0.0]));
    assert!(nodes[1]["rotation"][1].as_f64().unwrap() > 0.7 && nodes[1]["scale"].is_null());
    assert_eq!(nodes[2]["scale"], json!([-1.0, 1.0, 1.0]));
    let words = |accessor: &Value| {
        let at = |list: &str, index: &Value| &file[list][index.as_u64().unwrap() as usize];
        let view = at("bufferViews", &at("accessors", accessor)["bufferView"]);
        let [start, length] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        buffer[start..][..length].as_chunks::<4>().0.iter().copied()
    };
    let primitive = &file["meshes"][0]["primitives"][0];
    let positions = words(&primitive["attributes"]["POSITION"]).map(f32::from_le_bytes);
    assert!(positions.eq([1.0, 0.0, 0.0, 1.0, 0.0, -2.0, 1.0, 3.0, 0.0]));
    assert!(
        words(&primitive["indices"])
            .map(u32::from_le_bytes)
            .eq(0..3)
    );

    layout.options.fill(NO_OPTION);
    let (file, buffer) = glb(&Level::of(&model, &modules, &layout));
    assert!(file["nodes"].is_null() && file["buffers"].is_null() && buffer.is_empty());
}

#[test]
fn a_level_of_too_many_triangles_is_refused() {
    let (model, mut modules, layout) = flags();
    Arc::make_mut(modules[0].as_mut().unwrap()).surfaces[0].triangles = vec![[0, 1, 2]; 1 << 21];
    let refusal = scene::assemble(&Level::of(&model, &modules, &layout), OutputFormat::Obj);
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .contains("6291456 triangles")
    );
}
