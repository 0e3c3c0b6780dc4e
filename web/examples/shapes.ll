; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Square = type { %struct.Shape, double }
%struct.Shape = type { ptr }
%"class.regex::Vector" = type { ptr, i32, i32 }
%"class.regex::Compiler" = type { %"class.regex::Vector.0" }
%"class.regex::Vector.0" = type { ptr, i32, i32 }
%"class.regex::Executor" = type { %"class.regex::Vector.1" }
%"class.regex::Vector.1" = type { ptr, i32, i32 }
%"class.regex::Scanner" = type { ptr }
%"struct.regex::State" = type { %"struct.regex::Token", i32 }
%"struct.regex::Token" = type { i8, i8, i8 }
%"struct.regex::Thread" = type { i32, ptr }

$_ZN6SquareC2Ed = comdat any

$_ZN5ShapeC2Ev = comdat any

$_ZNK6Square4areaEv = comdat any

$_ZNK6Square7matchesEPKc = comdat any

$_ZN5regex6searchEPKcS1_ = comdat any

$_ZN5regex6VectorINS_5StateEEC2Ev = comdat any

$_ZN5regex8CompilerC2EPKc = comdat any

$_ZN5regex8Compiler4emitERNS_6VectorINS_5StateEEE = comdat any

$_ZN5regex8CompilerD2Ev = comdat any

$_ZN5regex8ExecutorC2Ev = comdat any

$_ZN5regex8Executor3runERNS_6VectorINS_5StateEEEPKc = comdat any

$_ZN5regex8ExecutorD2Ev = comdat any

$_ZN5regex6VectorINS_5StateEED2Ev = comdat any

$_ZN5regex6VectorINS_5TokenEEC2Ev = comdat any

$_ZN5regex8Compiler4scanENS_7ScannerE = comdat any

$_ZN5regex7ScannerC2EPKc = comdat any

$_ZNK5regex7Scanner4doneEv = comdat any

$_ZN5regex6VectorINS_5TokenEE4pushES1_ = comdat any

$_ZN5regex7Scanner4nextEv = comdat any

$_ZNK5regex6VectorINS_5TokenEE4fullEv = comdat any

$_ZN5regex6VectorINS_5TokenEE4growEv = comdat any

$_ZN5regex7Scanner4atomEv = comdat any

$_ZN5regex7Scanner6acceptEc = comdat any

$_ZN5regex7Scanner7escapedEv = comdat any

$_ZN5regex7Scanner4takeEv = comdat any

$_ZNK5regex6VectorINS_5TokenEE4sizeEv = comdat any

$_ZN5regex6VectorINS_5StateEE4pushES1_ = comdat any

$_ZN5regex6VectorINS_5TokenEEixEi = comdat any

$_ZNK5regex6VectorINS_5StateEE4fullEv = comdat any

$_ZN5regex6VectorINS_5StateEE4growEv = comdat any

$_ZN5regex6VectorINS_5TokenEED2Ev = comdat any

$_ZN5regex6VectorINS_6ThreadEEC2Ev = comdat any

$_ZN5regex6VectorINS_6ThreadEE4pushES1_ = comdat any

$_ZNK5regex6VectorINS_6ThreadEE5emptyEv = comdat any

$_ZN5regex6VectorINS_6ThreadEE3popEv = comdat any

$_ZNK5regex6VectorINS_5StateEE4sizeEv = comdat any

$_ZN5regex8Executor4stepENS_6ThreadENS_5StateE = comdat any

$_ZN5regex6VectorINS_5StateEEixEi = comdat any

$_ZNK5regex6VectorINS_6ThreadEE4fullEv = comdat any

$_ZN5regex6VectorINS_6ThreadEE4growEv = comdat any

$_ZNK5regex6VectorINS_6ThreadEE4sizeEv = comdat any

$_ZN5regex8Executor7acceptsENS_5TokenEc = comdat any

$_ZN5regex6VectorINS_6ThreadEED2Ev = comdat any

$_ZTV6Square = comdat any

$_ZTI6Square = comdat any

$_ZTS6Square = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

$_ZTV5Shape = comdat any

@.str = private unnamed_addr constant [20 x i8] c"a shape of area %f\0A\00", align 1
@_ZTV6Square = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI6Square, ptr @_ZNK6Square4areaEv, ptr @_ZNK6Square7matchesEPKc] }, comdat, align 8
@_ZTI6Square = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Square, ptr @_ZTI5Shape }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS6Square = linkonce_odr dso_local constant [8 x i8] c"6Square\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTV5Shape = linkonce_odr dso_local unnamed_addr constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI5Shape, ptr @__cxa_pure_virtual, ptr @__cxa_pure_virtual] }, comdat, align 8
@.str.1 = private unnamed_addr constant [7 x i8] c"square\00", align 1

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define dso_local void @_Z8describeRK5Shape(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8, !nonnull !6, !align !7
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds ptr, ptr %4, i64 0
  %6 = load ptr, ptr %5, align 8
  %7 = call noundef double %6(ptr noundef nonnull align 8 dereferenceable(8) %3)
  %8 = call i32 (ptr, ...) @printf(ptr noundef @.str, double noundef %7)
  ret void
}

