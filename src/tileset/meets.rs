//! The key `meets`: pairs of sockets that may touch although they differ.

use super::error::{Checked, problem, quote};
use super::file::File;
use super::socket::Socket;
use super::value::At;
use crate::model::Side;

/// Two sockets that may face each other.
pub type Pair = [At<Socket>; 2];

pub fn read(file: &File, sides: &[Side]) -> Checked<Vec<Pair>> {
    let pairs = file.meets.as_deref().into_iter().flatten().map(|pair| {
        let [first, second] = pair.as_slice() else {
            let help = "write `meets = [[\"kerb\", \"-\"], [\"kerb\", \"grass\"]]`";
            return Err(problem(&pair.span, "expected a pair of sockets", help));
        };
        Ok([
            Socket::parse_for_any(first, sides)?,
            Socket::parse_for_any(second, sides)?,
        ])
    });
    pairs.collect()
}

/// Refuses a pair that would let the network, whose sockets are `carriers`, end against another socket.
pub fn check_network(pairs: &[Pair], carriers: &[String]) -> Checked {
    for [first, second] in pairs {
        for (own, other) in [(first, second), (second, first)] {
            if carriers.contains(&own.name) && !carriers.contains(&other.name) {
                let (own, other_name) = (quote(&own.name), quote(&other.name));
                return Err(problem(
                    &other.span,
                    format!("{own} is the socket of `connect`, so it cannot meet {other_name}"),
                    format!(
                        "write {own} on the sides that carry the network, and remove this pair"
                    ),
                ));
            }
        }
    }
    Ok(())
}
