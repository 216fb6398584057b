import { useRead } from "../../backend";
import { Loaded } from "../../components/Loaded";
import { Blocks } from "./Blocks";
import { RenderingContext } from "./context";

/** A Markdown file's text, without its title and header. */
export function Prose({ path }: { path: string }) {
  return (
    <Loaded query={useRead("document", path)}>
      {({ body }) =>
        body.kind === "markdown" && (
          <div className="prose">
            <RenderingContext value={{ path }}>
              <Blocks blocks={body.segments.flatMap((segment) => segment.blocks)} />
            </RenderingContext>
          </div>
        )
      }
    </Loaded>
  );
}
