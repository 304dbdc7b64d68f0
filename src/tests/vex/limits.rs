//! Input past a limit is refused, and input within it is not.

use crate::vex::{self, CookOptions, Limits, Precision};

use super::{compile, cook};

#[track_caller]
fn assert_refused(source: &str, cause: &str) {
    let error = vex::compile(source, Precision::Bits32).expect_err(cause);
    assert!(
        error.unsupported && error.to_string().contains(cause),
        "{error}"
    );
}

/// `first`, then `count` lines that each use the one before.
fn chain(first: &str, count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).fold(format!("{first}\n"), |text, n| {
        text + &line(n, n - 1) + "\n"
    })
}

#[test]
fn nesting() {
    for (open, middle, close) in [
        ("(", "x", ")"),
        ("- ", "x", ""),
        ("abs(", "x", ")"),
        ("", "x", " + 1"),
        ("", "x", " && x"),
        ("x = ", "1", ""),
        ("x ? 1 : ", "1", ""),
        ("{", "x++;", "}"),
        ("if (!x) x = 1; else ", "x++", ""),
        ("for (int i = 0; i < 1; i++) ", "x++", ""),
    ] {
        let nest = |depth| {
            format!(
                "int x = 1; {}{middle}{};",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        cook(&nest(990));
        assert_refused(&nest(20_000), "limit of 1000");
    }
}

#[test]
fn macro_bombs() {
    let doubling = chain("#define M0 1", 60, |n, last| {
        format!("#define M{n} M{last} M{last}")
    });
    assert_refused(&(doubling + "M60"), "macros expand past");
    let empty = chain("#define M0", 60, |n, last| {
        format!("#define M{n} M{last} M{last}")
    });
    assert_refused(&(empty + "M60"), "macros expand past");
    let deep = chain("#define M0 1", 2000, |n, last| {
        format!("#define M{n} M{last}")
    });
    assert_refused(&(deep + "M2000"), "macros nest");
    assert_refused(
        &format!("#define F(x) x\n{}1{}", "F(".repeat(5000), ")".repeat(5000)),
        "limit",
    );
}

#[test]
fn inlining() {
    let doubling = chain("void f0() {}", 60, |n, last| {
        format!("void f{n}() {{ f{last}(); f{last}(); }}")
    });
    cook(&doubling);
    assert_refused(&(doubling + "f60();"), "with calls inlined");
    let deep = chain("void f0() {}", 3000, |n, last| {
        format!("void f{n}() {{ f{last}(); }}")
    });
    assert_refused(&(deep + "f3000();"), "inlined calls nest");
}

#[test]
fn registers() {
    assert_refused(
        &chain("", 17_000, |n, _| format!("vector4 v{n};")),
        "variables and constants",
    );
}

#[test]
fn runaway_cooks_stop_at_the_line() {
    let limits = Limits {
        instructions: 2_000_000,
        memory_bytes: 1 << 20,
    };
    for (line, cause) in [
        ("while (1);", "2000000 instructions"),
        ("for (;;) { continue; }", "2000000 instructions"),
        (
            "do { s = sprintf('%g', 0.5); } while (1);",
            "2000000 instructions",
        ),
        (
            "resize(a, 9999); while (1) a = sort(a);",
            "2000000 instructions",
        ),
        ("while (1) push(a, 1);", "1 MiB"),
        ("resize(a, 2000000000);", "1 MiB"),
        ("a[2147483647] = 1;", "1 MiB"),
        ("while (1) s += s;", "1 MiB"),
        ("while (1) addpoint(0, {0, 0, 0});", "1 MiB"),
        ("while (1) warning(s);", "1 MiB"),
        ("printf('%999999999999999999999d', 1);", "1 MiB"),
    ] {
        let start = "int a[]; string s = 'x';\n";
        let options = CookOptions {
            limits,
            ..CookOptions::default()
        };
        let error = compile(&format!("{start}{line}"), Precision::Bits32)
            .cook(&options)
            .expect_err(line);
        assert!(
            !error.unsupported && error.to_string().contains(cause),
            "{line}: {error}"
        );
        assert!(error.diagnostic.span.start >= start.len(), "{line}");
    }
}
