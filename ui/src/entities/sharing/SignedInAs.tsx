import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { caller, signOut } from "../../backend";
import { Button } from "../../components/controls";
import { Dialog } from "../../components/Dialog";

export function SignedInAs() {
  const { name, role } = caller();
  const [isAsking, setAsking] = useState(false);
  const leaving = useMutation({ mutationFn: signOut });
  return (
    <div className="row wrap">
      <span className="grow roomy soft">
        You are signed in as {name}, a {role}.
      </span>
      <Button data-action="sign-out" onClick={() => setAsking(true)}>
        Sign out…
      </Button>
      {isAsking && (
        <Dialog
          title="Sign this browser out"
          confirm={{ text: "Sign out", isDangerous: true, run: leaving.mutate }}
          isBusy={leaving.isPending}
          failure={leaving.error}
          onCancel={() => setAsking(false)}
        >
          <p>
            You will need a new invitation to come back. Anything that you have typed and not saved is
            discarded.
          </p>
        </Dialog>
      )}
    </div>
  );
}
