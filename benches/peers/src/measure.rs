//! Timing that contenders share fairly.

use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_millis(120);
/// A contender that has succeeded in no run by now has no figure.
const PATIENCE: Duration = Duration::from_secs(5);

/// One run with a seed: how long it took, and whether it gave a valid result.
pub type Run<'a> = &'a dyn Fn(u32) -> (Duration, bool);

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed(), result)
}

/// Milliseconds per valid result, failed runs included: the median of rounds taken in turn.
pub fn race<const N: usize>(runs: [Run; N]) -> [Option<f64>; N] {
    let mut rounds = [const { Some(Vec::new()) }; N];
    let mut seeds = [0; N];
    for _ in 0..ROUNDS {
        for (place, run) in runs.iter().enumerate() {
            if let Some(times) = &mut rounds[place] {
                match round(*run, &mut seeds[place]) {
                    Some(time) => times.push(time),
                    None => rounds[place] = None,
                }
            }
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    rounds.map(|times| times.map(median))
}

fn round(run: Run, seed: &mut u32) -> Option<f64> {
    let (mut total, mut valid) = (Duration::ZERO, 0);
    while valid == 0 || total < ROUND_TIME {
        if total > PATIENCE {
            return None;
        }
        let (time, is_valid) = run(*seed);
        *seed += 1;
        total += time;
        valid += u32::from(is_valid);
    }
    Some(total.as_secs_f64() * 1e3 / f64::from(valid))
}

/// The most bytes that `work` holds at one time.
pub fn peak_memory<T>(work: impl FnOnce() -> T) -> f64 {
    allocation_counter::measure(|| drop(std::hint::black_box(work()))).bytes_max as f64
}