declare i32 @printf(ptr noundef, ...) #1

; Function Attrs: mustprogress noinline norecurse nounwind optnone uwtable
define dso_local noundef i32 @main(i32 noundef %0, ptr noundef %1) #2 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 8
  %6 = alloca %struct.Square, align 8
  %7 = alloca ptr, align 8
  store i32 0, ptr %3, align 4
  store i32 %0, ptr %4, align 4
  store ptr %1, ptr %5, align 8
  %8 = load i32, ptr %4, align 4
  %9 = sitofp i32 %8 to double
  call void @_ZN6SquareC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %6, double noundef %9)
  store ptr %6, ptr %7, align 8
  %10 = load ptr, ptr %7, align 8, !nonnull !6, !align !7
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds ptr, ptr %11, i64 0
  %13 = load ptr, ptr %12, align 8
  %14 = call noundef double %13(ptr noundef nonnull align 8 dereferenceable(8) %10)
  %15 = fcmp ogt double %14, 4.000000e+00
  %16 = zext i1 %15 to i32
  ret i32 %16
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6SquareC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %0, double noundef %1) unnamed_addr #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca double, align 8
  store ptr %0, ptr %3, align 8
  store double %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  call void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %5) #6
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV6Square, i32 0, i32 0, i32 2), ptr %5, align 8
  %6 = getelementptr inbounds nuw %struct.Square, ptr %5, i32 0, i32 1
  %7 = load double, ptr %4, align 8
  store double %7, ptr %6, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 16) ({ [4 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %3, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK6Square4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %struct.Square, ptr %3, i32 0, i32 1
  %5 = load double, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.Square, ptr %3, i32 0, i32 1
  %7 = load double, ptr %6, align 8
  %8 = fmul double %5, %7
  ret double %8
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK6Square7matchesEPKc(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef %1) unnamed_addr #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = load ptr, ptr %4, align 8
  %7 = call noundef zeroext i1 @_ZN5regex6searchEPKcS1_(ptr noundef @.str.1, ptr noundef %6)
  ret i1 %7
}

declare void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZN5regex6searchEPKcS1_(ptr noundef %0, ptr noundef %1) #0 comdat {
  %3 = alloca i1, align 1
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca %"class.regex::Vector", align 8
  %7 = alloca %"class.regex::Compiler", align 8
  %8 = alloca %"class.regex::Executor", align 8
  %9 = alloca i32, align 4
  store ptr %0, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  call void @_ZN5regex6VectorINS_5StateEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %6) #6
  %10 = load ptr, ptr %5, align 8
  call void @_ZN5regex8CompilerC2EPKc(ptr noundef nonnull align 8 dereferenceable(16) %7, ptr noundef %10)
  call void @_ZN5regex8Compiler4emitERNS_6VectorINS_5StateEEE(ptr noundef nonnull align 8 dereferenceable(16) %7, ptr noundef nonnull align 8 dereferenceable(16) %6)
  call void @_ZN5regex8CompilerD2Ev(ptr noundef nonnull align 8 dereferenceable(16) %7) #6
  br label %11

11:                                               ; preds = %16, %2
  call void @llvm.memset.p0.i64(ptr align 8 %8, i8 0, i64 16, i1 false)
  call void @_ZN5regex8ExecutorC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %8) #6
  %12 = load ptr, ptr %4, align 8
  %13 = call noundef zeroext i1 @_ZN5regex8Executor3runERNS_6VectorINS_5StateEEEPKc(ptr noundef nonnull align 8 dereferenceable(16) %8, ptr noundef nonnull align 8 dereferenceable(16) %6, ptr noundef %12)
  call void @_ZN5regex8ExecutorD2Ev(ptr noundef nonnull align 8 dereferenceable(16) %8) #6
  br i1 %13, label %14, label %15

14:                                               ; preds = %11
  store i1 true, ptr %3, align 1
  store i32 1, ptr %9, align 4
  br label %22

15:                                               ; preds = %11
  br label %16

16:                                               ; preds = %15
  %17 = load ptr, ptr %4, align 8
  %18 = getelementptr inbounds nuw i8, ptr %17, i32 1
  store ptr %18, ptr %4, align 8
  %19 = load i8, ptr %17, align 1
  %20 = icmp ne i8 %19, 0
  br i1 %20, label %11, label %21, !llvm.loop !8

21:                                               ; preds = %16
  store i1 false, ptr %3, align 1
  store i32 1, ptr %9, align 4
  br label %22

