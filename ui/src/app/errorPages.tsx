import { useRouter } from "@tanstack/react-router";
import { FileQuestion } from "lucide-react";
import { commands, isInBrowser } from "../backend";
import { Button } from "../components/controls";
import { FailureNotice } from "../components/Loaded";
import { restartHistory } from "../components/routing/history";
import { Empty, Page } from "../components/surfaces";
import { showFailure } from "../components/Toast";

/** Shows a fault in the page's own code, which would otherwise leave the window blank. */
export function ErrorPage({ error }: { error: unknown }) {
  const router = useRouter();
  const startAgain = () => {
    // The same URL might fail in the same way.
    if (isInBrowser) return location.assign(router.basepath);
    restartHistory();
    location.reload();
  };
  return (
    <Page
      title="Something went wrong"
      actions={
        <>
          <Button needs="revealLog" onClick={() => commands.revealLog().catch(showFailure)}>
            Show the log file
          </Button>
          <Button look="main" onClick={startAgain}>
            Start again
          </Button>
        </>
      }
    >
      <FailureNotice thrown={error} />
      <p className="soft">Everything that you saved or typed has been kept.</p>
    </Page>
  );
}

export function NotFoundPage() {
  return (
    <Page title="Page not found">
      <Empty icon={FileQuestion} title="Baton has no page at this address">
        Choose a screen in the sidebar, or use Search.
      </Empty>
    </Page>
  );
}
