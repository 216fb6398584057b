import "./code.css";

import { ChevronDown, ChevronRight } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import {
  type ChangedFile,
  type CodeLine,
  type CodeSummary,
  commands,
  type ItemKey,
  type ReviewThread,
  useRead,
} from "../../backend";
import { Checkbox } from "../../components/controls";
import { count, number } from "../../components/format";
import { Loaded } from "../../components/Loaded";
import { useGradually } from "../../components/lists";
import { Notice, Tag } from "../../components/surfaces";
import { showFailure } from "../../components/Toast";
import { FormDialog } from "../writing/FormDialog";
import { useWriting } from "../writing/Writing";
import { Lines } from "./Lines";
import { placeOf, textOf } from "./rows";
import { Thread } from "./Thread";

/** A file with more changed lines than this is folded at first. */
const MANY_LINES = 600;

/** With it, files can be commented on and ticked. */
interface Review {
  item: ItemKey;
  threads: ReviewThread[];
}

interface Props {
  files: ChangedFile[];
  isSideBySide?: boolean;
  review?: Review;
}

export function Summary({ summary: { sentences, warning } }: { summary: CodeSummary }) {
  return (
    <div className="stack tight" data-code-summary>
      {sentences.length > 0 && <p>{sentences.join(" ")}</p>}
      {warning && <Notice tone="warn" title={warning} />}
    </div>
  );
}

export function Files({ files, ...rest }: Props) {
  return useGradually(files, 60).map((file) => <File key={file.version} file={file} {...rest} />);
}

function File({ file, ...rest }: { file: ChangedFile } & Omit<Props, "files">) {
  const { path, renamed_from, added, removed, is_seen, is_generated } = file;
  const threads = rest.review?.threads.filter((thread) => thread.is_on_code && thread.path === path) ?? [];
  const isFoldedAtFirst = is_seen || is_generated || file.is_deleted || added + removed > MANY_LINES;
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? !isFoldedAtFirst;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const open = threads.filter(({ resolved_by }) => !resolved_by).length;
  return (
    <section className="code-file" data-file={path} aria-label={path}>
      <header className="row wrap">
        <button type="button" className="grow row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Chevron size={14} className="soft" />
          <span className="grow">{renamed_from ? `${renamed_from} → ${path}` : path}</span>
        </button>
        {open > 0 && <Tag tone="info">{count(open, "open comment")}</Tag>}
        {file.is_added && <Tag>New</Tag>}
        {file.is_deleted && <Tag tone="bad">Deleted</Tag>}
        {is_generated && <Tag>Generated</Tag>}
        {file.has_others_changes && (
          <Tag
            tone="warn"
            title="An unrelated commit also changed this file, and that change is shown here too."
          >
            Includes other changes
          </Tag>
        )}
        {file.is_text && (
          <small className="nowrap">
            {number(added)} added, {number(removed)} removed
          </small>
        )}
        {rest.review && (
          <Checkbox
            data-action="seen"
            checked={is_seen}
            onChange={({ target }) => {
              setOpen(undefined);
              commands.setFileSeen(file.version, target.checked).catch(showFailure);
            }}
          >
            Seen
          </Checkbox>
        )}
      </header>
      {isOpen && (
        <WhenNear lines={Math.min(added + removed + 6, MANY_LINES)}>
          <Diff file={file} threads={threads} {...rest} />
        </WhenNear>
      )}
    </section>
  );
}

/** Of hundreds of files, only those near the screen are read and drawn. */
function WhenNear({ lines, children }: { lines: number; children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const options = { root: ref.current?.closest(".page"), rootMargin: "1000px" };
    const observer = new IntersectionObserver(
      (entries) => entries.some((one) => one.isIntersecting) && setNear(true),
      options,
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={ref}
      className="code-room"
      data-is-waiting={!isNear || undefined}
      style={{ "--lines": lines } as CSSProperties}
    >
      {isNear && children}
    </div>
  );
}

function Diff({
  file,
  threads,
  isSideBySide = false,
  review,
}: { file: ChangedFile; threads: ReviewThread[] } & Omit<Props, "files">) {
  const { openDialog } = useWriting();
  const [isWhole, setWhole] = useState(false);
  const { path, before, after, is_uncommitted } = file;
  return (
    <Loaded
      query={useRead("codeDiff", review?.item ?? null, { path, before, after, is_uncommitted }, isWhole)}
    >
      {({ lines, picture_before, picture_after, remark }) => {
        const places = threads.map((thread) => placeOf(thread, lines));
        const at = (place: number | undefined) =>
          review &&
          threads.map(
            (thread, index) =>
              places[index] === place && (
                <Thread key={thread.id} item={review.item} thread={thread} showsPlace={place === undefined} />
              ),
          );
        const comment =
          review &&
          ((line?: CodeLine) => openDialog(<CommentDialog item={review.item} path={path} line={line} />));
        return (
          <>
            {at(undefined)}
            {(picture_before || picture_after) && (
              <div className="row wrap code-pictures">
                <Picture title="Before" path={path} address={picture_before} />
                <Picture title="After" path={path} address={picture_after} />
              </div>
            )}
            <Lines
              {...{ path, lines, isSideBySide }}
              version={`${before}${file.version}`}
              onComment={comment}
              below={threads.length > 0 ? at : undefined}
            />
            <footer className="row wrap">
              {remark && <small className="grow">{remark}</small>}
              {lines.some(({ kind }) => kind === "remark") && (
                <button type="button" className="text-button" onClick={() => setWhole(true)}>
                  Show the whole file
                </button>
              )}
              {comment && (
                <button type="button" className="text-button" onClick={() => comment()}>
                  Comment on the file…
                </button>
              )}
            </footer>
          </>
        );
      }}
    </Loaded>
  );
}

function Picture({ title, path, address }: { title: string; path: string; address: string | null }) {
  return (
    address && (
      <figure>
        <figcaption className="soft">{title}</figcaption>
        <img src={address} alt={`${path}: ${title.toLowerCase()}`} />
      </figure>
    )
  );
}

function CommentDialog({ item, path, line }: { item: ItemKey; path: string; line?: CodeLine }) {
  const [number, quote] = [line?.new ?? line?.old ?? null, line ? textOf(line) : null];
  return (
    <FormDialog
      above="Comment on"
      title={number ? `${path}, line ${number}` : path}
      draft={`code-comment:${item}:${path}:${number}`}
      fields={[{ name: "text", label: "Your comment", rows: 3, isRequired: true }]}
      verb="Add comment"
      write={async ({ text }) =>
        void (await commands.commentOnCode(item, { path, line: number, quote, text }))
      }
    >
      {quote && <pre className="code-quote">{quote}</pre>}
      <p className="soft">The agent gets all open comments together when you send the work back.</p>
    </FormDialog>
  );
}
