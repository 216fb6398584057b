// The computer that shares: the sample project, the real `baton` command and the real server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

const BATON = resolve(
  import.meta.dirname,
  "../../..",
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/baton",
);

class Host {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "baton-")));
  root = join(this.folder, "help-centre");
  env = { PATH: process.env.PATH, HOME: this.folder, TZ: "UTC", GIT_CONFIG_NOSYSTEM: "1" };
  address = "";
  log = "";
  children = [];

  constructor() {
    execFileSync(BATON, ["sample", this.root], { env: this.env });
  }

  /** The key of the sample's approver, who is the owner here. */
  get key() {
    const keys = join(this.folder, ".config/baton/keys");
    return join(keys, readdirSync(keys)[0]);
  }

  baton(...args) {
    return JSON.parse(execFileSync(BATON, ["--json", ...args], { cwd: this.root, env: this.env }).toString());
  }

  start(...args) {
    const child = spawn(BATON, ["--json", ...args], {
      cwd: this.root,
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.children.push(child);
    return child;
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.root, env: this.env }).toString().trim();
  }

  write(path, text) {
    writeFileSync(resolve(this.root, path), text);
  }

  /** After the first time it takes the same port. */
  async serve() {
    this.server = this.start("serve", "--listen", this.address ? new URL(this.address).port : "0");
    this.server.stderr.on("data", (text) => {
      this.log += text;
    });
    const [line] = await once(this.server.stdout, "data");
    this.address = JSON.parse(line).address;
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  /** Invites somebody, and has them join in this page. */
  async letIn(page, name, role, ...flags) {
    const { link } = this.baton("device", "invite", name, "--role", role, ...flags);
    await page.goto(link);
    await expect(page.getByRole("heading", { name: `Welcome, ${name}` })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Open Baton on this device" }).click();
    await page.waitForURL((url) => url.pathname !== "/join");
    return link;
  }

  async end() {
    const running = this.children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const test = base.extend({
  host: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    const host = new Host();
    await host.serve();
    await use(host);
    await host.end();
    expect(faults).toEqual([]);
  },
});

/** It also fails if anything but a list of filters, a table or code has to be scrolled sideways. */
export async function expectAccessible(page) {
  await expect(page.locator(".loading")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
      page.url(),
    )
    .toEqual([]);
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, body, .page, .welcome, .dialog-body, .detail-body")]
      .filter((one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 1)
      .map((one) => one.className || one.tagName),
  );
  expect.soft(tooWide, page.url()).toEqual([]);
}

/** With `BROWSER_SCREENSHOTS` naming a folder, it keeps a picture in each theme. */
export async function look(page, name) {
  await expectAccessible(page);
  const folder = process.env.BROWSER_SCREENSHOTS;
  for (const colorScheme of folder ? ["dark", "light"] : []) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await page.screenshot({ path: join(folder, `${name}-${test.info().project.name}-${colorScheme}.png`) });
  }
}

export async function openProject(page) {
  await page
    .getByRole("button", { name: /^Help centre move/ })
    .first()
    .click();
  await expect(page.getByRole("heading", { name: "Needs you" })).toBeVisible();
  await page.waitForURL(/\/p\//);
  return new URL(page.url()).pathname.replace(/\/$/, "");
}

export async function confirm(page, verb) {
  await page.getByRole("dialog").getByRole("button", { name: verb, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

/** Calls an operation as the page would, and gives the status. */
export function statusOf(page, name, input = {}) {
  const call = async ([name, input]) => {
    const project = location.pathname.split("/")[2];
    const headers = { "Baton-Request": crypto.randomUUID(), ...(project && { "Baton-Project": project }) };
    return (await fetch(`/api/call/${name}`, { method: "POST", headers, body: JSON.stringify(input) }))
      .status;
  };
  return page.evaluate(call, [name, input]);
}
