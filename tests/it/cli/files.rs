//! No command loses a file, or panics when it cannot write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use super::desk::{Desk, PIPES};

#[test]
fn no_command_overwrites_its_input() {
    let sample = "[sample]\ngeometry = \"points.geo\"\nn = 2";
    let desk = Desk::with(&[
        ("pipes.toml", PIPES),
        ("sample.toml", sample),
        ("wrangle.obj", "int a;"),
    ]);
    desk.run("solve pipes.toml -o points.geo").exits(0);
    fs::copy(desk.path("points.geo"), desk.path("points.png")).unwrap();
    symlink("pipes.toml", desk.path("link.vfl")).unwrap();
    let before = desk.read("points.geo");
    for command in [
        "emit pipes.toml -o ./pipes.toml",
        "emit pipes.toml -o link.vfl",
        "emit sample.toml -o points.geo",
        "solve sample.toml -o points.geo",
        "solve pipes.toml --input points.geo -o points.geo",
        "inspect pipes.toml --input points.png -o points.png",
        "crosscheck points.png pipes.toml -o points.png",
        "cook wrangle.obj -o wrangle.obj",
        "cook wrangle.obj --input points.geo -o points.geo",
    ] {
        desk.run(command)
            .exits(2)
            .complains("is an input of this command");
    }
    assert_eq!(
        [desk.read("pipes.toml"), desk.read("points.geo")],
        [PIPES, &before]
    );
}

#[test]
fn init_writes_a_set_that_solves_and_overwrites_nothing() {
    let desk = Desk::with(&[("mine.toml", "precious")]);
    desk.run("init").exits(0).says("wfcvex solve tileset.toml");
    desk.run("solve tileset.toml").exits(0);
    desk.run("init dungeon -o mine.toml")
        .exits(2)
        .complains("already exists");
    assert_eq!(desk.read("mine.toml"), "precious");
    desk.run("init dungeon -o -").exits(0).says("pixels");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let desk = Desk::with(&[("real.vfl", "old"), ("locked.vfl", "old")]);
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(desk.path("real.vfl"), Permissions::from_mode(0o640)).unwrap();
    fs::set_permissions(desk.path("locked.vfl"), Permissions::from_mode(0o444)).unwrap();
    symlink("real.vfl", desk.path("link.vfl")).unwrap();
    symlink("later.vfl", desk.path("dangling.vfl")).unwrap();
    desk.shell("umask 022; wfcvex emit -o link.vfl && wfcvex emit -o dangling.vfl")
        .exits(0);
    assert!(desk.path("link.vfl").is_symlink() && desk.path("dangling.vfl").is_symlink());
    assert_eq!(desk.read("real.vfl"), desk.read("later.vfl"));
    assert_eq!([mode("real.vfl"), mode("later.vfl")], [0o640, 0o644]);
    desk.run("emit -o locked.vfl")
        .exits(2)
        .complains("read-only");
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::with(&[("a.geo", "old")]);
    desk.shell("trap '' XFSZ; ulimit -f 4; wfcvex solve -o a.geo")
        .exits(2)
        .complains("cannot write a.geo");
    assert_eq!(desk.read("a.geo"), "old");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_write_that_is_killed_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::with(&[("a.geo", "old")]);
    // Like a lack of memory, this signal ends the process with no chance to tidy up.
    desk.shell("(ulimit -c 0; ulimit -f 4; wfcvex solve -o a.geo); kill -l $?")
        .says("XFSZ");
    assert_eq!(desk.read("a.geo"), "old");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn emit_refuses_an_ending_that_it_does_not_write() {
    let desk = Desk::with(&[("scene.hip", "precious"), ("a.vfl", "precious")]);
    desk.run("emit -o scene.hip")
        .exits(2)
        .complains("end the name with one of .vfl, .vex, .py, .txt");
    desk.run("emit --format python -o a.vfl")
        .exits(2)
        .complains("one of .py, .txt");
    desk.run("emit --format vex -o a.py").exits(2);
    assert_eq!(
        [desk.read("scene.hip"), desk.read("a.vfl")],
        ["precious"; 2]
    );
    desk.run("emit --format python -o a.TXT").exits(0);
    assert!(desk.read("a.TXT").contains("import hou"));
}

#[test]
fn devices_are_written_in_place() {
    let desk = Desk::with(&[("log", "first\n")]);
    desk.run("emit -o /dev/null").exits(0).is_silent();
    desk.shell("wfcvex emit -o /dev/stdout >> log").exits(0);
    assert_eq!(
        desk.read("log"),
        format!("first\n{}", desk.run("emit").stdout)
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let run = Desk::with(&[]).shell("(wfcvex solve --size 300 --json; echo $? >&2) | head -c 1");
    assert_eq!((&*run.stdout, &*run.stderr), ("{", "0\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let desk = Desk::with(&[]);
    desk.shell("wfcvex emit > /dev/full")
        .exits(2)
        .complains("cannot write to standard output");
    desk.shell("wfcvex solve nothing 2> /dev/full").exits(2);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let desk = Desk::with(&[]);
    let has_color = |settings: &str| {
        desk.shell(&format!("unset NO_COLOR; {settings} wfcvex solve"))
            .stdout
            .contains('\u{1b}')
    };
    assert!(!has_color(""));
    assert!(has_color("export CLICOLOR_FORCE=1;"));
    assert!(!has_color("export CLICOLOR_FORCE=1 NO_COLOR=1;"));
}

#[test]
fn a_check_of_a_wrangle_emitted_with_a_seed_says_to_put_it_in_the_file() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("emit pipes.toml --seed 7 -o pipes.vfl").exits(0);
    let run = desk.run("emit pipes.toml -o pipes.vfl --check");
    assert!(
        run.status == 1 && run.stderr.contains("Put `seed = 7` in the tile set"),
        "{}",
        run.stderr
    );
}
