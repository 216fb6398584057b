import "./PagedList.css";

import { type UseQueryOptions, useQueries } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useEffect, useRef } from "react";
import type { Page } from "../backend";
import { FailureNotice } from "./Loaded";

const PAGE_SIZE = 50;

interface Props<T> {
  label: string;
  count: number;
  rowHeight: number;
  query(page: Page): UseQueryOptions<T[]>;
  keyOf(row: T): string;
  /** A row to bring into view. */
  reveal?: number;
  children(row: T): ReactNode;
}

/** A list of any length, of which only the rows in view are fetched and drawn. */
export function PagedList<T>({ label, count, rowHeight, query, keyOf, reveal, children }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const places = virtualizer.getVirtualItems();
  const pages = [...new Set(places.map((place) => Math.floor(place.index / PAGE_SIZE)))];
  const answers = useQueries({
    queries: pages.map((page) => query({ offset: page * PAGE_SIZE, limit: PAGE_SIZE })),
  });

  // The rows stay while their successors load, so that the list neither blinks nor loses the focus.
  const shown = useRef(new Map<number, T[] | undefined>());
  const rows = new Map(pages.map((page, index) => [page, answers[index]?.data ?? shown.current.get(page)]));
  useEffect(() => {
    shown.current = rows;
  });

  useEffect(() => {
    if (reveal !== undefined) virtualizer.scrollToIndex(reveal);
  }, [reveal, virtualizer]);

  const used = new Set<string>();
  const failure = answers.find((answer) => answer.isError)?.error;
  return (
    <div className="paged-list" ref={scroller}>
      {failure && <FailureNotice thrown={failure} />}
      <ul
        className="plain-list"
        aria-label={label}
        style={{ height: virtualizer.getTotalSize(), paddingTop: places[0]?.start }}
      >
        {places.map(({ index, size }) => {
          const row = rows.get(Math.floor(index / PAGE_SIZE))?.[index % PAGE_SIZE];
          // Two pages from before and after a change can hold the same row for a moment.
          if (row === undefined || used.has(keyOf(row)))
            return <li key={index} aria-hidden style={{ height: size }} />;
          used.add(keyOf(row));
          return (
            <Row
              key={keyOf(row)}
              row={row}
              index={index}
              count={count}
              draw={children}
              measure={virtualizer.measureElement}
            />
          );
        })}
      </ul>
    </div>
  );
}

interface RowProps<T> {
  row: T;
  index: number;
  count: number;
  draw(row: T): ReactNode;
  measure(element: Element | null): void;
}

function PlainRow<T>({ row, index, count, draw, measure }: RowProps<T>) {
  return (
    // A new function each time, so that a row is measured again when it moves to another index.
    <li ref={(element) => measure(element)} data-index={index} aria-posinset={index + 1} aria-setsize={count}>
      {draw(row)}
    </li>
  );
}

/** Scrolling draws and measures only the rows that come into view. */
const Row = memo(PlainRow) as typeof PlainRow;
