import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { Results } from "./results";
import { Server } from "./server";

/** The titles under which the results of the server's commands are shown. */
const titles: Record<string, string> = {
  "tally.tree": "Constant tree",
  "tally.assumptions": "Assumptions",
  "tally.explain": "Explanation.md",
  "tally.run": "Output of main",
};

let server: Server;
let results: Results;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  results = new Results();
  server = new Server(context.asAbsolutePath("dist"), { executeCommand: (command, args) => execute(command, args[0]) });
  const commands = {
    "tally.showTree": () => executeAtCursor("tally.tree"),
    "tally.showAssumptions": () => executeAtCursor("tally.assumptions"),
    "tally.runMain": () => executeAtCursor("tally.run"),
    "tally.explainDiagnostic": explainDiagnostic,
    "tally.restart": () => server.restart(),
    "tally.showLog": () => server.log.show(),
  };
  context.subscriptions.push(
    results,
    server.log,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("tally.path") && server.restart(),
    ),
  );
  await server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

/** Runs one of the server's commands and shows the text that it returns. */
async function execute(command: string, argument: unknown): Promise<void> {
  const client = server.client;
  if (!client?.isRunning()) {
    throw new Error("The Tally server is not running.");
  }
  const title = titles[command] ?? command;
  const location = command === "tally.run" ? vscode.ProgressLocation.Notification : vscode.ProgressLocation.Window;
  const text: string = await vscode.window.withProgress({ title, location, cancellable: true }, (_, token) =>
    client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] }, token),
  );
  await results.show(title, text);
}

async function executeAtCursor(command: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor) {
    const converter = server.client?.code2ProtocolConverter;
    await execute(command, converter?.asTextDocumentPositionParams(editor.document, editor.selection.active));
  }
}

async function explainDiagnostic(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    return;
  }
  const cursor = editor.selection.active;
  const all = server.client?.diagnostics?.get(editor.document.uri) ?? [];
  const found = all.find((d) => d.range.contains(cursor)) ?? all.find((d) => d.range.start.line === cursor.line);
  if (found) {
    await execute("tally.explain", typeof found.code === "object" ? found.code.value : found.code);
  } else {
    void vscode.window.showInformationMessage("There is no diagnostic on this line.");
  }
}
