import * as vscode from "vscode";
import { Commands, linkToExplanation } from "./commands";
import { Results } from "./results";
import { Server } from "./server";

let server: Server;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  server = new Server(context.asAbsolutePath("dist"), {
    executeCommand: (command, args) => commands.execute(command, args[0]),
    handleDiagnostics: (uri, diagnostics, next) => next(uri, diagnostics.map(linkToExplanation)),
  });
  const results = new Results();
  const commands = new Commands(server, results);
  const palette = {
    "tally.showTree": () => commands.executeAtCursor("tally.tree"),
    "tally.showAssumptions": () => commands.executeAtCursor("tally.assumptions"),
    "tally.runMain": () => commands.executeAtCursor("tally.run"),
    "tally.explainDiagnostic": () => commands.explainAtCursor(),
    "tally.restart": () => server.restart(),
    "tally.showLog": () => server.log.show(),
  };
  context.subscriptions.push(
    results,
    server.log,
    ...Object.entries(palette).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("tally.path") && server.restart(),
    ),
  );
  await server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
