import mermaid from "mermaid";
import type { Answer, Question } from "./drawing";

self.onmessage = async ({ data: { source, isDark } }: MessageEvent<Question>) => {
  mermaid.initialize({ securityLevel: "strict", theme: isDark ? "dark" : "neutral" });
  const answer: Answer = await mermaid.render("diagram", source).then(
    ({ svg, width, height }) => ({ svg, width, height }),
    (thrown: Error & { code?: string }) => ({
      fault:
        thrown.code === "UNSUPPORTED_DIAGRAM"
          ? "Its first line does not name a kind of diagram."
          : (thrown.message.split("\n")[0] ?? ""),
    }),
  );
  self.postMessage(answer);
};
