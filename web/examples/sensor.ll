; ModuleID = 'sensor.5f8d71ea6cb71e12-cgu.0'
source_filename = "sensor.5f8d71ea6cb71e12-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_204694cb13d0284ac8afaa0d636b525f = private unnamed_addr constant [11 x i8] c"Thermometer", align 1
@alloc_37b80ed7e599af0b22a30456974e5670 = private unnamed_addr constant [6 x i8] c"kelvin", align 1
@vtable.0 = private unnamed_addr constant <{ [24 x i8], ptr }> <{ [24 x i8] c"\00\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00", ptr @"_ZN4core3fmt3num50_$LT$impl$u20$core..fmt..Debug$u20$for$u20$u32$GT$3fmt17h1a0f2ba882dedb1cE" }>, align 8
@alloc_0c5dd7c84dadc91bd19c7f999f8b91c3 = private unnamed_addr constant [10 x i8] c"sensor.rs\00", align 1
@alloc_07f98bcda4d516ab783c4b62ead616f7 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_0c5dd7c84dadc91bd19c7f999f8b91c3, [16 x i8] c"\09\00\00\00\00\00\00\00\22\00\00\00\05\00\00\00" }>, align 8
@vtable.1 = private unnamed_addr constant <{ [24 x i8], ptr, ptr }> <{ [24 x i8] c"\00\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00\04\00\00\00\00\00\00\00", ptr @"_ZN56_$LT$sensor..Thermometer$u20$as$u20$core..fmt..Debug$GT$3fmt17h663420dcbc68aa4fE", ptr @"_ZN54_$LT$sensor..Thermometer$u20$as$u20$sensor..Sensor$GT$5value17h422a90273df4e329E" }>, align 8

; core::fmt::num::<impl core::fmt::Debug for u32>::fmt
; Function Attrs: inlinehint nounwind nonlazybind uwtable
define internal zeroext i1 @"_ZN4core3fmt3num50_$LT$impl$u20$core..fmt..Debug$u20$for$u20$u32$GT$3fmt17h1a0f2ba882dedb1cE"(ptr align 4 %self, ptr align 8 %f) unnamed_addr #0 {
start:
  %_0 = alloca [1 x i8], align 1
  %0 = getelementptr inbounds i8, ptr %f, i64 16
  %_4 = load i32, ptr %0, align 8
  %_3 = and i32 %_4, 33554432
  %1 = icmp eq i32 %_3, 0
  br i1 %1, label %bb2, label %bb1

bb2:                                              ; preds = %start
  %2 = getelementptr inbounds i8, ptr %f, i64 16
  %_6 = load i32, ptr %2, align 8
  %_5 = and i32 %_6, 67108864
  %3 = icmp eq i32 %_5, 0
  br i1 %3, label %bb4, label %bb3

bb1:                                              ; preds = %start
; call <u32 as core::fmt::LowerHex>::fmt
  %4 = call zeroext i1 @_RNvXsu_NtNtCsgEmfK2I1SDS_4core3fmt3nummNtB7_8LowerHex3fmt(ptr align 4 %self, ptr align 8 %f) #3
  %5 = zext i1 %4 to i8
  store i8 %5, ptr %_0, align 1
  br label %bb6

bb4:                                              ; preds = %bb2
; call <u32 as core::fmt::Display>::fmt
  %6 = call zeroext i1 @_RNvXs8_NtNtNtCsgEmfK2I1SDS_4core3fmt3num3impmNtB9_7Display3fmt(ptr align 4 %self, ptr align 8 %f) #3
  %7 = zext i1 %6 to i8
  store i8 %7, ptr %_0, align 1
  br label %bb5

bb3:                                              ; preds = %bb2
; call <u32 as core::fmt::UpperHex>::fmt
  %8 = call zeroext i1 @_RNvXsw_NtNtCsgEmfK2I1SDS_4core3fmt3nummNtB7_8UpperHex3fmt(ptr align 4 %self, ptr align 8 %f) #3
  %9 = zext i1 %8 to i8
  store i8 %9, ptr %_0, align 1
  br label %bb5

bb5:                                              ; preds = %bb3, %bb4
  br label %bb6

bb6:                                              ; preds = %bb1, %bb5
  %10 = load i8, ptr %_0, align 1
  %11 = trunc nuw i8 %10 to i1
  ret i1 %11
}

; <sensor::Thermometer as sensor::Sensor>::value
; Function Attrs: nounwind nonlazybind uwtable
define i32 @"_ZN54_$LT$sensor..Thermometer$u20$as$u20$sensor..Sensor$GT$5value17h422a90273df4e329E"(ptr align 4 %self) unnamed_addr #1 {
start:
  %_0 = load i32, ptr %self, align 4
  ret i32 %_0
}

; <sensor::Thermometer as core::fmt::Debug>::fmt
; Function Attrs: nounwind nonlazybind uwtable
define zeroext i1 @"_ZN56_$LT$sensor..Thermometer$u20$as$u20$core..fmt..Debug$GT$3fmt17h663420dcbc68aa4fE"(ptr align 4 %self, ptr align 8 %out) unnamed_addr #1 {
start:
  %_5 = alloca [16 x i8], align 8
