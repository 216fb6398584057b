import type { GuestRole } from "../../backend";

export const ROLES: { value: GuestRole; text: string; may: string }[] = [
  { value: "client", text: "Client", may: "reads and downloads the progress report, and sees nothing else" },
  {
    value: "reviewer",
    text: "Reviewer",
    may: "reads the work, comments, answers questions, decides on requests and sends work back",
  },
  { value: "lead", text: "Lead", may: "does all that a reviewer does, and also closes, plans and edits" },
];
