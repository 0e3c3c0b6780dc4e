// Generated from crate/src/api/wire by `BLESS=1 cargo test --lib typescript`.

/**
 * What happens in a [`CollectionStep`].
 */
export type Action = "root" | "mark" | "lower" | "sweep" | "dangle" | "retain" | "lose" | "drop" | "merge" | "keep-apart";

/**
 * Whether a size, or its growth, is within a limit.
 */
export type Budget = {
/**
 * Whether `actual` is at most `allowed`.
 */
passed: boolean,
/**
 * The outcome in one sentence.
 */
message: string,
/**
 * What the numbers count.
 */
measure: Measure,
/**
 * The limit, rounded down.
 */
allowed: number,
/**
 * The size, or the growth, which may be negative.
 */
actual: number,
/**
 * If it is past the limit, what accounts for most of it. Nothing is counted twice.
 */
blame: Array<Culprit>, };

/**
 * What can be asked of some inputs.
 */
export type Capabilities = {
/**
 * The parts of a [`Size`](crate::Size) that mean something.
 */
measures: Array<Measure>,
/**
 * Whether a symbol has a tree of values to show.
 */
values: boolean,
/**
 * Whether there is a choice of pass and LLVM version.
 */
passes: boolean,
/**
 * Whether there is one text to write without what is removed.
 */
prune: boolean, };

/**
 * One rectangle of a [`Treemap`].
 */
export type Cell = {
/**
 * The value for [`TreemapQuery::parent`], if there is something to zoom into.
 */
id: string | null,
/**
 * For people.
 */
label: string,
/**
 * The symbol, unless this is a comdat, a namespace or the small rest.
 */
item: Item | null,
/**
 * All that it contains. What the children leave over is its own.
 */
size: Size,
/**
 * Largest first. The smallest are summed up in a last one.
 */
children: Array<Cell>, };

/**
 * One symbol or type that differs.
 */
