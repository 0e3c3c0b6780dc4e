// @ts-check
// Browsers compile a function of WebAssembly when it is first called, and optimise it once it is hot. Analysing some
// generated IR does both ahead of the user's file. This is plain JavaScript, so that a benchmark can import it as it is.

const FUNCTIONS = 200;
const ROUNDS = 16;
/** As much as the analysis of 20 MB of text needs. */
const TOUCHED_BYTES = 30 << 20;

/**
 * Each round is short, so that a real input waits little.
 * @param {typeof import("../../../pkg/whyalive.js").Workspace} Workspace
 * @param {() => boolean} isWanted Asked before each round.
 */
export async function warmUp(Workspace, isWanted = () => true) {
  const text = new TextEncoder().encode(sampleModule());
  for (let round = 0; round < ROUNDS && isWanted(); round++) {
    const workspace = new Workspace();
    workspace.setInput(0, "warm-up.ll", text);
    workspace.load({});
    if (round === 0) workspace.prepare();
    workspace.free();
    await new Promise((resume) => setTimeout(resume));
  }
  if (isWanted()) touchMemory(Workspace);
}

/**
 * The system provides memory when it is first written to, which takes a quarter of a first file's time.
 * @param {typeof import("../../../pkg/whyalive.js").Workspace} Workspace
 */
function touchMemory(Workspace) {
  const workspace = new Workspace();
  workspace.setInput(0, "zeros", new Uint8Array(TOUCHED_BYTES));
  workspace.free();
}

/** The constructs that make up most of what clang and rustc write, with debug information. */
export function sampleModule() {
  const parts = Array.from({ length: FUNCTIONS }, (_, index) => samplePart(index));
  return `source_filename = "warm-up.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
${parts.map(({ types }) => types).join("")}
${parts.map(({ comdat }) => comdat).join("")}
${parts.map(({ variables }) => variables).join("")}
@start = dso_local global ptr @${functionName(0)}, align 8
${parts.map(({ code }) => code).join("")}
declare i32 @__gxx_personality_v0(...)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly, ptr noalias readonly, i64, i1 immarg) #1
attributes #0 = { mustprogress uwtable "frame-pointer"="all" "target-cpu"="x86-64" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "warm-up.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DINamespace(name: "sample", scope: null)
!5 = !{}
${parts.map(({ metadata }) => metadata).join("")}`;
}

/** @param {number} index */
function functionName(index) {
  return `_ZN6sample8Node${String(index % FUNCTIONS).padStart(4, "0")}5visitERKS0_m`;
}

/**
 * One function, and what it uses.
 * @param {number} index
 */
function samplePart(index) {
  const name = functionName(index);
  const callee = functionName(index * 2 + 2);
  const type = `%"class.sample::Node<${index}>"`;
  const [scope, signature, list, struct, member, local, block, first, second, template] = Array.from(
    { length: 10 },
    (_, offset) => `!${10 + index * 10 + offset}`,
  );
  return {
    types: `${type} = type { ptr, i64, [4 x i8], { ptr, i32 } }\n`,
    comdat: `$${name} = comdat any\n\n`,
    variables: `@.str.${index} = private unnamed_addr constant [14 x i8] c"some words %d\\00", align 1
@table.${index} = internal constant <{ ptr, [2 x ptr], i64 }> <{ ptr @.str.${index}, [2 x ptr] [ptr null, ptr @${name}], i64 ${index} }>, align 8
`,
    code: `; Function Attrs: mustprogress uwtable
define linkonce_odr dso_local noundef i64 @${name}(ptr noundef nonnull align 8 dereferenceable(32) %this, i64 noundef %0) unnamed_addr #0 comdat align 2 personality ptr @__gxx_personality_v0 !dbg ${scope} {
start:
  %slot = alloca ${type}, align 8
    #dbg_value(ptr %this, ${local}, !DIExpression(), ${first})
    #dbg_declare(ptr %slot, ${local}, !DIExpression(DW_OP_LLVM_fragment, 0, 16), ${first})
  %1 = getelementptr inbounds ${type}, ptr %this, i32 0, i32 1, !dbg ${first}
  %2 = load i64, ptr %1, align 8, !dbg ${first}, !noundef !5
  %3 = getelementptr inbounds i8, ptr %this, i64 16, !dbg ${first}
  store ptr @table.${index}, ptr %3, align 8, !dbg ${second}
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 %slot, ptr noundef align 8 %this, i64 32, i1 false), !dbg ${second}
  %4 = icmp ult i64 %2, %0, !dbg ${second}
  br i1 %4, label %more, label %done, !dbg ${second}

more:                                             ; preds = %start
  %5 = add nuw nsw i64 %2, 1, !dbg ${first}
  %6 = trunc i64 %5 to i32, !dbg ${first}
  %7 = select i1 %4, i64 %5, i64 -1, !dbg ${first}
  %8 = invoke noundef i64 @${callee}(ptr noundef nonnull align 8 dereferenceable(32) %slot, i64 noundef %7)
          to label %again unwind label %cleanup, !dbg ${second}

again:                                            ; preds = %more
  %9 = tail call noundef i64 @${functionName(index * 2 + 4)}(ptr noundef %this, i64 noundef %8) #0, !dbg ${second}
  switch i32 %6, label %done [
    i32 0, label %never
  ], !dbg ${first}

never:                                            ; preds = %again
  unreachable

cleanup:                                          ; preds = %more
  %10 = landingpad { ptr, i32 }
          cleanup, !dbg ${second}
  %11 = extractvalue { ptr, i32 } %10, 0, !dbg ${second}
  %12 = insertvalue { ptr, i32 } %10, ptr %11, 0, !dbg ${second}
  resume { ptr, i32 } %12, !dbg ${second}

done:                                             ; preds = %again, %start
  %13 = phi i64 [ 0, %start ], [ %9, %again ]
  ret i64 %13, !dbg ${second}
}

`,
    metadata: `${scope} = distinct !DISubprogram(name: "visit", linkageName: "${name}", scope: ${struct}, file: !1, line: ${index}, type: ${signature}, scopeLine: ${index}, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !5)
${signature} = !DISubroutineType(types: ${list})
${list} = !{!3, ${struct}, null, !3}
${struct} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Node<${index}>", scope: !4, file: !1, line: 1, size: 256, elements: !{${member}}, templateParams: !{${template}}, identifier: "Node${index}")
${member} = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: ${struct}, file: !1, line: 2, baseType: !3, size: 32, offset: 64, flags: DIFlagPublic)
${local} = !DILocalVariable(name: "this", arg: 1, scope: ${scope}, file: !1, line: ${index}, type: !3)
${block} = distinct !DILexicalBlock(scope: ${scope}, file: !1, line: ${index}, column: 5)
${first} = !DILocation(line: ${index}, column: 12, scope: ${scope})
${second} = !DILocation(line: ${index}, column: 30, scope: ${block}, inlinedAt: ${first})
${template} = !DITemplateTypeParameter(name: "T${index}", type: !3)
`,
  };
}