22:                                               ; preds = %21, %14
  call void @_ZN5regex6VectorINS_5StateEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %6) #6
  %23 = load i1, ptr %3, align 1
  ret i1 %23
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5StateEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 0
  store ptr null, ptr %4, align 8
  %5 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 1
  store i32 0, ptr %5, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 2
  store i32 0, ptr %6, align 4
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8CompilerC2EPKc(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef %1) unnamed_addr #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca %"class.regex::Scanner", align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %6 = load ptr, ptr %3, align 8
  %7 = getelementptr inbounds nuw %"class.regex::Compiler", ptr %6, i32 0, i32 0
  call void @_ZN5regex6VectorINS_5TokenEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %7) #6
  %8 = load ptr, ptr %4, align 8
  call void @_ZN5regex7ScannerC2EPKc(ptr noundef nonnull align 8 dereferenceable(8) %5, ptr noundef %8)
  %9 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %5, i32 0, i32 0
  %10 = load ptr, ptr %9, align 8
  call void @_ZN5regex8Compiler4scanENS_7ScannerE(ptr noundef nonnull align 8 dereferenceable(16) %6, ptr %10)
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8Compiler4emitERNS_6VectorINS_5StateEEE(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef nonnull align 8 dereferenceable(16) %1) #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca %"struct.regex::State", align 4
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %7 = load ptr, ptr %3, align 8
  store i32 0, ptr %5, align 4
  br label %8

8:                                                ; preds = %24, %2
  %9 = load i32, ptr %5, align 4
  %10 = getelementptr inbounds nuw %"class.regex::Compiler", ptr %7, i32 0, i32 0
  %11 = call noundef i32 @_ZNK5regex6VectorINS_5TokenEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %10)
  %12 = icmp slt i32 %9, %11
  br i1 %12, label %13, label %27

13:                                               ; preds = %8
  %14 = load ptr, ptr %4, align 8, !nonnull !6, !align !7
  %15 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 0
  %16 = getelementptr inbounds nuw %"class.regex::Compiler", ptr %7, i32 0, i32 0
  %17 = load i32, ptr %5, align 4
  %18 = call noundef nonnull align 1 dereferenceable(3) ptr @_ZN5regex6VectorINS_5TokenEEixEi(ptr noundef nonnull align 8 dereferenceable(16) %16, i32 noundef %17)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %15, ptr align 1 %18, i64 3, i1 false)
  %19 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 1
  %20 = load i32, ptr %5, align 4
  %21 = add nsw i32 %20, 1
  store i32 %21, ptr %19, align 4
  %22 = load i64, ptr %6, align 4
  %23 = call noundef i32 @_ZN5regex6VectorINS_5StateEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %14, i64 %22)
  br label %24

24:                                               ; preds = %13
  %25 = load i32, ptr %5, align 4
  %26 = add nsw i32 %25, 1
  store i32 %26, ptr %5, align 4
  br label %8, !llvm.loop !10

27:                                               ; preds = %8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8CompilerD2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Compiler", ptr %3, i32 0, i32 0
  call void @_ZN5regex6VectorINS_5TokenEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %4) #6
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8ExecutorC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Executor", ptr %3, i32 0, i32 0
  call void @_ZN5regex6VectorINS_6ThreadEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %4) #6
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZN5regex8Executor3runERNS_6VectorINS_5StateEEEPKc(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef nonnull align 8 dereferenceable(16) %1, ptr noundef %2) #0 comdat align 2 {
  %4 = alloca i1, align 1
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca %"struct.regex::Thread", align 8
  %9 = alloca %"struct.regex::Thread", align 8
  %10 = alloca %"struct.regex::Thread", align 8
  %11 = alloca %"struct.regex::State", align 4
  store ptr %0, ptr %5, align 8
  store ptr %1, ptr %6, align 8
  store ptr %2, ptr %7, align 8
  %12 = load ptr, ptr %5, align 8
  %13 = getelementptr inbounds nuw %"class.regex::Executor", ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %8, i32 0, i32 0
  store i32 0, ptr %14, align 8
  %15 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %8, i32 0, i32 1
  %16 = load ptr, ptr %7, align 8
  store ptr %16, ptr %15, align 8
  %17 = getelementptr inbounds nuw { i32, ptr }, ptr %8, i32 0, i32 0
  %18 = load i32, ptr %17, align 8
  %19 = getelementptr inbounds nuw { i32, ptr }, ptr %8, i32 0, i32 1
  %20 = load ptr, ptr %19, align 8
  %21 = call noundef i32 @_ZN5regex6VectorINS_6ThreadEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %13, i32 %18, ptr %20)
  br label %22

