//! Seeded random programs.

use crate::vex::{self, CookOptions, Limits, Precision};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::compile;

const VALUES: [i64; 6] = [0, 1, -3, 7, 40_000, 2_000_000_000];

/// An expression's text, and its value unless that is unknown.
fn expression(rng: &mut ChaCha8Rng, depth: u32, bits: u32) -> (String, Option<i128>) {
    if depth == 0 || rng.random_ratio(1, 6) {
        let at = rng.random_range(0..VALUES.len());
        let forms = [
            format!("v{at}"),
            format!("a[{at}]"),
            format!("({})", VALUES[at]),
        ];
        return (forms.choose(rng).unwrap().clone(), Some(VALUES[at].into()));
    }
    let [(left, x), (right, y)] = [(); 2].map(|()| expression(rng, depth - 1, bits));
    let operators: Vec<_> = "+ - * / % & | ^ < <= > >= == != && || min max shr less ?: !"
        .split(' ')
        .collect();
    let operator = *operators.choose(rng).unwrap();
    let text = match operator {
        "min" | "max" | "shr" | "less" => format!("{operator}({left}, {right})"),
        "?:" => format!("({left} ? {right} : 5)"),
        "!" => format!("(!{left} + ~{right})"),
        _ => format!("({left} {operator} {right})"),
    };
    let value = x.zip(y).and_then(|(x, y)| apply(operator, x, y, bits));
    let bound = 1_i128 << (bits - 1);
    (text, value.filter(|value| (-bound..bound).contains(value)))
}

fn apply(operator: &str, x: i128, y: i128, bits: u32) -> Option<i128> {
    Some(match operator {
        "+" => x + y,
        "-" | "less" => x - y,
        "*" => x * y,
        "/" => x.checked_div(y).filter(|_| x >= 0 && y > 0 || x % y == 0)?,
        "%" if y < 0 => -(-x).rem_euclid(-y),
        "%" => x.checked_rem_euclid(y)?,
        "&" => x & y,
        "|" => x | y,
        "^" => x ^ y,
        "<" => (x < y).into(),
        "<=" => (x <= y).into(),
        ">" => (x > y).into(),
        ">=" => (x >= y).into(),
        "==" => (x == y).into(),
        "!=" => (x != y).into(),
        "&&" => (x != 0 && y != 0).into(),
        "||" => (x != 0 || y != 0).into(),
        "min" => x.min(y),
        "max" => x.max(y),
        "shr" => x >> u32::try_from(y).ok().filter(|&count| count < bits)?,
        "?:" if x == 0 => 5,
        "?:" => y,
        _ => i128::from(x == 0) + !y,
    })
}

#[test]
fn expressions_agree_with_a_direct_evaluator() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut setup = format!(
        "int less(int p, q) {{ return p - q; }} int a[] = {{{}}};",
        VALUES.map(|value| value.to_string()).join(", ")
    );
    setup.extend((0..VALUES.len()).map(|at| format!(" int v{at} = a[{at}];")));
    let mut known = 0;
    for precision in [Precision::Bits32, Precision::Bits64].repeat(750) {
        let (text, expected) = expression(&mut rng, 4, precision.bits());
        // As a test, then assigned to a variable that it may read.
        let source = format!("{setup} if ({text}) printf('yes '); v1 = {text}; printf('%d', v1);");
        let cooked = compile(&source, precision)
            .cook(&CookOptions::default())
            .unwrap();
        assert_eq!(cooked.unknowns.is_empty(), expected.is_some(), "{text}");
        if let Some(value) = expected {
            assert_eq!(
                cooked.printed,
                format!("{}{value}", if value == 0 { "" } else { "yes " }),
                "{text}"
            );
            known += 1;
        }
    }
    assert!((500..1400).contains(&known), "{known} of 1500 had a value");
}

const SAMPLE: &str = "#define TWICE( x ) ( ( x ) * 2 ) \n int n = 3 ; float f = 0.5 ; string s = 'é%d' ; \
    vector v = { 1 , 2 , 3 } ; int a [ ] = { 1 , -2 } ; vector w [ ] = array ( v , v ) ; \
    function int [ ] grow ( int a [ ] ; const int n ) { resize ( a , n ) ; return a [ 1 : ] ; } \
    foreach ( int i ; int e ; grow ( a , TWICE ( n ) ) ) { w [ i ] . x += e ; push ( a , i ) ; } \
    for ( int i = 0 ; i < n && f ; i ++ ) { int p = addpoint ( 0 , v * f ) ; \
    setpointattrib ( 0 , 'k' , p , s ) ; addprim ( 0 , 'poly' , p , i ) ; } \
    s = sprintf ( s , n > 1 ? min ( a ) : pop ( a ) ) ; insert ( a , n , a ) ; v [ n % 3 ] = rand ( f ) ; \
    matrix3 m = ident ( ) ; rotate ( m , f , v ) ; m . xy = getcomp ( m , n , 1 ) ; v *= invert ( m ) ; \
    vector4 q = dihedral ( v , getbbox_size ( 0 ) ) ; setpointgroup ( 0 , 'g' , nearpoint ( 0 , v ) , n ) ; \
    removepoint ( 0 , 1 ) ; removeprim ( 0 , 0 , 1 ) ; i[]@a = sort ( a ) ; printf ( '%g' , w ) ;";

#[test]
fn mutated_sources_never_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let words: Vec<_> = SAMPLE.split(' ').collect();
    let spare =
        "n f s v a w m q -1 2147483647 1e39 '' len find slice reverse sum set clamp split detail";
    let replacements: Vec<_> = spare.split(' ').collect();
    let limits = Limits {
        instructions: 100_000,
        memory_bytes: 1 << 20,
    };
    let mut cooks = 0;
    for precision in [Precision::Bits32, Precision::Bits64].repeat(1500) {
        let mut mutated = words.clone();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..words.len());
            let is_term = words[at].starts_with(char::is_alphanumeric);
            mutated[at] = if is_term { &replacements } else { &words }
                .choose(&mut rng)
                .unwrap();
        }
        let source = mutated.join(" ");
        match vex::compile(&source, precision) {
            Ok(program) => {
                cooks += usize::from(
                    program
                        .cook(&CookOptions {
                            limits,
                            ..CookOptions::default()
                        })
                        .is_ok(),
                )
            }
            Err(error) => assert!(source.get(error.diagnostic.span).is_some(), "{source}"),
        }
    }
    assert!(cooks > 50, "only {cooks} mutants cooked");
}
