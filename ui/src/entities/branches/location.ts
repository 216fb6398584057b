import type { WorkLocation } from "../../backend";

/** Such as "on the branch task-7". */
export function inWords({ branch, name }: WorkLocation): string {
  return branch ? `on the branch ${branch}` : `in the working folder ${name}`;
}

/** What saving something there means. */
export function whereItGoes(location: WorkLocation): string {
  return location.is_fetched
    ? `This will be sent to ${location.name}.`
    : `This will be saved ${inWords(location)}.`;
}
