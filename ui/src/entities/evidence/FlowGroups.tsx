import "./FlowGroups.css";

import { useState } from "react";
import type { FlowGroup, FlowStep } from "../../backend";
import { count, number } from "../../components/format";
import { Link } from "../../components/routing/Link";
import { Tag, type Tone } from "../../components/surfaces";
import { linkToFile } from "../files/links";

/** What went into an artifact and what became of it. Each group unfolds into its items. */
export function FlowGroups({ step }: { step: FlowStep }) {
  const { sources, source_titles, taken_in, listed } = step;
  const groups = [...step.groups].sort((one, other) => Number(other.is_fault) - Number(one.is_fault));
  return (
    <div className="flow" data-flow={step.path}>
      <p className="soft">
        {count(taken_in, "item")} came in from{" "}
        {sources.map((path, index) => (
          <span key={path}>
            {index > 0 && " and "}
            <Link {...linkToFile(path)}>{source_titles[index]}</Link>
          </span>
        ))}
        , and this artifact lists {number(listed)}.
      </p>
      {groups.map((group) => (
        <Group key={keyOf(group)} group={group} most={Math.max(taken_in, listed)} />
      ))}
    </div>
  );
}

function keyOf({ fate, from, to, is_fault }: FlowGroup): string {
  return JSON.stringify([fate, from, to, is_fault]);
}

function Group({ group, most }: { group: FlowGroup; most: number }) {
  const [isOpen, setOpen] = useState(false);
  const { fate, is_fault, items } = group;
  return (
    <details
      data-fate={fate}
      data-tone={toneOf(group)}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <strong>{number(group.count)}</strong> {inWords(group)}{" "}
        {is_fault && (
          <Tag tone="bad" hasIcon>
            Unexplained
          </Tag>
        )}
        <span className="bar" aria-hidden>
          <span style={{ width: `${(100 * group.count) / most}%` }} />
        </span>
      </summary>
      {isOpen && (
        <ul className="plain-list row wrap">
          {items.map(({ id, path, line }, index) => (
            <li key={index}>
              <Link className="plain-link" {...linkToFile(path, line)}>
                {id}
              </Link>
            </li>
          ))}
          {group.count > items.length && (
            <li className="soft">and {number(group.count - items.length)} more</li>
          )}
        </ul>
      )}
    </details>
  );
}

function toneOf({ fate, is_fault }: FlowGroup): Tone {
  if (is_fault) return "bad";
  return fate === "kept" ? "info" : fate === "out-of-scope" ? "plain" : "warn";
}

function inWords({ fate, from, to }: FlowGroup): string {
  switch (fate) {
    case "kept":
      return to ? `carried forward as “${to}”` : "carried forward";
    case "moved":
      return `moved from “${from}” to “${to}”`;
    case "not-as-logged":
      return `labelled “${to}”, though the change list says “${from}”`;
    case "misquoted":
      return `described as previously “${to}”, though the earlier label was “${from}”`;
    case "added":
      return to ? `added as “${to}”` : "added";
    case "dropped":
      return from ? `dropped from “${from}”` : "dropped";
    case "out-of-scope":
      return from ? `labelled “${from}”, outside this artifact’s scope` : "outside this artifact’s scope";
  }
}
