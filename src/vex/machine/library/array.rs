//! Arrays. Whatever copies, fills, sorts or searches one is charged by the elements it touches.

use std::cmp::Ordering;
use std::ops::Range;

use crate::vex::builtin::Array;
use crate::vex::bytecode::{Op, Operand};
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::{Item, Type, WIDEST, Word, as_float};

impl Machine<'_> {
    pub(super) fn array(
        &mut self,
        function: Array,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        if function == Array::Make {
            let words: Vec<_> = arguments
                .iter()
                .flat_map(|&item| self.words(item))
                .copied()
                .collect();
            return self.give_array(result, &words);
        }
        let (array, rest) = (arguments[0], &arguments[1..]);
        let (length, width) = self.shape(array);
        match function {
            Array::Get => {
                let at = self.position(array, self.word(rest[0]), length);
                self.give_item(result, at.map_or([0; WIDEST], |at| self.element(array, at)))
            }
            Array::Set => self.set(array, self.word(rest[0]), rest[1]),
            Array::Length => self.give(result, length as Word),
            Array::IsValidIndex => {
                let length = match array.ty {
                    Type::TEXT => self.strings.bytes(self.word(array)).len(),
                    _ => length,
                };
                self.give(
                    result,
                    from_either_end(self.word(rest[0]), length).is_some().into(),
                )
            }
            Array::Copy => {
                let words = self.words(array).to_vec();
                self.give_array(result, &words)
            }
            Array::Resize => {
                let wanted = self.word(rest[0]);
                if wanted < 0 {
                    self.unknown(format_args!("resizing an array to {wanted}"));
                }
                let filler = rest.get(1).map_or([0; WIDEST], |&filler| self.item(filler));
                self.resize(array, wanted.max(0) as usize, filler)
            }
            Array::Push => self.insert(array, length, rest[0]),
            Array::Insert => {
                let at = match self.word(rest[0]) {
                    index if index < 0 => (length as Word + index).max(0),
                    index => index,
                };
                self.insert(array, at as usize, rest[1])
            }
            Array::Pop => {
                let index = rest.first().map_or(-1, |&index| self.word(index));
                let Some(at) = from_either_end(index, length) else {
                    self.unknown("removing an element that the array does not have");
                    return self.give_item(result, [0; WIDEST]);
                };
                let element = self.element(array, at);
                self.remove(array, at)?;
                self.give_item(result, element)
            }
            Array::RemoveValue => {
                let found = self.matches(array, rest[0], 0..length).next();
                self.charge(found.map_or(length, |at| at + 1))?;
                found
                    .into_iter()
                    .try_for_each(|at| self.remove(array, at))?;
                self.give(result, found.is_some().into())
            }
            Array::Find => {
                let range = self.search_range(&rest[1..], length);
                let most = if result.ty.is_array { usize::MAX } else { 1 };
                let found: Vec<_> = self
                    .matches(array, rest[0], range.clone())
                    .take(most)
                    .collect();
                let end = if found.len() == most {
                    found[0] + 1
                } else {
                    range.end
                };
                self.charge(end - range.start)?;
                self.give_found(result, &found, length)
            }
            Array::Slice => {
                let positions = self.slice_positions(rest, length);
                self.gather(array, positions, result)
            }
            Array::Reverse => self.gather(array, (0..length).rev(), result),
            Array::Sort | Array::ArgSort => {
                self.surcharge(length * 4 * (length + 1).ilog2() as usize)?;
                let words = self.words(array);
                let mut order: Vec<_> = (0..length).collect();
                order.sort_by(|&a, &b| self.order(array.ty, words[a], words[b]));
                if function == Array::Sort {
                    return self.gather(array, order.into_iter(), result);
                }
                self.give_array(
                    result,
                    &order.into_iter().map(|at| at as Word).collect::<Vec<_>>(),
                )
            }
            Array::Least | Array::Greatest => {
                self.charge(if array.ty.is_array { length } else { 0 })?;
                let words = self.words(array).iter().copied();
                let order = |a: &Word, b: &Word| self.order(array.ty, *a, *b);
                let extreme = if function == Array::Least {
                    words.min_by(order)
                } else {
                    words.max_by(order)
                };
                if extreme.is_none() {
                    self.unknown("the least or greatest of an empty array");
                }
                self.give(result, extreme.unwrap_or(0))
            }
            Array::Sum => {
                self.charge(if array.ty.is_array { length } else { 0 })?;
                self.surcharge(4 * length)?;
                let mut sums = [0; WIDEST];
                for at in 0..length * width {
                    let (sum, word) = (&mut sums[at % width], self.words(array)[at]);
                    *sum = match array.ty.item {
                        Item::Int => self.arithmetic(Op::Add, *sum, word),
                        _ => self.precision.float(as_float(*sum) + as_float(word)),
                    };
                }
                self.give_item(result, sums)
            }
            Array::Make => unreachable!("handled above"),
        }
    }

    /// The positions that the arguments of `slice` pick, by Python's rules.
    pub(super) fn slice_positions(
        &self,
        arguments: &[Operand],
        length: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let given = |part: usize| match arguments.len() {
            6 => (self.word(arguments[2 * part]) != 0).then(|| self.word(arguments[2 * part + 1])),
            _ => arguments.get(part).map(|&argument| self.word(argument)),
        };
        let (length, step) = (length as Word, given(2).unwrap_or(1));
        let (low, high) = if step < 0 {
            (-1, length - 1)
        } else {
            (0, length)
        };
        let bound = |index: Word| (if index < 0 { index + length } else { index }).clamp(low, high);
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let (start, end) = (given(0).map_or(first, bound), given(1).map_or(last, bound));
        let span = ((end - start) * step.signum()).max(0) as u64;
        let count = span.div_ceil(step.unsigned_abs().max(1)) as Word;
        (0..count).map(move |taken| (start + taken * step) as usize)
    }

    /// Where the optional `start` and `end` of `find` let a match begin.
    pub(super) fn search_range(&mut self, bounds: &[Operand], length: usize) -> Range<usize> {
        if bounds.iter().any(|&bound| self.word(bound) < 0) {
            self.unknown("a negative bound in `find`");
        }
        let bound = |part| {
            bounds
                .get(part)
                .map(|&bound: &Operand| self.word(bound).clamp(0, length as Word) as usize)
        };
        let start = bound(0).unwrap_or(0);
        start..bound(1).unwrap_or(length).max(start)
    }

    pub(super) fn give_found(&mut self, result: Operand, found: &[usize], length: usize) -> Result {
        let found: Vec<_> = found.iter().map(|&at| at as Word).collect();
        if result.ty.is_array {
            return self.give_array(result, &found);
        }
        self.give(
            result,
            found.first().copied().unwrap_or(-(length as Word) - 1),
        )
    }

    /// The position that an index means, if any. One outside `0..length` is reported.
    pub(super) fn position(&mut self, whole: Operand, index: Word, length: usize) -> Option<usize> {
        if !(0..length as Word).contains(&index) {
            if whole.ty.has_components() {
                self.unknown(format_args!("component {index} of a {}", whole.ty));
                return None;
            }
            self.out_of_range(index, length);
        }
        from_either_end(index, length)
    }

    /// The number of elements and the words in each. A vector is an array of floats.
    fn shape(&self, array: Operand) -> (usize, usize) {
        match (self.words(array).len(), array.ty.width()) {
            (words, width) if array.ty.is_array && width > 1 => (words / width, width),
            (words, _) => (words, 1),
        }
    }

    fn element(&self, array: Operand, at: usize) -> [Word; WIDEST] {
        let (words, width) = (
            self.words(array),
            if array.ty.is_array {
                array.ty.width()
            } else {
                1
            },
        );
        std::array::from_fn(|component| {
            if component < width {
                words[at * width + component]
            } else {
                0
            }
        })
    }

    fn set(&mut self, array: Operand, index: Word, value: Operand) -> Result {
        let ((length, width), value) = (self.shape(array), self.item::<WIDEST>(value));
        let at = match self.position(array, index, length) {
            Some(at) => at,
            None if !array.ty.is_array => return Ok(()),
            None if index < 0 => {
                self.unknown("a write before the start of an array");
                return Ok(());
            }
            None => {
                self.resize(array, index as usize + 1, [0; WIDEST])?;
                index as usize
            }
        };
        let words = match array.ty.is_array {
            true => &mut self.arrays[usize::from(array.at)][..],
            false => &mut self.registers[usize::from(array.at)..],
        };
        words[at * width..][..width].copy_from_slice(&value[..width]);
        Ok(())
    }

    fn resize(&mut self, array: Operand, length: usize, filler: [Word; WIDEST]) -> Result {
        let (old, width) = self.shape(array);
        let words = &mut self.arrays[usize::from(array.at)];
        self.memory.reserve(words, length.saturating_mul(width))?;
        words.resize(length * width, filler[0]);
        if width > 1 {
            for element in words.chunks_exact_mut(width).skip(old) {
                element.copy_from_slice(&filler[..width]);
            }
        }
        self.charge(length.saturating_sub(old))
    }

    /// Inserts an element, or all of another array.
    fn insert(&mut self, array: Operand, at: usize, value: Operand) -> Result {
        let ((length, width), new) = (self.shape(array), self.words(value).to_vec());
        if at > length {
            self.resize(array, at, [0; WIDEST])?;
        }
        let copied = if value.ty.is_array {
            new.len() / width
        } else {
            0
        };
        self.charge(copied + length.saturating_sub(at))?;
        let words = &mut self.arrays[usize::from(array.at)];
        self.memory.reserve(words, words.len() + new.len())?;
        words.splice(at * width..at * width, new);
        Ok(())
    }

    fn remove(&mut self, array: Operand, at: usize) -> Result {
        let (length, width) = self.shape(array);
        self.arrays[usize::from(array.at)].drain(at * width..(at + 1) * width);
        self.charge(length - at - 1)
    }

    fn gather(
        &mut self,
        array: Operand,
        positions: impl Iterator<Item = usize>,
        result: Operand,
    ) -> Result {
        let (words, width) = (self.words(array), array.ty.width());
        let gathered: Vec<_> = positions
            .flat_map(|at| &words[at * width..][..width])
            .copied()
            .collect();
        self.give_array(result, &gathered)
    }

    fn matches(
        &self,
        array: Operand,
        target: Operand,
        range: Range<usize>,
    ) -> impl Iterator<Item = usize> {
        let (words, target, width) = (self.words(array), self.words(target), array.ty.width());
        let is_same = move |(&a, &b): (&Word, &Word)| {
            if array.ty.holds_floats() {
                as_float(a) == as_float(b)
            } else {
                a == b
            }
        };
        range.filter(move |at| words[at * width..].iter().zip(target).all(is_same))
    }

    pub(super) fn order(&self, ty: Type, a: Word, b: Word) -> Ordering {
        match ty.item {
            Item::Int => a.cmp(&b),
            Item::Text if a == b => Ordering::Equal,
            Item::Text => self.strings.bytes(a).cmp(self.strings.bytes(b)),
            // Adding zero makes -0 equal to 0.
            _ => (as_float(a) + 0.0).total_cmp(&(as_float(b) + 0.0)),
        }
    }
}

fn from_either_end(index: Word, length: usize) -> Option<usize> {
    let at = if index < 0 {
        index + length as Word
    } else {
        index
    };
    usize::try_from(at).ok().filter(|&at| at < length)
}
