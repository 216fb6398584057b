import { expect } from "@playwright/test";
import { look, openProject, test } from "./host";

/** Each address, with some words that only that screen has. */
const SCREENS = {
  overview: ["", "Needs you"],
  board: ["board", "Review the shipping articles"],
  list: ["board?view=list", "Save as CSV"],
  card: ["items/SP-007", "Review the shipping articles"],
  evidence: ["files/artifacts/SP-008/A-01-review.md", "unaccounted for"],
  question: ["files/workspace/blockers/domain/translated-articles.md", "Answer…"],
  plans: ["plans", "PLAN-v2"],
  approvals: ["approvals", "Mail the writers"],
  audit: ["approvals/audit", "Mail the writers"],
  people: ["approvals/people", "Maya Okafor"],
  inbox: ["inbox", "sprint-executor"],
  sprints: ["sprints", "Search for the new help centre"],
  memory: ["memory", "Memory"],
  timeline: ["timeline", "Timeline"],
  findings: ["findings", "unaccounted for"],
  export: ["export", "420 help articles"],
  sync: ["sync", "only on the computer that shares it"],
  settings: ["settings", "You are signed in as Rui"],
};

test("every screen opens from its address, and asks for nothing that a reviewer may not have", async ({
  page,
  host,
}) => {
  await host.letIn(page, "Rui", "reviewer");
  const base = await openProject(page);
  const refused = [];
  page.on("response", (response) => [401, 403].includes(response.status()) && refused.push(response.url()));
  for (const [name, [address, words]] of Object.entries(SCREENS)) {
    await page.goto(`${host.address}${base}/${address}`);
    await expect(page.getByRole("main").getByText(words).filter({ visible: true }).first()).toBeVisible();
    await look(page, name);
    await expect(
      page.locator("[data-action=close], [data-action=edit-text], [data-action=new-stage-plan]"),
    ).toHaveCount(0);
  }
  expect(refused).toEqual([]);
});

test("a phone goes from a list to what is chosen and back, and reaches every screen", async ({
  page,
  host,
  isMobile,
}) => {
  test.skip(!isMobile, "A wide window shows both at once.");
  await host.letIn(page, "Lee", "lead");
  await openProject(page);
  await page.getByRole("link", { name: /^Approvals/ }).click();
  const [entry, approve] = [
    page.locator("[data-request=proposal]"),
    page.getByRole("button", { name: /^Approve/ }),
  ];
  await entry.click();
  await expect(approve).toBeInViewport();
  await expect(entry).toBeHidden();
  await page.goBack();
  await entry.click();
  await page.getByRole("button", { name: "Show the list" }).click();
  await expect(approve).toBeHidden();

  await page.getByRole("button", { name: /^More/ }).click();
  await look(page, "more");
  await page.getByRole("link", { name: "Timeline" }).click();
  await expect(page.getByRole("heading", { name: "Timeline" })).toBeVisible();
});

test("the editor and a diagram work under the content security policy", async ({ page, host }) => {
  host.write("artifacts/SP-008/A-02-flow.md", "# The flow\n\n```mermaid\ngraph TD\n  Read --> Decide\n```\n");
  await host.letIn(page, "Lee", "lead");
  const base = await openProject(page);
  await page.goto(`${host.address}${base}/files/artifacts/SP-008/A-02-flow.md`);
  await expect(page.locator("main img[src^='data:image/svg']")).toBeVisible();
  await page.getByRole("button", { name: "Edit text" }).click();
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(" today");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect.poll(() => host.git("show", "HEAD")).toContain("+# The flow today");
});