export type Change = {
/**
 * Its old status, unless it appeared.
 */
old: Status | null,
/**
 * Its new status, unless it vanished.
 */
new: Status | null,
/**
 * The reference to blame: the new one that brought it to life, or the old one that kept it.
 */
blame: Step | null,
/**
 * Whether it changed by itself, and not along with the holder of that reference.
 */
cause: boolean,
/**
 * A symbol alone, on the side where it is alive.
 */
own: Size,
/**
 * That, with all that changed along with it. Those of the causes add up to what is gained and freed.
 */
withFollowers: Size,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * The answer to `check`.
 */
export type Check = {
/**
 * Whether there is no failure.
 */
passed: boolean,
/**
 * The findings that fail the check: errors, an incomplete module, an option that matches nothing,
 * and code without bitcode where something is expected to be dead.
 */
findings: Array<Finding>,
/**
 * The expectations that do not hold.
 */
failures: Array<CheckFailure>,
/**
 * Whether the size is within [`CheckQuery::max_size`](crate::CheckQuery::max_size), if that is given.
 */
budget: Budget | null,
/**
 * The expectations that hold only because nothing matches them, or that cannot be tested, as sentences.
 */
notes: Array<string>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * A GLOB whose matches do not have the expected status.
 */
export type CheckFailure = {
/**
 * The GLOB as given.
 */
glob: string,
/**
 * What is wrong, as a sentence.
 */
message: string,
/**
 * How many matches have the wrong status.
 */
count: number,
/**
 * The explanation for the first few of them.
 */
offenders: Array<Why>, };

/**
 * Asks for a [`Check`](crate::Check).
 */
export type CheckQuery = {
/**
 * GLOBs whose matches must not survive.
 */
dead: Array<string>,
/**
 * GLOBs whose matches must survive.
 */
alive: Array<string>,
/**
 * The most that may be alive: `64KiB`, `2kB` or a number.
 */
maxSize: string | null,
/**
 * What that is counted in. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
 */
measure: Measure | null, };

/**
 * One event of a collection.
 */
export type CollectionStep = {
/**
 * What happens.
 */
action: Action,
/**
 * To what.
 */
item: Item,
/**
 * Through whose reference.
 */
by: Item | null,
/**
 * The event and its reason, as a sentence.
 */
text: string,
/**
 * The reference, or else the definition, in a text input.
 */
span: Span | null, };

/**
 * How many of everything there are.
 */
export type Counts = {
/**
 * Symbols that survive.
 */
alive: number,
/**
 * Symbols that are deleted.
 */
removed: number,
/**
 * Symbols that are alive by themselves.
 */
roots: number,
/**
 * Function definitions, alive or not.
 */
functions: number,
/**
 * Function definitions that survive.
 */
functionsAlive: number,
/**
 * Types whose definition is printed.
 */
retained: number,
/**
 * Types that nothing needs.
 */
dropped: number,
/**
 * Types that are needed but not printed.
 */
lost: number,
/**
 * Types that linking replaced.
 */
merged: number,
/**
 * Types in all modules together.
 */
typesBeforeLinking: number,
/**
 * Types in the linked module.
 */
typesAfterLinking: number,
/**
 * Function bodies that have been decoded. Bitcode bodies stay unread until they are needed.
 */
bodiesRead: number,
/**
 * Findings that are errors.
 */
errors: number,
/**
 * Findings that are warnings.
 */
warnings: number,
/**
 * Findings that are notes.
 */
notes: number, };

/**
 * A symbol that accounts for some of a size, or of its growth.
 */
export type Culprit = {
/**
 * How much, in the budget's measure.
 */
amount: number,
/**
 * How it does, to follow its name: `grew by 2.05 kB`.
 */
text: string,
/**
 * The reference that keeps it.
 */
step: Step | null,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * Masks every reference from one symbol to another.
 */
export type Cut = {
/**
 * The NAME that holds the references.
 */
from: string,
/**
 * The NAME that they refer to.
 */
to: string, };

/**
 * The answer to `cuts`.
 */
export type Cuts = {
/**
 * For a GLOB, a smallest set that frees every match. Else the single cuts that free most, best first.
 * With [`Options::own`](crate::Options::own) they are the references of the exits instead.
 */
cuts: Array<ProposedCut>,
/**
 * The answer in one sentence.
 */
message: string,
/**
 * How many alive symbols the GLOB matches.
 */
matched: number,
/**
 * For a GLOB, what all the cuts together free.
 */
frees: Size | null,
/**
 * The roots that make every set fail. Long lists are cut short.
 */
blockedBy: Array<Root>,
/**
 * For a GLOB, each place where a chain to a match leaves the user's code for the last time. Else the
 * places there that free something. Those that free most are first.
 */
exits: Array<Exit>,
/**
 * Whether people should be shown the exits, and first. Else they tell no more than `cuts`.
 */
showsExits: boolean,
/**
 * Whether people should be shown `cuts`. Else those are in other people's code, or no better than the exits.
 */
showsCuts: boolean,
/**
 * How many exits there are in all.
 */
exitCount: number,
/**
 * What the exits keep, in one sentence without its full stop.
 */
exitMessage: string,
/**
 * For a GLOB, what all the exits together free.
 */
exitsFree: Size | null,
/**
 * What only several exits together free, largest first. Long lists are cut short.
 */
sharedTargets: Array<SharedTarget>,
/**
 * For a GLOB, the matches that stay without any of the exits.
 */
keptAnyway: KeptAnyway | null,
/**
 * Everything that is alive.
 */
total: Size,
/**
 * What ranks them.
 */
measure: Measure,
/**
 * What limits the answer, such as a lack of debug information.
 */
notes: Array<string>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * Asks for [`Cuts`].
 */
export type CutsQuery = {
/**
 * What to free: a GLOB, a NAME or a namespace. Without one, the answer is what frees most.
 */
glob: string | null,
/**
 * What ranks them. By default bytes of the file for machine code, and else instructions.
 */
measure: Measure | null,
/**
 * How many exits to list and, without a GLOB, how many cuts. 0 for all.
 */
limit: number, };

/**
 * A marked stretch of text.
 */
export type Decoration = {
/**
 * The stretch.
 */
span: Span,
/**
 * How it is marked.
 */
kind: DecorationKind,
/**
 * A finding's message.
 */
message: string | null, };

/**
 * How a stretch of text is marked.
 */
export type DecorationKind = "removed" | "error" | "warning" | "note";

/**
 * A text format for graphs.
 */
export type DiagramFormat = "dot" | "mermaid";

/**
 * The answer to `diff`.
 */
export type Diff = {
/**
 * The change in the total, as sentences.
 */
headline: string,
/**
 * The difference in one sentence.
 */
message: string,
/**
 * Symbols and types that appeared, vanished or changed status: causes first, then the largest.
 */
changes: Array<Change>,
/**
 * How many changes there are in all.
 */
total: number,
/**
 * The symbols that are alive on both sides with another size, the largest change first.
 */
resized: Array<Resized>,
/**
 * How many of those there are in all.
 */
resizedCount: number,
/**
 * All that is alive on each side.
 */
totalSize: SizeChange,
/**
 * What ranks the rows.
 */
measure: Measure,
/**
 * Whether the growth is within [`DiffQuery::max_growth`], if that is given.
 */
budget: Budget | null,
/**
 * What is alive only in the new analysis.
 */
gained: Size,
/**
 * What is alive only in the old one.
 */
freed: Size,
/**
 * How many types are retained only in the new analysis.
 */
typesGained: number,
/**
 * How many are retained only in the old one.
 */
typesFreed: number,
/**
 * Findings that only the new analysis has.
 */
newFindings: Array<Finding>,
/**
 * Findings that only the old one has.
 */
fixedFindings: Array<Finding>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * One line of the difference between an input and its pruned form.
 */
export type DiffLine = {
/**
 * What happened to it.
 */
change: LineChange,
/**
 * Its number in the input.
 */
oldLine: number | null,
/**
 * Its number in the pruned text.
 */
newLine: number | null,
/**
 * The line, cut short if it is very long, or how many lines a gap stands for.
 */
text: string, };

/**
 * Asks for a [`Diff`].
 */
export type DiffQuery = {
/**
 * How many rows each list may have; 0 for all.
 */
limit: number,
/**
 * What ranks the rows, and what `max_growth` is counted in. By default the first that both sides have.
 */
measure: Measure | null,
/**
 * The most that the total may grow by: `2kB`, `64KiB`, `1.5%` or a number.
 */
maxGrowth: string | null, };

/**
 * What the collector made of a reference.
 */
export type EdgeState = "followed" | "dead" | "unfollowed" | "cut" | "dangling";

/**
 * All references from one symbol to another in another [`Region`].
 */
export type Entrance = {
/**
 * How many there are.
 */
references: number,
/**
 * How much of the region is first reached this way, in the map's measure.
 */
brings: number,
/**
 * What cutting them alone frees.
 */
frees: Size,
/**
 * The name of what holds it: a symbol, a type or named metadata.
 */
from: string,
/**
 * The name of what it refers to.
 */
to: string,
/**
 * The kind of reference, such as `call`.
 */
kind: string,
/**
 * Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
 */
where: string,
/**
 * Its line, in a text input.
 */
line: number | null,
/**
 * Its place in words: `slot 5 of vtable for Square`.
 */
text: string,
/**
 * The holder's [`Item::id`], unless that is metadata.
 */
fromId: string | null,
/**
 * The holder's [`Item::label`].
 */
fromLabel: string,
/**
 * What it refers to.
 */
target: Item,
/**
 * The index of the module that holds it.
 */
module: number,
/**
 * Its place in a text input.
 */
span: Span | null,
/**
 * Its place in the source code.
 */
source: SourceLine | null,
/**
 * Its place in the source code through inlining: the innermost frame first, and the holder's last.
 */
frames: Array<Frame>,
/**
 * The innermost of those that is in the user's own code.
 */
ownLine: OwnLine | null,
/**
 * Whether it is in the user's own code.
 */
inOwnCode: boolean,
/**
 * Whether the collector follows it.
 */
followed: boolean,
/**
 * Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
 */
cuttable: boolean,
/**
 * Something more about it, such as the archive member that it pulled in.
 */
note: string | null,
/**
 * How many steps of a long chain were left out just before this one.
 */
skipped: number, };

/**
 * What an [`Error`] is about.
 */
export type ErrorKind = "input" | "name" | "option" | "unsupported" | "link" | "needs-native";

/**
 * Where an [`Error`] is: a line of text, a byte of a binary file, or a whole file.
 */
export type ErrorPlace = {
/**
 * Which of the inputs.
 */
input: number,
/**
 * The name of the input, or of the archive member.
 */
file: string,
/**
 * The place in a text input.
 */
text: TextPlace | null,
/**
 * The byte offset in a binary input.
 */
offset: number | null, };

/**
 * Some lines of a text input.
 */
export type Excerpt = {
/**
 * The number of the first, counted from 1.
 */
firstLine: number,
/**
 * How many lines the input has.
 */
totalLines: number,
/**
 * The lines, joined by line feeds. Very long ones are cut short.
 */
text: string, };

/**
 * A place in the user's own code by which chains leave it, with the references that one edit there removes.
 * Without debug information, those are all from one symbol to another.
 */
export type Exit = {
/**
 * For people: `src/main.rs:41` or, without debug information, the module.
 */
location: string,
/**
 * For people: `in app::main, through println!`.
 */
surroundings: string,
/**
 * How many references there are.
 */
references: number,
/**
 * What the others refer to, if not to the target of `step`.
 */
otherTargets: Array<Item>,
/**
 * What this edit frees by itself.
 */
frees: Size,
/**
 * The cuts that try the edit out. Empty if those would also mask the references of other lines.
 */
cuts: Array<Cut>,
/**
 * The name of what holds it: a symbol, a type or named metadata.
 */
from: string,
/**
 * The name of what it refers to.
 */
to: string,
/**
 * The kind of reference, such as `call`.
 */
kind: string,
/**
 * Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
 */
where: string,
/**
 * Its line, in a text input.
 */
line: number | null,
/**
 * Its place in words: `slot 5 of vtable for Square`.
 */
text: string,
/**
 * The holder's [`Item::id`], unless that is metadata.
 */
fromId: string | null,
/**
 * The holder's [`Item::label`].
 */
fromLabel: string,
/**
 * What it refers to.
 */
target: Item,
/**
 * The index of the module that holds it.
 */
module: number,
/**
 * Its place in a text input.
 */
span: Span | null,
/**
 * Its place in the source code.
 */
source: SourceLine | null,
/**
 * Its place in the source code through inlining: the innermost frame first, and the holder's last.
 */
frames: Array<Frame>,
/**
 * The innermost of those that is in the user's own code.
 */
ownLine: OwnLine | null,
/**
 * Whether it is in the user's own code.
 */
inOwnCode: boolean,
/**
 * Whether the collector follows it.
 */
followed: boolean,
/**
 * Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
 */
cuttable: boolean,
/**
 * Something more about it, such as the archive member that it pulled in.
 */
note: string | null,
/**
 * How many steps of a long chain were left out just before this one.
 */
skipped: number, };

/**
 * An exit, with a shortest chain through it to a match.
 */
export type ExitChain = {
/**
 * Where the chain starts.
 */
root: Root,
/**
 * The steps from the root to the exit's holder.
 */
before: Array<Step>,
/**
 * The steps from the exit's target to a match.
 */
after: Array<Step>,
/**
 * For people: `src/main.rs:41` or, without debug information, the module.
 */
location: string,
/**
 * For people: `in app::main, through println!`.
 */
surroundings: string,
/**
 * How many references there are.
 */
references: number,
/**
 * What the others refer to, if not to the target of `step`.
 */
otherTargets: Array<Item>,
/**
 * What this edit frees by itself.
 */
frees: Size,
/**
 * The cuts that try the edit out. Empty if those would also mask the references of other lines.
 */
cuts: Array<Cut>,
/**
 * The name of what holds it: a symbol, a type or named metadata.
 */
from: string,
/**
 * The name of what it refers to.
 */
to: string,
/**
 * The kind of reference, such as `call`.
 */
kind: string,
/**
 * Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
 */
where: string,
/**
 * Its line, in a text input.
 */
line: number | null,
/**
 * Its place in words: `slot 5 of vtable for Square`.
 */
text: string,
/**
 * The holder's [`Item::id`], unless that is metadata.
 */
fromId: string | null,
/**
 * The holder's [`Item::label`].
 */
fromLabel: string,
/**
 * What it refers to.
 */
target: Item,
/**
 * The index of the module that holds it.
 */
module: number,
/**
 * Its place in a text input.
 */
span: Span | null,
/**
 * Its place in the source code.
 */
source: SourceLine | null,
/**
 * Its place in the source code through inlining: the innermost frame first, and the holder's last.
 */
frames: Array<Frame>,
/**
 * The innermost of those that is in the user's own code.
 */
ownLine: OwnLine | null,
/**
 * Whether it is in the user's own code.
 */
inOwnCode: boolean,
/**
 * Whether the collector follows it.
 */
followed: boolean,
/**
 * Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
 */
cuttable: boolean,
/**
 * Something more about it, such as the archive member that it pulled in.
 */
note: string | null,
/**
 * How many steps of a long chain were left out just before this one.
 */
skipped: number, };

/**
 * Why there is no answer.
 */
export type Failure = {
/**
 * What it is about.
 */
kind: ErrorKind,
/**
 * What went wrong.
 */
message: string,
/**
 * What to do about it.
 */
help: string | null,
/**
 * NAMEs or rules that may have been meant.
 */
suggestions: Array<string>,
/**
 * Where in the inputs it is.
 */
place: ErrorPlace | null,
/**
 * What a program can offer to do about it.
 */
action: Remedy | null, };

/**
 * Something that is wrong, or worth knowing, about the input or the result.
 */
export type Finding = {
/**
 * Its kind, such as `lost-type`.
 */
code: string,
/**
 * How serious it is.
 */
severity: Severity,
/**
 * The name of the symbol, type or file that it is about.
 */
subject: string,
/**
 * What happened.
 */
message: string,
/**
 * The line of the input, if that is text.
 */
line: number | null,
/**
 * What to do about it.
 */
advice: string | null,
/**
 * The name of the module that it is in.
 */
file: string | null,
/**
 * What to underline.
 */
span: Span | null,
/**
 * The subject's [`Item::id`], if it is a symbol or a type.
 */
id: string | null,
/**
 * The rule that is to blame by being off.
 */
rule: string | null,
/**
 * What a program can offer to do about it.
 */
action: Remedy | null, };

/**
 * How a module is encoded.
 */
export type Format = "text" | "bitcode" | "value-tree" | "elf" | "wasm" | "shared-library" | "mach-o" | "coff" | "snapshot";

/**
 * A line of one function in the source code. Where code was inlined, one reference is in several frames.
 */
export type Frame = {
/**
 * Short and demangled, as a label is. Empty if the debug information does not say.
 */
function: string,
/**
 * As the compiler recorded it.
 */
file: string,
/**
 * Counted from 1. It is 0 where the compiler merged the code of several lines.
 */
line: number, };

/**
 * All references from one node to another.
 */
export type GraphEdge = {
/**
 * The id of the holder's node.
 */
from: string,
/**
 * The id of the target's node.
 */
to: string,
/**
 * The kind of the reference that matters most, or `fold`, or between regions `join`.
 */
kind: string,
/**
 * A word or two to draw: `call`, `slot 5`. For a join, the share of its target that it brings in.
 */
label: string,
/**
 * How many references it stands for.
 */
count: number,
/**
 * What the collector made of it.
 */
state: EdgeState,
/**
 * Whether it is on a chain to [`GraphQuery::around`].
 */
onChain: boolean,
/**
 * Whether a person could remove it.
 */
cuttable: boolean, };

/**
 * A box around nodes.
 */
export type GraphGroup = {
/**
 * What nodes and groups call it.
 */
id: string,
/**
 * What its nodes share.
 */
kind: GroupKind,
/**
 * What to draw.
 */
label: string,
/**
 * The id of the group around it.
 */
parent: string | null, };

/**
 * A symbol, a type, a fold, a region of a map, or (with neither `item` nor `folded`) named metadata.
 */
export type GraphNode = {
/**
 * The [`Item::id`], or a fold's value for [`GraphQuery::open`].
 */
id: string,
/**
 * What to draw.
 */
label: string,
/**
 * The symbol or type.
 */
item: Item | null,
/**
 * How many symbols and types a fold hides: those right inside it, and those that it is the nearest way to.
 */
folded: number | null,
/**
 * The sizes of a region, which is a fold of all its symbols.
 */
region: Region | null,
/**
 * The id of its innermost group.
 */
group: string | null,
/**
 * Whether it is on a chain to [`GraphQuery::around`].
 */
onChain: boolean,
/**
 * What an alive symbol alone keeps alive.
 */
retained: Size | null,
/**
 * The index of the [`CollectionStep`] that marks it.
 */
markedAt: number | null,
/**
 * The index of the [`CollectionStep`] that sweeps it.
 */
sweptAt: number | null,
/**
 * The index of the [`CollectionStep`] that gives a symbol or a type its status.
 */
decidedAt: number | null, };

/**
 * Asks for the part of the graph that is worth drawing.
 */
export type GraphQuery = {
/**
 * The NAME whose chains and neighbours are shown. By default the roots and what they retain most.
 */
around: string | null,
/**
 * The ids of fold nodes that were opened, in order. Each occurrence unfolds some more.
 */
open: Array<string>,
/**
 * The most nodes to show before any fold is opened. A module that fits is shown whole. By default 150.
 */
nodes: number | null,
/**
 * Whether to show that many, and not only the ones that explain most.
 */
fill?: boolean,
/**
 * Whether to leave types out.
 */
hideTypes: boolean,
/**
 * Whether to leave out what is removed or dropped.
 */
hideRemoved: boolean,
/**
 * Whether a program that does not fit is shown as a map of its crates, libraries or files, unless there is
 * a NAME to show it around. One that is all of one piece has no map.
 */
map?: boolean,
/**
 * What sizes the regions of a map.
 */
measure?: Measure | null, };

/**
 * A part of the graph, with the rest folded away.
 */
export type GraphView = {
/**
 * In the order of the input, so that an edit moves few of them.
 */
nodes: Array<GraphNode>,
/**
 * At most one for each ordered pair of nodes.
 */
edges: Array<GraphEdge>,
/**
 * Boxes around nodes.
 */
groups: Array<GraphGroup>,
/**
 * How many symbols and types are not shown.
 */
hidden: number,
/**
 * How many edges between the nodes are left out, because the picture is too dense.
 */
hiddenEdges: number,
/**
 * If it is a map, in which each node is a region.
 */
map: MapSummary | null,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * What the symbols of a [`SizeGroup`] share.
 */
export type GroupBy = "crate" | "file" | "object" | "section" | "generic" | "symbol";

/**
 * What the nodes of a [`GraphGroup`] share.
 */
export type GroupKind = "comdat" | "module";

/**
 * How a [`Treemap`] nests.
 */
export type Grouping = "dominators" | "namespaces";

/**
 * The symbol or type at a position.
 */
export type Hover = {
/**
 * What is named there, or else what is being defined there.
 */
item: Item,
/**
 * The name under the position, if there is one.
 */
nameSpan: Span | null,
/**
 * Where it is defined, if that is in a text input.
 */
definition: Span | null,
/**
 * The whole demangled name, if it is mangled.
 */
demangled: string | null,
/**
 * Why it has its status, in one sentence.
 */
reason: string, };

/**
 * One file. Its format is detected from its content.
 */
export type Input = { name: string, bytes: Uint8Array, };

/**
 * A symbol or a type, with its verdict.
 */
export type Item = {
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * The matches that stay whatever is edited in the user's own code.
 */
export type KeptAnyway = {
/**
 * In one sentence, without its full stop.
 */
message: string,
/**
 * How many there are.
 */
count: number,
/**
 * Their own sizes.
 */
size: Size,
/**
 * The largest of them.
 */
items: Array<Item>,
/**
 * A shortest chain to one of them from each of a few roots. A root that is a match has an empty one.
 */
paths: Array<Array<Step>>,
/**
 * Where each of `paths` starts.
 */
roots: Array<Root>, };

/**
 * What sort of thing an [`Item`] is.
 */
export type Kind = "function" | "variable" | "alias" | "ifunc" | "decl" | "type";

/**
 * The family that an input or a rule belongs to.
 */
export type Language = "llvm" | "value-tree" | "snapshot" | "native";

/**
 * What this build accepts.
 */
export type Limits = {
/**
 * The LLVM versions whose rules are known, oldest first.
 */
llvmVersions: Array<number>,
/**
 * In bytes, of all inputs together.
 */
largestInput: number, };

/**
 * What pruning did to a line.
 */
export type LineChange = "same" | "removed" | "added" | "gap";

/**
 * Everything that a link holds.
 */
export type LinkState = {
/**
 * The files, in link order.
 */
inputs: Array<Input>,
/**
 * The settings, cuts included.
 */
options: Options,
/**
 * The NAME that is selected.
 */
selection: string | null,
/**
 * The page's open view, such as `graph`.
 */
view: string | null,
/**
 * The old side of a comparison, of which this is the new one. Only its inputs and options count.
 */
baseline?: LinkState, };

/**
 * Whose rules pick the definitions and the archive members.
 */
export type Linker = "lld" | "llvm-link";

/**
 * What the look-ahead of Zig's marker does with a value.
 */
export type LookAhead = "seen" | "stopped" | "unseen";

/**
 * What a map shows as a whole.
 */
export type MapSummary = {
/**
 * The total, the largest region and what brings that in, as sentences.
 */
headline: string,
/**
 * What chose the regions and their joins.
 */
measure: Measure,
/**
 * Everything that is alive.
 */
total: Size, };

/**
 * The part of a [`Size`] that ranks things.
 */
export type Measure = "instructions" | "bytes" | "symbols" | "file" | "ram";

/**
 * One module. An archive or a split test file holds several.
 */
export type Module = {
/**
 * The file's name, or `archive(member)`.
 */
name: string,
/**
 * Which of the inputs holds it.
 */
input: number,
/**
 * How it is encoded.
 */
format: Format,
/**
 * False for an archive member that nothing asked for.
 */
linked: boolean,
/**
 * The symbol for which an archive member was linked.
 */
pulledBy: string | null, };

/**
 * A crate or an outermost namespace.
 */
export type Namespace = {
/**
 * Such as `core`.
 */
name: string,
/**
 * What its symbols each keep alive, with nothing counted twice.
 */
retained: Size,
/**
 * Its alive symbols alone.
 */
own: Size, };

/**
 * Where a symbol is among the [`ObjectRow`]s.
 */
export type ObjectPlace = {
/**
 * The branches to toggle, now that those around the symbol are open.
 */
toggled: Array<string>,
/**
 * The index of its row then.
 */
index: number, };

/**
 * One row of the tree of archives, objects, sections and symbols that machine code has in place of text.
 */
export type ObjectRow = {
/**
 * How many rows it is nested in.
 */
depth: number,
/**
 * If other rows are nested in it, the id by which it is opened and closed.
 */
branch: string | null,
/**
 * Whether those rows follow.
 */
open: boolean,
/**
 * The symbol, if it is one.
 */
item: Item | null,
/**
 * A short name.
 */
text: string,
/**
 * A few words after that, such as `never loaded`, or the section that a symbol has to itself.
 */
detail: string,
/**
 * The whole name.
 */
title: string,
/**
 * Whether any of it is in the output.
 */
kept: boolean,
/**
 * In bytes, as the object gives them. For an archive or an object, of the sections that stay.
 */
size: number, };

/**
 * The settings of an analysis.
 */
export type Options = {
/**
 * Behave as this LLVM, 13 to 22. By default 14 for typed pointers, else 22.
 */
llvm: number | null,
/**
 * GLOBs for the whole-program view: everything else is internalized first.
 */
keep: Array<string>,
/**
 * Which pass removes globals.
 */
pass: Pass,
/**
 * Rules to switch on.
 */
with: Array<string>,
/**
 * Rules to switch off.
 */
without: Array<string>,
/**
 * References to mask.
 */
cuts: Array<Cut>,
/**
 * Which [`Stage`](crate::Stage) of a pass dump to analyse, counted from 1. By default the last.
 */
stage: number | null,
/**
 * By default lld if an input is machine code, or if several modules come with symbols to keep.
 */
linker: Linker | null,
/**
 * Arguments of `ld.lld` or `wasm-ld`, for machine code. They follow those of a recorded link.
 */
linkerArgs: Array<string>,
/**
 * GLOBs for the user's own code: source paths, objects, crates or namespaces. By default it is whatever
 * is not the toolchain's or a registry's.
 */
own: Array<string>, };

/**
 * One symbol of an input, as a line in place of text that bitcode does not have.
 */
export type OutlineRow = {
/**
 * Such as `define internal @helper`.
 */
text: string,
/**
 * The index of its module.
 */
module: number,
/**
 * What it is after linking, unless it was left out.
 */
item: Item | null, };

/**
 * The innermost [`Frame`] that is in the user's own code.
 */
export type OwnLine = {
/**
 * The function that was inlined or the macro that was expanded there, such as `Result::unwrap`.
 */
through: string | null,
/**
 * For people: `src/lib.rs:14, through Result::unwrap`.
 */
text: string,
/**
 * Short and demangled, as a label is. Empty if the debug information does not say.
 */
function: string,
/**
 * As the compiler recorded it.
 */
file: string,
/**
 * Counted from 1. It is 0 where the compiler merged the code of several lines.
 */
line: number, };

/**
 * One window of a long list.
 */
export type Page<T> = {
/**
 * The length of the whole list.
 */
total: number,
/**
 * The index of the first row.
 */
offset: number,
/**
 * The rows in the window.
 */
rows: Array<T>, };

/**
 * The LLVM pass that removes globals.
 */
export type Pass = "globaldce" | "globalopt";

/**
 * The part of loading that is under way.
 */
export type Phase = "reading" | "linking" | "collecting";

/**
 * How far loading has come.
 */
export type Progress = {
/**
 * What is under way.
 */
phase: Phase,
/**
 * Bytes of input read so far.
 */
done: number,
/**
 * Bytes of input to read.
 */
total: number, };

/**
 * All references from one symbol to another.
 */
export type ProposedCut = {
/**
 * How many references there are.
 */
references: number,
/**
 * What this cut frees by itself.
 */
frees: Size,
/**
 * The name of what holds it: a symbol, a type or named metadata.
 */
from: string,
/**
 * The name of what it refers to.
 */
to: string,
/**
 * The kind of reference, such as `call`.
 */
kind: string,
/**
 * Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
 */
where: string,
/**
 * Its line, in a text input.
 */
line: number | null,
/**
 * Its place in words: `slot 5 of vtable for Square`.
 */
text: string,
/**
 * The holder's [`Item::id`], unless that is metadata.
 */
fromId: string | null,
/**
 * The holder's [`Item::label`].
 */
fromLabel: string,
/**
 * What it refers to.
 */
target: Item,
/**
 * The index of the module that holds it.
 */
module: number,
/**
 * Its place in a text input.
 */
span: Span | null,
/**
 * Its place in the source code.
 */
source: SourceLine | null,
/**
 * Its place in the source code through inlining: the innermost frame first, and the holder's last.
 */
frames: Array<Frame>,
/**
 * The innermost of those that is in the user's own code.
 */
ownLine: OwnLine | null,
/**
 * Whether it is in the user's own code.
 */
inOwnCode: boolean,
/**
 * Whether the collector follows it.
 */
followed: boolean,
/**
 * Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
 */
cuttable: boolean,
/**
 * Something more about it, such as the archive member that it pulled in.
 */
note: string | null,
/**
 * How many steps of a long chain were left out just before this one.
 */
skipped: number, };

/**
 * What to do where LLVM would print a module that does not assemble.
 */
export type PruneStyle = "mended" | "as-printed";

/**
 * What pruning does to the input.
 */
export type PruneSummary = {
/**
 * Whether any of the input's text is removed.
 */
removesAnything: boolean,
/**
 * The first repairs that make the mended module assemble.
 */
repairs: Array<Repair>,
/**
 * How many repairs there are in all.
 */
repairCount: number,
/**
 * Whether the module as LLVM would print it is another, which does not assemble.
 */
differsAsPrinted: boolean, };

/**
 * A small input that gives one symbol or type the same status for the same reason.
 */
export type Reduced = {
/**
 * A name for the file.
 */
file: string,
/**
 * IR text or a value tree.
 */
text: string,
/**
 * The options that reproduce the verdict on `text`.
 */
options: Options,
/**
 * The subject's NAME in `text`.
 */
selection: string,
/**
 * Where `text` gives the reason, or a step of its chain, in other words than the original.
 */
differences: Array<Rewording>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * How many of a program's references are known.
 */
export type References = "complete" | "partial" | "none";

/**
 * A symbol or type that refers to another.
 */
export type Referrer = {
/**
 * The holder of the reference.
 */
item: Item,
/**
 * Its first reference.
 */
step: Step,
/**
 * Why the reference keeps nothing: its holder is dead, the slot was emptied, a rule is off, it is cut.
 */
reason: string | null,
/**
 * The rule that decides this.
 */
rule: string | null, };

/**
 * A node of a map: a crate, a namespace, a library or a file, or several small ones.
 */
export type Region = {
/**
 * Its alive symbols.
 */
alive: Size,
/**
 * Its removed symbols.
 */
removed: Size,
/**
 * Its share of all that is alive, from 0 to 1.
 */
share: number,
/**
 * Both sizes in words, with a semicolon between them.
 */
text: string,
/**
 * Whether it is mostly the user's own code.
 */
own: boolean,
/**
 * Whether a root is in it.
 */
root: boolean, };

/**
 * The symbols of a [`Region`], and the references into it.
 */
export type RegionContents = {
/**
 * Its alive symbols, by their own size.
 */
symbols: Page<Retainer>,
/**
 * Those that bring in most come first.
 */
references: Page<Entrance>, };

/**
 * Asks what is in a [`Region`], and what keeps it.
 */
export type RegionQuery = {
/**
 * The [`GraphNode::id`](crate::GraphNode::id) of the region.
 */
id: string,
/**
 * The id of another region, if only the references from that one are wanted.
 */
from: string | null,
/**
 * That of the map.
 */
measure: Measure | null,
/**
 * How many rows of each list to skip.
 */
offset: number,
/**
 * How many rows each list may have; 0 for all.
 */
limit: number, };

/**
 * What a program can offer to do about an error or a finding.
 */
export type Remedy = {
/**
 * What it does.
 */
kind: RemedyKind,
/**
 * A few words for a button.
 */
label: string,
/**
 * The rule or the GLOB that it is about.
 */
argument: string | null,
/**
 * The options with it applied, if it is a change of options.
 */
options: Options | null, };

/**
 * What a [`Remedy`] does.
 */
export type RemedyKind = "switch-on" | "keep" | "remove-keep" | "remove-cut" | "choose-roots" | "choose-stage" | "reset-stage" | "list-rules" | "prune" | "share" | "compare";

/**
 * A removed definition and its length.
 */
export type RemovedSymbol = {
/**
 * Bytes that it takes up in the input, which are known without decoding a body.
 */
encodedLength: number,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * One thing that is mended in a pruned module.
 */
export type Repair = {
/**
 * What is done.
 */
kind: RepairKind,
/**
 * The NAME of the symbol or type that it is done for.
 */
id: string,
/**
 * A sentence that says so.
 */
text: string, };

/**
 * A way in which a pruned module is mended.
 */
export type RepairKind = "kept-lost-type" | "defined-type" | "deleted-attachment" | "nulled" | "declared";

/**
 * The answer to `report`.
 */
export type Report = {
/**
 * Every symbol, in module order. Empty in a brief report.
 */
symbols: Array<SymbolVerdict>,
/**
 * Every type. Empty in a brief report.
 */
types: Array<TypeVerdict>,
/**
 * For machine code, the allocated input sections of the modules that are linked. Empty in a brief report.
 */
sections: Array<SectionVerdict>,
/**
 * Errors first.
 */
findings: Array<Finding>,
/**
 * The largest removed definitions, largest first.
 */
largestRemoved: Array<RemovedSymbol>,
/**
 * The options of the analysis.
 */
options: Options,
/**
 * What the cuts change, if there are any and [`Workspace::effect_of_cuts`](crate::Workspace::effect_of_cuts)
 * was put here.
 */
effectOfCuts?: Diff,
/**
 * The version of this JSON format: 1.
 */
version: number,
/**
 * The LLVM version whose behaviour is shown.
 */
llvm: number,
/**
 * Whether that version was chosen from the input, not by an option.
 */
llvmInferred: boolean,
/**
 * What the inputs are.
 */
language: Language,
/**
 * The pass that removed globals.
 */
pass: Pass,
/**
 * Whose rules linked the modules.
 */
linker: Linker,
/**
 * False if parts of a module are missing, so that the verdict may be wrong.
 */
complete: boolean,
/**
 * For a recorded link: the options that the linker got, then those of [`Options::linker_args`].
 */
linkerArgs: Array<string>,
/**
 * How many of the references are known.
 */
references: References,
/**
 * How many of everything there are.
 */
counts: Counts,
/**
 * The modules found in the inputs, in link order.
 */
modules: Array<Module>,
/**
 * The dumps in a pass log. Empty for other inputs.
 */
stages: Array<Stage>,
/**
 * The number of the stage that is shown.
 */
stage: number | null,
/**
 * Other options that probably suit the input better.
 */
suggestions: Array<Suggestion>,
/**
 * What the analysis leaves out, as sentences.
 */
notes: Array<string>,
/**
 * What can be asked of the inputs.
 */
capabilities: Capabilities,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * A symbol whose own size differs.
 */
export type Resized = {
/**
 * Its old size.
 */
old: Size,
/**
 * Its new size.
 */
new: Size,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * A symbol and what it alone keeps alive.
 */
export type Retainer = {
/**
 * What would go with it, itself included.
 */
retained: Size,
/**
 * The symbol alone.
 */
own: Size,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * What a reproducer says in place of the original's words.
 */
export type Rewording = {
/**
 * What is true of the original.
 */
original: string,
/**
 * What is true of the reproducer.
 */
reduced: string, };

/**
 * Where a chain starts.
 */
export type Root = {
/**
 * A symbol's name, or that of named metadata.
 */
name: string,
/**
 * The symbol, unless it is metadata.
 */
item: Item | null,
/**
 * Why it is a root.
 */
reason: string, };

/**
 * A named switch that decides an outcome.
 */
export type Rule = {
/**
 * What [`Options::with`] and [`Options::without`] call it.
 */
name: string,
/**
 * What it does when it is on.
 */
description: string,
/**
 * The inputs that it applies to.
 */
language: Language,
/**
 * The LLVM versions in which it is on by default. Empty for value trees and machine code.
 */
versions: Array<number>,
/**
 * Whether it is on by default in the version asked about.
 */
default: boolean,
/**
 * Whether it is on under the options asked about.
 */
on: boolean, };

/**
 * The verdict on an input section.
 */
export type SectionStatus = "alive" | "removed" | "discarded";

/**
 * One input section of a [`Report`]. For WebAssembly, a function or a data segment.
 */
export type SectionVerdict = {
/**
 * As the linker prints it.
 */
name: string,
/**
 * An index into [`Summary::modules`].
 */
module: number,
/**
 * The verdict.
 */
status: SectionStatus,
/**
 * In bytes.
 */
size: number, };

/**
 * How serious a [`Finding`] is.
 */
export type Severity = "error" | "warning" | "note";

/**
 * What a permalink holds.
 */
export type SharedContents = "auto" | "inputs" | "snapshot";

/**
 * What several exits refer to, so that none of them frees it alone.
 */
export type SharedTarget = {
/**
 * What they refer to.
 */
item: Item,
/**
 * How many exits there are.
 */
exits: number,
/**
 * The [`Exit::location`] of the first few.
 */
locations: Array<string>,
/**
 * What goes if none of them refers to it.
 */
frees: Size, };

/**
 * An amount of IR or of machine code.
 */
export type Size = {
/**
 * Symbols, declarations included.
 */
symbols: number,
/**
 * The function definitions among them.
 */
functions: number,
/**
 * IR instructions.
 */
instructions: number,
/**
 * Data, by the module's data layout.
 */
bytes: number,
/**
 * What machine code takes in the output file, or in flash: code, constants and initial data. Null for IR.
 */
fileBytes: number | null,
/**
 * What machine code takes in RAM: writable data, zeroed too. Null for IR.
 */
ramBytes: number | null, };

/**
 * A size on both sides.
 */
export type SizeChange = {
/**
 * Before.
 */
old: Size,
/**
 * After.
 */
new: Size, };

/**
 * Alive symbols that have something in common, with the constants that only they keep.
 */
export type SizeGroup = {
/**
 * Within the group around it: `fmt` in `core`. A name in brackets is a description.
 */
name: string,
/**
 * Its symbols alone, those of the groups in it included.
 */
own: Size,
/**
 * What its symbols each keep alive, with nothing counted twice.
 */
retained: Size,
/**
 * How many instances a template has.
 */
copies: number | null,
/**
 * The largest groups in it.
 */
groups: Array<SizeGroup>, };

/**
 * The column that a table is sorted by.
 */
export type SortKey = "position" | "name" | "kind" | "status" | "module" | "size" | "retained";

/**
 * A place in the program's source code, from debug info.
 */
export type SourceLine = {
/**
 * As the compiler recorded it.
 */
file: string,
/**
 * Counted from 1.
 */
line: number, };

/**
 * A stretch of a text input, as the user gave it. Lines and columns count from 1, and columns count
 * UTF-16 units, as editors do.
 */
export type Span = {
/**
 * Which of the inputs.
 */
input: number,
/**
 * The first line.
 */
line: number,
/**
 * The first column.
 */
column: number,
/**
 * The last line.
 */
endLine: number,
/**
 * The column just past the end.
 */
endColumn: number, };

/**
 * One whole-module dump in a pass log.
 */
export type Stage = {
/**
 * The value for [`Options::stage`].
 */
number: number,
/**
 * The pass that the dump belongs to.
 */
pass: string,
/**
 * Which of the inputs it is in.
 */
input: number,
/**
 * The line that it starts on, counted from 1.
 */
line: number, };

/**
 * The verdict. A symbol is alive or removed; a type has one of the other four.
 */
export type Status = "alive" | "removed" | "retained" | "dropped" | "lost" | "merged";

/**
 * One reference.
 */
export type Step = {
/**
 * The name of what holds it: a symbol, a type or named metadata.
 */
from: string,
/**
 * The name of what it refers to.
 */
to: string,
/**
 * The kind of reference, such as `call`.
 */
kind: string,
/**
 * Its place in the holder, for people: `initializer[0][4]`, `DIArgList argument 0`.
 */
where: string,
/**
 * Its line, in a text input.
 */
line: number | null,
/**
 * Its place in words: `slot 5 of vtable for Square`.
 */
text: string,
/**
 * The holder's [`Item::id`], unless that is metadata.
 */
fromId: string | null,
/**
 * The holder's [`Item::label`].
 */
fromLabel: string,
/**
 * What it refers to.
 */
target: Item,
/**
 * The index of the module that holds it.
 */
module: number,
/**
 * Its place in a text input.
 */
span: Span | null,
/**
 * Its place in the source code.
 */
source: SourceLine | null,
/**
 * Its place in the source code through inlining: the innermost frame first, and the holder's last.
 */
frames: Array<Frame>,
/**
 * The innermost of those that is in the user's own code.
 */
ownLine: OwnLine | null,
/**
 * Whether it is in the user's own code.
 */
inOwnCode: boolean,
/**
 * Whether the collector follows it.
 */
followed: boolean,
/**
 * Whether a person could remove it, so that a [`Cut`](crate::Cut) makes sense.
 */
cuttable: boolean,
/**
 * Something more about it, such as the archive member that it pulled in.
 */
note: string | null,
/**
 * How many steps of a long chain were left out just before this one.
 */
skipped: number, };

/**
 * Options worth trying.
 */
export type Suggestion = {
/**
 * Why, as a sentence.
 */
message: string,
/**
 * A few words for a button.
 */
action: string,
/**
 * What to add on the command line.
 */
flags: string,
/**
 * The present options with the suggestion applied.
 */
options: Options, };

/**
 * The verdict in numbers, and what was loaded.
 */
export type Summary = {
/**
 * The version of this JSON format: 1.
 */
version: number,
/**
 * The LLVM version whose behaviour is shown.
 */
llvm: number,
/**
 * Whether that version was chosen from the input, not by an option.
 */
llvmInferred: boolean,
/**
 * What the inputs are.
 */
language: Language,
/**
 * The pass that removed globals.
 */
pass: Pass,
/**
 * Whose rules linked the modules.
 */
linker: Linker,
/**
 * False if parts of a module are missing, so that the verdict may be wrong.
 */
complete: boolean,
/**
 * For a recorded link: the options that the linker got, then those of [`Options::linker_args`].
 */
linkerArgs: Array<string>,
/**
 * How many of the references are known.
 */
references: References,
/**
 * How many of everything there are.
 */
counts: Counts,
/**
 * The modules found in the inputs, in link order.
 */
modules: Array<Module>,
/**
 * The dumps in a pass log. Empty for other inputs.
 */
stages: Array<Stage>,
/**
 * The number of the stage that is shown.
 */
stage: number | null,
/**
 * Other options that probably suit the input better.
 */
suggestions: Array<Suggestion>,
/**
 * What the analysis leaves out, as sentences.
 */
notes: Array<string>,
/**
 * What can be asked of the inputs.
 */
capabilities: Capabilities,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * One row of the table of symbols.
 */
export type SymbolRow = {
/**
 * The whole demangled name, if it is mangled.
 */
demangled: string | null,
/**
 * As written in the input. Empty for a Decl.
 */
linkage: string,
/**
 * The symbol alone.
 */
own: Size,
/**
 * What it alone keeps alive, if it is alive.
 */
retained: Size | null,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * One symbol of a [`Report`].
 */
export type SymbolVerdict = {
/**
 * As LLVM prints it.
 */
name: string,
/**
 * What sort of symbol it is.
 */
kind: Kind,
/**
 * Alive or removed.
 */
status: Status,
/**
 * An index into [`Summary::modules`].
 */
module: number,
/**
 * For a definition in machine code, its size in the object.
 */
size?: number,
/**
 * Whether it is bytes of machine code that their object does not list as a function or a variable: a
 * string, a label, or bytes without a name. JSON leaves it out if it is false.
 */
synthetic?: boolean, };

/**
 * Asks for one window of a table.
 */
export type TableQuery = {
/**
 * Words that must all occur in the mangled or demangled name, in any case.
 */
search: string,
/**
 * The statuses to list. Empty for all.
 */
statuses: Array<Status>,
/**
 * The kinds to list. Empty for all.
 */
kinds: Array<Kind>,
/**
 * The one module to list.
 */
module: number | null,
/**
 * The column to sort by.
 */
sort: SortKey,
/**
 * What sizes are sorted by. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
 */
measure?: Measure | null,
/**
 * Whether the largest comes first.
 */
descending: boolean,
/**
 * The index of the first row.
 */
offset: number,
/**
 * The most rows to return. 0 for all.
 */
limit: number, };

/**
 * A place in a text input, with the text around it.
 */
export type TextPlace = {
/**
 * Counted from 1.
 */
line: number,
/**
 * Counted from 1, in UTF-16 units.
 */
column: number,
/**
 * The line, or a part of it if it is long, without control characters.
 */
excerpt: string,
/**
 * The offset of the place in `excerpt`, in bytes of UTF-8.
 */
excerptOffset: number, };

/**
 * The answer to `top`.
 */
export type Top = {
/**
 * Alive symbols, by what they retain.
 */
symbols: Array<Retainer>,
/**
 * Crates and namespaces, in the same order. Empty if a tree or groups were asked for.
 */
namespaces: Array<Namespace>,
/**
 * What each symbol alone keeps alive, nested, in pre-order. Empty unless it was asked for.
 */
tree: Array<TreeRow>,
/**
 * Largest first. Their own sizes add up to the total. Empty unless they were asked for.
 */
groups: Array<SizeGroup>,
/**
 * What the symbols of each group share.
 */
by: GroupBy | null,
/**
 * What ranks the rows.
 */
measure: Measure,
/**
 * Everything that is alive.
 */
total: Size,
/**
 * In a finished program with relocations: the part of the total that no chain from a root reaches.
 */
unexplained: Size | null,
/**
 * What the sizes mean.
 */
note: string,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };

/**
 * Asks where the size is.
 */
export type TopQuery = {
/**
 * How many rows each list may have; 0 for all.
 */
limit: number,
/**
 * What ranks the rows. By default the first of [`Capabilities::measures`](crate::Capabilities::measures).
 */
measure: Measure | null,
/**
 * Whether to give [`Top::tree`].
 */
tree: boolean,
/**
 * The NAME of the symbol that the tree starts at. By default it starts at the roots.
 */
under: string | null,
/**
 * How to make [`Top::groups`], if they are wanted.
 */
by: GroupBy | null, };

/**
 * A run of symbols of which each alone keeps the next, or the siblings that are too small for a row.
 */
export type TreeRow = {
/**
 * How many rows it is nested in.
 */
depth: number,
/**
 * For people: `main → run → parse`, `12 more`.
 */
label: string,
/**
 * The run, outermost first. A long one loses its middle, and the small rest has none.
 */
run: Array<Item>,
/**
 * How many symbols the run has, or how many siblings the rest.
 */
count: number,
/**
 * What would go with it, the rows nested in it included.
 */
retained: Size,
/**
 * The symbols of the run alone. For the rest, all that it retains.
 */
own: Size, };

/**
 * Two levels of nested sizes.
 */
export type Treemap = {
/**
 * The way down from the whole program to the parent, without children. Long ways lose their middle.
 */
trail: Array<Cell>,
/**
 * What is zoomed into, with its children and theirs.
 */
parent: Cell, };

/**
 * Asks for two levels of a [`Treemap`].
 */
export type TreemapQuery = {
/**
 * The [`Cell::id`] to zoom into. By default the whole program.
 */
parent: string | null,
/**
 * How cells nest.
 */
grouping: Grouping,
/**
 * If it is given, cells nest as the groups of `top` do, whatever the grouping.
 */
by?: GroupBy | null,
/**
 * What ranks them.
 */
measure: Measure, };

/**
 * One row of the table of types.
 */
export type TypeRow = {
/**
 * Its definition, such as `{ i32, ptr }`, cut short if it is long.
 */
shape: string,
/**
 * The type that replaced a merged one.
 */
mergedInto: Item | null,
/**
 * What linking decided about it, as a sentence.
 */
linking: string | null,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * One type of a [`Report`].
 */
export type TypeVerdict = {
/**
 * As LLVM prints it.
 */
name: string,
/**
 * Retained, dropped, lost or merged.
 */
status: Status,
/**
 * An index into [`Summary::modules`].
 */
module: number,
/**
 * The name of the type that replaced a merged one.
 */
mergedInto: string | null, };

/**
 * One value inside a Decl. A list of them is a tree in pre-order.
 */
export type ValueNode = {
/**
 * 0 for the Decl's `val` and for each value of its `body`.
 */
depth: number,
/**
 * Its place in its parent: `val`, `[0]`, `ptr`.
 */
field: string,
/**
 * Such as `slice`.
 */
tag: string,
/**
 * A leaf's data, cut short if it is long.
 */
text: string | null,
/**
 * The Decl that it names.
 */
target: Item | null,
/**
 * What the look-ahead does with it, where there is one: in the `val` of an anonymous Decl.
 */
lookAhead: LookAhead | null,
/**
 * The rule that stopped the look-ahead here by being off.
 */
rule: string | null,
/**
 * Its place in the input.
 */
span: Span | null, };

/**
 * The answer to `why`.
 */
export type Why = {
/**
 * The whole demangled name, if it is mangled.
 */
demangled: string | null,
/**
 * The answer in one sentence.
 */
reason: string,
/**
 * Chains from a root. The first is a shortest one, and the others arrive by other ways. A root has
 * one empty chain. For what is lost or dangling, they lead along the reference that was not followed.
 */
paths: Array<Array<Step>>,
/**
 * Where each of `paths` starts.
 */
roots: Array<Root>,
/**
 * Who refers to it, alive ones first, and why that does or does not keep it. Long lists are cut short.
 */
referrers: Array<Referrer>,
/**
 * How many referrers there are in all.
 */
referrerCount: number,
/**
 * The members of the dead cycle that it sits in, itself first. Long lists are cut short.
 */
cycle: Array<Item>,
/**
 * Metadata that mentions it without keeping it. Long lists are cut short.
 */
mentions: Array<Step>,
/**
 * What linking decided about it, as sentences.
 */
linking: Array<string>,
/**
 * The type that replaced a merged one.
 */
mergedInto: Item | null,
/**
 * The first stage of a pass log that no longer has it.
 */
vanishedIn: Stage | null,
/**
 * As written in the input.
 */
linkage: string | null,
/**
 * The name of its comdat.
 */
comdat: string | null,
/**
 * The input section of a symbol of machine code.
 */
section: string | null,
/**
 * A type's definition, such as `{ i32, ptr }`.
 */
shape: string | null,
/**
 * Its definition in a text input.
 */
span: Span | null,
/**
 * Its definition in the source code.
 */
source: SourceLine | null,
/**
 * A symbol's own size.
 */
own: Size | null,
/**
 * What an alive symbol alone keeps alive, itself included.
 */
retained: Size | null,
/**
 * The findings about it.
 */
findings: Array<Finding>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>,
/**
 * The NAME that means exactly this item, in any question and in links. It equals `name`, except for
 * a value tree's type (`%Row`) and for what linking renamed (`b.ll:@helper`).
 */
id: string,
/**
 * As LLVM prints it, with sigil, quotes and escapes. A value tree's names are as written.
 */
name: string,
/**
 * Short and for people: demangled, or what an anonymous constant holds. It has no control
 * characters, and need not be unique.
 */
label: string,
/**
 * What sort of thing it is.
 */
kind: Kind,
/**
 * The verdict.
 */
status: Status,
/**
 * An index into [`Summary::modules`](crate::Summary::modules).
 */
module: number,
/**
 * Whether it is alive without anything referring to it.
 */
root: boolean,
/**
 * Whether it is a symbol without a definition, or an opaque type.
 */
declaration: boolean, };

/**
 * The answer to `why` for a GLOB or a namespace.
 */
export type WhyAll = {
/**
 * As it was asked.
 */
glob: string,
/**
 * The answer in a sentence or two.
 */
reason: string,
/**
 * How many alive symbols match.
 */
matched: number,
/**
 * How many removed symbols match.
 */
removed: number,
/**
 * The own sizes of the alive ones.
 */
size: Size,
/**
 * The largest matches, alive ones first.
 */
items: Array<Item>,
/**
 * The chains, grouped by where they leave the user's code. Those that lead most directly to a match are first.
 */
exits: Array<ExitChain>,
/**
 * How many exits there are in all.
 */
exitCount: number,
/**
 * What stays without any of them.
 */
keptAnyway: KeptAnyway | null,
/**
 * The part of a size that the sentences give.
 */
measure: Measure,
/**
 * What limits the answer, such as a lack of debug information.
 */
notes: Array<string>,
/**
 * The first findings that put the answer in doubt, such as a root that matches nothing.
 */
caveats: Array<Finding>, };