22:                                               ; preds = %39, %3
  %23 = getelementptr inbounds nuw %"class.regex::Executor", ptr %12, i32 0, i32 0
  %24 = call noundef zeroext i1 @_ZNK5regex6VectorINS_6ThreadEE5emptyEv(ptr noundef nonnull align 8 dereferenceable(16) %23)
  %25 = xor i1 %24, true
  br i1 %25, label %26, label %49

26:                                               ; preds = %22
  %27 = getelementptr inbounds nuw %"class.regex::Executor", ptr %12, i32 0, i32 0
  %28 = call { i32, ptr } @_ZN5regex6VectorINS_6ThreadEE3popEv(ptr noundef nonnull align 8 dereferenceable(16) %27)
  %29 = getelementptr inbounds nuw { i32, ptr }, ptr %9, i32 0, i32 0
  %30 = extractvalue { i32, ptr } %28, 0
  store i32 %30, ptr %29, align 8
  %31 = getelementptr inbounds nuw { i32, ptr }, ptr %9, i32 0, i32 1
  %32 = extractvalue { i32, ptr } %28, 1
  store ptr %32, ptr %31, align 8
  %33 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %9, i32 0, i32 0
  %34 = load i32, ptr %33, align 8
  %35 = load ptr, ptr %6, align 8, !nonnull !6, !align !7
  %36 = call noundef i32 @_ZNK5regex6VectorINS_5StateEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %35)
  %37 = icmp eq i32 %34, %36
  br i1 %37, label %38, label %39

38:                                               ; preds = %26
  store i1 true, ptr %4, align 1
  br label %50

39:                                               ; preds = %26
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %10, ptr align 8 %9, i64 16, i1 false)
  %40 = load ptr, ptr %6, align 8, !nonnull !6, !align !7
  %41 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %9, i32 0, i32 0
  %42 = load i32, ptr %41, align 8
  %43 = call noundef nonnull align 4 dereferenceable(8) ptr @_ZN5regex6VectorINS_5StateEEixEi(ptr noundef nonnull align 8 dereferenceable(16) %40, i32 noundef %42)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %11, ptr align 4 %43, i64 8, i1 false)
  %44 = getelementptr inbounds nuw { i32, ptr }, ptr %10, i32 0, i32 0
  %45 = load i32, ptr %44, align 8
  %46 = getelementptr inbounds nuw { i32, ptr }, ptr %10, i32 0, i32 1
  %47 = load ptr, ptr %46, align 8
  %48 = load i64, ptr %11, align 4
  call void @_ZN5regex8Executor4stepENS_6ThreadENS_5StateE(ptr noundef nonnull align 8 dereferenceable(16) %12, i32 %45, ptr %47, i64 %48)
  br label %22, !llvm.loop !11

49:                                               ; preds = %22
  store i1 false, ptr %4, align 1
  br label %50

50:                                               ; preds = %49, %38
  %51 = load i1, ptr %4, align 1
  ret i1 %51
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8ExecutorD2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Executor", ptr %3, i32 0, i32 0
  call void @_ZN5regex6VectorINS_6ThreadEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %4) #6
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5StateEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  call void @free(ptr noundef %5)
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5TokenEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 0
  store ptr null, ptr %4, align 8
  %5 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 1
  store i32 0, ptr %5, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 2
  store i32 0, ptr %6, align 4
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8Compiler4scanENS_7ScannerE(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr %1) #0 comdat align 2 {
  %3 = alloca %"class.regex::Scanner", align 8
  %4 = alloca ptr, align 8
  %5 = alloca %"struct.regex::Token", align 1
  %6 = alloca i24, align 4
  %7 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %3, i32 0, i32 0
  store ptr %1, ptr %7, align 8
  store ptr %0, ptr %4, align 8
  %8 = load ptr, ptr %4, align 8
  br label %9

9:                                                ; preds = %12, %2
  %10 = call noundef zeroext i1 @_ZNK5regex7Scanner4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %3)
  %11 = xor i1 %10, true
  br i1 %11, label %12, label %17

12:                                               ; preds = %9
  %13 = getelementptr inbounds nuw %"class.regex::Compiler", ptr %8, i32 0, i32 0
  %14 = call i24 @_ZN5regex7Scanner4nextEv(ptr noundef nonnull align 8 dereferenceable(8) %3)
  store i24 %14, ptr %5, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %6, ptr align 1 %5, i64 3, i1 false)
  %15 = load i24, ptr %6, align 4
  %16 = call noundef i32 @_ZN5regex6VectorINS_5TokenEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %13, i24 %15)
  br label %9, !llvm.loop !12

