//! Sets the user's files of a target aside while Cargo builds ours in their place, and puts them back.
//!
//! Both builds have one name in Cargo's folder, since Cargo does not know of the wrapper's flags. Renaming keeps
//! a file's time, so afterwards Cargo finds each build as fresh as it was. This is the only code that knows how
//! Cargo lays out that folder. Where it finds nothing, or is killed midway, the cost is one more compilation.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::project::{Kind, Product};

const FINGERPRINTS: &str = ".fingerprint";

pub struct Aside<'a> {
    pub build_folder: &'a Path,
    pub profile: &'a str,
    pub products: Vec<Product<'a>>,
    /// Where the files wait that are not in use.
    pub store: &'a Path,
}

impl Aside<'_> {
    pub fn during<T>(&self, build: impl FnOnce() -> T) -> io::Result<T> {
        let (users, ours) = (self.store.join("users"), self.store.join("ours"));
        // What a killed run left there may be older than what Cargo has built since.
        if users.exists() {
            fs::remove_dir_all(&users)?;
        }
        self.exchange(&users, &ours)?;
        let result = build();
        self.exchange(&ours, &users)?;
        Ok(result)
    }

    /// Moves the files that are in use to `away`, and those of `back` into their place.
    fn exchange(&self, away: &Path, back: &Path) -> io::Result<()> {
        let folders = self.profile_folders(self.build_folder);
        let _locks: Vec<File> = folders.iter().filter_map(|folder| cargos_lock(folder)).collect();
        self.move_all(self.build_folder, away)?;
        self.move_all(back, self.build_folder)
    }

    fn move_all(&self, from: &Path, to: &Path) -> io::Result<()> {
        for folder in self.profile_folders(from) {
            for file in self
                .products
                .iter()
                .flat_map(|product| files_of(product, &folder))
            {
                let destination = to.join(file.strip_prefix(from).map_err(io::Error::other)?);
                fs::create_dir_all(destination.parent().unwrap_or(to))?;
                fs::rename(file, destination)?;
            }
        }
        Ok(())
    }

    /// The host's, and each target triple's. Cargo's configuration may choose among those.
    fn profile_folders(&self, root: &Path) -> Vec<PathBuf> {
        let name = match self.profile {
            "dev" | "test" => "debug",
            "bench" => "release",
            other => other,
        };
        let parents = entries(root).into_iter().chain([root.to_owned()]);
        let folders = parents.map(|parent| parent.join(name));
        folders
            .filter(|folder| folder.join(FINGERPRINTS).is_dir())
            .collect()
    }
}

/// Waits for any build that is under way in a profile's folder.
fn cargos_lock(folder: &Path) -> Option<File> {
    let file = File::open(folder.join(".cargo-lock")).ok()?;
    super::say::lock(&file, "Cargo's build folder");
    Some(file)
}

/// What Cargo has in a profile's folder for a target, under any features and flags: its fingerprints and outputs.
fn files_of(product: &Product, folder: &Path) -> Vec<PathBuf> {
    let unit = format!("{}-{}", product.kind.word(), product.target.name);
    let names = [
        format!("{unit}.json"),
        format!("dep-{unit}"),
        format!("output-{unit}"),
        unit,
    ];
    let mut files = Vec::new();
    let mut hashes = Vec::new();
    for fingerprints in entries(&folder.join(FINGERPRINTS)) {
        let Some((package, hash)) = file_name(&fingerprints).rsplit_once('-') else {
            continue;
        };
        if package != product.package.name.as_str() {
            continue;
        }
        let paths = names.iter().map(|name| fingerprints.join(name));
        let found: Vec<PathBuf> = paths.filter(|path| path.exists()).collect();
        if !found.is_empty() {
            hashes.push(hash.to_owned());
            files.extend(found);
        }
    }

    let outputs = folder.join(if product.kind == Kind::Example {
        "examples"
    } else {
        "deps"
    });
    let is_its_own = |path: &PathBuf| is_output(product, file_name(path), &hashes);
    files.extend(entries(&outputs).into_iter().filter(is_its_own));
    files
}

fn is_output(product: &Product, file_name: &str, hashes: &[String]) -> bool {
    let (stem, extension) = file_name.split_once('.').unwrap_or((file_name, ""));
    let (name, hash) = stem.split_once('-').unwrap_or((stem, ""));
    let crate_name = product.crate_name();
    if name != crate_name && name.strip_prefix("lib") != Some(&crate_name) {
        return false;
    }
    // Cargo leaves the hash out of the names of dynamic libraries, and of programs for MSVC.
    let has_plain_name = product.is_dynamic_library() || ["exe", "pdb"].contains(&extension);
    hashes.iter().any(|each| each == hash) || (hash.is_empty() && has_plain_name)
}

/// None if it is no folder.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

fn file_name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}
