import "./surfaces.css";

import { Check, CircleHelp, Info, type LucideIcon, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Explained } from "./Explained";

export type Tone = "plain" | "info" | "ok" | "warn" | "bad";

const ICONS: Record<Tone, LucideIcon> = {
  plain: CircleHelp,
  info: Info,
  ok: Check,
  warn: TriangleAlert,
  bad: X,
};

/** Goes with a tone's colour, which is never the only signal. */
export function ToneIcon({ tone, size = 16 }: { tone: Tone; size?: number }) {
  const Icon = ICONS[tone];
  return <Icon size={size} strokeWidth={2.4} className="toned" data-tone={tone} />;
}

export function Tag({
  tone = "plain",
  hasIcon,
  icon: Icon,
  title,
  children,
}: {
  tone?: Tone;
  /** The tone's own. */
  hasIcon?: boolean;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}) {
  return (
    <span className="tag" data-tone={tone} title={title}>
      {hasIcon && <ToneIcon tone={tone} size={12} />}
      {Icon && <Icon size={12} />}
      <span className="truncate">{children}</span>
    </span>
  );
}

export function Panel({
  title,
  aside,
  action,
  children,
}: {
  title: string;
  aside?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="panel">
      <header className="row">
        <h2 className="grow">
          {" "}
          <Explained>{title}</Explained> {aside && <small>{aside}</small>}
        </h2>
        {action}
      </header>
      {children}
    </section>
  );
}

/** A screen's scrolling area, under its title and its actions. */
export function Page({
  above,
  title,
  actions,
  children,
}: {
  above?: ReactNode;
  title: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="page">
      <header className="page-header">
        <div className="grow" data-has-above={above ? true : undefined}>
          {above && <small>{above}</small>}
          <h1>{title}</h1>
        </div>
        {actions && <div className="row wrap page-actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Notice({
  tone,
  title,
  action,
  children,
}: {
  tone: Tone;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <ToneIcon tone={tone} />
      <div className="grow">
        <strong className="toned">{title}</strong>
        {children}
      </div>
      {action}
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon size={28} strokeWidth={1.5} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function ProgressBar({ percent, tone = "info" }: { percent: number; tone?: Tone }) {
  return (
    <div className="bar progress-bar" data-tone={tone}>
      {percent > 0 && <span style={{ width: `${percent}%` }} />}
    </div>
  );
}
