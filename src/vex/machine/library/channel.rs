//! Reading the node's parameters.

use crate::vex::ChannelValue;
use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::Type;

impl Machine<'_> {
    pub(super) fn channel(&mut self, name: Operand, result: Operand) -> Result {
        let name = self.bytes(name)?;
        let value = self.channels.get(&*String::from_utf8_lossy(&name));
        let mut words = [0; 4];
        match (value, result.ty) {
            (None, _) => {}
            (Some(ChannelValue::Text(text)), Type::TEXT) => {
                return self.give_text(result, text.as_bytes());
            }
            (Some(ChannelValue::Number(number)), Type::TEXT) => {
                return self.give_text(result, number.to_string().as_bytes());
            }
            (Some(ChannelValue::Number(number)), Type::INT) => words[0] = self.truncate(*number),
            (Some(ChannelValue::Number(number)), _) => words.fill(self.precision.float(*number)),
            (Some(ChannelValue::Vector(numbers)), ty) if ty.is_vector() => {
                for (word, &number) in words.iter_mut().zip(numbers) {
                    *word = self.precision.float(number);
                }
            }
            (Some(_), ty) => {
                self.unknown(format_args!("reading a channel of another type as {ty}"))
            }
        }
        self.give_item(result, words)
    }

    pub(super) fn ramp(&mut self, name: Operand, position: f64, result: Operand) -> Result {
        let name = self.bytes(name)?;
        let keys = match self.channels.get(&*String::from_utf8_lossy(&name)) {
            Some(ChannelValue::Vector(keys)) if !keys.is_empty() => &keys[..],
            Some(ChannelValue::Number(only)) => std::slice::from_ref(only),
            Some(_) => return Err(Stop::Lacks("a ramp that is not a list of numbers".into())),
            None => &[0.0],
        };
        let last = keys.len() - 1;
        let place = position.clamp(0.0, 1.0) * last as f64;
        let [before, after] = [0, 1].map(|step| keys[last.min(place as usize + step)]);
        self.give_floats(result, [before + (after - before) * place.fract(); 3])
    }
}
