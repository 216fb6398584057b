import { useNavigate } from "@tanstack/react-router";
import { useEffect } from "react";
import { Button } from "../components/controls";
import { useProject } from "../entities/project/context";
import { goToStep, useTourStep } from "../entities/tour/tour";
import { ENTRIES } from "./screens";

/** A step for each screen that has something to say, and that the project uses. */
export function Tour() {
  const project = useProject();
  const navigate = useNavigate();
  const at = useTourStep();
  const steps = ENTRIES.filter(({ tour, isShown }) => tour && (isShown?.(project) ?? true));
  const step = at === null ? undefined : steps[at];
  const to = step?.route.to;
  useEffect(() => void (to && navigate({ to })), [to, navigate]);
  if (at === null || !step) return null;
  const isLast = at === steps.length - 1;
  return (
    <section className="tour row wrap" aria-label="Tour">
      <div className="grow roomy" role="status">
        <strong>{step.name}</strong>{" "}
        <small>
          Step {at + 1} of {steps.length}
        </small>
        <p>{step.tour}</p>
      </div>
      {!isLast && (
        <Button data-action="skip-tour" onClick={() => goToStep(null)}>
          Skip the tour
        </Button>
      )}
      <Button isRepeatable disabled={at === 0} onClick={() => goToStep(at - 1)}>
        Back
      </Button>
      <Button
        isRepeatable
        look="main"
        data-action="next-step"
        onClick={() => goToStep(isLast ? null : at + 1)}
      >
        {isLast ? "Finish" : "Next"}
      </Button>
    </section>
  );
}
