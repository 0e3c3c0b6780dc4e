//! Sums up the durations, in milliseconds, that it is given as arguments.

use std::collections::BTreeSet;

fn main() {
    let mut durations = Vec::new();
    for argument in std::env::args().skip(1) {
        durations.push(argument.parse::<u64>().unwrap()); // or: durations.push(argument.parse::<u64>().unwrap_or(0));
    }
    let total: u64 = durations.iter().sum();
    println!("{} durations, {total} ms in all", durations.len());
    let distinct: BTreeSet<u64> = durations.iter().copied().collect();
    println!("{} are different", distinct.len());
    println!("mean: {}", total as f64 / durations.len() as f64); // or: println!("mean: {}", total / durations.len().max(1) as u64);
}
