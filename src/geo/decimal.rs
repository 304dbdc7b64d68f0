//! Numbers as text.

use std::io::{self, Write};

/// Whether 32 bits hold `value` exactly.
pub(super) fn fits_f32(value: f64) -> bool {
    f64::from(value as f32) == value || value.is_nan()
}

pub(super) fn write_int(out: &mut impl Write, value: i64) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &value)?)
}

/// Writes the fewest digits that give `value` back at its own precision, and a whole number
/// without a point, as Houdini does.
pub(super) fn write_float<F>(out: &mut impl Write, value: F) -> io::Result<()>
where
    F: Copy + Into<f64> + serde::Serialize,
{
    let wide: f64 = value.into();
    let whole = wide as i32;
    if f64::from(whole).to_bits() == wide.to_bits() {
        write_int(out, whole.into())
    } else if wide.is_finite() {
        Ok(serde_json::to_writer(out, &value)?)
    } else {
        write!(out, "{wide}")
    }
}
