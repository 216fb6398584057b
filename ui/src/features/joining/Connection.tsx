import "./Connection.css";

import icon from "../../../../icons/icon.svg";
import { useConnection } from "../../backend";
import { Notice } from "../../components/surfaces";

export function SignedOut() {
  return (
    <main className="welcome" data-signed-out>
      <div className="stack">
        <img src={icon} alt="" width={64} height={64} />
        <h1>You are not signed in</h1>
        <p className="soft">
          This browser has not been invited, or its access has ended. Ask the person who shares the project
          for an invitation link.
        </p>
      </div>
    </main>
  );
}

export function LostConnection() {
  return (
    // The attribute keeps a dialog from hiding it from a screen reader.
    <div className="lost-connection" role="status" data-react-aria-top-layer>
      {useConnection() === "lost" && (
        <Notice tone="warn" title="The connection to Baton is lost">
          <p>This page may be out of date, and will catch up by itself. What you type is kept.</p>
        </Notice>
      )}
    </div>
  );
}
