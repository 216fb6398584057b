/** Where a project's screens begin in a browser. */
export function pathOfProject(id: string): string {
  return `/p/${id}`;
}

/** The ID of the project in the address bar. Going to another project loads the page again. */
export function projectInAddress(): string | undefined {
  return /^\/p\/([\w-]+)/.exec(location.pathname)?.[1];
}
