import { client, commands, isInBrowser } from "../../backend";
import { restartHistory } from "../../components/routing/history";
import { clearToasts, showToast } from "../../components/Toast";
import { startTourIfNew } from "../../entities/tour/tour";

export async function chooseFolder(): Promise<void> {
  if (await commands.chooseFolder()) await resetPage();
}

/** `screen` is the URL to begin at. */
export async function openFolder(folder: string, screen?: string): Promise<void> {
  await commands.openFolder(folder);
  await resetPage(screen);
}

export async function openSample(): Promise<void> {
  await commands.openSample();
  await resetPage();
  startTourIfNew();
}

export async function cloneProject(address: string, folder: string, isAutomatic: boolean): Promise<void> {
  const remarks = await commands.cloneProject(address, folder, isAutomatic);
  await resetPage();
  if (remarks.length > 0)
    showToast({ tone: "warn", title: "The project has been copied to this computer", details: remarks });
}

export async function leaveProject(): Promise<void> {
  if (isInBrowser) return location.assign("/");
  await commands.leaveProject();
  await resetPage();
}

/** Nothing of one project may show, or be undone, in the next. */
async function resetPage(screen?: string): Promise<void> {
  clearToasts();
  restartHistory(screen);
  await client.resetQueries();
}
