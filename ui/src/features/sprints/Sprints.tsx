import "./Sprints.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Flag } from "lucide-react";
import { useState } from "react";
import { read, type SprintShelf, useRead } from "../../backend";
import { Button, Segmented } from "../../components/controls";
import { number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { Empty, Page } from "../../components/surfaces";
import { NewSprintDialog } from "../../entities/sprints/NewSprintDialog";
import { SprintCard } from "../../entities/sprints/SprintCard";
import { useWriting } from "../../entities/writing/Writing";

const AT_A_TIME = 60;
const NONE = { offset: 0, limit: 0 };

export function Sprints({ shelf: chosen }: { shelf?: SprintShelf }) {
  const navigate = useNavigate();
  const { openDialog } = useWriting();
  const [limit, setLimit] = useState(AT_A_TIME);
  const totals = {
    open: useRead("sprints", "open", NONE).data?.[1],
    completed: useRead("sprints", "completed", NONE).data?.[1],
    archived: useRead("sprints", "archived", NONE).data?.[1],
  };
  const shelf = chosen ?? (totals.open === 0 && totals.completed ? "completed" : "open");
  const query = useQuery({
    ...read("sprints", shelf, { offset: 0, limit }),
    placeholderData: keepPreviousData,
  });
  const option = (value: SprintShelf, name: string) => ({
    value,
    text: `${name} · ${number(totals[value] ?? 0)}`,
  });
  const actions = (
    <>
      <Segmented
        label="Show"
        options={[option("open", "Open"), option("completed", "Completed"), option("archived", "Archived")]}
        value={shelf}
        onChange={(next) => navigate({ to: "/sprints", search: { shelf: next } })}
      />
      <Button
        needs="newSprint"
        look="main"
        data-action="new-sprint"
        onClick={() => openDialog(<NewSprintDialog />)}
      >
        New sprint…
      </Button>
    </>
  );
  return (
    <Page title="Sprints" actions={actions}>
      <Loaded query={query}>
        {([rows, total]) =>
          total === 0 ? (
            <Empty icon={Flag} title={`No ${shelf} sprints`}>
              A sprint is a list of milestones that an agent works through, over as many sessions as it takes.
            </Empty>
          ) : (
            <>
              <div className="sprint-grid">
                {rows.map((row) => (
                  <div className="panel" key={row.path}>
                    <SprintCard row={row} />
                  </div>
                ))}
              </div>
              {total > rows.length && <Button onClick={() => setLimit(limit + AT_A_TIME)}>Show more</Button>}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
