//! The emitted text: what it holds, what it costs, and that the verifier bites when it is broken.

mod cost;
mod mutations;
mod python;
mod text;
