import { graphlib, layout } from "@dagrejs/dagre";

export const NODE = { width: 196, height: 56 };

export interface Linked {
  path: string;
  inputs: string[];
}

/** Places each node below its inputs. Positions are of the top left corner. */
export function arrange<Node extends Linked>(nodes: Node[]) {
  const graph = new graphlib.Graph().setGraph({ nodesep: 20, ranksep: 34, marginx: 4, marginy: 4 });
  // Positions stand in for paths, which could be anything, such as "constructor".
  const ids = new Map(nodes.map(({ path }, index) => [path, String(index)]));
  const idOf = (path: string) => ids.get(path) ?? "";
  for (const { path } of nodes) graph.setNode(idOf(path), { ...NODE });
  const links = nodes.flatMap((node) =>
    node.inputs.filter((input) => ids.has(input)).map((input) => ({ input, node })),
  );
  for (const { input, node } of links) graph.setEdge(idOf(input), idOf(node.path), {});
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    size: { width, height },
    boxes: nodes.map((node) => {
      const { x = 0, y = 0 } = graph.node(idOf(node.path));
      return { node, left: x - NODE.width / 2, top: y - NODE.height / 2 };
    }),
    edges: links.map((link) => {
      const points: { x: number; y: number }[] =
        graph.edge(idOf(link.input), idOf(link.node.path)).points ?? [];
      return { ...link, path: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` };
    }),
  };
}
