import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { expectAccessible, look, openProject, statusOf, test } from "./host";

test("a client gets the report, and nothing more", async ({ page, host }) => {
  await host.letIn(page, "Acme", "client");
  await expect(page.getByRole("article").getByText("Help centre move")).toBeVisible();
  await look(page, "client");
  const base = new URL(page.url()).pathname;

  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download PDF" }).click();
  const file = await downloading;
  expect(file.suggestedFilename()).toMatch(/^help-centre-move-progress-report.*\.pdf$/);
  expect(execFileSync("pdftotext", [await file.path(), "-"]).toString()).toContain("420 help articles");

  await page.getByRole("button", { name: /Period/ }).click();
  await page.getByRole("option", { name: "Last week" }).click();
  await page.reload();
  await expect(page.getByRole("button", { name: /Last week/ })).toBeVisible();

  await page.goto(`${host.address}${base.replace(/\/$/, "")}/approvals`);
  await expect(page.getByRole("heading", { name: "Progress report", exact: true })).toBeVisible();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  for (const name of [
    "summary",
    "overview",
    "queue",
    "timeline",
    "source",
    "export_preview",
    "answer",
    "invite",
  ])
    expect(await statusOf(page, name), name).toBe(403);
  expect(await statusOf(page, "client_report")).toBe(200);
});

test("a revoked device is shut out at once", async ({ page, host }) => {
  await host.letIn(page, "Lee", "lead");
  await openProject(page);
  const before = host.git("rev-parse", "HEAD");

  host.baton("device", "revoke", "Lee");
  await expect(page.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
  await expect(page.getByText("help articles")).toHaveCount(0);
  await expectAccessible(page);
  expect(await statusOf(page, "overview")).toBe(401);
  expect(await statusOf(page, "start_item", { target: "SP-010" })).toBe(401);
  expect(host.git("rev-parse", "HEAD")).toBe(before);
  await page.reload();
  await expect(page.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
});

test("signing out revokes the device", async ({ page, host }) => {
  await host.letIn(page, "Lee", "lead");
  await page.getByRole("button", { name: "Sign out…" }).click();
  await page.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(page.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
  expect(host.baton("device", "list").devices).toEqual([]);
});

test("a link to somebody else's project is refused, and leads to one's own", async ({ page, host }) => {
  await host.letIn(page, "Rui", "reviewer");
  await page.goto(new URL("/p/0123456789ab/approvals", page.url()).href);
  await expect(page.getByText("This project is not one of yours")).toBeVisible();
  await expect(page.getByText("You are signed in as Rui, a reviewer.")).toBeVisible();
  await openProject(page);
});

test("an invitation that would replace this browser's access says so first", async ({ page, host }) => {
  await host.letIn(page, "Rui", "reviewer");
  await page.goto(host.baton("device", "invite", "Rui", "--role", "lead").link);
  await expect(page.getByText("This browser is signed in as Rui, a reviewer")).toBeVisible();
});
