import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const quietWindow = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Real VS Code with tally.vsix installed: code-server, seen through Chromium. Its folder starts untrusted. */
export class Editor {
  private readonly home = mkdtempSync(path.join(tmpdir(), "tally-vscode-"));
  private readonly project = path.join(this.home, "project");
  private process: ChildProcess | undefined;
  private browser: Browser | undefined;
  page!: Page;

  /** Makes a project of the files, and opens the first. */
  async open(files: Record<string, string>, settings: object = {}): Promise<void> {
    write(path.join(this.home, "user/User/settings.json"), JSON.stringify({ ...quietWindow, ...settings }));
    for (const [name, text] of Object.entries(files)) {
      this.save(name, text);
    }
    const host = await this.serve();
    this.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage();
    this.page.setDefaultTimeout(120_000);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${this.project}/${Object.keys(files)[0]}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: this.project, payload })}`);
    await this.page.locator(".view-line").first().click();
  }

  async close(): Promise<void> {
    await this.browser?.close();
    if (this.process?.pid !== undefined && this.process.exitCode === null) {
      process.kill(-this.process.pid); // The whole group: the launcher does not pass signals on.
      await once(this.process, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Writes a file of the project behind the editor's back. */
  save(name: string, text: string): void {
    write(path.join(this.project, name), text);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Waits for an element that holds the text, in which a space stands for any. */
  async see(selector: string, text: string): Promise<Locator> {
    const found = this.find(selector, text);
    await found.waitFor();
    return found;
  }

  async seeNo(selector: string, text: string): Promise<void> {
    await this.find(selector, text).waitFor({ state: "detached" });
  }

  /** Runs the command of the palette that has exactly this name. */
  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.page.locator(".quick-input-list .label-name").getByText(command, { exact: true }).first().click();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+G");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.see(".quick-input-list .monaco-list-row", `line ${line}`);
    await this.page.keyboard.press("Enter");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await this.see('[id="status.editor.selection"]', `Ln ${line},`);
  }

  async errors(count: number): Promise<void> {
    const label = count === 0 ? "No Problems" : `Errors: ${count}`;
    await this.page.locator(`[id="status.problems"][aria-label*="${label}"]`).waitFor();
  }

  private find(selector: string, text: string): Locator {
    const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s"));
    return this.page.locator(`${selector}:visible`).filter({ hasText: pattern }).first();
  }

  /** Installs the extension and starts code-server. Returns its host and port. */
  private async serve(): Promise<string> {
    const xdg = { XDG_CONFIG_HOME: this.home, XDG_DATA_HOME: this.home, XDG_CACHE_HOME: this.home };
    const env = { ...process.env, ...xdg, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1" };
    const folders = ["--user-data-dir", `${this.home}/user`, "--extensions-dir", `${this.home}/extensions`];
    const vsix = path.join(this.home, "tally.vsix");
    copyFileSync("tally.vsix", vsix); // The launcher splits its arguments at spaces, which the checkout's path may hold.
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });
    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const server = spawn("code-server", [...folders, ...offline, "--bind-addr", "127.0.0.1:0", "--auth", "none"], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process = server;
    for await (const line of createInterface(server.stdout)) {
      const host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
      if (host) {
        server.stdout.resume();
        return host;
      }
    }
    throw new Error("code-server stopped before it listened");
  }
}

function write(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}
