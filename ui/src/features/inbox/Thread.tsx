import { commands, type Named, type OpenedMessage, useRead } from "../../backend";
import { Button } from "../../components/controls";
import { moment } from "../../components/format";
import { Detail } from "../../components/ListAndDetail";
import { FailureNotice, Loaded } from "../../components/Loaded";
import { Link } from "../../components/routing/Link";
import { Notice } from "../../components/surfaces";
import { ComposeDialog } from "../../entities/agents/ComposeDialog";
import { linkToDocument, linkToFile } from "../../entities/files/links";
import { Fields } from "../../entities/markdown/Outline";
import { Prose } from "../../entities/markdown/Prose";
import { WithIds } from "../../entities/markdown/WithIds";
import { useProject } from "../../entities/project/context";
import { AnswerDialog } from "../../entities/questions/dialogs";
import { FormDialog } from "../../entities/writing/FormDialog";
import { useWriting } from "../../entities/writing/Writing";
import { Standing } from "./Messages";
import { fromAndTo, isBlocker, USER, useMarking } from "./marking";

export function Thread({ target }: { target: string }) {
  return (
    <Loaded query={useRead("thread", target)}>
      {({ chosen, messages }) => {
        const own = messages.find(({ key }) => key === chosen);
        return (
          own && (
            <Detail
              title={<span className="two-lines">{own.subject}</span>}
              actions={<Actions message={own} />}
            >
              <div className="stack tight">
                {messages.map((message) => (
                  <Message key={message.key} message={message} isChosen={message === own} />
                ))}
              </div>
            </Detail>
          )
        );
      }}
    </Loaded>
  );
}

function Actions({ message }: { message: OpenedMessage }) {
  const { openDialog } = useWriting();
  const mark = useMarking();
  const { key, kind, state, from, to, path, subject } = message;
  if (isBlocker(message)) {
    const dialog = <AnswerDialog path={path} title={subject} isNote={kind === "note"} />;
    return (
      <Button
        look="main"
        data-action="answer"
        disabled={state !== "unread"}
        onClick={() => openDialog(dialog)}
      >
        {kind === "note" ? "Resolve note…" : "Answer…"}
      </Button>
    );
  }
  const these = { kind: "these" as const, of: [key] };
  const other = from === USER ? to : from;
  const reply = other ? <ReplyDialog message={message} to={other} /> : <ComposeDialog replyTo={key} />;
  return (
    <>
      {state !== "archived" && (
        <Button data-action="archive" onClick={() => mark(these, "archived")}>
          Archive
        </Button>
      )}
      <Button data-action="mark" onClick={() => mark(these, state === "unread" ? "read" : "unread")}>
        {state !== "unread"
          ? "Mark as unread"
          : to && to !== USER
            ? `Mark as read for ${to}`
            : "Mark as read"}
      </Button>
      {kind !== "broken" && (
        <Button look="main" data-action="reply" onClick={() => openDialog(reply)}>
          Reply…
        </Button>
      )}
    </>
  );
}

function ReplyDialog({ message: { key, subject, text }, to }: { message: OpenedMessage; to: string }) {
  const { showSaved } = useWriting();
  return (
    <FormDialog
      title={`Reply to ${to}`}
      draft={`reply:${key}`}
      fields={[{ name: "text", label: "Your message", rows: 5, isRequired: true }]}
      verb="Send"
      write={async (reply) => showSaved(await commands.sendMessage(to, reply.text, key), `Sent to ${to}`)}
    >
      <blockquote className="quoted">{text ?? subject}</blockquote>
    </FormDialog>
  );
}

function Message({ message, isChosen }: { message: OpenedMessage; isChosen: boolean }) {
  const { today } = useProject();
  const { from, author, time, fault, failure, text, sprint, plan, milestones, resume_at, fields } = message;
  return (
    <section
      className="letter stack tight"
      aria-current={isChosen || undefined}
      ref={isChosen ? reveal : undefined}
    >
      <div className="row wrap">
        <strong>{fromAndTo({ ...message, from: from === USER ? (author ?? from) : from })}</strong>
        <small className="grow">{moment(time, today)}</small>
        <Standing entry={message} />
      </div>
      {fault && <FailureNotice thrown={fault} />}
      {failure && <Notice tone="bad" title={failure} />}
      {isBlocker(message) && <Prose path={message.path} />}
      {text && (
        <p className="keep-lines">
          <WithIds>{text}</WithIds>
        </p>
      )}
      {!text && !isChosen && <p>{message.subject}</p>}
      {(sprint || plan || resume_at || milestones.length > 0) && (
        <dl className="outline">
          <Reference label="Sprint" named={sprint} />
          <Reference label="Plan" named={plan} />
          {resume_at && (
            <>
              <dt>Resume at</dt>
              <dd>{resume_at}</dd>
            </>
          )}
          {milestones.length > 0 && (
            <>
              <dt>Milestones</dt>
              <dd className="keep-lines">{milestones.join("\n")}</dd>
            </>
          )}
        </dl>
      )}
      <Fields fields={fields} />
      {!message.is_home && (
        <Link className="text-button" {...linkToDocument(message.path)}>
          Open the file
        </Link>
      )}
    </section>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Reference({ label, named }: { label: string; named: Named | null }) {
  return (
    named && (
      <>
        <dt>{label}</dt>
        <dd>
          {named.path ? <Link {...linkToFile(named.path)}>{named.name}</Link> : named.name}{" "}
          {!named.path && <small>not in this project</small>}
        </dd>
      </>
    )
  );
}
