//! The VEX machine against Lua 5.4, on the same loops.

use wfcvex::vex::{self, CookOptions, Precision};

use crate::measure::{race, timed};
use crate::report::{Report, Target, number};

macro_rules! twins {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../loops/", $name, ".vfl")), include_str!(concat!("../loops/", $name, ".lua")))),*]
    };
}

pub fn run(report: &mut Report) {
    report.table(
        "VEX machine, in milliseconds",
        &["Loop", "Lua 5.4", "wfcvex", "Times faster"],
    );
    let lua = mlua::Lua::new();
    for (name, vex_source, lua_source) in twins!("mix", "flood", "scan", "sieve") {
        let program = vex::compile(vex_source, Precision::Bits32).expect("the loop compiles");
        let chunk = lua
            .load(lua_source)
            .into_function()
            .expect("the loop compiles");
        let answer: i64 = chunk.call(()).expect("the loop runs");
        let theirs = |_| {
            let (time, result) = timed(|| chunk.call::<i64>(()));
            (time, result.is_ok_and(|result| result == answer))
        };
        let ours = |_| {
            let (time, cooked) = timed(|| program.cook(&CookOptions::default()));
            (
                time,
                cooked.is_ok_and(|cooked| cooked.printed == answer.to_string()),
            )
        };
        let [theirs, ours] =
            race([&theirs, &ours]).map(|time| time.expect("both give the same answer"));
        let verdict = report.judge(theirs / ours, Target::AtLeast(2.0));
        report.row(&[name, &number(theirs), &number(ours), &verdict]);
    }
}
