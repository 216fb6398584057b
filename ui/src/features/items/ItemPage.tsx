import "./ItemPage.css";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { type ItemDetails, read, useRead } from "../../backend";
import { Segmented, Select } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Notice, Panel } from "../../components/surfaces";
import { CommentButton, Comments } from "../../entities/documents/Comments";
import { DocumentView, RevealButton, ShowAs } from "../../entities/documents/DocumentView";
import { useDocumentSearch } from "../../entities/documents/search";
import { Editing, EditTextButton } from "../../entities/editor/Editing";
import { linkToItem } from "../../entities/files/links";
import { CardPage } from "../../entities/items/CardPage";
import { CardTitle } from "../../entities/items/CardTitle";
import { Holdups } from "../../entities/items/Holdups";
import { Order } from "../../entities/items/Order";
import { PersonChecks, titleOfChecks } from "../../entities/items/PersonChecks";
import { Blocks } from "../../entities/markdown/Blocks";
import { RenderingContext } from "../../entities/markdown/context";
import { useConvention } from "../../entities/project/conventions";
import { isBeingJudged, isClosed } from "../../entities/project/items";
import { TestsPanel } from "../../entities/tests/TestsPanel";
import { CompareButton } from "./CompareButton";
import { Deltas } from "./Deltas";
import { Approvals, Facts, History, Judgement, Relatives } from "./panels";
import { Trace } from "./Trace";
import { useTicking } from "./ticking";

/** `document` is the path of the one to show. */
export function ItemPage({ target, document }: { target: string; document?: string }) {
  return (
    <Loaded query={useRead("item", target)}>
      {(item) => <Shown item={item} target={target} tab={tabToShow(item, document)} />}
    </Loaded>
  );
}

/** The tabs that show no file. No path begins with a slash. */
const [DELTAS, TRACE, ORDER] = ["/deltas", "/requirements", "/order"];

function tabToShow({ file, documents, fault, deltas }: ItemDetails, asked?: string): string {
  if (asked === DELTAS && deltas.length === 0) return documents[0]?.path ?? file;
  return asked ?? (fault ? file : deltas.length > 0 ? DELTAS : documents[0]?.path) ?? file;
}

function Shown({ item, target, tab }: { item: ItemDetails; target: string; tab: string }) {
  // The item's own text stands for its part of a shared file.
  const isOwnText = item.text && !item.fault && tab === (item.documents[0]?.path ?? item.file);
  const path = isOwnText || tab.startsWith("/") ? undefined : tab;
  const showsChecks =
    tab === item.documents[0]?.path || item.person_checks.some(({ document }) => document === tab);
  const trace = useRead("itemTrace", target).data ?? [];
  const order = useRead("taskOrder", target).data ?? [];
  const views = [
    ...(trace.length > 0 ? [{ value: TRACE, text: "Coverage" }] : []),
    ...(order.length > 0 ? [{ value: ORDER, text: "Order" }] : []),
  ];
  const about = useConvention(item);
  const ofPath = read("document", path ?? "");
  const query = useQuery({
    ...ofPath,
    queryFn: path ? ofPath.queryFn : skipToken,
    placeholderData: keepPreviousData,
  });
  const view = path ? query.data : undefined;
  const ticking = useTicking(target, item, view?.path);
  const { fault } = item;
  const { tab: shownAs, setTab: showAs } = useDocumentSearch();
  return (
    <CardPage
      card={item}
      shown="details"
      title={<CardTitle card={item} />}
      actions={
        <>
          <CompareButton path={path ?? item.file} />
          <RevealButton path={path ?? item.file} />
          <CommentButton item={item} view={view?.body.kind === "markdown" ? view : undefined} />
        </>
      }
    >
      {fault && (
        <Notice tone="bad" title={`${item.file}, line ${fault.line}: ${fault.cause}`}>
          <p>{fault.remedy} The rest of the project is not affected.</p>
        </Notice>
      )}
      <div className="with-aside">
        <div className="stack tight">
          {item.open_checks > 0 && !isClosed(item) && showsChecks && (
            <Panel title={titleOfChecks(item.person_checks)}>
              <PersonChecks item={item} />
            </Panel>
          )}
          <div className="row wrap document-tabs">
            <DocumentTabs item={item} views={views} tab={tab} />
            {view && !fault && <ShowAs view={view} />}
            {isOwnText && shownAs !== "edit" && (
              <EditTextButton target={item.key} onClick={() => showAs("edit")} />
            )}
          </div>
          {tab === DELTAS && <Deltas deltas={item.deltas} />}
          {tab === TRACE && <Trace item={item} requirements={trace} />}
          {tab === ORDER && <Order turns={order} />}
          {path && (
            <Loaded query={query}>
              {(shown) => (
                <DocumentView
                  key={shown.path}
                  view={shown}
                  ticking={ticking}
                  isHeaderFolded={shown.path === item.path || !about.has_ticks}
                  isStatusHidden={shown.path === item.file || shown.path === item.documents[0]?.path}
                  faultLine={shown.path === item.file ? fault?.line : undefined}
                />
              )}
            </Loaded>
          )}
          {isOwnText && shownAs === "edit" && <Editing target={item.key} onEnd={() => showAs("page")} />}
          {isOwnText && shownAs !== "edit" && (
            <article className="sheet prose">
              <RenderingContext value={{ ticking }}>
                <Blocks blocks={item.text ?? []} />
              </RenderingContext>
              {item.text?.length === 0 && <p className="soft">Nothing has been written here yet.</p>}
            </article>
          )}
        </div>
        <aside className="stack" aria-label={`About this ${about.item.one}`}>
          <Facts item={item} />
          <Holdups card={item} questions={item.questions} />
          <Judgement item={item} here={path ?? item.file} />
          {isBeingJudged(item) && <TestsPanel item={item.key} />}
          <Relatives item={item} />
          <Approvals item={item} />
          {item.comments.length > 0 && <Comments comments={item.comments} />}
          <History item={item} />
        </aside>
      </div>
    </CardPage>
  );
}

const MOST_TABS = 4;

function DocumentTabs({
  item: { key, documents, deltas, file },
  views,
  tab: path,
}: {
  item: ItemDetails;
  views: { value: string; text: string }[];
  tab: string;
}) {
  const navigate = useNavigate();
  const files = documents.map((document) => ({ value: document.path, text: document.title }));
  const options = [
    ...(deltas.length > 0 ? [{ value: DELTAS, text: "Spec changes" }] : []),
    ...(files.length > 0 ? files : [{ value: file, text: "Text" }]),
  ];
  if (options.length + views.length < 2) return null;
  const first = options.slice(0, options.length > MOST_TABS ? MOST_TABS - 1 : MOST_TABS);
  const [tabs, others] = [[...first, ...views], options.slice(first.length)];
  const choose = (document: string) => navigate({ ...linkToItem(key, document), replace: true });
  return (
    <>
      <Segmented label="Documents" options={tabs} value={path} onChange={choose} />
      {others.length > 0 && (
        <Select
          label="More documents"
          placeholder={`${others.length} more`}
          options={others}
          value={others.some(({ value }) => value === path) ? path : null}
          onChange={choose}
        />
      )}
    </>
  );
}