; call <core::fmt::Formatter>::debug_struct
  call void @_RNvMsa_NtCsgEmfK2I1SDS_4core3fmtNtB5_9Formatter12debug_struct(ptr sret([16 x i8]) align 8 %_5, ptr align 8 %out, ptr align 1 @alloc_204694cb13d0284ac8afaa0d636b525f, i64 11) #3
; call <core::fmt::builders::DebugStruct>::field
  %_3 = call align 8 ptr @_RNvMs1_NtNtCsgEmfK2I1SDS_4core3fmt8buildersNtB5_11DebugStruct5field(ptr align 8 %_5, ptr align 1 @alloc_37b80ed7e599af0b22a30456974e5670, i64 6, ptr align 1 %self, ptr align 8 @vtable.0) #3
; call <core::fmt::builders::DebugStruct>::finish
  %_0 = call zeroext i1 @_RNvMs1_NtNtCsgEmfK2I1SDS_4core3fmt8buildersNtB5_11DebugStruct6finish(ptr align 8 %_3) #3
  ret i1 %_0
}

; sensor::sample
; Function Attrs: nounwind nonlazybind uwtable
define internal i32 @_ZN6sensor6sample17h63a382d9b255611fE(ptr align 1 %sensor.0, ptr align 8 %sensor.1) unnamed_addr #1 {
start:
  %0 = getelementptr inbounds i8, ptr %sensor.1, i64 32
  %1 = load ptr, ptr %0, align 8, !invariant.load !3, !nonnull !3
  %_0 = call i32 %1(ptr align 1 %sensor.0) #4
  ret i32 %_0
}

; Function Attrs: nounwind nonlazybind uwtable
define i32 @calibrate(i32 %raw, i32 %scale) unnamed_addr #1 {
start:
  %_3 = icmp eq i32 %scale, 0
  br i1 %_3, label %panic, label %bb1

bb1:                                              ; preds = %start
  %_0 = udiv i32 %raw, %scale
  ret i32 %_0

panic:                                            ; preds = %start
; call core::panicking::panic_const::panic_const_div_by_zero
  call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr align 8 @alloc_07f98bcda4d516ab783c4b62ead616f7) #5
  unreachable
}

; Function Attrs: nounwind nonlazybind uwtable
define i32 @measure(i32 %kelvin) unnamed_addr #1 {
start:
  %_4 = alloca [4 x i8], align 4
  store i32 %kelvin, ptr %_4, align 4
; call sensor::sample
  %_0 = call i32 @_ZN6sensor6sample17h63a382d9b255611fE(ptr align 1 %_4, ptr align 8 @vtable.1) #3
  ret i32 %_0
}

; <u32 as core::fmt::Display>::fmt
; Function Attrs: nounwind nonlazybind uwtable
declare zeroext i1 @_RNvXs8_NtNtNtCsgEmfK2I1SDS_4core3fmt3num3impmNtB9_7Display3fmt(ptr align 4, ptr align 8) unnamed_addr #1

; <u32 as core::fmt::UpperHex>::fmt
; Function Attrs: nounwind nonlazybind uwtable
declare zeroext i1 @_RNvXsw_NtNtCsgEmfK2I1SDS_4core3fmt3nummNtB7_8UpperHex3fmt(ptr align 4, ptr align 8) unnamed_addr #1

; <u32 as core::fmt::LowerHex>::fmt
; Function Attrs: nounwind nonlazybind uwtable
declare zeroext i1 @_RNvXsu_NtNtCsgEmfK2I1SDS_4core3fmt3nummNtB7_8LowerHex3fmt(ptr align 4, ptr align 8) unnamed_addr #1

; <core::fmt::Formatter>::debug_struct
; Function Attrs: nounwind nonlazybind uwtable
declare void @_RNvMsa_NtCsgEmfK2I1SDS_4core3fmtNtB5_9Formatter12debug_struct(ptr sret([16 x i8]) align 8, ptr align 8, ptr align 1, i64) unnamed_addr #1

; <core::fmt::builders::DebugStruct>::field
; Function Attrs: nounwind nonlazybind uwtable
declare align 8 ptr @_RNvMs1_NtNtCsgEmfK2I1SDS_4core3fmt8buildersNtB5_11DebugStruct5field(ptr align 8, ptr align 1, i64, ptr align 1, ptr align 8) unnamed_addr #1

; <core::fmt::builders::DebugStruct>::finish
; Function Attrs: nounwind nonlazybind uwtable
declare zeroext i1 @_RNvMs1_NtNtCsgEmfK2I1SDS_4core3fmt8buildersNtB5_11DebugStruct6finish(ptr align 8) unnamed_addr #1

; core::panicking::panic_const::panic_const_div_by_zero
; Function Attrs: cold noinline noreturn nounwind nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr align 8) unnamed_addr #2

attributes #0 = { inlinehint nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { cold noinline noreturn nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nounwind }
attributes #4 = { inlinehint nounwind }
attributes #5 = { noinline noreturn nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{}
