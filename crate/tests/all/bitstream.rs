//! Writes bitcode that no compiler would, record by record.

pub const MODULE: u64 = 8;
pub const CONSTANTS: u64 = 11;
pub const FUNCTION: u64 = 12;
pub const METADATA: u64 = 15;
pub const TYPES: u64 = 17;

const ID_WIDTH: u32 = 3;

/// The content of one block.
#[derive(Default)]
pub struct Block {
    bits: Vec<bool>,
}

impl Block {
    /// An unabbreviated record.
    pub fn record(self, code: u64, fields: &[u64]) -> Self {
        fields
            .iter()
            .fold(self.record_header(code, fields.len() as u64), |block, &field| {
                block.variable(field, 6)
            })
    }

    pub fn text(self, code: u64, text: &str) -> Self {
        self.record(code, &text.bytes().map(u64::from).collect::<Vec<_>>())
    }

    pub fn record_header(self, code: u64, length: u64) -> Self {
        self.fixed(3, ID_WIDTH).variable(code, 6).variable(length, 6)
    }

    pub fn block(self, id: u64, content: Self) -> Self {
        self.enter(ID_WIDTH, id, content)
    }

    fn enter(self, outer_width: u32, id: u64, content: Self) -> Self {
        let content = content.fixed(0, ID_WIDTH).align();
        let header = self
            .fixed(1, outer_width)
            .variable(id, 8)
            .variable(ID_WIDTH.into(), 4)
            .align();
        let mut block = header.fixed(content.bits.len() as u64 / 32, 32);
        block.bits.extend(content.bits);
        block
    }

    /// Defines the abbreviation `[1, blob]`, and uses it.
    fn blob(self, text: &str) -> Self {
        let defined = self
            .fixed(2, ID_WIDTH)
            .variable(2, 5)
            .fixed(1, 1)
            .variable(1, 8)
            .fixed(0, 1)
            .fixed(5, 3);
        let start = defined.fixed(4, ID_WIDTH).variable(text.len() as u64, 6).align();
        text.bytes()
            .fold(start, |block, byte| block.fixed(byte.into(), 8))
            .align()
    }

    fn fixed(mut self, value: u64, width: u32) -> Self {
        self.bits.extend((0..width).map(|bit| value >> bit & 1 == 1));
        self
    }

    fn variable(self, value: u64, width: u32) -> Self {
        let more = 1 << (width - 1);
        if value < more {
            self.fixed(value, width)
        } else {
            self.fixed(value | more, width).variable(value / more, width)
        }
    }

    fn align(mut self) -> Self {
        self.bits.resize(self.bits.len().next_multiple_of(32), false);
        self
    }
}

/// A file with one module, whose names are in `strings`.
pub fn file(producer: &str, module: Block, strings: &str) -> Vec<u8> {
    let file = Block::default()
        .fixed(0xdec0_4342, 32)
        .enter(2, 13, Block::default().text(1, producer))
        .enter(2, MODULE, module)
        .enter(2, 23, Block::default().blob(strings));
    file.bits
        .chunks(8)
        .map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit)))
        .collect()
}