17:                                               ; preds = %9
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex7ScannerC2EPKc(ptr noundef nonnull align 8 dereferenceable(8) %0, ptr noundef %1) unnamed_addr #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %5, i32 0, i32 0
  %7 = load ptr, ptr %4, align 8
  store ptr %7, ptr %6, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK5regex7Scanner4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = load i8, ptr %5, align 1
  %7 = icmp ne i8 %6, 0
  %8 = xor i1 %7, true
  ret i1 %8
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZN5regex6VectorINS_5TokenEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %0, i24 %1) #0 comdat align 2 {
  %3 = alloca %"struct.regex::Token", align 1
  %4 = alloca ptr, align 8
  store i24 %1, ptr %3, align 1
  store ptr %0, ptr %4, align 8
  %5 = load ptr, ptr %4, align 8
  %6 = call noundef zeroext i1 @_ZNK5regex6VectorINS_5TokenEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %5)
  br i1 %6, label %7, label %8

7:                                                ; preds = %2
  call void @_ZN5regex6VectorINS_5TokenEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %5)
  br label %8

8:                                                ; preds = %7, %2
  %9 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %5, i32 0, i32 0
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %5, i32 0, i32 1
  %12 = load i32, ptr %11, align 8
  %13 = sext i32 %12 to i64
  %14 = getelementptr inbounds %"struct.regex::Token", ptr %10, i64 %13
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %14, ptr align 1 %3, i64 3, i1 false)
  %15 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %5, i32 0, i32 1
  %16 = load i32, ptr %15, align 8
  %17 = add nsw i32 %16, 1
  store i32 %17, ptr %15, align 8
  ret i32 %16
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local i24 @_ZN5regex7Scanner4nextEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 comdat align 2 {
  %2 = alloca %"struct.regex::Token", align 1
  %3 = alloca ptr, align 8
  %4 = alloca i24, align 4
  store ptr %0, ptr %3, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = call i24 @_ZN5regex7Scanner4atomEv(ptr noundef nonnull align 8 dereferenceable(8) %5)
  store i24 %6, ptr %2, align 1
  %7 = call noundef zeroext i1 @_ZN5regex7Scanner6acceptEc(ptr noundef nonnull align 8 dereferenceable(8) %5, i8 noundef signext 42)
  %8 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 2
  %9 = zext i1 %7 to i8
  store i8 %9, ptr %8, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %4, ptr align 1 %2, i64 3, i1 false)
  %10 = load i24, ptr %4, align 4
  ret i24 %10
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #4

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK5regex6VectorINS_5TokenEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = icmp eq i32 %5, %7
  ret i1 %8
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5TokenEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = mul nsw i32 %7, 2
  %9 = add nsw i32 %8, 4
  %10 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 2
  store i32 %9, ptr %10, align 4
  %11 = sext i32 %9 to i64
  %12 = mul i64 3, %11
  %13 = call ptr @realloc(ptr noundef %5, i64 noundef %12) #7
  %14 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 0
  store ptr %13, ptr %14, align 8
  ret void
}

; Function Attrs: allocsize(1)
declare ptr @realloc(ptr noundef, i64 noundef) #5

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local i24 @_ZN5regex7Scanner4atomEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 comdat align 2 {
  %2 = alloca %"struct.regex::Token", align 1
  %3 = alloca ptr, align 8
  %4 = alloca i24, align 4
  store ptr %0, ptr %3, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = call noundef zeroext i1 @_ZN5regex7Scanner6acceptEc(ptr noundef nonnull align 8 dereferenceable(8) %5, i8 noundef signext 92)
  br i1 %6, label %7, label %9

7:                                                ; preds = %1
  %8 = call i24 @_ZN5regex7Scanner7escapedEv(ptr noundef nonnull align 8 dereferenceable(8) %5)
  store i24 %8, ptr %2, align 1
  br label %21

9:                                                ; preds = %1
  %10 = call noundef zeroext i1 @_ZN5regex7Scanner6acceptEc(ptr noundef nonnull align 8 dereferenceable(8) %5, i8 noundef signext 46)
  br i1 %10, label %11, label %15

11:                                               ; preds = %9
  %12 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 0
  store i8 0, ptr %12, align 1
  %13 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 1
  store i8 1, ptr %13, align 1
  %14 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 2
  store i8 0, ptr %14, align 1
  br label %20

15:                                               ; preds = %9
  %16 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 0
  %17 = call noundef signext i8 @_ZN5regex7Scanner4takeEv(ptr noundef nonnull align 8 dereferenceable(8) %5)
  store i8 %17, ptr %16, align 1
  %18 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 1
  store i8 0, ptr %18, align 1
  %19 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 2
  store i8 0, ptr %19, align 1
  br label %20

20:                                               ; preds = %15, %11
  br label %21

21:                                               ; preds = %20, %7
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %4, ptr align 1 %2, i64 3, i1 false)
  %22 = load i24, ptr %4, align 4
  ret i24 %22
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZN5regex7Scanner6acceptEc(ptr noundef nonnull align 8 dereferenceable(8) %0, i8 noundef signext %1) #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca i8, align 1
  store ptr %0, ptr %3, align 8
  store i8 %1, ptr %4, align 1
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %5, i32 0, i32 0
  %7 = load ptr, ptr %6, align 8
  %8 = load i8, ptr %7, align 1
  %9 = sext i8 %8 to i32
  %10 = load i8, ptr %4, align 1
  %11 = sext i8 %10 to i32
  %12 = icmp eq i32 %9, %11
  br i1 %12, label %13, label %16

