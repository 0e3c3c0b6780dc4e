//! Keeps the page's TypeScript types equal to the wire types.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::*;

/// Gathers the declaration of each visited type and of all that it mentions.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration = format!(
                "{}export {}\n",
                T::docs().unwrap_or_default(),
                T::decl(&self.config)
            );
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

fn generate() -> String {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    macro_rules! visit {
        ($($name:ty),*) => { $(all.visit::<$name>();)* };
    }
    visit!(
        Check, Cuts, Diff, Error, Limits, LinkState, Progress, Reduced, Report, Rule, Summary, Top, Why
    );
    visit!(
        CollectionStep,
        CutsQuery,
        SharedContents,
        WhyAll,
        DiagramFormat,
        GraphQuery,
        GraphView,
        Treemap,
        TreemapQuery,
        ValueNode
    );
    visit!(
        Decoration,
        DiffLine,
        Excerpt,
        Hover,
        ObjectPlace,
        ObjectRow,
        OutlineRow,
        Page<Item>,
        PruneStyle,
        PruneSummary,
        SymbolRow,
        TableQuery,
        TypeRow
    );
    visit!(CheckQuery, DiffQuery, RegionContents, RegionQuery, TopQuery);
    let declarations: Vec<String> = all.by_name.into_values().collect();
    let header = "// Generated from crate/src/api/wire by `BLESS=1 cargo test --lib typescript`.";
    let text = format!("{header}\n\n{}", declarations.join("\n"));
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_page_has_the_present_types() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/src/engine/wire.ts");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&file, generate()).unwrap();
    }
    let stale = std::fs::read_to_string(&file).unwrap() != generate();
    assert!(
        !stale,
        "{} is stale: run `BLESS=1 cargo test --lib typescript`",
        file.display()
    );
}
