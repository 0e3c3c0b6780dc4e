use super::bounded::LONGEST;
use super::*;

#[track_caller]
fn demangled(mangled: &str) -> Demangled {
    demangle(mangled.as_bytes()).unwrap()
}

#[track_caller]
fn check(mangled: &str, label: &str, owner: Option<&str>) {
    let name = demangled(mangled);
    assert_eq!(name.label(), label);
    assert_eq!(namespace(&name.path), owner);
}

#[test]
fn cpp_names() {
    check("_ZNK6Square7matchesEv", "Square::matches", Some("Square"));
    check("_ZN6Square4nameB5cxx11Ev", "Square::name", Some("Square"));
    check("_ZTV6Square.7", "vtable for Square.7", None);
    check("\x01__Z5twiceIiET_S0_", "twice<int>", None);
    check(
        "_ZNSt6vectorIiSaIiEE9push_backEOi",
        "std::vector<int>::push_back",
        Some("std"),
    );
    check("_ZN2nslsERNS_1AEi", "ns::operator<<", Some("ns"));
    check("_ZNK2ns1AptEv", "ns::A::operator->", Some("ns"));
    check(
        "_ZN12_GLOBAL__N_11fEv",
        "(anonymous namespace)::f",
        Some("(anonymous namespace)"),
    );
}

/// Each expectation is what `llvm-cxxfilt` 22 prints, without its `requires` clauses.
#[test]
fn cpp_parameters() {
    for (mangled, full) in [
        ("_Z5twiceIiET_S0_", "int twice<int>(int)"),
        // A template constructor has no return type.
        ("_ZN3BoxC2IdEET_", "Box::Box<double>(double)"),
        (
            "_ZN3BoxIcEC1IPiEET_S3_l",
            "Box<char>::Box<int*>(int*, int*, long)",
        ),
        ("_ZN3BoxC2B2v2IdEET_", "Box::Box[abi:v2]<double>(double)"),
        ("_ZN3BoxC2IdEEv", "Box::Box<double>()"),
        ("_ZN3BoxIN2ns1AEEgtEi", "Box<ns::A>::operator>(int)"),
        // Each element of a pack gets its modifiers.
        (
            "_Z4callIJiRcdEEvDpOT_",
            "void call<int, char&, double>(int&&, char&, double&&)",
        ),
        (
            "_Z4callIJiPcEEvlDpRKT_",
            "void call<int, char*>(long, int const&, char* const&)",
        ),
        (
            "_Z4callIJPFviEcEEvDpOT_",
            "void call<void (*)(int), char>(void (*&&)(int), char&&)",
        ),
        ("_Z4callIiJEEvT_DpOT0_", "void call<int>(int)"),
        ("_ZN3BoxC2IJicEEEDpOT_", "Box::Box<int, char>(int&&, char&&)"),
        // Constraints.
        ("_Z4sameIiEbT_QrqXeqfp_fp_E", "bool same<int>(int)"),
        ("_ZN3BoxIcEC2IiQ5SmallITL0__EEET_", "Box<char>::Box<int>(int)"),
        ("_Z4fill4BitsILm8EE", "fill(Bits<8ul>)"),
    ] {
        assert_eq!(demangled(mangled).full, full);
    }
}

#[test]
fn rust_names() {
    check(
        "_ZN4core3fmt5write17h0123456789abcdefE.llvm.5",
        "core::fmt::write.llvm.5",
        Some("core"),
    );
    check("_RNvNtCs1234_4core3fmt5write", "core::fmt::write", Some("core"));
    check(
        "_RINvC3app4dropNtNtC3std2io6StderrE",
        "app::drop<Stderr>",
        Some("app"),
    );
    check("_RINvMC3appNtC3app3Job3runhE", "app::Job::run<u8>", Some("app"));
    check(
        "_ZN70_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h0123456789abcdefE",
        "<Vec<T,A> as Drop>::drop",
        Some("alloc"),
    );
    assert_eq!(shorten("<<a::B>::f::Local as c::D>::g"), "<Local as D>::g");
    assert_eq!(
        shorten("<a::f::{closure#0} as c::FnOnce<()>>::call"),
        "<f::{closure#0} as FnOnce<()>>::call"
    );
}

#[test]
fn a_method_has_the_paths_of_its_type_and_its_trait() {
    assert_eq!(
        rust::impl_paths("<&mut a::T as b::Show>::show"),
        ["b::Show::show", "a::T::show"]
    );
    assert_eq!(
        rust::impl_paths("m::<impl b::Show for u8>::show"),
        ["b::Show::show", "u8::show"]
    );
    assert_eq!(rust::impl_paths("a::f<b::T>"), [""; 0]);
}

