//! `modules`, and the levels that `solve` assembles.

use super::desk::{Desk, PIPES};

#[test]
fn a_set_with_no_meshes_gets_a_blockout() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let run = desk.run("modules pipes.toml -o blockout.obj").exits(0);
    run.says("4 modules, with 4 stand-ins; wrote blockout.obj");
    let text = desk.read("blockout.obj");
    let groups = text.lines().filter_map(|line| line.strip_prefix("g "));
    assert!(groups.eq(["bend", "cross", "straight", "tee"]));
    desk.run("modules pipes.toml -o blockout.png")
        .exits(2)
        .complains(".glb");
}

#[test]
fn only_an_assembled_level_has_polygons() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    for (flag, has_polygons) in [("", false), ("--assemble", true)] {
        desk.run(&format!("solve pipes.toml -o level.obj {flag}"))
            .exits(0);
        assert_eq!(desk.read("level.obj").contains("\nf "), has_polygons);
    }
    desk.run("solve pipes.toml -o level.GLB").exits(0);
    assert!(
        std::fs::read(desk.path("level.GLB"))
            .unwrap()
            .starts_with(b"glTF")
    );
    let run = desk.run("solve pipes.toml -o level.png --assemble");
    run.exits(2).complains("not a picture");
}

#[test]
fn init_writes_out_the_very_village_of_the_preset() {
    let desk = Desk::with(&[]);
    desk.run("modules village -o preset.geo")
        .exits(0)
        .says("8 modules; wrote");
    desk.run("init village -o first.toml").exits(0);
    desk.run("init village -o second.toml").exits(0);
    desk.run("modules second.toml -o own.geo").exits(0);
    assert!(desk.read("own.geo") == desk.read("preset.geo"));

    desk.write("village/wall.obj", "v 0 0 0");
    desk.run("init village -o third.toml")
        .exits(2)
        .complains("wall.obj already exists");
    assert!(desk.read("village/wall.obj") == "v 0 0 0" && !desk.path("third.toml").exists());
    desk.run("modules village -o preset.geo").exits(0);
    assert!(desk.read("own.geo") == desk.read("preset.geo"));

    desk.write("piped.toml", desk.run("init village -o -").exits(0).stdout);
    desk.run("modules piped.toml -o own.geo")
        .exits(0)
        .says("8 stand-ins");
}