13:                                               ; preds = %2
  %14 = call noundef signext i8 @_ZN5regex7Scanner4takeEv(ptr noundef nonnull align 8 dereferenceable(8) %5)
  %15 = icmp ne i8 %14, 0
  br label %16

16:                                               ; preds = %13, %2
  %17 = phi i1 [ false, %2 ], [ %15, %13 ]
  ret i1 %17
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local i24 @_ZN5regex7Scanner7escapedEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 comdat align 2 {
  %2 = alloca %"struct.regex::Token", align 1
  %3 = alloca ptr, align 8
  %4 = alloca i24, align 4
  store ptr %0, ptr %3, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 0
  %7 = call noundef signext i8 @_ZN5regex7Scanner4takeEv(ptr noundef nonnull align 8 dereferenceable(8) %5)
  store i8 %7, ptr %6, align 1
  %8 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 1
  store i8 0, ptr %8, align 1
  %9 = getelementptr inbounds nuw %"struct.regex::Token", ptr %2, i32 0, i32 2
  store i8 0, ptr %9, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %4, ptr align 1 %2, i64 3, i1 false)
  %10 = load i24, ptr %4, align 4
  ret i24 %10
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef signext i8 @_ZN5regex7Scanner4takeEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Scanner", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw i8, ptr %5, i32 1
  store ptr %6, ptr %4, align 8
  %7 = load i8, ptr %5, align 1
  ret i8 %7
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZNK5regex6VectorINS_5TokenEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  ret i32 %5
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZN5regex6VectorINS_5StateEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %0, i64 %1) #0 comdat align 2 {
  %3 = alloca %"struct.regex::State", align 4
  %4 = alloca ptr, align 8
  store i64 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 8
  %5 = load ptr, ptr %4, align 8
  %6 = call noundef zeroext i1 @_ZNK5regex6VectorINS_5StateEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %5)
  br i1 %6, label %7, label %8

7:                                                ; preds = %2
  call void @_ZN5regex6VectorINS_5StateEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %5)
  br label %8

8:                                                ; preds = %7, %2
  %9 = getelementptr inbounds nuw %"class.regex::Vector", ptr %5, i32 0, i32 0
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds nuw %"class.regex::Vector", ptr %5, i32 0, i32 1
  %12 = load i32, ptr %11, align 8
  %13 = sext i32 %12 to i64
  %14 = getelementptr inbounds %"struct.regex::State", ptr %10, i64 %13
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %14, ptr align 4 %3, i64 8, i1 false)
  %15 = getelementptr inbounds nuw %"class.regex::Vector", ptr %5, i32 0, i32 1
  %16 = load i32, ptr %15, align 8
  %17 = add nsw i32 %16, 1
  store i32 %17, ptr %15, align 8
  ret i32 %16
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef nonnull align 1 dereferenceable(3) ptr @_ZN5regex6VectorINS_5TokenEEixEi(ptr noundef nonnull align 8 dereferenceable(16) %0, i32 noundef %1) #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %5, i32 0, i32 0
  %7 = load ptr, ptr %6, align 8
  %8 = load i32, ptr %4, align 4
  %9 = sext i32 %8 to i64
  %10 = getelementptr inbounds %"struct.regex::Token", ptr %7, i64 %9
  ret ptr %10
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK5regex6VectorINS_5StateEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = icmp eq i32 %5, %7
  ret i1 %8
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5StateEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = mul nsw i32 %7, 2
  %9 = add nsw i32 %8, 4
  %10 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 2
  store i32 %9, ptr %10, align 4
  %11 = sext i32 %9 to i64
  %12 = mul i64 8, %11
  %13 = call ptr @realloc(ptr noundef %5, i64 noundef %12) #7
  %14 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 0
  store ptr %13, ptr %14, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_5TokenEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.0", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  call void @free(ptr noundef %5)
  ret void
}

declare void @free(ptr noundef) #1

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_6ThreadEEC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 0
  store ptr null, ptr %4, align 8
  %5 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 1
  store i32 0, ptr %5, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 2
  store i32 0, ptr %6, align 4
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZN5regex6VectorINS_6ThreadEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %0, i32 %1, ptr %2) #0 comdat align 2 {
  %4 = alloca %"struct.regex::Thread", align 8
  %5 = alloca ptr, align 8
  %6 = getelementptr inbounds nuw { i32, ptr }, ptr %4, i32 0, i32 0
  store i32 %1, ptr %6, align 8
  %7 = getelementptr inbounds nuw { i32, ptr }, ptr %4, i32 0, i32 1
  store ptr %2, ptr %7, align 8
  store ptr %0, ptr %5, align 8
  %8 = load ptr, ptr %5, align 8
  %9 = call noundef zeroext i1 @_ZNK5regex6VectorINS_6ThreadEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %8)
  br i1 %9, label %10, label %11

