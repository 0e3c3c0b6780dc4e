; This one uses %Node only inside a body, which
; a lazy reader has not read when types are paired.

%Node = type { %Node*, i32 }

define void @walk() {
  %cursor = alloca %Node
  ret void
}
