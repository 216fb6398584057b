import type { Block, MarkdownRole, Run } from "../../backend";

/** What GitHub would make of a block, which its first run tells. */
export function roleOf({ content }: Block): MarkdownRole | undefined {
  const own = content.kind === "quote" ? content.blocks[0]?.content : content;
  const first = own?.kind === "paragraph" || own?.kind === "code" ? own.text[0] : undefined;
  return first?.link?.kind === "role" && first.text === "" ? first.link.target : undefined;
}

export function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join("");
}

/** The source of each Mermaid diagram, however deep it lies. */
export function diagramsIn(blocks: Block[]): string[] {
  return blocks.flatMap((block) => {
    const { content } = block;
    if (content.kind === "quote") return diagramsIn(content.blocks);
    if (content.kind === "list") return content.items.flatMap((item) => diagramsIn(item.blocks));
    const role = roleOf(block);
    const isDiagram = role?.name === "language" && role.language === "mermaid";
    return content.kind === "code" && isDiagram ? [textOf(content.text)] : [];
  });
}
