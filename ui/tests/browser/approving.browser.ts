import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { confirm, look, openProject, test } from "./host";

const PATCH = `--- a/prices.txt
+++ b/prices.txt
@@ -1 +1 @@
-shipping: 4
+shipping: 5 <b>euros</b>
`;

test("an invited reviewer goes from a link to an approval that wakes a waiting agent", async ({
  page,
  host,
  browser,
}) => {
  const link = await host.letIn(page, "Rui Sá", "reviewer");
  await expect(page.getByText("8 waiting for you")).toBeVisible();
  await look(page, "home");
  const base = await openProject(page);

  await page.goto(`${host.address}${base}/approvals/people`);
  await page.getByRole("button", { name: "Ask to join…" }).click();
  await look(page, "ask-to-join");
  await confirm(page, "Ask to join");
  const { code, key } = host.baton("approver", "list").requests.find(({ name }) => name === "Rui Sá");
  await expect(page.getByRole("main").getByText(code).first()).toBeVisible();
  host.baton("approver", "let-in", code, "--key", host.key);

  // The request arrives while the home screen is open.
  await page.goto(host.address);
  await expect(page.getByText("8 waiting for you")).toBeVisible();
  host.write("prices.txt", "shipping: 4\n");
  host.write("../prices.patch", PATCH);
  const { id } = host.baton(
    "--as",
    "agent",
    "propose",
    "--action",
    "Raise the price",
    "--reason",
    "Costs rose.",
    "--patch",
    "../prices.patch",
  );
  const waiting = host.start("--as", "agent", "approval", "wait", id);
  const woken = once(waiting, "exit");
  await page.getByRole("button", { name: "Decide: Raise the price" }).click();
  await expect(page.getByText("shipping: 5 <b>euros</b>")).toBeVisible();
  await page.reload();
  await expect(page.getByText("shipping: 5 <b>euros</b>")).toBeVisible();
  await look(page, "approval");
  expect(waiting.exitCode).toBeNull();

  await page.getByRole("button", { name: /^Approve/ }).click();
  await page.getByLabel("A note for the agent").fill("Fine — go ahead");
  await look(page, "approve");
  await confirm(page, "Approve");
  expect(await woken).toEqual([0, null]);
  expect(host.baton("approval", "check", id)).toMatchObject({
    state: "valid",
    decided_by: "Rui Sá",
    note: "Fine — go ahead",
  });
  expect(host.git("log", "-1", "--format=%an: %s")).toBe("Rui Sá: [approval] grant: Raise the price");

  // OpenSSH takes the browser's signature, so it is in the released format.
  const { payload, signature } = JSON.parse(
    readFileSync(join(host.root, host.git("show", "--name-only", "--format=")), "utf8"),
  );
  host.write("../signature", signature);
  host.write("../signers", `rui ${key}\n`);
  const verify = ["-Y", "verify", "-n", "baton-record-v1", "-I", "rui", "-f", "signers", "-s", "signature"];
  expect(execFileSync("ssh-keygen", verify, { cwd: host.folder, input: payload }).toString()).toMatch(
    /^Good .* ECDSA/,
  );

  const secrets = await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("baton"));
    const [pair] = await done(database.transaction("keys").objectStore("keys").getAll());
    return { cookie: document.cookie, isExtractable: pair.privateKey.extractable };
  });
  expect(secrets).toEqual({ cookie: "", isExtractable: false });

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByText("This invitation has been used")).toBeVisible();
  await other.close();
  const [cookie] = await page.context().cookies();
  for (const token of [link.split("#")[1], cookie.value]) expect(host.log).not.toContain(token);
});
