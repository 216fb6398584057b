import type { ExportPart } from "../../backend";
import { ProgressBar } from "../../components/surfaces";
import { ClosedChart } from "../../entities/items/ClosedChart";
import { Blocks } from "../../entities/markdown/Blocks";

export function Part({ part }: { part: ExportPart }) {
  switch (part.kind) {
    case "text":
      return <Blocks blocks={part.blocks} />;
    case "figures":
      return (
        <div className="export-figures">
          {part.figures.map(({ value, label, is_bad }) => (
            <div key={label} data-tone={is_bad ? "bad" : undefined}>
              <strong className={is_bad ? "toned" : undefined}>{value}</strong>
              <small>{label}</small>
            </div>
          ))}
        </div>
      );
    case "bars":
      return (
        <div className="export-bars">
          {part.bars.map(({ label, percent, detail }, index) => (
            <div key={index}>
              <span>{label}</span>
              <ProgressBar percent={percent} />
              <small>{detail}</small>
            </div>
          ))}
        </div>
      );
    case "chart":
      return (
        <div>
          <ClosedChart label={part.caption} chart={part.chart}>
            <small>{part.from}</small>
            <small>{part.to}</small>
          </ClosedChart>
          <small>{part.caption}</small>
        </div>
      );
    case "picture":
      return <img src={part.address} alt={part.name} />;
  }
}
