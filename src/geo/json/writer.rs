//! Writes JSON as text or binary, through one interface.

use std::io::{Result, Write};

use rustc_hash::FxHashMap;

use super::tag;
use crate::geo::decimal::{write_float, write_int};

/// Takes a document value by value. In an object, keys and values alternate.
pub trait Writer: Sized {
    /// Houdini lays out values and names primitives differently in binary files.
    const IS_BINARY: bool;

    /// Starts a list with `[` or an object with `{`.
    fn open(&mut self, bracket: u8) -> Result<()>;
    /// Ends it with `]` or `}`.
    fn close(&mut self, bracket: u8) -> Result<()>;
    fn text(&mut self, text: &str) -> Result<()>;
    fn count(&mut self, count: usize) -> Result<()>;
    fn flag(&mut self, flag: bool) -> Result<()>;
    fn numbers<N: Number>(&mut self, numbers: impl ExactSizeIterator<Item = N>) -> Result<()>;

    fn list(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.open(b'[')?;
        fill(self)?;
        self.close(b']')
    }

    fn object(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.open(b'{')?;
        fill(self)?;
        self.close(b'}')
    }

    /// Writes a key, ready for its value.
    fn key(&mut self, key: &str) -> Result<&mut Self> {
        self.text(key)?;
        Ok(self)
    }
}

/// A type that numbers are stored as.
pub trait Number: Copy {
    const TAG: u8;
    /// Houdini's name for it.
    const STORAGE: &str;
    type Bytes: IntoIterator<Item = u8>;

    fn bytes(self) -> Self::Bytes;
    fn write_text(self, out: &mut impl Write) -> Result<()>;
}

macro_rules! number {
    ($type:ty, $tag:ident, $storage:literal, $write:ident as $wide:ty) => {
        impl Number for $type {
            const TAG: u8 = tag::$tag;
            const STORAGE: &str = $storage;
            type Bytes = [u8; size_of::<Self>()];

            fn bytes(self) -> Self::Bytes {
                self.to_le_bytes()
            }
            fn write_text(self, out: &mut impl Write) -> Result<()> {
                $write(out, <$wide>::from(self))
            }
        }
    };
}
number!(i8, I8, "int8", write_int as i64);
number!(i32, I32, "int32", write_int as i64);
number!(i64, I64, "int64", write_int as i64);
number!(f32, F32, "fpreal32", write_float as f32);
number!(f64, F64, "fpreal64", write_float as f64);

/// Starts each list on a line of its own, indented by its depth.
pub struct TextWriter<W> {
    out: W,
    /// The bracket and the number of items so far of each open list.
    open: Vec<(u8, usize)>,
}

impl<W: Write> TextWriter<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            open: Vec::new(),
        }
    }

    fn separate(&mut self) -> Result<()> {
        let Some((bracket, items)) = self.open.last_mut() else {
            return Ok(());
        };
        *items += 1;
        match (*bracket, *items) {
            (_, 1) => Ok(()),
            (b'{', items) if items % 2 == 0 => self.out.write_all(b":"),
            _ => self.out.write_all(b","),
        }
    }

    fn start_line(&mut self) -> Result<()> {
        const INDENT: &[u8] = b"\n\t\t\t\t\t\t\t\t";
        self.separate()?;
        match self.open.len() {
            0 => Ok(()),
            depth => self.out.write_all(&INDENT[..=depth.min(INDENT.len() - 1)]),
        }
    }
}

impl<W: Write> Writer for TextWriter<W> {
    const IS_BINARY: bool = false;

    fn open(&mut self, bracket: u8) -> Result<()> {
        self.start_line()?;
        self.open.push((bracket, 0));
        self.out.write_all(&[bracket])
    }

    fn close(&mut self, bracket: u8) -> Result<()> {
        self.open.pop();
        self.out.write_all(&[bracket])?;
        if self.open.is_empty() {
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<()> {
        self.separate()?;
        Ok(serde_json::to_writer(&mut self.out, text)?)
    }

    fn count(&mut self, count: usize) -> Result<()> {
        self.separate()?;
        write!(self.out, "{count}")
    }

    fn flag(&mut self, flag: bool) -> Result<()> {
        self.separate()?;
        write!(self.out, "{flag}")
    }

    fn numbers<N: Number>(&mut self, numbers: impl ExactSizeIterator<Item = N>) -> Result<()> {
        self.start_line()?;
        self.out.write_all(b"[")?;
        for (index, number) in numbers.enumerate() {
            if index > 0 {
                self.out.write_all(b",")?;
            }
            number.write_text(&mut self.out)?;
        }
        self.out.write_all(b"]")
    }
}

/// Writes little-endian binary JSON, defining each string once.
pub struct BinaryWriter<W> {
    out: W,
    tokens: FxHashMap<String, usize>,
    batch: Vec<u8>,
}

impl<W: Write> BinaryWriter<W> {
    pub fn new(mut out: W) -> Result<Self> {
        out.write_all(tag::MAGIC)?;
        Ok(Self {
            out,
            tokens: FxHashMap::default(),
            batch: Vec::new(),
        })
    }

    fn length(&mut self, length: usize) -> Result<()> {
        let size = match length as u64 {
            ..0xf1 => return self.out.write_all(&[length as u8]),
            0xf1..0x1_0000 => 2,
            0x1_0000..0x1_0000_0000 => 4,
            _ => 8,
        };
        self.prefixed(0xf0 | size as u8, length, size)
    }

    /// Writes `prefix`, then `value` in `size` bytes.
    fn prefixed(&mut self, prefix: u8, value: usize, size: usize) -> Result<()> {
        self.out.write_all(&[prefix])?;
        self.out.write_all(&(value as u64).to_le_bytes()[..size])
    }
}

impl<W: Write> Writer for BinaryWriter<W> {
    const IS_BINARY: bool = true;

    fn open(&mut self, bracket: u8) -> Result<()> {
        self.out.write_all(&[bracket])
    }

    fn close(&mut self, bracket: u8) -> Result<()> {
        self.out.write_all(&[bracket])
    }

    fn text(&mut self, text: &str) -> Result<()> {
        let unused = self.tokens.len();
        let id = *self.tokens.entry(text.to_owned()).or_insert(unused);
        if id == unused {
            self.out.write_all(&[tag::DEFINE_TOKEN])?;
            self.length(id)?;
            self.length(text.len())?;
            self.out.write_all(text.as_bytes())?;
        }
        self.out.write_all(&[tag::USE_TOKEN])?;
        self.length(id)
    }

    fn count(&mut self, count: usize) -> Result<()> {
        match count {
            ..0x80 => self.prefixed(tag::I8, count, 1),
            0x80..0x8000 => self.prefixed(tag::I16, count, 2),
            0x8000..0x8000_0000 => self.prefixed(tag::I32, count, 4),
            _ => self.prefixed(tag::I64, count, 8),
        }
    }

    fn flag(&mut self, flag: bool) -> Result<()> {
        self.out
            .write_all(&[if flag { tag::TRUE } else { tag::FALSE }])
    }

    fn numbers<N: Number>(&mut self, mut numbers: impl ExactSizeIterator<Item = N>) -> Result<()> {
        self.out.write_all(&[tag::UNIFORM, N::TAG])?;
        self.length(numbers.len())?;
        while numbers.len() > 0 {
            self.batch.clear();
            self.batch
                .extend(numbers.by_ref().take(1 << 14).flat_map(N::bytes));
            self.out.write_all(&self.batch)?;
        }
        Ok(())
    }
}
