import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { locateServer } from "./locate";

/** Keeps one language server running. */
export class Server {
  readonly log = vscode.window.createOutputChannel("Tally", { log: true });
  client: LanguageClient | undefined;
  /** Starts and stops take turns, so that two quick restarts leave one server. */
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly bundle: string,
    private readonly middleware: Middleware,
  ) {}

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.halt();
      await this.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.halt());
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((error: unknown) => this.log.error(String(error)));
    return this.turn;
  }

  private async halt(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  private async start(): Promise<void> {
    const configured = vscode.workspace.getConfiguration("tally").get("path", "");
    const command = locateServer(configured, this.bundle, vscode.workspace.workspaceFolders?.[0]?.uri.fsPath);
    if (command === undefined) {
      void explainMissingServer(configured);
      return;
    }
    this.client = new LanguageClient(
      "tally",
      "Tally",
      { command, args: ["lsp"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ language: "tally", scheme })),
        initializationOptions: { ...vscode.workspace.getConfiguration().get<object>("tally"), showsResults: true },
        synchronize: { configurationSection: "tally" },
        outputChannel: this.log,
        middleware: this.middleware,
      },
    );
    await this.client.start();
    this.log.info(`Started ${command}`);
  }
}

async function explainMissingServer(configured: string): Promise<void> {
  const message =
    configured === ""
      ? "Cannot find the Tally server. Run `go install ./cmd/tally` in a checkout, or set tally.path."
      : `Cannot find the Tally server: tally.path is "${configured}", which is not a program.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "tally.path");
  }
}
