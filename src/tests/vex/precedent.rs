//! Forms that Houdini is not known to compile.

use crate::vex::Precision;

use super::{compile, places};

#[test]
fn each_form_is_listed_and_its_replacement_is_not() {
    for (form, place, replacement) in [
        ("for (; x < 3; x++) {}", "for", "for (x = 1; x < 3; x++) {}"),
        ("for (;;) break;", "for", "while (1) break;"),
        (
            "for (x -= 1; x; x--) {}",
            "x -= 1",
            "for (x = x - 1; x; x--) {}",
        ),
        (
            "a[x] |= 2;",
            "a[x] |=",
            "a[x] = a[x] | 2; a[x] += 2; x |= 2;",
        ),
        ("#define PI 3.14", "PI", "float f = PI;"),
        ("a[0] &= 2;", "a[0] &=", "x &= a[0];"),
        (
            "foreach (int e; array(x, 2)) {}",
            "array(x, 2)",
            "foreach (int e; a) {}",
        ),
        (
            "#define BOTH int p, q\nvoid f(BOTH) {}",
            "BOTH",
            "#define T int\nvoid f(T p, q) {}",
        ),
        (
            "vector4 q[] = {{0, 0, 0, 1}};",
            "{{0, 0, 0, 1}}",
            "vector4 q[] = {}; vector v[] = {{0, 0, 1}};",
        ),
    ] {
        for (statement, expected) in [(form, &[place][..]), (replacement, &[])] {
            let source = format!("int x = 1, a[] = {{1, 2}};\n{statement}");
            let program = compile(&source, Precision::Bits32);
            assert_eq!(
                places(&source, program.unprecedented()),
                expected,
                "{statement}"
            );
            assert_eq!(program.warnings(), []);
        }
    }
}
