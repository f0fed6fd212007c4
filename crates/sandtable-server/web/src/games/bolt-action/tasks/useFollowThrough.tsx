import type { Decision } from "@generated/bolt-action";
import { useEffect, useState } from "preact/hooks";
import { Controls } from "../../shared/board";
import { useBoard } from "../game";
import css from "../panel/panel.module.css";

/**
 * Sends a decision that the player confirmed along with the unit's order, so that they are not asked
 * twice. True until it is refused.
 */
export function useFollowThrough(decision: Decision | undefined): boolean {
  const { decide } = useBoard();
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    if (decision) decide(decision, "completes the last").then((accepted) => setRefused(!accepted));
  }, []);
  return decision !== undefined && !refused;
}

export function FollowingThrough() {
  return (
    <Controls busy>
      <p class={css.heading}>Carrying out the order…</p>
    </Controls>
  );
}
