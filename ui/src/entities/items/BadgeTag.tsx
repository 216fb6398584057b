import type { Badge } from "../../backend";
import { duration } from "../../components/format";
import { Tag } from "../../components/surfaces";
import { useMinutesUntil } from "../project/clock";

export function BadgeTag({ badge: { tone, text, detail, until } }: { badge: Badge }) {
  const title = detail ?? undefined;
  if (until) return <TimeLeft due={until} title={title} />;
  return (
    <Tag tone={tone} hasIcon={tone === "ok" || tone === "bad"} title={title}>
      {text}
    </Tag>
  );
}

function TimeLeft({ due, title }: { due: string; title?: string }) {
  const minutes = useMinutesUntil(due);
  return (
    <Tag tone={minutes < 0 ? "warn" : "plain"} hasIcon={minutes < 0} title={title}>
      {duration(Math.abs(minutes))} {minutes < 0 ? "over" : "left"}
    </Tag>
  );
}