#[test]
fn a_label_keeps_what_tells_instances_apart() {
    let matcher =
        "lib::detail::Matcher<lib::v2::long_named_traits<char, std::allocator<char> >, false, true>";
    assert_eq!(
        label::label(&format!("{matcher}::operator()")),
        "lib::detail::Matcher<long_named_traits<char>, false, true>::operator()"
    );
    assert_eq!(
        label::label(&format!(
            "lib::functional::Manager<{matcher} >::destroy_the_functor"
        )),
        "…::Manager<Matcher<long_named_traits<char>, false, true>>::destroy_the_functor"
    );
}

#[test]
fn a_long_label_keeps_its_end() {
    let label = label::label(&format!("{}its_own_name", "an_outer_module::".repeat(12)));
    assert!(
        label.starts_with("an_outer_module::") && label.ends_with("::its_own_name"),
        "{label}"
    );
    assert_eq!(label.chars().count(), 90);
}

#[test]
fn arguments_can_be_left_out() {
    for (path, plain) in [
        (
            "std::__1::vector<std::pair<int, int> >::push_back.12",
            "std::vector::push_back",
        ),
        ("ns::operator<< <char>", "ns::operator<<"),
        ("ns::Box<int>::operator->", "ns::Box::operator->"),
        ("ns::unary_operator<int>::apply", "ns::unary_operator::apply"),
    ] {
        assert_eq!(without_arguments(path), plain);
    }
}

#[test]
fn the_demanglers_spellings_come_to_one() {
    for (one, other) in [
        ("f(A<B<int> >, char const*)", "f(A<B<int>>, char const *)"),
        (
            "f()::{lambda(int)#2}::operator()(int)",
            "f()::'lambda0'(int)::operator()(int)",
        ),
        (
            "f[abi:cxx11](std::basic_ostream<char, std::char_traits<char> >&)",
            "f(std::ostream&)",
        ),
        ("f() [clone .cold]", "f() (.cold)"),
        ("a::drop$LT$b..T$GT$::h0123456789abcdef", "a::drop<b::T>"),
        ("core[c1f1a4ba060b9bfa]::fmt::write", "core::fmt::write"),
    ] {
        assert_eq!(canonical(one), canonical(other));
    }
    assert_ne!(canonical("f(unsigned int)"), canonical("f(unsignedint)"));
}

#[test]
fn a_mangling_that_is_too_new_still_gives_its_path() {
    check("_ZNSt6ranges4sortI!!!", "std::ranges::sort<…>", Some("std"));
    check("_ZN2nseqI!!!", "ns::operator==<…>", Some("ns"));
}

#[test]
fn other_names_are_not_mangled() {
    for name in ["main", "_Z", "_Zzz", "_Run", "_Z99f"] {
        assert_eq!(demangle(name.as_bytes()), None, "{name}");
    }
}

#[test]
fn a_name_that_doubles_with_each_part_is_cut_short() {
    let doublings: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"
        .chars()
        .map(|n| format!("S_IS{n}_S{n}_E"))
        .collect();
    let full = demangled(&format!("_Z1f1AIiiE{doublings}")).full;
    assert!(full.ends_with('…') && full.len() <= LONGEST + '…'.len_utf8());
}

#[test]
fn a_name_with_a_piece_missing_still_has_every_form() {
    let names = [
        "_ZN3BoxIcEC2IJiRcEQ5SmallITL0__EEEDpOT_",
        "<é::Ü<(u8, [é; 4])> as b::T<fn() -> é>>::f::<impl a::T for &mut é>::{closure#0} (.é)",
        "é<operator<, &é::operator->, (long)4>(é (*)(), )::{lambda(é)#2}::'lambda1'[abi:é] [clone .é]",
    ];
    for name in names {
        let boundaries: Vec<usize> = name
            .char_indices()
            .map(|(at, _)| at)
            .chain([name.len()])
            .collect();
        for (index, &start) in boundaries.iter().enumerate() {
            for &end in boundaries[index..].iter().step_by(3) {
                let damaged = [&name[..start], &name[end..]].concat();
                let path = demangle(damaged.as_bytes()).map_or(damaged, |name| name.path);
                assert!(label::label(&path).chars().count() <= 90, "{path}");
                assert!(without_arguments(&path).len() <= path.len(), "{path}");
                assert!(!canonical(&path).contains("[abi:"), "{path}");
                assert!(
                    rust::impl_paths(&path)
                        .iter()
                        .all(|other| other.len() < path.len()),
                    "{path}"
                );
            }
        }
    }
}
