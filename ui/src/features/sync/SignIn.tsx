import { useState } from "react";
import { type Asks, commands, type SignInPrompt, useGitPrompt, useTouchRequest } from "../../backend";
import { TextField } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { showToast } from "../../components/Toast";

const LABELS: Record<Exclude<Asks, "host">, string> = {
  name: "Your user name on that server",
  password: "Password or access token",
  passphrase: "The passphrase of your SSH key",
};

/** Git's questions come on top of whatever made it ask. */
export function SignIn() {
  const prompt = useGitPrompt();
  useTouchRequest(() => showToast({ tone: "info", title: "Touch your security key to continue." }));
  return prompt && <Question key={prompt.text} {...prompt} />;
}

function Question({ asks, text }: SignInPrompt) {
  const [answer, setAnswer] = useState("");
  const reply = (given: string | null) => void commands.answerGit(given);
  if (asks === "host") {
    return (
      <Dialog
        title="Is this your team's server?"
        confirm={{ text: "Yes, connect", run: () => reply("yes") }}
        onCancel={() => reply(null)}
      >
        <p>
          This computer has not connected to this server before. Compare the fingerprint below with the one
          that your team gave you.
        </p>
        <p className="soft keep-lines">{text}</p>
      </Dialog>
    );
  }
  return (
    <Dialog
      above={text}
      title="Sign in to your team's repository"
      confirm={{ text: "Continue", isDisabled: !answer, run: () => reply(answer) }}
      onCancel={() => reply(null)}
    >
      <TextField
        label={/\bPIN\b/.test(text) ? "The PIN of your security key" : LABELS[asks]}
        name={`sign-in-${asks}`}
        type={asks === "name" ? undefined : "password"}
        autoFocus
        value={answer}
        onChange={setAnswer}
      />
      <small>Baton does not save what you enter, and forgets it when you close the window.</small>
    </Dialog>
  );
}
