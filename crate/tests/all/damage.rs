//! Every fixture, cut off, with bytes flipped and with tokens swapped, gives an answer or an error.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whyalive::{Input, LinkState};

use crate::exercise::{exercise, varied_options};

const ROUNDS_FOR_TEXT: usize = 4;
/// There are far fewer binary fixtures.
const ROUNDS_FOR_BINARY: usize = 40;

type Damage = fn(&mut TestRng, &[u8]) -> Vec<u8>;

fn cut_off(random: &mut TestRng, whole: &[u8]) -> Vec<u8> {
    whole[..random.random_range(0..whole.len())].to_vec()
}

fn flip_bits(random: &mut TestRng, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..random.random_range(1..4) {
        bytes[random.random_range(0..whole.len())] ^= 1 << random.random_range(0..8);
    }
    bytes
}

/// Words in text; in a binary file, aligned groups of four bytes. Half the time the two start alike,
/// as two names or two types do, which gets further than the syntax.
fn swap_tokens(random: &mut TestRng, whole: &[u8]) -> Vec<u8> {
    let mut tokens: Vec<&[u8]> = if is_text(whole) {
        whole
            .chunk_by(|left, right| ![left, right].iter().any(|byte| b" \n,()[]{}".contains(byte)))
            .collect()
    } else {
        whole.chunks(4).collect()
    };
    let words: Vec<usize> = (0..tokens.len())
        .filter(|&index| !tokens[index].trim_ascii().is_empty())
        .collect();
    let first = words[random.random_range(0..words.len())];
    let any: bool = random.random();
    let others: Vec<usize> = words
        .into_iter()
        .filter(|&other| any || tokens[other][0] == tokens[first][0])
        .collect();
    tokens.swap(first, others[random.random_range(0..others.len())]);
    tokens.concat()
}

fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    entries.sort();
    entries
        .into_iter()
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Calls `check` with each fixture several times. The random numbers depend on its name and the round alone.
fn for_each_fixture(mut check: impl FnMut(&mut TestRng, &[u8])) {
    for path in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")) {
        let whole = std::fs::read(&path).unwrap();
        let rounds = if is_text(&whole) {
            ROUNDS_FOR_TEXT
        } else {
            ROUNDS_FOR_BINARY
        };
        for round in (0..rounds).filter(|_| !whole.trim_ascii().is_empty()) {
            let name = format!("{round} of {}", path.file_name().unwrap().display());
            let seed: Vec<u8> = name.bytes().cycle().take(32).collect();
            let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
            assert!(
                catch_unwind(AssertUnwindSafe(|| check(&mut random, &whole))).is_ok(),
                "in round {name}"
            );
        }
    }
}

fn survives(damage: Damage) {
    let (mut accepted, mut refused) = (0, 0);
    for_each_fixture(|random, whole| {
        let mut inputs = vec![Input::new("damaged", damage(random, whole))];
        let choice = random.random_range(0..1 << 16);
        if random.random_range(0..4) == 0 {
            inputs.push(Input::new("whole", whole.to_vec()));
        }
        *(if exercise(inputs, &varied_options(choice), choice) {
            &mut accepted
        } else {
            &mut refused
        }) += 1;
    });
    assert!(
        accepted > 0 && refused > 0,
        "the damage must reach both outcomes: {accepted} and {refused}"
    );
}

#[test]
fn inputs_that_are_cut_off() {
    survives(cut_off);
}

#[test]
fn inputs_with_flipped_bits() {
    survives(flip_bits);
}

#[test]
fn inputs_with_swapped_tokens() {
    survives(swap_tokens);
}

#[test]
fn a_damaged_link_is_refused_or_opens_unchanged() {
    for_each_fixture(|random, whole| {
        let mut state = LinkState::default();
        state
            .inputs
            .push(Input::new("input", whole[..whole.len().min(300)].to_vec()));
        let link = state.to_link("").unwrap();
        for damage in [cut_off as Damage, flip_bits] {
            if let Ok(opened) =
                LinkState::from_link(&String::from_utf8_lossy(&damage(random, link.as_bytes())))
            {
                assert_eq!(opened, state);
            }
        }
    });
}
