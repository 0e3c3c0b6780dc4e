//! What to do about an error or a finding, as data. The command shows it as a flag, the page as a button.

use super::Options;

words! {
    /// What a [`Remedy`] does.
    #[non_exhaustive]
    pub enum RemedyKind {
        /// Switches the rule in the argument on.
        SwitchOn = "switch-on",
        /// Keeps the GLOB in the argument.
        Keep = "keep",
        /// Stops keeping the GLOB in the argument.
        RemoveKeep = "remove-keep",
        /// Takes one cut away.
        RemoveCut = "remove-cut",
        /// Asks for roots that only the user knows.
        ChooseRoots = "choose-roots",
        /// Asks for a stage of a pass log.
        ChooseStage = "choose-stage",
        /// Takes the choice of a stage away.
        ResetStage = "reset-stage",
        /// Lists the rules.
        ListRules = "list-rules",
        /// Writes the input without what is removed.
        Prune = "prune",
        /// Makes a permalink to the whole input.
        Share = "share",
        /// Compares two inputs.
        Compare = "compare",
    }
}

answers! {
    /// What a program can offer to do about an error or a finding.
    pub struct Remedy {
        /// What it does.
        pub kind: RemedyKind,
        /// A few words for a button.
        pub label: String,
        /// The rule or the GLOB that it is about.
        pub argument: Option<String>,
        /// The options with it applied, if it is a change of options.
        pub options: Option<Options>,
    }
}
