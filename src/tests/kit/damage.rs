//! Missing, empty, truncated and huge meshes.

use serde_json::{Value, json};

use super::files::{self, TRIANGLE_FBX, TRIANGLE_OBJ, module};

#[track_caller]
fn assert_refused(files: &[(&str, &[u8])], cause: &str) {
    let error = module(files[0].0, files).unwrap_err();
    assert!(
        error.contains(files[0].0) && error.contains(cause),
        "{error}"
    );
}

#[test]
fn a_missing_file_is_named() {
    assert!(module("gone.glb", &[]).unwrap_err().contains("gone.glb: "));
    let obj = format!("mtllib paints.mtl\nusemtl skin\n{TRIANGLE_OBJ}");
    let obj = ("m.obj", obj.as_bytes());
    assert_refused(&[obj], "paints.mtl: ");
    assert_refused(&[obj, ("paints.mtl", b"")], "no material `skin`");
    assert_refused(
        &[obj, ("paints.mtl", b"newmtl skin\nmap_Kd gone.png")],
        "gone.png: ",
    );
    let (document, buffer) = files::gltf();
    let glb = ("m.glb", &*files::glb(&document, &buffer));
    assert_refused(&[glb], "skin.png: ");
    assert_refused(
        &[glb, ("skin.png", b"BM")],
        "skin.png: it is neither PNG nor JPEG",
    );
    assert_refused(&[glb, ("skin.png", &files::png()[..45])], "skin.png: ");
}

#[test]
fn a_file_with_nothing_to_draw_is_refused() {
    assert_refused(&[("m.fbx", b"")], "the file is empty");
    assert_refused(&[("m.obj", b"v 0 0 0\nv 1 0 0\nf 1 2 2\n")], "no polygons");
    assert_refused(
        &[("m.glb", b"version https://git-lfs.github.com/spec/v1\n")],
        "git lfs pull",
    );
    assert_refused(&[("m.blend", b"BLENDER")], "one of .glb, .gltf");
    assert_refused(&[("m.obj", b"v 0 0 0\nf 1 2 3\n")], "line 2");
    assert_refused(
        &[("m.obj", TRIANGLE_OBJ.replace("v 1", "v 1e30").as_bytes())],
        "is not within",
    );
}

#[test]
fn a_truncated_file_is_refused() {
    let ((document, buffer), png) = (files::gltf(), files::png());
    let glb = files::glb(&document, &buffer);
    for length in (1..glb.len()).step_by(7) {
        assert_refused(
            &[("m.glb", &glb[..length]), ("skin.png", &png)],
            "cut short",
        );
    }
    for length in (1..TRIANGLE_FBX.len() - 2).step_by(13) {
        assert_refused(
            &[("m.fbx", &TRIANGLE_FBX.as_bytes()[..length])],
            "cannot read",
        );
    }
}

#[test]
fn a_huge_claim_is_refused_before_it_is_met() {
    let (mut document, buffer) = files::gltf();
    document["accessors"][0]["count"] = json!(4_000_000_000u32);
    let glb = files::glb(&document, &buffer);
    assert_refused(
        &[("m.glb", &glb), ("skin.png", &files::png())],
        "limit of 2000000 triangles",
    );
    let fan = format!("{TRIANGLE_OBJ}f{}\n", " 1 2 3".repeat(2000));
    assert_refused(&[("m.obj", fan.as_bytes())], "limit of 4096 corners");
}

#[test]
fn no_wrong_number_in_a_gltf_file_panics() {
    fn numbers(value: &Value, path: String) -> Vec<String> {
        match value {
            Value::Number(_) => vec![path],
            Value::Array(items) => (items.iter().enumerate())
                .flat_map(|(place, item)| numbers(item, format!("{path}/{place}")))
                .collect(),
            Value::Object(keys) => (keys.iter())
                .flat_map(|(key, item)| numbers(item, format!("{path}/{key}")))
                .collect(),
            _ => Vec::new(),
        }
    }
    let ((document, buffer), png) = (files::gltf(), files::png());
    let mut refused = 0;
    for path in numbers(&document, String::new()) {
        for number in [0, 1, 9, 5123, u64::MAX] {
            let mut damaged = document.clone();
            *damaged.pointer_mut(&path).unwrap() = number.into();
            let glb = files::glb(&damaged, &buffer);
            refused +=
                usize::from(module("m.glb", &[("m.glb", &glb), ("skin.png", &png)]).is_err());
        }
    }
    assert!(refused > 100, "{refused}");
}