10:                                               ; preds = %3
  call void @_ZN5regex6VectorINS_6ThreadEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %8)
  br label %11

11:                                               ; preds = %10, %3
  %12 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %8, i32 0, i32 0
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %8, i32 0, i32 1
  %15 = load i32, ptr %14, align 8
  %16 = sext i32 %15 to i64
  %17 = getelementptr inbounds %"struct.regex::Thread", ptr %13, i64 %16
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %17, ptr align 8 %4, i64 16, i1 false)
  %18 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %8, i32 0, i32 1
  %19 = load i32, ptr %18, align 8
  %20 = add nsw i32 %19, 1
  store i32 %20, ptr %18, align 8
  ret i32 %19
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK5regex6VectorINS_6ThreadEE5emptyEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = call noundef i32 @_ZNK5regex6VectorINS_6ThreadEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %3)
  %5 = icmp eq i32 %4, 0
  ret i1 %5
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local { i32, ptr } @_ZN5regex6VectorINS_6ThreadEE3popEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca %"struct.regex::Thread", align 8
  %3 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %4, i32 0, i32 1
  %8 = load i32, ptr %7, align 8
  %9 = add nsw i32 %8, -1
  store i32 %9, ptr %7, align 8
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds %"struct.regex::Thread", ptr %6, i64 %10
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %2, ptr align 8 %11, i64 16, i1 false)
  %12 = load { i32, ptr }, ptr %2, align 8
  ret { i32, ptr } %12
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZNK5regex6VectorINS_5StateEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  ret i32 %5
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex8Executor4stepENS_6ThreadENS_5StateE(ptr noundef nonnull align 8 dereferenceable(16) %0, i32 %1, ptr %2, i64 %3) #0 comdat align 2 {
  %5 = alloca %"struct.regex::Thread", align 8
  %6 = alloca %"struct.regex::State", align 4
  %7 = alloca ptr, align 8
  %8 = alloca %"struct.regex::Thread", align 8
  %9 = alloca %"struct.regex::Token", align 1
  %10 = alloca i24, align 4
  %11 = alloca %"struct.regex::Thread", align 8
  %12 = getelementptr inbounds nuw { i32, ptr }, ptr %5, i32 0, i32 0
  store i32 %1, ptr %12, align 8
  %13 = getelementptr inbounds nuw { i32, ptr }, ptr %5, i32 0, i32 1
  store ptr %2, ptr %13, align 8
  store i64 %3, ptr %6, align 4
  store ptr %0, ptr %7, align 8
  %14 = load ptr, ptr %7, align 8
  %15 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 0
  %16 = getelementptr inbounds nuw %"struct.regex::Token", ptr %15, i32 0, i32 2
  %17 = load i8, ptr %16, align 2
  %18 = trunc i8 %17 to i1
  br i1 %18, label %19, label %32

19:                                               ; preds = %4
  %20 = getelementptr inbounds nuw %"class.regex::Executor", ptr %14, i32 0, i32 0
  %21 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %8, i32 0, i32 0
  %22 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 1
  %23 = load i32, ptr %22, align 4
  store i32 %23, ptr %21, align 8
  %24 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %8, i32 0, i32 1
  %25 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %5, i32 0, i32 1
  %26 = load ptr, ptr %25, align 8
  store ptr %26, ptr %24, align 8
  %27 = getelementptr inbounds nuw { i32, ptr }, ptr %8, i32 0, i32 0
  %28 = load i32, ptr %27, align 8
  %29 = getelementptr inbounds nuw { i32, ptr }, ptr %8, i32 0, i32 1
  %30 = load ptr, ptr %29, align 8
  %31 = call noundef i32 @_ZN5regex6VectorINS_6ThreadEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %20, i32 %28, ptr %30)
  br label %32

32:                                               ; preds = %19, %4
  %33 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %9, ptr align 4 %33, i64 3, i1 false)
  %34 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %5, i32 0, i32 1
  %35 = load ptr, ptr %34, align 8
  %36 = load i8, ptr %35, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %10, ptr align 1 %9, i64 3, i1 false)
  %37 = load i24, ptr %10, align 4
  %38 = call noundef zeroext i1 @_ZN5regex8Executor7acceptsENS_5TokenEc(i24 %37, i8 noundef signext %36)
  br i1 %38, label %39, label %63

