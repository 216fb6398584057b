import "./ListAndDetail.css";

import { useLocation } from "@tanstack/react-router";
import { ChevronLeft } from "lucide-react";
import { type ComponentProps, type MouseEvent, type ReactNode, useState } from "react";

/** A list to choose from, and beside it what is chosen. Each scrolls by itself. A phone shows one of the two. */
export function ListAndDetail({ list, children }: { list: ReactNode; children: ReactNode }) {
  const location = useLocation();
  const [asked, setAsked] = useState<{ at: object; forList: boolean }>();
  const isChosen = location.searchStr !== "" && !location.state.isDefaultSelection;
  const showsList = asked?.at === location ? asked.forList : !isChosen;
  const onClick = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest(".entry")) setAsked({ at: location, forList: false });
  };
  return (
    <div className="list-and-detail" data-shows={showsList ? "list" : "detail"}>
      <div onClickCapture={onClick}>{list}</div>
      <button
        type="button"
        className="text-button back-to-list"
        onClick={() => setAsked({ at: location, forList: true })}
      >
        <ChevronLeft size={16} /> Show the list
      </button>
      {children}
    </div>
  );
}

interface EntryProps extends Omit<ComponentProps<"button">, "title"> {
  tag: ReactNode;
  when?: string;
  title: string;
  detail?: string;
  isSelected: boolean;
}

export function Entry({ tag, when, title, detail, isSelected, ...rest }: EntryProps) {
  return (
    <button type="button" className="entry" aria-pressed={isSelected} {...rest}>
      <span className="row">
        {tag}
        <span className="grow" />
        <small className="truncate">{when}</small>
      </span>
      <span className="entry-title two-lines">{title}</span>
      {detail && <small className="truncate">{detail}</small>}
    </button>
  );
}

interface DetailProps {
  above?: ReactNode;
  title: ReactNode;
  /** They stay in view, however long the rest is. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Detail({ above, title, actions, children }: DetailProps) {
  return (
    <article className="detail-sheet">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it. */}
      <div className="detail-body stack" tabIndex={0}>
        <header>
          {above && <small>{above}</small>}
          <h2>{title}</h2>
        </header>
        {children}
      </div>
      {actions && <footer className="row wrap">{actions}</footer>}
    </article>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}
