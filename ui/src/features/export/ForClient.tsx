import "./Export.css";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate, useRouterState } from "@tanstack/react-router";
import { useEffect } from "react";
import {
  type ClientPeriod,
  commands,
  type ExportFormat,
  pathOfProject,
  projectInAddress,
  read,
  saveDownload,
  useRead,
} from "../../backend";
import { Button, Menu, Select } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { oneOf } from "../../components/routing/url";
import { Page, Panel } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { SignedInAs } from "../../entities/sharing/SignedInAs";
import { Preview } from "./Preview";

const PERIODS: { value: ClientPeriod; text: string }[] = [
  { value: "this-week", text: "This week" },
  { value: "last-week", text: "Last week" },
  { value: "everything", text: "Since the start" },
];

/** All that a client sees: their projects, and each one's progress report. */
export function ForClient() {
  return <main className="for-client">{projectInAddress() ? <Report /> : <Projects />}</main>;
}

function Projects() {
  const query = useRead("myProjects");
  const only = query.data?.length === 1 ? query.data[0]?.id : undefined;
  useEffect(() => void (only && location.replace(pathOfProject(only))), [only]);
  return (
    <Page title="Your projects">
      <Loaded query={query}>
        {(projects) => (
          <Panel title="Progress reports">
            {projects.length === 0 && (
              <p className="soft">None of your projects is being shared at the moment.</p>
            )}
            <ul className="plain-list">
              {projects.map(({ id, name }) => (
                <li className="item" key={id}>
                  <a className="plain-link" href={pathOfProject(id)}>
                    {name}
                  </a>
                </li>
              ))}
            </ul>
          </Panel>
        )}
      </Loaded>
      <SignedInAs />
    </Page>
  );
}

function Report() {
  const navigate = useNavigate();
  const typed = useRouterState({
    select: ({ location }) => new URLSearchParams(location.searchStr).get("period"),
  });
  const period =
    oneOf(
      PERIODS.map(({ value }) => value),
      typed,
    ) ?? null;
  const query = useQuery({ ...read("clientReport", period), placeholderData: keepPreviousData });
  const hasOthers = (useRead("myProjects").data?.length ?? 0) > 1 || query.isError;
  const download = (format: ExportFormat) =>
    commands.downloadClientReport(period, format).then(saveDownload, showFailure);
  const actions = (
    <>
      <Select
        label="Period"
        options={[{ value: "usual", text: "The usual period" }, ...PERIODS]}
        value={period ?? "usual"}
        onChange={(chosen) =>
          navigate({ to: ".", search: (chosen === "usual" ? {} : { period: chosen }) as never })
        }
      />
      <Menu
        label="Download as"
        items={[
          { text: "Web page (HTML)", run: () => download("html") },
          { text: "Markdown", run: () => download("md") },
        ]}
      />
      <Button look="main" data-action="save-pdf" onClick={() => download("pdf")}>
        Download PDF
      </Button>
    </>
  );
  return (
    <Page
      above={
        hasOthers && (
          <a className="plain-link" href="/">
            All your projects
          </a>
        )
      }
      title="Progress report"
      actions={query.data && actions}
    >
      <Loaded query={query}>
        {({ summary, logo }) => (
          <Preview report={{ summary, outline: [], left_out: [], contradiction: null }} logo={logo} />
        )}
      </Loaded>
      <SignedInAs />
    </Page>
  );
}
