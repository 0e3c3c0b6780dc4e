//! Runs `cargo build` for one target, and finds what the wrapper recorded of it.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, ArtifactDebuginfo, Message};
use xxhash_rust::xxh64::xxh64;

use super::args::BuildArgs;
use super::aside::Aside;
use super::interrupt::Postponed;
use super::project::{self, Kind, Product, Project};
use super::recording::{ID_VARIABLE, Place, Recording};
use super::route::Route;
use super::say;
use super::wrapper::Plan;
use crate::failure::Failure;

/// Cargo writes this only into a folder that it has made itself. Backup programs skip a folder that has it.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

pub struct Built {
    /// The input for `whyalive`.
    pub file: PathBuf,
    pub route: Route,
    /// False if the linker failed after it had recorded its inputs.
    pub is_linked: bool,
    /// GLOBs for the user's own code.
    pub own: Vec<String>,
    /// The workspace's libraries that were built without debug information.
    pub crates_without_lines: Vec<String>,
}

pub fn build(options: &BuildArgs) -> Result<Built, Failure> {
    let project = Project::read(options)?;
    let build = Build::new(&project, options)?;
    let product = build.product;
    let built = match build.run() {
        Ok(Outcome::Recorded(built)) => built,
        Ok(Outcome::Failed) => return Err(Failure::new(format!("Cargo could not build the {product}"))),
        Ok(Outcome::NotRecorded) => {
            return Err(Failure::with_help(
                format!("Cargo built the {product} without calling the wrapper that records it"),
                "do not set `build.rustc-wrapper` with `--config`; RUSTC_WRAPPER and Cargo's files work",
            ));
        }
        Err(error) => {
            let folder = build.home.display();
            return Err(Failure::new(format!(
                "cannot build the {product} in `{folder}`: {error}"
            )));
        }
    };
    say::route(&built, product, options.quiet);
    Ok(built)
}

struct Build<'a> {
    project: &'a Project,
    options: &'a BuildArgs,
    product: Product<'a>,
    /// Those of `cargo build` that decide what is built.
    arguments: Vec<String>,
    /// Holds all that `cargo whyalive` keeps.
    home: PathBuf,
    place: Place,
}

enum Outcome {
    Recorded(Built),
    /// Cargo has shown why.
    Failed,
    NotRecorded,
}

impl<'a> Build<'a> {
    fn new(project: &'a Project, options: &'a BuildArgs) -> Result<Self, Failure> {
        let product = project.choose(options)?;
        let mut arguments = options.for_any_command();
        arguments.extend(packages(project, options, product)?);
        arguments.extend(product.flags());
        arguments.extend(options.for_code());
        if options.all_lines {
            for member in project.members() {
                let setting = format!("profile.{}.package.{}.debug=1", options.profile(), member.name);
                arguments.extend(["--config".to_owned(), setting]);
            }
        }

        // Each set of options has a recording of its own, so that two can be compared.
        let key = xxh64(format!("{} {arguments:?}", product.package.id).as_bytes(), 0);
        let name = product.target.name.clone();
        let home = project.build_folder().join("whyalive");
        let folder = home.join(format!("{name}-{key:016x}"));
        let place = Place { folder, name };
        Ok(Self {
            project,
            options,
            product,
            arguments,
            home,
            place,
        })
    }

    fn run(&self) -> io::Result<Outcome> {
        let build_folder = self.project.build_folder();
        if !build_folder.exists() {
            fs::create_dir_all(build_folder)?;
            fs::write(build_folder.join("CACHEDIR.TAG"), CACHE_TAG)?;
        }
        fs::create_dir_all(&self.place.folder)?;
        let lock = File::create(self.home.join("lock"))?;
        say::lock(&lock, "another `cargo whyalive`");

        let aside = Aside {
            build_folder,
            profile: self.options.profile(),
            products: self.overwritten(),
            store: &self.place.folder,
        };
        let interrupt = Postponed::new();
        let outcome = aside.during(|| self.run_cargo(build_folder));
        drop(interrupt);
        match outcome?? {
            // Cargo found the user's build fresh, in a place that `Aside` does not know.
            Outcome::NotRecorded => self.run_cargo(&self.outputs()),
            outcome => Ok(outcome),
        }
    }

    /// Cargo's target folder for this build, so that the user's finished files are never replaced.
    fn outputs(&self) -> PathBuf {
        self.home.join("outputs")
    }

