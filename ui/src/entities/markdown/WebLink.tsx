import type { ReactNode } from "react";
import { commands, isInBrowser } from "../../backend";
import { showFailure } from "../../components/Toast";

/** It opens in the person's browser, and never in Baton's own page. */
export function WebLink({ address, children }: { address: string; children: ReactNode }) {
  return (
    <a
      href={address}
      title={`Opens ${address} in your browser`}
      draggable={false}
      {...(isInBrowser && { target: "_blank", rel: "noreferrer" })}
      onClick={(event) => {
        if (isInBrowser) return;
        event.preventDefault();
        commands.openInBrowser(address).catch(showFailure);
      }}
    >
      {children}
    </a>
  );
}
