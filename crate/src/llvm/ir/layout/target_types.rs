//! The sizes of `target("…")` types. See `getTargetTypeInfo` in LLVM's Type.cpp.

use super::Extent;
use super::specs::Specs;

/// `None` for a type that LLVM gives no size, or one that depends on the processor's vector length.
pub fn extent(specs: &Specs, name: &[u8], integers: &[u64]) -> Option<Extent> {
    let integer = |bits| Extent::of_scalar(specs.integer(bits));
    match (name, integers) {
        (b"spirv.Padding" | b"dx.Padding", &[bytes, ..]) => integer(8)?.repeated(bytes),
        // LLVM lays it out as an array of integers that are as many bits wide as its alignment says.
        (b"spirv.Type", &[_opcode, bytes, bits]) if bytes > 0 && bits > 0 => {
            integer(bits)?.repeated(bytes.checked_mul(8)? / bits)
        }
        (b"spirv.Type" | b"llvm.test.vectorelement", _) => integer(32),
        (b"spirv.IntegralConstant" | b"spirv.Literal", _) => None,
        (b"amdgcn.named.barrier", _) => Extent::of_scalar(specs.vector(4 * 32)),
        // Handles of images, samplers, buffers and the like.
        _ if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => Extent::of_scalar(specs.pointer(0)),
        _ => None,
    }
}
