import "./ItemPage.css";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { type ItemDetails, read, useRead } from "../../backend";
import { Segmented, Select } from "../../components/controls";
import { Loaded } from "../../components/Loaded";
import { Notice, Page } from "../../components/surfaces";
import { ItemTabs } from "../../entities/code/ItemTabs";
import { CommentButton, Comments } from "../../entities/documents/Comments";
import { DocumentView, RevealButton, ShowAs } from "../../entities/documents/DocumentView";
import { linkToItem } from "../../entities/files/links";
import { Holdups } from "../../entities/items/Holdups";
import { ItemActions } from "../../entities/items/ItemActions";
import { Blocks } from "../../entities/markdown/Blocks";
import { RenderingContext } from "../../entities/markdown/context";
import { useConvention } from "../../entities/project/conventions";
import { columnTitle, isBeingJudged, shownId } from "../../entities/project/items";
import { TestsPanel } from "../../entities/tests/TestsPanel";
import { CompareButton } from "./CompareButton";
import { Approvals, Facts, History, Judgement, Relatives } from "./panels";
import { useTicking } from "./ticking";

/** `document` is the path of the one to show. */
export function ItemPage({ target, document }: { target: string; document?: string }) {
  return (
    <Loaded query={useRead("item", target)}>
      {(item) => <Shown item={item} target={target} path={pathToShow(item, document)} />}
    </Loaded>
  );
}

/** Nothing if the item's own text is shown, which stands for its part of a shared file. */
function pathToShow({ text, file, documents, fault }: ItemDetails, asked?: string): string | undefined {
  if (text && !fault && (asked ?? file) === file) return undefined;
  return asked ?? (fault ? file : documents[0]?.path) ?? file;
}

function Shown({ item, target, path }: { item: ItemDetails; target: string; path?: string }) {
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
  return (
    <Page
      above={[shownId(item), about.title, columnTitle(item.column, about), item.location?.name]
        .filter(Boolean)
        .join(" · ")}
      title={item.title}
      actions={
        <>
          <ItemTabs item={item.key} shown="details" />
          <CompareButton path={path ?? item.file} />
          <RevealButton path={path ?? item.file} />
          <CommentButton item={item} view={view?.body.kind === "markdown" ? view : undefined} />
          <ItemActions card={item} />
        </>
      }
    >
      {fault && (
        <Notice tone="bad" title={`${item.file}, line ${fault.line}: ${fault.cause}`}>
          <p>{fault.remedy} The rest of the project is not affected.</p>
        </Notice>
      )}
      <div className="with-aside">
        {path ? (
          <div className="stack tight">
            <div className="row wrap document-tabs">
              <DocumentTabs item={item} path={path} />
              {view && !fault && <ShowAs view={view} />}
            </div>
            <Loaded query={query}>
              {(shown) => (
                <DocumentView
                  key={shown.path}
                  view={shown}
                  ticking={ticking}
                  isHeaderFolded={shown.path === item.path}
                  faultLine={shown.path === item.file ? fault?.line : undefined}
                />
              )}
            </Loaded>
          </div>
        ) : (
          <article className="sheet prose">
            <RenderingContext value={{ ticking }}>
              <Blocks blocks={item.text ?? []} />
            </RenderingContext>
            {item.text?.length === 0 && <p className="soft">Nothing is written here yet.</p>}
          </article>
        )}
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
    </Page>
  );
}

const MOST_TABS = 4;

function DocumentTabs({ item: { key, documents }, path }: { item: ItemDetails; path: string }) {
  const navigate = useNavigate();
  if (documents.length < 2) return null;
  const options = documents.map((document) => ({ value: document.path, text: document.title }));
  const tabs = options.slice(0, options.length > MOST_TABS ? MOST_TABS - 1 : MOST_TABS);
  const others = options.slice(tabs.length);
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
