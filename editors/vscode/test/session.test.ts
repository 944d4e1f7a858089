import { after, before, test } from "node:test";
import { Editor } from "./editor";

const program = `const WIDTH: usize = 64;
/* é😀 */ const AREA: usize = WIDTH * WIDTH;
fn shorter<const N: usize>() -> [u8; N - 1] {
    [0; N - 1]
}
fn main() {
    println!("area {}", AREA);
}
`;

const editor = new Editor();
let failed = false;

/** Each step goes on from the one before, and leaves a screenshot in out/ if it fails. */
function step(name: string, body: () => Promise<unknown>): void {
  test(name, async (t) => {
    if (failed) {
      return t.skip("an earlier step failed");
    }
    try {
      await body();
    } catch (error) {
      failed = true;
      await editor.page.screenshot({ path: `out/${name}.png` });
      throw error;
    }
  });
}

const foreignServer = { "tally.path": "./no-such-server" };

before(() => editor.open({ "main.tally": program, ".vscode/settings.json": JSON.stringify(foreignServer) }));
after(() => editor.close());

step("the bundled server gives inlay hints, whatever an untrusted folder asks for", () =>
  editor.see(".view-line", "= 4096"),
);

step("a hover shows a value", async () => {
  await editor.goTo(2, 18);
  await editor.run("Show or Focus Hover");
  await editor.see(".monaco-hover", "0x1000");
  await editor.press("Escape");
});

step("a cycle is marked inline with its path", async () => {
  await editor.goTo(1, 22);
  await editor.page.keyboard.insertText("AREA*");
  await editor.errors(1);
  await editor.page.locator(".squiggly-error").first().waitFor();
  await editor.goTo(1, 8);
  await editor.run("Show or Focus Hover");
  await editor.see(".monaco-hover", "WIDTH -> AREA -> WIDTH");
});

step("a click on the code explains it", async () => {
  await editor.press("Escape");
  await editor.run("Problems: Focus on Problems View");
  await (await editor.see(".markers-panel a", "const-cycle")).click();
  const preview = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await preview.getByRole("heading", { name: "const-cycle" }).waitFor();
  await editor.page.locator(".tab", { hasText: "const-cycle" }).getByRole("button").click();
  await editor.seeNo(".tab", "const-cycle");
});

step("the cycle goes when undone", async () => {
  await (await editor.see(".view-line", "fn main")).click();
  await editor.press("Control+Z");
  await editor.errors(0);
});

step("a completion is accepted", async () => {
  await editor.press("Control+End");
  await editor.page.keyboard.insertText("const NEXT: usize = ARE;\n");
  await editor.goTo(9, 24);
  await editor.run("Trigger Suggest");
  await editor.see(".suggest-widget .monaco-list-row.focused", "AREA");
  await editor.press("Enter");
  await editor.see(".view-line", "NEXT: usize = AREA");
  await editor.errors(0);
});

step("a quick fix is applied", async () => {
  await editor.press("Control+End");
  await editor.page.keyboard.insertText("const TYPO: usize = WIDHT;\n");
  await editor.errors(1);
  await editor.goTo(10, 22);
  await editor.press("Control+.");
  await editor.see(".action-widget .monaco-list-row.focused", "WIDTH");
  await editor.press("Enter");
  await editor.see(".view-line", "TYPO: usize = WIDTH");
  await editor.errors(0);
});

step("the commands show the tree and the assumptions", async () => {
  await editor.goTo(3, 40);
  await editor.run("Tally: Show Constant Tree");
  await editor.see(".view-line", "Binop");
  await editor.goTo(4, 5);
  await editor.run("Tally: Show Assumptions");
  await editor.see(".editor-group-container:not(.active) .view-line", "N >= 1");
});

step("the lens runs main", async () => {
  await (await editor.see(".codelens-decoration a", "Run")).click();
  await editor.see(".view-line", "area 4096");
});
