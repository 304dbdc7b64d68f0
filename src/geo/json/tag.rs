//! The bytes that start a binary file, and those that start each of its values.

pub const MAGIC: &[u8] = b"\x7fNSJb";
pub const BIG_ENDIAN_MAGIC: &[u8] = b"\x7fbJSN";

pub const NULL: u8 = 0x00;
pub const BOOL: u8 = 0x10;
pub const I8: u8 = 0x11;
pub const I16: u8 = 0x12;
pub const I32: u8 = 0x13;
pub const I64: u8 = 0x14;
pub const F16: u8 = 0x18;
pub const F32: u8 = 0x19;
pub const F64: u8 = 0x1a;
pub const U8: u8 = 0x21;
pub const U16: u8 = 0x22;
pub const USE_TOKEN: u8 = 0x26;
pub const STRING: u8 = 0x27;
pub const DEFINE_TOKEN: u8 = 0x2b;
pub const FORGET_TOKEN: u8 = 0x2d;
pub const FALSE: u8 = 0x30;
pub const TRUE: u8 = 0x31;
pub const UNIFORM: u8 = 0x40;
