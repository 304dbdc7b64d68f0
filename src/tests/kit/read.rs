//! What each format keeps.

use crate::geo::{self, Geometry, OutputFormat, PrimitiveKind, Values};
use crate::model::Mesh;
use glam::Vec3;

use super::files::{self, TRIANGLE_FBX, module};

/// Asserts the box round `mesh`, and that it covers `area` facing up, by its winding and its normals.
#[track_caller]
fn assert_flat(mesh: &Mesh, low: [f32; 3], high: [f32; 3], area: f32) {
    let bounds = mesh.bounds().unwrap();
    assert!(
        bounds.0.abs_diff_eq(low.into(), 1e-5) && bounds.1.abs_diff_eq(high.into(), 1e-5),
        "{bounds:?}"
    );
    let mut covered = 0.0;
    for surface in &mesh.surfaces {
        for triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|vertex| Vec3::from(surface.positions[vertex as usize]));
            assert!((b - a).cross(c - a).y > 0.0);
            covered += (b - a).cross(c - a).y / 2.0;
        }
        assert!(surface.normals.iter().all(|normal| normal[1] > 0.999));
    }
    assert!((covered - area).abs() < 1e-4, "{covered}");
}

fn color(mesh: &Mesh, surface: usize) -> [f32; 3] {
    let surface = &mesh.surfaces[surface];
    surface.color_at(surface.triangles[0], [1.0, 0.0, 0.0])
}

#[test]
fn gltf_keeps_transforms_winding_and_textures() {
    let (mut document, buffer) = files::gltf();
    let (binary, png) = (files::glb(&document, &buffer), files::png());
    document["buffers"][0]["uri"] = "my%20data.bin".into();
    let text = document.to_string();
    let files = [
        ("m.glb", &*binary),
        ("m.gltf", text.as_bytes()),
        ("my data.bin", &buffer),
        ("skin.png", &png),
    ];
    let whole = module("m.glb", &files).unwrap();
    assert_flat(&whole, [-2.0, 0.0, 0.0], [2.0, 6.0, 2.0], 4.0);
    assert_eq!(color(&whole, 0), [0.5, 0.0, 0.0]);
    assert_eq!(module("m.gltf", &files).unwrap(), whole);
    assert_flat(
        &module("m.glb#b", &files).unwrap(),
        [-2.0, 0.0, 0.0],
        [0.0, 0.0, 2.0],
        2.0,
    );
}

#[test]
fn obj_keeps_materials_and_concave_polygons() {
    let obj = "mtllib my paints.mtl\nv 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nvt 0.5 0.25\n\
        o ell\nusemtl skin\nf 1/1 2/1 3/1 4/1 5/1 6/1\no tip\nusemtl green\nf -4 -3 -2";
    let mtl = "newmtl skin\nKd 0 0 0\nmap_Kd -s 1 1 1 C:\\art\\skin.png\nnewmtl green\nKd 0 0.5 0";
    let files = [
        ("m.obj", obj.as_bytes()),
        ("my paints.mtl", mtl.as_bytes()),
        ("skin.png", &files::png()),
    ];
    let ell = module("m.obj#ell", &files).unwrap();
    assert_flat(&ell, [0.0; 3], [2.0, 0.0, 2.0], 3.0);
    assert_eq!(color(&ell, 0), [0.0, 0.0, 1.0]);
    assert_eq!(
        color(&module("m.obj#tip", &files).unwrap(), 0),
        [0.0, 0.5, 0.0]
    );
}

#[test]
fn a_texture_can_be_a_jpeg() {
    let (document, buffer) = files::gltf();
    let glb = files::glb(&document, &buffer);
    let mesh = module("m.glb", &[("m.glb", &glb), ("skin.png", &files::jpeg())]).unwrap();
    let texture = mesh.surfaces[0].material.texture.as_ref().unwrap();
    assert_eq!(texture.rgba, [[136, 136, 136, 255]; 64]);
}

#[test]
fn fbx_comes_in_metres_with_y_up() {
    let mesh = module("m.fbx", &[("m.fbx", TRIANGLE_FBX.as_bytes())]).unwrap();
    assert_flat(&mesh, [0.0, 2.0, 0.0], [1.0, 2.0, 1.0], 0.5);
    assert_eq!(color(&mesh, 0), [1.0, 0.0, 0.0]);
}

#[test]
fn houdini_geometry_is_clockwise_and_has_named_pieces() {
    let mut geometry = Geometry {
        positions: vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [3.0, 0.0, 0.0]],
        ..Geometry::default()
    };
    geometry.primitives.push(PrimitiveKind::Closed, [0, 1, 2]);
    geometry.primitives.push(PrimitiveKind::Closed, [0, 3, 2]);
    let names = Values::Text {
        table: vec!["short".into(), "long".into()],
        indices: vec![0, 1],
    };
    let colors = Values::Float {
        width: 3,
        data: vec![1.0, 0.0, 0.0, 0.0, 1.0, 0.0],
    };
    geometry
        .primitive_attributes
        .extend([("name".into(), names), ("Cd".into(), colors)]);
    let mut bytes = Vec::new();
    geo::write(&geometry, OutputFormat::Bgeo, &mut bytes).unwrap();
    let long = module("m.bgeo#long", &[("m.bgeo", &bytes)]).unwrap();
    assert_flat(&long, [0.0; 3], [3.0, 0.0, 1.0], 1.5);
    assert_eq!(color(&long, 0), [0.0, 1.0, 0.0]);
    let error = module("m.bgeo#wide", &[("m.bgeo", &bytes)]).unwrap_err();
    assert!(
        error.contains("no piece `wide`, only `short`, `long`"),
        "{error}"
    );
}
