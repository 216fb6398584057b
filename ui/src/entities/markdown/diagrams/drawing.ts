// Mermaid runs in a worker, which can be stopped, and its result is only ever shown as a picture,
// in which nothing runs or loads.

export interface Question {
  source: string;
  isDark: boolean;
}

export type Answer = { svg: string; width: number; height: number } | { fault: string };
export type Drawing = { address: string; width: number; height: number } | { fault: string };

const MOST_CHARACTERS = 20_000;
const MOST_SECONDS = 10;

let worker: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

/** One after another, so that the time limit counts for each alone. */
export async function draw(question: Question): Promise<Drawing> {
  if (question.source.length > MOST_CHARACTERS)
    return { fault: "It is longer than 20,000 characters, which is the most that Baton draws." };
  const asked = last.then(() => ask(question));
  last = asked;
  const answer = await asked;
  if ("fault" in answer) return answer;
  const { svg, width, height } = answer;
  return { address: `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`, width, height };
}

function ask(question: Question): Promise<Answer> {
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const own = worker;
  return new Promise((resolve) => {
    const giveUp = (fault: string) => {
      clearTimeout(timer);
      own.terminate();
      worker = undefined;
      resolve({ fault });
    };
    const timer = setTimeout(
      () => giveUp(`Drawing it took over ${MOST_SECONDS} seconds.`),
      MOST_SECONDS * 1000,
    );
    own.onerror = () => giveUp("The drawing program could not start.");
    own.onmessage = ({ data }: MessageEvent<Answer>) => {
      clearTimeout(timer);
      resolve(data);
    };
    own.postMessage(question);
  });
}
