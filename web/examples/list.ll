; This module uses %Node at the top level.

%Node = type { %Node*, i32 }

@head = global %Node zeroinitializer
