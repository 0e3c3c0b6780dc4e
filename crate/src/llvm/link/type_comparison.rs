//! Two types side by side: the walk of `TypeMapTy::areTypesIsomorphic` in LLVM's IRMover.cpp.

use foldhash::HashMap;

use crate::llvm::ir::{Difference, Module, Shape, TypeId, Types};

pub type Pair = (TypeId, TypeId);

/// What two types are to each other, their children aside.
pub enum Agreement {
    /// They agree, whatever their children are.
    Whole,
    IfChildrenAgree,
    Never(Difference),
    /// Not together with the other pairs of this walk.
    NotNow,
}

/// A pair whose children are being compared.
struct Frame {
    pair: Pair,
    /// How many of them have been reached.
    entered: usize,
}

impl Frame {
    fn difference(&self) -> Difference {
        Difference::Field(self.entered as u32 - 1)
    }
}

/// Walks two types, and asks `agreement` about each pair of their parts. A failure is remembered for every pair on
/// the way down to it, so that a long chain of types is not walked once for each of them.
pub fn compare(
    left: &Types,
    right: &Types,
    first: Pair,
    failures: &mut HashMap<Pair, Difference>,
    mut agreement: impl FnMut(Pair) -> Agreement,
) -> Result<(), Difference> {
    let mut path: Vec<Frame> = Vec::new();
    let mut next = Some(first);
    while let Some(pair) = next {
        let answer = match failures.get(&pair) {
            Some(&difference) => Agreement::Never(difference),
            None => agreement(pair),
        };
        match answer {
            Agreement::Whole => {}
            Agreement::IfChildrenAgree => path.push(Frame { pair, entered: 0 }),
            Agreement::NotNow => return Err(path.first().map_or(Difference::Shape, Frame::difference)),
            Agreement::Never(difference) => {
                for frame in &path {
                    failures.insert(frame.pair, frame.difference());
                }
                return Err(path.first().map_or(difference, Frame::difference));
            }
        }
        next = next_pair(left, right, &mut path);
    }
    Ok(())
}

/// Moves on to the next children of the innermost pair that has any left.
fn next_pair(left: &Types, right: &Types, path: &mut Vec<Frame>) -> Option<Pair> {
    while let Some(frame) = path.last_mut() {
        let (left_type, right_type) = frame.pair;
        if let Some(&left_child) = left.children(left_type).get(frame.entered)
            && let Some(&right_child) = right.children(right_type).get(frame.entered)
        {
            frame.entered += 1;
            return Some((left_child, right_child));
        }
        path.pop();
    }
    None
}

/// Compares two types without their children. Two opaque structs count as different.
pub fn compare_shapes(left: &Module, right: &Module, pair: Pair) -> Agreement {
    let (left_type, right_type) = pair;
    let left_shape = left.types[left_type].shape;
    let right_shape = right.types[right_type].shape;
    if let (Shape::Identified(_), Shape::Identified(_)) = (left_shape, right_shape) {
        if is_opaque(&left.types, left_type) || is_opaque(&right.types, right_type) {
            return Agreement::Never(Difference::Opaque);
        }
        if left.types.packing(left_type) != right.types.packing(right_type) {
            return Agreement::Never(Difference::Packing);
        }
    } else if !is_same_shape(left, left_shape, right, right_shape) {
        return Agreement::Never(Difference::Shape);
    }
    if left.types.children(left_type).len() != right.types.children(right_type).len() {
        return Agreement::Never(Difference::FieldCount);
    }
    Agreement::IfChildrenAgree
}

/// Each module has its own ids for names.
fn is_same_shape(left: &Module, left_shape: Shape, right: &Module, right_shape: Shape) -> bool {
    if let Shape::Target { name, integers } = left_shape
        && let Shape::Target {
            name: right_name,
            integers: right_integers,
        } = right_shape
    {
        return left.names.get(name) == right.names.get(right_name)
            && left.names.get(integers) == right.names.get(right_integers);
    }
    left_shape == right_shape
}

pub fn is_opaque(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() && types.packing(ty).is_none()
}
