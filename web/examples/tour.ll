; Edit anything: the graph follows as you type.

%Shape = type { ptr, %Point }
%Point = type { double, double }
%Cache = type { ptr, i64 }

@vtable = internal constant [2 x ptr] [
  ptr @area,
  ptr @describe
]
@format = private constant [9 x i8] c"area %f\0A\00"
@cache = internal global %Cache zeroinitializer

; Visible outside the module, so it is a root.
define i32 @main() {
  %shape = alloca %Shape
  store ptr @vtable, ptr %shape
  ret i32 0
}

define internal double @area() {
  ret double 1.0
}

; Nobody calls this, but the vtable holds it.
define internal void @describe() {
  call i32 (ptr, ...) @printf(ptr @format)
  ret void
}

; These two only call each other.
define internal void @ping() {
  call void @pong()
  ret void
}

define internal void @pong() {
  store ptr null, ptr @cache
  call void @ping()
  ret void
}

declare i32 @printf(ptr, ...)
