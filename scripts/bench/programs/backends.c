/* Optimises the IR on standard input and prints it as assembly, for whichever processor it names. */
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>

static int fail(const char *message) {
  fprintf(stderr, "error: %s\n", message);
  return 1;
}

int main(void) {
  char *message;
  LLVMMemoryBufferRef text;
  LLVMModuleRef program;
  if (LLVMCreateMemoryBufferWithSTDIN(&text, &message)) return fail(message);
  if (LLVMParseIRInContext(LLVMContextCreate(), text, &program, &message)) return fail(message);

  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllTargets();
  LLVMInitializeAllAsmPrinters();
  const char *triple = LLVMGetTarget(program);
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, &message)) return fail(message);
  LLVMTargetMachineRef machine = LLVMCreateTargetMachineWithOptions(target, triple, LLVMCreateTargetMachineOptions());

  LLVMErrorRef error = LLVMRunPasses(program, "default<Os>", machine, LLVMCreatePassBuilderOptions());
  if (error) return fail(LLVMGetErrorMessage(error));
  if (LLVMTargetMachineEmitToFile(machine, program, "-", LLVMAssemblyFile, &message)) return fail(message);
}
