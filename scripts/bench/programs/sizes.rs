//! Lists files by size. With LTO, the module holds all that it uses of the standard library.
use std::collections::BTreeSet;

fn main() -> std::io::Result<()> {
    let workers: Vec<_> = std::env::args()
        .map(|path| std::thread::spawn(move || std::fs::metadata(&path).map(|about| (about.len(), path))))
        .collect();
    let mut sizes = BTreeSet::new();
    for worker in workers {
        sizes.insert(worker.join().expect("a worker panicked")?);
    }
    println!("{sizes:#?}");
    Ok(())
}
