import { useNavigate } from "@tanstack/react-router";
import { GitCompareArrows } from "lucide-react";
import { useRead } from "../../backend";
import { IconButton } from "../../components/controls";

/** Leads to Plans, if that lists this file. */
export function CompareButton({ path }: { path: string }) {
  const navigate = useNavigate();
  if (!useRead("specCount", path).data) return null;
  return (
    <IconButton
      icon={GitCompareArrows}
      label="Compare versions"
      data-action="compare"
      onClick={() => navigate({ to: "/plans/specs", search: { path } })}
    />
  );
}
