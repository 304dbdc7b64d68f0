//! The wording and the places of messages.

use wfcvex::vex::{self, CookOptions, Precision};

use super::{compile, cook};
use crate::support::snapshot;

fn errors(sources: &[&str], unsupported: bool) -> String {
    let render = |source: &&str| {
        let error = vex::compile(source, Precision::Bits32).expect_err(source);
        assert_eq!(error.unsupported, unsupported, "{source}: {error}");
        error.diagnostic.render("test.vfl", source)
    };
    sources.iter().map(render).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn what_houdini_rejects() {
    let sources = [
        "int x = 1 << 2;",
        "int f(int n) { return f(n - 1); }",
        "int n = 1;\nint f() { return n; }",
        "int f() { return i@n; }",
        "int n = 1;\nint a[] = {n, 2};",
        "int n = (int)floor(1.5);",
        "setpointattrib(0, 'a', 0, point(0, 'b', 0));",
        "addprim(0, 'poly', 0, 1, 2, 3, 4);",
        "int[] f() { return {1}; }",
        "void f(const int n) { n++; }",
        "int count = 0;\ncuont = 1;",
        "addpiont(0, {0, 0, 0});",
        "int x = 019;",
        "int x = 1\nint y = 2;",
        "int x;\nfloat x;",
        "string s = 1;",
        "int n = 1;\nn[0] = 2;",
        "vector v;\nv.zyx = v;",
        "string s = \u{201c}a\u{201d};",
        "string s = \"open;",
        "if (1) {\n/* open",
        "break;",
        "#define F(a, b) a\nint x = F(1);",
    ];
    snapshot("vex_rejected", &errors(&sources, false));
}

#[test]
fn what_the_machine_lacks() {
    let sources = [
        "float n = noise({1, 2, 3});",
        "float r = rand({1, 2, 3});",
        "int n = npoints('op:/obj/grid');",
        "matrix3 m = ident();",
        "void f(dict d) {}",
        "struct Tile { int id; }",
        "#include <voplib.h>",
        "float t = @Time;",
        "string s = '$HIP/tiles';",
        "float f = $F;",
        "string s = \"`run('ls')`\";",
    ];
    snapshot("vex_unsupported", &errors(&sources, true));
}

#[test]
fn warnings() {
    let source = "int n = 2.5; // in $HIP\nint a[4];\nn = a[n] + 2147483647 * n;\n";
    let program = compile(source, Precision::Bits32);
    let cooked = program.cook(&CookOptions::default()).unwrap();
    let all = program
        .warnings()
        .iter()
        .chain(&cooked.out_of_range)
        .chain(&cooked.unknowns);
    let rendered: Vec<_> = all
        .map(|warning| warning.render("test.vfl", source))
        .collect();
    snapshot("vex_warnings", &rendered.join("\n\n"));
}

#[test]
fn a_lack_that_only_the_cook_shows_is_named() {
    let error = compile("addprim(0, 'sphere', 0);", Precision::Bits32)
        .cook(&CookOptions::default())
        .unwrap_err();
    assert!(
        error.unsupported && error.to_string().contains("`sphere`"),
        "{error}"
    );
    assert_eq!(cook("if (0) addprim(0, 'sphere', 0);").unknowns, []);
}
