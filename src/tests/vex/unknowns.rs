//! Behaviour that is unknown in Houdini, and indices out of range.

use crate::vex::{CookOptions, Precision};

use super::{compile, cook, places};

const SETUP: &str = "int zero = 0, big = 2147483647, x = 1; int a[] = {1, 2}, none[] = {};
    int bump(int n) { return ++n; } void both(int p, q) { p = q; } int at(int a[], i) { return a[i]; }\n";

#[test]
fn each_is_reported_once_at_its_place() {
    for (statement, place) in [
        ("for (int i = 0; i < 9; i++) x = big + 1;", "big + 1"),
        ("x = big * big;", "big * big"),
        ("x = abs(-big - 1);", "abs(-big - 1)"),
        ("x = 2147483648;", "2147483648"),
        ("x = -7 / 2;", "-7 / 2"),
        ("x = 1 % zero;", "1 % zero"),
        ("x = shl(1, 32);", "shl(1, 32)"),
        ("x = int(3e9);", "int(3e9)"),
        ("pop(none);", "pop(none)"),
        ("a[-3] = 1;", "a[-3] = 1"),
        ("if (x < 0 && a[x + 5] > 0) x = 2;", "a[x + 5]"),
        ("x = x || at(a, 2);", "a[i]"),
        ("x = zero ? 1 / zero : 0;", "1 / zero"),
        ("float f = zero ? 1.0 / zero : 0.0;", "1.0 / zero"),
        ("if (zero && bump(x)) {}", "(zero && bump(x))"),
        ("x = x ? 1 : pop(a);", "x ? 1 : pop(a)"),
        ("x = x ? 1 : zero ? 2 : 3;", "?"),
        ("x = x + bump(x);", "x + bump(x)"),
        ("a[x] = x++;", "a[x] = x++"),
        ("bump(a[0]);", "a[0]"),
        ("both(x, x);", "x"),
        ("int f() { } x = f();", "f"),
        (
            "setdetailattrib(0, 'f', 0.5); setdetailattrib(0, 'f', 1);",
            "setdetailattrib(0, 'f', 1)",
        ),
        ("addprim(0, 'poly');", "addprim(0, 'poly')"),
        ("printf('%d');", "printf('%d')"),
        ("// costs $5", "$"),
        ("/* `ls` */", "`"),
        ("// C:\\tiles", "\\"),
        ("string s = 'a\\\\b';", "\\"),
    ] {
        let source = format!("{SETUP}{statement}");
        let cooked = cook(&source);
        assert_eq!(places(&source, &cooked.unknowns), [place], "{statement}");
    }
}

#[test]
fn their_safe_neighbours_are_not() {
    for statement in [
        "x = big - 1 + 1;",
        "if (zero) x = big + 1;",
        "if (x < 0 && a[x] > 0) x = 2;",
        "if (x && bump(x)) {}",
        "x = x ? 1 : (zero ? 2 : 3);",
        "a[x] = bump(zero);",
        "x = bump(x);",
        "push(a, pop(a));",
        "printf('a\\n');",
    ] {
        let cooked = cook(&format!("{SETUP}{statement}"));
        assert_eq!(
            (cooked.unknowns, cooked.out_of_range),
            (vec![], vec![]),
            "{statement}"
        );
    }
}

#[test]
fn indices_out_of_range_are_listed_apart() {
    let source = format!("{SETUP} x = a[2]; x = a[-1]; a[5] = 1; x = x && a[9];");
    let cooked = cook(&source);
    assert_eq!(
        places(&source, &cooked.out_of_range),
        ["a[2]", "a[-1]", "a[5] = 1", "a[9]"]
    );
    assert_eq!(cooked.unknowns, []);
}

#[test]
fn random_numbers_are_unknown_at_64_bits() {
    let source = "float r = random(1);";
    let cooked = compile(source, Precision::Bits64)
        .cook(&CookOptions::default())
        .unwrap();
    assert_eq!(places(source, &cooked.unknowns), ["random(1)"]);
}
