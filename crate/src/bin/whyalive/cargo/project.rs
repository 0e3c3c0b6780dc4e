//! The workspace as `cargo metadata` describes it: which target is meant, and which code is the user's.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::process::Stdio;

use cargo_metadata::{CrateType, Metadata, MetadataCommand, Package, Target};

use super::args::BuildArgs;
use crate::failure::Failure;

pub struct Project {
    metadata: Metadata,
}

/// One of Cargo's targets: a binary, an example or a library.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bin,
    Example,
    Lib,
}

impl Project {
    pub fn read(options: &BuildArgs) -> Result<Self, Failure> {
        let mut request = MetadataCommand::new();
        request.no_deps().other_options(options.for_any_command());
        if let Some(folder) = &options.target_dir {
            request.env("CARGO_TARGET_DIR", folder);
        }
        let answer = request.cargo_command().stderr(Stdio::piped()).output();
        let answer = answer.map_err(|error| Failure::new(format!("cannot start Cargo: {error}")))?;
        if !answer.status.success() {
            // Only now, since the build repeats the warnings.
            super::say::pass_on(&answer.stderr);
            return Err(Failure::new("Cargo cannot read the project"));
        }
        match serde_json::from_slice(&answer.stdout) {
            Ok(metadata) => Ok(Self { metadata }),
            Err(error) => Err(Failure::new(format!(
                "cannot read what `cargo metadata` says: {error}"
            ))),
        }
    }

    /// Where Cargo keeps the dependencies. Before 1.91 that is always the target folder.
    pub fn build_folder(&self) -> &Path {
        let folder = self.metadata.build_directory.as_ref();
        folder.unwrap_or(&self.metadata.target_directory).as_std_path()
    }

    pub fn members(&self) -> Vec<&Package> {
        self.metadata.workspace_packages()
    }

    /// The packages that `cargo build` would build with these options.
    pub fn selected(&self, options: &BuildArgs) -> Result<Vec<&Package>, Failure> {
        let mut members = self.members();
        if options.workspace {
            members.retain(|member| !options.exclude.iter().any(|spec| is_named(member, spec)));
            return Ok(members);
        }
        if options.package.is_empty() && self.metadata.workspace_default_members.is_available() {
            return Ok(self.metadata.workspace_default_packages());
        }
        for spec in &options.package {
            if !members.iter().any(|member| is_named(member, spec)) {
                let names: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
                let message = format!("the workspace has no package `{spec}`");
                return Err(Failure::with_help(
                    message,
                    &format!("it has: {}", names.join(", ")),
                ));
            }
        }
        let is_wanted = |member: &Package| options.package.iter().any(|spec| is_named(member, spec));
        members.retain(|member| options.package.is_empty() || is_wanted(member));
        Ok(members)
    }

    pub fn choose(&self, options: &BuildArgs) -> Result<Product<'_>, Failure> {
        let all = products(&self.selected(options)?);
        let those = |is_meant: &dyn Fn(&Product) -> bool| -> Vec<Product> {
            all.iter().copied().filter(is_meant).collect()
        };
        let named = |kind, name: &str| those(&|each| each.kind == kind && each.target.name == name);
        let (meant, description) = if let Some(name) = &options.bin {
            (named(Kind::Bin, name), format!("binary `{name}`"))
        } else if let Some(name) = &options.example {
            (named(Kind::Example, name), format!("example `{name}`"))
        } else if options.lib {
            (those(&|each| each.kind == Kind::Lib), "library".to_owned())
        } else {
            (
                those(&|each| each.kind != Kind::Example),
                "binary or library".to_owned(),
            )
        };

