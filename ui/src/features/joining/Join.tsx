import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import icon from "../../../../icons/icon.svg";
import { acceptInvitation, lookAtInvitation } from "../../backend";
import { Button, TextField } from "../../components/controls";
import { FailureNotice, Loading } from "../../components/Loaded";
import { Notice } from "../../components/surfaces";
import { ROLES } from "../../entities/sharing/roles";

/** Opening the link uses nothing up, since a chat or a mail program may open it first. */
export function Join() {
  const [token] = useState(() => location.hash.slice(1));
  const [label, setLabel] = useState(matchMedia("(pointer: coarse)").matches ? "Phone" : "Computer");
  const { data, error } = useQuery({ queryKey: ["invitation"], queryFn: () => lookAtInvitation(token) });
  const joining = useMutation({
    mutationFn: () => acceptInvitation(token, label),
    // This also takes the link out of the tab's history.
    onSuccess: () => location.replace("/"),
  });
  const role = ROLES.find(({ value }) => value === data?.role);
  return (
    <main className="welcome">
      <div className="stack">
        <img src={icon} alt="" width={64} height={64} />
        <h1>{data ? `Welcome, ${data.name}` : "Your invitation to Baton"}</h1>
        {role ? (
          <>
            <p className="soft">
              You have been invited as a {role.text.toLowerCase()}. A {role.text.toLowerCase()} {role.may}.
            </p>
            {data?.replaces && (
              <Notice
                tone="warn"
                title={`This browser is signed in as ${data.replaces.name}, a ${data.replaces.role}`}
              >
                <p>If you go on, it loses that access. To keep both, open the link in another browser.</p>
              </Notice>
            )}
            <TextField
              label="What is this device called?"
              name="label"
              value={label}
              onChange={setLabel}
              remark="The link works once, so use it in the browser that you will come back to."
            />
            {joining.error && <FailureNotice thrown={joining.error} />}
            <Button
              look="main"
              data-action="join"
              disabled={joining.isPending || joining.isSuccess}
              onClick={() => joining.mutate()}
            >
              Open Baton on this device
            </Button>
          </>
        ) : error ? (
          <>
            <FailureNotice thrown={error} />
            <a href="/">If you have joined in this browser already, go to your projects.</a>
          </>
        ) : (
          <Loading />
        )}
      </div>
    </main>
  );
}
