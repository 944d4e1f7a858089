import * as vscode from "vscode";

const scheme = "tally-result";
/** package.json gives this language a plain look: no line numbers, and no warning about the lines of a tree. */
const language = "tally-result";

/** Shows the texts that the server's commands return, in read-only documents beside the code. */
export class Results implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(scheme, this);
  readonly onDidChange = this.changed.event;

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? "";
  }

  async showText(title: string, text: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument(this.store(title, text));
    await vscode.languages.setTextDocumentLanguage(document, language);
    await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  async showMarkdown(title: string, text: string): Promise<void> {
    await vscode.commands.executeCommand("markdown.showPreviewToSide", this.store(`${title}.md`, text));
  }

  dispose(): void {
    this.registration.dispose();
    this.changed.dispose();
  }

  /** Replaces the text of the document of this name. */
  private store(name: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme, path: `/${name}` });
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    return uri;
  }
}
