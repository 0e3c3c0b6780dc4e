//! A constant pointer as a global and an offset, like `stripAndAccumulateConstantOffsets` in LLVM's Value.cpp.

use crate::llvm::ir::{ConstantId, Form, Layout, Module, SymbolId};

/// The global that a constant points into, and how many bytes. A negative offset wraps around.
pub fn constant_address(
    module: &Module,
    layout: &Layout,
    mut address: ConstantId,
) -> Option<(SymbolId, u64)> {
    let constants = &module.constants;
    let types = &module.types;
    let mut offset = 0u64;
    loop {
        address = constants.strip_pointer_casts(address);
        let Form::Gep { source, .. } = constants[address].form else {
            return Some((constants.as_global(address)?, offset));
        };
        let &[base, first, ref inner @ ..] = constants.operands(address) else {
            return None;
        };
        let strides = constants.signed(types, first)? as u64;
        offset = offset.wrapping_add(layout.size(source)?.wrapping_mul(strides));
        let mut ty = source;
        for &index in inner {
            let index = constants.signed(types, index)? as u64;
            offset = offset.wrapping_add(layout.offset_of(types, ty, index)?);
            ty = types.element(ty, index)?;
        }
        address = base;
    }
}
