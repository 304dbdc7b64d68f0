//! What valid VEX computes.

use std::collections::BTreeMap;

use crate::vex::{ChannelKind, ChannelValue, CookOptions, Precision, Program, tokens_equal};

use super::{assert_prints, compile, cook, cook_with};

/// Checks how `%g` prints each expression, after some declarations.
#[track_caller]
fn assert_values(declarations: &str, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_prints(&[(
            &format!("{declarations} printf('%g', {expression});"),
            expected,
        )]);
    }
}

#[test]
fn numbers() {
    assert_values(
        "int i = 7; float f = 2.5;",
        &[
            ("0x1F + 0b101 + 017 + 1_000", "1051"),
            ("1 + 2 * 3 - i / 2", "4"),
            ("-3 % 5", "2"),
            ("3 % -5", "-2"),
            ("-8 / 2", "-4"),
            ("-0.5 % 2", "1.5"),
            ("f / 0", "0"),
            ("i * f", "17.5"),
            ("6 & 3 == 3", "0"),
            ("(6 & 3) | (1 ^ 9) | ~-17", "26"),
            ("shl(1, 31)", "-2147483648"),
            ("shr(-16, 2)", "-4"),
            ("shrz(-1, 28)", "15"),
            ("int(-f)", "-2"),
            ("(int)f + 1", "3"),
            ("set(rint(0.5), rint(f), rint(-1.5))", "{1,3,-1}"),
            ("min(i, 3, 5) + max(1, f)", "5.5"),
            ("clamp(i, 0, 5) + abs(-i) + sign(-i)", "11"),
            ("sqrt(-4) + pow(2, 3) + fit(0.3, 0, 1, 10, 20)", "21"),
            ("isfinite(1e30 * 1e30) + 2 * isnan(f)", "0"),
            ("16777216.0 + 1 == 16777216.0", "1"),
            ("!i + (i && 2) + (0 || i)", "2"),
        ],
    );
}

#[test]
fn sixty_four_bits() {
    let source = "printf('%d %d %d', 65536 * 65536, shrz(-1, 60), 16777216.0 + 1 == 16777216.0);";
    let cooked = compile(source, Precision::Bits64)
        .cook(&CookOptions::default())
        .unwrap();
    assert_eq!(
        (&*cooked.printed, cooked.unknowns.len()),
        ("4294967296 15 0", 0)
    );
}

#[test]
fn vectors() {
    assert_values(
        "vector v = {1, 2, 3}; vector4 q = {2, 3, 4, 5};",
        &[
            ("v * 2 + 1", "{3,5,7}"),
            ("6 / v", "{6,3,2}"),
            ("v * q", "{2,6,12,5}"),
            ("-v.zyx", "{-3,-2,-1}"),
            ("v[1] + q.w + v.b", "10"),
            (
                "(v == {1, 2, 3}) + 2 * (v != v) + 4 * (v != {1, 2, 4})",
                "5",
            ),
            ("cross(v, {0, 0, 1})", "{2,-1,0}"),
            ("dot(v, v) + length({3, 4})", "19"),
            ("max(v) + len(v) + sum(v)", "12"),
            ("lerp(v, v * 3, 0.5)", "{2,4,6}"),
        ],
    );
    assert_prints(&[
        (
            "vector v = {1,2,3}; v = set(v.y, v.x, v.z); v *= v.x; printf('%g', v);",
            "{4,2,6}",
        ),
        (
            "vector a[] = {{1,2,3}}; a[0].y = 7; a[0][2] += 1; printf('%g', a);",
            "{{1,7,4}}",
        ),
        (
            "vector4 a[]; resize(a, 2, {0,0,0,1}); printf('%g', pop(a));",
            "{0,0,0,1}",
        ),
    ]);
}

