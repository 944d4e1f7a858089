import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import type { Results } from "./results";
import type { Server } from "./server";

const explain = "tally.explain";

const titles: Record<string, string> = {
  "tally.tree": "Constant tree",
  "tally.assumptions": "Assumptions",
  "tally.run": "Run main",
};

/** Runs the server's commands, each of which takes one argument and returns a text to show. */
export class Commands {
  constructor(
    private readonly server: Server,
    private readonly results: Results,
  ) {}

  async execute(command: string, argument: unknown): Promise<void> {
    const client = this.server.client;
    if (!client?.isRunning()) {
      void vscode.window.showErrorMessage("The Tally server is not running. See Tally: Show Log.");
      return;
    }
    const title = titles[command] ?? String(argument);
    // Only a notification has a button that cancels, and only a run may never end.
    const location = command === "tally.run" ? vscode.ProgressLocation.Notification : vscode.ProgressLocation.Window;
    await vscode.window.withProgress({ title, location, cancellable: true }, async (_, token) => {
      const text: string = await client
        .sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] }, token)
        .catch((refusal: Error) => refusal.message);
      if (!token.isCancellationRequested) {
        await (command === explain ? this.results.showMarkdown(title, text) : this.results.showText(title, text));
      }
    });
  }

  async executeAtCursor(command: string): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor) {
      const converter = this.server.client?.code2ProtocolConverter;
      await this.execute(command, converter?.asTextDocumentPositionParams(editor.document, editor.selection.active));
    }
  }

  async explainAtCursor(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      return;
    }
    const cursor = editor.selection.active;
    const all = this.server.client?.diagnostics?.get(editor.document.uri) ?? [];
    const found = all.find((d) => d.range.contains(cursor)) ?? all.find((d) => d.range.start.line === cursor.line);
    if (typeof found?.code === "object") {
      await this.execute(explain, found.code.value);
    } else {
      void vscode.window.showInformationMessage("There is no diagnostic on this line.");
    }
  }
}

/** Makes a click on the code render its explanation beside the program. The server's link opens raw Markdown over it. */
export function linkToExplanation(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  const value = typeof diagnostic.code === "object" ? diagnostic.code.value : diagnostic.code;
  if (value !== undefined) {
    const target = vscode.Uri.from({ scheme: "command", path: explain, query: JSON.stringify([value]) });
    diagnostic.code = { value, target };
  }
  return diagnostic;
}