        let meant = preferring(meant, Product::is_shipped);
        let meant = preferring(meant, Product::is_default_run);
        match meant.as_slice() {
            [only] => Ok(*only),
            [] => Err(with_choices(
                format!("there is no {description} to build here"),
                &all,
            )),
            several => Err(with_choices(
                "there are several targets to answer for".to_owned(),
                several,
            )),
        }
    }

    /// GLOBs for the workspace: its crates by name, which needs no debug information, and their source folders.
    pub fn own_code(&self, product: Product) -> Vec<String> {
        let mut crates = products(&self.members());
        crates.retain(|each| each.kind == Kind::Lib);
        crates.push(product);

        // A snapshot keeps these GLOBs, so they hold no folder above the workspace.
        let root = &self.metadata.workspace_root;
        let above = root.parent().unwrap_or(root);
        let mut globs = BTreeSet::new();
        for each in crates {
            globs.insert(format!("{}::*", each.crate_name()));
            let folder = each.target.src_path.parent();
            if let Some(folder) = folder.and_then(|folder| folder.strip_prefix(above).ok()) {
                let names: Vec<String> = folder.iter().map(literal_glob).collect();
                globs.insert(names.join("/"));
            }
        }
        globs.into_iter().collect()
    }
}

pub fn products<'a>(packages: &[&'a Package]) -> Vec<Product<'a>> {
    let mut products = Vec::new();
    for &package in packages {
        for target in &package.targets {
            if let Some(kind) = Kind::of(target) {
                products.push(Product {
                    package,
                    target,
                    kind,
                });
            }
        }
    }
    products
}

/// `spec` is `name` or `name@version`.
fn is_named(package: &Package, spec: &str) -> bool {
    spec.split('@').next() == Some(package.name.as_str())
}

/// Those that are preferred, if there are any.
fn preferring<'a>(
    mut products: Vec<Product<'a>>,
    is_preferred: fn(&Product<'a>) -> bool,
) -> Vec<Product<'a>> {
    if products.iter().any(is_preferred) {
        products.retain(is_preferred);
    }
    products
}

fn with_choices(message: String, products: &[Product]) -> Failure {
    if products.is_empty() {
        return Failure::new(message);
    }
    let mut help = "choose one:".to_owned();
    for product in products {
        help += &format!("\n-p {} {}", product.package.name, product.flags().join(" "));
    }
    Failure::with_help(message, &help)
}

fn literal_glob(text: &str) -> String {
    let mut glob = String::new();
    for character in text.chars() {
        if "*?[\\".contains(character) {
            glob.push('\\');
        }
        glob.push(character);
    }
    glob
}

impl Kind {
    /// `None` for tests, build scripts and macros, which nobody ships.
    pub fn of(target: &Target) -> Option<Self> {
        if target.is_bin() {
            Some(Self::Bin)
        } else if target.is_example() {
            Some(Self::Example)
        } else if target.is_test() || target.is_bench() || target.is_custom_build() || target.is_proc_macro()
        {
            None
        } else {
            Some(Self::Lib)
        }
    }

    /// Cargo's word, in its flags and in the names of its files.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bin => "bin",
            Self::Example => "example",
            Self::Lib => "lib",
        }
    }
}

impl Product<'_> {
    pub fn crate_name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    /// What tells Cargo to build it.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = vec![format!("--{}", self.kind.word())];
        if self.kind != Kind::Lib {
            flags.push(self.target.name.clone());
        }
        flags
    }

    pub fn is_dynamic_library(&self) -> bool {
        self.has_type(&CrateType::CDyLib) || self.has_type(&CrateType::DyLib)
    }

    fn is_shipped(&self) -> bool {
        self.has_type(&CrateType::Bin) || self.has_type(&CrateType::StaticLib) || self.is_dynamic_library()
    }

    fn is_default_run(&self) -> bool {
        self.kind == Kind::Bin && self.package.default_run.as_ref() == Some(&self.target.name)
    }

    fn has_type(&self, crate_type: &CrateType) -> bool {
        self.target.crate_types.contains(crate_type)
    }
}

impl fmt::Display for Product<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} `{}`", self.kind.word(), self.target.name)
    }
}
