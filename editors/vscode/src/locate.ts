import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

const program = process.platform === "win32" ? "tally.exe" : "tally";

/**
 * Returns the absolute path of the server: the configured one, or else the bundled one, or else the one on PATH.
 * Only an explicit setting can name a file of the workspace, so that opening a folder never runs a program from it.
 */
export function locateServer(configured: string, bundle: string, workspace: string | undefined): string | undefined {
  if (configured === "") {
    return [path.join(bundle, program), ...onPath(program)].find(isExecutable);
  }
  if (configured === path.basename(configured)) {
    return onPath(configured === "tally" ? program : configured).find(isExecutable);
  }
  const expanded = configured.replace(/^~(?=[/\\])/, homedir);
  return [path.resolve(workspace ?? homedir(), expanded)].find(isExecutable);
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
