//! Input past a limit is refused with a message, under caps on memory and processor time.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::desk::Desk;

/// Runs `wfcvex` with 1 GiB of address space and ten seconds of processor time.
#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, message: &str) {
    let run = desk
        .shell(&format!(
            "export RAYON_NUM_THREADS=2; ulimit -v 1048576; ulimit -t 10; wfcvex {arguments}"
        ))
        .exits(2);
    assert!(run.stderr.contains(message), "{arguments}: {}", run.stderr);
}

#[test]
fn tiny_files_that_claim_billions_of_points() {
    let constant_pages = r#"["pointcount",4000000000,"vertexcount",0,"primitivecount",0,"attributes",["pointattributes",
        [[["type","numeric","name","P"],["size",3,"storage","fpreal32","values",
        ["size",3,"storage","fpreal32","pagesize",4000000000,"constantpageflags",[[true]],"rawpagedata",[0,0,0]]]]]]]"#;
    let ply = "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n";
    let desk = Desk::with(&[
        ("many.geo", constant_pages),
        (
            "fewer.geo",
            &constant_pages.replace("4000000000", "200000000"),
        ),
        ("many.ply", ply),
    ]);
    desk.write(
        "many.bgeo",
        b"\x7fNSJb[\x27\x01P\x40\x19\xf8\x00\x00\x00\x00\x01\x00\x00\x00",
    );
    for file in ["many.geo", "fewer.geo", "many.ply", "many.bgeo"] {
        assert_refused(&desk, &format!("info {file}"), file);
    }
}

#[test]
fn compressed_data_that_expands_without_end() {
    let mut member = GzEncoder::new(Vec::new(), Compression::best());
    member.write_all(&vec![b' '; 8 << 20]).unwrap();
    let desk = Desk::with(&[]);
    desk.write("blank.geo.gz", member.finish().unwrap().repeat(100));
    assert_refused(&desk, "info blank.geo.gz", "limit");
}

#[test]
fn nesting() {
    let doubling: String = (0..60)
        .map(|level| format!("#define M{} M{level} M{level}\n", level + 1))
        .collect();
    let desk = Desk::with(&[
        ("deep.geo", &"[".repeat(100_000)),
        ("deep.toml", &format!("size = {}", "[".repeat(100_000))),
        ("deep.xml", &"<set>".repeat(100_000)),
        ("deep.vfl", &format!("int x = {}1;", "(".repeat(100_000))),
        ("macros.vfl", &format!("#define M0 ;\n{doubling}M60")),
    ]);
    assert_refused(&desk, "info deep.geo", "nest");
    assert_refused(&desk, "solve deep.toml", "deep.toml");
    assert_refused(&desk, "solve deep.xml", "deep.xml");
    assert_refused(&desk, "cook deep.vfl", "nest");
    assert_refused(&desk, "cook macros.vfl", "macro");
}

#[test]
fn grids_tile_sets_and_cooks_that_are_too_large() {
    let tile = |kind| format!("t{kind} = \"a b - -\"\n");
    let desk = Desk::with(&[
        (
            "tiles.toml",
            &format!("[tiles]\n{}", (0..1025).map(tile).collect::<String>()),
        ),
        ("array.vfl", "int a[];\na[2000000000] = 1;"),
        ("loop.vfl", "int i = 0;\nwhile (1) i ^= 1;"),
    ]);
    assert_refused(&desk, "solve --size 60000", "limit");
    assert_refused(&desk, "emit --size 4000", "solve -o");
    assert_refused(&desk, "solve tiles.toml", "4096");
    assert_refused(&desk, "cook array.vfl", "array.vfl:2");
    assert_refused(&desk, "cook loop.vfl --max-ops 10000000", "loop.vfl:2");
}
