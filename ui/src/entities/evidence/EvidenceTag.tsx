import { useRead } from "../../backend";
import { Tag, ToneIcon } from "../../components/surfaces";

/** How a file's evidence stands, in the words of its card. */
export function EvidenceTag({ path }: { path: string }) {
  const badge = useRead("evidenceBadge", path).data;
  return (
    badge && (
      <Tag tone={badge.tone} hasIcon title={badge.detail ?? undefined}>
        {badge.text}
      </Tag>
    )
  );
}

/** The same as an icon alone. */
export function EvidenceMark({ path }: { path: string }) {
  const badge = useRead("evidenceBadge", path).data;
  return (
    badge && (
      <span className="row" role="img" aria-label={badge.text} title={badge.text}>
        <ToneIcon tone={badge.tone} size={14} />
      </span>
    )
  );
}
