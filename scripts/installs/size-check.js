// Runs the commands of the manual's CI job, as they are written there, on pull requests to the sample workspace.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { attempt, output, root, run, withPath } from "../lib/shell.js";
import { copySamples } from "./samples.js";

/** Stands in for GitHub's command, and keeps the comment in place of posting it. */
const MOCK_GH = `#!/bin/sh
[ "$1 $2 $3" = "pr comment 7" ] || exit 1
while [ "$1" != --body-file ]; do shift; done
cp "$2" "$RUNNER_TEMP/comment.md"
`;

/** @param {Record<string, string>} installation The job's variables that say which whyalive to install, and Cargo's. */
export function trySizeCheck(folder, installation) {
  const manual = readFileSync(join(root, "docs/code-size.md"), "utf8");
  const { steps } = parse(/```yaml\n(.*?)```/s.exec(manual)[1]).jobs.size;
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin/gh"), MOCK_GH, { mode: 0o755 });
  const env = { ...installation, ...withPath([join(folder, "bin")]), CARGO_INSTALL_ROOT: folder };

  const repository = copySamples(folder);
  // The job is written for a workspace that builds one program.
  edit(join(repository, "Cargo.toml"), /default-members = .*/, 'default-members = ["app"]');
  run("cargo", ["generate-lockfile"], { cwd: repository });
  writeFileSync(join(repository, ".gitignore"), "target\n");
  run("git", ["init", "--quiet"], { cwd: repository });
  commit(repository);

  appendFileSync(join(repository, "app/src/main.rs"), "// This changes no code.\n");
  const harmless = runJob(steps, repository, env, join(folder, "harmless"));
  assert.deepEqual(harmless.failed, []);

  edit(join(repository, "app/Cargo.toml"), "[features]", '[features]\ndefault = ["table"]');
  const grown = runJob(steps, repository, env, join(folder, "grown"));
  assert.deepEqual(grown.failed, ["Compare"]);
  assert.match(grown.comment, /weather_app::TABLE/);
  assert.doesNotMatch(harmless.comment, /weather_app::TABLE/);
  console.log(grown.comment);
}

/** Commits the edits as a pull request. Actions and conditions are GitHub's to run, so every command runs. */
function runJob(steps, repository, env, temporary) {
  mkdirSync(temporary);
  const fromGitHub = {
    GITHUB_SHA: commit(repository),
    GITHUB_STEP_SUMMARY: join(temporary, "summary.md"),
    RUNNER_TEMP: temporary,
    PULL_REQUEST: "7",
  };
  const place = { cwd: repository, env: { ...env, ...fromGitHub } };
  const failed = steps.filter((step) => step.run && !attempt("bash", ["-e", "-c", step.run], place));
  return { failed: failed.map((step) => step.name), comment: readFileSync(join(temporary, "comment.md"), "utf8") };
}

function commit(cwd) {
  const author = ["-c", "user.name=whyalive", "-c", "user.email=whyalive@example.org"];
  run("git", ["add", "--all"], { cwd });
  run("git", [...author, "commit", "--quiet", "--no-gpg-sign", "--message", "A change"], { cwd });
  return output("git", ["rev-parse", "HEAD"], { cwd });
}

function edit(file, old, replacement) {
  writeFileSync(file, readFileSync(file, "utf8").replace(old, replacement));
}
