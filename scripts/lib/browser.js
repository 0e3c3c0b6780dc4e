// Finds the browsers that tests and benchmarks drive, and installs Chromium where that is allowed.
import { attempt, Failure, isExecutable, isRoot, which } from "./shell.js";

const MACOS_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** Flags that keep Chromium off the network. It refuses to start as root with its sandbox on. */
export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  ...(isRoot ? ["--no-sandbox"] : []),
];

export function findChromium() {
  const onPath = which("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  return process.env.CHROMIUM || onPath || (isExecutable(MACOS_CHROME) ? MACOS_CHROME : undefined);
}

export function findFirefox() {
  return process.env.FIREFOX || which("firefox-esr", "firefox");
}

/** The paths of Chromium and its driver, installed first if they are missing and this user may. */
export function ensureChromium() {
  const find = () => ({ chromium: findChromium(), driver: process.env.CHROMEDRIVER || which("chromedriver") });
  const isComplete = ({ chromium, driver }) => chromium && driver;
  const install = ["install", "-y", "-qq", "--no-install-recommends", "chromium", "chromium-driver"];
  if (!isComplete(find()) && isRoot && which("apt-get")) {
    const options = { env: { DEBIAN_FRONTEND: "noninteractive" } };
    if (attempt("apt-get", ["update", "-qq"], options)) attempt("apt-get", install, options);
  }
  if (isComplete(find())) return find();
  throw new Failure(
    "The browser tests need Chromium and ChromeDriver. On Debian:\n  sudo apt-get install chromium chromium-driver\n" +
      "Elsewhere, put both on PATH, or set CHROMIUM and CHROMEDRIVER to their paths.",
  );
}

/** Starts headless Chromium under Playwright. */
export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Failure("Chromium was not found. Put it on PATH, or set CHROMIUM to its path.");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS, chromiumSandbox: !isRoot });
}
