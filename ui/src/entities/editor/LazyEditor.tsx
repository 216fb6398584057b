import "./editor.css";

import { lazy, Suspense } from "react";
import { Loading } from "../../components/Loaded";
import type { EditorProps } from "./MarkdownEditor";

const MarkdownEditor = lazy(() => import("./MarkdownEditor"));

/** The editor's code is loaded only when somebody edits. */
export function LazyEditor(props: EditorProps) {
  return (
    <Suspense fallback={<Loading />}>
      <MarkdownEditor {...props} />
    </Suspense>
  );
}
