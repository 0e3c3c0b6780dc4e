; Only a debug value mentions @palette, so it goes.
; Its type stays behind, inside the DIArgList.

%struct.Colour = type { i8, i8, i8 }

@palette = internal global [4 x %struct.Colour] zeroinitializer
@shade = global i64 0

define void @paint() !dbg !4 {
  %index = load i64, i64* @shade
  call void @llvm.dbg.value(
    metadata !DIArgList([4 x %struct.Colour]* @palette, i64 %index),
    metadata !6,
    metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_constu, 3, DW_OP_mul, DW_OP_plus, DW_OP_stack_value)
  ), !dbg !8
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "paint.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{null}
!4 = distinct !DISubprogram(name: "paint", file: !1, line: 6, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !3)
!6 = !DILocalVariable(name: "colour", scope: !4, file: !1, line: 7, type: !7)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!8 = !DILocation(line: 7, scope: !4)
