import { expectFiles } from "../../state/engine";
import { chooseFiles } from "../../ui/files";

/** Opens the browser's file chooser, and gets ready while the user looks. */
export function pickFiles(onChosen: (files: File[]) => void): void {
  expectFiles();
  chooseFiles(onChosen);
}
