import { useMutation } from "@tanstack/react-query";
import {
  catchUp,
  commands,
  type DrawnDiagram,
  type ExportFormat,
  type ExportRequest,
  type ExportSummary,
  isInBrowser,
  saveDownload,
} from "../../backend";
import { Button, Menu } from "../../components/controls";
import { asPng, fitted } from "../../components/pictures";
import { showFailure, showToast } from "../../components/Toast";
import { draw } from "../../entities/markdown/diagrams/drawing";
import { diagramsIn } from "../../entities/markdown/role";
import type { Choices } from "./clients";

/** There is no `summary` until the preview has loaded. */
export function Actions({
  request,
  choices,
  summary,
}: {
  request: ExportRequest;
  choices: Choices;
  summary?: ExportSummary;
}) {
  const { mutate, isPending } = useMutation({
    mutationFn: async (format: ExportFormat | "copy") => {
      const order = { request, choices, diagrams: summary ? await drawDiagrams(summary) : [] };
      if (format === "copy")
        return showResult(
          "The report is copied. Paste it into an email or a document.",
          await commands.copyExport(order),
        );
      if (isInBrowser) {
        const file = await commands.downloadExport(order, format);
        saveDownload(file);
        return showResult(`Downloaded as ${file.name}`, file.notices);
      }
      const saved = await commands.saveExport(order, format);
      if (saved) showResult(`Saved as ${saved.path}`, saved.notices);
    },
    onError: showFailure,
    onSuccess: () => void catchUp(),
  });
  const disabled = !summary || isPending;
  const others = [
    { text: "Web page (HTML)…", run: () => mutate("html") },
    { text: "Markdown…", run: () => mutate("md") },
  ];
  return (
    <>
      <span className="soft" role="status">
        {isPending && "Exporting…"}
      </span>
      <Button needs="copyExport" data-action="copy" disabled={disabled} onClick={() => mutate("copy")}>
        Copy
      </Button>
      <Menu label="Save as" items={others} isDisabled={disabled} />
      <Button look="main" data-action="save-pdf" disabled={disabled} onClick={() => mutate("pdf")}>
        Save PDF…
      </Button>
    </>
  );
}

function showResult(title: string, notices: string[]): void {
  showToast({ tone: notices.length > 0 ? "warn" : "ok", title, details: notices });
}

/** As pictures, which look the same in a PDF, a page and an email. */
function drawDiagrams({ sections }: ExportSummary): Promise<DrawnDiagram[]> {
  const parts = sections.flatMap(({ parts }) => parts);
  const sources = new Set(parts.flatMap((part) => (part.kind === "text" ? diagramsIn(part.blocks) : [])));
  const drawOne = async (source: string): Promise<DrawnDiagram> => {
    const drawing = await draw({ source, isDark: false });
    if ("fault" in drawing) return { source, picture: null, fault: `It cannot be drawn. ${drawing.fault}` };
    const size = fitted(
      { width: 2 * drawing.width, height: 2 * drawing.height },
      { width: 4000, height: 4000 },
    );
    return {
      source,
      picture: await asPng(drawing.address, () => size).catch(() => null),
      fault: "It cannot be drawn.",
    };
  };
  return Promise.all([...sources].map(drawOne));
}
