//! The wording and the places of messages.

use crate::vex::{self, CookOptions, Precision};

use super::{assert_prints, compile, cook};
use crate::tests::support::snapshot;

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
        "addprim(0, 'poly', 0, 1, 2, 3, 4);",
        "int[] f() { return {1}; }",
        "void f(const int n) { n++; }",
        "int count = 0;\ncuont = 1;",
        "addpiont(0, {0, 0, 0});",
        "int x = 019;",
        "int x = 1\nint y = 2;",
        "int x;\nfloat x;",
        "string s = 1;",
        "string s = 'a' + 1;",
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
        "bsdf b;",
        "void f(dict d) {}",
        "struct Tile { int id; }",
        "#include <voplib.h>",
        "setpointattrib(0, 'a', 0, point(0, 'b', 0));",
        "float t = @SimTime;",
        "string s = '$HIP/tiles';",
        "float f = $F;",
        "string s = \"`run('ls')`\";",
    ];
    snapshot("vex_unsupported", &errors(&sources, true));
}

#[test]
fn forms_that_saved_wrangles_use_run() {
    assert_prints(&[
        (
            "s[]@words = {'a'}; s@words[0] += 'b'; printf('%s', @words);",
            "{ab}",
        ),
        (
            "float w = pointattrib(0, 'w', 0, 1); printf('%g %d', w, 1);",
            "0 1",
        ),
        (
            "vector color = 1; string char = 'c'; printf('%g%s', color, char);",
            "{1,1,1}c",
        ),
        (
            "int twice(int a;) { return 2 * a; } printf('%d', twice(2));",
            "4",
        ),
    ]);
    for (source, printed) in [
        ("if (!detail(0, 'flag') && 1) printf('a');", "a"),
        ("printf('one \\\n two \\\r\nthree');", "one  two three"),
    ] {
        let cooked = cook(source);
        assert_eq!(
            (&*cooked.printed, cooked.unknowns.is_empty()),
            (printed, false)
        );
    }
}

#[test]
fn a_form_that_houdini_may_accept_is_unsupported_by_name() {
    for (source, name) in [
        ("i@`chs('name')` = 1;", "backtick"),
        (
            "i@count = 1; f = f@count;",
            "`@count` as int and then as float",
        ),
        (
            "f = @tan.x; v = v@tan;",
            "`@tan` as float and then as vector",
        ),
        ("@mass = 1; f = mass;", "without its `@`"),
        (
            "v = v / (point(0, 'Cd', 0) * pow(2, ch('gain')));",
            "ambiguous call to `/`",
        ),
        ("n = (int)point(0, 'id', 0);", "ambiguous call to `point`"),
        ("n = PRIMUV_UNIT_TO_LEN;", "`PRIMUV_UNIT_TO_LEN`"),
        ("f = vop_bias(f, f);", "`vop_bias`"),
        ("#ifdef __vex\n#endif", "`__vex`"),
        ("#sinclude 'mine.h'", "`#sinclude`"),
        ("#if 0\nit's off\n#endif", "a directive may skip"),
        ("printf('a\nb');", "not closed on its line"),
        ("n\u{a0}= 1;", "U+00A0"),
        ("f = 1f;", "suffix"),
        ("n = v;", "converting vector to int"),
        ("f = f[0];", "`[]` on (float, int)"),
        ("f = f.x;", "`.x` on float"),
        ("a = a + a;", "`+` on (int[], int[])"),
        ("v = vector(1, 2, 3);", "3 arguments"),
        ("v = {1 / 2, 0, 0};", "computed constant"),
        ("f = {1};", "braces as float"),
        ("a[:1] = a;", "assigning"),
        ("int[] b;", "`[]` before"),
        ("color c;", "the type `color`"),
        ("int const c = 1;", "`const`"),
        ("do n++;", "without `while`"),
        ("if (int i = n) {}", "declaration"),
        ("void g(int i = 1) {}", "default"),
        ("void g(int i);", "without a body"),
        ("void g(int i) { int i; }", "parameter `i`"),
        ("void g() {} void g() {}", "twice"),
        ("return 0;", "returning a value"),
    ] {
        let source = format!("int n, a[]; float f; vector v;\n{source}");
        let error = vex::compile(&source, Precision::Bits32).expect_err(&source);
        assert!(
            error.unsupported && error.to_string().contains(name),
            "{source}: {error}"
        );
    }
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
