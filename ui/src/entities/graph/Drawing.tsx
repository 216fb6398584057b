import "./graph.css";

import { type CSSProperties, Fragment, type ReactNode, useMemo } from "react";
import { arrange, type Linked, NODE } from "./layout";

/** More would take long to lay out, and nobody could follow them. */
export const MOST_DRAWN = 200;

/** Boxes with an arrow from each input. `nodes` has to keep its identity from one render to the next. */
export function Drawing<Node extends Linked>({
  nodes,
  isMarked,
  children,
}: {
  nodes: Node[];
  isMarked?(input: string, node: Node): boolean;
  children(node: Node, style: CSSProperties): ReactNode;
}) {
  const { size, edges, boxes } = useMemo(() => arrange(nodes), [nodes]);
  return (
    <div className="graph">
      <div style={size}>
        <svg className="graph-edges" {...size} aria-hidden="true">
          <marker
            id="arrow"
            viewBox="0 0 6 6"
            refX="6"
            refY="3"
            markerWidth="5"
            markerHeight="5"
            orient="auto"
          >
            <path d="M0 0L6 3L0 6z" />
          </marker>
          {edges.map(({ input, node, path }) => (
            <path
              key={`${input} ${node.path}`}
              d={path}
              markerEnd="url(#arrow)"
              data-changed={isMarked?.(input, node) || undefined}
            />
          ))}
        </svg>
        {boxes.map(({ node, left, top }) => (
          <Fragment key={node.path}>{children(node, { ...NODE, left, top })}</Fragment>
        ))}
      </div>
    </div>
  );
}
