import "./Help.css";

import { useState } from "react";
import { Button, FilterField } from "../../components/controls";
import { Page, Panel } from "../../components/surfaces";
import { startTour } from "../../entities/tour/tour";
import { TERMS } from "./terms";

export function Help() {
  const [typed, setTyped] = useState("");
  const shown = TERMS.filter(({ word, meaning }) =>
    `${word} ${meaning}`.toLowerCase().includes(typed.trim().toLowerCase()),
  );
  const actions = (
    <>
      <FilterField label="Find a word" value={typed} onChange={setTyped} />
      <Button data-action="tour" onClick={startTour}>
        Take the tour
      </Button>
    </>
  );
  return (
    <Page title="Help" actions={actions}>
      <div className="readable">
        <Panel title="Glossary">
          <dl>
            {shown.map(({ word, meaning }) => (
              <div key={word} className="item glossary-entry">
                <dt>{word}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          {shown.length === 0 && <p className="soft">The glossary does not have that word.</p>}
        </Panel>
      </div>
    </Page>
  );
}