39:                                               ; preds = %32
  %40 = getelementptr inbounds nuw %"class.regex::Executor", ptr %14, i32 0, i32 0
  %41 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %11, i32 0, i32 0
  %42 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 0
  %43 = getelementptr inbounds nuw %"struct.regex::Token", ptr %42, i32 0, i32 2
  %44 = load i8, ptr %43, align 2
  %45 = trunc i8 %44 to i1
  br i1 %45, label %46, label %49

46:                                               ; preds = %39
  %47 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %5, i32 0, i32 0
  %48 = load i32, ptr %47, align 8
  br label %52

49:                                               ; preds = %39
  %50 = getelementptr inbounds nuw %"struct.regex::State", ptr %6, i32 0, i32 1
  %51 = load i32, ptr %50, align 4
  br label %52

52:                                               ; preds = %49, %46
  %53 = phi i32 [ %48, %46 ], [ %51, %49 ]
  store i32 %53, ptr %41, align 8
  %54 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %11, i32 0, i32 1
  %55 = getelementptr inbounds nuw %"struct.regex::Thread", ptr %5, i32 0, i32 1
  %56 = load ptr, ptr %55, align 8
  %57 = getelementptr inbounds i8, ptr %56, i64 1
  store ptr %57, ptr %54, align 8
  %58 = getelementptr inbounds nuw { i32, ptr }, ptr %11, i32 0, i32 0
  %59 = load i32, ptr %58, align 8
  %60 = getelementptr inbounds nuw { i32, ptr }, ptr %11, i32 0, i32 1
  %61 = load ptr, ptr %60, align 8
  %62 = call noundef i32 @_ZN5regex6VectorINS_6ThreadEE4pushES1_(ptr noundef nonnull align 8 dereferenceable(16) %40, i32 %59, ptr %61)
  br label %63

63:                                               ; preds = %52, %32
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef nonnull align 4 dereferenceable(8) ptr @_ZN5regex6VectorINS_5StateEEixEi(ptr noundef nonnull align 8 dereferenceable(16) %0, i32 noundef %1) #0 comdat align 2 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector", ptr %5, i32 0, i32 0
  %7 = load ptr, ptr %6, align 8
  %8 = load i32, ptr %4, align 4
  %9 = sext i32 %8 to i64
  %10 = getelementptr inbounds %"struct.regex::State", ptr %7, i64 %9
  ret ptr %10
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNK5regex6VectorINS_6ThreadEE4fullEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = icmp eq i32 %5, %7
  ret i1 %8
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_6ThreadEE4growEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = mul nsw i32 %7, 2
  %9 = add nsw i32 %8, 4
  %10 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 2
  store i32 %9, ptr %10, align 4
  %11 = sext i32 %9 to i64
  %12 = mul i64 16, %11
  %13 = call ptr @realloc(ptr noundef %5, i64 noundef %12) #7
  %14 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 0
  store ptr %13, ptr %14, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef i32 @_ZNK5regex6VectorINS_6ThreadEE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 1
  %5 = load i32, ptr %4, align 8
  ret i32 %5
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZN5regex8Executor7acceptsENS_5TokenEc(i24 %0, i8 noundef signext %1) #0 comdat align 2 {
  %3 = alloca %"struct.regex::Token", align 1
  %4 = alloca i8, align 1
  store i24 %0, ptr %3, align 1
  store i8 %1, ptr %4, align 1
  %5 = load i8, ptr %4, align 1
  %6 = icmp ne i8 %5, 0
  br i1 %6, label %7, label %20

7:                                                ; preds = %2
  %8 = getelementptr inbounds nuw %"struct.regex::Token", ptr %3, i32 0, i32 1
  %9 = load i8, ptr %8, align 1
  %10 = trunc i8 %9 to i1
  br i1 %10, label %18, label %11

11:                                               ; preds = %7
  %12 = getelementptr inbounds nuw %"struct.regex::Token", ptr %3, i32 0, i32 0
  %13 = load i8, ptr %12, align 1
  %14 = sext i8 %13 to i32
  %15 = load i8, ptr %4, align 1
  %16 = sext i8 %15 to i32
  %17 = icmp eq i32 %14, %16
  br label %18

18:                                               ; preds = %11, %7
  %19 = phi i1 [ true, %7 ], [ %17, %11 ]
  br label %20

20:                                               ; preds = %18, %2
  %21 = phi i1 [ false, %2 ], [ %19, %18 ]
  ret i1 %21
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN5regex6VectorINS_6ThreadEED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %"class.regex::Vector.1", ptr %3, i32 0, i32 0
  %5 = load ptr, ptr %4, align 8
  call void @free(ptr noundef %5)
  ret void
}

attributes #0 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress noinline norecurse nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { allocsize(1) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }
attributes #7 = { allocsize(1) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{}
!7 = !{i64 8}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}
!10 = distinct !{!10, !9}
!11 = distinct !{!11, !9}
!12 = distinct !{!12, !9}