#[test]
fn arrays() {
    assert_values(
        "int a[] = {3, 1, -2, 1, 5};",
        &[
            ("a[1:-1]", "{1, -2, 1}"),
            ("a[::-2]", "{5, -2, 3}"),
            ("a[3:99]", "{1, 5}"),
            ("a[::0]", "{}"),
            ("slice(a, 0, 2)", "{3, 1}"),
            ("sort(a)", "{-2, 1, 1, 3, 5}"),
            ("argsort(a)", "{2, 1, 3, 0, 4}"),
            ("reverse(a)", "{5, 1, -2, 1, 3}"),
            ("int(find(a, 1, 2))", "3"),
            ("int(find(a, 9))", "-6"),
            ("int[](find(a, 1))", "{1, 3}"),
            ("min(a) + max(a) + sum(a)", "11"),
            ("a[-1] + a[5] + a[-6]", "5"),
            ("sort(string[]({'b', 'B', 'a'}))", "{B, a, b}"),
            ("len(a) > 9 ? a : a[:1]", "{3}"),
        ],
    );
    assert_prints(&[
        (
            "int a[] = {1}; int b[] = a; b[0] = 2; push(a, b); push(a, a); printf('%d', a);",
            "{1, 2, 1, 2}",
        ),
        (
            "int a[]; a[2] = 7; insert(a, -1, 4); insert(a, 5, 9); printf('%d', a);",
            "{0, 0, 4, 7, 0, 9}",
        ),
        (
            "int a[] = {1,2,3}; int x = pop(a, 0); removevalue(a, 3); printf('%d %d', x, a);",
            "1 {2}",
        ),
        (
            "for (int i = 0; i < 2; i++) { int a[]; push(a, i); printf('%d', a); }",
            "{0}{1}",
        ),
        (
            "for (int i = 0; i < 2; i++) { int a[] = {1}; a[0]++; printf('%d', a); }",
            "{2}{2}",
        ),
        (
            "int i = 2; float a[] = array(i, 0.5); printf('%g', a);",
            "{2, 0.5}",
        ),
    ]);
}

