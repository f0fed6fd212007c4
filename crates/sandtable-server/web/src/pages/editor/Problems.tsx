import type { PlacedProblem } from "@generated/editor";
import { useScale } from "../../games/shared/board";
import { RuleLink } from "../../kit/RuleLink";
import { WithCode } from "../../kit/WithCode";
import type { Path } from "./document";
import type { Located } from "./Frame";
import css from "./Problems.module.css";
import { useEditor, useProblemsAt } from "./useEditor";

interface Props {
  locate(problem: PlacedProblem): Located;
}

/** The problems or, once there are none, the doubts, which do not stop it being played. */
function useMarked() {
  const { problems, doubts } = useEditor();
  return problems.length > 0
    ? { marked: problems, kind: "Problem" }
    : { marked: doubts, kind: "Doubt" };
}

/** Every problem, numbered as its pin is, or else that there is none. */
export function Problems({ locate }: Props) {
  const { failure, isJudged, isBoard, start } = useEditor();
  const { marked, kind } = useMarked();
  const sides = start && `: ${start.brief.sides.a} against ${start.brief.sides.b}`;
  const allClear = isBoard ? "No problems." : `Ready to play${sides ?? ""}.`;
  return (
    <section class={css.problems} aria-label="Problems" aria-live="polite" aria-busy={!isJudged}>
      {failure && <p class={css.failure}>{failure}</p>}
      {!failure && marked.length === 0 && (isJudged || start) && <p>{allClear}</p>}
      <ol data-kind={kind}>
        {marked.map((problem, index) => {
          const { label, point, show } = locate(problem);
          // With no pin to show where it is, it is told by its field.
          const field = point
            ? ""
            : problem.path.slice(label ? 1 : 0).findLast((it) => typeof it === "string");
          const place = [label, field, ...problem.names].filter(Boolean).join(", ");
          return (
            <li key={index}>
              <button type="button" onClick={show}>
                <i>{index + 1}</i>
                <span>
                  {place && <b>{place}: </b>}
                  <WithCode>{problem.cause}</WithCode>
                  {kind === "Doubt" && ". You can still play."}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** A numbered pin on whatever each problem is about. */
export function Pins({ locate }: Props) {
  const scale = useScale();
  const { marked, kind } = useMarked();
  const pins = marked.map((problem, index) => {
    const { point } = locate(problem);
    return (
      point && (
        <g
          key={index}
          class={css.pin}
          data-kind={kind}
          aria-label={`${kind} ${index + 1}`}
          transform={`translate(${point.x} ${point.y}) scale(${1 / scale})`}
        >
          <path d="M0 0L-8-13A11 11 0 1 1 8-13Z" />
          <text y={-20}>{index + 1}</text>
        </g>
      )
    );
  });
  // The first is on top of any that share its place.
  return <>{pins.toReversed()}</>;
}

/** The problems of one thing, in its own part of the panel. */
export function ProblemsAt({ path }: { path: Path }) {
  return (
    <>
      {useProblemsAt(path).map(({ cause, rule }, index) => (
        <p key={index} class={`alert ${css.sentence}`}>
          <WithCode>{cause}</WithCode> {rule && <RuleLink rule={rule}>Why?</RuleLink>}
        </p>
      ))}
    </>
  );
}
