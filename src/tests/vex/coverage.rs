//! Which branches a probed cook ran.

use std::collections::BTreeMap;

use crate::vex::BranchKind::{self, Call, False, Loop, True};
use crate::vex::{self, ChannelValue, CookOptions, Coverage, Precision, Program};

use super::cook;

fn coverage(program: &Program, n: f64) -> Coverage {
    let channels = &BTreeMap::from([("n".into(), ChannelValue::Number(n))]);
    let options = CookOptions {
        channels,
        ..CookOptions::default()
    };
    program.cook(&options).unwrap().coverage
}

#[test]
fn each_kind_of_branch_is_missed_at_its_place() {
    let cases: &[(&str, &[(&str, BranchKind)])] = &[
        ("if (x) x++;", &[("(x)", False)]),
        ("if (!x) x++; else x--;", &[("(!x)", True)]),
        ("if (!x) return;", &[("(!x)", True)]),
        ("while (1) if (x++ > 2) break;", &[]),
        ("while (!x) x++;", &[("while", Loop)]),
        ("do x++; while (!x);", &[]),
        (
            "foreach (int e; none) if (e) {}",
            &[("foreach", Loop), ("(e)", True), ("(e)", False)],
        ),
        ("x = x > 0 ? 1 : 2;", &[("x > 0", False)]),
        ("x = !x ? x++ : x--;", &[("!x", True)]),
        ("void f() {}", &[("f", Call)]),
        ("void f(int n) { if (n) {} } f(0); f(1);", &[]),
        (
            "#define TWO if (x) {} if (!x) {}\nTWO",
            &[("TWO", False), ("TWO", True)],
        ),
        // The machine evaluates these operands, but nothing depends on their values.
        ("int f() { return 1; } x = x || f();", &[("f", Call)]),
        (
            "int f() { return 1; } x = x ? 0 : f();",
            &[("f", Call), ("x", False)],
        ),
        (
            "x = !x ? (x == 1 ? 1 : 2) : 3;",
            &[("!x", True), ("x == 1", True), ("x == 1", False)],
        ),
    ];
    for (statement, expected) in cases {
        let source = format!("int x = 1, none[];\n{statement}");
        let program = vex::compile_probed(&source, Precision::Bits32).unwrap();
        let missed: Vec<_> = (coverage(&program, 0.0).missed(program.branches()).iter())
            .map(|branch| (&source[branch.span.clone()], branch.kind))
            .collect();
        assert_eq!(missed, *expected, "{statement}");
        assert_eq!(cook(&source).coverage.count(), 0);
    }
}

#[test]
fn cooks_add_up() {
    let source = "int n = chi('n');\r\nif (n > 0)\r\n  if (n > 9) n = 0;";
    let program = vex::compile_probed(source, Precision::Bits32).unwrap();
    let mut all = Coverage::default();
    let gains = [0.0, -1.0, 1.0].map(|n| all.merge(&coverage(&program, n)));
    assert_eq!(
        (gains, all.count(), program.branches().len()),
        ([1, 0, 2], 3, 4)
    );
    let missed = all.missed(program.branches())[0];
    assert_eq!(
        (missed.line, &*missed.kind.to_string()),
        (3, "the test was never true")
    );
}
