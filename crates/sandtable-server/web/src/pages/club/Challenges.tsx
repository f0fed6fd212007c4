import type { Challenge, Club } from "@generated/club";
import { useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { useAsyncAction } from "../../api/useAsyncAction";
import { Alert } from "../../kit/Alert";
import { Button } from "../../kit/Button";
import { links } from "../../kit/route";
import listCss from "../../shared/games/gameList.module.css";

export const nameOf = ({ members }: Club, id: string) =>
  members.find((member) => member.id === id)?.name ?? "A member";

/** Who challenges whom, as the member who reads it would put it. */
export function parties(club: Club, { challenger, opponent, is_declined }: Challenge): string {
  if (challenger !== club.you) {
    return `${nameOf(club, challenger)} challenges ${opponent ? "you" : "anyone"}`;
  }
  const whom = opponent ? nameOf(club, opponent) : "anyone";
  return is_declined ? `${whom} has declined` : `You challenge ${whom}`;
}

export function Challenges({ club, refresh }: { club: Club; refresh(): void }) {
  const { is_host } = useAccess();
  const { error, run } = useAsyncAction();

  function dismissal({ challenger, opponent, is_declined }: Challenge) {
    if (challenger === club.you) return is_declined ? "Clear" : "Withdraw";
    return opponent ? "Decline" : is_host && "Take down";
  }

  return (
    <section class={listCss.saved} aria-label="Challenges">
      <h2>Challenges</h2>
      <Alert>{error}</Alert>
      <ul>
        {club.challenges.map((challenge) => (
          <li key={challenge.id}>
            <a href={links.club(challenge.id)}>
              <b>{challenge.title}</b>
              <span class={challenge.challenger === club.you ? "soft" : listCss.unfinished}>
                {parties(club, challenge)}
              </span>
            </a>
            {dismissal(challenge) && (
              <button
                type="button"
                class="text-button"
                onClick={() => run(() => clubApi.dismiss(challenge.id).finally(refresh))}
              >
                {dismissal(challenge)}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Button kind="primary" onClick={() => location.assign(links.club("new"))}>
        Challenge a member
      </Button>
    </section>
  );
}
