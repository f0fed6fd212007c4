import type { RunSummary } from "@generated/lab";

export const count = (number: number) => number.toLocaleString("en");

export const isQueued = ({ state }: RunSummary) => state === "waiting" || state === "running";

export function standing({ state, played, total }: RunSummary): string {
  const games = `${count(played)} of ${count(total)} games`;
  switch (state) {
    case "waiting":
      return "Waiting for its turn";
    case "running":
      return `Playing: ${games}`;
    case "cancelled":
      return `Cancelled after ${games}`;
    case "finished":
      return `Finished: ${count(total)} games`;
    default:
      return `Failed after ${games}`;
  }
}

export function ProgressBar({ run }: { run: RunSummary }) {
  return <progress aria-label="Games played" value={run.played} max={run.total || 1} />;
}
