//! Rules out most symbols for a GLOB by their mangled names, since demangling them all takes longer than a link.

use memchr::memmem::Finder;

/// Every word that demanglers print although the mangled name does not spell it, without its digits.
const SUPPLIED_WORDS: &str = "\
    abi aligned alignof allocator anonymous as auto basic_iostream basic_istream basic_ostream basic_string bool \
    call char char_t char_traits clone closure co_await complex _Complex const const_cast constant construction \
    covariant decimal decltype default delete double dyn dynamic_cast enum extern false float __float _Float fn for \
    function global guard half imaginary _Imaginary impl in initialization __int isize java lambda literal local \
    long mut name namespace new noexcept non nullptr nullptr_t operator parm reference reify reinterpret_cast \
    resource restrict return routine Self shim short signed sizeof static_cast std struct temporary this thread \
    throw thunk TLS to transaction true type typeid typeinfo ull union unnamed unsafe unsigned usize variable \
    __vector virtual void volatile vtable VTT wchar_t wrapper BitInt bfloat_t _Accum _Fract _Sat object parameter \
    template constructors destructors keyed init requires __cxx __ndk";

/// The words that a mangled name must have for its demangled form to match.
pub struct Sieve {
    words: Vec<Finder<'static>>,
}

impl Sieve {
    /// `None` if the GLOB has no such word.
    pub fn new(glob: &str) -> Option<Self> {
        // A name that was pasted with the escapes of Rust's older mangling has words that the newer one lacks.
        if glob.contains('$') {
            return None;
        }
        // What follows may be a class of characters or an escape, and then is no word.
        let plain = glob.split(['[', '\\']).next().unwrap_or_default();
        let words = plain.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        let words = words.filter(|word| is_spelt_out(word));
        let words: Vec<Finder> = words.map(|word| Finder::new(word).into_owned()).collect();
        (!words.is_empty()).then_some(Self { words })
    }

    pub fn lets_through(&self, name: &[u8]) -> bool {
        self.words.iter().all(|word| word.find(name).is_some())
    }
}

/// Next to a wildcard, a word may be only a part of a supplied one.
fn is_spelt_out(word: &str) -> bool {
    let letters = word.replace(|character: char| character.is_ascii_digit(), "");
    let is_number_or_hash = word
        .trim_start_matches('h')
        .chars()
        .all(|digit| digit.is_ascii_hexdigit());
    !is_number_or_hash && !SUPPLIED_WORDS.contains(&letters)
}

#[cfg(test)]
mod tests {
    use super::Sieve;
    use crate::query::names::demangle::demangle;

    #[test]
    fn a_name_passes_the_sieve_of_its_own_demangling() {
        for name in [
            "_ZNSt6vectorIiSaIiEE9push_backERKi",
            "_ZNSsC1EPKcRKSaIcE",
            "_ZThn8_N3app6SquareD1Ev",
            "_ZTVN12_GLOBAL__N_15ShapeE",
            "_ZGVZ3runvE5table",
            "_ZZ3runvENKUlDnmywE_clEDnmyw",
            "_ZN3app4growILm42ELb1EEEvRVKDsPrn",
            "_ZnwmSt11align_val_t",
            "_RNvXs7_NtNtCsgEmfK2I1SDS_4core3fmt5floatdNtB7_7Display3fmt",
            "_RNCNvCs1234_3app4main0B3_",
        ] {
            let full = demangle(name.as_bytes()).unwrap().full;
            let sieve = Sieve::new(&full);
            assert!(
                sieve.is_none_or(|sieve| sieve.lets_through(name.as_bytes())),
                "{full}"
            );
        }
        assert!(
            !Sieve::new("core::fmt::float::*")
                .unwrap()
                .lets_through(b"_ZN4core3ptr4readE")
        );
        assert!(Sieve::new("std::alloc*").is_none());
    }
}