#[test]
fn strings() {
    assert_values(
        "string s = 'caf' + chr(233);",
        &[
            ("concat(s, '-', itoa(-4))", "café--4"),
            ("strlen(s)", "5"),
            ("ord(s[3]) + strlen(s[4])", "233"),
            ("s[:3] + s[3:4] + s[4:] == s", "1"),
            ("('a' < 'b') + 2 * (s == 'café')", "3"),
            ("join(split(' a  b'), '+')", "a+b"),
            ("int(find(s, 'f')) + atoi('12') + atof('0.5')", "14.5"),
            ("sprintf('%s', '%d%%')", "%d%%"),
            (
                "sprintf('%03d|%-4s|%+.2f|%e|%%', -7, 'a', 1, 1500.0)",
                "-07|a   |+1.00|1.500000e+03|%",
            ),
            (
                "sprintf('%g %g %g', 1e-5, 1234567.0, 100.0)",
                "1e-05 1.23457e+06 100",
            ),
            (r#""a\n" R"x(b")x""#, "a\nb\""),
        ],
    );
}

#[test]
fn statements() {
    assert_prints(&[
        (
            "int i = 5; do { printf('%d', i); } while (i < 0); while (i < 0) i++;",
            "5",
        ),
        (
            "for (int i = 0, j = 9; ; i++, j--) { if (i == 1) continue; if (i > 2) break; printf('%d', j); }",
            "97",
        ),
        (
            "int a[] = {4, 5}; foreach (int i; int x; a) { push(a, x); printf('%d%d', i, x); }",
            "0415",
        ),
        (
            "int a[] = {}; foreach (int x; a) printf('x'); for (float x : {1, 2}) printf('%g', x);",
            "12",
        ),
        ("foreach (string c; 'ab') printf('%s.', c);", "a.b."),
        (
            "int x = 1; { int x = 2; } if (x == 2) printf('a'); else if (0.5) printf('b');",
            "b",
        ),
        (
            "int i = 0; int j = i++; int k = ++i; printf('%d%d', j, k); return; printf('!');",
            "02",
        ),
        (
            "int len = len('abc'); printf('%d', len);\r\n// caf\u{e9}\r\n",
            "3",
        ),
    ]);
}

#[test]
fn functions() {
    assert_prints(&[
        (
            "void swap(int a, b) { int t = a; a = b; b = t; }
             int x = 1, y = 2; swap(x, y); printf('%d%d', x, y);",
            "21",
        ),
        (
            "int index(const int a[]; int x) { foreach (int i; int y; a) if (y == x) return i; return -1; }
             int a[] = {2, 0, 1}; int x = 1; x = index(a, index(a, x)); printf('%d %d', x, index(a, 7));",
            "0 -1",
        ),
        (
            "function int[] twice(int a[]) { int b[] = a; append(b, a); return b; }
             int a[] = {1}; a = twice(twice(a)); printf('%d', a);",
            "{1, 1, 1, 1}",
        ),
        (
            "int f() { return 1; } string f() { return 'a'; } float f(float x) { return x; }
             int i = f(); string s = f(); printf('%d%s%g', i, s, f(2));",
            "1a2",
        ),
        ("int more(export int n) { return --n; } int n = 3; while (more(n)) printf('%d', n);", "21"),
    ]);
}

#[test]
fn the_wanted_type_picks_the_overload() {
    assert_prints(&[
        (
            "float x = floor(5.5) / 2; int i = floor(5.5); printf('%g %d', x, i);",
            "2.5 5",
        ),
        (
            "int i = int(random(1) * 100); float f = 1 / 2; printf('%d %g', i, f);",
            "35 0",
        ),
        (
            "vector v = random(1) * 10; printf('%.2f', v);",
            "{3.56,3.66,6.91}",
        ),
        (
            "vector v = float(random(1)); printf('%.2f', v);",
            "{0.36,0.36,0.36}",
        ),
    ]);
    assert_eq!(
        cook("int i = random(1) * 100; printf('%d', i);").printed,
        "35"
    );
}

#[test]
fn macros() {
    assert_prints(&[
        (
            "#define STATE int a[]; export int n\n#define PASS a, n\n\
             void add(STATE) { push(a, n); n++; }\n\
             int a[] = {}, n = 4; add(PASS); add(PASS); printf('%d', a);",
            "{4, 5}",
        ),
        (
            "#define F(x, y) \\\r\n ((x) * (y))\n#define G F\nprintf('%d', G(F(2, 3), min(4, 5)));",
            "24",
        ),
        (
            "int x = 1;\n#define x (x + 1)\nprintf('%d', x);\n#undef x\nprintf('%d', x);",
            "21",
        ),
        (
            "#define A 0\n#if A\n#if 1\nno\n#endif\n#elif defined(A)\nprintf('b');\n#else\nno\n#endif",
            "b",
        ),
    ]);
}

#[test]
fn channels() {
    let source = "int n = chi('n'); float f = ch('f'); string s = chs('s'); vector v = chv('v');
                  printf('%d %g %s %g %g', n, f, s, v, chf('n') + chf('missing'));";
    let channels = BTreeMap::from([
        ("n".into(), ChannelValue::Number(-3.0)),
        ("f".into(), ChannelValue::Number(0.25)),
        ("s".into(), ChannelValue::Text("$HIP".into())),
        ("v".into(), ChannelValue::Vector(vec![1.0, 2.0, 3.0])),
    ]);
    let options = CookOptions {
        channels: &channels,
        ..CookOptions::default()
    };
    assert_eq!(
        cook_with(source, &options).printed,
        "-3 0.25 $HIP {1,2,3} -3"
    );

    let program = compile(source, Precision::Bits32);
    let listed: Vec<_> = program
        .channels()
        .iter()
        .map(|channel| (&*channel.name, channel.kind))
        .collect();
    use ChannelKind::{Float, Int, Text, Vector};
    assert_eq!(
        listed,
        [
            ("n", Int),
            ("f", Float),
            ("s", Text),
            ("v", Vector),
            ("missing", Float)
        ]
    );
}

#[test]
fn an_error_does_not_halt() {
    let cooked = cook("warning('w%d', 1); error('e%s', '%'); printf('on');");
    assert_eq!(
        (cooked.warnings, cooked.errors),
        (vec!["w1".into()], vec!["e%".into()])
    );
    assert_eq!(cooked.printed, "on");
}

#[test]
fn a_program_cooks_afresh_on_any_thread() {
    let source = "int a[] = {1}; a[0] += 1; i@n += a[0]; printf('%d', i@n);";
    let program: &Program = &compile(source, Precision::Bits32);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(program.cook(&CookOptions::default()).unwrap().printed, "2"));
        }
    });
}

#[test]
fn only_comments_and_spacing_leave_tokens_equal() {
    assert!(tokens_equal(
        "int a=1; // one\n#define B 2\n",
        "int a /* x */ = 1;\r\n\r\n#define  B  2"
    ));
    assert!(!tokens_equal("s = 'a b';", "s = 'a  b';"));
    assert!(!tokens_equal("a - -b", "a --b"));
    assert!(!tokens_equal("#define F(x) x", "#define F (x) x"));
    assert!(!tokens_equal("#define A 1\n+ 2", "#define A 1 + 2"));
}
