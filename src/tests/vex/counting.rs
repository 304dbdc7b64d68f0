//! The count of operations, which follows the source and not the machine's instructions.

use super::cook;

#[test]
fn each_statement_costs_what_the_rule_says() {
    let setup = "int x = 1, y = 2; int a[] = {0, 1, 2, 3, 4}; vector v = 0;
                 int sum(int p, q) { return p + q; } void nothing(int a[]) {}";
    let base = cook(setup).ops;
    for (statement, ops) in [
        ("x = y;", 1),
        ("x = y + 1;", 1),
        ("x = y * 2 + 1;", 2),
        ("x++;", 1),
        ("a[x] = a[y];", 2),
        ("a[x + 1] += 1;", 4),
        ("v = v * 2.0;", 1),
        ("x = sum(x, y); nothing(a);", 1),
        ("if (x) {}", 1),
        ("if (x < y) x = 0; else x = y + y * y;", 3),
        ("if (x > y && y > 0) {}", 4),
        ("if (x < y && y > 0) {}", 4),
        ("if (x < y || !(y > 0 && x == 1)) {}", 7),
        ("if (x > y && a[x] > 0) {}", 5),
        ("x = y > 0 ? x + 1 : x - 1;", 4),
        ("for (int i = 0; i < 10; i++) {}", 1 + 11 * 2 + 10),
        ("while (1) { if (x++ == 3) break; }", 3 * 4),
        ("foreach (int e; a) {}", 2 + 6 * 2 + 5 * 2),
        ("int b[] = a;", 1 + 5),
        ("int b[] = sort(a);", 1 + 5),
        ("resize(a, 105);", 1 + 100),
        ("x = find(a, 2);", 1 + 3),
        ("x = find(a, 9);", 1 + 5),
        ("x = pop(a, 0);", 1 + 4),
        ("push(a, 1);", 1),
        ("setdetailattrib(0, 'a', a);", 1 + 5),
        ("addpoint(0, v); return; x++;", 1),
    ] {
        assert_eq!(
            cook(&format!("{setup} {statement}")).ops - base,
            ops,
            "{statement}"
        );
    }
}

#[test]
fn long_straight_code_runs_and_counts_in_full() {
    let cooked = cook(&format!(
        "int x = 0; {} printf('%d', x);",
        "x = x + 3 & 1023;".repeat(20_000)
    ));
    assert_eq!(
        (cooked.printed, cooked.ops),
        ((60_000 % 1024).to_string(), 40_002)
    );
}
