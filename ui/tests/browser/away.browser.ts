import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { confirm, look, openProject, test } from "./host";

const QUESTION = "Answer: Do the translated articles move too?";

test("a lead answers, reads the evidence, sends back, closes and exports", async ({
  page,
  host,
  isMobile,
}) => {
  await host.letIn(page, "Lee", "lead");
  const base = await openProject(page);
  await page.getByRole("button", { name: QUESTION }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("Yes, <all> of them & soon.");
  await look(page, "answer");
  await confirm(page, "Send the answer");
  expect(host.baton("blocker", "list").blockers.map(({ answer }) => answer)).toContain(
    "Yes, <all> of them & soon.",
  );
  expect(host.git("log", "-1", "--format=%an")).toBe("Lee");

  await page.getByRole("link", { name: "Board" }).click();
  await expect(page.locator("[data-column]")).toHaveCount(isMobile ? 1 : 6);
  await page.getByRole("button", { name: "Actions for SP-007" }).click();
  await page.getByRole("menuitem", { name: "Close…" }).click();
  await expect(page.getByRole("dialog").getByText("Review the shipping articles").first()).toBeVisible();
  await look(page, "close");
  await confirm(page, "Close stage-plan");
  expect(host.baton("item", "show", "SP-007").column).toBe("done");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("The change was undone")).toBeVisible();
  await page.getByRole("button", { name: "Dismiss" }).click();

  await page.getByRole("button", { name: "Actions for SP-007" }).click();
  await page.getByRole("menuitem", { name: "Send back…" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("Check the customs pages again.");
  await confirm(page, "Send back");
  if (isMobile) await page.getByRole("button", { name: /In progress/ }).click();
  await page.reload();
  await expect(page.locator("[data-column=in-progress] [data-sp=SP-007]")).toBeVisible();

  await page.goto(`${host.address}${base}/export`);
  await page.getByRole("button", { name: "Save as" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Markdown…" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain("420 help articles");
});

test("after a lost connection the page says so, keeps what was typed, and catches up", async ({
  page,
  host,
}) => {
  await host.letIn(page, "Lee", "lead");
  await openProject(page);
  await page.getByRole("button", { name: QUESTION }).click();
  const field = page.getByRole("dialog").getByRole("textbox");
  await field.fill("Typed in a tunnel");
  const answer = page.getByRole("dialog").getByRole("button", { name: "Send the answer" });
  await expect(answer).toBeEnabled();

  await host.kill();
  await expect(page.getByText("The connection to Baton is lost")).toBeVisible();
  await answer.click();
  await expect(page.getByText("so nothing was sent")).toBeVisible();
  await look(page, "offline");
  host.baton("--as", "agent", "blocker", "raise", "--title", "Asked meanwhile?");

  await host.serve();
  await expect(page.getByText("The connection to Baton is lost")).toHaveCount(0);
  await expect(page.getByText("Asked meanwhile?").first()).toBeAttached();
  await expect(field).toHaveValue("Typed in a tunnel");
  await confirm(page, "Send the answer");
  expect(host.baton("blocker", "list").blockers.map(({ answer }) => answer)).toContain("Typed in a tunnel");
});

test("a write whose answer was lost is not done twice, even across a restart and a reload", async ({
  page,
  host,
}) => {
  await host.letIn(page, "Lee", "lead");
  await openProject(page);
  const ask = async () => {
    await page.getByRole("button", { name: "Actions" }).click();
    await page.getByRole("menuitem", { name: "Ask a question…" }).click();
    return page.getByRole("dialog").getByRole("textbox").first();
  };
  await (await ask()).fill("Only once?");
  await page.route("**/api/call/raise", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.getByRole("dialog").locator("[data-action=confirm]").click();
  await expect(page.getByText("cannot tell whether your change was saved")).toBeVisible();

  await page.unrouteAll({ behavior: "wait" });
  await host.kill();
  await host.serve();
  await page.reload();
  await expect(await ask()).toHaveValue("Only once?");
  await page.getByRole("dialog").locator("[data-action=confirm]").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(host.baton("blocker", "list").blockers.filter(({ title }) => title === "Only once?")).toHaveLength(
    1,
  );
});
