import { useEffect } from "preact/hooks";
import { hasOwnThings, useAccess } from "../../api/access";
import { clubApi } from "../../api/club";
import { links } from "../../kit/route";
import { Page } from "../../shared/Page";
import css from "./club.module.css";
import { Entry } from "./Entry";

/** Where the members' link leads. */
export function JoinPage({ linkKey }: { linkKey: string }) {
  const isIn = hasOwnThings(useAccess());
  useEffect(() => {
    if (isIn) location.replace(links.club());
  }, [isIn]);
  if (isIn) return null;
  async function join(name: string) {
    location.replace(links.member(await clubApi.join({ key: linkKey, name })));
  }
  return (
    <Page>
      <section class={`column ${css.join}`}>
        <h1>Join the club</h1>
        <p>
          Members build armies, work out odds, practise against the computer and challenge each
          other. There is no account: give the name that the others know you by, and this browser
          stays signed in.
        </p>
        <Entry label="Your name" action="Join" kind="primary" submit={join} />
        <p class="soft">
          Joined already on another device? Open your personal link here instead. It is on the Club
          page there, and the host can make you a new one.
        </p>
      </section>
    </Page>
  );
}
