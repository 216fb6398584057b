import glossary from "../../../../docs/glossary.md?raw";
import type { Term } from "../../components/Explained";

/** The rows of the manual's table, below its head. */
export const TERMS: Term[] = glossary
  .split("\n")
  .filter((line) => line.startsWith("| "))
  .slice(1)
  .map((row) => {
    const [, word = "", meaning = ""] = row.split("|").map((cell) => cell.trim());
    return { word, meaning };
  });