    /// The targets whose files this build would write over the user's.
    fn overwritten(&self) -> Vec<Product<'a>> {
        let mut products = vec![self.product];
        if self.options.all_lines {
            // The other libraries get another hash in their names.
            let mut libraries = project::products(&self.project.members());
            libraries.retain(|each| each.kind == Kind::Lib && each.is_dynamic_library());
            libraries.retain(|each| each.target != self.product.target);
            products.extend(libraries);
        }
        products
    }

    fn run_cargo(&self, build_folder: &Path) -> io::Result<Outcome> {
        let earlier_id = self.place.read().map(|recording| recording.id);
        let mut cargo = self.command(build_folder)?;
        cargo.env(ID_VARIABLE, earlier_id.as_deref().unwrap_or_default());
        let (has_succeeded, artifacts) = artifacts_of(cargo)?;

        let recording = self.place.read();
        let is_new = recording
            .as_ref()
            .is_some_and(|now| Some(&now.id) != earlier_id.as_ref());
        if !has_succeeded {
            let of_failed_link = recording.filter(|now| is_new && now.route == Route::RecordedLink);
            let recorded = |now: Recording| Outcome::Recorded(self.built(now.route, false, &artifacts));
            return Ok(of_failed_link.map_or(Outcome::Failed, recorded));
        }
        let (Some(mut recording), Some(output)) = (recording, self.output_among(&artifacts)) else {
            return Ok(Outcome::NotRecorded);
        };

        let built_at = Some(fs::metadata(output)?.modified()?);
        if is_new {
            if recording.route == Route::Relocations {
                fs::copy(output, self.place.file(recording.route))?;
            }
            recording.built_at = built_at;
            self.place.write(&recording)?;
        }
        if recording.built_at != built_at {
            return Ok(Outcome::NotRecorded);
        }
        Ok(Outcome::Recorded(self.built(recording.route, true, &artifacts)))
    }

    fn command(&self, build_folder: &Path) -> io::Result<Command> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--message-format=json-render-diagnostics"]);
        cargo.args(&self.arguments).args(self.options.for_progress());
        cargo.arg("--target-dir").arg(self.outputs());
        // Cargo before 1.91 ignores this, and builds the dependencies once more among the outputs.
        cargo.env("CARGO_BUILD_BUILD_DIR", build_folder);

        // `cargo metadata` has already refused a configuration that is wrong.
        let configuration = cargo_config2::Config::load().ok();
        let plan = Plan {
            crate_name: self.product.crate_name(),
            source: self.product.target.src_path.clone().into(),
            place: self.place.clone(),
            users_wrapper: configuration.and_then(|configuration| configuration.build.rustc_wrapper),
        };
        plan.give_to(&mut cargo)?;
        Ok(cargo)
    }

    /// The program or the dynamic library, or else the archive.
    fn output_among<'b>(&self, artifacts: &'b [Artifact]) -> Option<&'b Path> {
        let artifact = artifacts.iter().rfind(|artifact| self.is_product(artifact))?;
        let mut files = artifact.executable.iter().chain(&artifact.filenames);
        let linked = files.find(|file| !matches!(file.extension(), Some("rlib" | "rmeta" | "a")));
        linked
            .or(artifact.filenames.first())
            .map(|file| file.as_std_path())
    }

    fn is_product(&self, artifact: &Artifact) -> bool {
        artifact.package_id == self.product.package.id
            && artifact.target.name == self.product.target.name
            && artifact.target.kind == self.product.target.kind
    }

    fn built(&self, route: Route, is_linked: bool, artifacts: &[Artifact]) -> Built {
        let members = self.project.members();
        let lacks_lines = |artifact: &&Artifact| {
            members.iter().any(|member| member.id == artifact.package_id)
                && Kind::of(&artifact.target) == Some(Kind::Lib)
                && artifact.profile.debuginfo == ArtifactDebuginfo::None
                && !self.is_product(artifact)
        };
        let without_lines = artifacts.iter().filter(lacks_lines);
        let mut names: Vec<String> = without_lines
            .map(|artifact| artifact.target.name.clone())
            .collect();
        names.sort();
        names.dedup();
        Built {
            file: self.place.file(route),
            route,
            is_linked,
            own: self.project.own_code(self.product),
            crates_without_lines: names,
        }
    }
}

/// The user's own choice of packages, since Cargo unifies features across them.
fn packages(project: &Project, options: &BuildArgs, product: Product) -> Result<Vec<String>, Failure> {
    // `--lib` builds the library of every package, and those that use this one would be built again on top of it.
    let selected = project.selected(options)?;
    let libraries = project::products(&selected)
        .into_iter()
        .filter(|each| each.kind == Kind::Lib);
    let mut dependencies = libraries.flat_map(|library| &library.package.dependencies);
    if product.kind == Kind::Lib && dependencies.any(|each| each.name == product.package.name.as_str()) {
        return Ok(vec!["--package".to_owned(), product.package.name.to_string()]);
    }
    Ok(options.for_packages())
}

/// Whether Cargo succeeded, and what it built or found fresh. Its progress and its errors go to the user.
fn artifacts_of(mut cargo: Command) -> io::Result<(bool, Vec<Artifact>)> {
    let mut child = cargo.stdout(Stdio::piped()).spawn()?;
    let messages = child.stdout.take().expect("it is piped");
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(BufReader::new(messages)).flatten() {
        if let Message::CompilerArtifact(artifact) = message {
            artifacts.push(artifact);
        }
    }
    Ok((child.wait()?.success(), artifacts))
}
