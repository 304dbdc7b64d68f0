//! Maths and random numbers. Floats are worked out at 64 bits and rounded once.

use std::array::from_fn;

use glam::DVec4;

use crate::vex::builtin::Math;
use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::{Precision, Type, as_float};

impl Machine<'_> {
    pub(super) fn math(
        &mut self,
        function: Math,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        if matches!(function, Math::Random | Math::Rand) {
            return self.random(function, arguments[0], result);
        }
        if arguments[0].ty == Type::INT {
            return self.int_math(function, arguments, result);
        }
        let mut values = [[0.0; 4]; 5];
        for (value, &argument) in values.iter_mut().zip(arguments) {
            *value = self.floats(argument);
        }
        let [a, b] = [values[0], values[1]].map(DVec4::from_array);
        let floats = match function {
            Math::IsFinite => return self.give(result, a.x.is_finite().into()),
            Math::IsNan => return self.give(result, a.x.is_nan().into()),
            Math::IsInf => return self.give(result, a.x.is_infinite().into()),
            Math::Length if arguments[0].ty == Type::FLOAT => [a.x.abs(); 4],
            Math::Length => [a.length(); 4],
            Math::LengthSquared => [a.length_squared(); 4],
            Math::Dot => [a.dot(b); 4],
            Math::Distance => [a.distance(b); 4],
            Math::DistanceSquared => [a.distance_squared(b); 4],
            Math::Cross => a.truncate().cross(b.truncate()).extend(0.0).into(),
            Math::Normalize => a.normalize_or(a).into(),
            _ => {
                let mut floats = [0.0; 4];
                for (at, float) in floats.iter_mut().enumerate().take(result.ty.width()) {
                    *float = self.component(function, values.map(|value| value[at]))?;
                }
                floats
            }
        };
        if result.ty == Type::INT {
            let word = self.truncate(floats[0]);
            return self.give(result, word);
        }
        self.give_floats(result, floats)
    }

    fn int_math(&mut self, function: Math, arguments: &[Operand], result: Operand) -> Result {
        let value = self.word(arguments[0]);
        let word = match function {
            Math::Abs => self.narrow(i128::from(value).abs()),
            Math::Sign => value.signum(),
            _ => self.clamp(value, self.word(arguments[1]), self.word(arguments[2])),
        };
        self.give(result, word)
    }

    fn clamp<T: PartialOrd>(&mut self, value: T, low: T, high: T) -> T {
        if low > high {
            self.unknown("`clamp` with a minimum above its maximum");
        }
        match value {
            value if value <= low => low,
            value if value >= high => high,
            value => value,
        }
    }

    fn component(&mut self, function: Math, [x, y, z, u, v]: [f64; 5]) -> Result<f64> {
        self.surcharge(8)?;
        let fit = |amount: f64, low: f64, high: f64| low + (high - low) * amount.clamp(0.0, 1.0);
        let value = match function {
            Math::Abs => return Ok(x.abs()),
            Math::Clamp => return Ok(self.clamp(x, y, z)),
            Math::Sign => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
            Math::Floor => x.floor(),
            Math::Ceil => x.ceil(),
            Math::Rint => as_float(self.precision.float(x + 0.5)).floor(),
            Math::Trunc => x.trunc(),
            Math::Frac => x - x.floor(),
            Math::Sqrt if x < 0.0 => 0.0,
            Math::Sqrt => x.sqrt(),
            Math::Pow => x.powf(y),
            Math::Exp => x.exp(),
            Math::Log => x.ln(),
            Math::Log10 => x.log10(),
            Math::Sin => x.sin(),
            Math::Cos => x.cos(),
            Math::Tan => x.tan(),
            Math::Asin => x.asin(),
            Math::Acos => x.acos(),
            Math::Atan => x.atan(),
            Math::Atan2 => x.atan2(y),
            Math::Radians => x.to_radians(),
            Math::Degrees => x.to_degrees(),
            Math::Lerp => x + (y - x) * z,
            Math::Fit if y == z => f64::NAN,
            Math::Fit => fit((x - y) / (z - y), u, v),
            Math::Fit01 => fit(x, y, z),
            Math::Fit10 => fit(1.0 - x, y, z),
            Math::Fit11 => fit((x + 1.0) / 2.0, y, z),
            Math::FitUnclamped => u + (v - u) * (x - y) / (z - y),
            Math::InverseLerp if y == z => 0.5,
            Math::InverseLerp => (x - y) / (z - y),
            _ => unreachable!("{function:?} does not work by component"),
        };
        if !value.is_finite() && [x, y, z].iter().all(|argument| argument.is_finite()) {
            self.unknown("a function outside its domain");
        }
        Ok(value)
    }

    fn random(&mut self, function: Math, seed: Operand, result: Operand) -> Result {
        if self.precision == Precision::Bits64 {
            self.unknown("random numbers at 64-bit precision");
        } else if result.ty.width() == 4 {
            self.unknown("the fourth component of a random vector");
        }
        let (word, float) = (self.word(seed), self.floats(seed)[0]);
        let mut state = mix(match (function, seed.ty) {
            (Math::Rand, _) => mix((float as f32).to_bits()),
            (_, Type::INT) => word as u32,
            _ => self.truncate(float.floor()) as u32,
        });
        let draws: [_; 4] = from_fn(|_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.precision
                .float(f64::from(state % (1 << 23)) / f64::from(1 << 23))
        });
        self.give_item(result, draws)
    }
}

/// Thomas Wang's integer hash, as Houdini's `random.h` applies it.
fn mix(mut key: u32) -> u32 {
    key = key.wrapping_add(!(key << 16));
    key ^= key >> 5;
    key = key.wrapping_mul(9);
    key ^= key >> 13;
    key = key.wrapping_add(!(key << 9));
    key ^ key >> 17
}
